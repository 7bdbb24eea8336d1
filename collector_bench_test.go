package machjson_test

import (
	"bytes"
	"runtime"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/jwriter"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

// longestStop returns the upper bound of the longest wait to stop the world for a collection so far.
func longestStop(since []uint64) (bound time.Duration, counts []uint64) {
	sample := []metrics.Sample{{Name: "/sched/pauses/stopping/gc:seconds"}}
	metrics.Read(sample)
	h := sample[0].Value.Float64Histogram()
	for i, n := range h.Counts {
		if since != nil && n > since[i] {
			bound = time.Duration(h.Buckets[i+1] * float64(time.Second))
		}
	}
	return bound, h.Counts
}

// BenchmarkCollectorDelay reports how long work on 100 MB keeps the garbage collector waiting.
func BenchmarkCollectorDelay(b *testing.B) {
	const size = 100 << 20
	_, texts, _ := logRecords()
	for name, build := range map[string]func() (string, func() any){
		"plain string":   func() (string, func() any) { return `"` + strings.Repeat("x", size) + `"`, target[string] },
		"escaped string": func() (string, func() any) { return `["` + strings.Repeat("é", size/2) + `\n"]`, target[[]string] },
		"numbers":        func() (string, func() any) { return listOf("1234567.5", size/10), target[[]float64] },
		"space":          func() (string, func() any) { return "[" + strings.Repeat(" ", size) + "]", target[[]int] },
		"records":        func() (string, func() any) { return listOf(string(texts[0]), size/len(texts[0])), target[[]logRecord] },
		"raw":            func() (string, func() any) { return listOf(`"x"`, size/4), target[json.RawMessage] },
	} {
		b.Run(name, func(b *testing.B) {
			text, fresh := build()
			doc := []byte(text)
			_, before := longestStop(nil)
			engines.CollectConstantly(b)
			for b.Loop() {
				v := fresh()
				err := json.Unmarshal(doc, v)
				if _, encodeErr := json.Marshal(v); err != nil || encodeErr != nil || !json.Valid(doc) {
					b.Fatal(err, encodeErr)
				}
			}
			bound, _ := longestStop(before)
			b.ReportMetric(bound.Seconds()*1000, "longest-wait-ms")
		})
	}
}

// BenchmarkCollectorDelayByMaps does the same for encoding a map of a million entries.
func BenchmarkCollectorDelayByMaps(b *testing.B) {
	b.Run("numbers", delayByMap[[16]int])
	b.Run("pointers", delayByMap[[16]*int])
	b.Run("strings", delayByMap[string])
}

func delayByMap[V any](b *testing.B) {
	m := map[string]V{}
	for i := range 1 << 20 {
		m[strconv.Itoa(i)] = *new(V)
	}
	_, before := longestStop(nil)
	engines.CollectConstantly(b)
	for b.Loop() {
		if _, err := json.Marshal(m); err != nil {
			b.Fatal(err)
		}
	}
	bound, _ := longestStop(before)
	b.ReportMetric(bound.Seconds()*1000, "longest-wait-ms")
}

// longestCollection collects garbage again and again while job runs. Unlike longestStop it also
// sees a collector that waits to scan a stack, but it suits only a heap with few pointers.
func longestCollection(job func() error) (longest time.Duration, err error) {
	done := make(chan error)
	go func() { done <- job() }()
	for {
		start := time.Now()
		runtime.GC()
		longest = max(longest, time.Since(start))
		select {
		case err = <-done:
			return longest, err
		default:
		}
	}
}

// copyByteByByte can be preempted anywhere, so it shows what a collection takes beside any work.
func copyByteByByte(dst, src []byte) {
	for i, c := range src { //nolint:staticcheck // copy cannot be preempted
		dst[i] = c
	}
}

// BenchmarkCollectorDelayByEntry passes one string of 100 MB through each face. It reports the
// longest collection of the median run.
func BenchmarkCollectorDelayByEntry(b *testing.B) {
	const size = 100 << 20
	for kind, build := range map[string]func() string{
		"plain":   func() string { return strings.Repeat("x", size) },
		"escaped": func() string { return strings.Repeat("é", size/2) + `\n` },
		"invalid": func() string { return strings.Repeat("x", size) + "\xff" },
	} {
		text := `["` + build() + `"]`
		doc, list := []byte(text), []string{text[2 : len(text)-2]}
		for name, job := range map[string]func() error{
			"control":       func() error { copyByteByByte(make([]byte, len(doc)), doc); return nil },
			"Unmarshal":     func() error { return json.Unmarshal(doc, new([]string)) },
			"Decoder":       func() error { return json.NewDecoder(bytes.NewReader(doc)).Decode(new(any)) },
			"MarshalIndent": func() error { _, err := json.MarshalIndent(list, "", " "); return err },
			"Get":           func() error { _, err := machjson.Get(doc, 0); return err },
			"SetRaw":        func() error { _, err := machjson.SetRaw(doc, []byte("1"), 1); return err },
			"ast":           func() error { _, err := new(ast.NewRaw(text)).MarshalJSON(); return err },
			"jlexer":        func() error { l := jlexer.Lexer{Data: doc[1:]}; _ = l.String(); return l.Error() },
			"jwriter":       func() error { var w jwriter.Writer; w.String(list[0]); return w.Error },
		} {
			b.Run(kind+"/"+name, func(b *testing.B) {
				var runs []time.Duration
				for b.Loop() {
					longest, err := longestCollection(job)
					if err != nil {
						b.Fatal(err)
					}
					runs = append(runs, longest)
				}
				slices.Sort(runs)
				b.ReportMetric(runs[len(runs)/2].Seconds()*1000, "collection-ms")
			})
		}
	}
}
