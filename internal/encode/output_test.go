package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type record struct {
	ID     int               `json:"id"`
	Name   string            `json:"name"`
	Score  float64           `json:"score"`
	Tags   []string          `json:"tags,omitempty"`
	Labels map[string]string `json:"labels,omitempty"`
}

func records(n int) *[]record {
	list := make([]record, n)
	labels := map[string]string{"tier": "web", "zone": "north"}
	for i := range list {
		list[i] = record{i, "a name of ordinary length", float64(i) / 7, []string{"one", "two"}, labels}
	}
	return &list
}

// rootFor is the second half of acquire, for tests that hold on to an encoder.
func (e *encoder) rootFor(v any) *rootType {
	root := e.rootSlot(v)
	if !root.isFor(v, e.profile) {
		root.reset(v, e.profile)
	}
	return root
}

// own returns what Marshal does, on an encoder that the pool cannot drop.
func (e *encoder) own(t *testing.T, v any) []byte {
	t.Helper()
	root := e.rootFor(v)
	b, err := e.encode(e.beginOwned(&root.compact), root, v)
	if err != nil {
		t.Fatal(err)
	}
	return e.finishOwned(b, &root.compact)
}

func TestResultsOfChangingSize(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		e, _ := Settings{Options: Standard}.acquire(nil)
		var results, wanted [][]byte
		for _, n := range []int{1, 100, 100, 100, 104, 300, 1, 12000, 12000, 12000, 15000, 2, 2000, 2000, 2000, 0} {
			want, _ := json.Marshal(records(n))
			results, wanted = append(results, e.own(t, records(n))), append(wanted, want)
			if cap(e.scratch) > standardLimit {
				t.Fatalf("after %d records the encoder keeps %d bytes", n, cap(e.scratch))
			}
		}
		for i, got := range results {
			if !bytes.Equal(got, wanted[i]) || cap(got) != len(got) {
				t.Errorf("result %d is wrong, or shows %d bytes of stale memory", i, cap(got)-len(got))
			}
		}
	})
}

func TestHintRisesOnlyAfterRepeatedLargeResults(t *testing.T) {
	var hint sizeHint
	for _, step := range []struct{ size, expected int }{
		{100, 0}, {100, 100}, {1e6, 100}, {100, 100}, {1e6, 100}, {1e6, 1e6}, {100, 100},
	} {
		if hint.record(step.size); hint.expected != step.expected {
			t.Fatalf("after %d the hint is %d, want %d", step.size, hint.expected, step.expected)
		}
	}
}

func TestSmallResultLeavesALargeAllocation(t *testing.T) {
	var o output
	hint := sizeHint{last: 1e6, expected: 1e6}
	o.prepareNext(hint.expected + maxReserve)
	large := append(o.beginOwned(&hint), "small"...)
	if cap(large) < 1e6 {
		t.Fatalf("the result starts in %d bytes", cap(large))
	}
	if result := o.finishOwned(large, &hint); string(result) != "small" || &result[0] == &large[0] {
		t.Errorf("the result %q holds the whole allocation", result)
	}
}

func TestAllocationsAtASteadySize(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops items at random")
	}
	// A collection, or the change of processors in AllocsPerRun, would make the pool allocate.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	engines.Each(t, func(t *testing.T) {
		for _, n := range []int{1, 50, 12000} {
			v := records(n)
			text, _ := Marshal(v, Standard)
			exactFit := make([]byte, 0, len(text))
			for name, c := range map[string]struct {
				want float64
				call func()
			}{
				"Marshal": {1, func() { _, _ = Marshal(v, Standard) }},
				"Append":  {0, func() { _, _ = Append(exactFit, v, Standard) }},
			} {
				for range 2 + 2*mapsBeforeShapes/n {
					c.call()
				}
				if got := testing.AllocsPerRun(1, c.call); got != c.want {
					t.Errorf("%s of %d records allocates %v times, want %v", name, n, got, c.want)
				}
			}
		}
	})
}

type pieceRecorder struct {
	bytes.Buffer
	largest, calls, failAt int
}

func (r *pieceRecorder) Write(b []byte) (int, error) {
	if r.calls++; r.calls == r.failAt {
		return 0, io.ErrClosedPipe
	}
	r.largest = max(r.largest, len(b))
	return r.Buffer.Write(b)
}

func expectInPieces(t *testing.T, v any) {
	t.Helper()
	var w pieceRecorder
	want, _ := json.Marshal(v)
	if err := (Settings{Options: Standard}).WriteInPieces(&w, v); err != nil || w.String() != string(want)+"\n" {
		t.Fatalf("%T: wrong output, error %v", v, err)
	}
	if w.largest > 3*pieceSize {
		t.Errorf("%T: a piece of %d bytes", v, w.largest)
	}
}

