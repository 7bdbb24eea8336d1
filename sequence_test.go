package machjson_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type event struct{ N int }

// outcomes lists each record's number, or the first line of its error.
func outcomes(seq iter.Seq2[event, error]) (list []string) {
	for e, err := range seq {
		if err != nil {
			summary, _, _ := strings.Cut(err.Error(), "\n")
			list = append(list, summary)
		} else {
			list = append(list, fmt.Sprint(e.N))
		}
	}
	return list
}

func startEach(got []string, want ...string) bool {
	return slices.EqualFunc(got, want, strings.HasPrefix)
}

var errBroken = errors.New("broken pipe")

// readers gives data whole and a byte at a time.
func readers(data []byte) []io.Reader {
	return []io.Reader{bytes.NewReader(data), iotest.OneByteReader(bytes.NewReader(data)), iotest.DataErrReader(bytes.NewReader(data))}
}

var inTurnAndParallel = []machjson.SeqOption{nil, machjson.Parallel()}

func TestLines(t *testing.T) {
	const text = "{\"N\":1}\n\n  \n{\"N\":\"é\"}\n{\"N\":\n{\"N\":4} {\"N\":5}\n\ufeff{\"N\":6}\n{}\n{\"N\":7}"
	for name, data := range engines.SavedAs(text) {
		for _, option := range inTurnAndParallel {
			for _, r := range readers(data) {
				got := outcomes(machjson.Lines[event](r, option))
				if !startEach(got, "1", "line 4, column 6: expected an integer", "line 5, column 6: the input ends", "line 6, column 9: another value", "6", "0", "7") {
					t.Fatalf("%s: %q", name, got)
				}
			}
		}
	}
}

func TestLinesEdges(t *testing.T) {
	for _, option := range inTurnAndParallel {
		check := func(r io.Reader, config machjson.Config, want ...string) {
			t.Helper()
			if got := outcomes(machjson.Lines[event](r, option, machjson.WithConfig(config))); !startEach(got, want...) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		check(strings.NewReader(""), machjson.Config{})
		check(strings.NewReader("[\n"), machjson.Config{}, "line 1, column 2: the input ends before the value does; it may have been cut off; the input may be one document")
		check(strings.NewReader("{\"N\":\r1}\n{}"), machjson.Config{}, "1", "0")
		check(strings.NewReader("{\r\"N\"\r:\r1\r}\n{\r}"), machjson.Config{}, "1", "0")
		check(strings.NewReader("{\"N\":\r1}\r"), machjson.Config{}, "1")
		for _, raw := range []string{"a\r", "10%\r20%\r30%"} {
			check(strings.NewReader(`{"x":"`+raw+"\"}\n{\"N\":2}\n?"), machjson.Config{}, "line 1", "2", "line 3")
		}
		check(io.MultiReader(strings.NewReader("{\"N\":1}\n{}"), iotest.ErrReader(errBroken)), machjson.Config{}, "1", "broken pipe")
		check(strings.NewReader(`{"x":1}`), machjson.Config{DisallowUnknownFields: true}, `line 1, column 2: unknown field "x"`)
		long := `{"x":"` + strings.Repeat("y", 300_000) + `"}`
		check(strings.NewReader(long+"\n{\"N\":2}\r\n"+long), machjson.Config{MaxValueBytes: 7},
			"line 1, column 1: the line is longer than MaxValueBytes", "2", "line 3, column 1: the line is longer")
		check(strings.NewReader(long+"\n{\"N\":2}"), machjson.Config{}, "0", "2")
	}
}

func TestLinesGoOnAfterACutFirstLine(t *testing.T) {
	const first = `{"N":1,"x":["y",true]}`
	for cut := 1; cut < len(first); cut++ {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			for _, last := range []string{"", ending, ending + "{}" + ending} {
				text := first[:cut] + ending + `{"N":2}` + ending + `{"N":3}` + last
				for _, r := range readers([]byte(text)) {
					if got := outcomes(machjson.Lines[event](r)); !startEach(got[:min(3, len(got))], "line 1", "2", "3") {
						t.Fatalf("%q: %q", text, got)
					}
				}
			}
		}
	}
}

func numberedLines(n int) []byte {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, "{\"N\":%d}\n", i)
	}
	return text
}

func TestParallelLinesKeepTheirOrder(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		next := 0
		for e, err := range machjson.Lines[event](bytes.NewReader(numberedLines(50_000)), machjson.Parallel()) {
			if err != nil || e.N != next {
				t.Fatalf("record %d is %v, %v", next, e, err)
			}
			next++
		}
		if next != 50_000 {
			t.Errorf("%d records", next)
		}
	})
}

