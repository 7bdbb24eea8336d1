package testkit

import (
	"errors"
	"go/ast"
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
	"calls":   {"native", "stream", "verify", "report", "decode", "encode", "jit", "stdlib", "schema", "text", "memory"},
	"native":  {"decode", "encode", "jit", "schema", "text", "memory"},
	"verify":  {"stdlib", "schema", "text", "memory", "switches"},
	"stream":  {"verify", "report", "decode", "stdlib", "schema", "text", "memory"},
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

// eachFile visits the Go files of all modules. They are parsed rather than loaded, so that those for
// every platform and release count.
func eachFile(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	visited := 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "testdata"):
			return fs.SkipDir
		case path.Ext(name) == ".syso":
			return errors.New(name + " links in foreign code")
		case path.Ext(name) != ".go":
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if visited++; err == nil {
			visit(name, file)
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("visited %d files: %v", visited, err)
	}
}

// within reports whether a slash-separated path is one of the roots or lies below one.
func within(name string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(name+"/", root+"/") })
}

// importsByFolder lists what the main module imports outside its tests and programs. Its own packages are given as folders.
func importsByFolder(t *testing.T) (ours, others map[string][]string) {
	t.Helper()
	ours, others = map[string][]string{}, map[string][]string{}
	eachFile(t, func(name string, file *ast.File) {
		if within(name, "bench", "contrib") || strings.HasSuffix(name, "_test.go") || file.Name.Name == "main" {
			return
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			host, _, _ := strings.Cut(imported, "/")
			if dir := path.Dir(name); within(imported, module) {
				ours[dir] = append(ours[dir], path.Join(".", strings.TrimPrefix(imported, module)))
			} else if strings.Contains(host, ".") {
				others[dir] = append(others[dir], imported)
			}
		}
	})
	return ours, others
}

func TestImportsPointDown(t *testing.T) {
	ours, _ := importsByFolder(t)
	for from, list := range ours {
		for _, to := range list {
			if !allowed(from, to) {
				t.Errorf("%s must not import %s", from, to)
			}
		}
	}
}

// Package json does without x/text, so that a program which swaps its import links no more than it must.
func TestLibraryHasTwoDependenciesAndPackageJSONOne(t *testing.T) {
	ours, others := importsByFolder(t)
	found := 0
	for public := range ours {
		if strings.Contains(public+"/", "internal/") {
			continue
		}
		permitted := []string{"golang.org/x/sys", "golang.org/x/text"}
		if within(public, "json") {
			permitted = permitted[:1]
		}
		for reached, i := []string{public}, 0; i < len(reached); i++ {
			for _, dir := range ours[reached[i]] {
				if !slices.Contains(reached, dir) {
					reached = append(reached, dir)
				}
			}
			for _, imported := range others[reached[i]] {
				if found++; !within(imported, permitted...) {
					t.Errorf("%s reaches %s through %s", public, imported, reached[i])
				}
			}
		}
	}
	if found == 0 {
		t.Error("no dependency was found at all")
	}
}

func TestNothingReachesPastTheLanguage(t *testing.T) {
	const directive = "//go:" + "linkname" // in two parts, so that a plain search finds only real uses
	eachFile(t, func(name string, file *ast.File) {
		if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
			t.Errorf("%s uses cgo", name)
		}
		for _, group := range file.Comments {
			if slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, directive) }) {
				t.Errorf("%s uses %s", name, directive)
			}
		}
	})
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
