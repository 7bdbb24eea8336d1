package edit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/edit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

func TestMergePatch(t *testing.T) {
	for _, tt := range [][3]string{
		{"{\r\n\t\"\\u0061\" : 1.0,\r\n\t\"b\": { \"c\": 1e2, \"d\": 2 }\r\n}\r\n", `{"b":{"d":null},"e":{"f":null}}`, "{\r\n\t\"\\u0061\" : 1.0,\r\n\t\"b\": { \"c\": 1e2 },\"e\":{}\r\n}\r\n"},
		{`{"a":1,"\u0061":{"x":2}}`, `{"a":{"y":3}}`, `{"a":{"y":3},"\u0061":{"x":2,"y":3}}`},
		{`{"a":1,"b":2,"a":3}`, `{"\u0061":null}`, `{"b":2}`},
		{`[1]`, `{}`, `{}`},
		{`{"a":1}`, ` null `, `null`},
		{"{\"\xff\":1}", "{\"\xfe\":[null]}", "{\"\uFFFD\":[null]}"},
		{`{"a":`, `{}`, "at 5: eof"},
		{`{}`, `{"a"}`, "bad patch: at 4: invalid char"},
	} {
		if got := outcome(edit.MergePatch([]byte(tt[0]), []byte(tt[1]))); got != tt[2] {
			t.Errorf("%s on %s:\n got %q\nwant %q", tt[1], tt[0], got, tt[2])
		}
	}
}

func TestPatch(t *testing.T) {
	const twice = `{"u":{"p":1},"\u0075":{"p":2,"q":3}}`
	tests := []struct {
		doc, patch, want string
		cause            error
	}{
		{` { "a" : [ 1.0, 2e0 ], "b":"\u00e9" } `, `{"op":"move","from":"/b","path":"/a/1"}`, ` { "a" : [ 1.0, "\u00e9",2e0 ] } `, nil},
		{`{"a":{"n":10}}`, `{"op":"test","path":"","value":{"\u0061":{"n":1e1}}}`, `{"a":{"n":10}}`, nil},
		{`{"a":[1]}`, `{"op":"add","path":"/a/-","value":2},{"op":"copy","from":"/a","path":"/b"},{"op":"remove","path":"/a/0"}`, `{"a":[2],"b":[1,2]}`, nil},
		{twice, `{"op":"replace","path":"/u/p","value":0}`, `{"u":{"p":0},"\u0075":{"p":0,"q":3}}`, nil},
		{twice, `{"op":"add","path":"/u/q","value":[]},{"op":"add","path":"/u/q/0","value":0}`, `{"u":{"p":1,"q":[0]},"\u0075":{"p":2,"q":[0]}}`, nil},
		{twice, `{"op":"remove","path":"/u/q"}`, `{"u":{"p":1},"\u0075":{"p":2}}`, nil},
		{twice, `{"op":"move","from":"/u/p","path":"/p"}`, `{"u":{},"\u0075":{"q":3},"p":2}`, nil},
		{twice, `{"op":"test","path":"/u/p","value":1}`, `operation 0: test "/u/p": the document has a different value`, edit.ErrTestFailed},
		{twice, `{"op":"test","path":"/u/p","value":2}`, `operation 0: test "/u/p": the document has a different value`, edit.ErrTestFailed},
		{twice, `{"op":"test","path":"/u/q","value":3}`, `operation 0: test "/u/q": value not exists`, ast.ErrNotExist},
		{`[9007199254740993]`, `{"op":"test","path":"/0","value":9007199254740992}`, `operation 0: test "/0": the document has a different value`, edit.ErrTestFailed},
		{`[1]`, `{"op":"remove","path":"/0"},{"op":"copy","from":"/0","path":"/-"}`, `operation 1: copy "/0" to "/-": value not exists`, ast.ErrNotExist},
		{`[1]`, `{"op":"add","path":"/00","value":1}`, `operation 0: add "/00": value not exists`, ast.ErrNotExist},
		{`[1]`, `{"op":"remove","path":"/-1"}`, `operation 0: remove "/-1": value not exists`, ast.ErrNotExist},
		{`[[]]`, `{"op":"move","from":"/0","path":"/0/0"}`, `operation 0: move "/0" to "/0/0": bad patch: a value cannot be moved into itself`, edit.ErrBadPatch},
		{`1`, `{"op":"remove","path":""}`, `operation 0: remove "": bad patch: a document cannot be removed from itself`, edit.ErrBadPatch},
		{`1`, `{"op":"add","path":""}`, `operation 0: bad patch: "value" is missing`, edit.ErrBadPatch},
		{`1`, `{"op":"test","\u006fp":"remove"}`, `operation 0: bad patch: "op" is repeated`, edit.ErrBadPatch},
		{`1`, `{"op":"ADD"}`, `operation 0: bad patch: "op" is "ADD", but must be add, remove, replace, move, copy or test`, edit.ErrBadPatch},
		{`1`, `{"op":"remove","path":null}`, `operation 0: bad patch: "path" is a JSON null, but must be a string`, edit.ErrBadPatch},
		{`1`, `{"op":"remove","path":"/~2"}`, `operation 0: bad patch: JSON pointer "/~2" has a ~ without 0 or 1 at index 1`, edit.ErrBadPatch},
		{`1`, `[]`, `operation 0: bad patch: an operation is an object, but this is a JSON array`, edit.ErrBadPatch},
		{`1`, `{},`, `bad patch: at 4: invalid char`, edit.ErrBadPatch},
		{nested("[", "", "]", scan.MaxDepth), `{"op":"add","path":"/-","value":1},{"op":"copy","from":"","path":"/-"}`, `operation 1: limit exceeded: the document would nest deeper than 10000 levels`, edit.ErrLimit},
	}
	for _, tt := range tests {
		out, err := edit.Patch([]byte(tt.doc), []byte("["+tt.patch+"]"))
		if got := outcome(out, err); got != tt.want || !errors.Is(err, tt.cause) || err != nil && out != nil {
			t.Errorf("%s on %.60s:\n got %.200s\nwant %s", tt.patch, tt.doc, got, tt.want)
		}
	}
	if _, err := edit.Patch([]byte(`{}`), []byte(`{}`)); !errors.Is(err, edit.ErrBadPatch) {
		t.Errorf("a merge patch gives %v", err)
	}
}

