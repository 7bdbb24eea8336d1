package encode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/testkit/guardpage"
)

// Standard makes the encoder behave as encoding/json does. See settings_test.go.
var Standard Settings

// with returns the standard settings with other options.
func with(opts Options) Settings { return Settings{opts, Standard.Schema, Standard.Host} }

func expectStandard(t *testing.T, v any) {
	t.Helper()
	want, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Standard.Marshal(v); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("got %.300q, %v\nwant %.300q", got, err, want)
	}
}

// A hook runs a function from each kind of user method.
type (
	jsonHook struct{ run func() }
	zeroHook struct{ run func() }
	keyHook  struct{ run *func() }
	hookSink struct{ run func() }
	textHook struct{ run func() }
)

func (h jsonHook) MarshalJSON() ([]byte, error) { h.run(); return []byte("0"), nil }
func (h textHook) MarshalText() ([]byte, error) { h.run(); return nil, nil }
func (h zeroHook) IsZero() bool                 { h.run(); return true }
func (h keyHook) MarshalText() ([]byte, error)  { (*h.run)(); return []byte("k"), nil }
func (h hookSink) Write(b []byte) (int, error)  { h.run(); return len(b), nil }

type holder[T any] struct {
	Next  *holder[T]
	Hooks []T
	After [4]string
}

// checkHeld has a user's code cut every link to the objects that the encoder is inside of, and
// then collects garbage.
func checkHeld[T any](t *testing.T, hookFor func(run func()) T, encode func(v any, run func()) error) {
	t.Helper()
	var links []weak.Pointer[holder[T]]
	ran := false
	run := func() {
		if ran {
			return
		}
		ran = true
		for i := len(links) - 1; i >= 0; i-- {
			links[i].Value().Next = nil
		}
		runtime.GC()
		runtime.GC()
		for i, link := range links {
			if link.Value() == nil {
				t.Fatalf("with %T, level %d was freed while it was being encoded", *new(T), i)
			}
		}
	}
	root := &holder[T]{Hooks: []T{hookFor(run)}}
	for range 5 {
		links = append(links, weak.Make(root))
		root = &holder[T]{Next: root}
	}
	if err := encode(root, run); err != nil || !ran {
		t.Fatalf("ran: %v, error: %v", ran, err)
	}
}

func TestOpenValuesOutliveUserCode(t *testing.T) {
	type omitted struct {
		H zeroHook `json:",omitzero"`
	}
	marshal := func(v any, _ func()) error { _, err := with(0).Marshal(v); return err }
	stream := func(v any, run func()) error { return with(0).writeInPieces(hookSink{run}, v) }
	engines.Each(t, func(t *testing.T) {
		checkHeld(t, func(run func()) jsonHook { return jsonHook{run} }, marshal)
		checkHeld(t, func(run func()) any { return jsonHook{run} }, marshal)
		checkHeld(t, func(run func()) json.Marshaler { return &jsonHook{run} }, marshal)
		checkHeld(t, func(run func()) map[string]textHook { return map[string]textHook{"k": {run}} }, marshal)
		checkHeld(t, func(run func()) struct{ H *textHook } { return struct{ H *textHook }{&textHook{run}} }, marshal)
		checkHeld(t, func(run func()) omitted { return omitted{zeroHook{run}} }, marshal)
		checkHeld(t, func(run func()) map[keyHook]int { return map[keyHook]int{{&run}: 1} }, marshal)
		checkHeld(t, func(func()) []int { return make([]int, pieceSize) }, stream)
		checkHeld(t, func(func()) []byte { return make([]byte, 2*pieceSize) }, stream)
	})
}

func TestPoolKeepsNoUserData(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		data := &[8]int{}
		link := weak.Make(data)
		v := []any{map[string][2]*[8]int{"a": {data}}, map[string]any{"a": data}, map[int]*[8]int{1: data}, []jsonHook{{func() { data[0]++ }}}}
		e, root := with(0).acquire(v)
		if _, err := e.encode(nil, root, v); err != nil {
			t.Fatal(err)
		}
		runtime.GC()
		runtime.GC()
		if link.Value() != nil {
			t.Error("the encoder still holds the value")
		}
		runtime.KeepAlive(e)
	})
}

