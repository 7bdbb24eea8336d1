//go:build everybuild

// These tests download versions of sigs.k8s.io/json.

package gowrap

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	forkModule  = "sigs.k8s.io/json"
	currentFork = "v0.0.0-20250730193827-2d320260d730"
)

func newForkModule(t *testing.T, version string) *module {
	t.Helper()
	m := newModule(t)
	m.write("fork/main.go", m.read(filepath.Join(m.checkout, "cmd/machjson/internal/gowrap/testdata/fork/main.go")))
	m.run("go", "get", forkModule+"@"+version)
	return m
}

func (m *module) expectForkAlike(isHooked string) {
	m.t.Helper()
	_, unreached, _ := strings.Cut(m.run("machjson", "reach", "./fork"), "Not on machjson")
	if strings.Contains(unreached, forkModule) == (isHooked == "true") {
		m.t.Errorf("machjson reach disagrees with the build. Not on machjson%s", unreached)
	}
	program := m.build("./fork")
	first, want, _ := strings.Cut(m.with("MACHJSON_EVERYWHERE=off").run(program), "\n")
	m.expect(first, "on machjson: false")
	for _, jit := range []string{"", "eager", "off"} {
		first, got, _ := strings.Cut(m.with("MACHJSON_JIT="+jit).run(program), "\n")
		m.expect(first, "on machjson: "+isHooked)
		wanted := strings.Split(want, "\n")
		for i, line := range strings.Split(got, "\n") {
			if i >= len(wanted) || line != wanted[i] || len(got) < len(want)/2 {
				m.t.Fatalf("with MACHJSON_JIT=%s, line %d is\n%s\nwant\n%s", jit, i, line, wanted[min(i, len(wanted)-1)])
			}
		}
	}
	if _, warning, found := strings.Cut(m.with("MACHJSON_VERIFY=1").run(program), "WARN"); found {
		m.t.Errorf("verifying has found a difference: %.500s", warning)
	}
}

func TestForkKeepsItsResults(t *testing.T) {
	for version, isHooked := range map[string]string{
		"v0.0.0-20221116044647-bc3834ca7abd": "false", "v0.0.0-20241014173422-cfa47c3a1cc8": "true", currentFork: "true",
	} {
		t.Run(version, func(t *testing.T) { newForkModule(t, version).expectForkAlike(isHooked) })
	}
}

func TestForkInVendorFolder(t *testing.T) {
	m := newForkModule(t, currentFork)
	m.run("go", "mod", "vendor")
	m.expectForkAlike("true")
	edited := "vendor/" + forkPath + "/decode.go"
	m.write(edited, m.read(edited)+"\nfunc machjson() {}\n")
	m.expectForkAlike("false")
}

func TestForkPassesItsOwnTests(t *testing.T) {
	m := newForkModule(t, currentFork)
	source := strings.TrimSpace(m.run("go", "list", "-m", "-f", "{{.Dir}}", forkModule))
	m.check(os.CopyFS(m.path("copy"), os.DirFS(source)))
	m.run("go", "mod", "edit", "-replace", forkModule+"=./copy")
	plain, _ := m.command("go", "test", "-short", "-v", forkModule+"/...").CombinedOutput()
	for _, jit := range []string{"", "eager"} {
		hooked, _ := m.with("MACHJSON_JIT="+jit).command("machjson", "go", "test", "-short", "-v", forkModule+"/...").CombinedOutput()
		// A later Go release may fail some of them by itself, since the fork shares the standard package's error types.
		for _, verdict := range []string{"--- PASS", "--- FAIL"} {
			if got, want := strings.Count(string(hooked), verdict), strings.Count(string(plain), verdict); got != want || verdict == "--- PASS" && got == 0 {
				t.Errorf("%s %d times, not %d:\n%s", verdict, got, want, hooked)
			}
		}
	}
}
