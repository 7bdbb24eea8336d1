// Package engines lets one test run on every engine, and makes up types,
// values and documents for it.
package engines

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/text/scan"
)

// Engine is one way to run the library.
type Engine struct {
	Name string
	Mode jit.Mode
	SIMD bool
}

// Engines lists them all, whether or not this machine can run them.
var Engines = [...]Engine{{"jit", jit.Eager, true}, {"portable", jit.Off, true}, {"nosimd", jit.Off, false}}

// Use switches the process to e until restore is called. It reports false if
// e cannot run here. Nothing else may be using the library meanwhile.
func (e Engine) Use() (restore func(), ok bool) {
	restoreMode, ok := jit.SetMode(e.Mode)
	restoreSIMD := scan.SetSIMD(e.SIMD)
	return func() { restoreSIMD(); restoreMode() }, ok
}

// UseJIT switches to a mode that needs machine code, until the test ends. It
// skips the test on a platform or in a build that has no JIT.
func UseJIT(t *testing.T, mode jit.Mode) {
	t.Helper()
	restore, ok := jit.SetMode(mode)
	t.Cleanup(restore)
	if !ok {
		skipWithoutJIT(t)
	}
}

// skipWithoutJIT fails instead where scripts/platforms or a workflow has said that the JIT must run.
func skipWithoutJIT(t *testing.T) {
	t.Helper()
	_, why := jit.Status()
	if strings.HasPrefix(os.Getenv("MACHJSON_TEST_BACKEND"), "^JIT") {
		t.Fatal("the JIT must run here, but: " + why)
	}
	t.Skip(why)
}

// CollectAll frees all that is unreachable, in pools too, and lets its cleanups run.
func CollectAll() {
	cleanups := []metrics.Sample{{Name: "/gc/cleanups/queued:cleanups"}, {Name: "/gc/cleanups/executed:cleanups"}}
	for range 4 { // pools last for two collections, and a cleanup may let go of more
		runtime.GC()
		for metrics.Read(cleanups); cleanups[1].Value.Uint64() < cleanups[0].Value.Uint64(); metrics.Read(cleanups) {
			runtime.Gosched()
		}
	}
}

// Each runs test once on each engine, as subtests. It fails unless machine
// code ran for the JIT and for no other, and no kernel is on without SIMD.
func Each(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, e := range Engines {
		t.Run(e.Name, func(t *testing.T) {
			restore, ok := e.Use()
			defer restore()
			if !ok {
				skipWithoutJIT(t)
			}
			if name, _ := scan.SIMD(); name != "" && !e.SIMD {
				t.Fatalf("%s is still on", name)
			}
			before := jit.Entries()
			test(t)
			if ran := jit.Entries() != before; ran != (e.Mode == jit.Eager) {
				t.Errorf("machine code ran: %v", ran)
			}
		})
	}
}

// Across calls f once on each engine that can run here, without subtests and
// without asking that machine code ran. It suits fuzz targets.
func Across(f func(Engine)) {
	for _, e := range Engines {
		func() {
			restore, ok := e.Use()
			defer restore()
			if ok {
				f(e)
			}
		}()
	}
}

// CollectConstantly keeps the garbage collector running until the test ends.
func CollectConstantly(tb testing.TB) {
	tb.Helper()
	stop := make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				runtime.GC()
			}
		}
	})
	tb.Cleanup(func() { close(stop); wg.Wait() })
}

// InChild reruns the calling top-level test in a new process with the given
// settings, such as "GODEBUG=gccheckmark=1", and fails if that does. It
// reports true in the child, where the test goes on, and false in the parent.
func InChild(t *testing.T, settings ...string) bool {
	t.Helper()
	if IsChild(t) {
		return true
	}
	child := Child(t, settings...)
	out, err := child.CombinedOutput()
	switch {
	case child.ProcessState == nil:
		t.Skipf("this platform cannot start the test binary again: %v", err)
	case err != nil, !strings.Contains(string(out), "=== RUN   "+t.Name()):
		t.Fatalf("with %q: %v\n%s", settings, err, out[:min(len(out), 8000)])
	}
	return false
}

// Child returns the command that [InChild] runs, for a test whose child is meant to fail.
func Child(t *testing.T, settings ...string) *exec.Cmd {
	t.Helper()
	command := append(strings.Fields(os.Getenv("MACHJSON_TEST_RUNNER")), // an emulator, if any
		os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v", fmt.Sprint("-test.short=", testing.Short()))
	child := exec.CommandContext(t.Context(), command[0], command[1:]...)
	child.Env = append(append(os.Environ(), childMarker+"="+t.Name()), settings...)
	return child
}

const childMarker = "MACHJSON_TEST_CHILD"

// IsChild reports whether [InChild] started this process for t.
func IsChild(t *testing.T) bool { return os.Getenv(childMarker) == t.Name() }

// Rounds returns n, or a fifth of it with -short, which emulators and the race detector run.
func Rounds[N int | uint64](n N) N {
	if testing.Short() {
		return (n + 4) / 5
	}
	return n
}

// Allocations returns how often f allocates while its pools are filled. A collection would empty
// them, and the race detector does so at random. The count also takes in other goroutines, such as
// the one that runs cleanups, so the least of several is the true one.
func Allocations(f func()) int {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	least := testing.AllocsPerRun(1, f)
	for tries := 0; tries == 0 || least > 1 && tries < 20; tries++ {
		least = min(least, testing.AllocsPerRun(1, f))
	}
	return int(least)
}

// AllocatedBy returns how many bytes the process allocates while f runs.
func AllocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
