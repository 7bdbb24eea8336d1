package rule_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/rule"
)

// These tests are about the places where a rule could be ignored in silence.

type credentials struct {
	User string
	Key  string `log:"secret"`
}

var omitSecrets = rule.Omit(func(f reflect.StructField) bool { return f.Tag.Get("log") == "secret" })

// A wrapped codes its content by itself, out of reach of any rule.
type wrapped[T any] struct{ content T }

func (w wrapped[T]) MarshalJSON() ([]byte, error)     { return json.Marshal(w.content) }
func (w *wrapped[T]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &w.content) }

type printed credentials

func (p printed) MarshalText() ([]byte, error) { return []byte(p.User + ":" + p.Key), nil }

func expectFailure(t *testing.T, api machjson.API, v any, text string) {
	t.Helper()
	if got, err := api.MarshalToString(v); err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("%T: got %s, %v; want an error with %q", v, got, err, text)
	}
}

func TestOmitFailsWhereAMethodHidesItsField(t *testing.T) {
	secret := credentials{"ada", "hunter2"}
	loop := map[string]any{}
	loop["self"] = []any{loop, &secret}
	inEveryMode(t, []rule.Rule{omitSecrets}, func(t *testing.T, api machjson.API) {
		for _, v := range []any{
			wrapped[credentials]{secret}, &wrapped[[]*credentials]{}, printed(secret), map[printed]int{printed(secret): 1},
			[]wrapped[any]{{1}, {secret}}, wrapped[any]{loop}, struct{ M json.Marshaler }{wrapped[any]{secret}},
		} {
			expectFailure(t, api, v, "field Key")
		}
		expectText(t, api, []any{wrapped[any]{[]any{1}}, (*wrapped[credentials])(nil), time.Time{}, secret},
			`[[1],null,"0001-01-01T00:00:00Z",{"User":"ada"}]`)

		type form struct{ Login *wrapped[credentials] }
		expectValue(t, api, `{"Login":null}`, form{})
		_ = expectRefused[form](t, api, `{"Login":^{"Key":"mine"}}`, "field Key")
	})
}

func TestOmittedFieldStillHidesDeeperOnes(t *testing.T) {
	type stored struct{ Name, Key string }
	type Secrets struct{ Name string }
	type Deeper struct{ stored }
	type shown struct {
		stored
		Key string `log:"secret"`
	}
	type embedding struct {
		Secrets `log:"secret"`
		Deeper
	}
	inEveryMode(t, []rule.Rule{omitSecrets}, func(t *testing.T, api machjson.API) {
		expectText(t, api, shown{stored{"n", "inner"}, "outer"}, `{"Name":"n"}`)
		expectValue(t, api, `{"Name":"n","Key":"k"}`, shown{stored: stored{Name: "n"}})
		expectText(t, api, embedding{Secrets{"outer"}, Deeper{stored{"inner", "k"}}}, `{"Key":"k"}`)
	})
}

type signal interface{ isSignal() }

type (
	ping   struct{ N int }
	single struct{ P *int }
	spoken struct{}
)

func (ping) isSignal()                      {}
func (single) isSignal()                    {}
func (spoken) isSignal()                    {}
func (spoken) MarshalJSON() ([]byte, error) { return []byte(`{"own":1}`), nil }

var signals = rule.Union("is", map[string]signal{"ping": ping{}, "single": single{}, "spoken": &spoken{}})

func TestVariantKeepsItsNameInAnyInterface(t *testing.T) {
	inEveryMode(t, []rule.Rule{signals}, func(t *testing.T, api machjson.API) {
		const all = `[{"is":"ping","N":1},{"is":"ping","N":2},{"is":"single","P":3},{"is":"spoken","own":1},{"is":"spoken","own":1},null]`
		expectText(t, api, []any{ping{1}, &ping{2}, single{new(3)}, spoken{}, &spoken{}, (*ping)(nil)}, all)
		expectText(t, api, ping{1}, `{"is":"ping","N":1}`)
		expectText(t, api, map[string]any{"k": signal(ping{1})}, `{"k":{"is":"ping","N":1}}`)
		expectText(t, api, struct{ Plain ping }{}, `{"Plain":{"N":0}}`)
	})
	strict := machjson.Config{DisallowUnknownFields: true, Rules: rule.New(signals)}.Froze()
	expectBothWays(t, strict, ping{1}, `{"is":"ping","N":1}`)

	type other interface{ isSignal() }
	twice := machjson.Config{Rules: rule.New(signals, rule.Union("kind", map[string]other{"ping": ping{}}))}.Froze()
	expectFailure(t, twice, ping{}, "two unions")
	expectText(t, twice, []other{ping{}}, `[{"kind":"ping","N":0}]`)
}

