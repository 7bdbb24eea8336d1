package sample

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/machjson/machjson/easyjson"
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/opt"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// plainOrder is Order for encoding/json.
type plainOrder struct {
	ID       int64             `json:"id"`
	Customer string            `json:"customer"`
	Paid     bool              `json:"paid"`
	Priority uint8             `json:"priority"`
	Lines    []Line            `json:"lines"`
	Labels   map[string]string `json:"labels"`
	Gift     *Line             `json:"a_key_that_is_too_long_to_compare_as_words,omitempty"`
	Parts    []plainOrder      `json:"the_parts_of_this_order,omitempty"`
}

func (p plainOrder) order() Order {
	o := Order{p.ID, p.Customer, p.Paid, p.Priority, p.Lines, p.Labels, p.Gift, nil}
	if p.Parts != nil {
		o.Parts = []Order{}
	}
	for _, part := range p.Parts {
		o.Parts = append(o.Parts, part.order())
	}
	return o
}

func TestRoundTrips(t *testing.T) {
	raw := json.RawMessage(`[1]`)
	tests := []struct {
		name  string
		value easyjson.Marshaler
		text  string
		into  easyjson.Unmarshaler
	}{
		{"embedded pointer", &ByPointer{&Base{1}, 2}, `{"N":2,"old":1}`, new(ByPointer)},
		{"one Go name, two JSON names", &Renamed{Base{1}, 2}, `{"id":2,"old":1}`, new(Renamed)},
		{"embedded methods hide no field", &InSlice{[]struct {
			Base
			N int
		}{{Base{1}, 2}}}, `{"List":[{"N":2,"old":1}]}`, new(InSlice)},
		{"all left out", &Options{}, `{"name":""}`, new(Options)},
		{"omitzero on a struct with a slice", &Options{Line: Line{Sizes: [][]int16{}}},
			`{"name":"","line":{"name":"","price":0,"sizes":[]}}`, new(Options)},
		{"interface with MarshalJSON", &Options{Coder: &raw}, `{"name":"","coder":[1]}`, &Options{Coder: new(json.RawMessage)}},
		{"easyjson's forms", &Options{
			Name: "\b\f\\b<", Quoted: []int{-1}, Optional: opt.OInt(0), Any: []any{1e6, "\b"}, Raw: []byte(`{ }`),
			Number: "1", Digest: [2]byte{1, 2}, Stamp: Stamp{time.Unix(1, 0).UTC()},
		}, `{"name":"\u0008\u000c\\b\u003c","quoted":["-1"],"optional":0,"any":[1000000,"\b"],"raw":{ },` +
			`"number":"1","digest":"AQI=","stamp":"1970-01-01T00:00:01Z"}`, new(Options)},
		{"%g", &Node{F: 1e6}, `{"C":null,"D":null,"F":1e+06,"Any":null}`, new(Node)},
	}
	for _, test := range tests {
		if got, err := easyjson.Marshal(test.value); string(got) != test.text || err != nil {
			t.Errorf("%s: got %s, %v, want %s", test.name, got, err, test.text)
		}
		if err := easyjson.Unmarshal([]byte(test.text), test.into); err != nil || !reflect.DeepEqual(test.into, test.value) {
			t.Errorf("%s: got %+v, %v, want %+v", test.name, test.into, err, test.value)
		}
	}
}

func TestNilEmbeddedPointer(t *testing.T) {
	if got, err := easyjson.Marshal(ByPointer{}); string(got) != `{"N":0}` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDepthIsBounded(t *testing.T) {
	for depth, ok := range map[int]bool{10000: true, 10001: false, 1 << 20: false} {
		inner := strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1)
		for text, into := range map[string]easyjson.Unmarshaler{
			strings.Repeat(`{"C":`, depth) + "null" + strings.Repeat("}", depth): new(Node),
			"[" + inner + "]":          new(Nest),
			`{"Any":` + inner + "}":    new(Node),
			`{"other":` + inner + "}":  new(Node),
			`{"unread":` + inner + "}": new(Open),
		} {
			if err := easyjson.Unmarshal([]byte(text), into); (err == nil) != ok {
				t.Errorf("%.12s at depth %d: %v", text, depth, err)
			}
		}
	}
}

