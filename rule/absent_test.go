// This file tests what deals with values that are absent or null: RejectNull, Optional and Defaults.

package rule_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	ourjson "github.com/machjson/machjson/json"
	"github.com/machjson/machjson/rule"
)

func TestRejectNull(t *testing.T) {
	type nullable struct {
		Pointer  *int
		Any      any
		Shape    Shape
		Map      map[string]int
		List     []int
		Bytes    []byte
		Raw      json.RawMessage
		Optional machjson.Optional[int]
	}
	type strict struct {
		Int     int
		Quoted  int `json:",string"`
		Float   float32
		Bool    bool
		Text    string
		Number  json.Number
		Point   point
		Pair    [2]int
		Time    time.Time
		Timeout time.Duration
		Own     own
		Name    userName
	}
	inEveryMode(t, []rule.Rule{rule.RejectNull(), durationAsText, shapes}, func(t *testing.T, api machjson.API) {
		expectValue(t, api, `{"Pointer":null,"Any":null,"Shape":null,"Map":null,"List":null,"Bytes":null,"Raw":null,"Optional":null,"unknown":null}`,
			nullable{Raw: []byte("null"), Optional: machjson.Optional[int]{Present: true, Null: true}})
		for f := range reflect.TypeFor[strict]().Fields() {
			_ = expectRefused[strict](t, api, `{"`+f.Name+`":^null}`, "null is not allowed")
			_ = expectRefused[[]strict](t, api, `[{}, {"`+f.Name+`": ^null }]`, "null is not allowed")
		}
		_ = expectRefused[[]int](t, api, `[1,^null]`, "null is not allowed")
		_ = expectRefused[[]float64](t, api, `[1.5,2.5,^null]`, "null is not allowed")
		_ = expectRefused[[]string](t, api, `["a",^null]`, "null is not allowed")
		_ = expectRefused[map[string]string](t, api, `{"a":^null}`, "null is not allowed")
		_ = expectRefused[int](t, api, `^null`, "null is not allowed")
		_ = expectRefused[own](t, api, `^null`, "null is not allowed")
		_ = expectRefused[point](t, api, `^null`, "null is not allowed")
		expectValue(t, api, `{"a":[null]}`, map[string]any{"a": []any{nil}})
	})
}

type patch struct {
	Name  machjson.Optional[string]           `json:"name,omitzero"`
	Age   machjson.Optional[int64]            `json:"age,omitzero"`
	Home  machjson.Optional[point]            `json:"home,omitzero"`
	Tags  machjson.Optional[[]string]         `json:"tags,omitzero"`
	Next  machjson.Optional[*patch]           `json:"next,omitzero"`
	Plain machjson.Optional[bool]             `json:"plain"`
	List  []machjson.Optional[int]            `json:"list,omitempty"`
	By    map[string]machjson.Optional[*bool] `json:"by,omitempty"`
}

func some[T any](v T) machjson.Optional[T] { return machjson.Optional[T]{Value: v, Present: true} }
func null[T any]() machjson.Optional[T]    { return machjson.Optional[T]{Present: true, Null: true} }

var patches = map[string]patch{
	`{"plain":false}`: {Plain: some(false)},
	`{"name":null,"age":null,"home":null,"tags":null,"next":null,"plain":null}`: {
		Name: null[string](), Age: null[int64](), Home: null[point](), Tags: null[[]string](), Next: null[*patch](), Plain: null[bool](),
	},
	`{"name":"","age":7,"home":{"X":1,"Y":2},"tags":["a"],"next":{"plain":true},"plain":true,"list":[1,null],"by":{"a":null,"b":true}}`: {
		Name: some(""), Age: some[int64](7), Home: some(point{1, 2}), Tags: some([]string{"a"}), Next: some(&patch{Plain: some(true)}), Plain: some(true),
		List: []machjson.Optional[int]{some(1), null[int]()}, By: map[string]machjson.Optional[*bool]{"a": null[*bool](), "b": some(new(true))},
	},
}

