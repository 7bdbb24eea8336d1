package machjson_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
	dropin "github.com/machjson/machjson/json"
)

// outcome sums up a result as its text, or the place and cause of its error.
func outcome(text string, err error) string {
	if syntax, ok := errors.AsType[ast.SyntaxError](err); ok {
		return fmt.Sprintf("at %d: %s", syntax.Pos, syntax.Message())
	} else if err != nil {
		return err.Error()
	}
	return text
}

func nodeOutcome(n ast.Node, err error) string {
	if err != nil {
		return outcome("", err)
	}
	return outcome(n.Raw())
}

func withAndWithoutSIMD(t *testing.T, f func(*testing.T)) {
	t.Helper()
	for _, on := range []bool{true, false} {
		t.Run(fmt.Sprint("simd=", on), func(t *testing.T) {
			defer scan.SetSIMD(on)()
			f(t)
		})
	}
}

func TestGetByPath(t *testing.T) {
	tests := []struct {
		doc  string
		path []any
		want string
	}{
		{` [ 1 ] `, nil, `[ 1 ]`},
		{"[7\n]", []any{0}, `7`},
		{`{"a":{"b":1},"b":[",",[0,0],{"c":2}]}`, []any{"b", 2, "c"}, `2`},
		{`{"x":"b","\u0062":1,"b":2}`, []any{"b"}, `1`},
		{`{"a":0,"\\u0062":1,"a\"":2,"\ud83d\ude00":3}`, []any{"😀"}, `3`},
		{`{"a":0,"\u0062":1,"\\u0062":2}`, []any{`\u0062`}, `2`},
		{`{"a":0,"a":"b","a\":\"b":1}`, []any{`a":"b`}, `1`},
		{`{"a":{,bad},"b":true,never read`, []any{"b"}, `true`},
		{`{"a":1}`, []any{"b"}, "value not exists"},
		{`[ ]`, []any{0}, "value not exists"},
		{`[1]`, []any{1}, "value not exists"},
		{`[1]`, []any{-1}, "path item 0 is the negative index -1"},
		{`[1]`, []any{int64(0)}, "path item 0 is int64, but must be a string or an int"},
		{`[1]`, []any{0, nil}, "path item 1 is nil, but must be a string or an int"},
		{`[1]`, []any{0, "a"}, "at 1: path item 1 is a key, but this value is not an object"},
		{`{}`, []any{0}, "at 0: path item 0 is an index, but this value is not an array"},
		{`{"k":["x`, []any{"k", 0}, "at 8: eof"},
		{`{"k":12`, []any{"k"}, "at 7: eof"},
		{`{"k":012}`, []any{"k"}, "at 6: invalid char"},
		{`{"k":[1,]}`, []any{"k"}, "at 8: invalid char"},
		{`{"a":1,k:2}`, []any{"k"}, "at 7: invalid char"},
		{`{"a":1]`, []any{"k"}, "at 6: invalid char"},
		{``, nil, "at 0: eof"},
		{`{"a":null}`, []any{"a", "b", 0}, "value not exists"},
		{`[null]`, []any{0, 0}, "value not exists"},
		{`null`, []any{"a"}, "value not exists"},
		{`{"a":nul}`, []any{"a", "b"}, "at 8: invalid char"},
		{`{"a":1 "k":2}`, []any{"k"}, "at 7: invalid char"},
		{`{"a":{"x":1}},"k":2}`, []any{"k"}, "at 13: invalid char after top-level value"},
		{`{"a":{"x":1}},"k":2}`, nil, "at 13: invalid char after top-level value"},
		{`{"a":{"b":{}},"k":2}}`, []any{"a", "k"}, "at 20: invalid char after top-level value"},
		{`[1 2]`, []any{1}, "at 3: invalid char"},
		{`{"k":"say "hi""}`, []any{"k"}, "at 11: invalid char"},
		{`{"k":1 000}`, []any{"k"}, "at 7: invalid char"},
		{`{"k":[1]],2]}`, []any{"k"}, "at 8: invalid char"},
		{`{"k":"whole"`, []any{"k"}, `"whole"`},
		{"{\"k\":\"\xff\"}", []any{"k"}, "\"\uFFFD\""},
		{"{\"a\":0,\"k\xff\":1}", []any{"k\uFFFD"}, `1`},
		{`{"a":0,"k\ufffd":1}`, []any{"k\xff"}, `1`},
	}
	withAndWithoutSIMD(t, func(t *testing.T) {
		for _, tt := range tests {
			if got := nodeOutcome(machjson.Get([]byte(tt.doc), tt.path...)); got != tt.want {
				t.Errorf("Get(%s, %v) = %s, want %s", tt.doc, tt.path, got, tt.want)
			}
			nodes, err := getMany(t, []byte(tt.doc), tt.path)
			if got := nodeOutcome(append(nodes, ast.Node{})[0], err); got != tt.want {
				t.Errorf("GetMany(%s, %v) = %s, want %s", tt.doc, tt.path, got, tt.want)
			}
			raw, err := machjson.GetAs[json.RawMessage]([]byte(tt.doc), tt.path...)
			if got := outcome(strings.ToValidUTF8(string(raw), "\uFFFD"), err); got != tt.want {
				t.Errorf("GetAs(%s, %v) = %s, want %s", tt.doc, tt.path, got, tt.want)
			}
		}
	})
}

