// These tests share one build of the standard library behind -toolexec.

package gowrap

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestBuildIsHookedReproducibleAndLeavesNoTrace(t *testing.T) {
	m := newModule(t)
	m.mustStayUnchanged()
	temp := t.TempDir()
	m = m.with("GOTMPDIR=" + temp)
	plain := func() string {
		program := filepath.Join(t.TempDir(), "plain")
		m.run("go", "build", "-o", exe(program))
		return program
	}
	before, hooked, after := plain(), m.build(), plain()
	m.expectHookedAndAlike(hooked)
	if got, want := m.run(hooked, "behave"), m.run(before, "behave"); got != want {
		t.Errorf("got\n%s\nbut a plain build prints\n%s", got, want)
	}
	if m.read(exe(before)) != m.read(exe(after)) {
		t.Error("a plain build afterwards differs from the one before")
	}
	if m.read(exe(hooked)) != m.read(exe(m.build())) {
		t.Error("two builds differ")
	}
	left, err := os.ReadDir(temp)
	if err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestProgramNamesTheSourceOfItsHooks(t *testing.T) {
	m := newModule(t)
	source := regexp.MustCompile(`TEXT encoding/json\.NewDecoder\(SB\) (.*)`).FindStringSubmatch(
		m.run("go", "tool", "objdump", "-s", `^encoding/json\.NewDecoder$`, exe(m.build("-gcflags=example.com/...=-l"))))
	if source == nil || m.read(source[1]) != jsonHooks {
		t.Errorf("got %q", source)
	}
}

func TestBackendSaysWhetherTheProgramIsHooked(t *testing.T) {
	m := newModule(t)
	m.with("GOBIN="+m.path("bin")).run("machjson", "go", "install", "./...")
	m.expect(m.run("bin/app"), "machjson []")
	m.expect(m.run("bin/backend"), "machjson; true; ; ", ", everywhere\n")
	for _, value := range []string{"off", "0", "No"} {
		setting := "MACHJSON_EVERYWHERE=" + value
		m.expect(m.with(setting).run("bin/backend"), "original; false; "+setting, "not everywhere ("+setting+")")
	}
	m.expect(m.with("MACHJSON_EVERYWHERE=True").run("bin/backend"), "machjson; true; ; ")
	m.expect(m.with("MACHJSON_EVERYWHERE=perhaps").run("bin/backend"), "original; false; MACHJSON_EVERYWHERE=perhaps cannot be read")
	m.expect(m.run("go", "run", "./cmd/backend"), "original; false; the program was not built by machjson go")
}

func TestRunPassesOnArgumentsAndInput(t *testing.T) {
	m := newModule(t)
	m.expect(m.run("machjson", "go", "run", ".", "-h", "-overlay", "x.go"), "machjson [-h -overlay x.go]")
	m.expect(m.run("machjson", "go", "-C", "sdk", "run", "../main.go", "a"), "machjson [a]")
	c := m.command("machjson", "go", "run", "main.go", "cat")
	c.Stdin = strings.NewReader("typed")
	output, err := c.Output()
	m.check(err)
	m.expect(string(output), "machjson [cat]\ntyped")

	m.run("machjson", "go", "build", "main.go")
	m.expect(m.run("main"), "machjson []")
}

func TestTestHooksEveryKindOfTest(t *testing.T) {
	m := newModule(t)
	m.mustStayUnchanged()
	output := m.run("machjson", "go", "test", "-run", "Engine", "./...", "-v")
	m.expect(output, "internal test on machjson", "external test on machjson", "untested\t[no test files]")
	m.expect(m.fail(1, "machjson", "go", "test", "./onlyexternal", "-note", "fail", "-count", "1"), "on machjson fail")
	m.expect(m.run("machjson", "go", "test", "-C", "onlyexternal", "-v", "external_test.go"), "external test on machjson")
}

func TestCachedResultsAreThoseOfTheSameSwitches(t *testing.T) {
	m := newModule(t)
	m.write("sdk/unique_test.go", fmt.Sprintf("package sdk\n\nfunc init() { println(%q) }\n", m.dir)) // no earlier run has left a result
	for _, run := range []struct {
		setting, engine string
		isCached        bool
	}{
		{"MACHJSON_EVERYWHERE=", "machjson", false},
		{"MACHJSON_EVERYWHERE=off", "original", false},
		{"MACHJSON_SIMD=avx2", "machjson", false},
		{"MACHJSON_EVERYWHERE=", "machjson", true},
		{"MACHJSON_EVERYWHERE=off", "original", true},
	} {
		output := m.with("MACHJSON_SIMD=", run.setting).run("machjson", "go", "test", "-v", "./sdk")
		if m.expect(output, "internal test on "+run.engine); strings.Contains(output, "(cached)") != run.isCached {
			t.Errorf("%+v:\n%s", run, output)
		}
	}
}

func TestRelativeTemporaryFolder(t *testing.T) {
	m := newModule(t)
	m.write("sdk/.scratch/keep", "")
	for _, variable := range []string{"GOTMPDIR", "TMPDIR"} {
		m.write("sdk/unique.go", fmt.Sprintf("package sdk\n\nconst Unique = %q\n", m.dir+variable)) // so that the compiler runs
		m.expect(m.with("GOTMPDIR=", variable+"=sdk/.scratch").run("machjson", "go", "test", "-v", "./sdk"), "internal test on machjson")
		m.expect(m.with("GOTMPDIR=", variable+"=.scratch").run("machjson", "go", "-C", "sdk", "run", ".."), "machjson []")
	}
}

func TestVetAndCompilerStillReport(t *testing.T) {
	m := newModule(t)
	m.run("machjson", "go", "vet", "./sdk")
	m.write("sdk/wrong.go", "package sdk\n\nimport \"encoding/json\"\n\nvar _ = json.Unmarshal(nil, 1)\n")
	m.expect(m.fail(1, "machjson", "go", "vet", "./sdk"), "wrong.go:5", "non-pointer")
	m.write("sdk/wrong.go", "package sdk\n\nvar _ = missing\n")
	m.expect(m.fail(1, "machjson", "go", "build"), "wrong.go:3", "undefined: missing")
	m.expect(m.fail(2, "machjson", "go", "build", "-nonsense"), "-nonsense")
	m.expect(m.fail(2, "machjson", "go", "generate"), "build, install, run, test, vet")
}

func TestUsersOwnFlagsStillApply(t *testing.T) {
	m := newModule(t)
	m.write("tagged/main.go", "//go:build tagged\n\n"+m.read("main.go"))
	m.write("extra.txt", "package main\n\nfunc init() { println(\"from the overlay\") }\n")
	m.write("overlay.json", `{"Replace": {"tagged/extra.go": "extra.txt"}}`)
	self, err := os.Executable()
	m.check(err)
	for i, flags := range [][]string{
		{"-tags", "tagged", "-overlay", "overlay.json", "-toolexec", `"` + self + `"`, "-gcflags", "-m", "./tagged"},
		{"./tagged"},
	} {
		log := m.path(fmt.Sprint(i, ".log"))
		m := m.with(spyLogVariable + "=" + log)
		if len(flags) == 1 {
			m = m.with(`GOFLAGS=-buildvcs=false -tags=tagged -overlay=overlay.json -gcflags=-m '-toolexec="` + self + `"'`)
		}
		program := m.path(fmt.Sprint("program", i))
		m.expect(m.run("machjson", append([]string{"go", "build", "-o", exe(program)}, flags...)...), "escapes to heap")
		m.expect(m.run(program), "machjson []", "from the overlay")
		m.expect(m.read(log), "-V=full", "importcfg.link")
	}
}

func TestModFlagWritesNothingOfOurs(t *testing.T) {
	m := newModule(t)
	m.check(os.RemoveAll(m.path("cmd"))) // so that nothing imports machjson directly
	m.run("go", "build", "-mod=mod", "-o", os.DevNull)
	m.mustStayUnchanged()
	m.expect(m.run(m.build("-mod=mod")), "machjson []")
}

func TestIncompleteGoModIsExplainedOrCompleted(t *testing.T) {
	m := newModule(t)
	m.check(os.RemoveAll(m.path("cmd")))
	m.write("go.mod", fmt.Sprintf("module example.com/app\n\ngo 1.26.0\n\nrequire %[1]s v0.0.0\n\nreplace %[1]s => %q\n", modulePath, m.checkout))
	m.expect(m.fail(1, "machjson", "go", "build"), "lacks what machjson itself requires", getTool)
	m.expect(m.run(m.build("-mod=mod")), "machjson []")
}

func TestWorkspace(t *testing.T) {
	m := newModule(t)
	m.write("../other/go.mod", "module example.com/other\n\ngo 1.26.0\n")
	m.write("../other/main.go", m.read("main.go"))
	m.run("go", "-C", "..", "work", "init", "my app", "other")
	m.expect(m.run("machjson", "go", "run", "example.com/other"), "machjson []")
}

func TestCoverage(t *testing.T) {
	m := newModule(t)
	m.expect(m.run("machjson", "go", "test", "-v", "-cover", "./sdk"), "internal test on machjson", "% of statements")

	counts := t.TempDir()
	program := m.build("-cover", "-coverpkg", ".,"+everywherePath)
	m.with("GOCOVERDIR=" + counts).run(program)
	m.with("GOCOVERDIR="+counts).run(program, "behave")
	report := m.run("go", "tool", "covdata", "func", "-i", counts)
	m.expect(report, "app/main.go", "hooks.Valid")
	for line := range strings.Lines(report) {
		isForFork := strings.Contains(line, "everywhere/fork.go") // this module lacks that; see TestForkKeepsItsResults
		if strings.Contains(line, "\t0.0%") && !isForFork || strings.Contains(line, mainImportFile) {
			t.Errorf("a hook was not called, or our file is counted: %s", line)
		}
	}
}

// The names of these files are too long for one command line on Windows.
func TestPackageWithManyFiles(t *testing.T) {
	m := newModule(t)
	for i := range 400 {
		m.write(fmt.Sprintf("%s%d.go", strings.Repeat("long", 15), i), "package main\n")
	}
	m.expect(m.run(m.build()), "machjson []")
}

func TestGOFLAGSRoute(t *testing.T) {
	m := newModule(t)
	routed := m.with(`GOFLAGS=-buildvcs=false '-toolexec="` + filepath.Join(scratch, exe("machjson")) + `" toolexec'`)
	m.expect(routed.run("go", "run", "./cmd/backend"), "lacks\n\timport _ \""+everywherePath, "original; false; package everywhere is not imported")
	m.expect(routed.run(routed.build()), "machjson []")

	m.write("everywhere.go", importSource("main"))
	m.expect(routed.run("go", "run", "."), "machjson []")
	m.expect(m.run("go", "run", "."), "original []")
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	m := newModule(t)
	m.expect(m.fail(1, "machjson", "go", "install", "example.com/tool@v1.0.0"), "outside your module", getTool)
	m.expect(m.fail(1, "machjson", "go", "test", "golang.org/x/sys/cpu"), "no import can be added")
	m.expect(m.fail(1, "machjson", "go", "build", "-compiler=gccgo"), "only for the compiler gc")
	m.expect(m.fail(1, "machjson", "go", "build", "-overlay=absent.json"), "absent.json")
	m.expect(m.with("GOTOOLDIR=").fail(1, "machjson", "toolexec", "compile"), "only the go command")

	m.write("old/go.mod", "module "+modulePath+"\n")
	m.run("go", "mod", "edit", "-replace", modulePath+"=./old")
	m.expect(m.fail(1, "machjson", "go", "build"), "does not fit this command", getTool+"@latest")

	m.write("old/everywhere/hooks.go", "package everywhere\n\nconst hooksVersion = 999\n")
	m.expect(m.fail(1, "machjson", "go", "build"), "the library's have version 999")
	toolexec := `-toolexec="` + filepath.Join(scratch, exe("machjson")) + `" toolexec`
	m.expect(m.fail(1, "go", "build", toolexec, everywherePath), "the library's have version 999")

	m.write("go.mod", "module example.com/app\n\ngo 1.26.0\n")
	m.mustStayUnchanged()
	for _, verb := range Verbs {
		m.expect(m.with("GOPROXY=off").fail(1, "machjson", "go", verb, "-mod=mod", "."), "must require machjson", getTool)
	}
}

// An overlay on GOROOT stands for a release whose Decoder has grown.
func TestSourceThatCannotBePatchedStopsTheBuild(t *testing.T) {
	m := newModule(t)
	goRoot, cache, _ := strings.Cut(m.run("go", "env", "GOROOT", "GOMODCACHE"), "\n")
	if strings.HasPrefix(goRoot, strings.TrimSpace(cache)) {
		t.Skip("Go allows no overlay on a downloaded toolchain; TestPatchRefusesWhatItDoesNotKnow covers the causes")
	}
	m.write("reset.txt", "package json\n\nfunc (*Decoder) Reset() {}\n")
	m.write("overlay.json", fmt.Sprintf(`{"Replace": {%q: "reset.txt"}}`, filepath.Join(goRoot, "src/encoding/json/reset.go")))
	m.expect(m.fail(1, "machjson", "go", "build", "-overlay=overlay.json"), "cannot patch encoding/json of go1.", "Decoder.Reset")
}