func TestOptional(t *testing.T) {
	inEveryMode(t, nil, func(t *testing.T, api machjson.API) {
		for doc, v := range patches {
			expectBothWays(t, api, v, doc)
		}
		expectText(t, api, patch{Name: machjson.Optional[string]{Value: "not present"}}, `{"plain":null}`)
		expectValue(t, api, ` { "age" : 1 , "age" : null , "name" : null , "name" : "a" } `, patch{Age: null[int64](), Name: some("a")})
		expectBothWays(t, api, some(3), `3`)
		expectBothWays(t, api, null[int](), `null`)
		used := patch{Name: some("old"), Home: some(point{1, 2}), Tags: some([]string{"old"})}
		if err := api.UnmarshalFromString(`{"name":null,"home":{"Y":3},"tags":null}`, &used); err != nil ||
			!reflect.DeepEqual(used, patch{Name: null[string](), Home: some(point{1, 3}), Tags: null[[]string]()}) {
			t.Errorf("got %+v, %v", used, err)
		}
		_ = expectRefused[patch](t, api, `{"home":{"X":^"1"}}`, "Mismatch")
	})
}

func TestRulesReachIntoAnOptional(t *testing.T) {
	type timed struct {
		UserID  machjson.Optional[int64]
		Timeout machjson.Optional[time.Duration]
		Shape   machjson.Optional[Shape]
		Home    machjson.Optional[point]
	}
	inEveryMode(t, []rule.Rule{rule.QuoteInt64(), durationAsText, shapes, rule.Names(rule.SnakeCase)}, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, timed{some[int64](1), some(time.Second), some[Shape](Circle{2}), some(point{3, 4})},
			`{"user_id":"1","timeout":"1s","shape":{"type":"circle","radius":2},"home":{"x":3,"y":4}}`)
	})
}

func TestOptionalUnderTheStandardAPI(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for doc, want := range patches {
			var byStandard, byOurs patch
			standardText, _ := json.Marshal(want)
			ourText, _ := ourjson.Marshal(want)
			if json.Unmarshal([]byte(doc), &byStandard) != nil || ourjson.Unmarshal([]byte(doc), &byOurs) != nil ||
				!reflect.DeepEqual(byStandard, want) || !reflect.DeepEqual(byOurs, want) || string(standardText) != doc || string(ourText) != doc {
				t.Errorf("%s: got %+v, %+v, %s, %s", doc, byStandard, byOurs, standardText, ourText)
			}
		}
		// There an option does not pass through a method.
		dec := ourjson.NewDecoder(strings.NewReader(`{"home":{"Z":1}}`))
		dec.DisallowUnknownFields()
		if err := dec.Decode(new(patch)); err != nil {
			t.Error(err)
		}
	})
}

func TestOptionalAllocatesNothing(t *testing.T) {
	doc, target := []byte(`{"age":1234,"home":{"X":1},"name":null,"plain":true}`), new(patch)
	engines.Each(t, func(t *testing.T) {
		fewest := math.Inf(1)
		for range 20 { // the race detector empties pools at random
			fewest = min(fewest, testing.AllocsPerRun(1, func() { _ = machjson.Unmarshal(doc, target) }))
		}
		if fewest > 0 || target.Age != some[int64](1234) {
			t.Errorf("got %+v with %v allocations", target, fewest)
		}
	})
}

type (
	retry struct {
		Tries int
		Codes []int
	}
	Limits  struct{ Rate, Burst int }
	service struct {
		*Limits
		Name   string
		Retry  retry
		Backup *retry
		List   []retry
		Pair   [2]retry
		By     map[string]retry
		Maybe  machjson.Optional[retry]
		Shape  Shape
	}
)