// A bubble fails if a goroutine is left blocked in it, and a live source that
// kept a record waiting would deadlock it.
func TestLinesLeakNothingAndDoNotLag(t *testing.T) {
	for _, option := range inTurnAndParallel {
		synctest.Test(t, func(t *testing.T) {
			live := make(chan string, 1)
			live <- "{\"N\":1}\n"
			for e, err := range machjson.Lines[event](channelReader(live), option) {
				if err != nil || e.N == 3 {
					break
				}
				live <- fmt.Sprintf("{\"N\":%d}\n", e.N+1)
			}
			before := runtime.NumGoroutine()
			for _, err := range machjson.Lines[event](bytes.NewReader(numberedLines(50_000)), option) {
				if err == nil {
					break
				}
			}
			if synctest.Wait(); runtime.NumGoroutine() > before {
				t.Error("goroutines are left")
			}
		})
	}
}

type channelReader chan string

func (c channelReader) Read(p []byte) (int, error) {
	text := <-c
	n := copy(p, text)
	if n < len(text) {
		c <- text[n:]
	}
	return n, nil
}

type exploding struct{}

func (*exploding) UnmarshalJSON([]byte) error { panic("from the method") }

func TestParallelLinesPanicOnTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "from the method" {
			t.Errorf("recovered %v", got)
		}
	}()
	for _, err := range machjson.Lines[exploding](strings.NewReader("1\n"), machjson.Parallel()) {
		t.Error("a record came, with", err)
	}
}

type exiting struct{}

func (*exiting) UnmarshalJSON([]byte) error { runtime.Goexit(); return nil }

func TestParallelLinesExitOnTheCaller(t *testing.T) {
	wentOn, done := false, make(chan struct{})
	go func() {
		defer close(done)
		for _, err := range machjson.Lines[exiting](strings.NewReader("1\n2\n"), machjson.Parallel()) {
			t.Errorf("a record came, with error %v", err)
		}
		wentOn = true
	}()
	if <-done; wentOn {
		t.Error("the loop lost its records in silence")
	}
}

func TestElementsTellALoneSurrogateFromABadEscape(t *testing.T) {
	strict := machjson.WithConfig(machjson.Config{UseUnicodeErrors: true})
	for doc, want := range map[string]string{`["\u0041\ud800"]`: "column 9: this escape is half", `["\u004\ud800"]`: "four hexadecimal digits"} {
		var last error
		for _, err := range machjson.Elements[string](strings.NewReader(doc), strict) {
			last = err
		}
		if last == nil || !strings.Contains(last.Error(), want) {
			t.Errorf("%s: %v", doc, last)
		}
	}
}

func TestElements(t *testing.T) {
	const doc = `{"skip": [{"a": "]"}], "d\u0061ta": [0, {"rows": [{"N": 1},` + "\n" + ` {"N": "x"}, {"N": 3}], "none": null, "one": 1}]}`
	for _, c := range []struct {
		doc  string
		path []any
		want []string
	}{
		{doc, []any{"data", 1, "rows"}, []string{"1", `line 2, column 8: expected an integer (int), but found the string "x" (at data[1].rows[1].N)`, "3"}},
		{doc, []any{"data", 1, "none"}, nil},
		{doc, []any{"data", 1, "one"}, []string{"line 2, column 46: expected an array"}},
		{doc, []any{"data", 2}, []string{"there is no such value (at data[2])"}},
		{doc, []any{"data", 1, "none", "x"}, []string{"there is no such value (at data[1].none.x)"}},
		{`{"a":{}},"b":[]}`, []any{"b"}, []string{"line 1, column 9: unexpected character ','"}},
		{doc, []any{"data", 1.5}, []string{""}},
		{doc, nil, []string{"line 1, column 1: expected an array"}},
		{"\ufeff [ ] ", nil, nil},
		{`[{"N":1},{"N":2`, nil, []string{"1", "line 1, column 16: the input ends"}},
		{`[{"N":1},]`, nil, []string{"1", "line 1, column 10: JSON does not allow a trailing comma"}},
		{`[{"N":1} {"N":2}]`, nil, []string{"1", "line 1, column 10: a comma"}},
		{"[{\"N\":1}]\n[{}]", nil, []string{"1", "line 2, column 1: another value"}},
		{`{"a":[{"N":1}],"b":[1,}`, []any{"a"}, []string{"1", "line 1, column 23: JSON does not allow a trailing comma"}},
		{`<html>`, []any{"a"}, []string{"line 1, column 1: this is HTML"}},
		{`[{"N":1},{"N":22222}]`, []any{machjson.WithConfig(machjson.Config{MaxValueBytes: 8})}, []string{"1", "machjson: the value at offset 9 is longer than MaxValueBytes"}},
	} {
		for _, r := range readers([]byte(c.doc)) {
			if got := outcomes(machjson.Elements[event](r, c.path...)); !startEach(got, c.want...) {
				t.Errorf("%s at %v:\n got %q\nwant %q", c.doc, c.path, got, c.want)
			}
		}
	}
	for _, err := range machjson.Elements[event](strings.NewReader(`{}`), "a") {
		if !errors.Is(err, ast.ErrNotExist) {
			t.Errorf("a missing key gives %v", err)
		}
	}
	for _, err := range machjson.Elements[event](io.MultiReader(strings.NewReader(`[{"N`), iotest.ErrReader(errBroken))) {
		if err != errBroken { //nolint:errorlint // it must come unchanged
			t.Errorf("a failing reader gives %v", err)
		}
	}
}

