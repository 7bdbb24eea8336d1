package machjson_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson"
)

func TestOnlyLFEndsALineIfThereIsOne(t *testing.T) {
	const one, two = `{"N":1}`, `{"N":2}`
	for text, want := range map[string][]string{
		one + "\r\r\n" + two + "\r\r\nx\r\r\n": {"1", "2", "line 3, column 1"},
		one + "\n\r" + two + "\n\rx":           {"1", "2", "line 3, column 2"},
		"\r" + one + "\nx":                     {"1", "line 2, column 1"},
		"10%\r20%\r" + one + "\n" + two:        {"line 1, column 3", "2"},
		one + "\r" + one + "\r\n" + two: {"line 1, column 9: another value follows the first; this looks like JSON Lines, " +
			"which must be read line by line; the CR before it ends no line", "2"},
		strings.Repeat(one+"\r", 20_000) + "\n" + two + "\nx": {"line 1, column 9", "2", "line 3"},
		one + "\r\r" + two + "\rx":                            {"1", "2", "line 4, column 1"},
	} {
		for _, option := range inTurnAndParallel {
			for _, r := range readers([]byte(text)) {
				if got := outcomes(machjson.Lines[event](r, option)); !startEach(got, want...) {
					t.Errorf("%.60q: got %.200q, want %q", text, got[:min(len(got), 4)], want)
				}
			}
		}
	}
}

func TestLinesEndingInCRAreNotReadWhole(t *testing.T) {
	const count = 1_000_000
	r := strings.NewReader(strings.Repeat("{\"N\":1}\r", count) + "\n{\"N\":\r2}\nx")
	var last []string
	seen := 0
	for e, err := range machjson.Lines[event](r) {
		if seen == 0 && r.Len() == 0 {
			t.Error("the first record waited for the end of the input")
		}
		seen++
		if err != nil {
			last = append(last, err.Error())
		} else if e.N != 1 {
			last = append(last, "other")
		}
	}
	if seen != count+2 || !startEach(last, "other", "line 1000002,") {
		t.Errorf("%d records, ending in %q", seen, last)
	}
}

func TestAHugeFirstRecordMayHoldCRs(t *testing.T) {
	text := "{\"x\":[" + strings.Repeat("1,\r", 2<<20) + "1],\"N\":1}\n{\"N\":2}"
	if got := outcomes(machjson.Lines[event](strings.NewReader(text))); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("got %d results: %.100q", len(got), got[:2])
	}
}

