package scan

import (
	"os"
	"strings"
	"testing"
)

// BenchmarkDocument times each pass over the file named by SCAN_BENCH_FILE, or a made-up one.
func BenchmarkDocument(b *testing.B) {
	const record = `{"id": 48213, "name": "Marta Lindqvist", "tags": ["神话", "a\tb"], "score": -4.75, "ok": true}`
	doc := []byte("[" + strings.Repeat(record+",\n", 999) + record + "]")
	if name := os.Getenv("SCAN_BENCH_FILE"); name != "" {
		var err error
		if doc, err = os.ReadFile(name); err != nil {
			b.Fatal(err)
		}
	}
	compact, _, _ := Compact(nil, doc, false)
	text, dst := string(doc), make([]byte, 0, 16*len(doc))
	for _, job := range []struct {
		name string
		run  func()
	}{
		{"Valid", func() { Valid(doc) }},
		{"SkipLoose", func() { SkipLoose(doc, 0) }},
		{"Compact", func() { Compact(dst, doc, false) }},
		{"Indent", func() { Indent(dst, doc, "", "  ") }},
		{"AppendIndented", func() { AppendIndented(dst, compact, "", "  ") }},
		{"ValidUTF8", func() { ValidUTF8(doc) }},
		{"AppendQuoted", func() { AppendQuoted(dst, text, EscapeHTML|EscapeSeparators|EscapeInvalid) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.SetBytes(int64(len(doc)))
			for b.Loop() {
				job.run()
			}
		})
	}
}
