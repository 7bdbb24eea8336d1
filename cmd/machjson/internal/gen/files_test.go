package gen

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// enterEmptyModule is enterModule with only the given files, as names and texts in turn.
func enterEmptyModule(t *testing.T, files ...string) {
	t.Helper()
	enterModule(t)
	entries, err := os.ReadDir(".")
	check(t, err)
	for _, entry := range entries {
		if entry.IsDir() {
			check(t, os.RemoveAll(entry.Name()))
		}
	}
	for pair := range slices.Chunk(files, 2) {
		write(t, pair[0], strings.ReplaceAll(pair[1], "MODULE", "github.com/machjson/machjson/scratch"))
	}
}

func marked(declaration string) string { return "\n//easyjson:json\ntype " + declaration + "\n" }

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	check(t, err)
	return paths
}

func expectFiles(t *testing.T, pattern, want string) {
	t.Helper()
	if got := filepath.ToSlash(strings.Join(glob(t, pattern), " ")); got != want {
		t.Errorf("%s matches %q, want %q", pattern, got, want)
	}
}

func expectCurrent(t *testing.T, opts Options, inputs ...string) {
	t.Helper()
	outputs, err := Generate(inputs, opts)
	check(t, err)
	for _, o := range outputs {
		if current, err := o.Current(); err != nil || !current {
			t.Errorf("%v would change %s again: %v", inputs, o.Path, err)
		}
	}
}

func TestSeveralPackagesInAnyOrder(t *testing.T) {
	enterEmptyModule(t,
		"a/a.go", "package a\nimport \"MODULE/b\""+marked("A struct{ B b.B }"),
		"b/b.go", "package b\nimport \"MODULE/c\"\ntype B struct{ C []c.C; G c.G[int] }\nvar _ = c.C.MarshalJSON",
		"c/c.go", "package c"+marked("C struct{ N int }")+marked("G[T any] struct{ V T }"),
		"c/c_test.go", "package c_test\nimport \"MODULE/a\""+marked("T struct{ A a.A }"),
		"onlytests/x_test.go", "package onlytests",
		"c/testdata/d.go", "package d"+marked("D struct{}"))
	generate(t, Options{}, "c/c_test.go", "a/a.go", "c/c.go")
	if text := read(t, "a/a_easyjson.go"); strings.Count(text, "].MarshalEasyJSON(w)")+strings.Count(text, "G.MarshalEasyJSON(w)") != 2 {
		t.Errorf("a does not use the methods of c:\n%s", text)
	}
	for _, inputs := range [][]string{{"a/a.go"}, {"c/c_test.go"}, {"c", "a", "a/a.go", "./c/"}, {"./..."}, {"c/..."}} {
		expectCurrent(t, Options{}, inputs...)
	}
	check(t, os.Remove("a/a_easyjson.go"))
	check(t, os.Remove("c/c_easyjson.go"))
	generate(t, Options{}, "./...")
	expectCurrent(t, Options{}, "a/a.go")
	expectFiles(t, "*/*_easyjson*", "a/a_easyjson.go c/c_easyjson.go c/c_easyjson_test.go")
	expectFiles(t, "*/*/*_easyjson*", "")
	goCommand(t, "vet", "./...")
}

func TestEveryGoFileTwice(t *testing.T) {
	enterEmptyModule(t,
		"p/a.go", "package p\ntype A struct{}",
		"p/a_test.go", "package p\ntype InTest struct{ A A }",
		"p/b_test.go", "package p_test\ntype Outside struct{}",
		"p/c_plan9.go", "package p",
		"p/tool.go", "//go:build ignore\n\npackage main\ntype Tool struct{}")
	generate(t, Options{All: true}, glob(t, "p/*.go")...)
	expectCurrent(t, Options{All: true}, glob(t, "p/*.go")...)
	expectFiles(t, "p/*_easyjson*", "p/a_easyjson.go p/a_easyjson_test.go p/b_easyjson_test.go")
	goCommand(t, "vet", "./p")
}