func TestDefaults(t *testing.T) {
	list := []rule.Rule{
		shapes,
		rule.Defaults(func() retry { return retry{3, []int{503}} }),
		rule.Defaults(func() Limits { return Limits{10, 20} }),
		rule.Defaults(func() Circle { return Circle{1} }),
		rule.Defaults(func() service { return service{Name: "main"} }),
	}
	usual := retry{3, []int{503}}
	inEveryMode(t, list, func(t *testing.T, api machjson.API) {
		expectValue(t, api, `{"Rate":1,"Retry":{"Tries":0},"Backup":{},"List":[{},{"Codes":[1]},{}],"Pair":[{}],"By":{"a":{},"b":{"Tries":1}},"Maybe":{},"Shape":{"type":"circle"}}`,
			service{
				Limits: &Limits{1, 20}, Name: "main", Retry: retry{0, []int{503}}, Backup: &usual, List: []retry{usual, {3, []int{1}}, usual}, Pair: [2]retry{usual},
				By: map[string]retry{"a": usual, "b": {1, []int{503}}}, Maybe: some(usual), Shape: Circle{1},
			})
		expectValue(t, api, `{"Backup":null,"Maybe":null}`, service{Name: "main", Maybe: null[retry]()})
		expectValue(t, api, `[null]`, []retry{usual})
		expectValue(t, api, `[{"Burst":1}]`, []struct{ Limits }{{Limits{10, 1}}})
		used := retry{Tries: 9}
		if err := api.UnmarshalFromString(`{}`, &used); err != nil || !reflect.DeepEqual(used, retry{Tries: 9}) {
			t.Errorf("a value that was not zero became %+v, %v", used, err)
		}
		var fresh service
		if err := api.UnmarshalFromString(`{"Retry":{},"List":[{}],`, &fresh); err == nil || !reflect.DeepEqual(fresh, service{}) {
			t.Errorf("bad syntax left %+v, %v", fresh, err)
		}
	})
}

func TestDefaultsComeBeforeARefusedNull(t *testing.T) {
	list := []rule.Rule{rule.RejectNull(), rule.AllErrors(), rule.Defaults(func() point { return point{1, 2} })}
	inEveryMode(t, list, func(t *testing.T, api machjson.API) {
		var got []point
		if err := api.UnmarshalFromString(`[null,{"X":3}]`, &got); err == nil || !reflect.DeepEqual(got, []point{{1, 2}, {3, 2}}) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestDefaultsThatAreOneValueStayAsTheyWere(t *testing.T) {
	type settings struct {
		*Limits
		Tags   []string
		Labels map[string]string
		Retry  *retry
		Rounds [1][]retry
		Maybe  machjson.Optional[[]int]
		Extra  any
		Since  *time.Time
		Next   *settings
		Zone   *time.Location
		Cache  map[string]int `json:"-"`
	}
	build := func() *settings {
		s := &settings{
			&Limits{1, 2}, []string{"a"}, map[string]string{"k": "v"}, &retry{3, []int{503}}, [1][]retry{{{4, []int{1}}}},
			some([]int{5}), &retry{Tries: 6}, new(time.Unix(7, 0)), nil, time.UTC, map[string]int{},
		}
		s.Next = s
		return s
	}
	const input = `{"Rate":9,"Tags":["x"],"Labels":{"user":"x"},"Retry":{"Codes":[9]},"Rounds":[[{"Codes":[9]}]],"Maybe":[9],` +
		`"Extra":{"Tries":9},"Since":"2020-01-01T00:00:00Z","Next":{"Tags":["y"]}}`
	usual := build()
	inEveryMode(t, []rule.Rule{rule.Defaults(func() settings { return *usual })}, func(t *testing.T, api machjson.API) {
		var got settings
		if err := api.UnmarshalFromString(input, &got); err != nil || got.Tags[0] != "x" || len(got.Labels) != 2 || got.Burst != 2 {
			t.Fatalf("got %+v, %v", got, err)
		}
		if !reflect.DeepEqual(usual, build()) {
			t.Errorf("the defaults became %+v", usual)
		}
		if got.Zone != time.UTC || reflect.ValueOf(got.Cache).Pointer() != reflect.ValueOf(usual.Cache).Pointer() {
			t.Error("what decoding cannot change was copied")
		}
	})
}