func TestSequencesReportWhatIsNotText(t *testing.T) {
	const latin1 = "the byte 0xE9 is not UTF-8"
	check := func(name string, got []string, want []string) {
		t.Helper()
		if !startEach(got, want...) {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	for text, want := range map[string][]string{
		"{\"x\":\"caf\xe9\"}\n{\"N\":2}":      {"line 1, column 10: " + latin1, "2"},
		"{\"N\":1}\n{\"\xe9\":1,\"N\":2}\n{}": {"1", "line 2, column 3: " + latin1, "0"},
		"{\"N\" 1,\"x\":\"\xe9\"}":            {"line 1, column 6: a comma or a colon"},
	} {
		for _, option := range inTurnAndParallel {
			for _, r := range readers([]byte(text)) {
				check(text, outcomes(machjson.Lines[event](r, option)), want)
			}
		}
	}
	for text, want := range map[string][]string{
		"{\"a\":[{\"x\":\"\xe9\"},{\"N\":2}]}": {"line 1, column 13: " + latin1, "2"},
		"{\"b\":[\"\xe9\"],\"a\":[{}]}":        {"line 1, column 8: " + latin1},
		"{\"\xe9\":1,\"a\":[{}]}":              {"line 1, column 3: " + latin1},
		"{\"a\":[{\"N\":1}],\"b\":\"\xe9\"}":   {"1", "line 1, column 21: " + latin1},
	} {
		_, fromFile := machjson.Standardize([]byte(text))
		for _, r := range readers([]byte(text)) {
			got := outcomes(machjson.Elements[event](r, "a"))
			check(text, got, want)
			if summary, _, _ := strings.Cut(fromFile.Error(), "\n"); !slices.Contains(got, summary) {
				t.Errorf("%q: got %q, but a file gives %s", text, got, summary)
			}
		}
	}
}

func TestAConfigDecidesAboutInvalidUTF8(t *testing.T) {
	for config, want := range map[machjson.Config]string{{}: "", {MaxValueBytes: 99}: "", {TrustUTF8: true}: "\xe9", {ValidateString: true}: "\uFFFD"} {
		var got []string
		keep := func(s string, err error) bool {
			if got = append(got, s); (err != nil) != (want == "") {
				t.Errorf("%+v: %v", config, err)
			}
			return err == nil
		}
		machjson.Lines[string](strings.NewReader("\"\xe9\""), machjson.WithConfig(config))(keep)
		machjson.Elements[string](strings.NewReader("{\"\xe9\":0,\"a\":[\"\xe9\"]}"), "a", machjson.WithConfig(config))(keep)
		if !slices.Equal(got, []string{want, want}) {
			t.Errorf("%+v: got %q", config, got)
		}
	}
}

func TestLinesReadTextSequences(t *testing.T) {
	const one, two = "\x1e{\"N\":1}", "\x1e{\"N\":2}"
	long := "\x1e[\n" + strings.Repeat("1,\n", 40) + "1]\n"
	for text, want := range map[string][]string{
		one + "\n" + two + "\n":                       {"1", "2"},
		one + "\r\n\n\x1e\x1e\n" + two:                {"1", "2"},
		one + two + "\n?":                             {"1", "2", "line 2, column 1"},
		"\x1e{\n  \"N\": 1\n}\n" + two + "\n?":        {"1", "2", "line 5, column 1"},
		"\x1e{\n  \"N\": true\n}\n" + two:             {"line 2, column 8: expected an integer", "2"},
		"\x1e{\n  \"x\": [?,\n{}\n]}\n" + two + "\n?": {"line 2, column 9: unexpected", "2", "line 6"},
		"\x1e{\"N\":" + two:                           {"line 1, column 7: the input ends", "2"},
		"\x1e?\n{\"N\":2}":                            {"line 1, column 2: unexpected", "2"},
		"\x1e12" + two + "\n\x1e12":                   {"line 1, column 4: the input ends", "2", "line 2, column 4: the input ends"},
		long + two + "\n?":                            {"line 1, column 1: the line is longer", "2", "line 44"},
	} {
		for _, option := range inTurnAndParallel {
			for _, r := range readers([]byte(text)) {
				if got := outcomes(machjson.Lines[event](r, option, machjson.WithConfig(machjson.Config{MaxValueBytes: 50}))); !startEach(got, want...) {
					t.Errorf("%q: got %q, want %q", text, got, want)
				}
			}
		}
	}
	for range machjson.Lines[event](io.MultiReader(strings.NewReader("\x1e{\n}\n"), forbiddenReader{t})) {
		break
	}
}

func TestBinaryInputEndsLinesWithOneError(t *testing.T) {
	text := numberedLines(20_000)
	packed := func(wrap func(io.Writer) io.WriteCloser) []byte {
		var out bytes.Buffer
		w := wrap(&out)
		if _, err := w.Write(text); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	noise := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(noise) // it never fails
	for want, data := range map[string][]byte{
		"gzip": packed(func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"zlib": packed(func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }),
		"tar": packed(func(w io.Writer) io.WriteCloser {
			archive := tar.NewWriter(w)
			_ = archive.WriteHeader(&tar.Header{Name: "log.jsonl", Size: int64(len(text))}) // Write repeats a failure
			return archive
		}),
		"zstd":        append([]byte("\x28\xb5\x2f\xfd"), noise...),
		"binary data": append([]byte("{"), noise...),
		"binary":      append([]byte("\x9d\n7\n"), noise...),
	} {
		for _, option := range inTurnAndParallel {
			for _, r := range readers(data) {
				var errs []error
				for _, err := range machjson.Lines[any](r, option) {
					errs = append(errs, err)
				}
				if _, canSkip := errors.AsType[*machjson.LineError](errs[0]); len(errs) != 1 || canSkip || !strings.Contains(fmt.Sprint(errs[0]), want) {
					t.Fatalf("%s: %d results, the first with %v", want, len(errs), errs[0])
				}
			}
		}
	}
	// A damaged first line costs only itself.
	for _, first := range [][]byte{bytes.ReplaceAll(noise[:300], []byte("\n"), nil), make([]byte, 9000)} {
		if got := outcomes(machjson.Lines[event](bytes.NewReader(slices.Concat(first, []byte("\n"), text)))); len(got) != 20_001 {
			t.Errorf("%d results: %q", len(got), got[0])
		}
	}
}

// A selfAware keeps its receiver.
type selfAware struct {
	N    int
	self *selfAware
}

func (s *selfAware) UnmarshalJSON(data []byte) (err error) {
	s.self = s
	s.N, err = strconv.Atoi(string(data))
	return err
}

func TestEachRecordHasItsOwnReceiver(t *testing.T) {
	type record struct{ In [1]struct{ Value selfAware } }
	var texts []string
	for i := range 5000 {
		texts = append(texts, fmt.Sprintf(`{"In":[{"Value":%d}]}`, i))
	}
	for name, records := range map[string]iter.Seq2[record, error]{
		"Lines":    machjson.Lines[record](strings.NewReader(strings.Join(texts, "\n"))),
		"Parallel": machjson.Lines[record](strings.NewReader(strings.Join(texts, "\n")), machjson.Parallel()),
		"Elements": machjson.Elements[record](strings.NewReader("[" + strings.Join(texts, ",") + "]")),
	} {
		var kept []*selfAware
		for r := range records {
			kept = append(kept, r.In[0].Value.self)
		}
		for i := range texts {
			if kept[i].N != i {
				t.Fatalf("%s: the receiver of record %d now holds %d", name, i, kept[i].N)
			}
		}
	}
}

func TestElementsHoldBackWhatMayBeCutShort(t *testing.T) {
	for text, want := range map[string]string{
		`[1,23`: "1", `[1,023]`: "1", `[1,2x]`: "1", `[1,"say "hi""]`: "1", "[1,23\n": "1 23", `[1,"a"`: "1 a", `[1,true`: "1 true",
	} {
		for _, r := range append(readers([]byte(text)), io.MultiReader(strings.NewReader(text), iotest.ErrReader(errBroken))) {
			var got []string
			var errs []error
			for v, err := range machjson.Elements[any](r) {
				if errs = append(errs, err); err == nil {
					got = append(got, fmt.Sprint(v))
				}
			}
			if strings.Join(got, " ") != want || len(errs) != len(got)+1 {
				t.Errorf("%q: got %q and %v", text, got, errs)
			}
		}
	}
}

type forbiddenReader struct{ t *testing.T }

func (f forbiddenReader) Read([]byte) (int, error) {
	f.t.Error("a live source would have been waited for")
	return 0, io.EOF
}

func TestElementsReportBadSyntaxWithoutWaiting(t *testing.T) {
	for _, text := range []string{`[{"N":1},]`, `[{"N":1} {`, `[{"N":1},None]`, "[{\"N\":1},None\n"} {
		r := io.MultiReader(iotest.OneByteReader(bytes.NewReader([]byte(text))), forbiddenReader{t})
		if got := outcomes(machjson.Elements[event](r)); !startEach(got, "1", "line 1, column 10") {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestLineErrorHasTheText(t *testing.T) {
	const bad = "\ufeff {\"a\": \r\n\"caf\xe9\"\n\"text\" \n\x1e[1,\n2]\n"
	input := strings.Repeat("1\n"+bad+strings.Repeat("9", 100)+"\n", 3000)
	want := slices.Repeat([]string{` {"a": `, "\"caf\xe9\"", `"text" `, "\x1e[1,\n2]", ""}, 3000)
	for _, option := range []machjson.SeqOption{nil, machjson.Parallel()} {
		var got []string
		for _, err := range machjson.Lines[int](strings.NewReader(input), option, machjson.WithConfig(machjson.Config{MaxValueBytes: 50})) {
			if e, ok := errors.AsType[*machjson.LineError](err); ok {
				got = append(got, e.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %d lines, starting with %q", len(got), got[:min(len(got), 5)])
		}
	}
}
