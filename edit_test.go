package machjson_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

func textOutcome(out []byte, err error) string { return outcome(string(out), err) }

func TestSetRawCases(t *testing.T) {
	deep := strings.Repeat("[", scan.MaxDepth) + strings.Repeat("]", scan.MaxDepth)
	tests := []struct {
		doc, raw string
		path     []any
		want     string
	}{
		{` 1 `, ` [2] `, nil, ` [2] `},
		{`{ "a" : 1.0 , "b" : 2 }`, `3`, []any{"b"}, `{ "a" : 1.0 , "b" : 3 }`},
		{`{"a":1 }`, `2`, []any{"b", "c", 0}, `{"a":1,"b":{"c":[2]} }`},
		{`{ }`, `2`, []any{`":0,"x`}, `{"\":0,\"x":2 }`},
		{`{"a":null}`, `2`, []any{"a", "b"}, `{"a":{"b":2}}`},
		{`[1]`, `2`, []any{1}, `[1,2]`},
		{`[]`, `2`, []any{0}, `[2]`},
		{`{"a":1,"b":0,"\u0061":2}`, `3`, []any{"a"}, `{"a":3,"b":0,"\u0061":3}`},
		{"{\"a\":\"\xff\"}", "\"\xe9\"", []any{"\xfe", "\xfd"}, "{\"a\":\"\uFFFD\",\"\uFFFD\":{\"\uFFFD\":\"\uFFFD\"}}"},
		{"{\"\xff\":1,\"\uFFFD\":2}", `3`, []any{"\xfe"}, "{\"\uFFFD\":3,\"\uFFFD\":3}"},
		{"[\"\xff\xff\",?]", `3`, []any{0}, "at 6: invalid char"},
		{`[1]`, `2`, []any{2}, "value not exists"},
		{`{}`, `2`, []any{"a", 1}, "value not exists"},
		{`{"a":1}`, `2`, []any{"a", "b"}, "at 5: path item 1 is a key, but this value is not an object"},
		{`{"a":1}`, `2,"admin":true`, []any{"a"}, "at 1: invalid char after top-level value"},
		{`{"a":1}`, ``, []any{"a"}, "at 0: eof"},
		{`{"a":1,"b":tru}`, `2`, []any{"a"}, "at 14: invalid char"},
		{`[1]`, deep, []any{0}, "at 9999: recursion exceeded max depth"},
		{`[1]`, `2`, []any{1.0}, "path item 0 is float64, but must be a string or an int"},
	}
	for _, tt := range tests {
		if got := textOutcome(machjson.SetRaw([]byte(tt.doc), []byte(tt.raw), tt.path...)); got != tt.want {
			t.Errorf("SetRaw(%s, %.20s, %v) = %s, want %s", tt.doc, tt.raw, tt.path, got, tt.want)
		}
	}
}

func TestDeleteCases(t *testing.T) {
	tests := []struct {
		doc  string
		path []any
		want string
	}{
		{`{"a": 1, "b": 2 }`, []any{"b"}, `{"a": 1 }`},
		{`{"a": 1, "b": 2 }`, []any{"a"}, `{"b": 2 }`},
		{`{"a":1,"b":0,"a":2 , "a":3}`, []any{"a"}, `{"b":0}`},
		{`{"a":1,"a":2}`, []any{"a"}, `{}`},
		{`[[1],2]`, []any{0, 0}, `[[],2]`},
		{`[1]`, []any{5}, `[1]`},
		{"[1,\"\xff\"]", []any{0}, "[\"\uFFFD\"]"},
		{`{"a":null}`, []any{"a", "b"}, `{"a":null}`},
		{`{"a":1,}`, []any{"a"}, "at 7: invalid char"},
		{`[1]`, nil, "path is empty, and a document cannot be deleted from itself"},
	}
	for _, tt := range tests {
		if got := textOutcome(machjson.Delete([]byte(tt.doc), tt.path...)); got != tt.want {
			t.Errorf("Delete(%s, %v) = %s, want %s", tt.doc, tt.path, got, tt.want)
		}
	}
}

// setInTree is what Set should do, on a copy of a plain Go value.
func setInTree(tree any, path []any, v any) (any, bool) {
	if len(path) == 0 {
		return v, true
	}
	list, isList := tree.([]any)
	object, isObject := tree.(map[string]any)
	if key, isKey := path[0].(string); isKey {
		child, ok := setInTree(object[key], path[1:], v)
		out := map[string]any{}
		maps.Copy(out, object)
		out[key] = child
		return out, ok && (isObject || tree == nil)
	}
	index, _ := path[0].(int)
	if list = slices.Clone(list); index == len(list) {
		list = append(list, nil)
	}
	if index >= len(list) {
		return nil, false
	}
	child, ok := setInTree(list[index], path[1:], v)
	list[index] = child
	return list, ok && (isList || tree == nil)
}

