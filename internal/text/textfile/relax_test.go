package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/machjson/machjson/internal/testkit/engines"
)

func TestRelaxerBlanksCommentsAndTrailingCommas(t *testing.T) {
	for text, want := range map[string]string{
		`{"a/*": [1, "//\"", ], /* é */ "b": 2,}`: `{"a/*": [1, "//\""  ],         "b": 2 }`,
		"[1, // x\n]":         "[1      \n]",
		`[ ,] [1, ,] {"a":,}`: `[ ,] [1, ,] {"a":,}`,
		"\"open\n[1,]":        "\"open\n[1 ]",
	} {
		if got, err := new(Relaxer).Append(nil, []byte(text)); string(got) != want || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

// A byte at a time, no string or comma is whole enough to be passed at once.
func TestRelaxerDoesNotDependOnTheReads(t *testing.T) {
	for seed := range uint64(5000) {
		g, text := engines.NewGenerator(seed), ""
		for range g.IntN(30) {
			text += engines.Pick(g, `"`, `"a long string"`, `\`, `\"`, ",", ",", " ", "\n", "[", "]", "{", "}", ":", "1", "é", "/", "//", "/*", "*/", `["/*",{}]`)
		}
		got, gotErr := new(Relaxer).Append(nil, []byte(text))
		want, wantErr := io.ReadAll(new(Relaxer).Reader(iotest.OneByteReader(strings.NewReader(text))))
		if string(got) != string(want) || gotErr != wantErr { //nolint:errorlint // one known value, or nil
			t.Fatalf("%q: got %q, %v; want %q, %v", text, got, gotErr, want, wantErr)
		}
	}
}
