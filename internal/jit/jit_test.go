package jit_test

import (
	std "encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// roundTrip decodes and encodes a struct type of its own for each n, and reports whether machine
// code did any of the work, which is only counted with MACHJSON_JIT=eager.
func roundTrip(t *testing.T, n int) (compiled bool) {
	t.Helper()
	key := fmt.Sprint("Field", n)
	target := reflect.New(reflect.StructOf([]reflect.StructField{{Name: key, Type: reflect.TypeFor[[]string]()}})).Interface()
	doc := fmt.Sprintf(`{%q:["a","b\n",%q]}`, key, strings.Repeat("long ", 40))
	before := jit.Entries()
	if err := machjson.UnmarshalString(doc, target); err != nil {
		t.Fatal(err)
	}
	for _, marshal := range []func(any) ([]byte, error){machjson.Marshal, std.Marshal} {
		if got, err := marshal(target); string(got) != doc {
			t.Fatalf("got %s, %v; want %s", got, err, doc)
		}
	}
	return jit.Entries() != before
}

func needJIT(t *testing.T) {
	t.Helper()
	engines.UseJIT(t, max(jit.Current(), jit.Lazy))
}

func expectNoJIT(t *testing.T, why string) {
	t.Helper()
	if b := machjson.Backend(); b.JIT || !strings.Contains(b.WhyNoJIT, why) || !strings.Contains(b.String(), why) {
		t.Errorf("Backend() = %q, want no JIT because of %q", b, why)
	}
}

// scripts/platforms says what each platform must run on, so that no tier passes by being skipped.
func TestBackendOfThePlatform(t *testing.T) {
	b := machjson.Backend()
	if b.JIT != (b.WhyNoJIT == "") || (b.SIMD == "") == (b.WhyNoSIMD == "") {
		t.Errorf("exactly the tiers that are off need a reason: %#v", b)
	}
	if want := os.Getenv("MACHJSON_TEST_BACKEND"); !regexp.MustCompile(want).MatchString(b.String()) {
		t.Errorf("Backend() = %q, want a match of %q", b, want)
	}
}

func TestSwitchingTheJITOff(t *testing.T) {
	simd := machjson.Backend().SIMD
	if !engines.InChild(t, "MACHJSON_JIT=off", "MACHJSON_TEST_SIMD="+simd) {
		return
	}
	if _, ok := jit.SetMode(jit.Eager); ok || roundTrip(t, 0) {
		t.Error("machine code can still run")
	}
	expectNoJIT(t, "MACHJSON_JIT=off")
	if want := os.Getenv("MACHJSON_TEST_SIMD"); simd != want {
		t.Errorf("SIMD changed from %q to %q", want, simd)
	}
}

func TestSwitchingSIMDOff(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_SIMD=off", "MACHJSON_JIT=eager") {
		return
	}
	if b := machjson.Backend(); roundTrip(t, 0) || b.SIMD != "" || b.WhyNoSIMD == "" {
		t.Errorf("vector instructions can still run: %q", b)
	}
	expectNoJIT(t, "MACHJSON_SIMD=off")
}

func TestBackendReportsASettingThatItCannotRead(t *testing.T) {
	if engines.IsChild(t) {
		expectNoJIT(t, "=perhaps cannot be read")
		return
	}
	for _, variable := range []string{"MACHJSON_JIT", "MACHJSON_SIMD", "MACHJSON_JIT_LIMIT"} {
		engines.InChild(t, "MACHJSON_JIT=", "MACHJSON_SIMD=", variable+"=perhaps")
	}
}

func TestFailedSelfCheckFallsBack(t *testing.T) {
	if !engines.IsChild(t) { // asking would settle the answer
		needJIT(t)
	}
	if !engines.InChild(t, "MACHJSON_JIT=eager") {
		return
	}
	jit.RunStaleCode()
	if roundTrip(t, 0) || jit.Installs() != 0 {
		t.Error("machine code was used")
	}
	expectNoJIT(t, "self-check")
}

