package decode

import (
	"reflect"
	"testing"
	"time"
)

func TestParseTimeAgreesWithTheTimePackage(t *testing.T) {
	compare := func(text []byte) bool {
		var want time.Time
		got, ok := parseTime(text)
		if ok && (want.UnmarshalJSON(text) != nil || !reflect.DeepEqual(got, want) || (got.Location() == time.Local) != (want.Location() == time.Local)) { // the representation must be the same too
			t.Fatalf("%s: got %v, want %v", text, got, want)
		}
		return ok
	}
	for when := time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC); when.Year() < 10000; when = when.Add(997*time.Hour + 61*time.Second + 1010*time.Microsecond) {
		if text, _ := when.MarshalJSON(); !compare(text) && when.Day() != 29 {
			t.Fatalf("%s was declined", text)
		}
	}
	for _, valid := range []string{`"2023-10-31T23:59:59.25Z"`, `"2023-10-31T23:59:59+00:00"`, `"0000-01-01T00:00:00.5-23:45"`} {
		if !compare([]byte(valid)) {
			t.Errorf("%s was declined", valid)
		}
		for at := range len(valid) - 1 {
			compare([]byte(valid[:at] + valid[at+1:]))
			for c := range 256 {
				text := []byte(valid)
				text[at] = byte(c)
				compare(text)
			}
		}
	}
}