func TestTornValuesAreNotFatal(t *testing.T) {
	var torn struct {
		Slice []int
		Bytes []byte
	}
	(*layout.Slice)(unsafe.Pointer(&torn.Slice)).Len = 3
	(*layout.Slice)(unsafe.Pointer(&torn.Bytes)).Len = 3
	texts, boxes := []string{""}, []any{"text"}
	(*layout.String)(unsafe.Pointer(&texts[0])).Len = 100
	(*layout.Interface)(unsafe.Pointer(&boxes[0])).Data = nil
	engines.Each(t, func(t *testing.T) {
		if got, err := with(0).Marshal(&torn); string(got) != `{"Slice":null,"Bytes":null}` {
			t.Errorf("got %s, %v", got, err)
		}
		for _, v := range []any{texts, boxes} {
			const nilFaults = runtime.GOARCH != "wasm" // where address zero can be read
			if recovered(func() { _, _ = with(0).Marshal(v) }) == nil && nilFaults {
				t.Errorf("a torn %T did not panic, as it does in encoding/json", v)
			}
		}
	})
}

func recovered(f func()) (r any) {
	defer func() { r = recover() }()
	f()
	return nil
}

func TestMethodsMayPanicAndReenter(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		nested := func(run func()) any { return map[string]any{"a": []any{jsonHook{run}, "after"}, "b": 1} }
		if r := recovered(func() { _, _ = with(0).Marshal(nested(func() { panic("mine") })) }); r != "mine" {
			t.Errorf("recovered %v", r)
		}
		expectStandard(t, nested(func() { expectStandard(t, nested(runtime.GC)) }))
	})
}

func TestMachineCodeYields(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	type fork struct{ Left, Right *fork }
	var tree *fork
	for range 16 {
		tree = &fork{tree, tree}
	}
	const size = 2 << 20
	room := make([]byte, 0, 8*size)
	for _, v := range []any{
		make([]int, size), [][]byte{make([]byte, size)}, make([]string, size), tree,
		[]string{strings.Repeat("a", size)},
	} {
		before := jit.Entries()
		out, err := with(0).Append(room, v)
		if runs := int(jit.Entries() - before); err != nil || runs < len(out)/(jit.Quantum+MaxReserve) {
			t.Errorf("%T: %d bytes in %d runs, error %v", v, len(out), runs, err)
		}
	}
}

// A stream is handed a piece whenever the encoder returns from a long step, so the sizes of the
// writes show how long the steps are.
func TestLongStringsAreWrittenInSteps(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for shift := range 4 {
			v := []string{strings.Repeat("x", shift) + strings.Repeat("🙂é\u2028\xff\n", 40000), strings.Repeat("a", 1<<20)}
			expectStandard(t, v)
			expectInPieces(t, v)
		}
	})
}

func TestStringsAndBytesNextToUnreadablePages(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		region := guardpage.New(t, 300)
		for _, unit := range []string{"a", "é", "\"", "aaaaaaa\n", "\xe2\x80"} {
			for n := range 300 {
				region.Each([]byte(strings.Repeat(unit, n)[:n]), func(b []byte) {
					expectStandard(t, struct {
						Text  string
						Bytes []byte
					}{unsafe.String(unsafe.SliceData(b), len(b)), b})
				})
			}
		}
	})
}

func TestAppendStaysInsideItsCapacity(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for seed := range uint64(150) {
			g := engines.NewGenerator(seed)
			v := g.Value(reflect.ArrayOf(40, g.Struct(3))).Interface()
			want, err := json.Marshal(v)
			if err != nil {
				continue
			}
			for range 8 {
				size := 1 + g.IntN(len(want)+2*MaxReserve)
				memory := bytes.Repeat([]byte{'#'}, size+1024)
				got, err := Standard.Append(memory[:1:size], v)
				if err != nil || string(got) != "#"+string(want) || bytes.Count(memory[size:], []byte{'#'}) != 1024 {
					t.Fatalf("seed %d, capacity %d: wrong result or a write past the end; error %v", seed, size, err)
				}
			}
		}
	})
}