func TestOutputsKeepConstraints(t *testing.T) {
	const own = "p/own_" + runtime.GOOS + ".go"
	enterEmptyModule(t,
		"p/a.go", "package p"+marked("A struct{}"),
		"p/p.go", "// Copyright.\n\n//go:build !lite && (go1.21 || x)\n\npackage p"+marked("Full struct{}"),
		"p/old.go", "// +build !lite\n\npackage p"+marked("Old struct{}"),
		own, "package p"+marked("Own struct{ A int }"),
		"p/own_plan9_arm.go", "package p"+marked("Own struct{ B int }"))
	// This is the name that the output had before it kept the suffix.
	generate(t, Options{Output: strings.TrimSuffix(own, ".go") + "_easyjson.go"}, own)
	generate(t, Options{}, "p")
	generate(t, Options{BuildTags: "!lite"}, "p/own_plan9_arm.go")
	expectCurrent(t, Options{}, "p")
	wants := map[string]string{
		"p/p_easyjson.go":                        "package p",
		"p/p_easyjson_tagged.go":                 "//go:build !lite && (go1.21 || x)",
		"p/old_easyjson.go":                      "//go:build !lite",
		"p/own_easyjson_" + runtime.GOOS + ".go": "//go:build " + runtime.GOOS,
		"p/own_easyjson_plan9_arm.go":            "//go:build !lite && plan9 && arm",
	}
	for path, want := range wants {
		if !strings.HasPrefix(read(t, path), header+"\n\n"+want+"\n") {
			t.Errorf("%s does not start with %q", path, want)
		}
	}
	if got := glob(t, "p/*_easyjson*"); len(got) != len(wants) {
		t.Errorf("the outputs are %v", got)
	}
	goCommand(t, "build", "./p")
	goCommand(t, "build", "-tags=lite", "./p")
}

func TestOutputNames(t *testing.T) {
	for input, want := range map[string]string{
		"linux.go":               "linux_easyjson.go",
		"x_unix.go":              "x_unix_easyjson.go",
		"x_amd64.go":             "x_easyjson_amd64.go",
		"x_arm64_windows.go":     "x_arm64_easyjson_windows.go",
		"x_darwin_arm64_test.go": "x_easyjson_darwin_arm64_test.go",
		"x_linux.pb.go":          "x_linux.pb_easyjson.go",
	} {
		if got := outputName(input); got != want {
			t.Errorf("%s yields %s, want %s", input, got, want)
		}
	}
}

func TestNamesClashInNoBuild(t *testing.T) {
	enterEmptyModule(t,
		"p/a.go", "package p\nfunc new() {}\ntype Inner struct{}"+marked("A struct{ *Inner; M map[string]int }"),
		"p/a_test.go", "package p\nimport encodeA_a \"fmt\"\nvar maps, fieldsA_a2 = encodeA_a.Sprint(), 0",
		"p/b.go", "//go:build other\n\npackage p\nfunc jlexer() {}\ntype slices int\nconst decodeA_a3 = 0",
		"shadow/a.go", "package shadow\nvar append int"+marked("A struct{}"),
		"field/a.go", "package field"+marked("A struct{ MarshalJSON int }"),
		"method/a.go", "package method"+marked("A struct{}"),
		"method/a_test.go", "package method\nfunc (*A) AppendMachJSON() {}")
	generate(t, Options{SortMapKeys: true}, "p/a.go")
	goCommand(t, "vet", "-tags=other", "./p")
	for input, want := range map[string]string{"shadow": "declares append", "field": "its field MarshalJSON", "method": "a_test.go:2:11: A already has"} {
		if _, err := Generate([]string{input}, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q in: %v", input, want, err)
		}
	}
}

func TestMethodsAreNeverLeftTwice(t *testing.T) {
	enterEmptyModule(t,
		"p/a.go", "package p\nimport \"time\""+marked("A struct{ T [][]time.Month; M map[string]int }"),
		"p/b.go", "package p"+marked("B struct{ S Shared }")+"type Shared struct{}",
		"p/use.go", "package p\nvar _, _ = A.MarshalJSON, B.MarshalJSON")
	opts := Options{SortMapKeys: true}
	generate(t, opts, "p/a.go", "p/b.go")
	generate(t, opts, "p")
	expectFiles(t, "p/*_easyjson*", "p/p_easyjson.go")
	goCommand(t, "build", "./p")

	// The package's output must let go of all that it had for A, which no longer compiles.
	write(t, "p/a.go", "package p"+marked("A struct{ Renamed int }"))
	generate(t, opts, "p/a.go")
	expectCurrent(t, opts, "p/a.go")
	goCommand(t, "vet", "./p")

	generate(t, Options{Output: "p/named.go"}, "p/b.go")
	expectFiles(t, "p/*_easyjson*", "p/a_easyjson.go")
	goCommand(t, "build", "./p")
}

