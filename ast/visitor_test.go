package ast_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/text/scan"
)

// A recorder lists its calls, and answers the one named stopAt with stop.
type recorder struct {
	calls  []string
	stopAt string
	stop   error
}

func (r *recorder) note(parts ...any) error {
	call := fmt.Sprint(parts...)
	if r.calls = append(r.calls, call); call == r.stopAt {
		return r.stop
	}
	return nil
}

func (r *recorder) OnNull() error                            { return r.note("null") }
func (r *recorder) OnBool(v bool) error                      { return r.note(v) }
func (r *recorder) OnString(v string) error                  { return r.note("'", v) }
func (r *recorder) OnInt64(v int64, _ json.Number) error     { return r.note("i", v) }
func (r *recorder) OnFloat64(v float64, n json.Number) error { return r.note("f", v, "=", n) }
func (r *recorder) OnObjectBegin(int) error                  { return r.note("{") }
func (r *recorder) OnObjectKey(key string) error             { return r.note(key, ":") }
func (r *recorder) OnObjectEnd() error                       { return r.note("}") }
func (r *recorder) OnArrayBegin(int) error                   { return r.note("[") }
func (r *recorder) OnArrayEnd() error                        { return r.note("]") }

func TestPreorder(t *testing.T) {
	mine := errors.New("the visitor's own")
	tests := []struct {
		src, want, failure string
		visitor            recorder
		opts               *ast.VisitorOptions
	}{
		{src: ` {"\u0061": [1, 1.0, 9223372036854775808, "\/", null, false], "b": {}} `,
			want: "{ a: [ i1 f1=1.0 f9.223372036854776e+18=9223372036854775808 '/ null false ] b: { } }"},
		{src: `[1,1e999]`, want: "[ f0=1 f0=1e999 ]", opts: &ast.VisitorOptions{OnlyNumber: true}},
		{src: `[1e999]`, want: "[", failure: "index 1: float number is infinity"},
		{src: `[{bad, []}, 2]`, want: "[ { } i2 ]", visitor: recorder{stopAt: "{", stop: ast.VisitOPSkip}},
		{src: `[1,2]`, want: "[ i1", failure: mine.Error(), visitor: recorder{stopAt: "i1", stop: mine}},
		{src: `[1,]`, want: "[ i1", failure: "index 3: invalid char"},
		{src: `[1,23`, want: "[ i1", failure: "index 5: eof"},
		{src: `[1,023]`, want: "[ i1", failure: "index 4: invalid char"},
		{src: `["say "hi""]`, want: "[", failure: "index 7: invalid char"},
		{src: `1 2`, want: "i1", failure: "index 2"},
	}
	for _, tt := range tests {
		err := ast.Preorder(tt.src, &tt.visitor, tt.opts)
		if got := strings.Join(tt.visitor.calls, " "); got != tt.want || (err == nil) != (tt.failure == "") || !strings.Contains(fmt.Sprint(err), tt.failure) {
			t.Errorf("%s: got %s, %v", tt.src, got, err)
		}
	}
	if err := ast.Preorder(strings.Repeat("[", 2*scan.MaxDepth), new(recorder), nil); !strings.Contains(fmt.Sprint(err), "max depth") {
		t.Errorf("got %v", err)
	}
}

func TestParserTakesValuesInTurn(t *testing.T) {
	p := ast.NewParser(`[ 1 ] "a" {"b":`)
	for _, want := range []string{`[1]`, `"a"`} {
		n, code := p.Parse()
		must(0, p.ExportError(code))
		wantRaw(t, &n, want)
	}
	if _, code := p.Parse(); !strings.Contains(fmt.Sprint(p.ExportError(code)), "index 15: eof") {
		t.Errorf("got %v", p.ExportError(code))
	}
	if end, v, err := ast.LoadsUseNumber(` 1.0 x`); end != 4 || v != json.Number("1.0") || err != nil {
		t.Errorf("got %d, %v, %v", end, v, err)
	}
}

func openAll(n *ast.Node) (err error) {
	if t := n.TypeSafe(); t != ast.V_ARRAY && t != ast.V_OBJECT {
		_, err = n.String()
		return err
	}
	failed := n.ForEach(func(_ ast.Sequence, child *ast.Node) bool {
		err = openAll(child)
		return err == nil
	})
	return errors.Join(failed, err)
}

// FuzzReaders checks that every way to read a document agrees with encoding/json.
func FuzzReaders(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,{"b":null}],"\u0061":"\ud83d\ude00", "" : [ ] }`, `[1,,2]`, `{"a":[}]`, `"\x"`, `-`,
		`{` + members(70) + `}`, strings.Repeat(`[0,`, 99) + `{}` + strings.Repeat(`]`, 99),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		valid := json.Valid([]byte(src))
		if err := ast.Preorder(src, new(recorder), &ast.VisitorOptions{OnlyNumber: true}); (err == nil) != valid {
			t.Fatalf("Preorder: %v", err)
		}
		p := ast.NewParser(src)
		lazy, code := p.Parse()
		lazyValid := code == 0 && openAll(&lazy) == nil && strings.Trim(src[p.Pos():], " \t\r\n") == ""
		opened, closed := ast.NewRaw(src), ast.NewRaw(src)
		if err := openAll(&opened); (err == nil) != valid || lazyValid != valid {
			t.Fatalf("valid is %v, but NewRaw gives %v and Parse %v", valid, err, lazyValid)
		}
		if !valid {
			return
		}
		var want any
		d := json.NewDecoder(strings.NewReader(src))
		d.UseNumber()
		must(0, d.Decode(&want))
		own := copied(src)
		must(0, openAll(&own))
		for _, n := range []ast.Node{lazy, opened, closed, own, ast.NewRaw(must(opened.Raw()))} {
			if got := must(n.InterfaceUseNumber()); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %#v, want %#v", got, want)
			}
		}
	})
}
