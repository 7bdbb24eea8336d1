package machjson_test

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type logRecord struct {
	ID      int64    `json:"id"`
	Level   string   `json:"level"`
	Message string   `json:"message"`
	Tags    []string `json:"tags"`
	Millis  float64  `json:"millis"`
	Client  struct {
		Address string `json:"address"`
		Agent   string `json:"agent"`
	} `json:"client"`
}

// logRecords returns about a megabyte of records, as values and as text.
func logRecords() (values []logRecord, texts [][]byte, size int64) {
	values = make([]logRecord, 4096)
	for i := range values {
		r := &values[i]
		r.ID, r.Level, r.Millis, r.Tags = int64(i)*7919, "info", float64(i)/8, []string{"api", fmt.Sprint("shard-", i%16)}
		r.Message = fmt.Sprintf("GET /orders/%d for größe %s", i, strings.Repeat("x", i%90))
		r.Client.Address, r.Client.Agent = fmt.Sprint("10.0.0.", i%256), "Mozilla/5.0 (X11; Linux x86_64)"
		text, _ := machjson.Marshal(r)
		texts, size = append(texts, text), size+int64(len(text))+1
	}
	return values, texts, size
}

// repeatedly reads as before, then text n times, then after, without holding it all.
func repeatedly(before string, text []byte, n int, after string) io.Reader {
	parts := []io.Reader{strings.NewReader(before)}
	for range n {
		parts = append(parts, bytes.NewReader(text))
	}
	return io.MultiReader(append(parts, strings.NewReader(after))...)
}

// A gauge finds the most heap memory in use at the moments it is asked.
type gauge struct {
	calls int
	peak  uint64
}

func (g *gauge) tick() {
	if g.calls++; g.calls%4096 == 0 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		g.peak = max(g.peak, sample[0].Value.Uint64())
	}
}

// largeJobs returns each way to pass the given number of megabytes of records.
func largeJobs(megabytes int) (jobs map[string]func(*gauge) error, size int64) {
	values, texts, size := logRecords()
	rounds := int(int64(megabytes) << 20 / size)
	asLines, asElements := append(bytes.Join(texts, []byte("\n")), '\n'), append(bytes.Join(texts, []byte(",")), ',')
	drain := func(g *gauge, seq iter.Seq2[logRecord, error]) error {
		for _, err := range seq {
			if g.tick(); err != nil {
				return err
			}
		}
		return nil
	}
	each := func(g *gauge, f func(i int) bool) {
		for i := 0; i < rounds*len(values) && f(i%len(values)); i++ {
			g.tick()
		}
	}
	return map[string]func(*gauge) error{
		"Unmarshal": func(g *gauge) (err error) {
			each(g, func(i int) bool { err = machjson.Unmarshal(texts[i], new(logRecord)); return err == nil })
			return err
		},
		"Lines": func(g *gauge) error { return drain(g, machjson.Lines[logRecord](repeatedly("", asLines, rounds, ""))) },
		"LinesParallel": func(g *gauge) error {
			return drain(g, machjson.Lines[logRecord](repeatedly("", asLines, rounds, ""), machjson.Parallel()))
		},
		"Elements": func(g *gauge) error {
			return drain(g, machjson.Elements[logRecord](repeatedly(`{"rows":[`, asElements, rounds, "{}]}"), "rows"))
		},
		"ElementsParallel": func(g *gauge) error {
			return drain(g, machjson.Elements[logRecord](repeatedly(`{"rows":[`, asElements, rounds, "{}]}"), "rows", machjson.Parallel()))
		},
		"ElementsAfterAHugeSibling": func(g *gauge) error {
			sibling := io.TeeReader(repeatedly(`{"skip":[[`, asElements, rounds, `{}]],"rows":[{}]}`), writerFunc(func(p []byte) (int, error) {
				g.calls = -1
				g.tick()
				return len(p), nil
			}))
			return drain(g, machjson.Elements[logRecord](sibling, "rows"))
		},
		"Marshal": func(g *gauge) (err error) {
			each(g, func(i int) bool { _, err = machjson.Marshal(&values[i]); return err == nil })
			return err
		},
		"EncodeSeq": func(g *gauge) error {
			return machjson.EncodeSeq(io.Discard, func(yield func(logRecord) bool) {
				each(g, func(i int) bool { return yield(values[i]) })
			})
		},
	}, int64(rounds) * size
}

func TestLargeDataTakesConstantMemory(t *testing.T) {
	if !engines.InChild(t, "GOGC=25", "GOMAXPROCS=2") { // where no other test's data is on the heap
		return
	}
	jobs, size := largeJobs(32)
	for _, name := range []string{"Lines", "LinesParallel", "Elements", "ElementsParallel", "ElementsAfterAHugeSibling", "EncodeSeq"} {
		runtime.GC()
		var g gauge
		if err := jobs[name](&g); err != nil || g.peak == 0 || g.peak > uint64(size)*2/3 {
			t.Errorf("%s: %v, with %d bytes on the heap", name, err, g.peak)
		}
	}
}

// BenchmarkLargeData passes 1 GB through each iterator in one go, and reports its peak memory. Its
// speed beside Unmarshal or Marshal on the same records comes from short turns, which noise hits alike.
func BenchmarkLargeData(b *testing.B) {
	jobs, size := largeJobs(1024)
	turns, _ := largeJobs(16)
	timed := func(b *testing.B, job func(*gauge) error, g *gauge) float64 {
		start := time.Now()
		if err := job(g); err != nil {
			b.Fatal(err)
		}
		return time.Since(start).Seconds()
	}
	for _, pair := range [][2]string{
		{"Lines", "Unmarshal"}, {"LinesParallel", "Lines"}, {"Elements", "Unmarshal"}, {"ElementsParallel", "Elements"}, {"EncodeSeq", "Marshal"},
	} {
		b.Run(pair[0], func(b *testing.B) {
			b.SetBytes(size)
			var g gauge
			for b.Loop() {
				timed(b, jobs[pair[0]], &g)
			}
			ratios := make([]float64, 21)
			for i := range ratios {
				ratios[i] = timed(b, turns[pair[1]], new(gauge)) / timed(b, turns[pair[0]], new(gauge))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "x-"+pair[1])
			b.ReportMetric(float64(g.peak)/(1<<20), "peak-heap-MB")
		})
	}
}
