package decode

import (
	"testing"
	"time"
)

func TestParseUTCAgreesWithTheTimePackage(t *testing.T) {
	compare := func(text []byte) bool {
		var want time.Time
		got, ok := parseUTC(text)
		if ok && (want.UnmarshalJSON(text) != nil || got != want) { // the representation must be the same too
			t.Fatalf("%s: got %v, want %v", text, got, want)
		}
		return ok
	}
	for when := time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC); when.Year() < 10000; when = when.Add(997*time.Hour + 61*time.Second + 1010*time.Microsecond) {
		if text, _ := when.MarshalJSON(); !compare(text) && when.Day() != 29 {
			t.Fatalf("%s was declined", text)
		}
	}
	const valid = `"2023-10-31T23:59:59.25Z"`
	for at := range len(valid) - 1 {
		for c := range 256 {
			text := []byte(valid)
			text[at] = byte(c)
			compare(text)
		}
	}
}