func TestConcurrentUseUnderCollection(t *testing.T) {
	if !engines.InChild(t, "GODEBUG=gccheckmark=1") {
		return
	}
	engines.CollectConstantly(t)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for seed := range uint64(12) {
				g := engines.NewGenerator(seed)
				typ := reflect.ArrayOf(30, g.Struct(4))
				want, _ := json.Marshal(engines.NewGenerator(seed).Value(typ).Interface())
				// Enough calls for the type to be compiled on the way, each on a value of its own.
				for range min((512<<10)/(len(want)+1), 40) {
					got, _ := Standard.Marshal(engines.NewGenerator(seed).Value(typ).Interface())
					if !bytes.Equal(got, want) {
						t.Errorf("seed %d differs", seed)
						return
					}
				}
			}
		})
	}
	wg.Wait()
}

func TestTypeTooLargeForOneCompilation(t *testing.T) {
	var outer []reflect.StructField
	for i := range 100 {
		var inner []reflect.StructField
		for j := range 40 {
			inner = append(inner, reflect.StructField{Name: fmt.Sprintf("F%d_%d", i, j), Type: reflect.TypeFor[int16]()})
		}
		outer = append(outer, reflect.StructField{Name: fmt.Sprint("S", i), Type: reflect.StructOf(inner)})
	}
	v := engines.NewGenerator(1).Value(reflect.StructOf(outer)).Interface()
	engines.Each(t, func(t *testing.T) { expectStandard(t, v) })
}

type swapped struct {
	Start jsonHook
	List  *[]float64
}

// Another goroutine replaces a pointer while the encoder is inside its target, and no method is
// involved there. The result must be of the old list or of the new one.
func TestSwappedPointerOutlivesCollection(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("this is a data race, if a harmless one")
	}
	if !engines.InChild(t, "GODEBUG=clobberfree=1") {
		return
	}
	n := engines.Rounds(2_000_000)
	engines.Each(t, func(t *testing.T) {
		for range 3 {
			started := make(chan bool)
			root := &swapped{jsonHook{func() { close(started) }}, new(slices.Repeat([]float64{1.5}, n))}
			var wg sync.WaitGroup
			wg.Go(func() {
				<-started
				root.List = new([]float64{})
				runtime.GC()
				runtime.GC()
			})
			got, err := with(0).Marshal(root)
			wg.Wait()
			if count := bytes.Count(got, []byte("1.5")); err != nil || count != n && string(got) != `{"Start":0,"List":[]}` {
				t.Fatalf("%d of %d elements are right; %v", count, n, err)
			}
		}
	})
}

func TestStateServesAgainAfterAnError(t *testing.T) {
	type tree struct {
		By   map[string][]any
		Next *tree
	}
	build := func(last any) (root *tree) {
		root = &tree{By: map[string][]any{"a": {records(30)}, "b": {map[int]any{1: last}}}}
		for range 60 {
			root = &tree{By: map[string][]any{"k": {root}}}
		}
		return root
	}
	cycle := new(tree)
	cycle.Next = cycle
	engines.Each(t, func(t *testing.T) {
		for range 20 {
			for _, bad := range []any{math.NaN(), make(chan int), cycle, []any{records(9000), math.Inf(1)}} {
				_, err := Standard.Marshal(build(bad))
				_, appendErr := Standard.Append(make([]byte, 0, 4<<10), build(bad))
				if writeErr, _ := Standard.Write(io.Discard, build(bad), new(Indentation)); err == nil || appendErr == nil || writeErr == nil {
					t.Fatalf("%T gives %v, %v and %v", bad, err, appendErr, writeErr)
				}
				expectStandard(t, build(1))
			}
		}
	})
}

func TestGoexitInAMethod(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		nested := func(run func()) any { return map[string]any{"a": []any{jsonHook{run}}} }
		var wg sync.WaitGroup
		wg.Go(func() {
			_, _ = with(0).Marshal(nested(func() { runtime.GC(); runtime.Goexit() }))
			t.Error("the call returned")
		})
		wg.Wait()
		expectStandard(t, nested(runtime.GC))
	})
}
