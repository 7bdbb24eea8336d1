package machjson_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func listOf(item string, n int) string { return "[" + strings.Repeat(item+",", n) + item + "]" }

type wideRecord struct {
	Padding [64]int64
	Kids    []wideRecord
	Names   []string
	By      map[string]wideRecord
	Next    *wideRecord
}

func target[T any]() any { return new(T) }

// hostileInputs has about size bytes each. Quadratic work on any of them would not end in time.
func hostileInputs(size int) map[string]struct {
	doc    string
	target func() any
} {
	deepMismatches := size / 256 // Go 1.27's encoding/json spends the whole depth on each
	var manyKeys, collidingKeys strings.Builder
	for i := range size / 24 {
		fmt.Fprintf(&manyKeys, `"%d":0,`, i)
		fmt.Fprintf(&collidingKeys, `"Padding_%d_ng":0,`, i) // the same start, end and nearly the same length
	}
	return map[string]struct {
		doc    string
		target func() any
	}{
		"escapes":         {`"` + strings.Repeat(`\n\u00e9\ud83d`, size/14) + `"`, target[string]},
		"invalid UTF-8":   {listOf("\"\xff\xff\xff\xff\"", size/7), target[[]string]},
		"long strings":    {listOf(`"`+strings.Repeat("x", 4000)+`\n"`, size/4000), target[[]string]},
		"huge integer":    {strings.Repeat("9", size), target[int]},
		"huge fraction":   {"0." + strings.Repeat("1", size), target[float64]},
		"huge exponent":   {"1e-" + strings.Repeat("9", size), target[any]},
		"many keys":       {"{" + manyKeys.String() + `"":0}`, target[map[string]int]},
		"colliding keys":  {"{" + collidingKeys.String() + `"":0}`, target[wideRecord]},
		"repeated keys":   {"{" + strings.Repeat(`"Names":["a"],"By":null,`, size/24) + `"":0}`, target[wideRecord]},
		"mismatches":      {listOf(`"x"`, size/4), target[[]int]},
		"deep mismatches": {strings.Repeat(`{"Next":`, 5000) + `{"Names":` + listOf("1", deepMismatches) + strings.Repeat("}", 5001), target[wideRecord]},
		"bad keys":        {"{" + strings.Repeat(`"x":0,`, size/6) + `"1":0}`, target[map[int]int]},
		"deep lists":      {strings.Repeat(`{"Kids":[`, 4000) + strings.Repeat("]}", 4000), target[wideRecord]},
		"deep maps":       {strings.Repeat(`{"By":{"":`, 4000) + "{}" + strings.Repeat("}}", 4000), target[wideRecord]},
		"deep any":        {strings.Repeat(`[{"":`, 4000) + "0" + strings.Repeat("}]", 4000), target[any]},
		"tiny":            {`{"Kids":[{"Names":["a"],"Next":{}}]}`, target[wideRecord]},
	}
}

func TestAllocationStaysNearEncodingJSON(t *testing.T) {
	const multiple, allowance = 4, 64 << 10
	size := 1 << 20
	if testing.Short() {
		size = 1 << 17
	}
	inputs := hostileInputs(size)
	teacher := []byte(`{"Kids":` + listOf(`{"Names":["a"],"Next":{},"Kids":[{}]}`, 2000) + `,"Names":` + listOf(`"name"`, 50_000) + "}")
	engines.Each(t, func(t *testing.T) {
		for name, c := range inputs {
			doc := []byte(c.doc)
			_ = json.Unmarshal([]byte("0"), c.target()) // plans and compiles
			for range 3 {
				_ = json.Unmarshal(teacher, new(wideRecord))
			}
			var gotErr, wantErr error
			got := allocated(func() { gotErr = json.Unmarshal(doc, c.target()) })
			want := allocated(func() { wantErr = std.Unmarshal(doc, c.target()) })
			if (gotErr == nil) != (wantErr == nil) || got > multiple*max(want, uint64(len(doc)))+allowance {
				t.Errorf("%s: %d bytes against %d, for %d of input; %v", name, got, want, len(doc), gotErr)
			}
		}
	})
}

// A nesting decodes itself by calling the library again, so each level holds a state of its own.
type nesting struct{ inner []nesting }

var reenter func([]byte, any) error

func (n *nesting) UnmarshalJSON(data []byte) error { return reenter(data, &n.inner) }

func TestRecursiveMethodAtFullDepth(t *testing.T) {
	const depth = 10_000
	doc := []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))
	var want nesting
	reenter = std.Unmarshal
	const stdDepth = 500 // its cost for each level grows with the depth, so this flatters it
	perLevel := allocated(func() { _ = reenter(doc[depth-stdDepth:depth+stdDepth], &want) }) / stdDepth
	reenter = json.Unmarshal
	engines.Each(t, func(t *testing.T) {
		var err error
		runtime.GC()
		runtime.GC() // empties the pools
		if got := allocated(func() { err = reenter(doc, new(nesting)) }) / depth; err != nil || got > 4*perLevel {
			t.Errorf("%d bytes for each level against %d; %v", got, perLevel, err)
		}
	})
}

func TestStreamStopsAtMaxValueBytes(t *testing.T) {
	for _, start := range []string{`"`, `[`, `1`} {
		read := 0
		endless := io.MultiReader(strings.NewReader(start), readerFunc(func(p []byte) (int, error) {
			read += len(p)
			return copy(p, bytes.Repeat([]byte("1"), len(p))), nil
		}))
		err := machjson.Config{MaxValueBytes: 1 << 20}.Froze().NewDecoder(endless).Decode(new(any))
		if err == nil || !strings.Contains(err.Error(), "MaxValueBytes") || read > 2<<20 {
			t.Errorf("%s: %v after %d bytes", start, err, read)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
