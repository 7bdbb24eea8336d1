package ast_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
)

func TestCloneSharesNothing(t *testing.T) {
	tags := []string{"x"}
	root := ast.NewRaw(`{"user":{"id":1.0}}`)
	must(root.Get("user").SetAny("tags", tags))
	clone := root.Clone()
	tags[0] = "y"
	must(root.Get("user").Unset("id"))
	if err := clone.GetByPath("user", "tags").AddAny(2); err != nil {
		t.Fatal(err)
	}
	wantRaw(t, &root, `{"user":{"tags":["y"]}}`)
	wantRaw(t, &clone, `{"user":{"id":1.0,"tags":["x",2]}}`)

	wantRaw(t, new(new(ast.NewAny(json.RawMessage(" [1] "))).Clone()).Index(0), "1")
	if clone := new(ast.Node).Clone(); clone.Type() != ast.V_NONE {
		t.Errorf("the zero Node became %v", clone)
	}
	for _, n := range []*ast.Node{nil, new(unchecked(`[tru]`)), new(ast.NewNumber("x"))} {
		if clone := n.Clone(); clone.Valid() {
			t.Errorf("%v became %v", n, clone)
		}
	}
}

func TestEqual(t *testing.T) {
	root := ast.NewRaw(`{"b": [1.0, "\u0078"], "a": 9007199254740993}`)
	for want, other := range map[bool]ast.Node{
		true:  ast.NewAny(map[string]any{"a": int64(9007199254740993), "b": []any{1, "x"}}),
		false: ast.NewRaw(`{"a":9007199254740992,"b":[1,"x"]}`),
	} {
		if got, err := root.Equal(&other); got != want || err != nil {
			t.Errorf("%v: got %v, %v", other, got, err)
		}
	}
	if same, err := root.Equal(root.Get("c")); same || !errors.Is(err, ast.ErrNotExist) {
		t.Errorf("a miss: got %v, %v", same, err)
	}
	bad := unchecked(`[tru]`)
	if same, err := bad.Equal(&bad); same || err == nil {
		t.Errorf("bad text: got %v, %v", same, err)
	}
}

// Each part keeps to the limit on nesting, but the whole does not.
func TestCloneOfATreeThatIsTooDeep(t *testing.T) {
	deep := ast.NewRaw(strings.Repeat("[", 10_000) + strings.Repeat("]", 10_000))
	root := ast.NewArray([]ast.Node{deep})
	if clone := root.Clone(); clone.Valid() {
		t.Error("the clone passes for valid")
	}
}

func TestPrinting(t *testing.T) {
	root := ast.NewRaw(`{"a": [1, "x"]}`)
	list := root.Get("a")
	got := fmt.Sprintf("%v %s %q %5v %v|%v|%v", root, list, list.Index(1), list.Index(0), []ast.Node{ast.NewAny(true)}, root.Get("b"), list.Get("b"))
	if want := `{"a":[1,"x"]} [1,"x"] "\"x\""     1 [true]|<nil>|unsupported type`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
