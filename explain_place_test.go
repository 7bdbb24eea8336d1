package machjson_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/json"
)

var errNoColour = errors.New("no such colour")

type colour string

func (c *colour) UnmarshalText(text []byte) error {
	if *c = colour(text); *c != "red" {
		return errNoColour
	}
	return nil
}

// A relay decodes its value by a call of its own.
type relay struct {
	Colour colour
	Count  int
}

func (r *relay) UnmarshalJSON(data []byte) error {
	type plain relay
	if err := json.Unmarshal(data, (*plain)(r)); err != nil {
		return fmt.Errorf("relay: %w", err)
	}
	return nil
}

type parcel struct {
	Note    string
	At      time.Time
	IP      netip.Addr
	Blobs   [][]byte
	Colours []colour
	ByName  map[colour]int
	Relays  []relay
	Meta    struct{ Name string }
	Spec    struct{ Image string }
}

// strictDecoders make a decoder of each package that refuses unknown keys.
var strictDecoders = map[string]func(data []byte) func(any) error{
	"root": func(data []byte) func(any) error {
		return machjson.Config{DisallowUnknownFields: true}.Froze().NewDecoder(bytes.NewReader(data)).Decode
	},
	"json": func(data []byte) func(any) error {
		d := json.NewDecoder(bytes.NewReader(data))
		d.DisallowUnknownFields()
		return d.Decode
	},
}

func TestExplainPlacesErrorsThatHaveNoPlace(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for _, c := range []struct{ before, rest, path, cause string }{ // the fault is at the start of rest
			{`{"Note":"x","At":`, `"x"}`, "At", "parsing time"},
			{`{"At":`, `17}`, "At", ""},
			{`{"Note":"1.2.3","IP":`, `"1.2.3"}`, "IP", "too short"},
			{`{"Blobs":["aGk=",`, `"!!"]}`, "Blobs[1]", "base64"},
			{`{"Note":"blue","Colours":["red",`, `"blue"]}`, "Colours[1]", "no such colour"},
			{`{"ByName":{"red":1,`, `"blue":2}}`, "ByName", "no such colour"},
			{`{"Relays":[{},{"Count":1,"Colour":`, `"blue"}]}`, "Relays[1].Colour", "no such colour"},
			{`{"Relays":[{"Count":1},{"Count":`, `"1"}]}`, "Relays[1].Count", "expected an integer"},
			{`{"Note":`, `5}`, "Note", "expected a string"},
			{`{"Meta":{"name":"a"},"Spec":{`, `"name":"b"}}`, "Spec", `unknown field "name"`},
		} {
			check := func(name string, data []byte, err error, offset int) {
				t.Helper()
				for range 2 {
					e := machjson.Explain(data, fmt.Errorf("loading: %w", err))
					if e.Offset != int64(offset) || e.Path != c.path || !strings.Contains(e.Cause, c.cause) {
						t.Errorf("%s, %s: at offset %d, %v", name, data, e.Offset, e)
					}
				}
			}
			doc := []byte(c.before + c.rest)
			for name, unmarshal := range map[string]func([]byte, any) error{"root": machjson.Unmarshal, "json": json.Unmarshal} {
				if err := unmarshal(doc, new(parcel)); c.path != "Spec" {
					check(name, doc, err, len(c.before))
				}
			}
			// The same value twice, and bad syntax that the decoder has not reached.
			stream := fmt.Appendf(nil, "%s\n%s\n{", doc, doc)
			for name, newDecoder := range strictDecoders {
				decode := newDecoder(stream)
				check(name+" stream", stream, decode(new(parcel)), len(c.before))
				check(name+" stream", stream, decode(new(parcel)), len(doc)+1+len(c.before))
			}
		}
	})
}

func TestExplainPlacesAMethodsErrorFromGetAs(t *testing.T) {
	doc := []byte(`{"a":["blue"],"b":["red","blue"]}`)
	_, err := machjson.GetAs[[]colour](doc, "b")
	if e := machjson.Explain(doc, err); err != errNoColour || e.Path != "b[1]" { //nolint:errorlint // it must come unchanged
		t.Errorf("got %v", e)
	}
}

func TestExplainGivesNoPlaceRatherThanAWrongOne(t *testing.T) {
	doc := []byte(`{"a":"green","b":"green","c":{"name":1},"d":{"name":2}}`)
	first, _ := machjson.Unmarshal(doc, new(struct{ A colour })), machjson.Unmarshal(doc, new(struct{ B colour }))
	if e := machjson.Explain(doc, first); e.Line != 0 {
		t.Errorf("one error from two places: %v", e)
	}
	if e := machjson.Explain(doc, machjson.Unmarshal(doc, new(struct{ B colour }))); e.Path != "b" {
		t.Errorf("a later call: %v", e)
	}
	if e := machjson.Explain(bytes.ReplaceAll(doc, []byte("green"), []byte("black")), first); e.Line != 0 {
		t.Errorf("another text: %v", e)
	}
	d := std.NewDecoder(bytes.NewReader(doc))
	d.DisallowUnknownFields()
	err := d.Decode(new(struct {
		A, B, C any
		D       struct{}
	}))
	if e := machjson.Explain(doc, err); e.Line != 0 && e.Path != "d" { // under machjson go the place is known
		t.Errorf("an unknown key from encoding/json: %v", e)
	}
}

func TestExplainTellsConcurrentCallsApart(t *testing.T) {
	var wg sync.WaitGroup
	for g := range 8 {
		wg.Go(func() {
			doc := []byte(`[` + strings.Repeat(`"red",`, g) + `"pink"]`)
			for range 1000 {
				if e := machjson.Explain(doc, json.Unmarshal(doc, new([]colour))); e.Path != fmt.Sprintf("[%d]", g) {
					t.Errorf("%s: %v", doc, e)
					return
				}
			}
		})
	}
	wg.Wait()
}

// A bulkyError holds the text that it is about.
type bulkyError struct{ text []byte }

func (*bulkyError) Error() string { return "refused" }

type refusing struct{}

func (*refusing) UnmarshalJSON(data []byte) error { return &bulkyError{data} }

func TestANotedPlaceKeepsNothingAlive(t *testing.T) {
	doc := []byte(`["` + strings.Repeat("x", 1<<16) + `"]`)
	err, _ := errors.AsType[*bulkyError](json.Unmarshal(doc, new([]refusing)))
	weakErr, weakDoc := weak.Make(err), weak.Make(&doc[0])
	runtime.GC()
	if weakErr.Value() != nil || weakDoc.Value() != nil {
		t.Error("the error or its input is still alive")
	}
}