func TestUnsupportedValues(t *testing.T) {
	pointers, held, nest, list := new(Node), new(Node), make(Nest, 2), make([]any, 2)
	pointers.C, pointers.D, held.Any = pointers, pointers, held
	nest[0], nest[1], list[0], list[1] = nest, nest, list, list
	for i, v := range []easyjson.Marshaler{
		Node{F: math.NaN()}, Node{F: math.Inf(-1)}, Node{Any: math.NaN()}, Node{Any: float32(math.Inf(1))},
		pointers, held, nest, Node{Any: list},
	} {
		if got, err := easyjson.Marshal(v); got != nil || err == nil || !strings.Contains(err.Error(), "unsupported value") {
			t.Errorf("value %d: got %.20s, %v", i, got, err)
		}
	}
}

type refusing struct{ json.RawMessage }

func (*refusing) UnmarshalJSON([]byte) error { return io.ErrClosedPipe }

func TestErrors(t *testing.T) {
	tests := []struct {
		text, want string
		into       Options
	}{
		{text: ``, want: "EOF"},
		{text: `{"name":`, want: "EOF"},
		{text: `{}`, want: "key 'name' is required"},
		{text: `{"name":1}`, want: "expected string"},
		{text: `{"name":"a"}x`, want: "invalid character 'x' after top-level value near offset 12"},
		{text: `{"name":"a`, want: "unterminated string literal"},
		{text: "{\"name\":\"\n\"}", want: "control byte in string near offset 9"},
		{text: `{"x":01}`, want: "syntax error near offset 6"},
		{text: `{"x":1.}`, want: "invalid number"},
		{text: `{"x":"\q"}`, want: "invalid escape"},
		{text: `{"x":[1,]}`, want: "syntax error near offset 8"},
		{text: `{"name":"",}`, want: "syntax error near offset 11"},
		{text: `{"quoted":[1]}`, want: "expected string"},
		{text: `{"line":{"sizes":[[32768]]}}`, want: "value out of range near offset 19"},
		{text: `{"line":[]}`, want: "expected {"},
		{text: `{"digest":"!"}`, want: "illegal base64"},
		{text: `{"digest":"AQID"}`, want: "expected 2 bytes, not 3 near offset 10"},
		{text: `{"digest":"AQ=="}`, want: "expected 2 bytes, not 1"},
		{text: `{"digest":""}`, want: "expected 2 bytes, not 0"},
		{text: `{"coder":1}`, want: "nil interface"},
		{text: `{"coder":1}`, want: io.ErrClosedPipe.Error(), into: Options{Coder: new(refusing)}},
		{text: `{"any":1}`, want: io.ErrClosedPipe.Error(), into: Options{Any: new(refusing)}},
	}
	for _, test := range tests {
		if err := test.into.UnmarshalJSON([]byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", test.text, err, test.want)
		}
	}
	for _, text := range []string{`null`, `{"name":null}`} {
		if err := new(Options).UnmarshalJSON([]byte(text)); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestMultipleErrors(t *testing.T) {
	l := jlexer.Lexer{Data: []byte(`{"id":"x","lines":{"a":1},"labels":{"k":[]},"priority":256,"paid":true}`), UseMultipleErrors: true}
	var o Order
	o.UnmarshalEasyJSON(&l)
	var offsets []int
	for _, e := range l.GetNonFatalErrors() {
		offsets = append(offsets, e.Offset)
	}
	if !slices.Equal(offsets, []int{6, 18, 40, 55}) || l.Error() != nil || !o.Paid {
		t.Errorf("got offsets %v, %v, %+v", offsets, l.Error(), o)
	}
}

func TestUnknownMembersOutliveTheInput(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                                 `{}`,
		`{"b":[1], "\u0061":null}`:           `{"a":null,"b":[1]}`,
		`{"z":"","Known":1,"y":{"Known":2}}`: `{"Known":1,"y":{"Known":2},"z":""}`,
	} {
		var o Open
		data := []byte(text)
		err := o.UnmarshalJSON(data)
		clear(data)
		if got, _ := o.MarshalJSON(); string(got) != want || err != nil {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestOnlyNocopyPointsIntoTheInput(t *testing.T) {
	var o Options
	data := []byte(`{"name":"a","interned":"b","borrowed":"c"}`)
	err := o.UnmarshalJSON(data)
	clear(data)
	if err != nil || o.Name != "a" || o.Interned != "b" || (o.Borrowed != "c") != view.Shared {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestSlicesDoNotReachTheirNeighbours(t *testing.T) {
	var want Line
	for n := range 200 {
		want.Sizes = append(want.Sizes, slices.Repeat([]int16{int16(n)}, 1+n*n%(5000-n*n%4990)))
	}
	text, _ := Options{Line: want}.MarshalJSON()
	var got Options
	err := got.UnmarshalJSON(text)
	for _, sizes := range got.Line.Sizes {
		_ = append(sizes, -1)
	}
	if err != nil || !reflect.DeepEqual(got.Line, want) {
		t.Errorf("the slices differ; error %v", err)
	}
}

func TestDecodingIntoAUsedValue(t *testing.T) {
	lines := []Line{{Name: "old", Price: 1}, {}}
	o := Order{ID: 1, Lines: lines, Labels: map[string]string{"old": ""}, Gift: new(Line), Parts: []Order{{}}}
	err := o.UnmarshalJSON([]byte(`{"id":null,"lines":[{"name":"new"}],"labels":{"k":"v"},
		"a_key_that_is_too_long_to_compare_as_words":null,"the_parts_of_this_order":null}`))
	want := Order{ID: 1, Lines: []Line{{Name: "new"}}, Labels: map[string]string{"k": "v"}}
	if err != nil || !reflect.DeepEqual(o, want) || &o.Lines[0] != &lines[0] {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestTheRestOfAnArrayIsZeroed(t *testing.T) {
	for text, want := range map[string][3]int{`[4]`: {4}, `[]`: {}, `[null,5]`: {1, 5}, `null`: {1, 2, 3}, `[4,5,6,7]`: {4, 5, 6}} {
		p := Parts{Triple: [3]int{1, 2, 3}}
		if err := p.UnmarshalJSON([]byte(`{"Triple":` + text + `}`)); err != nil || p.Triple != want {
			t.Errorf("%s: got %v, %v", text, p.Triple, err)
		}
	}
}

func TestAPointerInAnAnyIsFilled(t *testing.T) {
	var line Line
	n := Node{Any: &line}
	if err := n.UnmarshalJSON([]byte(`{"Any":{"name":"a"}}`)); err != nil || line.Name != "a" || n.Any != any(&line) {
		t.Errorf("got %+v in %+v, %v", line, n, err)
	}
	if err := n.UnmarshalJSON([]byte(`{"Any":null}`)); err != nil || n.Any != nil {
		t.Errorf("null gives %v, %v", n.Any, err)
	}
	n.Any = &n.Any
	if err := n.UnmarshalJSON([]byte(`{"Any":1}`)); err != nil || n.Any != 1.0 {
		t.Errorf("an any that points to itself becomes %v, %v", n.Any, err)
	}
}

func TestInsideHandWrittenCode(t *testing.T) {
	l := jlexer.Lexer{Data: []byte(` [ {"old":1} , null,{"old":3}] `)}
	var ids []int
	for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
		var b Base
		b.UnmarshalEasyJSON(&l)
		ids = append(ids, b.ID)
	}
	l.Delim(']')
	if l.Consumed(); l.Error() != nil || !slices.Equal(ids, []int{1, 0, 3}) {
		t.Errorf("got %v, %v", ids, l.Error())
	}
}

// layouts returns a random order's JSON with different spacing and order of keys.
func layouts(g engines.Generator) [][]byte {
	v := g.Value(reflect.TypeFor[plainOrder]()).Interface()
	compact, _ := json.Marshal(v)
	blanks, _ := json.MarshalIndent(v, "", "    ")
	tabs, _ := json.MarshalIndent(v, "\r", "\t")
	var members map[string]json.RawMessage
	_ = json.Unmarshal(compact, &members)
	members["extra"] = compact
	sorted, _ := json.Marshal(members)
	return [][]byte{compact, blanks, tabs, sorted, bytes.ReplaceAll(blanks, []byte("\n"), []byte("\r\n"))}
}

// Key predictions are learnt in tables that goroutines share.
func TestConcurrentLayouts(t *testing.T) {
	var wg sync.WaitGroup
	for seed := range uint64(4) {
		wg.Go(func() {
			g := engines.NewGenerator(seed)
			for range 25 {
				for _, text := range layouts(g) {
					if err := compare(text); err != nil {
						t.Errorf("%v in %s", err, text)
						return
					}
				}
			}
		})
	}
	wg.Wait()
}

func TestEveryPrefixFails(t *testing.T) {
	g := engines.NewGenerator(5)
	for range 8 {
		for _, text := range layouts(g) {
			for n := range min(len(text), 600) {
				if new(Order).UnmarshalJSON(text[:n:n]) == nil {
					t.Fatalf("accepted %s", text[:n])
				}
			}
		}
	}
}

// compare checks the generated decoder against encoding/json, as far as they are meant to agree.
func compare(data []byte) error {
	var got Order
	err := got.UnmarshalJSON(data)
	lenient := jlexer.Lexer{Data: data, UseMultipleErrors: true}
	new(Order).UnmarshalEasyJSON(&lenient)
	if valid := json.Valid(data); valid != lenient.Ok() || !valid && err == nil {
		return fmt.Errorf("valid is %v, but the errors are %w and %w", valid, err, lenient.Error())
	} else if !valid || !hasOneMeaning(data) {
		return nil
	}
	var want plainOrder
	if wantErr := json.Unmarshal(data, &want); (err == nil) != (wantErr == nil) {
		return fmt.Errorf("got %w, want %w", err, wantErr)
	}
	if err == nil && !reflect.DeepEqual(got, want.order()) {
		return errors.New("the values differ")
	}
	return nil
}

// hasOneMeaning rules out repeated keys, and keys that match only in another case.
func hasOneMeaning(data []byte) bool {
	names := slices.Concat(fieldsOrder_types.Names, fieldsLine_types.Names)
	l, ok := jlexer.Lexer{Data: data}, true
	var walk func()
	walk = func() {
		switch {
		case l.IsDelim('['):
			for l.Skip(); !l.IsDelim(']'); l.WantComma() {
				walk()
			}
		case l.IsDelim('{'):
			seen := map[string]bool{}
			for l.Skip(); !l.IsDelim('}'); l.WantComma() {
				key := l.String()
				ok = ok && !seen[key] && !slices.ContainsFunc(names, func(name string) bool { return name != key && strings.EqualFold(name, key) })
				seen[key] = true
				l.WantColon()
				walk()
			}
		}
		l.Skip()
	}
	walk()
	return ok
}

func FuzzGeneratedDecoder(f *testing.F) {
	g := engines.NewGenerator(1)
	for range 10 {
		for _, text := range layouts(g) {
			f.Add(text)
		}
	}
	f.Add([]byte(`{"\u0069d" : -0 , "priority":1e1,"lines":[null,{}],"labels":{"a":null}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := compare(data); err != nil {
			t.Fatal(err)
		}
		for _, into := range []easyjson.Unmarshaler{new(Options), new(Open), new(Node), new(Nest)} {
			if easyjson.Unmarshal(data, into) == nil && !json.Valid(data) {
				t.Fatalf("%T accepts invalid JSON", into)
			}
		}
	})
}

// Long slices are gathered in an array that later calls use again.
func TestLongSlices(t *testing.T) {
	var got, want []*Order
	for _, n := range []int{100, 30000, 90, 5000, 400} {
		o := orderOf(n)
		o.Lines[n/2], o.Parts = Line{}, []Order{*orderOf(n / 2)}
		text, _ := o.MarshalJSON()
		back := new(Order)
		text = bytes.Replace(text, []byte(`{"name":"","price":0,"sizes":null}`), []byte(`{}`), 1)
		if err := back.UnmarshalJSON(text); err != nil || cap(back.Lines) != n {
			t.Fatalf("%d lines: capacity %d, %v", n, cap(back.Lines), err)
		}
		got, want = append(got, back), append(want, o)
	}
	if !reflect.DeepEqual(got, want) {
		t.Error("the orders differ")
	}
}
