package machjson_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/json"
)

type order struct {
	Items []struct {
		Price float64 `json:"price"`
		Count uint8   `json:"count"`
	} `json:"items"`
	ByID map[int]any `json:"by id"`
}

var unmarshalers = map[string]func([]byte, any) error{
	"root": machjson.Unmarshal, "json": json.Unmarshal, "encoding/json": std.Unmarshal,
	"wrapped": func(data []byte, v any) error { return fmt.Errorf("loading: %w", json.Unmarshal(data, v)) },
}

func TestExplain(t *testing.T) {
	for _, c := range []struct{ doc, place, path, cause string }{
		{"\ufeff{}", "1:1", "", "byte order mark"},
		{"\xff\xfe{\x00}\x00", "1:1", "", "UTF-16"},
		{"\x00{\x00}", "1:1", "", "UTF-16"},
		{"{\n  // note\n}", "2:3", "", "comments"},
		{"{\r\n\"items\": [{},\r{},]}", "3:4", "items[2]", "trailing comma"},
		{`{'items': []}`, "1:2", "", "single quotes"},
		{`{“items”: []}`, "1:2", "", "curly quotes"},
		{`{items: []}`, "1:2", "", "unquoted"},
		{`{"items": [{"price": NaN}]}`, "1:22", "items[0].price", "NaN"},
		{`{"é": True}`, "1:7", "é", "Python"},
		{`[None]`, "1:2", "[0]", "Python"},
		{"{\"a\": \"one\ntwo\"}", "1:11", "a", "raw newline"},
		{"\n<!DOCTYPE html>", "2:1", "", "HTML"},
		{"```json\n{}\n```", "1:1", "", "Markdown"},
		{"\x1f\x8b\x08\x00", "1:1", "", "gzip"},
		{`{"items": [{"price": 1`, "1:23", "items[0].price", "cut off"},
		{"{}\n{}\n", "2:1", "", "JSON Lines"},
		{"\n\n{}\n\n{}", "5:1", "", "JSON Lines"},
		{"{\n \"a\": 1\n}\n{}", "4:1", "", "stream decoder"},
		{"{}\n{\n}", "2:1", "", "stream decoder"},
		{"<<<<<<< HEAD\n{}\n=======", "1:1", "", "merge conflict"},
		{"{\n\"a\": 1,\n<<<<<<< HEAD\n", "3:1", "", "merge conflict"},
		{"{}\n>>>>>>> theirs", "2:1", "", "merge conflict"},
		{"<- 1", "1:1", "", "unexpected character"},
		{"\x1e{}\n", "1:1", "", "RFC 7464"},
		{"BZh91AY", "1:1", "", "bzip2"},
		{" ", "1:2", "", "empty"},
		{`{"a": "C:\dir"}`, "1:11", "a", "backslash"},
		{"[1,\u00a02]", "1:4", "[1]", "U+00A0"},
		{strings.Repeat("[", 10001), "1:10001", "[0][0][0][0][0][0][0][0] ... [0][0][0][0][0][0][0][0]", "10000"},
		{`{"items": [{}, {"price": "12"}]}`, "1:26", "items[1].price", `expected a number (float64), but found the string "12"`},
		{`{"items": [{"price": [1]}]}`, "1:22", "items[0].price", "found an array"},
		{`{"items": [[{}]]}`, "1:12", "items[0]", "expected an object"},
		{`{"items": [{"count": 300}]}`, "1:22", "items[0].count", "out of range for uint8"},
		{`{"items": [{"count": 1.5}]}`, "1:22", "items[0].count", "expected an integer"},
		{`{"by id": {"1": [0,1e999,2]}}`, "1:20", `["by id"].1[1]`, "out of range"},
		{`{"by id": {"x": 1}}`, "1:12", `["by id"]`, "expected an integer"},
	} {
		for name, unmarshal := range unmarshalers {
			err := unmarshal([]byte(c.doc), new(order))
			e := machjson.Explain([]byte(c.doc), err)
			if fmt.Sprint(e.Line, ":", e.Column) != c.place || e.Path != c.path || !strings.Contains(e.Cause, c.cause) || !errors.Is(e, err) {
				t.Errorf("%s, %.40q:\n%v\nwant %s, %s, %s", name, c.doc, e, c.place, c.path, c.cause)
			}
		}
	}
	if e := machjson.Explain([]byte(`{`), nil); e != nil {
		t.Errorf("no error was explained as %v", e)
	}
}

func TestCutOffTextIsUnexpectedEOF(t *testing.T) {
	const whole = `{"items": [{"price": -1.5e3}], "by id": {"1": ["é\u00e9", true]}}`
	for cut := range len(whole) {
		for doc, isCut := range map[string]bool{whole[:cut]: true, whole[:cut] + "\x01": false} {
			data := []byte(doc)
			_, fileErr := machjson.Standardize(data)
			_, getErr := machjson.Get(data, "absent")
			_, setErr := machjson.Set(data, 1, "a")
			errs := []error{machjson.Unmarshal(data, new(any)), decoder.NewDecoder(doc).Decode(new(any)), fileErr, getErr, setErr}
			for _, unmarshal := range unmarshalers {
				errs = append(errs, machjson.Explain(data, unmarshal(data, new(any))))
			}
			for _, err := range machjson.Lines[any](strings.NewReader(doc)) {
				errs = append(errs, err)
			}
			for i, err := range errs {
				if errors.Is(err, io.ErrUnexpectedEOF) != isCut {
					t.Errorf("%q, error %d: %v", doc, i, err)
				}
			}
		}
	}
}

