package main

import (
	"os"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/engines"
)

func (got outcome) matches(want outcome) bool {
	return got.code == want.code && got.stdout == want.stdout && strings.Contains(got.stderr, want.stderr) && (want.stderr != "" || got.stderr == "")
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want || err != nil {
		t.Errorf("the file holds %q, %v; want %q", got, err, want)
	}
}

func TestSetDeleteAndCanonical(t *testing.T) {
	for _, c := range []struct {
		stdin, args string
		want        outcome
	}{
		{"{\n  \"a\": 1.50,\n  \"b\": 2\n}\n", "set /b -1e3", outcome{0, "{\n  \"a\": 1.50,\n  \"b\": -1e3\n}\n", ""}},
		{`{}`, `set /a/- {"<":1.0}`, outcome{0, `{"a":[{"<":1.0}]}` + "\n", ""}},
		{`{}`, `set -string /a "12\`, outcome{0, `{"a":"\"12\\"}` + "\n", ""}},
		{`[1]`, "set '' null", outcome{0, "null\n", ""}},
		{`{"a":1,"\u0061":2}`, "set /a 3", outcome{0, `{"a":3,"\u0061":3}` + "\n", ""}},
		{"{\"0\": 1}\n[1]\r\n\n\x1e[]\n", "set -lines /0 2", outcome{0, "{\"0\": 2}\n[2]\n\x1e[2]\n", ""}},
		{"{\n \"a\": 1}", "set /a/b 2", outcome{1, "", "<stdin>:2:7: cannot set /a/b: path item 1 is a key, but this value is not an object"}},
		{"{}\n  {\"a\": 1}\n{}", "set -lines /a/b 2", outcome{1, strings.Repeat(`{"a":{"b":2}}`+"\n", 2), "<stdin>:2:9: cannot set /a/b"}},
		{`[]`, "set /3 2", outcome{1, "", "past the end of its array"}},
		{"{}\n{}", "set /a 2", outcome{1, "", "looks like JSON Lines, which must be read line by line; use -lines"}},
		{`{"u":{"0":1},"u":[1],"u":{},"u":null}`, "set /u/0 5", outcome{0, `{"u":{"0":5},"u":[5],"u":{"0":5},"u":[5]}` + "\n", ""}},
		{`{"1":{"a":0}}`, "set /1/404 5", outcome{0, `{"1":{"a":0,"404":5}}` + "\n", ""}},
		{`{"u":[1],"u":{"-":1}}`, "set /u/- 5", outcome{0, `{"u":[1,5],"u":{"-":5}}` + "\n", ""}},
		{"{}", "set /caf\xe9 1", outcome{2, "", "the pointer is not UTF-8"}},
		{"\"caf\xe9\"", "set /a 2", outcome{1, "", "0xE9"}},
		{"", "set /a ada", outcome{2, "", "use -string"}},
		{"", "set /a 1,2", outcome{2, "", "not JSON"}},
		{"", "set -string /a caf\xe9", outcome{2, "", "not UTF-8"}},
		{"", "set /a", outcome{2, "", "a value is needed"}},
		{"", "set -w /a 1", outcome{2, "", "-w needs a file"}},
		{"", "set /a 1 -w", outcome{2, "", "flags come before"}},

		{`{"a": [1, 2], "b": 0}`, "delete /a/0", outcome{0, `{"a": [2], "b": 0}` + "\n", ""}},
		{"{\"u\":1,\"u\":{\"p\":2}}\n{}\n3", "delete -lines /u/p", outcome{0, "{\"u\":1,\"u\":{}}\n{}\n3\n", ""}},
		{`{"u":[1,2],"u":{"a":1,"\u0030":2},"u":3}`, "delete /u/0", outcome{0, `{"u":[2],"u":{"a":1},"u":3}` + "\n", ""}},
		{"", "delete ''", outcome{2, "", "whole document"}},
		{"", "delete", outcome{2, "", "pointer"}},

		{`{"b": 1.50, "a": ["\u00e9", 1E3,]} // note`, "fmt -canonical", outcome{0, `{"a":["é",1000],"b":1.5}`, ""}},
		{"1.0\n{\"a\":1,\"a\":2}\n[ ]", "fmt -canonical -lines", outcome{1, "1\n[]\n", "<stdin>:2:8: "}},
		{"[\n9007199254740993]", "fmt -canonical", outcome{1, "", "<stdin>:2:1: "}},
		{"", "fmt -canonical -indent 2", outcome{2, "", "-indent does not go with"}},

		{"[\n  1\n]\n", "fmt -check", outcome{0, "", ""}},
		{"[\n  1\n]", "fmt -check", outcome{1, "<stdin>\n", ""}},
		{"\ufeff1\n", "fmt -check", outcome{1, "<stdin>\n", ""}},
		{"[1]\n2\n", "fmt -check -lines", outcome{0, "", ""}},
		{`{"a":1}`, "fmt -check -canonical", outcome{0, "", ""}},
		{"[1", "fmt -check", outcome{1, "", "the input ends"}},
		{"", "fmt -check -w a", outcome{2, "", "-check does not go with"}},
	} {
		if got := invoke(c.stdin, words(c.args)...); !got.matches(c.want) {
			t.Errorf("%s on %q:\n got %+v\nwant %+v", c.args, c.stdin, got, c.want)
		}
	}
	if got := invoke("{}\n", "set", "-lines", "/a", "[\n1\n]"); got.stdout != "{\"a\":[1]}\n" {
		t.Errorf("a value on several lines: %+v", got)
	}
}

func TestPatch(t *testing.T) {
	const guarded = "[{\"op\":\"test\",\"path\":\"/v\",\"value\":1}, // guard\n{\"op\":\"add\",\"path\":\"/a\",\"value\":[\n2]}]"
	for _, c := range []struct {
		patch, stdin, flags string
		want                outcome
	}{
		{`{"a":null,"c":3}`, `{"a": 1, "b": 2.0}`, "", outcome{0, `{"b": 2.0,"c":3}` + "\n", ""}},
		{guarded, `{"v":2}`, "", outcome{1, "", `<stdin>: operation 0: test "/v"`}},
		{guarded, "{\"v\":2}\n{\"v\":1}", "-lines", outcome{1, `{"v":1,"a":[2]}` + "\n", "<stdin>:1:1: operation 0"}},
		{`[1]`, `{}`, "-merge", outcome{0, "[1]\n", ""}},
		{`[1]`, `{}`, "", outcome{1, "", "file.json: operation 0"}},
		{`null`, `{}`, "", outcome{1, "", "use -merge"}},
		{`{"op":"remove","path":"/a"}`, `{}`, "", outcome{1, "", "put it in an array"}},
		{`{"op":1,"path":2}`, `{}`, "-merge", outcome{0, `{"op":1,"path":2}` + "\n", ""}},
		{`{"a"}`, `{}`, "", outcome{1, "", "file.json:1:5: "}},
		{``, `{}`, "", outcome{1, "", "file.json:1:1: "}},
	} {
		if got := invoke(c.stdin, append(words("patch "+c.flags), tempFile(t, c.patch))...); !got.matches(c.want) {
			t.Errorf("%s %s on %q:\n got %+v\nwant %+v", c.flags, c.patch, c.stdin, got, c.want)
		}
	}
	if got := invoke(`{"a":1}`, "patch", "-", tempFile(t, "{}")); !got.matches(outcome{0, `{"a":1}` + "\n", ""}) {
		t.Errorf("a patch on standard input: %+v", got)
	}
	if got := invoke(`{}`, "patch", "-"); got.code != exitUsage {
		t.Errorf("both on standard input: %+v", got)
	}
}

func TestEditingInPlace(t *testing.T) {
	for name, content := range engines.SavedAs(`{"é": 1, "b": 2}`) {
		path := tempFile(t, string(content))
		if got := invoke("", "delete", "-w", "/b", path); got != (outcome{}) {
			t.Errorf("%s: %+v", name, got)
		}
		wantContent(t, path, `{"é": 1}`)
	}
	for _, c := range []struct{ content, flag, cause string }{
		{"{} // keep", "-w", "has comments"},
		{"\xff\xfe{\x00}\x00/\x00/\x00", "-w", "has comments"},
		{"{}\n// keep\n{}", "-lines", "has comments"},
		{"{}\n{\n{}", "-lines", ":2:"},
		{"{}\n3\n{}", "-lines", "cannot set"},
	} {
		path := tempFile(t, c.content)
		if got := invoke("", "set", "-w", c.flag, "/a", "1", path); !got.matches(outcome{1, "", c.cause}) {
			t.Errorf("%q: %+v", c.content, got)
		}
		wantContent(t, path, c.content)
	}
}

func TestSeveralFiles(t *testing.T) {
	loose, bad, tight := tempFile(t, "[ 1.0 ]"), tempFile(t, "["), tempFile(t, "[2]\n")
	for _, c := range []struct{ args, stdout string }{
		{"fmt -compact", "[1.0]\n[2]\n"},
		{"fmt -canonical", "[1]\n[2]\n"},
		{"fmt -compact -check", loose + "\n"},
		{"fmt -compact -w", ""},
		{"fmt -compact -check", ""},
		{"set /- 3", "[1.0,3]\n[2,3]\n"},
	} {
		if got := invoke("", append(words(c.args), loose, bad, tight)...); !got.matches(outcome{1, c.stdout, bad + ":1:2: "}) {
			t.Errorf("%s: %+v", c.args, got)
		}
	}
	wantContent(t, bad, "[")
}

func TestMalformedTextIsNeverHashedOrSaved(t *testing.T) {
	for _, text := range []string{
		"\xff\xfe\"\x00\x3d\xd8\"\x00",
		"\x00\"" + strings.Repeat("\x00a", 9000) + "\xdc\x00\x00\"",
		"\"\x00\x00\x00\x00\x00\x11\x00\"\x00\x00\x00",
	} {
		path, target := tempFile(t, text), tempFile(t, "{}")
		for _, args := range [][]string{
			{"fmt", "-canonical"}, {"fmt", "-canonical", "-lines"}, {"fmt", "-canonical", "-check"}, {"fmt", "-canonical", path},
			{"fmt", "-w", path}, {"fmt", "-w", "-lines", path}, {"delete", "-w", "/a", path}, {"patch", "-w", "-merge", "-", target},
		} {
			if got := invoke(text, args...); !got.matches(outcome{1, "", "is no character"}) {
				t.Errorf("%q on %.12q: %+v", args, text, got)
			}
		}
		wantContent(t, path, text)
		wantContent(t, target, "{}")
	}
	for name, content := range engines.SavedAs(`"` + strings.Repeat("\ufffd\U0001F600", 3000) + `"`) {
		if got := invoke(string(content), "fmt", "-canonical"); got.code != 0 || len(got.stdout) != 2+7*3000 {
			t.Errorf("%s: got %d bytes, and %q", name, len(got.stdout), got.stderr)
		}
	}
}

func TestADocumentTooLongToHoldIsRefused(t *testing.T) {
	defer func(old int64) { maxHeld = old }(maxHeld)
	maxHeld = 5
	for doc, want := range map[string]outcome{"[1,2]": {0, "[2]\n", ""}, "[1,23]": {1, "", "longer than 5 bytes"}} {
		for _, path := range []string{standardInput, tempFile(t, doc)} {
			if got := invoke(doc, "delete", "/0", path); !got.matches(want) {
				t.Errorf("%s in %s: %+v", doc, path, got)
			}
		}
	}
}
