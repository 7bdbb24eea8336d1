//go:build !purego && (amd64 || arm64)

package jit_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"io"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/testkit/guardpage"
	"github.com/machjson/machjson/json"
)

const roomName = "jit.generatedCode"

type reading struct {
	Name   string
	Values [4]float64
}

// The values take the routines that need to save registers: exponents and escaped keys.
var readingsText = []byte("[" + strings.Repeat(`{"N\u0061me":"größer","Values":[1.5e-30,2e+40,-3.25e100,7.1e-300],"x":[1,{"y":2}]},`, 2000) + "{}]")

//go:noinline
func decodingHandler(v *[]reading) { _ = json.Unmarshal(readingsText, v) }

//go:noinline
func encodingHandler(v *[]reading) { _, _ = json.Marshal(v) }

func serve(requests int) {
	for range requests {
		var v []reading
		decodingHandler(&v)
		encodingHandler(&v)
	}
}

// protoFields returns the fields of a protocol buffer by their numbers. A number is given as its varint.
func protoFields(message []byte) map[uint64][][]byte {
	fields := map[uint64][][]byte{}
	for len(message) > 0 {
		key, n := binary.Uvarint(message)
		value, size := binary.Uvarint(message[n:])
		if message = message[n:]; key&7 == 2 {
			message, size = message[size:], int(value)
		}
		fields[key>>3], message = append(fields[key>>3], message[:size]), message[size:]
	}
	return fields
}

func numbers(varints ...[]byte) (list []uint64) {
	for rest := slices.Concat(varints...); len(rest) > 0; {
		value, n := binary.Uvarint(rest)
		list, rest = append(list, value), rest[n:]
	}
	return list
}

// stacksIn returns each stack of a profile as one line, innermost function first. The numbers are those of pprof's profile.proto.
func stacksIn(t *testing.T, packed io.Reader) (stacks []string) {
	t.Helper()
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	message, _ := io.ReadAll(unpacked)
	profile, functions, locations := protoFields(message), map[uint64]string{}, map[uint64]string{}
	for _, function := range profile[5] {
		f := protoFields(function)
		functions[numbers(f[1]...)[0]] = string(profile[6][numbers(f[2]...)[0]])
	}
	for _, location := range profile[4] {
		l := protoFields(location)
		for _, line := range l[4] {
			locations[numbers(l[1]...)[0]] += functions[numbers(protoFields(line)[1]...)[0]] + " "
		}
	}
	for _, sample := range profile[2] {
		stack := ""
		for _, id := range numbers(protoFields(sample)[1]...) {
			stack += locations[id]
		}
		stacks = append(stacks, stack)
	}
	return stacks
}

// watchEverything starts the tracer, the profiler and a busy collector, and returns what stops the first two.
func watchEverything(t *testing.T, profile, events io.Writer) (stop func()) {
	t.Helper()
	engines.CollectConstantly(t)
	if err := cmp.Or(trace.Start(events), pprof.StartCPUProfile(profile)); err != nil {
		t.Fatal(err)
	}
	return func() { pprof.StopCPUProfile(); trace.Stop() }
}

func TestProfilesAndTracesNameTheCallers(t *testing.T) {
	needJIT(t)
	if !engines.InChild(t, "MACHJSON_JIT=eager") { // the test itself may be being profiled
		return
	}
	var events bytes.Buffer
	places := map[string]int{}
	for round := 0; min(places["decodingHandler"], places["encodingHandler"]) < engines.Rounds(25); round++ {
		if round == 200 {
			t.Fatalf("too few samples lie in generated code: %v", places)
		}
		var profile bytes.Buffer
		stop := watchEverything(t, &profile, &events)
		serve(engines.Rounds(400))
		stop()
		for _, stack := range stacksIn(t, &profile) {
			if !strings.Contains(stack, roomName) {
				continue
			}
			_, handler, _ := strings.Cut(stack, "jit_test.")
			handler, callers, _ := strings.Cut(handler, " ")
			if places[handler]++; !strings.HasSuffix(handler, "codingHandler") || !strings.Contains(callers, "testing.tRunner") {
				t.Fatalf("a sample has lost its callers: %s", stack)
			}
		}
	}
	if b := machjson.Backend(); !bytes.Contains(events.Bytes(), []byte(roomName)) || !b.NamedCode || b.CompiledTypes == 0 || b.CodeBytes == 0 {
		t.Errorf("the trace does not name the code, or the back end is %#v", b)
	}
}

