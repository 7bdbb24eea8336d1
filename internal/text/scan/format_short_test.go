package scan

import (
	"bytes"
	"strings"
	"testing"
)

func TestCompactShortAgreesWithCompact(t *testing.T) {
	check := func(text string, mayDecline bool) {
		t.Helper()
		var room [ShortRoom]byte
		got := room[:CompactShort(&room, []byte(text))]
		want, _, _ := Compact(nil, []byte(text), true)
		if !bytes.Equal(got, want) && (len(got) > 0 || !mayDecline) {
			t.Fatalf("%q gives %q, want %q", text, got, want)
		}
	}
	var extend func(text string, more int)
	extend = func(text string, more int) {
		check(text, false)
		for _, token := range []string{"{", "}", "[", "]", ":", ",", `"a"`, "-1", " "} {
			if more > 0 {
				extend(text+token, more-1)
			}
		}
	}
	extend("", 5)

	const document = `{"a":[1.5e3,true,{}], "b c":{"":null},"d":false}`
	check(document, false)
	for i := range len(document) {
		check(document[:i], false)
		for c := range 256 {
			check(document[:i]+string([]byte{byte(c)})+document[i+1:], true)
		}
	}
	for depth := range ShortRoom {
		check(strings.Repeat("[", depth)+strings.Repeat("]", depth), 2*depth > shortDocument)
		check(strings.Repeat("[", depth)+"0", false)
	}
}
