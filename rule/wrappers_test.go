//go:build go1.27 && goexperiment.jsonv2

package rule_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/rule"
)

// A passing hands its coder on, as wrappers for optional values do.
type passing[T any] struct{ Content T }

func (p passing[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	return json.MarshalEncode(enc, p.Content)
}

func (p *passing[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return json.UnmarshalDecode(dec, &p.Content)
}

type quoting struct{ N int }

func (q quoting) MarshalJSONTo(enc *jsontext.Encoder) error {
	return json.MarshalEncode(enc, q.N, json.StringifyNumbers(true))
}

func TestRulesReachInsideWrappers(t *testing.T) {
	type item struct {
		UserID int64 `json:",required"`
		Day    passing[time.Time]
	}
	type list = []passing[item]
	list1 := list{{item{7, passing[time.Time]{time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)}}}}
	all := []rule.Rule{rule.Names(rule.SnakeCase), rule.QuoteInt64(), rule.TimeLayout(time.DateOnly), rule.RequiredFields()}
	inEveryMode(t, all, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, list1, `[{"user_id":"7","day":"2027-01-02"}]`)
		_ = expectRefused[list](t, api, `[{"user_id":1},^{}]`, `"user_id" is missing`)
		_ = expectRefused[list](t, api, `[{"user_id":1,"day":^"soon"}]`, `[0].day`)
		expectText(t, api, []quoting{{1}}, `["1"]`)
	})
}

func TestOptionsReachInsideWrappers(t *testing.T) {
	type user struct {
		Admin bool `json:"admin"`
		ID    any
	}
	type request struct{ User passing[user] }
	type chain struct{ Next passing[*chain] }
	loop := new(chain)
	loop.Next.Content = loop
	engines.Each(t, func(t *testing.T) {
		expectValue(t, machjson.Config{CaseSensitive: true}.Froze(), `{"User":{"ADMIN":true}}`, request{})
		expectValue(t, machjson.Config{UseInt64: true}.Froze(), `{"User":{"ID":1}}`, request{passing[user]{user{ID: int64(1)}}})
		expectText(t, machjson.Config{NoNullSliceOrMap: true}.Froze(), []passing[[]int]{{}}, `[[]]`)
		nulling := machjson.Config{EncodeNullForInfOrNan: true}.Froze()
		expectText(t, nulling, []passing[float64]{{math.NaN()}}, `[null]`)
		expectFailure(t, nulling, loop, "max depth")
		for config, doc := range map[machjson.Config]string{
			{UseUnicodeErrors: true}:                       `{"User":{"ID":"\ud800"}}`,
			{DisallowUnknownFields: true}:                  `{"User":{"x":1}}`,
			{DisallowUnknownFields: true, UseNumber: true}: `{"User":{"x":1}}`,
		} {
			if err := config.Froze().Unmarshal([]byte(doc), new(request)); err == nil || strings.Contains(err.Error(), "does not fit") {
				t.Errorf("%s: got %v", doc, err)
			}
		}
	})
}