func TestExplainOtherSources(t *testing.T) {
	const stream = "{\"items\":[]}\n{\"items\":[{\"price\":true}]}\n{\"extra\":1}\n{\"items\":[,]}"
	d := machjson.Config{DisallowUnknownFields: true}.Froze().NewDecoder(strings.NewReader(stream))
	for _, want := range []string{"", "line 2, column 20: expected a number", `line 3, column 2: unknown field "extra"`, "line 4, column 11: a value is missing"} {
		if err := d.Decode(new(order)); err != nil || want != "" {
			if got := machjson.Explain([]byte(stream), err).Summary(); !strings.HasPrefix(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}

	doc := []byte("{\n\"a\": [1]}")
	_, err := machjson.Get(doc, "a", "b")
	if e := machjson.Explain(doc, err); e.Line != 2 || e.Path != "a" {
		t.Errorf("a wrong path: %v", e)
	}

	commented := []byte("\ufeff/* größe */ {\"items\": 1,}")
	clean, _ := machjson.Standardize(commented)
	if e := machjson.Explain(commented, json.Unmarshal(clean, new(order))); e.Column != 23 || commented[e.Offset] != '1' {
		t.Errorf("after Standardize: %v at offset %d", e, e.Offset)
	}

	if e := machjson.Explain(doc, errors.New("disk\nfull")); e.Line != 0 || e.Error() != `disk\nfull` {
		t.Errorf("an unrelated error: %v", e)
	}
}

func TestExplainLexerErrors(t *testing.T) {
	for doc, want := range map[string]string{
		"[1,\n \"x\", 2]": "line 2, column 2: expected number",
		"[1,\n {}]":       "line 2, column 2: expected number",
		"[[1]]":           "line 1, column 2: expected number",
		"[300]":           "line 1, column 2: ",
		"[1,]":            "line 1, column 4: JSON does not allow a trailing comma",
		"[1":              "line 1, column 3: the input ends",
		"[1]\n[2]":        "line 2, column 1: another value",
	} {
		l := jlexer.Lexer{Data: []byte(doc)}
		for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
			l.Int8()
		}
		l.Delim(']')
		l.Consumed()
		if got := machjson.Explain(l.Data, l.Error()); got == nil || !strings.HasPrefix(got.Summary(), want) {
			t.Errorf("%q: got %v, want %s", doc, got, want)
		}
	}
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for doc, want := range map[string]string{
		"{\n    \"名前\": oops\n}":             "  \"名前\": oops\n          ^",
		"[1,\t\x1b[2J\u202e]":                `  [1,\t\x1b[2J\u202e]` + "\n       ^",
		`["` + long + `", ? "` + long + `"]`: "  ..." + long[:33] + `", ? "` + long[:33] + "...\n" + strings.Repeat(" ", 41) + "^",
	} {
		if got := machjson.Explain([]byte(doc), machjson.Unmarshal([]byte(doc), new(any))).Excerpt; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func FuzzExplain(f *testing.F) {
	f.Add([]byte("{\"items\": [{\"count\": -1}], /* c */ \"\x1b\": 'x',}"))
	f.Add([]byte("\xff\xfe[\x00\x3d\xd8]\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		clean, standardizeErr := machjson.Standardize(data)
		if standardizeErr == nil && !std.Valid(clean) {
			t.Fatalf("%q became %q", data, clean)
		}
		if std.Valid(data) && standardizeErr == nil && string(clean) != string(data) {
			t.Fatalf("valid %q became %q", data, clean)
		}
		for _, err := range []error{standardizeErr, machjson.Unmarshal(data, new(order)), std.Unmarshal(data, new(order)), json.Unmarshal(clean, new(order))} {
			e := machjson.Explain(data, err)
			if e == nil {
				continue
			}
			text := e.Error()
			if len(text) > 16<<10 || e.Offset > int64(len(data)) || strings.Count(text, "\n") > 2 ||
				strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
				t.Fatalf("%q: %q at %d", data, text, e.Offset)
			}
		}
	})
}

func TestExplainTheStringOptionAndTimes(t *testing.T) {
	type target struct {
		Quoted int `json:",string"`
		Small  int8
		When   time.Time
		Note   string
	}
	for doc, want := range map[string]string{
		`{"Quoted":1}`:                "line 1, column 11: the number 1 is not in the form",
		`{"Small":300}`:               "line 1, column 10: the number 300 is out of range for int8",
		`{"When":"today"}`:            "line 1, column 9: parsing time",
		`{"Note":"now","When":"now"}`: "line 1, column 22: parsing time",
	} {
		data := []byte(doc)
		if got := machjson.Explain(data, machjson.Unmarshal(data, new(target))).Summary(); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", doc, got, want)
		}
	}
}
