package ast_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"

	"github.com/machjson/machjson/ast"
)

type account struct {
	Name string   `json:"name"`
	Tags []string `json:"tags"`
	Boss *account `json:"boss"`
}

func TestAGoValueBehavesAsItsJSON(t *testing.T) {
	type level int
	calls := map[string]func(*ast.Node) (any, error){
		"Get":        func(n *ast.Node) (any, error) { return n.Get("name").String() },
		"Index":      func(n *ast.Node) (any, error) { return n.Index(1).Raw() },
		"pointer":    func(n *ast.Node) (any, error) { return n.GetByPointer("/tags/0").Raw() },
		"IndexOrGet": func(n *ast.Node) (any, error) { return n.IndexOrGet(0, "tags").Raw() },
		"Len":        func(n *ast.Node) (any, error) { return n.Len() },
		"Int64":      func(n *ast.Node) (any, error) { return n.Int64() },
		"Array":      func(n *ast.Node) (any, error) { return n.Array() },
		"Map":        func(n *ast.Node) (any, error) { return n.MapUseNumber() },
		"UseNode":    func(n *ast.Node) (any, error) { return n.InterfaceUseNode() },
		"Set":        func(n *ast.Node) (any, error) { return n.SetAny("name", 1) },
		"SetByIndex": func(n *ast.Node) (any, error) { return n.SetAnyByIndex(0, 1) },
		"SetByPath":  func(n *ast.Node) (any, error) { return nil, n.SetAnyByPath(1, "boss", "name") },
		"Add":        func(n *ast.Node) (any, error) { return nil, n.AddAny(1) },
		"Insert":     func(n *ast.Node) (any, error) { return nil, n.InsertAny(0, 1) },
		"Unset":      func(n *ast.Node) (any, error) { return n.Unset("tags") },
		"Pop":        func(n *ast.Node) (any, error) { return nil, n.Pop() },
		"Move":       func(n *ast.Node) (any, error) { return nil, n.Move(0, 1) },
		"SortKeys":   func(n *ast.Node) (any, error) { return nil, n.SortKeys(true) },
		"Values": func(n *ast.Node) (any, error) {
			it, err := n.Values()
			return it.Len(), err
		},
		"ForEach": func(n *ast.Node) (any, error) {
			var seen []string
			err := n.ForEach(func(s ast.Sequence, child *ast.Node) bool {
				seen, *child = append(seen, fmt.Sprint(s, child)), ast.NewNull()
				return true
			})
			return seen, err
		},
	}
	for _, value := range []any{account{Name: "a", Tags: []string{"x"}}, []int{3, 4}, nil, level(2), "text", json.RawMessage(`[{"b":1,"a":2}]`)} {
		text := string(must(json.Marshal(value)))
		for name, call := range calls {
			held, plain := ast.NewArray([]ast.Node{ast.NewAny(value)}), ast.NewRaw("["+text+"]")
			got, want := fmt.Sprint(call(held.Index(0))), fmt.Sprint(call(plain.Index(0)))
			if got != want || must(held.Raw()) != must(plain.Raw()) {
				t.Errorf("%s on %s: got %s and %v, want %s and %v", name, text, got, held, want, plain)
			}
		}
		if after := string(must(json.Marshal(value))); after != text {
			t.Errorf("the Go value %s became %s", text, after)
		}
	}
}

func TestAGoValueComesBackUntilItIsEdited(t *testing.T) {
	value := map[string]any{"n": 1}
	n := ast.NewAny(value)
	child := n.Get("n")
	if got := must(n.Map()); !reflect.DeepEqual(got, value) {
		t.Errorf("after a read: %#v", got)
	}
	*child = ast.NewString("x")
	for _, got := range []any{must(n.Map()), must(n.Interface())} {
		if !reflect.DeepEqual(got, map[string]any{"n": "x"}) {
			t.Errorf("after an edit: %#v", got)
		}
	}
}

func TestAGoValueThatCannotBeEncoded(t *testing.T) {
	n := ast.NewAny(map[string]any{"a": make(chan int)})
	for _, err := range []error{n.Get("a").Check(), n.SetAnyByPath(1, "b"), n.AddAny(1)} {
		if _, ok := errors.AsType[*json.UnsupportedTypeError](err); !ok {
			t.Errorf("got %v", err)
		}
	}
}

func TestReadersOfAGoValueGetTheSameChild(t *testing.T) {
	for range 100 {
		n := ast.NewAny(account{Name: "a"})
		var children [4]*ast.Node
		var readers sync.WaitGroup
		for i := range children {
			readers.Go(func() { children[i] = n.Get("name") })
		}
		readers.Wait()
		if first := children[0]; children != [4]*ast.Node{first, first, first, first} {
			t.Fatal("the readers got different children")
		}
	}
}
