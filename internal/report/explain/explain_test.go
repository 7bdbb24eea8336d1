package explain

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/text/scan"
)

// unmark returns text without its caret, and where that stood, or -1.
func unmark(marked string) (text []byte, pos int) {
	return []byte(strings.Replace(marked, "^", "", 1)), strings.Index(marked, "^")
}

// faults has a caret at each fault, and a part of its cause.
var faults = map[string]string{
	`^`:                     "is empty",
	`{"a":[1^`:              "cut off",
	"[\"caf\xc3^":           "cut off",
	"[\"caf^\xe9\",x]":      "0xE9 is not UTF-8",
	`^<?xml version`:        "XML",
	"^PK\x03\x04":           "zip archive",
	"{^\x00\"\x00":          "UTF-16",
	`[1, ^/* a */ 2]`:       "comments",
	"[1,\n^]":               "trailing comma before ']'",
	`{^name : 1}`:           "the key name is unquoted",
	`[-^Infinity]`:          "-Infinity is not a number",
	`[^NULL]`:               "lower case",
	`[n^ope]`:               "the word nope",
	`["say "^hi""]`:         "a quote inside a string",
	`[0^1]`:                 "leading zero",
	`[0^x1]`:                "hexadecimal",
	`[1.^]`:                 "a digit is missing",
	`[^.5]`:                 "must start with a digit",
	`["\u12^"]`:             "four hexadecimal digits",
	"[\"a^\tb\"]":           `as \u0009`,
	`[1 ^2]`:                "a comma or a colon is missing",
	`[1^}`:                  "brackets do not match",
	`{"a":^}`:               "a value is missing",
	"[1,\n2,^======= 3]":    "merge conflict",
	"[10, 20]\n^[2]\n":      "JSON Lines",
	"[10, 20]\n^[\n2]\n":    "stream decoder",
	"[10, 20] ^\uFEFF[2]\n": "byte order mark",
}

func TestCheckNamesThePlaceAndTheCause(t *testing.T) {
	for marked, cause := range faults {
		text, pos := unmark(marked)
		r := Check(text, nil)
		if r == nil || r.Offset != int64(pos) || !strings.Contains(r.Cause, cause) || errors.Is(r, io.ErrUnexpectedEOF) != (pos == len(text)) {
			t.Errorf("%q: got %+v, want %s", marked, r, cause)
		}
	}
	if r := Check([]byte(`["é"]`), nil); r != nil {
		t.Errorf("a valid document gives %v", r)
	}
	if r := Check([]byte(`[1,`), io.ErrClosedPipe); r.Summary() != "line 1, column 4: "+io.ErrClosedPipe.Error()+" (at [1])" {
		t.Errorf("a fault that ends the text gives %v", r)
	}
}

func TestAStreamReadsEnoughForTheCause(t *testing.T) {
	for marked := range faults {
		text, _ := unmark(marked)
		pos, code := scan.Document(text)
		var tracker Tracker
		tracker.Advance(text[:pos])
		end := min(pos+1, len(text))
		for end < len(text) && tracker.NeedsMore(text[pos:end], code) {
			end++
		}
		if got, want := tracker.Syntax(text[pos:end], code, nil, nil), tracker.Syntax(text[pos:], code, nil, nil); got.Cause != want.Cause {
			t.Errorf("%q: after %d bytes the cause is %q, not %q", marked, end, got.Cause, want.Cause)
		}
	}
}

func TestSummary(t *testing.T) {
	for want, r := range map[string]Report{
		"bad":                      {Cause: "bad"},
		"a.json: bad":              {File: "a.json", Cause: "bad"},
		`a\n.json:2:3: bad (at x)`: {File: "a\n.json", Line: 2, Column: 3, Cause: "bad", Path: "x"},
		"line 2, column 3: bad":    {Line: 2, Column: 3, Cause: "bad"},
	} {
		if r.Summary() != want || r.Error() != want {
			t.Errorf("got %q and %q, want %q", r.Summary(), r.Error(), want)
		}
	}
}

func TestMessagesAreSafeAndBounded(t *testing.T) {
	if got, want := Message("é \x1b[0m\n\xff\uFFFD\u202e"), `é \x1b[0m\n\xff`+"\uFFFD"+`\u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := Message(strings.Repeat("é", 999)); got != strings.Repeat("é", 200)+"..." {
		t.Errorf("got %s", got)
	}
}

func TestMisfit(t *testing.T) {
	for _, c := range []struct {
		text   string
		target any
		want   string
	}{
		{`"12", 3`, 0.0, `expected a number (float64), but found the string "12"`},
		{`300]`, uint8(0), "the number 300 is out of range for uint8"},
		{`1e2`, 0, "expected an integer (int), but found the number 1e2"},
		{`{"a":1}`, []int{}, "expected an array ([]int), but found an object"},
		{`true`, []byte{}, "expected a string in base64 ([]uint8), but found the bool true"},
		{`12`, 0, "the number 12 is not in the form that its field takes; the string option wants it inside a string"},
		{``, 0, "the value does not fit its Go type"},
	} {
		if got := Misfit([]byte(c.text), reflect.TypeOf(c.target)); got != c.want {
			t.Errorf("%s: got %s", c.text, got)
		}
	}
}

func TestFindKeyNeverGuesses(t *testing.T) {
	for _, marked := range []string{
		`{"a":"k",^"k":1}`, `{^"\u006b" :1}`, `[{^"k":1},{"k":2}]`, `{"a":{"k":1},"b":{"k":2}}`, `{"a":{"k":1},"k":2}`, `["k"]`,
	} {
		if text, want := unmark(marked); FindKey(text, "k") != want {
			t.Errorf("%s: got %d", marked, FindKey(text, "k"))
		}
	}
}

func TestFindTypeError(t *testing.T) {
	for _, marked := range []string{`{"N":^"x"}`, `{"L":[1, ^true]}`, `{"x":[1],"N": ^[1]}`, `{"L":^{"N":1}}`, `{"N":^1.5}`} {
		text, want := unmark(marked)
		e, _ := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(text, new(struct {
			N int
			L []int
		})))
		if got := FindTypeError(text, e); got != want {
			t.Errorf("%s: got %d", marked, got)
		}
		if got := FindTypeError([]byte(`{"z":null}`), e); got != -1 {
			t.Errorf("%s: its error is found at %d of another text", marked, got)
		}
	}
}
