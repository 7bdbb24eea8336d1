package testkit

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/machjson/machjson"

var root = os.DirFS("../..")

// mayImport lists, for each entry of internal/, the other entries that it may import.
var mayImport = map[string][]string{
	"testkit": {"calls", "native", "stream", "report", "decode", "encode", "jit", "stdlib", "schema", "text", "memory"},
	"calls":   {"native", "stream", "report", "decode", "encode", "jit", "stdlib", "schema", "text", "memory"},
	"native":  {"decode", "encode", "jit", "schema", "text", "memory"},
	"stream":  {"report", "decode", "stdlib", "schema", "text", "memory"},
	"report":  {"decode", "encode", "stdlib", "schema", "text", "memory"},
	"decode":  {"stdlib", "schema", "text", "memory"},
	"encode":  {"stdlib", "schema", "text", "memory"},
	"stdlib":  {"schema", "text", "memory"},
	"schema":  {"text", "memory"},
	"jit":     {"memory", "switches"},
	"text":    {"memory", "switches"},
	"memory":  {},

	"switches": {},
}

// layerOf returns the entry of internal/ that a folder lies in, or "".
func layerOf(dir string) string {
	rest, isInternal := strings.CutPrefix(dir, "internal/")
	if !isInternal {
		return ""
	}
	layer, _, _ := strings.Cut(rest, "/")
	return layer
}

// allowed reports whether one folder of the module may import another.
func allowed(from, to string) bool {
	importer, imported := layerOf(from), layerOf(to)
	switch {
	case importer != "":
		return importer == imported || slices.Contains(mayImport[importer], imported)
	case from == "." && strings.HasPrefix(to, "easyjson"):
		return false
	}
	return imported != "testkit"
}

// The files are parsed rather than loaded, so that those for every platform and release count.
func TestImportsPointDown(t *testing.T) {
	checked := 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "testdata", "bench", "contrib"}, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			rest, isOurs := strings.CutPrefix(imported, module)
			if !isOurs {
				continue
			}
			checked++
			if !allowed(path.Dir(name), path.Join(".", rest)) {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}

func TestWrongDirectionsAreRefused(t *testing.T) {
	for _, edge := range [][2]string{
		{"internal/decode", "internal/report/sonic"}, {"internal/encode/plan", "option"}, {"internal/decode", "internal/encode"},
		{"internal/decode", "internal/jit"}, {"internal/encode", "internal/native/encoding/compile"}, {"internal/schema", "internal/stdlib"},
		{"internal/text/scan", "internal/schema"}, {".", "easyjson/jlexer"}, {"json", "internal/testkit/engines"},
	} {
		if allowed(edge[0], edge[1]) {
			t.Errorf("%s may import %s", edge[0], edge[1])
		}
	}
}

func TestEachLayerIsDescribed(t *testing.T) {
	entries, err := fs.ReadDir(root, "internal")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		comment, err := fs.ReadFile(root, path.Join("internal", entry.Name(), "doc.go"))
		if mayImport[entry.Name()] == nil || !strings.Contains(string(comment), "may import") {
			t.Errorf("internal/%s needs a row in mayImport, and a doc.go that says what it may import (%v)", entry.Name(), err)
		}
	}
}