func TestGetCopiesFromBytes(t *testing.T) {
	doc := []byte(`{"a":"text"}`)
	node, _ := machjson.Get(doc, "a")
	nodes, _ := machjson.GetMany(doc, []any{"a"}, []any{0})
	_, err := machjson.Get(doc, 0)
	clear(doc)
	for _, got := range []string{outcome(node.Raw()), outcome(nodes[0].Raw()), nodes[1].Error(), err.Error()} {
		if !strings.Contains(got, "text") {
			t.Errorf("%q points into the caller's buffer", got)
		}
	}
}

func TestGetWithOptionsValidatesOnRequest(t *testing.T) {
	for validate, want := range map[bool]string{false: "[1,,]", true: "at 8: invalid char"} {
		if got := nodeOutcome(machjson.GetWithOptions([]byte(`{"a":[1,,]}`), ast.SearchOptions{ValidateJSON: validate}, "a")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestGetFromStringAllocatesNothing(t *testing.T) {
	doc := `{"\u0061":[` + strings.Repeat("0,", 1000) + `{"b":12}]}`
	key, index := strings.Clone("a"), 1000
	if n := testing.AllocsPerRun(10, func() {
		node, _ := machjson.GetFromString(doc, key, index, "b")
		if v, err := node.Int64(); v != 12 || err != nil {
			t.Fatal(v, err)
		}
	}); n != 0 {
		t.Errorf("got %v allocations", n)
	}
}

var treeKeys = []string{"a", "b", "", "0", `"`, `\`, "<é>", "a long key, one", "a long key, two"}

func randomTree(r *rand.Rand, depth int) any {
	size := r.IntN(6)
	switch kind := r.IntN(5); {
	case depth > 0 && kind < 2:
		list := make([]any, size)
		for i := range list {
			list[i] = randomTree(r, depth-1)
		}
		return list
	case depth > 0 && kind < 4:
		object := map[string]any{}
		for range size {
			object[treeKeys[r.IntN(len(treeKeys))]] = randomTree(r, depth-1)
		}
		return object
	}
	return []any{nil, true, 1.5, "]},", `\"`, strings.Repeat("text ", 40)}[size]
}

// randomPath mostly follows tree, and sometimes leaves it.
func randomPath(r *rand.Rand, tree any) (path []any) {
	for r.IntN(5) > 0 {
		list, _ := tree.([]any)
		object, _ := tree.(map[string]any)
		switch stray := r.IntN(6) == 0; {
		case len(list) > 0 && !stray:
			i := r.IntN(len(list))
			path, tree = append(path, i), list[i]
		case len(object) > 0 && !stray:
			key := slices.Sorted(maps.Keys(object))[r.IntN(len(object))]
			path, tree = append(path, key), object[key]
		case !stray:
			return path
		default:
			path, tree = append(path, []any{"new", 0, len(list), 7}[r.IntN(4)]), nil
		}
	}
	return path
}

func eachRandomTree(t *testing.T, f func(t *testing.T, r *rand.Rand, tree any, doc []byte)) {
	t.Helper()
	withAndWithoutSIMD(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 6))
		for n := range 1500 {
			tree := randomTree(r, 4)
			doc, _ := json.Marshal(tree)
			if n%2 == 0 {
				doc, _ = json.MarshalIndent(tree, "", strings.Repeat(" ", n%14))
			}
			f(t, r, tree, doc)
		}
	})
}

func followPath(tree any, path []any) (any, bool) {
	for _, item := range path {
		list, _ := tree.([]any)
		object, _ := tree.(map[string]any)
		found := false
		if key, isKey := item.(string); isKey {
			tree, found = object[key]
		} else if index, _ := item.(int); index < len(list) {
			tree, found = list[index], true
		}
		if !found {
			return nil, false
		}
	}
	return tree, true
}

