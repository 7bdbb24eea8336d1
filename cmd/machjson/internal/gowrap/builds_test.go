//go:build everybuild

// Each of these tests compiles much of the standard library or of machjson anew, so they are built
// only with the tag everybuild.

package gowrap

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strings"
	"testing"
)

func TestCostlyRace(t *testing.T) {
	m := newModule(t)
	m.write("sdk/background.go", `package sdk

import "encoding/json"

// This goroutine is in encoding/json while the hooks are being set.
func init() {
	started := make(chan bool)
	go func() {
		for close(started); ; {
			_, _ = json.Marshal(map[string]int{"a": 1})
		}
	}()
	<-started
}
`)
	m.expectHookedAndAlike(m.build("-race"))
}

// In a plugin, the assembler reaches each global through a table, with instructions of its own.
func TestCostlyPlugin(t *testing.T) {
	m := newModule(t)
	m.write("plugged/main.go", `package main

import (
	"strings"

	"`+modulePath+`"
)

func Report() string {
	var v struct{ List []string }
	text := "{\"List\":[" + strings.Repeat("\"caf\u00e9\\n\",", 500) + "\"\"]}"
	_, absent := machjson.GetFromString(text, "List", 500)
	if err := machjson.UnmarshalString(text, &v); err != nil || absent != nil || !machjson.Valid([]byte(text)) || !machjson.Valid([]byte("[1]")) {
		return "the text is refused"
	}
	if again, _ := machjson.MarshalString(v); again != text {
		return again
	}
	return "alike on " + machjson.Backend().String()
}

func main() { println(Report()) }
`)
	m.write("host/main.go", `package main

import "plugin"

func main() {
	p, err := plugin.Open("plugged.so")
	if err != nil {
		panic(err)
	}
	report, _ := p.Lookup("Report")
	println(report.(func() string)())
}
`)
	m.run("go", "build", "-buildmode=plugin", "-o", "plugged.so", "./plugged")
	m = m.with("MACHJSON_JIT=eager")
	m.expect(m.run("go", "run", "./host"), "alike on ", m.run("go", "run", "./plugged"))
}

// One build serves three purposes here: another platform, -trimpath, and the user's own -gcflags
// for every package. It must give the same bytes in another folder, with encoding/json compiled again.
func TestCostlyTrimmedCrossBuildIsReproducible(t *testing.T) {
	var programs [2]string
	for i := range programs {
		m := newModule(t).with("GOOS=windows", "GOARCH=arm64")
		flags := []string{"-trimpath", "-gcflags=all=-N -l"}
		if i == 1 {
			m.forgetBuildOf("encoding/json", flags)
		}
		program := exe(m.build(flags...))
		programs[i] = m.read(program)
		m.expect(programs[i], "\x00"+modulePath+"/cmd/machjson/internal/gowrap/hooks.go.txt", everywherePath+".hooks.Unmarshal")
		if strings.Contains(programs[i], "go-build") || strings.Contains(programs[i], "machjson-go") {
			t.Error("the program names a temporary folder")
		}
		info, err := buildinfo.ReadFile(program)
		m.check(err)
		m.expect(info.String(), "GOOS=windows", "GOARCH=arm64")
	}
	if programs[0] != programs[1] {
		t.Error("the two builds differ")
	}
}

// forgetBuildOf removes one package's compiled form from the build cache.
func (m *module) forgetBuildOf(importPath string, flags []string) {
	toolexec := `-toolexec="` + filepath.Join(scratch, exe("machjson")) + `" toolexec`
	args := append([]string{"list", "-export", "-f={{.Export}}", toolexec}, flags...)
	m.check(os.Remove(strings.TrimSpace(m.run("go", append(args, importPath)...))))
}

func TestCostlyProfileGuidedBuild(t *testing.T) {
	m := newModule(t)
	profile, err := os.Create(m.path("default.pgo"))
	m.check(err)
	m.check(pprof.StartCPUProfile(profile))
	for range 3000 { // work that leaves some samples
		_, err = patches["encoding/json"].expectations()
		m.check(err)
	}
	pprof.StopCPUProfile()
	m.check(profile.Close())

	program := m.build()
	m.expectHookedAndAlike(program)
	m.expect(m.run("go", "version", "-m", exe(program)), "-pgo=")
}

func TestCostlyCoverageOfEncodingJSONItself(t *testing.T) {
	m := newModule(t)
	m.expect(m.run("machjson", "go", "test", "-v", "-coverpkg=encoding/json,./...", "./sdk"), "internal test on machjson")
}

func TestCostlyVendoring(t *testing.T) {
	m := newModule(t)
	m.check(os.RemoveAll(m.path("cmd"))) // so that nothing imports machjson directly
	m.run("go", "mod", "vendor")
	m.mustStayUnchanged()
	m.expectHookedAndAlike(m.build())
	m.expect(m.run("machjson", "go", "test", "-v", "-vet=off", "./sdk"), "internal test on machjson")
}

// The module starts empty and fetches the checkout's last commit, as the README tells a user to.
func TestCostlyReadmeStepsFromAGitURL(t *testing.T) {
	m := newModule(t)
	clone := filepath.Join(t.TempDir(), "clone")
	m.run("git", "init", "-q", "-b", "main", clone)
	m.run("git", "-C", clone, "pull", "-q", m.checkout, "HEAD")
	downloads := filepath.Join(strings.TrimSpace(m.run("go", "env", "GOMODCACHE")), "cache", "download")
	m = m.with(
		"GIT_CONFIG_GLOBAL="+filepath.Join(t.TempDir(), "gitconfig"), "GOPRIVATE="+modulePath,
		"GOMODCACHE="+t.TempDir(), "GOFLAGS=-buildvcs=false -modcacherw",
		"GOPROXY=file://"+filepath.ToSlash(downloads)+","+strings.TrimSpace(m.run("go", "env", "GOPROXY")),
	)
	m.check(os.Remove(m.path("go.mod")))
	m.check(os.Remove(m.path("go.sum")))
	m.check(os.RemoveAll(m.path("cmd")))

	m.run("go", "mod", "init", "example.com/app")
	m.run("git", "config", "--global", "url.file://"+filepath.ToSlash(clone)+".insteadOf", "https://"+modulePath)
	m.run("go", "get", "-tool", modulePath+"/cmd/machjson@main")
	m.expect(m.run("go", "tool", "machjson", "go", "test", "-v", "./..."), "internal test on machjson")
	m.run("go", "tool", "machjson", "go", "build", ".")
	m.expectHookedAndAlike("app")
}
