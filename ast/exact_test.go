package ast_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
)

func TestInt64AgreesWithExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := fmt.Sprintf("%s%d.%0*de%d", "-"[r.IntN(2):], r.Uint64()>>r.IntN(64), r.IntN(25), r.Uint64()>>r.IntN(64), r.IntN(41)-20)
		exact, _ := new(big.Rat).SetString(text)
		want := new(big.Int).Quo(exact.Num(), exact.Denom())
		for _, n := range []ast.Node{ast.NewRaw(text), ast.NewString(text), ast.NewAny(json.Number(text))} {
			if got, err := n.Int64(); want.IsInt64() != (err == nil) || err == nil && got != want.Int64() {
				t.Fatalf("%s: got %d, %v; want %v", text, got, err, want)
			}
		}
	}
}

func TestEditsReachEveryDuplicate(t *testing.T) {
	const first, second = `{"pw":1,"tags":[]}`, `{"pw":2,"only":3}`
	for name, c := range map[string]struct {
		edit func(root *ast.Node)
		want string
	}{
		"Set":            {func(root *ast.Node) { must(root.SetAny("u", 0)) }, `,"u":0`},
		"Unset":          {func(root *ast.Node) { must(root.Unset("u")) }, ``},
		"assignment":     {func(root *ast.Node) { *root.Get("u") = ast.NewNull() }, `,"u":null`},
		"Set below":      {func(root *ast.Node) { must(root.Get("u").SetAny("pw", 0)) }, `,"u":{"pw":0,"tags":[]}`},
		"Unset in vain":  {func(root *ast.Node) { must(root.Get("u").Unset("only")) }, `,"u":` + first},
		"Add far below":  {func(root *ast.Node) { must(0, root.GetByPath("u", "tags").AddAny(0)) }, `,"u":{"pw":1,"tags":[0]}`},
		"reading":        {func(root *ast.Node) { must(root.GetByPath("u", "tags").Len()) }, `,"u":` + first + `,"u":` + second},
		"another member": {func(root *ast.Node) { must(root.SetAny("k0", 0)) }, `,"u":` + first + `,"u":` + second},
	} {
		for _, size := range []int{1, 200} {
			for _, searches := range []int{0, 20} { // enough to build the index of keys
				root := ast.NewRaw(`{` + members(size) + `,"u":` + first + `,"\u0075":` + second + `}`)
				for range searches {
					_ = root.Get("absent")
				}
				c.edit(&root)
				want := `{` + members(size) + c.want + `}`
				if got := must(root.Raw()); got != want {
					t.Fatalf("%s: got %s", name, got[len(members(size)):])
				}
				decoded, wanted := ast.NewAny(must(root.Map())), ast.NewRaw(want)
				for _, n := range []ast.Node{decoded, ast.NewAny(must(root.MapUseNode()))} {
					if got := ast.NewRaw(must(n.Raw())); !reflect.DeepEqual(must(got.Map()), must(wanted.Map())) {
						t.Fatalf("%s: the map differs from %s", name, c.want)
					}
				}
			}
		}
	}
}

func TestBadUTF8IsReadAsEncodingJSONReadsIt(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		for _, body := range []string{"\xff", "caf\xe9", "\\n\xe2\x82", "é\xed\xa0\x80", strings.Repeat("é", 200) + "\xc3"} {
			var want string
			must(0, json.Unmarshal([]byte(`"`+body+`"`), &want))
			text := `{"` + body + `":"` + body + `"}`
			for _, fresh := range []func(string) ast.Node{ast.NewRaw, unchecked, copied} {
				root := fresh(text)
				for range 2 { // raw, and then opened
					written := string(must(root.MarshalJSON()))
					if got := must(root.Map()); got[want] != want || written != string([]rune(text)) || must(root.Raw()) != written {
						t.Errorf("%q: got %q and %q", body, got, written)
					}
					if got := must(root.Get(want).String()); got != want {
						t.Errorf("%q: got %q", body, got)
					}
				}
			}
		}
	})
}

func TestBuiltNodesAreWrittenAsUTF8(t *testing.T) {
	root := ast.NewObject([]ast.Pair{ast.NewPair("a\xff", ast.NewString("\xff"))})
	must(root.SetAny("b\xff", "first"))
	must(root.SetAny("b\xfe", "\xfe"))
	var got map[string]string
	text := must(root.Raw())
	if must(0, json.Unmarshal([]byte(text), &got)); text != string([]rune(text)) || strings.Count(text, ":") != 2 || got["b\uFFFD"] != "\uFFFD" {
		t.Errorf("got %q", text)
	}
}

func TestUncheckedTextIsNeitherWrittenNorSearchedInVain(t *testing.T) {
	for _, text := range []string{`{"a":[1,,]}`, `{"a":{"x":1,"k":2],"b":3}`, `{"a":["x,"k":"y],"b":3}`, `{"a":"\x"}`} {
		parsed, _ := ast.NewParser(text).Parse()
		for _, n := range []ast.Node{unchecked(text), parsed} {
			_, aloneErr := n.MarshalJSON()
			_, insideErr := new(ast.NewArray([]ast.Node{n})).MarshalJSON()
			for _, err := range []error{aloneErr, insideErr, n.Get("k").Check(), n.Index(5).Check()} {
				if _, ok := errors.AsType[ast.SyntaxError](err); !ok {
					t.Errorf("%s: got %v", text, err)
				}
			}
		}
	}
}

func TestANumberThatRunsOnIsNotLoaded(t *testing.T) {
	for _, text := range []string{"0123", "1.5.2", "0x1F"} {
		_, code := ast.NewParser(text).Parse()
		if _, v, err := ast.Loads(text); err == nil || code == 0 {
			t.Errorf("%s: got %v, %v and code %d", text, v, err, code)
		}
	}
}

func TestCutOffTextIsUnexpectedEOF(t *testing.T) {
	for text, isCut := range map[string]bool{`{"a":[1`: true, `"a`: true, `{"a":]`: false} {
		_, searchErr := ast.NewSearcher(text).GetByPath("a")
		_, _, loadErr := ast.Loads(text)
		for _, err := range []error{new(ast.NewRaw(text)).Check(), new(ast.Node).UnmarshalJSON([]byte(text)), searchErr, loadErr} {
			if err == nil || errors.Is(err, io.ErrUnexpectedEOF) != isCut {
				t.Errorf("%s: got %v", text, err)
			}
		}
	}
}