func FuzzSequences(f *testing.F) {
	f.Add([]byte("[1, {\"a\": [\"x\"]},\n2.5]\n\n{}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) > 1 && (data[0] == 0 || data[1] == 0 || data[0] > 0x7F) {
			return // not plain UTF-8
		}
		var want []std.RawMessage // encoding/json lets invalid UTF-8 pass, as Elements does if it trusts it
		wantErr := std.Unmarshal(data, &want)
		var lineLists [][]string
		for i, r := range readers(data) {
			var got []std.RawMessage
			var gotErr error
			for element, err := range machjson.Elements[std.RawMessage](r, machjson.WithConfig(machjson.Config{TrustUTF8: true})) {
				got, gotErr = append(got, element), err
			}
			if (gotErr == nil) != (wantErr == nil) || wantErr == nil && fmt.Sprintf("%s", got) != fmt.Sprintf("%s", want) {
				t.Fatalf("%q: got %s, %v; want %s, %v", data, got, gotErr, want, wantErr)
			}
			lineLists = append(lineLists, outcomes(machjson.Lines[event](readers(data)[i], inTurnAndParallel[i%2])))
			if !slices.Equal(lineLists[i], lineLists[0]) {
				t.Fatalf("%q: lines depend on the reads: %q", data, lineLists)
			}
		}
	})
}

type spacious struct{}

func (*spacious) MarshalJSON() ([]byte, error) { return []byte("[\n1\n]"), nil }