// deleteInTree is what Delete should do to a path that exists.
func deleteInTree(tree any, path []any) any {
	parent, _ := followPath(tree, path[:len(path)-1])
	if list, isList := parent.([]any); isList {
		index, _ := path[len(path)-1].(int)
		parent = slices.Delete(slices.Clone(list), index, index+1)
	} else if object, isObject := parent.(map[string]any); isObject {
		object = maps.Clone(object)
		delete(object, fmt.Sprint(path[len(path)-1]))
		parent = object
	}
	tree, _ = setInTree(tree, path[:len(path)-1], parent)
	return tree
}

func TestEditsMatchTree(t *testing.T) {
	eachRandomTree(t, func(t *testing.T, r *rand.Rand, tree any, doc []byte) {
		path, v, before := randomPath(r, tree), randomTree(r, 1), bytes.Clone(doc)
		holds := func(out []byte, want any) bool {
			var got any
			return json.Unmarshal(out, &got) == nil && reflect.DeepEqual(got, want)
		}
		out, err := machjson.Set(doc, v, path...)
		if want, ok := setInTree(tree, path, v); ok != (err == nil) || ok && !holds(out, want) {
			t.Fatalf("Set(%s, %v, %v) = %s, %v", doc, v, path, out, err)
		}
		clear(out)
		out, err = machjson.Delete(doc, path...)
		if _, found := followPath(tree, path); found && len(path) > 0 {
			if !holds(out, deleteInTree(tree, path)) {
				t.Fatalf("Delete(%s, %v) = %s, %v", doc, path, out, err)
			}
		} else if err == nil && !bytes.Equal(out, doc) {
			t.Fatalf("Delete(%s, %v) = %s", doc, path, out)
		}
		if clear(out); !bytes.Equal(doc, before) {
			t.Fatalf("the argument %s was changed", before)
		}
	})
}

func FuzzPaths(f *testing.F) {
	f.Add(`{"a":[1,{"b":null}],"a":[]}`, "/a/1/b", `[true]`)
	f.Add(`[[],{"\u0030":"\\"},3`, "/1/0", `1`)
	f.Add(` { "" : [ ] } `, "//-/x", `"s"`)
	f.Fuzz(func(t *testing.T, text, pointer, raw string) {
		doc := []byte(text)
		path, err := machjson.ResolvePointer(doc, pointer)
		if err != nil {
			return
		}
		one := nodeOutcome(machjson.Get(doc, path...))
		nodes, err := getMany(t, doc, path, path[:len(path)/2])
		if json.Valid(doc) && (err != nil || nodeOutcome(nodes[0], nil) != one) {
			t.Fatalf("GetMany differs from %s: %v", one, err)
		}
		if out, err := machjson.Delete(doc, path...); err == nil && (!json.Valid(out) || !utf8.Valid(out) || !json.Valid(doc)) {
			t.Fatalf("Delete gave %s", out)
		}
		if out, err := machjson.SetRaw(doc, []byte(raw), path...); err == nil {
			if got := nodeOutcome(machjson.Get(out, path...)); !json.Valid(out) || !utf8.Valid(out) || !json.Valid(doc) || got != string([]rune(strings.TrimSpace(raw))) {
				t.Fatalf("SetRaw gave %s, which holds %s", out, got)
			}
		}
	})
}

func ExampleSet() {
	doc, err := machjson.Set([]byte(`{"id": 7}`), []string{"new"}, "meta", "tags")
	fmt.Println(string(doc), err)
	// Output: {"id": 7,"meta":{"tags":["new"]}} <nil>
}

func ExampleDelete() {
	doc, err := machjson.Delete([]byte(`{"user": "ada", "password": "secret"}`), "password")
	fmt.Println(string(doc), err)
	// Output: {"user": "ada"} <nil>
}

func TestAnEditDoesNotHoldRoomForWhatItDrops(t *testing.T) {
	doc := []byte(`{"long":"` + strings.Repeat("x", 1<<16) + `","n":1}`)
	if got, err := machjson.Delete(doc, "long"); string(got) != `{"n":1}` || cap(got) > 64 || err != nil {
		t.Errorf("got %s with room for %d, %v", got, cap(got), err)
	}
}

func TestEditsOfADocumentThatIsCopiedInPieces(t *testing.T) {
	long := `"` + strings.Repeat("x", 5<<20) + `"`
	got, err := machjson.SetRaw([]byte(`[`+long+`,1,`+long+`]`), []byte("22"), 1)
	if err != nil || string(got) != `[`+long+`,22,`+long+`]` {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestAnEditCopiesTheDocumentOnce(t *testing.T) {
	for _, size := range []int{0, 50_000, 5 << 20} {
		doc, raw := []byte(`{"list":[],"none":null,"long":"`+strings.Repeat("x", size)+`"}`), []byte("1")
		for _, path := range [][]any{
			{"new"}, {"list", 0}, {"none", "a", 0, "b"}, {strings.Repeat("k", 9000)}, {strings.Repeat("\x01é\"", 900), "a"},
		} {
			if n := engines.Allocations(func() { _, _ = machjson.SetRaw(doc, raw, path...) }); n != 1 {
				t.Errorf("%d bytes, at %.20q: %v allocations", size, path[0], n)
			}
		}
	}
}