func TestDumpsNameTheCallers(t *testing.T) {
	needJIT(t)
	if engines.IsChild(t) {
		watchEverything(t, io.Discard, io.Discard)
		runtime.LockOSThread() // a dump shows a running goroutine only if its thread gets the signal
		thread := unix.Gettid()
		serve(1)
		go func() {
			for start := jit.Entries(); jit.Entries() < start+500; {
				runtime.Gosched()
			}
			_ = unix.Tgkill(os.Getpid(), thread, unix.SIGQUIT)
		}()
		for {
			serve(1)
		}
	}
	for range 200 { // the signal may come while Go code runs
		out, _ := engines.Child(t, "MACHJSON_JIT=eager").CombinedOutput()
		for goroutine := range strings.SplitSeq(string(out), "\n\n") {
			if _, callers, found := strings.Cut(goroutine, roomName); found {
				if !strings.Contains(callers, "codingHandler") || !strings.Contains(callers, "testing.tRunner") {
					t.Fatalf("the dump has lost the callers:\n%s", goroutine)
				}
				return
			}
		}
	}
	t.Error("no dump named the code")
}

// grow makes the runtime move the stack, for which it must understand every frame.
func grow(depth int) byte {
	var large [1 << 10]byte
	if depth > 0 {
		large[depth%len(large)] = grow(depth - 1)
	}
	return large[0]
}

// faultOf returns the stack at the fault that f must run into.
func faultOf(f func()) (stack string) {
	done := make(chan string)
	go func() { // a new goroutine has a small stack
		debug.SetPanicOnFault(true)
		defer func() {
			grow(100)
			runtime.GC()
			stack := string(debug.Stack())
			if _, isFault := recover().(interface{ Addr() uintptr }); !isFault {
				stack = ""
			}
			done <- stack
		}()
		f()
	}()
	return <-done
}

func TestFaultInAMappedFileCanBeRecovered(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	region, page := guardpage.New(t, 8<<10), os.Getpagesize()
	const item = `{"Name":"first","N\u0061me":"again","Values":[1.5e-30,2e+40]},`
	for cut := range len(item) {
		// The page after the text is unreadable, as that of a file which has been cut short.
		start := region.Overhanging([]byte("[" + strings.Repeat(item, 30) + item[:cut]))
		text := start[:len(start)+page]
		var got []reading
		decoding := faultOf(func() { _ = decoder.NewDecoder(unsafe.String(&text[0], len(text))).Decode(&got) })
		encoding := faultOf(func() { _, _ = json.Marshal(&reading{Name: unsafe.String(&text[0], len(text)-page/2)}) })
		if !strings.Contains(decoding, roomName) || !strings.Contains(encoding, roomName) {
			t.Fatalf("with %d bytes of the last item, the faults were in\n%s\nand\n%s", cut, decoding, encoding)
		}
		if slices.ContainsFunc(got, func(r reading) bool { return r.Name != "" && r.Name != "first" && r.Name != "again" }) {
			t.Fatalf("a string is torn: %v", got)
		}
		var want []reading
		if err := machjson.UnmarshalString("["+item+"{}]", &want); err != nil || !reflect.DeepEqual(want, []reading{{"again", [4]float64{1.5e-30, 2e40}}, {}}) {
			t.Fatalf("the next call gives %v, %v", want, err)
		}
	}
}

func TestCodeGoesElsewhereUntilThereIsRoomAgain(t *testing.T) {
	needJIT(t)
	if !engines.InChild(t, "MACHJSON_JIT=eager") {
		return
	}
	isNamed := func(code *jit.Code) bool {
		return runtime.FuncForPC(code.Base) != nil && strings.HasSuffix(runtime.FuncForPC(code.Base).Name(), roomName)
	}
	install := func() *jit.Code {
		code, err := jit.Install("fill room", make([]byte, 1<<20), nil)
		if err != nil {
			t.Fatal(err)
		}
		return code
	}
	first, second := install(), install()
	if b := machjson.Backend(); !isNamed(first) || isNamed(second) || b.NamedCode || !strings.Contains(b.String(), "was full") || !roundTrip(t, 0) {
		t.Errorf("with a full room, the back end is %v", b)
	}
	runtime.KeepAlive([]*jit.Code{first, second})
	for jit.Installed() >= 1<<20 {
		engines.CollectAll()
	}
	if !isNamed(install()) || !machjson.Backend().NamedCode {
		t.Errorf("the room is not used again: %v", machjson.Backend())
	}
}

func TestCodeGoesElsewhereIfTheProgramsPagesAreGuarded(t *testing.T) {
	needJIT(t)
	if !inChildThatCanRefuse(t) {
		return
	}
	debug.SetGCPercent(-1)
	runtime.KeepAlive(make([]byte, 32<<20)) // the runtime grows its heap by fixed mappings too
	runtime.GC()
	refuse(t, unix.SYS_MMAP, 3, unix.MAP_FIXED)
	if ran, b := roundTrip(t, 0), machjson.Backend(); !ran || !b.JIT || b.NamedCode || !strings.Contains(b.String(), "permission denied") {
		t.Errorf("machine code ran: %v, on %v", ran, b)
	}
}
