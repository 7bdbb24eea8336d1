package jwriter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/engines"
)

func written(w *Writer) string {
	text, err := w.BuildBytes()
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func TestFloatsAreWrittenAsPercentG(t *testing.T) {
	g := engines.NewGenerator(1)
	values := []float64{0, 1e-4, math.Nextafter(1e-4, 0), 1e6, math.Nextafter(1e6, 0), 999999.97, 1234567, 1e21, -1e100}
	for range 20000 {
		values = append(values, g.Float())
	}
	var w Writer
	for _, f := range values {
		if w.Float64(f); written(&w) != strconv.FormatFloat(f, 'g', -1, 64) {
			t.Fatalf("float64 %v", f)
		}
		if math.Abs(f) > math.MaxFloat32 {
			continue
		}
		if w.Float32(float32(f)); written(&w) != strconv.FormatFloat(float64(float32(f)), 'g', -1, 32) {
			t.Fatalf("float32 %v", f)
		}
	}
}

func TestEveryNumberMethod(t *testing.T) {
	for name := range strings.FieldsSeq("Int Int8 Int16 Int32 Int64 Uint Uint8 Uint16 Uint32 Uint64 Float32 Float64") {
		for suffix, want := range map[string]string{"": `100`, "Str": `"100"`} {
			var w Writer
			method := reflect.ValueOf(&w).MethodByName(name + suffix)
			method.Call([]reflect.Value{reflect.ValueOf(100).Convert(method.Type().In(0))})
			if got := written(&w); got != want {
				t.Errorf("%s%s wrote %s", name, suffix, got)
			}
		}
	}
}

// Each special character is tried at each place of each length that has a path of its own.
func TestStrings(t *testing.T) {
	escapes := map[string]string{
		"x": "x", `"`: `\"`, `\`: `\\`, "\n": `\n`, "\b": `\u0008`, "\f": `\u000c`, "\x00": `\u0000`, "\x7f": "\x7f",
		"<": `\u003c`, ">": `\u003e`, "&": `\u0026`, "é": "é", "\u2029": `\u2029`, "\xff": `\ufffd`,
	}
	for n := range shortString + 8 {
		for at := range n + 1 {
			before, after := strings.Repeat("a", at), strings.Repeat("b", n-at)
			for char, escape := range escapes {
				w := Borrow()
				if w.NoEscapeHTML = n%2 == 0 && at%2 == 0; w.NoEscapeHTML && strings.ContainsAny(char, "<>&") {
					escape = char
				}
				w.String(before + char + after)
				if got, _ := Finish(w); string(got) != `"`+before+escape+after+`"` {
					t.Fatalf("%q: got %s", before+char+after, got)
				}
			}
		}
	}
}

func TestLongOutput(t *testing.T) {
	for _, w := range []*Writer{{}, Borrow()} {
		var want strings.Builder
		for n := range 60 {
			s := strings.Repeat("a\"", n*n*8)
			w.String(s)
			w.Base64Bytes([]byte(s))
			w.Int(n)
			quoted, _ := json.Marshal(s)
			encoded, _ := json.Marshal([]byte(s))
			fmt.Fprintf(&want, "%s%s%d", quoted, encoded, n)
		}
		if w.Size() != want.Len() || written(w) != want.String() {
			t.Error("the text differs")
		}
	}
}

// A method can look at all of Buffer.Buf, which must hold nothing but the text of its own call.
func TestSpareCapacityShowsNothingElse(t *testing.T) {
	g := engines.NewGenerator(1)
	for n := range 700 {
		for _, w := range []*Writer{Borrow(), {}} {
			mine := strings.Repeat([]string{"m", "<", "é"}[n%3], n*n%5000) + "NEIGHBOUR"
			w.String(mine[:len(mine)-len("NEIGHBOUR")])
			if all := string(w.Buffer.Buf[:cap(w.Buffer.Buf)]); strings.ContainsAny(all, "NZ") {
				t.Fatalf("round %d: the buffer holds %q", n, strings.Trim(all[len(w.Buffer.Buf):], "\x00"))
			}
			w.String(strings.Repeat("Z", n*7%3000) + "\n"[:n%2])
			w.Float64(g.Float())
			if n%5 == 0 {
				w.fail(io.EOF)
			}
			var text []byte
			if home := w.home; home == nil {
				text, _ = w.BuildBytes()
			} else if text, _ = Finish(w); strings.Trim(string(home[:cap(home)]), "\x00") != "" {
				t.Fatalf("round %d: text is left in the pool", n)
			}
			if strings.Contains(string(text[len(text):cap(text)]), "N") {
				t.Fatalf("round %d: the result has %q to spare", n, text[len(text):cap(text)])
			}
		}
	}
}

func TestAnyIsWrittenAsByEncodingJSON(t *testing.T) {
	for _, v := range []any{
		nil, "<\b", 1e6, 1e-7, true, -1, int64(2), uint8(3), []any(nil), map[string]any(nil), (*int)(nil),
		[]any{map[string]any{"b": 1.5, "<": nil, "a": []any{}}, []int{1}}, struct{ A []byte }{[]byte("x")},
	} {
		w := Writer{NoEscapeHTML: true}
		w.Buffer.Buf = AppendAny(&w, nil, v)
		if want, _ := json.Marshal(v); written(&w) != string(want) {
			t.Errorf("want %s", want)
		}
	}
}

func TestTheFirstErrorSticks(t *testing.T) {
	var w Writer
	w.Raw(nil, nil)
	w.Base64Bytes(nil)
	w.RawText([]byte("a"), nil)
	w.Bool(true)
	if got := written(&w); got != `nullnull"a"true` {
		t.Errorf("got %s", got)
	}
	w.RawText(nil, io.ErrClosedPipe)
	w.Float32Str(float32(math.NaN()))
	_, fromBytes := w.BuildBytes()
	_, fromDump := w.DumpTo(io.Discard)
	_, fromReader := w.ReadCloser()
	for _, err := range []error{fromBytes, fromDump, fromReader} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

func TestASmallValueNeedsOnlyItsFirstChunk(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		var w Writer
		w.RawString(`{"name":`)
		w.String("Ada")
		w.RawString(`,"note":`)
		w.String("a\n")
		w.RawByte('}')
		if text, err := w.BuildBytes(); string(text) != `{"name":"Ada","note":"a\n"}` || err != nil {
			t.Errorf("got %s, %v", text, err)
		}
	})
	if allocations != 1 {
		t.Errorf("%v allocations", allocations)
	}
}
