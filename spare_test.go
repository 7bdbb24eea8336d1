package machjson_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/easyjson/jwriter"
	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/json"
)

// Vector code copies more than it needs, and some results lie in memory that was not cleared.
// Neither may show in the capacity of what a caller gets.
func TestSpareCapacityShowsNothingForeign(t *testing.T) {
	foreign := strings.Repeat("S", 100)
	beforeForeign := func(text string) string { return (text + foreign)[:len(text)] }
	formatted := func(text string, format func(*bytes.Buffer, []byte)) [][]byte {
		doc := `[{"a":"` + text + `"},"` + text + "\"]\n"
		fresh, used := new(bytes.Buffer), bytes.NewBuffer(make([]byte, 0, 1<<10))
		for _, dst := range []*bytes.Buffer{fresh, used} {
			format(dst, []byte(doc + foreign)[:len(doc)])
		}
		return [][]byte{fresh.Bytes(), used.Bytes()}
	}
	for name, results := range map[string]func(text string) [][]byte{
		"EncodeInto": func(text string) [][]byte {
			buffer, node := make([]byte, 0, 1<<10), ast.NewString(text)
			_ = encoder.EncodeInto(&buffer, []any{&node, text}, 0)
			return [][]byte{buffer, encoder.HTMLEscape(make([]byte, 0, 1<<10), []byte(text + foreign)[:len(text)])}
		},
		"Node": func(text string) [][]byte {
			small, large := ast.NewObject(nil), ast.NewRaw(`{"a":1`+strings.Repeat(" ", 1<<14)+`}`)
			_, _ = small.Set(text, ast.NewString(text))
			_, _ = large.Set(text, ast.NewString(text))
			first, _ := small.MarshalJSON()
			second, _ := large.MarshalJSON()
			return [][]byte{first, second}
		},
		"Set": func(text string) [][]byte {
			out, _ := machjson.Set([]byte(`{}`), text, text, text)
			return [][]byte{out}
		},
		"Writer": func(text string) [][]byte {
			var w jwriter.Writer
			w.String(text)
			return [][]byte{w.Buffer.Buf}
		},
		"Indent": func(text string) [][]byte {
			return formatted(text, func(dst *bytes.Buffer, src []byte) { _ = json.Indent(dst, src, "", " ") })
		},
		"Compact": func(text string) [][]byte {
			return formatted(text, func(dst *bytes.Buffer, src []byte) { _ = json.Compact(dst, src) })
		},
		"HTMLEscape": func(text string) [][]byte { return formatted(text, json.HTMLEscape) },
	} {
		for length := range 200 {
			for _, last := range []string{"a", "<", "é"} {
				for _, out := range results(beforeForeign(strings.Repeat("a", length) + last)) {
					if len(out) == 0 || bytes.Contains(out[:cap(out)], []byte("S")) {
						t.Fatalf("%s leaves %q after %q", name, bytes.TrimRight(out[len(out):cap(out)], "\x00"), out)
					}
				}
			}
		}
	}
}
