package machjson_test

import (
	"bytes"
	"io"
	"slices"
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
	const latin1, utf16 = "the byte 0xE9 is not UTF-8", "the file starts as UTF-16"
	wide := func(text string) string { // in UTF-16, where ? is half of a surrogate pair
		return strings.ReplaceAll(strings.Join(strings.Split(text, ""), "\x00")+"\x00", "?\x00", "\x3d\xd8")
	}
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
		wide("{\"x\":\"?\"}\n{\"N\":2}"):      {"line 1, column 7: " + utf16, "2"},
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
		wide(`{"a":[{"x":"?"},{"N":2}]}`):      {"line 1, column 13: " + utf16, "2"},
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
	for config, want := range map[machjson.Config]string{{TrustUTF8: true}: "\xe9", {ValidateString: true}: "\uFFFD"} {
		var got []string
		keep := func(s string, err error) bool {
			got = append(got, s)
			return err == nil
		}
		machjson.Lines[string](strings.NewReader("\"\xe9\""), machjson.WithConfig(config))(keep)
		machjson.Elements[string](strings.NewReader("{\"\xe9\":0,\"a\":[\"\xe9\"]}"), "a", machjson.WithConfig(config))(keep)
		if !slices.Equal(got, []string{want, want}) {
			t.Errorf("%+v: got %q", config, got)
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