func TestLimitOnExecutableMemory(t *testing.T) {
	limit := 64 * os.Getpagesize()
	needJIT(t)
	if !engines.InChild(t, "MACHJSON_JIT=eager", fmt.Sprint("MACHJSON_JIT_LIMIT=", limit)) {
		return
	}
	compiled := 0
	for n := range 100 {
		if roundTrip(t, n) {
			compiled++
		}
	}
	if most := limit / os.Getpagesize(); compiled == 0 || compiled > most {
		t.Errorf("%d types were compiled, want 1 to %d", compiled, most)
	}
	expectNoJIT(t, "MACHJSON_JIT_LIMIT")
	if !roundTrip(t, 0) {
		t.Error("code from before the limit no longer runs")
	}
}

func TestTypeIsCompiledOnceThereIsRoom(t *testing.T) {
	limit := 64 * os.Getpagesize()
	needJIT(t)
	if !engines.InChild(t, "MACHJSON_JIT=eager", fmt.Sprint("MACHJSON_JIT_LIMIT=", limit)) {
		return
	}
	filler, err := jit.Install("filler", make([]byte, limit), nil)
	if err != nil || roundTrip(t, 1) {
		t.Fatalf("a type was compiled beyond the limit; %v", err)
	}
	runtime.KeepAlive(filler)
	for jit.Installed() > 0 {
		runtime.GC()
	}
	before := jit.Installs()
	if !roundTrip(t, 1) || jit.Installs() != before+2 {
		t.Errorf("%d directions were compiled once there was room", jit.Installs()-before)
	}
}

// returning gives eight bytes of code that return n.
func returning(n byte) []byte {
	if runtime.GOARCH == "arm64" {
		return []byte{n << 5, n >> 3, 0x80, 0xd2, 0xc0, 0x03, 0x5f, 0xd6} // MOVD $n, R0; RET
	}
	return []byte{0xb8, n, 0, 0, 0, 0xc3, 0, 0} // MOVL $n, AX; RET
}

func install(t *testing.T, code []byte, symbols ...jit.Symbol) uintptr {
	t.Helper()
	installed, err := jit.Install("sample", code, symbols)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { runtime.KeepAlive(installed) })
	return installed.Base
}

func TestMapListsTheCode(t *testing.T) {
	needJIT(t)
	file := t.TempDir() + "/perf.map"
	t.Setenv("MACHJSON_JIT_MAP", file)
	base := install(t, append(returning(1), returning(2)...), jit.Symbol{Name: "one"}, jit.Symbol{Name: "two", Offset: 8})
	restore, _ := jit.SetMode(jit.Eager)
	defer restore()
	roundTrip(t, int(base))

	text, err := os.ReadFile(file)
	rest, ok := strings.CutPrefix(string(text), fmt.Sprintf("%x 8 sample: one\n%x 8 sample: two\n", base, base+8))
	if err != nil || !ok || !strings.Contains(rest, fmt.Sprint("Field", int(base))) {
		t.Fatalf("the map lacks a routine or the type: %v\n%s", err, text)
	}
	entry := regexp.MustCompile(`^[0-9a-f]+ [0-9a-f]{1,6} .+: .+\n$`)
	for line := range strings.Lines(rest) {
		if !entry.MatchString(line) {
			t.Errorf("perf cannot read %q", line)
		}
	}
}

// writable tries to store a byte at an address outside the Go heap.
//
//go:nocheckptr
func writable(address uintptr) (ok bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _, faulted := recover().(runtime.Error); ok = !faulted }()
	store((*byte)(unsafe.Add(nil, address)))
	return true
}

// store is a call so that the compiler expects its panic.
//
//go:noinline
func store(p *byte) { *p = 0xc3 }

func TestExecutablePagesAreNeverWritten(t *testing.T) {
	needJIT(t)
	var bases []uintptr
	for n := range byte(8) {
		base := install(t, returning(n))
		if base%uintptr(os.Getpagesize()) != 0 {
			t.Fatalf("code at %#x shares its page", base)
		}
		bases = append(bases, base)
		for want, base := range bases {
			if writable(base) || writable(base+uintptr(os.Getpagesize())-1) {
				t.Fatalf("the page at %#x is writable", base)
			}
			if got := jit.Enter(base, nil, nil); got != uint64(want) {
				t.Fatalf("routine %d returned %d", want, got)
			}
		}
	}
}