func TestOtherFilesAreNeverOverwritten(t *testing.T) {
	files := []string{
		"p/a.go", "package p" + marked("A struct{}"),
		"p/a_easyjson.go", "package p\nfunc helper() {}",
		"p/kind_string.go", "// Code generated by stringer. DO NOT EDIT.\n\npackage p",
		"p/doc.go", "// Package p has only this comment.\npackage p",
		"p/quoting.go", "package p\n\nconst text = `\n" + header + "\n`",
		"p/notes.txt", "not Go",
	}
	enterEmptyModule(t, files...)
	wants := map[string]string{"": "will not be overwritten", "p": "not a regular file", os.DevNull: "not a regular file"}
	for pair := range slices.Chunk(files, 2) {
		wants[pair[0]] = "will not be overwritten"
	}
	for output, want := range wants {
		if _, err := Generate([]string{"p/a.go"}, Options{Output: output}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q in: %v", output, want, err)
		}
	}
}

// With -trimpath, two checkouts share what cgo has written, and that names the files of the first.
func TestCgoWithTrimpath(t *testing.T) {
	t.Setenv("GOFLAGS", "-trimpath")
	for _, checkout := range []string{"first", "second"} {
		t.Run(checkout, func(t *testing.T) {
			enterEmptyModule(t, "p/doc.go", "package p", "p/a.go", "package p\nimport \"C\""+marked("A struct{ N C.int }"))
			if strings.TrimSpace(goCommand(t, "env", "CGO_ENABLED")) != "1" {
				if _, err := Generate([]string{"p/a.go"}, Options{}); err == nil || !strings.Contains(err.Error(), "needs cgo") {
					t.Errorf("without cgo: %v", err)
				}
				return
			}
			generate(t, Options{}, "p")
			if text := read(t, "p/a_easyjson.go"); !strings.Contains(text, "//go:build cgo\n") || !strings.Contains(text, "int64(in.N)") {
				t.Errorf("got:\n%s", text)
			}
		})
	}
}

func TestWhatAllTakes(t *testing.T) {
	enterEmptyModule(t, "p/a.go", `package p
		type (
			Plain struct{}
			private (struct{})
			Generic[T any] struct{}
			Derived Plain
			Alias = struct{}
			List []Plain
			//easyjson:skip
			Skipped struct{}
			//easyjson:json
			Marked []int
		)
		func f() { type Local struct{} }`,
		"p/a_test.go", "package p\ntype InTest struct{}")
	var got []string
	for line := range strings.Lines(string(generate(t, Options{All: true}, "p")[0].Source)) {
		if rest, ok := strings.CutSuffix(line, ") MarshalJSON() ([]byte, error) {\n"); ok {
			got = append(got, strings.TrimPrefix(rest, "func (v "))
		}
	}
	if want := []string{"Plain", "private", "Generic[T]", "Marked"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A formatter that goes by the path alone would take v1 for the version of a package named api.
func TestTrimmingKeepsTheImportsThatAreUsed(t *testing.T) {
	enterEmptyModule(t,
		"api/v1/v1.go", "package v1\ntype Spec struct{ N int }",
		"p/a.go", "package p\nimport \"time\""+marked("A struct{ T [][]time.Month }"),
		"p/b.go", "package p\nimport \"github.com/machjson/machjson/scratch/api/v1\""+marked("B struct{ S v1.Spec }"))
	generate(t, Options{}, "p")
	generate(t, Options{}, "p/a.go")
	expectFiles(t, "p/*_easyjson*", "p/a_easyjson.go p/p_easyjson.go")
	goCommand(t, "vet", "./p")
}
