package trail

import (
	"fmt"
	"strings"
	"testing"
)

// In each case a caret marks the place.
func TestPath(t *testing.T) {
	for marked, want := range map[string]string{
		`^[1]`:                          "",
		`[^`:                            "/0",
		`[1,[2,3],^4]`:                  "/2",
		`[1,[2,3^],4]`:                  "/1/1",
		`{^"a":1}`:                      "",
		`{"a^":1}`:                      "",
		`{"a"^:1}`:                      "/a",
		`{ "a" : { "b,]" : [ "},^", 1`:  "/a/b,]/0",
		`{"a":{"b":1},^"c":2}`:          "",
		`{"a":{"b":1},"\u0063/~\"":^2}`: `/c~1~0"`,
		`]},:[^`:                        "/0",
		`{x:^`:                          "",
	} {
		for pad := range 70 {
			marked := strings.Repeat(" ", pad) + marked
			if got := Pointer(Path([]byte(strings.Replace(marked, "^", "", 1)), strings.Index(marked, "^"))); got != want {
				t.Fatalf("%q: got %q, want %q", marked, got, want)
			}
		}
	}
}

func TestAtLastComma(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":["1,"`:                `0`,
		`[1,2,3`:                    `4 [1`,
		`[0,{"a":[1,2]}]`:           `10 [1 {"a": [0`,
		`{"a":0,"b" :[1,[{"c":2`:    `14 {"b" : [0`,
		`{"a":0,"b":{"c":1},"d":[[`: `18 {"b":`,
	} {
		open, comma := AtLastComma([]byte(text))
		got := fmt.Sprint(comma)
		for _, l := range open {
			if got += " " + text[l.Start:l.Start+1]; l.InArray {
				got += fmt.Sprint(l.Index)
			} else {
				got += text[l.KeyStart : l.KeyEnd+1]
			}
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
