package encode

import (
	"encoding/json"
	"fmt"
	"io"
	"testing"
)

func measure(b *testing.B, name string, size int, call func() error) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(size))
		b.ReportAllocs()
		for b.Loop() {
			if err := call(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkSizes shows whether time and memory per byte depend on the size of the result.
func BenchmarkSizes(b *testing.B) {
	for _, n := range []int{1, 10, 100, 1e4, 1e5, 1e6} {
		v := records(n)
		room, _ := Standard.Marshal(v)
		_, _ = Standard.Marshal(v) // the second result of a size sets the hint
		measure(b, fmt.Sprint("Marshal/", n), len(room), func() error { _, err := Standard.Marshal(v); return err })
		measure(b, fmt.Sprint("Append/", n), len(room), func() error { _, err := Standard.Append(room[:0], v); return err })
	}
}

func BenchmarkIndented(b *testing.B) {
	v, in := records(2000), Indentation{Indent: "  "}
	text, _ := Standard.MarshalIndent(v, in)
	std := json.NewEncoder(io.Discard)
	std.SetIndent(in.Prefix, in.Indent)
	measure(b, "MarshalIndent/machjson", len(text), func() error { _, err := Standard.MarshalIndent(v, in); return err })
	measure(b, "MarshalIndent/std", len(text), func() error { _, err := json.MarshalIndent(v, in.Prefix, in.Indent); return err })
	measure(b, "SetIndent/machjson", len(text), func() error { err, _ := Standard.Write(io.Discard, v, &in); return err })
	measure(b, "SetIndent/std", len(text), func() error { return std.Encode(v) })
}
