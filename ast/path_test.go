package ast_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
)

func TestSetByPath(t *testing.T) {
	for _, c := range []struct {
		doc, pointer, want string
		err                error
	}{
		{doc: `{"a":1}`, pointer: "", want: `7`},
		{doc: `{"a":1}`, pointer: "/a", want: `{"a":7}`},
		{doc: `{"a":1.0}`, pointer: "/b/c/0/d", want: `{"a":1.0,"b":{"c":[{"d":7}]}}`},
		{doc: `{"a":null}`, pointer: "/a/-", want: `{"a":[7]}`},
		{doc: `{"a":{}}`, pointer: "/a/-", want: `{"a":{"-":7}}`},
		{doc: `[[1]]`, pointer: "/0/1", want: `[[1,7]]`},
		{doc: `[1]`, pointer: "/-/a", want: `[1,{"a":7}]`},
		{doc: `{"a":{"b":1},"a":{"b":2}}`, pointer: "/a/b", want: `{"a":{"b":7}}`},
		{doc: `[1]`, pointer: "/2", err: ast.ErrNotExist},
		{doc: `null`, pointer: "/1", err: ast.ErrNotExist},
		{doc: `{}`, pointer: "/a/b/1", err: ast.ErrNotExist},
		{doc: `{"a":"x"}`, pointer: "/a/1", err: ast.ErrUnsupportType},
		{doc: `{"a":[]}`, pointer: "/a/b/c", err: ast.ErrUnsupportType},
	} {
		root := ast.NewRaw(c.doc)
		err := root.SetAnyByPath(7, must(machjson.ParsePointer(c.pointer))...)
		if c.err != nil {
			c.want = c.doc
		}
		if got := must(root.Raw()); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s at %q: got %s, %v; want %s, %v", c.doc, c.pointer, got, err, c.want, c.err)
		}
	}
	var zero ast.Node
	if zero.SetAnyByPath(1, "a", 1.5) == nil || zero.SetByPath(ast.NewRaw("!"), "a") == nil || zero.Exists() {
		t.Errorf("a bad path or value has made %v", zero)
	}
}

// Keys and indexes alternate, because only a node takes an index in an object.
func TestSetByPathAgreesWithSetOnText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []any{nil, 1, "x", []int{}, map[string]any{"a": []any{nil, map[string]any{}}}}
	for range 300 {
		root, text := ast.NewRaw(`{}`), []byte(`{}`)
		for range 30 {
			var path []any
			for level := range 1 + random.IntN(4) {
				path = append(path, [2]any{string(rune('a' + random.IntN(2))), random.IntN(3)}[level%2])
			}
			value := values[random.IntN(len(values))]
			if _, isMap := value.(map[string]any); isMap && len(path)%2 == 1 {
				continue
			}
			next, wantErr := machjson.Set(text, value, path...)
			if wantErr == nil {
				text = next
			}
			if err := root.SetAnyByPath(value, path...); (err == nil) != (wantErr == nil) {
				t.Fatalf("%v in %s: got %v, want %v", path, text, err, wantErr)
			}
			wantRaw(t, &root, string(text))
		}
	}
}

func TestInsert(t *testing.T) {
	var root ast.Node
	if err := root.InsertAny(1, 0); !errors.Is(err, ast.ErrNotExist) || root.Exists() {
		t.Fatalf("got %v, %v", root, err)
	}
	for value, index := range []int{0, 0, 2, 1} {
		if err := root.InsertAny(index, value); err != nil {
			t.Fatal(err)
		}
	}
	last := root.Index(3)
	if err := root.Insert(3, ast.NewNull()); err != nil {
		t.Fatal(err)
	}
	*last = ast.NewBool(true)
	for _, index := range []int{-1, 6} {
		if err := root.InsertAny(index, 0); !errors.Is(err, ast.ErrNotExist) {
			t.Errorf("at %d: %v", index, err)
		}
	}
	wantRaw(t, &root, `[1,3,0,null,true]`)
	if err := new(ast.NewRaw(`{}`)).InsertAny(0, 0); !errors.Is(err, ast.ErrUnsupportType) {
		t.Errorf("into an object: %v", err)
	}
}

const pointed = `{"":{"":0},"a/b":1,"m~n":2,"7":{"-":3,"01":4},"list":[5,[6]],"none":null}`

func TestGetByPointer(t *testing.T) {
	root := ast.NewRaw(pointed)
	for pointer, want := range map[string]string{"": pointed, "//": "0", "/a~1b": "1", "/m~0n": "2", "/7/-": "3", "/7/01": "4", "/list/1/0": "6"} {
		wantRaw(t, new(ast.NewRaw(pointed)).GetByPointer(pointer), want)
	}
	for _, pointer := range []string{"/0", "/list/2", "/list/-", "/list/01", "/list/x/y", "/none/a", "/b/c"} {
		if err := root.GetByPointer(pointer).Check(); !errors.Is(err, ast.ErrNotExist) {
			t.Errorf("%s: %v", pointer, err)
		}
	}
	for _, pointer := range []string{"list", "/m~n"} {
		if err := root.GetByPointer(pointer).Check(); err == nil || !strings.Contains(err.Error(), "JSON pointer") {
			t.Errorf("%s: %v", pointer, err)
		}
	}
}

func FuzzGetByPointer(f *testing.F) {
	f.Add(pointed, "/7/-")
	f.Add(pointed, "/list/1/0")
	f.Fuzz(func(t *testing.T, doc, pointer string) {
		if !machjson.Valid([]byte(doc)) {
			return
		}
		var want ast.Node
		path, err := machjson.ResolvePointer([]byte(doc), pointer)
		if err == nil {
			want, err = machjson.GetFromString(doc, path...)
		}
		got := new(ast.NewRaw(doc)).GetByPointer(pointer)
		if got.Exists() != (err == nil) || err == nil && must(got.Raw()) != must(want.Raw()) {
			t.Fatalf("%q in %q: got %v, want %v, %v", pointer, doc, got, want, err)
		}
	})
}

func TestFallbacks(t *testing.T) {
	root := ast.NewRaw(`{"s":"x","zero":0,"no":false,"empty":"","digits":"12","none":null,"list":[]}`)
	must(root.SetAny("nil", (*int)(nil)))
	for _, n := range []*ast.Node{root.Get("absent").Index(2), root.Get("none"), root.Get("nil"), root.Get("list"), root.GetByPath("s", "t")} {
		if n.StringOr("d") != "d" || n.Int64Or(4) != 4 || n.Float64Or(.5) != .5 || !n.BoolOr(true) {
			t.Errorf("%v gives no fallback", n)
		}
	}
	if root.Get("empty").StringOr("d") != "" || root.Get("zero").Int64Or(4) != 0 || root.Get("no").BoolOr(true) ||
		root.Get("digits").Float64Or(.5) != 12 || root.Get("s").Int64Or(4) != 4 {
		t.Error("a value that is present does not convert as it would without a fallback")
	}
}
