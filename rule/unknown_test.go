// This file tests what deals with members and names that a type does not know.

package rule_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/rule"
)

//nolint:staticcheck // it does not know the option embed
func TestKeepUnknown(t *testing.T) {
	type open struct {
		ID     int
		Secret string
		Rest   map[string]any `json:",embed"`
	}
	type raw struct {
		ID   int                        `json:",omitempty"`
		Rest map[string]json.RawMessage `json:",embed"`
	}
	type typed struct {
		Rest map[string]time.Duration `json:",embed"`
	}
	type wrong struct {
		Rest []int `json:",embed"`
	}
	list := []rule.Rule{rule.KeepUnknown(), durationAsText, rule.Omit(func(f reflect.StructField) bool { return f.Name == "Secret" })}
	inEveryMode(t, list, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, open{ID: 1, Rest: map[string]any{"Rest": true, "a": []any{1.0}}}, `{"ID":1,"Rest":true,"a":[1]}`)
		expectBothWays(t, api, []open{{ID: 1}}, `[{"ID":1}]`)
		expectBothWays(t, api, raw{Rest: map[string]json.RawMessage{"big": []byte("12345678901234567890")}}, `{"big":12345678901234567890}`)
		expectBothWays(t, api, typed{map[string]time.Duration{"read": time.Second}}, `{"read":"1s"}`)
		expectValue(t, api, `{"id":2,"secret":"x"}`, open{ID: 2})
		_ = expectRefused[typed](t, api, `{"read":^"soon"}`, "invalid duration")
		expectFailure(t, api, open{Rest: map[string]any{"ID": 2}}, `"ID", which is a field`)
		expectFailure(t, api, raw{Rest: map[string]json.RawMessage{"ID": []byte("2")}}, `"ID", which is a field`)
		expectFailure(t, api, []raw{{Rest: map[string]json.RawMessage{"ID": nil}}}, "machjson: [0].ID, at offset")
		expectFailure(t, api, wrong{}, "cannot embed")
	})
}

type (
	event  interface{ isEvent() }
	opened struct {
		ID   int
		Type string `json:"type"`
	}
	closed struct{ ID int }
	novel  struct{ text json.RawMessage }
	stray  struct{ ID int }
)

func (*opened) isEvent() {}
func (closed) isEvent()  {}
func (novel) isEvent()   {}
func (stray) isEvent()   {}

func (n novel) MarshalJSON() ([]byte, error) { return n.text, nil }

func TestUnionsOfEvents(t *testing.T) {
	events := rule.Union("type", map[string]event{"reopened": &opened{}, "opened": &opened{}, "done": closed{}, "closed": closed{}},
		rule.Otherwise(func(name string, text []byte) (event, error) {
			if name == "é" {
				return nil, errNegative
			}
			return novel{text}, nil
		}))
	inEveryMode(t, []rule.Rule{events}, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, []event{&opened{1, "opened"}, &opened{2, "reopened"}, closed{3}, novel{[]byte(`{"n":[1],"type":"new"}`)}, nil},
			`[{"type":"opened","ID":1},{"type":"reopened","ID":2},{"type":"closed","ID":3},{"n":[1],"type":"new"},null]`)
		expectValue(t, api, `[{"ID":1,"type":"done"},{"ID":2,"type":"reopened","TYPE":"other"}]`, []event{closed{1}, &opened{2, "reopened"}})
		expectText(t, api, []event{&opened{}, &opened{Type: "closed"}}, `[{"type":"opened","ID":0},{"type":"opened","ID":0}]`)
		expectText(t, api, &opened{1, "reopened"}, `{"type":"reopened","ID":1}`)
		expectValue(t, api, `{"type":"reopened","ID":1}`, opened{1, "reopened"})
		if err := expectRefused[[]event](t, api, `[^{"type":"\u00e9"}]`, "negative"); !errors.Is(err, errNegative) {
			t.Errorf("got %v", err)
		}
		_ = expectRefused[[]event](t, api, `[^{"ID":1}]`, "is missing")
		expectFailure(t, api, []event{stray{}}, "writes no member")

		doc := []byte(`[{"type":"new"}]`)
		var got []event
		err := api.Unmarshal(doc, &got)
		if clear(doc); err != nil || string(got[0].(novel).text) != `{"type":"new"}` {
			t.Errorf("the function's text became %q, %v", got, err)
		}
	})
}

func TestTimesInSeveralLayouts(t *testing.T) {
	day := time.Date(2027, 3, 14, 0, 0, 0, 0, time.UTC)
	inEveryMode(t, []rule.Rule{rule.TimeLayout(time.DateOnly, time.RFC3339, "02.01.2006")}, func(t *testing.T, api machjson.API) {
		expectValue(t, api, `["2027-03-14","2027-03-14T00:00:00Z","14.03.2027"]`, []time.Time{day, day, day})
		expectValue(t, api, `{"14.03.2027":1}`, map[time.Time]int{day: 1})
		expectText(t, api, []time.Time{day}, `["2027-03-14"]`)
		_ = expectRefused[[]time.Time](t, api, `[^"soon"]`, time.DateOnly)
	})
}
