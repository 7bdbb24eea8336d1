package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type outcome struct {
	code           int
	stdout, stderr string
}

func invokeOn(stdin io.Reader, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := run(args, &environment{stdin: stdin, stdout: &stdout, stderr: &stderr})
	return outcome{code, stdout.String(), stderr.String()}
}

func invoke(stdin string, args ...string) outcome { return invokeOn(strings.NewReader(stdin), args...) }

// words splits a command line, in which a pair of single quotes is an empty argument.
func words(line string) []string {
	list := strings.Fields(line)
	for i := range list {
		list[i] = strings.Trim(list[i], "'")
	}
	return list
}

func tempFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCommands(t *testing.T) {
	const doc = `{"b": [1.50, 1e3, {}], "a": {"\u007a": 1, "y": 2, "y": 0, "7": "seven"}} // note`
	const lines = "{\"a\": 1}\r\n\n{\"a\": }\n{\"b\": \"\xe9\"}\n{\"a\": [2,]}"
	for _, c := range []struct {
		stdin, args string
		want        outcome // stderr need only contain its text
	}{
		{doc, "fmt -compact", outcome{0, `{"b":[1.50,1e3,{}],"a":{"\u007a":1,"y":2,"y":0,"7":"seven"}}` + "\n", ""}},
		{doc, "fmt -compact -sort -", outcome{0, `{"a":{"7":"seven","y":2,"y":0,"\u007a":1},"b":[1.50,1e3,{}]}` + "\n", ""}},
		{`[{"a":[]},2]`, "fmt", outcome{0, "[\n  {\n    \"a\": []\n  },\n  2\n]\n", ""}},
		{"[1,\n2 3]", "fmt", outcome{1, "", "<stdin>:2:3: a comma"}},
		{"[1] /* open", "fmt", outcome{1, "", "<stdin>:1:5: this /* comment"}},
		{lines, "fmt -lines", outcome{1, "{\"a\":1}\n{\"a\":[2]}\n", "<stdin>:4:8: the byte 0xE9"}},
		{"[/* a\ncaf\xe9 */]", "fmt", outcome{1, "", "<stdin>:2:4: the byte 0xE9"}},
		{"\ufeff1\n\ufeff2\n", "fmt -lines", outcome{0, "1\n2\n", ""}},
		{`[{"a":1}]`, "fmt -indent 4", outcome{0, "[\n    {\n        \"a\": 1\n    }\n]\n", ""}},
		{`{"b":[1],"a":2}`, "fmt -indent tab -sort", outcome{0, "{\n\t\"a\": 2,\n\t\"b\": [\n\t\t1\n\t]\n}\n", ""}},
		{`[1,[]]`, "fmt -indent 0", outcome{0, "[\n1,\n[]\n]\n", ""}},
		{"", "fmt -indent -1", outcome{2, "", "a width from 0 to 16, or tab"}},
		{"", "fmt -indent 99999999999", outcome{2, "", "a width from 0 to 16, or tab"}},
		{"", "fmt -indent 4 -lines", outcome{2, "", "-indent does not go with"}},
		{"", "fmt -w absent/a.json", outcome{1, "", "absent/a.json"}},
		{"", "version now", outcome{2, "", "no arguments"}},
		{`{"a":"[1, \"x\"]\n\u00e9"}`, "get -raw /a", outcome{0, "[1, \"x\"]\né\n", ""}},
		{`{"a":["x"]}`, "get -raw -compact /a", outcome{0, "[\"x\"]\n", ""}},
		{" \"x\" \n[\"y\"]\n\"\"\nnull", "get -raw -lines ''", outcome{0, "x\n[\"y\"]\n\nnull\n", ""}},
		{`{"a":1,"a":2}`, "get /a", outcome{0, "1\n", ""}},
		{`{"\u0061/~":{"-":[0,true]}}`, "get /a~1~0/-/1", outcome{0, "true\n", ""}},
		{`[1]`, "get /-", outcome{1, "", "there is no value at /-\n"}},
		{`[1]`, "get /01", outcome{1, "", "path item 0 is a key, but this value is not an object"}},
		{`{"a":null}`, "get /a/b", outcome{1, "", "there is no value at /a/b\n"}},
		{`{"a":null}`, "get -lines /a/0", outcome{1, "", "there is no value at /a/0\n"}},
		{`{"a":"say "hi""}`, "get /a", outcome{1, "", "a quote inside a string"}},
		{`{"a":1 000}`, "get /a", outcome{1, "", "<stdin>:1:8: "}},
		{`{"a":[1]],2]}`, "get /a", outcome{1, "", "brackets do not match"}},
		{"\x1e{\"a\":1}\n\x1e{\n \"a\": 2\n}\n", "get -lines /a", outcome{0, "1\n2\n", ""}},
		{"\x1f\x8b\x08\n1\n\xff\n", "get -lines ''", outcome{1, "", "<stdin>:1:1: this is gzip data, not JSON; decompress it first\n"}},
		{`{"a":12`, "get /a", outcome{1, "", "<stdin>:1:8: the input ends"}},
		{`{"a":0x1F}`, "get /a", outcome{1, "", "hexadecimal"}},
		{`{"a":nullable}`, "get /a", outcome{1, "", "the word nullable"}},
		{"{}\n{\"a\":1}", "get /a", outcome{1, "", "looks like JSON Lines"}},
		{doc, "get /a/7", outcome{0, "\"seven\"\n", ""}},
		{doc, "get -compact /b", outcome{0, "[1.50,1e3,{}]\n", ""}},
		{doc, "get /b/3", outcome{1, "", "there is no value at /b/3"}},
		{doc, "get /b/0/x", outcome{1, "", "there is no value at /b/0/x"}},
		{"{\"a\":1}\n{}\n{\"a\":[ 2 ]}", "get -lines /a", outcome{1, "1\n[2]\n", "<stdin>:2:1: there is no value"}},
		{`{"a": [true]}`, "check", outcome{0, "", ""}},
		{doc, "check", outcome{1, "<stdin>:1:74: JSON does not allow comments\n", ""}},
		{"\xff\xfe1\x00", "check", outcome{1, "<stdin>:1:1: the text is in UTF-16, and JSON must be in UTF-8\n", ""}},
		{"\x1f\x8b\x08", "check", outcome{1, "<stdin>:1:1: this is gzip data, not JSON; decompress it first\n", ""}},
		{"1\n\n[1,]\n2\n", "check -lines", outcome{1, "<stdin>:3:4: JSON does not allow a trailing comma before ']' (at [1])\n", ""}},
		{"", "check absent.json", outcome{1, "", "absent.json"}},
		{"", "bench absent.json", outcome{1, "", "absent.json"}},
		{"{", "bench -", outcome{1, "", "<stdin>:1:2: the input ends"}},
		{"", "", outcome{2, "", "usage:"}},
		{"", "frobnicate", outcome{2, "", "unknown command"}},
		{"", "fmt -x", outcome{2, "", "usage: machjson fmt"}},
		{"", "fmt -w", outcome{2, "", "-w needs a file"}},
		{"", "get /a a b", outcome{2, "", "one file"}},
		{"", "fmt a -w", outcome{2, "", "flags come before"}},
		{"", "get", outcome{2, "", "pointer"}},
		{"", "get a.b", outcome{2, "", "a.b"}},
	} {
		if got := invoke(c.stdin, words(c.args)...); !got.matches(c.want) {
			t.Errorf("%s on %q:\n got %+v\nwant %+v", c.args, c.stdin, got, c.want)
		}
	}
	for _, c := range commands {
		if got := invoke("", c.name, "-h"); got.code != 0 || !strings.Contains(got.stderr, "usage: machjson "+c.name) {
			t.Errorf("%s -h: %+v", c.name, got)
		}
	}
}