func TestNamesThatARuleMakesEqualAreRefused(t *testing.T) {
	type Inner struct {
		Old string `json:"user_id"`
	}
	type sameDepth struct {
		UserID int
		Old    string `json:"user_id"`
	}
	type deeper struct {
		UserID int
		Inner
	}
	type byTag struct {
		A, B int `yaml:"x"`
	}
	type Shadowed struct{ UserID int }
	type shadowing struct {
		UserID int
		Shadowed
	}
	api := machjson.Config{Rules: rule.New(rule.Names(rule.SnakeCase), rule.TagKey("json", "yaml"))}.Froze()
	for _, v := range []any{&sameDepth{}, &deeper{}, &byTag{}} {
		expectFailure(t, api, v, "the same name")
		if err := api.UnmarshalFromString(`{}`, v); err == nil {
			t.Errorf("%T is decoded", v)
		}
	}
	expectText(t, api, shadowing{1, Shadowed{2}}, `{"user_id":1}`)
}

func TestKeysThatARuleMakesEqualAreRefused(t *testing.T) {
	asText := rule.As(func(d time.Duration) (string, error) { return d.Round(time.Second).String(), nil }, time.ParseDuration)
	day := time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	inEveryMode(t, []rule.Rule{asText, rule.TimeLayout(time.DateOnly)}, func(t *testing.T, api machjson.API) {
		expectFailure(t, api, []map[time.Duration]int{{time.Second: 1, time.Second + 1: 2}}, `"1s"`)
		expectFailure(t, api, map[time.Time]int{day: 1, day.Add(time.Hour): 2}, `"2027-01-02"`)
		_ = expectRefused[[]map[time.Duration]int](t, api, `[{"1m":1,^"60s":2}]`, "duplicate key")
		expectValue(t, api, `[{"1m":1,"1m":2},{"60s":3}]`, []map[time.Duration]int{{time.Minute: 2}, {time.Minute: 3}})
	})
}

func TestTagKeyInlinesFields(t *testing.T) {
	type pool struct {
		Size int `yaml:"size" mapstructure:"size"`
	}
	type settings struct {
		Pool *pool          `yaml:",inline" mapstructure:",squash"`
		Rest map[string]int `yaml:",inline" mapstructure:",remain"`
	}
	for _, key := range []string{"yaml", "mapstructure"} {
		inEveryMode(t, []rule.Rule{rule.TagKey(key)}, func(t *testing.T, api machjson.API) {
			expectBothWays(t, api, settings{&pool{5}, map[string]int{"more": 6}}, `{"size":5,"more":6}`)
		})
	}
	api := machjson.Config{Rules: rule.New(rule.TagKey("yaml"))}.Froze()
	expectFailure(t, api, struct {
		N int `yaml:",inline"`
	}{}, "cannot inline the field N")
}

func TestFirstRepeatIsReportedByEveryEngine(t *testing.T) {
	type item struct {
		N int
		M map[string]int
	}
	inEveryMode(t, []rule.Rule{rule.RejectDuplicateKeys()}, func(t *testing.T, api machjson.API) {
		_ = expectRefused[map[string]item](t, api, `{"a":{},^"a":{},"b":1}`, `duplicate key "a"`)
		_ = expectRefused[map[string]item](t, api, `{"a":{},^"a":{"M":{"x":1,"x":2}}}`, `duplicate key "a"`)
		_ = expectRefused[map[string]item](t, api, `{"a":{},^"a":{"N":1,"N":2}}`, `duplicate key "a"`)
		_ = expectRefused[map[string]item](t, api, `{"b":^1,"a":{},"a":{}}`, `Mismatch`)
		_ = expectRefused[[]map[int]item](t, api, `[{"1":{},^"01":{},"2":3}]`, `duplicate key "01"`)
	})
}

func TestRejectDuplicateKeysValidatesWhatItSkips(t *testing.T) {
	api := machjson.Config{NoValidateJSONSkip: true, Rules: rule.New(rule.RejectDuplicateKeys())}.Froze()
	engines.Each(t, func(t *testing.T) {
		if err := api.UnmarshalFromString(`{"skipped":{a:1,a:2}}`, new(ping)); !strings.Contains(fmt.Sprint(err), "Syntax") {
			t.Errorf("got %v", err)
		}
	})
}