// getMany is GetMany. It also asks for the paths so many times over that one pass serves them all,
// which in valid text must give the same.
func getMany(t *testing.T, doc []byte, paths ...[]any) ([]ast.Node, error) {
	t.Helper()
	nodes, err := machjson.GetMany(doc, paths...)
	together, togetherErr := machjson.GetMany(doc, slices.Repeat(paths, 2+(16<<10)/max(1, len(doc)*len(paths)))...)
	if !json.Valid(doc) && (err == nil) != (togetherErr == nil) { // the two pass over different faults
		return nodes, err
	}
	if outcome("", err) != outcome("", togetherErr) {
		t.Fatalf("GetMany(%s, %v) fails with %v, but in one pass with %v", doc, paths, err, togetherErr)
	}
	for i := range nodes {
		if want, got := nodeOutcome(nodes[i], nil), nodeOutcome(together[i], nil); got != want {
			t.Fatalf("GetMany(%s, %v)[%d] = %s, but in one pass %s", doc, paths, i, want, got)
		}
	}
	return nodes, err
}

func TestGetAndGetManyMatchTree(t *testing.T) {
	eachRandomTree(t, func(t *testing.T, r *rand.Rand, tree any, doc []byte) {
		paths := make([][]any, r.IntN(8))
		for i := range paths {
			paths[i] = randomPath(r, tree)
		}
		nodes, err := getMany(t, doc, paths...)
		if err != nil {
			t.Fatalf("GetMany(%s, %v): %v", doc, paths, err)
		}
		for i, path := range paths {
			node, err := machjson.Get(doc, path...)
			if got, want := nodeOutcome(nodes[i], nil), nodeOutcome(node, err); got != want {
				t.Fatalf("GetMany(%s, %v)[%d] = %s, want %s", doc, paths, i, got, want)
			}
			got, _ := node.Interface()
			if want, found := followPath(tree, path); found != (err == nil) || !reflect.DeepEqual(got, want) {
				t.Fatalf("Get(%s, %v) = %v, %v", doc, path, got, err)
			}
		}
	})
}

func TestGetManyStopsAtTheLastMatch(t *testing.T) {
	doc := []byte(`{"b":[0,1,2],"b":3,"a":{"c":4,never read`)
	nodes, err := getMany(t, doc, []any{"a", "c"}, []any{"b", 1})
	if err != nil || outcome(nodes[0].Raw()) != "4" || outcome(nodes[1].Raw()) != "1" {
		t.Errorf("got %v", err)
	}
	if _, err := getMany(t, doc, []any{"z"}); outcome("", err) != "at 30: invalid char" {
		t.Errorf("got %v", err)
	}
}

func TestGetAs(t *testing.T) {
	type user struct{ Name string }
	doc := []byte(`{"users":[{"name":"Ada"},{"name":1},{"name":tru}],"n":12`)
	got, err := machjson.GetAs[user](doc, "users", 0)
	if _, mismatch := machjson.GetAs[user](doc, "users", 1); !strings.Contains(fmt.Sprint(mismatch), "Mismatch type string") {
		t.Errorf("got %v", mismatch)
	}
	for want, path := range map[string][]any{
		"at 47: invalid char": {"users", 2}, "path item 0 is the negative index -1": {-1},
	} {
		if _, err := machjson.GetAs[any](doc, path...); outcome("", err) != want {
			t.Errorf("%v: got %s, want %s", path, outcome("", err), want)
		}
	}
	if clear(doc); got.Name != "Ada" || err != nil {
		t.Errorf("got %q, %v", got.Name, err)
	}
}

func TestGetAsReadsScalarsAsUnmarshalDoes(t *testing.T) {
	for _, text := range []string{
		`""`, `"a"`, `"é"`, "\"\xff\"", `"\n"`, "\"\t\"", `"` + strings.Repeat("a", 70) + `"`, `"7"`, `null`, `true`, `[1]`,
		`0`, `-0`, `-7`, `1.0`, `1e2`, `2147483648`, `9223372036854775807`, `9223372036854775808`, `-9223372036854775808`,
	} {
		checkGetAs[string](t, text)
		checkGetAs[int](t, text)
		checkGetAs[int64](t, text)
	}
}

func checkGetAs[T comparable](t *testing.T, text string) {
	t.Helper()
	var want T
	wantErr := machjson.Unmarshal([]byte(text), &want)
	doc := []byte("[" + text + "]")
	got, err := machjson.GetAs[T](doc, 0)
	if clear(doc); got != want || (err == nil) != (wantErr == nil) {
		t.Errorf("%s as %T: got %v, %v, want %v, %v", text, got, got, err, want, wantErr)
	}
}

