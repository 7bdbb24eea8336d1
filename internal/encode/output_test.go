package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// own returns what Marshal does, on a state that the pool cannot drop.
func (e *State) own(t *testing.T, root *Root, v any) []byte {
	t.Helper()
	b, err := e.encode(e.beginOwned(&root.compact), root, v)
	if err != nil {
		t.Fatal(err)
	}
	return e.finishOwned(b, &root.compact)
}

func TestResultsOfChangingSize(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		e, root := Standard.acquire(records(0))
		var results, wanted [][]byte
		for _, n := range []int{1, 100, 100, 100, 104, 300, 1, 12000, 12000, 12000, 15000, 2, 2000, 2000, 2000, 0} {
			want, _ := json.Marshal(records(n))
			results, wanted = append(results, e.own(t, root, records(n))), append(wanted, want)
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
	o := output{host: Standard.Host}
	hint := sizeHint{last: 1e6, expected: 1e6}
	o.prepareNext(hint.expected + MaxReserve)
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
			text, _ := Standard.Marshal(v)
			exactFit := make([]byte, 0, len(text))
			for name, c := range map[string]struct {
				want float64
				call func()
			}{
				"Marshal": {1, func() { _, _ = Standard.Marshal(v) }},
				"Append":  {0, func() { _, _ = Standard.Append(exactFit, v) }},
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
	if err := Standard.writeInPieces(&w, v); err != nil || w.String() != string(want)+"\n" {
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
		if err := with(0).writeInPieces(&w, records(9000)); !errors.Is(err, io.ErrClosedPipe) || w.calls != 2 {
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
			if err := Standard.writeInPieces(&w, v); err != nil || w.largest > pieceSize {
				t.Errorf("case %d: a piece of %d bytes, error %v", i, w.largest, err)
			}
		}
	})
}
