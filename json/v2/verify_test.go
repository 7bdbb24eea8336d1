//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/engines"
	json "github.com/machjson/machjson/json/v2"
)

// ticking comes out differently each time, and so stands in for a fault of ours.
type ticking int

var ticks ticking

func (ticking) MarshalJSON() ([]byte, error)  { ticks++; return fmt.Append(nil, int(ticks)), nil }
func (t *ticking) UnmarshalJSON([]byte) error { ticks++; *t = ticks; return nil }

func TestVerifyingIgnoresTheOrderOfMaps(t *testing.T) {
	if !engines.InChild(t, "MACHJSON_VERIFY=1") {
		return
	}
	var log bytes.Buffer
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	counts := map[int]int{}
	for i := range 50 {
		counts[i] = i
	}
	if _, err := json.Marshal(counts); err != nil || log.Len() > 0 {
		t.Errorf("%v, after\n%s", err, &log)
	}
	var v struct{ T ticking }
	text, _ := json.Marshal(v)
	if err := json.Unmarshal(text, &v); err != nil || string(text) != `{"T":2}` || v.T != 4 || strings.Count(log.String(), "path=T ") != 2 {
		t.Errorf("got %s and %v, %v, after\n%s", text, v, err, &log)
	}
}