func TestWriteInPieces(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for _, v := range []any{nil, records(1), records(9000), [][]byte{make([]byte, 1<<20)}, make([]struct{}, 1<<18)} {
			expectInPieces(t, v)
		}
		w := pieceRecorder{failAt: 2}
		if err := (Settings{Options: 0}).WriteInPieces(&w, records(9000)); !errors.Is(err, io.ErrClosedPipe) || w.calls != 2 {
			t.Errorf("a failing writer gives %v and is called %d times", err, w.calls)
		}
	})
}

func TestMapsOfChangingShape(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		g := engines.NewGenerator(3)
		var build func(depth int) any
		build = func(depth int) any {
			m := map[string]any{}
			for range 1 + g.IntN(engines.Pick(g, 2, 2, 2, 2, 9)) {
				// These keys share a place, so nested maps compete for one slot.
				if key := fmt.Sprintf("k%dk", g.IntN(9)); depth > 0 {
					m[key] = build(depth - 1)
				} else {
					m[key] = key
				}
			}
			return m
		}
		for range 200 {
			expectStandard(t, build(4))
		}
		for _, prefix := range []string{"", "a shared prefix ", "\x00"} {
			m := map[string]int{"": 0}
			for i := range 700 {
				m[prefix+strings.Repeat("\x00", g.IntN(12))+g.String()] = i
			}
			expectStandard(t, m)
			delete(m, "")
			expectStandard(t, m)
		}
	})
}

var freshTypes int

// freshStruct returns a pointer to a value of a type that no encoder has met.
func freshStruct() any {
	freshTypes++
	field := reflect.StructField{Name: fmt.Sprint("Fresh", freshTypes), Type: reflect.TypeFor[int]()}
	return reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface()
}

func TestTypesCompileOnlyWhenHot(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	e, _ := Settings{Options: 0}.acquire(nil)
	hot, touched := freshStruct(), freshStruct()
	isCompiled := func(v any) bool { return e.readyCode(e.rootFor(v).node.Elem) != nil }
	if e.own(t, hot); isCompiled(hot) {
		t.Error("one small call compiled its type")
	}
	for range hotEnough / callHeat {
		e.own(t, hot)
	}
	Pretouch(e.rootFor(touched).node.Type, false)
	if !isCompiled(hot) || !isCompiled(touched) {
		t.Errorf("compiled when hot: %v, when pretouched: %v", isCompiled(hot), isCompiled(touched))
	}
}

type selfCodedInt int

func (n selfCodedInt) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `"#%d"`, int(n)), nil }

func TestListsOfMethodsStayInGo(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	type half struct {
		A selfCodedInt
		B string
	}
	type third struct {
		A    selfCodedInt
		B, C string
	}
	type holder struct {
		Halves []half
		Each   [2]*selfCodedInt
	}
	for v, wantCode := range map[any]bool{
		&[]selfCodedInt{1, 2}:   false,
		&[]*half{{1, "b"}, nil}: false,
		&[]third{{1, "b", "c"}}: true,
		&holder{[]half{{1, "b"}}, [2]*selfCodedInt{new(selfCodedInt(2))}}: true,
	} {
		Pretouch(reflect.TypeOf(v), false)
		e, _ := Settings{Options: 0}.acquire(nil)
		if hasCode := e.readyCode(e.rootFor(v).node.Elem) != nil; hasCode != wantCode {
			t.Errorf("%T: compiled is %v", v, hasCode)
		}
		if want, err := json.Marshal(v); err != nil || !bytes.Equal(e.own(t, v), want) {
			t.Errorf("%T: got %s, want %s; %v", v, e.own(t, v), want, err)
		}
	}
}

// Where room has not been reserved, append replaces a full buffer with a larger one, and does not flush it.
func TestPiecesStaySmallWhereverTheyEnd(t *testing.T) {
	type link struct{ Next *link }
	type longLink struct {
		Next *longLink `json:"a name too long to be stored as a key"`
	}
	var (
		lists, maps any
		links       *link
		longLinks   *longLink
	)
	for range 450 {
		lists, maps, links, longLinks = []any{lists}, map[string]any{"": maps}, &link{links}, &longLink{longLinks}
	}
	g := engines.NewGenerator(1)
	texts, flags, refs := map[string]string{}, map[string]any{}, map[string]*string{}
	for i := range engines.Rounds(100_000) {
		key, text := strconv.Itoa(i), strings.Repeat("x", g.IntN(8))
		texts[key], flags[key], refs[key] = text, false, &text
	}
	many := func(v any) []any { return slices.Repeat([]any{v}, engines.Rounds(1000)) }
	engines.Each(t, func(t *testing.T) {
		for i, v := range []any{
			texts, flags, refs, many(lists), many(maps), many(links), many(longLinks),
			many(slices.Repeat([]string{strings.Repeat("\x01", 30), strings.Repeat("<", 300)}, 3)),
			many(json.RawMessage(`"` + strings.Repeat("<", 1000) + `"`)),
		} {
			var w pieceRecorder
			if err := (Settings{Options: Standard}).WriteInPieces(&w, v); err != nil || w.largest > pieceSize {
				t.Errorf("case %d: a piece of %d bytes, error %v", i, w.largest, err)
			}
		}
	})
}
