package main

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestGetRefusesASeriesOfValues(t *testing.T) {
	long := `{"a":1,"b":[` + strings.Repeat("0,", 1<<20) + "0]}\n"
	for _, doc := range []string{"{\"a\":1}\n{\"a\":2}\n", "{\"a\":1,}\r\n\r\n[", "{\n\"a\":1\n}\n{}", `{"a":1}{"a":2}`, long + long} {
		for _, path := range []string{standardInput, tempFile(t, doc)} {
			synctest.Test(t, func(t *testing.T) { // where no time passes
				if got := invoke(doc, "get", "/a", path); got.code != 1 || !strings.Contains(got.stderr, "another value follows") {
					t.Errorf("%.30q in %s: %+v", doc, path, got)
				}
			})
		}
	}

	// A live source sends its second record later. The value must not wait for that.
	var stdout strings.Builder
	later := readerFunc(func(b []byte) (int, error) {
		if stdout.String() != "1\n" {
			t.Errorf("get waits with %q written", stdout.String())
		}
		return copy(b, "{}\n"), io.EOF
	})
	if run(words("get /a"), &environment{stdin: io.MultiReader(strings.NewReader("{\"a\":1}\n"), later), stdout: &stdout, stderr: io.Discard}) != 1 {
		t.Error("the second record has gone unnoticed")
	}
}

func TestGetLeavesAnEndlessOrStalledDocument(t *testing.T) {
	block := strings.Repeat(`"`+strings.Repeat("x", 1021)+`",`, 64)
	rest := strings.NewReader("")
	endless := readerFunc(func(b []byte) (int, error) {
		if rest.Len() == 0 {
			rest.Reset(block)
		}
		return rest.Read(b)
	})
	synctest.Test(t, func(t *testing.T) {
		stalled, source := io.Pipe()
		defer func() { _ = source.Close() }()
		for _, r := range []io.Reader{endless, stalled} {
			if got := invokeOn(io.MultiReader(strings.NewReader("[1,"+block), r), "get", "/0"); got != (outcome{0, "1\n", ""}) {
				t.Errorf("%+v", got)
			}
		}
	})
}