func TestNodeAsField(t *testing.T) {
	var v struct {
		Value   ast.Node
		Pointer *ast.Node
		List    []ast.Node
		Absent  ast.Node `json:",omitzero"`
	}
	doc := []byte(`{"Value":{"a": 1},"Pointer":[1.0],"List":[null,"\u0061"]}`)
	if err := machjson.Unmarshal(doc, &v); err != nil {
		t.Fatal(err)
	}
	clear(doc)
	if err := v.Pointer.AddAny(2); err != nil {
		t.Fatal(err)
	}
	const want = `{"Value":{"a": 1},"Pointer":[1.0,2],"List":[null,"\u0061"]}`
	if got := outcome(machjson.MarshalString(&v)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPointers(t *testing.T) {
	doc := []byte(`{"7":[{"8":1},[]],"-":0}`)
	tests := []struct{ pointer, parsed, resolved string }{
		{"", `[]`, `[]`},
		{"/", `[""]`, `[""]`},
		{"/a~1b/~01/00/-1/+1/10", `["a/b","~1","00","-1","+1",10]`, `["a/b","~1","00","-1","+1",10]`},
		{"/7/0/8", `[7,0,8]`, `["7",0,"8"]`},
		{"/7/-", `[7,"-"]`, `["7",2]`},
		{"/7/1/-", `[7,1,"-"]`, `["7",1,0]`},
		{"/-", `["-"]`, `["-"]`},
		{"/new/-/-", `["new","-","-"]`, `["new",0,0]`},
		{"/7/-/-", `[7,"-","-"]`, `["7",2,0]`},
		{"a", `JSON pointer "a" does not start with a slash`, ""},
		{"/a~", `JSON pointer "/a~" has a ~ without 0 or 1 at index 2`, ""},
	}
	show := func(path []any, err error) string {
		text, _ := json.Marshal(path)
		return outcome(string(text), err)
	}
	for _, tt := range tests {
		if got := show(machjson.ParsePointer(tt.pointer)); got != tt.parsed {
			t.Errorf("ParsePointer(%q) = %s, want %s", tt.pointer, got, tt.parsed)
		}
		if got := show(machjson.ResolvePointer(doc, tt.pointer)); tt.resolved != "" && got != tt.resolved {
			t.Errorf("ResolvePointer(%q) = %s, want %s", tt.pointer, got, tt.resolved)
		}
	}
}

func TestDashIsAKeyOnlyInAnObjectThatExists(t *testing.T) {
	for _, c := range []struct{ doc, pointer, before, after string }{
		{`{}`, "/tags/-", "value not exists", `{"tags":[1]}`},
		{`{"tags":null}`, "/tags/-", "value not exists", `{"tags":[1]}`},
		{`{"tags":[0]}`, "/tags/-", "value not exists", `{"tags":[0,1]}`},
		{`{"tags":[]}`, "/tags/-/id", "value not exists", `{"tags":[{"id":1}]}`},
		{`[[0]]`, "/-/-", "value not exists", `[[0],[1]]`},
		{`{"tags":{}}`, "/tags/-", "value not exists", `{"tags":{"-":1}}`},
		{`{"a":0,"-":2}`, "/-", "2", `{"a":0,"-":1}`},
	} {
		doc, root := []byte(c.doc), ast.NewRaw(c.doc)
		parsed, _ := machjson.ParsePointer(c.pointer)
		resolved, _ := machjson.ResolvePointer(doc, c.pointer)
		nodes, _ := getMany(t, doc, parsed, resolved, []any{0}, []any{"a"})
		for i, path := range [][]any{parsed, resolved} {
			for _, got := range []string{nodeOutcome(machjson.Get(doc, path...)), outcome(nodes[i].Raw()), outcome(root.GetByPath(path...).Raw())} {
				if got != c.before {
					t.Errorf("%s at %#v: got %s, want %s", doc, path, got, c.before)
				}
			}
			if got := textOutcome(machjson.Set(doc, 1, path...)); got != c.after {
				t.Errorf("Set(%s, %#v) = %s, want %s", doc, path, got, c.after)
			}
		}
	}
	if got := textOutcome(machjson.Set([]byte(`{}`), 1, "a", "-")); got != `{"a":{"-":1}}` {
		t.Errorf("a key that is meant: %s", got)
	}
}

// Whatever is wrong with a document, no search may answer that a value is absent from it.
func TestBadTextIsNeverAbsent(t *testing.T) {
	eachRandomTree(t, func(t *testing.T, r *rand.Rand, tree any, doc []byte) {
		path, at := randomPath(r, tree), r.IntN(len(doc))
		doc = slices.Replace(doc, at, at+1, []byte([]string{"", ";", `"`, "]", "}", "{", "null"}[r.IntN(7)])...)
		if json.Valid(doc) {
			return
		}
		_, getErr := machjson.Get(doc, path...)
		_, asErr := machjson.GetAs[any](doc, path...)
		errs := []error{getErr, asErr}
		if nodes, err := getMany(t, doc, path); err == nil {
			errs = append(errs, nodes[0].Check())
		}
		if root, err := machjson.GetWithOptions(doc, ast.SearchOptions{}); err == nil {
			errs = append(errs, root.GetByPath(path[:min(1, len(path))]...).Check())
		}
		for _, err := range machjson.Elements[any](bytes.NewReader(doc), path...) {
			errs = append(errs, err)
		}
		if i := slices.IndexFunc(errs, func(err error) bool { return errors.Is(err, ast.ErrNotExist) }); i >= 0 {
			t.Fatalf("search %d of %v in %s: %v", i, path, doc, errs[i])
		}
		if _, err := machjson.ResolvePointer(doc, "/absent/-"); err == nil {
			t.Fatalf("ResolvePointer accepts %s", doc)
		}
	})
}

func TestSearchErrorsHoldLittleOfALongText(t *testing.T) {
	const start = 10_000
	doc := []byte(strings.Repeat(" ", start) + `{"a":1,"b":"` + strings.Repeat("x", start) + `"}`)
	_, getErr := machjson.Get(doc, "a", "c")
	_, asErr := machjson.GetAs[int](doc, "a", "c")
	_, setErr := machjson.Set(doc, 1, "a", "c")
	nodes, _ := machjson.GetMany(doc, []any{"a", "c"})
	for _, err := range []error{getErr, asErr, setErr, nodes[0].Check()} {
		e, _ := errors.AsType[ast.SyntaxError](err)
		if e.Pos != start+5 || len(e.Src) != 256 || e.Src[e.Pos-e.SrcOffset] != '1' || !strings.Contains(e.Description(), `{"a":1,"b"`) {
			t.Errorf("got %+v", e)
		}
		if got := machjson.Explain(doc, err); got.Offset != start+5 {
			t.Errorf("explained as %v", got)
		}
	}
}

func TestNodeByValueEncodesAsItsContent(t *testing.T) {
	node, _ := machjson.Get([]byte(`{"user":{"name":"ada"}}`), "user")
	members, _ := node.MapUseNode()
	value := struct {
		Field ast.Node
		Any   any
		Map   map[string]ast.Node
		Array [1]ast.Node
	}{node, node, members, [1]ast.Node{ast.NewNull()}}
	const want = `{"Field":{"name":"ada"},"Any":{"name":"ada"},"Map":{"name":"ada"},"Array":[null]}`
	engines.Each(t, func(t *testing.T) {
		for name, marshal := range map[string]func(any) ([]byte, error){
			"root": machjson.Marshal, "json": dropin.Marshal,
			"Set":    func(v any) ([]byte, error) { return machjson.Set([]byte(`0`), v) },
			"NewAny": func(v any) ([]byte, error) { return new(ast.NewAny(v)).MarshalJSON() },
		} {
			if got := textOutcome(marshal(value)); got != want {
				t.Errorf("%s: got %s", name, got)
			}
			if got := textOutcome(marshal([]*ast.Node{nil, &node})); got != `[null,{"name":"ada"}]` {
				t.Errorf("%s: got %s", name, got)
			}
		}
	})
	if got, err := json.Marshal(value); err == nil {
		t.Errorf("encoding/json writes %s", got)
	}
}

func ExampleGet() {
	node, err := machjson.Get([]byte(`{"users":[{"name":"Ada"},{"name":"Alan"}]}`), "users", 1, "name")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(node.String())
	// Output: Alan <nil>
}

func ExampleGetAs() {
	ports, err := machjson.GetAs[[]int]([]byte(`{"server":{"ports":[80,443]}}`), "server", "ports")
	fmt.Println(ports, err)
	// Output: [80 443] <nil>
}

func ExampleGetMany() {
	nodes, err := machjson.GetMany([]byte(`{"level":"warn","http":{"status":503}}`), []any{"http", "status"}, []any{"user"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(nodes[0].Int64())
	fmt.Println(nodes[1].Exists())
	// Output:
	// 503 <nil>
	// false
}

func ExampleParsePointer() {
	fmt.Println(machjson.ParsePointer("/users/0/a~1b"))
	// Output: [users 0 a/b] <nil>
}