func TestPatchesThatMultiplyTheirDocumentMeetTheLimit(t *testing.T) {
	duplicates, load := "{"+joined(`"a":{}`, 10_000)+"}", `"`+strings.Repeat("x", 100_000)+`"`
	for name, tt := range map[string]struct {
		apply      func(doc, patch []byte) ([]byte, error)
		doc, patch string
	}{
		"copies":     {edit.Patch, `{"a":"some text"}`, "[" + joined(`{"op":"copy","from":"","path":"/k#"}`, 200) + "]"},
		"duplicates": {edit.Patch, duplicates, `[{"op":"add","path":"/a/b","value":` + load + `}]`},
		"long key":   {edit.Patch, duplicates, `[{"op":"add","value":1,"path":"/a/` + load[1:] + `}]`},
		"merge":      {edit.MergePatch, duplicates, `{"a":` + load + `}`},
		"nesting":    {edit.Patch, `{"a":[]}`, "[" + joined(`{"op":"add","path":"/b","value":[]},{"op":"move","from":"/a","path":"/b/0"},{"op":"move","from":"/b","path":"/a"}`, scan.MaxDepth) + "]"},
	} {
		var err error
		if bytes := engines.AllocatedBy(func() { _, err = tt.apply([]byte(tt.doc), []byte(tt.patch)) }); !errors.Is(err, edit.ErrLimit) || bytes > 128<<20 {
			t.Errorf("%s: got %v, after allocating %d bytes", name, err, bytes)
		}
	}
}

// Quadratic work on any of these would take minutes.
func TestPatchesOfWideAndDeepInput(t *testing.T) {
	wide, depth := engines.Rounds(100_000), scan.MaxDepth-2
	object, load := "{"+joined(`"k#":#`, wide)+"}", `"`+strings.Repeat("x", 160*wide)+`"`
	for name, tt := range map[string]struct {
		apply            func(doc, patch []byte) ([]byte, error)
		doc, patch, want string
	}{
		"new keys":    {edit.Patch, "{}", "[" + joined(`{"op":"add","path":"/k#","value":#}`, wide) + "]", object},
		"removals":    {edit.Patch, object, "[" + joined(`{"op":"remove","path":"/k#"}`, wide) + "," + joined(`{"op":"test","path":"","value":{}}`, wide) + "]", "{}"},
		"rotation":    {edit.Patch, "[" + joined("#", wide) + "]", "[" + joined(`{"op":"move","from":"/0","path":"/-"}`, wide) + "]", "[" + joined("#", wide) + "]"},
		"large moves": {edit.Patch, `{"k0":` + load + "}", "[" + joined(`{"op":"move","from":"/k0","path":"/t"},{"op":"move","from":"/t","path":"/k0"}`, wide) + "]", `{"k0":` + load + "}"},
		"deep path":   {edit.Patch, nested(`[`, load+",1", "]", depth), `[{"op":"remove","path":"` + strings.Repeat("/0", depth-1) + `/1"}]`, nested("[", load, "]", depth)},
		"wide merge":  {edit.MergePatch, "{" + joined(`"k#":0,"x#":0`, wide) + "}", "{" + joined(`"x#":null,"k#":#`, wide) + "}", object},
		"deep merge":  {edit.MergePatch, nested(`{"a":`, load, "}", depth), nested(`{"a":`, `[`+load+`]`, "}", depth), nested(`{"a":`, `[`+load+`]`, "}", depth)},
	} {
		if got := outcome(tt.apply([]byte(tt.doc), []byte(tt.patch))); got != tt.want {
			t.Errorf("%s: got %.100s", name, got)
		}
	}
}
