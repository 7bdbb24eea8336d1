package encode

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

// A relay returns what Marshal makes of its value, after change has had its way with that.
type relay struct {
	value  any
	opts   Options
	change func([]byte) []byte
}

func (r relay) MarshalJSON() ([]byte, error) {
	text, err := Marshal(r.value, r.opts)
	if r.change != nil {
		text = r.change(text)
	}
	return text, err
}

func TestOutputOfNestedCallsIsNotTrusted(t *testing.T) {
	overwrite := func(c byte) func([]byte) []byte {
		return func(text []byte) []byte { text[2] = c; return text }
	}
	var deep any = []int{}
	for range scan.MaxDepth {
		deep = []any{deep}
	}
	list := []string{"abc", "<"}
	engines.Each(t, func(t *testing.T) {
		for i, r := range []relay{
			{list, Standard, nil},
			{relay{relay{list, Standard, nil}, Standard, nil}, Standard, nil},
			{list, Standard, overwrite('"')},
			{list, Standard, overwrite('&')},
			{list, Standard, func(text []byte) []byte { return text[:len(text)-1] }},
			{list, Standard, func(text []byte) []byte { return append(text, ' ') }},
			{list, 0, nil},
			{json.RawMessage("[1, 2]"), 0, nil},
			{json.RawMessage("[1,]"), NoValidateJSONMarshaler, nil},
			{deep, Standard, nil},
		} {
			want, wantErr := json.Marshal(r)
			if got, err := Marshal(r, Standard); !bytes.Equal(got, want) || (err == nil) != (wantErr == nil) {
				t.Errorf("case %d: got %.80q, %v; want %.80q, %v", i, got, err, want, wantErr)
			}
		}
		invalid := relay{json.RawMessage("[\"\xff\"]"), Standard, nil}
		if got, err := Marshal(invalid, ValidateString); err != nil || string(got) != "[\"\ufffd\"]" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestResultOfANestedCallIsRecognised(t *testing.T) {
	if jit.RaceDetector {
		t.Skip("under the race detector, sync.Pool drops items at random")
	}
	e, _ := Settings{Options: Standard}.acquire(nil)
	for _, v := range []any{[]int{1}, []relay{{[]string{strings.Repeat("a", 100)}, Standard, nil}}} {
		found := false
		for range strangersPerLook { // the goroutine may move to another processor's part of the pool
			text, _ := Marshal(v, Standard)
			found = found || e.isKnownGood(text)
		}
		if !found {
			t.Errorf("the result for %T would be checked again", v)
		}
	}
}