func TestVersion(t *testing.T) {
	for _, name := range []string{"version", "-version"} {
		if got := invoke("", name); got.code != 0 || !strings.HasPrefix(got.stdout, "machjson "+moduleVersion()+" "+runtime.Version()) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestBench(t *testing.T) {
	for _, got := range []outcome{invoke("", "bench", "-time", "10ms"), invoke("{\"a\":1}\n{\"b\":null}", "bench", "-time=1ms", "-lines", "-")} {
		if got.code != 0 || !strings.Contains(got.stdout, machjson.Backend().String()) || strings.Count(got.stdout, "encoding/json") != 2 {
			t.Errorf("%+v", got)
		}
	}
}

// The walker gives a container whole or in pieces, depending on where reads end.
func TestFormatDoesNotDependOnReadsOrOnHowAFileWasSaved(t *testing.T) {
	var want bytes.Buffer
	if err := json.Indent(&want, sample, "", "  "); err != nil {
		t.Fatal(err)
	}
	commented := strings.NewReplacer(",\n", ", // größe\n", "\n  ]", "/* 🙂\n*/,]").Replace(want.String())
	for name, data := range engines.SavedAs(commented) {
		for _, r := range []io.Reader{bytes.NewReader(data), iotest.OneByteReader(bytes.NewReader(data))} {
			if got := invokeOn(r, "fmt"); got.stdout != want.String() {
				t.Fatalf("%s: %+.300v", name, got)
			}
		}
	}
}

func TestPositionsFarIntoAStream(t *testing.T) {
	doc := "[\r\n" + strings.Repeat("{\"é\": [1]},\r\n", 30_000) + strings.Repeat(`"語",`, 30_000) + `{"k": oops}]`
	if got, want := invoke(doc, "check").stdout, "<stdin>:30002:120007: the word oops is no JSON value; strings need double quotes (at [60000].k)\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestFormatInPlace(t *testing.T) {
	for content, want := range map[string]string{"\ufeff[1,]": "[\n  1\n]\n", "[1] // keep": "[1] // keep", "[1": "[1"} {
		path := tempFile(t, content)
		got := invoke("", "fmt", "-w", path)
		data, _ := os.ReadFile(path)
		others, _ := os.ReadDir(filepath.Dir(path))
		info, _ := os.Stat(path)
		if string(data) != want || (got.code == 0) != (want != content) || len(others) != 1 || runtime.GOOS == "linux" && info.Mode().Perm() != 0o600 {
			t.Errorf("%q became %q, among %d files: %+v", content, data, len(others), got)
		}
	}
}

func TestFormatInPlaceKeepsMalformedText(t *testing.T) {
	for name, content := range map[string]string{
		"a first half":      "\xff\xfe\"\x00\x3d\xd8\"\x00",
		"a second half":     "\x00\"\xdf\xfd\x00\"",
		"a late half":       "\"\x00" + strings.Repeat("a\x00", 50_000) + "\x3d\xd8a\x00\"\x00",
		"an odd byte":       "1\x00\xfd",
		"past the last one": "\"\x00\x00\x00\x00\x00\x11\x00\"\x00\x00\x00",
		"a half in UTF-32":  "\x00\x00\x00\"\x00\x00\xd8\x3d\x00\x00\x00\"",
	} {
		for _, flag := range []string{"-compact", "-lines"} {
			path := tempFile(t, content)
			got := invoke("", "fmt", flag, "-w", path)
			if data, _ := os.ReadFile(path); string(data) != content || got.code != 1 || !strings.Contains(got.stderr, "is no character") {
				t.Errorf("%s, %s: the file became %.20q: %+v", name, flag, data, got)
			}
		}
	}
	want := "\"" + strings.Repeat("\uFFFD🙂", 2000) + "\"\n"
	for name, content := range engines.SavedAs(want) {
		path := tempFile(t, string(content))
		got := invoke("", "fmt", "-w", path)
		if data, _ := os.ReadFile(path); string(data) != want || got.code != 0 {
			t.Errorf("%s: the file became %.20q: %+v", name, data, got)
		}
	}
}

func TestFormatKeepsRecordSeparators(t *testing.T) {
	const content, want = "\x1e{\n \"a\": 1\n}\n\x1e 12\n[ 3 ]\n", "\x1e{\"a\":1}\n\x1e12\n[3]\n"
	path := tempFile(t, content)
	got := invoke("", "fmt", "-lines", "-w", path)
	if data, _ := os.ReadFile(path); string(data) != want || got.code != 0 {
		t.Errorf("the file became %q: %+v", data, got)
	}
	if got := invoke(content, "fmt", "-lines"); got.stdout != want {
		t.Errorf("got %+v", got)
	}
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	defer func(old time.Duration) { progressDelay = old }(progressDelay)
	progressDelay = 0
	for _, terminal := range []bool{true, false} {
		var stderr strings.Builder
		run([]string{"check", tempFile(t, "[]")}, &environment{stdout: io.Discard, stderr: &stderr, terminal: terminal})
		if strings.Contains(stderr.String(), "(100%)") != terminal {
			t.Errorf("terminal %v: %q", terminal, stderr.String())
		}
	}
}

func FuzzFormatCommand(f *testing.F) {
	f.Add([]byte("{\"b\": [1, /* x */ {},], \"a\": \"\\\"//\"} // y"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var want bytes.Buffer
		clean, err := machjson.Standardize(data)
		if err == nil {
			err = json.Indent(&want, append(bytes.TrimSpace(clean), '\n'), "", "  ")
		}
		for _, r := range []io.Reader{bytes.NewReader(data), iotest.OneByteReader(bytes.NewReader(data))} {
			if got := invokeOn(r, "fmt"); (got.code == 0) != (err == nil) || err == nil && got.stdout != want.String() {
				t.Fatalf("%q: %+v; want %q, %v", data, got, want.String(), err)
			}
		}
		if got := invoke(string(data), "fmt", "-sort"); err == nil && len(got.stdout) != want.Len() {
			t.Fatalf("%q sorted: %+v", data, got)
		}
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestLinesAreWrittenBeforeTheNextIsAwaited(t *testing.T) {
	for _, args := range [][]string{{"fmt", "-lines"}, {"get", "-lines", ""}, {"set", "-lines", "", "[1]"}} {
		var stdout strings.Builder
		pause := readerFunc(func([]byte) (int, error) {
			if stdout.String() != "[1]\n" {
				t.Errorf("%s waits with %q written", args[0], stdout.String())
			}
			return 0, io.EOF
		})
		run(args, &environment{stdin: io.MultiReader(strings.NewReader("[ 1 ]\n"), pause), stdout: &stdout, stderr: io.Discard})
	}
}