func TestEncodeSeq(t *testing.T) {
	check := func(want string, wantErr bool, write func(io.Writer) error) {
		t.Helper()
		var got strings.Builder
		if err := write(&got); (err != nil) != wantErr || got.String() != want {
			t.Errorf("got %.80q, %v; want %.80q", got.String(), err, want)
		}
	}
	floats := func(options machjson.SeqOption, values ...float64) func(io.Writer) error {
		return func(w io.Writer) error { return machjson.EncodeSeq(w, slices.Values(values), options) }
	}
	check("[]\n", false, floats(nil))
	check("", false, floats(machjson.AsLines()))
	check("[1,2.5]\n", false, floats(nil, 1, 2.5))
	check("[1", true, floats(nil, 1, math.NaN(), 3))
	check("[null]\n", false, floats(machjson.WithConfig(machjson.Config{EncodeNullForInfOrNan: true}), math.NaN()))
	check(strings.Repeat("0\n", 100_000), false, floats(machjson.AsLines(), make([]float64, 100_000)...))
	check("[1]\n", false, func(w io.Writer) error {
		return machjson.EncodeSeq(w, slices.Values([]spacious{{}}), machjson.AsLines())
	})

	check("[\"\uFFFD\"]\n", false, func(w io.Writer) error {
		return machjson.EncodeSeq(w, slices.Values([]std.RawMessage{[]byte("\"\xff\"")}), machjson.WithConfig(machjson.Config{}))
	})

	endless := func(yield func(int) bool) {
		for yield(1) {
		}
	}
	if err := machjson.EncodeSeq(writerFunc(func([]byte) (int, error) { return 0, errBroken }), endless); err != errBroken { //nolint:errorlint // it must come unchanged
		t.Errorf("a failing writer gives %v", err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestFlushInPieces(t *testing.T) {
	g := engines.NewGenerator(3)
	value := make([]any, 8000)
	for i := range value {
		value[i] = []any{g.String(), []int{}, map[string]any{"k": g.Float()}, struct{}{}, new(spacious)}
	}
	engines.Each(t, func(t *testing.T) {
		for _, indent := range []string{"", "\t"} {
			var got, want bytes.Buffer
			largest := 0
			inPieces := machjson.Config{FlushInPieces: true}.Froze().NewEncoder(writerFunc(func(p []byte) (int, error) {
				largest = max(largest, len(p))
				return got.Write(p)
			}))
			atOnce := machjson.ConfigDefault.NewEncoder(&want)
			inPieces.SetIndent("", indent)
			atOnce.SetIndent("", indent)
			err := errors.Join(inPieces.Encode(value), atOnce.Encode(value))
			if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) || largest > want.Len()/4 {
				t.Errorf("indent %q: %v; %d bytes in pieces of up to %d, want %d", indent, err, got.Len(), largest, want.Len())
			}
		}
	})
}

type keptArgument []byte

func (k *keptArgument) UnmarshalJSON(text []byte) error { *k = text; return nil }

// Methods may not keep their argument, but one that does must never find another stream's text there.
func TestSequencesDoNotShareWhatAMethodKeeps(t *testing.T) {
	for _, option := range inTurnAndParallel {
		var kept []keptArgument
		for i := range 20 {
			for k := range machjson.Lines[keptArgument](strings.NewReader(fmt.Sprint(2*i)), option) {
				kept = append(kept, k)
			}
			for k := range machjson.Elements[keptArgument](strings.NewReader(fmt.Sprintf("[%d]", 2*i+1)), option) {
				kept = append(kept, k)
			}
		}
		for i := range 40 {
			if string(kept[i]) != fmt.Sprint(i) {
				t.Fatalf("record %d now holds %q", i, kept[i])
			}
		}
	}
}

func TestAWriterSeesNothingBeyondItsText(t *testing.T) {
	err := machjson.EncodeSeq(writerFunc(func(p []byte) (int, error) {
		if cap(p) > len(p) {
			t.Errorf("%q is followed by %d bytes", p, cap(p)-len(p))
		}
		return len(p), nil
	}), slices.Values([]string{"a", "b"}))
	if err != nil {
		t.Error(err)
	}
}

// shortElements compares what Elements gives for doc with what it gives a byte at a time, when no two elements are ever buffered.
func shortElements[T any](t *testing.T, doc []byte, options ...any) {
	t.Helper()
	all := func(r io.Reader) (list []string) {
		for v, err := range machjson.Elements[T](r, options...) {
			text, _ := std.Marshal(v)
			summary, _, _ := strings.Cut(fmt.Sprint(err), "\n")
			list = append(list, string(text), summary)
		}
		return list
	}
	if got, want := all(bytes.NewReader(doc)), all(iotest.OneByteReader(bytes.NewReader(doc))); !slices.Equal(got, want) {
		t.Fatalf("%q as %T:\n got %q\nwant %q", doc, *new(T), got, want)
	}
}

func TestShortElementsDoNotDependOnTheReads(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for seed := range engines.Rounds(uint64(600)) {
			g := engines.NewGenerator(seed)
			odd := []string{"null", "300", "1.5", `"é,"`, "\"\xff\"", "[1, 2]", `{"a":1}`, `"\ud800"`, `"` + strings.Repeat("x", 70) + `"`, "", " ", "1 2", "1x", "]"}
			usual, doc := engines.Pick(g, "7", `"a"`, "[1]"), []byte("[")
			for range g.IntN(80) {
				element := usual
				if g.OneIn(25) {
					element = engines.Pick(g, odd...)
				}
				doc = append(doc, element+engines.Pick(g, ",", ",", " ,\n")...)
			}
			doc = append(doc, usual+"]"...)
			options := []any{
				machjson.WithConfig(machjson.Config{MaxValueBytes: engines.Pick(g, 0, 0, 50), UseUnicodeErrors: g.OneIn(3), NoValidateJSONSkip: g.OneIn(3)}),
				engines.Pick(g, inTurnAndParallel...),
			}
			shortElements[byte](t, doc, options...)
			shortElements[*string](t, doc, options...)
			shortElements[[1]int](t, doc, options...)
			shortElements[std.RawMessage](t, doc, options...)
		}
	})
}

func TestAFailingSourceLeavesTheArrayOpen(t *testing.T) {
	lost := errors.New("the connection is lost")
	source := func(count int, last error) iter.Seq2[int, error] {
		return func(yield func(int, error) bool) {
			for i := range count {
				if !yield(i, nil) {
					return
				}
			}
			if last != nil && yield(-1, last) {
				t.Error("the source is asked for more after its error")
			}
		}
	}
	for _, c := range []struct {
		count  int
		last   error
		option machjson.SeqOption
		want   string
	}{
		{0, nil, nil, "[]\n"},
		{2, nil, nil, "[0,1]\n"},
		{0, lost, nil, "["},
		{2, lost, nil, "[0,1"},
		{2, lost, machjson.AsLines(), "0\n1\n"},
	} {
		var out strings.Builder
		if err := machjson.EncodeSeq2(&out, source(c.count, c.last), c.option); err != c.last || out.String() != c.want { //nolint:errorlint // It must be unchanged.
			t.Errorf("got %q, %v; want %q, %v", out.String(), err, c.want, c.last)
		}
	}
	r, closed := io.Pipe()
	_ = r.Close()
	if err := machjson.EncodeSeq2(closed, source(2, lost)); !errors.Is(err, lost) || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("when both sides fail: %v", err)
	}
	if err := machjson.EncodeSeq2(closed, source(100_000, lost)); errors.Is(err, lost) || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("when the writer fails first: %v", err)
	}
}
