package machjson_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/testkit/engines"
)

const commentedFile = `// settings for "größe"
{
  "url": "http://x/*y*/ 🙂", /* not
  yet */ "list": [1, 2, /* , */ ], // */
  "quote\"//": {"a": ",]",},
}// the end`

func writeTemp(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadFileAsPeopleSaveIt(t *testing.T) {
	want := map[string]any{"url": "http://x/*y*/ 🙂", "list": []any{1.0, 2.0}, `quote"//`: map[string]any{"a": ",]"}}
	for name, data := range engines.SavedAs(commentedFile) {
		var got map[string]any
		if err := machjson.ReadFile(writeTemp(t, data), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
		if machjson.Valid(data) || machjson.Unmarshal(data, &got) == nil {
			t.Errorf("%s: the strict functions accept it", name)
		}
	}
}

// Decoders of UTF-16 use this character for what they cannot read, but a file may hold it too.
func TestTheReplacementCharacterIsText(t *testing.T) {
	want := `"` + strings.Repeat("\uFFFDé🙂", 500) + `"`
	for name, data := range engines.SavedAs(want) {
		if got, err := machjson.Standardize(data); err != nil || string(got) != want {
			t.Errorf("%s: %.40q, %v", name, got, err)
		}
	}
}

func TestHalfASurrogatePairIsReadAsItsEscapeIs(t *testing.T) {
	for _, data := range []string{`"\ud83d"`, "\xff\xfe\"\x00\x3d\xd8\"\x00", "\x00\x00\x00\"\x00\x00\xd8\x3d\x00\x00\x00\""} {
		var got string
		if err := machjson.ReadFile(writeTemp(t, []byte(data)), &got); err != nil || got != "\uFFFD" {
			t.Errorf("%q gives %q, %v", data, got, err)
		}
	}
}

func TestPositionsAreInTheOriginal(t *testing.T) {
	for name, data := range engines.SavedAs("{ // größe\n /* 🙂 */ \"items\": [{\"count\": true,}] }") {
		path := writeTemp(t, data)
		err := machjson.ReadFile(path, new(order))
		e, _ := errors.AsType[*machjson.Explanation](err)
		_, isMismatch := errors.AsType[*decoder.MismatchTypeError](err)
		if e == nil || !isMismatch || !strings.HasPrefix(e.Summary(), path+":2:30: ") || e.Path != "items[0].count" ||
			!strings.HasPrefix(strings.ReplaceAll(string(data[e.Offset:]), "\x00", ""), "true") || !strings.Contains(e.Excerpt, "/* 🙂 */") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStandardizeRefuses(t *testing.T) {
	for doc, want := range map[string]string{
		"[\"caf\xe9\"]":         "line 1, column 6: the byte 0xE9 is not UTF-8",
		"[1] // caf\xe9":        "line 1, column 11: the byte 0xE9 is not UTF-8",
		"\xff\xfe1\x002":        "line 1, column 2: unexpected character",
		"[1,\n /* open ]":       "line 2, column 2: this /* comment is never closed",
		"[1, /* a\ncaf\xe9 */]": "line 2, column 4: the byte 0xE9 is not UTF-8",
		"[\x93a\x94]":           "line 1, column 2: the byte 0x93 is not UTF-8",
		"[\"caf\xc3":            "line 1, column 7: the input ends",
		"[ /* a */ ,1]":         "line 1, column 11: a value is missing",
		"[,]":                   "line 1, column 2: a value is missing",
		"[1,,]":                 "line 1, column 4: a value is missing",
		`{"a":,}`:               "line 1, column 6: a value is missing",
		"[1/**/2]":              "line 1, column 7: a comma or a colon is missing",
		"[1,] ,":                "line 1, column 6: unexpected character ','",
		"# note\n1":             "line 1, column 1: JSON does not allow comments",
		"/* nothing */":         "line 1, column 14: the input is empty",
		"\x1f\x8b\x08":          "line 1, column 1: this is gzip data",
	} {
		if got, err := machjson.Standardize([]byte(doc)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %q, %v; want %s", doc, got, err, want)
		}
	}
	if err := machjson.ReadFile(filepath.Join(t.TempDir(), "absent"), new(any)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}
