package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestGen(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the generator needs the go command")
	}
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	for name, text := range map[string]string{
		"go.mod": "module example\n\ngo 1.26\n",
		"x.go":   "package p\n\n// easyjson:json\ntype T struct{ UserID int }\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir("inner", 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", "inner") // from where the go command runs for inner/y.go, this leads nowhere
	if err := os.WriteFile("inner/y.go", []byte("package inner\n\ntype T struct{ N int }\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		goFile, args string
		code         int
		message      string
	}{
		{"", "gen -all inner/y.go", 0, ""},
		{"", "gen", exitUsage, "name a Go file"},
		{"", "gen -version", 0, "machjson gen "},
		{"", "gen missing.go", exitFailure, "missing.go"},
		{"x.go", "gen -check", exitFailure, "x_easyjson.go is missing or stale"},
		{"x.go", "gen", 0, ""},
		{"", "gen -check x.go", 0, ""},
		{"", "gen -check -snake_case x.go", exitFailure, "stale"},
		{"", "gen -check x.go", 0, ""},
		{"x.go", "gen -check -pkg", exitFailure, "p_easyjson.go is missing"},
		{"", "gen -output_filename nowhere/y.go x.go", exitFailure, "writing nowhere/y.go"},
	} {
		t.Setenv("GOFILE", step.goFile)
		if got := invoke("", strings.Fields(step.args)...); got.code != step.code || !strings.Contains(got.stdout+got.stderr, step.message) {
			t.Errorf("%s: got %+v, want %d and %q", step.args, got, step.code, step.message)
		}
	}
}
