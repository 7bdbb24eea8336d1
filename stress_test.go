package machjson_test

import (
	"bytes"
	std "encoding/json"
	"io"
	"reflect"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"sync"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// roundTrip encodes a random value of t and decodes the result, beside encoding/json.
func roundTrip(t *testing.T, g engines.Generator, typ reflect.Type) {
	value := g.Value(typ).Interface()
	gotText, gotErr := json.Marshal(value)
	wantText, wantErr := std.Marshal(value)
	if !bytes.Equal(gotText, wantText) || (gotErr == nil) != (wantErr == nil) {
		t.Errorf("%v: encoded as %s, %v; want %s, %v", typ, gotText, gotErr, wantText, wantErr)
	}
	got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
	gotErr, wantErr = json.Unmarshal(wantText, got), std.Unmarshal(wantText, want)
	if !reflect.DeepEqual(got, want) || (gotErr == nil) != (wantErr == nil) {
		t.Errorf("%v: %s decoded differently: %v, %v", typ, wantText, gotErr, wantErr)
	}
}

func onGoroutines(n int, work func(index int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { work(i) })
	}
	wg.Wait()
}

func TestStressFirstUseOfAThousandTypes(t *testing.T) {
	types := make([]reflect.Type, 1000)
	if testing.Short() {
		types = types[:100]
	}
	round := uint64(0)
	engines.Each(t, func(t *testing.T) {
		round++
		for i := range types {
			types[i] = engines.NewGenerator(round<<32 + uint64(i)).Struct(2)
		}
		var ready sync.WaitGroup
		ready.Add(2 * len(types))
		onGoroutines(2*len(types), func(i int) { // two race for each type
			ready.Done()
			ready.Wait()
			roundTrip(t, engines.NewGenerator(uint64(i)), types[i/2])
		})
	})
}

// A busybody's methods do all that user code may do while the engine is inside a value.
type busybody struct {
	Inner []engines.Tree
}

func deepStack(levels int) int {
	var frame [256]byte
	if levels == 0 {
		return 0
	}
	frame[levels%len(frame)] = 1
	return deepStack(levels-1) + int(frame[0])
}

func (b busybody) MarshalJSON() ([]byte, error) {
	deepStack(200)
	return json.Marshal(b.Inner)
}

func (b *busybody) UnmarshalJSON(data []byte) error {
	runtime.Gosched()
	deepStack(200)
	return json.Unmarshal(data, &b.Inner)
}

func busyWork(t *testing.T, rounds int) {
	type document struct {
		Trees  map[string]*engines.Tree
		Bodies []busybody
		Any    []any
		Ints   [][]int32
	}
	onGoroutines(8, func(i int) {
		g := engines.NewGenerator(uint64(i))
		for range rounds {
			roundTrip(t, g, reflect.TypeFor[[]document]())
			func() {
				defer func() { _ = recover() }()
				t.Errorf("no panic, but %v", json.Unmarshal([]byte(`{"a":[[1]]}`), new(map[string][][]exploding)))
			}()
		}
	})
}

func TestStressUnderACheckedCollector(t *testing.T) {
	if engines.InChild(t, "GOGC=1", "GODEBUG=gccheckmark=1,clobberfree=1") {
		engines.Each(t, func(t *testing.T) { busyWork(t, 6) })
	}
}

// Signals arrive in machine code, which the runtime cannot name or unwind.
func TestStressUnderTheProfilerAndTheTracer(t *testing.T) {
	if !engines.InChild(t) { // the test binary may be using both itself
		return
	}
	runtime.SetCPUProfileRate(5000)
	if err := pprof.StartCPUProfile(io.Discard); err != nil {
		t.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	if err := trace.Start(io.Discard); err != nil {
		t.Fatal(err)
	}
	defer trace.Stop()
	engines.CollectConstantly(t)
	_, texts, _ := logRecords()
	long := append(append([]byte("["), bytes.Join(texts, []byte(","))...), ']')
	engines.Each(t, func(t *testing.T) {
		busyWork(t, 10)
		onGoroutines(4, func(int) {
			for range 4 {
				var records []logRecord
				err := machjson.Unmarshal(long, &records)
				if again, _ := machjson.Marshal(records); err != nil || !bytes.Equal(again, long) {
					t.Errorf("the records changed: %v", err)
				}
				runtime.Stack(make([]byte, 1<<16), true)
			}
		})
	})
}
