package rule_test

import (
	"bytes"
	"encoding"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"
	"weak"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/rule"
)

// inEveryMode runs test on each engine, and then often enough in the default mode for its types to be compiled.
func inEveryMode(t *testing.T, list []rule.Rule, test func(t *testing.T, api machjson.API)) {
	t.Helper()
	inEveryModeOf(t, machjson.Config{SortMapKeys: true}, list, test)
}

func inEveryModeOf(t *testing.T, config machjson.Config, list []rule.Rule, test func(t *testing.T, api machjson.API)) {
	t.Helper()
	newAPI := func() machjson.API {
		config.Rules = rule.New(list...)
		return config.Froze()
	}
	engines.Each(t, func(t *testing.T) { test(t, newAPI()) })
	restore, hasJIT := jit.SetMode(jit.Lazy)
	defer restore()
	api, before := newAPI(), jit.Installs()
	for round := 0; round < 3000 && !t.Failed() && (round < 3 || jit.Installs() < before+2); round++ {
		test(t, api)
	}
	test(t, api)
	if hasJIT && jit.Installs() == before && !t.Failed() {
		t.Error("nothing was compiled in the default mode")
	}
}

func expectText(t *testing.T, api machjson.API, v any, want string) {
	t.Helper()
	if got, err := api.MarshalToString(v); got != want || err != nil {
		t.Errorf("%T:\n got %s, %v\nwant %s", v, got, err, want)
	}
}

func expectValue[T any](t *testing.T, api machjson.API, doc string, want T) {
	t.Helper()
	var got T
	if err := api.Unmarshal([]byte(doc), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v, %v\nwant %+v", doc, got, err, want)
	}
	var streamed T
	if err := api.NewDecoder(iotest.HalfReader(strings.NewReader(doc))).Decode(&streamed); err != nil || !reflect.DeepEqual(streamed, want) {
		t.Errorf("%s in a stream:\n got %+v, %v\nwant %+v", doc, streamed, err, want)
	}
}

func expectBothWays[T any](t *testing.T, api machjson.API, v T, doc string) {
	t.Helper()
	expectText(t, api, &v, doc)
	expectValue(t, api, doc, v)
	var out strings.Builder
	if err := api.NewEncoder(&out).Encode(&v); out.String() != doc+"\n" || err != nil {
		t.Errorf("%T in a stream:\n got %s, %v\nwant %s", v, &out, err, doc)
	}
}

// expectRefused checks the error's text, and that Explain finds the place marked by ^ in doc.
func expectRefused[T any](t *testing.T, api machjson.API, doc, text string) error {
	t.Helper()
	place := strings.Index(doc, "^")
	data := []byte(strings.Replace(doc, "^", "", 1))
	err := api.Unmarshal(data, new(T))
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("%s: got %v, want an error with %q", doc, err, text)
	} else if e := machjson.Explain(data, err); e.Line == 0 || e.Offset != int64(place) {
		t.Errorf("%s: explained at %d as %v", doc, e.Offset, e)
	}
	return err
}

var errNegative = errors.New("negative")

var durationAsText = rule.As(func(d time.Duration) (string, error) {
	if d < 0 {
		return "", errNegative
	}
	return d.String(), nil
}, func(text string) (time.Duration, error) {
	if strings.HasPrefix(text, "-") {
		return 0, errNegative
	}
	return time.ParseDuration(text)
})

type point struct{ X, Y int }

func TestAs(t *testing.T) {
	type everywhere struct {
		point
		Field   time.Duration `json:",string"`
		Pointer *time.Duration
		Nil     *time.Duration
		Absent  time.Duration `json:",omitempty"`
		List    []time.Duration
		Pair    [1]time.Duration
		By      map[time.Duration]time.Duration
		Hex     []byte
		Level   engines.Level
		Big     *big.Int
		NoBig   *big.Int
		At      point
	}
	type embedding struct{ Circle }
	list := []rule.Rule{
		durationAsText,
		rule.As(func(b []byte) (string, error) { return hex.EncodeToString(b), nil }, hex.DecodeString),
		rule.As(func(l engines.Level) (time.Duration, error) { return time.Duration(l), nil },
			func(d time.Duration) (engines.Level, error) { return engines.Level(d), nil }),
		rule.As(func(n *big.Int) (int64, error) { return n.Int64(), nil }, func(n int64) (*big.Int, error) { return big.NewInt(n), nil }),
		rule.As(func(c Circle) ([]float64, error) { return []float64{c.Radius}, nil },
			func(r []float64) (Circle, error) { return Circle{float64(len(r))}, nil }),
	}
	inEveryMode(t, list, func(t *testing.T, api machjson.API) {
		const s = time.Second
		expectBothWays(t, api, everywhere{
			Field: s, Pointer: new(2 * s), List: []time.Duration{3 * s}, Pair: [1]time.Duration{4 * s}, By: map[time.Duration]time.Duration{5 * s: 6 * s},
			Hex: []byte{0xab}, Level: 7, Big: big.NewInt(8),
		}, `{"X":0,"Y":0,"Field":"1s","Pointer":"2s","Nil":null,"List":["3s"],"Pair":["4s"],"By":{"5s":"6s"},"Hex":"ab","Level":"7ns","Big":8,"NoBig":null,"At":{"X":0,"Y":0}}`)
		expectBothWays(t, api, embedding{Circle{1}}, `{"Circle":[1]}`)
		expectText(t, api, []any{s, &[]time.Duration{s}, map[string]any{"k": new(s)}}, `["1s",["1s"],{"k":"1s"}]`)
		expectValue(t, api, `[null,"1s"]`, []time.Duration{0, s})
		expectValue(t, api, `[null]`, []Circle{{0}})

		var d time.Duration
		if held := any(&d); api.UnmarshalFromString(`"1s"`, &held) != nil || d != s {
			t.Errorf("a pointer in an interface got %v", d)
		}
		if err := expectRefused[everywhere](t, api, `{"List":["1s", ^"-1s"]}`, "List[1], at offset 15: negative"); !errors.Is(err, errNegative) {
			t.Errorf("%v does not wrap the function's error", err)
		}
		_ = expectRefused[everywhere](t, api, `{"By":{^"-1s":"1s"}}`, "negative")
		_ = expectRefused[everywhere](t, api, `{"Field":^5}`, "Mismatch type string")
		if _, err := api.Marshal(everywhere{List: []time.Duration{s, -s}}); !errors.Is(err, errNegative) || !strings.Contains(err.Error(), "List[1]") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAsForTheTypesOfAny(t *testing.T) {
	list := []rule.Rule{
		rule.As(func(b bool) (int, error) { return map[bool]int{true: 1}[b], nil }, func(n int) (bool, error) { return n != 0, nil }),
		rule.As(func(l []any) (int, error) { return len(l), nil }, func(n int) ([]any, error) { return make([]any, n), nil }),
	}
	inEveryMode(t, list, func(t *testing.T, api machjson.API) {
		expectText(t, api, map[string]any{"a": true, "b": []any{1, 2}, "c": map[string]bool{"k": true}}, `{"a":1,"b":2,"c":{"k":1}}`)
		expectValue(t, api, `{"a":[true,[]]}`, map[string]any{"a": []any{true, []any{}}})
	})
}

func TestAsComesBeforeTheMethodsOfAnInterface(t *testing.T) {
	day := time.Date(2027, 3, 14, 0, 0, 0, 0, time.UTC)
	inEveryMode(t, []rule.Rule{rule.TimeLayout(time.DateOnly)}, func(t *testing.T, api machjson.API) {
		expectText(t, api, struct {
			Value, Pointer, Nil, Other json.Marshaler
			Text                       encoding.TextMarshaler
		}{day, &day, (*time.Time)(nil), own{"1"}, day}, `{"Value":"2027-03-14","Pointer":"2027-03-14","Nil":null,"Other":1,"Text":"2027-03-14"}`)
	})
}

// The function of an As gets no address in the target, so a list may still move out of its block.
func TestAsKeepsNoLargeNeighbourAlive(t *testing.T) {
	type blob struct{ Data *[1 << 20]byte }
	var large weak.Pointer[[1 << 20]byte]
	api := machjson.Config{Rules: rule.New(rule.As(func(blob) (string, error) { return "", nil }, func(text string) (b blob, _ error) {
		if text != "" {
			b.Data = new([1 << 20]byte)
			large = weak.Make(b.Data)
		}
		return b, nil
	}))}.Froze()
	doc := []byte(`[[""],["` + strings.Repeat("x", 1<<20) + `"]]`)
	engines.Each(t, func(t *testing.T) {
		lists := new([][]blob)
		if err := api.Unmarshal(doc, lists); err != nil {
			t.Fatal(err)
		}
		small := (*lists)[0]
		defer runtime.KeepAlive(small)
		if engines.CollectAll(); large.Value() != nil {
			t.Error("the small list holds the large one's value")
		}
	})
}

func TestAsThatNeverEnds(t *testing.T) {
	again := rule.As(func(p point) (any, error) { return p, nil }, func(any) (point, error) { return point{}, nil })
	if _, err := (machjson.Config{Rules: rule.New(again)}).Froze().Marshal(point{}); err == nil || !strings.Contains(err.Error(), "without end") {
		t.Errorf("got %v", err)
	}
}

func TestTimeLayout(t *testing.T) {
	type event struct {
		At    time.Time
		Until *time.Time
		Never time.Time `json:",omitzero"`
		By    map[time.Time]int
	}
	day := time.Date(2027, 3, 14, 0, 0, 0, 0, time.UTC)
	inEveryMode(t, []rule.Rule{rule.TimeLayout(`"2006"/01/02`)}, func(t *testing.T, api machjson.API) {
		const text = `"\"2027\"/03/14"`
		expectBothWays(t, api, event{At: day, Until: &day, By: map[time.Time]int{day: 1}}, `{"At":`+text+`,"Until":`+text+`,"By":{`+text+`:1}}`)
		expectText(t, api, []any{day}, `[`+text+`]`)
		expectValue(t, api, `{"At":null,"Until":null}`, event{})
		if err := expectRefused[event](t, api, `{"At":^"2027"}`, "At, at offset 6: parsing time"); !errors.As(err, new(*time.ParseError)) {
			t.Errorf("%v does not wrap the parser's error", err)
		}
	})
}

type (
	// A boxed lies in the second word of an interface itself.
	boxed struct{ Inner *Circle }
	blank struct{}
	// An own has methods of its own.
	own      struct{ Text string }
	unlisted struct{}
)

func (boxed) Area() float64    { return 0 }
func (blank) Area() float64    { return 0 }
func (own) Area() float64      { return 0 }
func (unlisted) Area() float64 { return 0 }

func (o own) MarshalJSON() ([]byte, error) { return []byte(o.Text), nil }

func (o *own) UnmarshalJSON(text []byte) error {
	o.Text = string(text)
	return nil
}

var shapes = rule.Union("type", map[string]Shape{"circle": Circle{}, "group": &Group{}, "boxed": boxed{}, "": blank{}, "own": own{}})

func TestUnion(t *testing.T) {
	type drawing struct {
		Main   Shape
		Absent Shape `json:",omitempty"`
		By     map[string]Shape
		Ref    *Shape
	}
	inEveryMode(t, []rule.Rule{shapes}, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, drawing{
			Main: &Group{[]Shape{Circle{1}, nil, blank{}, &Group{}}}, By: map[string]Shape{"k": boxed{&Circle{2}}}, Ref: new(Shape(Circle{3})),
		}, `{"Main":{"type":"group","Members":[{"type":"circle","Radius":1},null,{"type":""},{"type":"group","Members":null}]},`+
			`"By":{"k":{"type":"boxed","Inner":{"Radius":2}}},"Ref":{"type":"circle","Radius":3}}`)
		expectText(t, api, []Shape{&Circle{1}, (*Group)(nil), own{` { "a" : 1 }`}, own{`{}`}, own{`{"a":1,"type":"own"}`}},
			`[{"type":"circle","Radius":1},null,{"type":"own","a":1},{"type":"own"},{"a":1,"type":"own"}]`)
		expectValue(t, api, `[ {"x":{"type":"group"}, "Radius":1, "TYP\u0045" : "circl\u0065" }, {"a":1,"type":"own"}]`,
			[]Shape{Circle{1}, own{`{"a":1,"type":"own"}`}})
		_ = expectRefused[drawing](t, api, `{"Main":^{"Radius":1}}`, `Main, at offset 8: the member "type" is missing`)
		_ = expectRefused[drawing](t, api, `{"Main":{"type":^"square"}}`, `unknown type "square"`)
		_ = expectRefused[drawing](t, api, `{"Main":{"type":^7}}`, `unknown type 7`)
		_ = expectRefused[drawing](t, api, `{"Main":^[]}`, `Mismatch`)
		_ = expectRefused[drawing](t, api, `{"Main":{"type":"circle","Radius":^1e999}}`, `Main.Radius`)
		_ = expectRefused[drawing](t, api, `{"Main":{"Radius":1,^}}`, `Syntax`)
		for _, bad := range []Shape{unlisted{}, own{`[]`}, own{`{"type":"other"}`}} {
			if text, err := api.Marshal(drawing{Main: bad}); err == nil || !strings.Contains(err.Error(), "Main, at offset 8") {
				t.Errorf("%#v: got %s, %v", bad, text, err)
			}
		}
	})
}

func TestUnionWithOtherOptions(t *testing.T) {
	api := machjson.Config{DisallowUnknownFields: true, Rules: rule.New(shapes, rule.RejectDuplicateKeys(), rule.Names(rule.SnakeCase))}.Froze()
	cycle := new(Group)
	cycle.Members = []Shape{cycle}
	engines.Each(t, func(t *testing.T) {
		expectBothWays(t, api, []Shape{Circle{1}}, `[{"type":"circle","radius":1}]`)
		_ = expectRefused[[]Shape](t, api, `[{"type":"circle",^"type":"group"}]`, "duplicate")
		if _, err := api.Marshal(cycle); err == nil || !strings.Contains(err.Error(), "cycle") {
			t.Errorf("got %v", err)
		}
	})
}

func TestUnionWithALongKey(t *testing.T) {
	key := strings.Repeat("type", 10)
	api := machjson.Config{Rules: rule.New(rule.Union(key, map[string]Shape{"circle": Circle{}}))}.Froze()
	engines.Each(t, func(t *testing.T) {
		expectBothWays(t, api, []Shape{Circle{1}}, `[{"`+key+`":"circle","Radius":1}]`)
	})
}

type (
	hook       struct{ run func() }
	hookFields struct {
		Hook hook
		N    int
	}
	promoting struct{ *hookFields } // an interface holds it in its data word
)

func (h hook) MarshalJSON() ([]byte, error) { h.run(); return []byte("0"), nil }

func TestMethodReplacesTheUnionAroundIt(t *testing.T) {
	type anything any
	api := machjson.Config{Rules: rule.New(rule.Union("type", map[string]anything{"p": promoting{}}))}.Froze()
	engines.Each(t, func(t *testing.T) {
		list := make([]anything, 1)
		list[0] = promoting{&hookFields{hook{func() { list[0] = &[2]int{7, 7} }}, 1}}
		expectText(t, api, list, `[{"type":"p","Hook":0,"N":1}]`)
	})
}

// An encoder remembers the code for the types that it has met in interfaces, and serves every set.
func TestSetsTakeTurnsOnTypesInInterfaces(t *testing.T) {
	snake := machjson.Config{Rules: rule.New(rule.Names(rule.SnakeCase))}.Froze()
	list := slices.Repeat([]any{Circle{1}}, 100)
	engines.Each(t, func(t *testing.T) {
		for range 3 {
			expectText(t, snake, list, "["+strings.Repeat(`{"radius":1},`, 99)+`{"radius":1}]`)
			expectText(t, machjson.ConfigDefault, list, "["+strings.Repeat(`{"Radius":1},`, 99)+`{"Radius":1}]`)
		}
	})
}

// These two options have the input tried out before it is known to be valid.
func TestUnionWithAMalformedName(t *testing.T) {
	api := machjson.Config{NoValidateJSONSkip: true, UseUnicodeErrors: true, Rules: rule.New(shapes)}.Froze()
	engines.Each(t, func(t *testing.T) {
		for _, doc := range []string{`[{"type":}]`, `["\ud83d\ude00",{"type":x}]`, `[{"type":,"a":1}]`} {
			if err := api.UnmarshalFromString(doc, new([]Shape)); err == nil || !strings.Contains(err.Error(), "Syntax error") {
				t.Errorf("%s: got %v", doc, err)
			}
		}
	})
}

// A watchedGroup calls onLevel as it is decoded, before its members are.
type watchedGroup struct {
	Level watcher
	Group
}

type watcher struct{}

var onLevel func()

func (*watcher) UnmarshalJSON([]byte) error { onLevel(); return nil }

// Each level must look past its members for its key. From some depth on, it must do so without
// reading them. To show that, the innermost list is spoilt while those levels are decoded.
func TestNestedUnionsAreLinear(t *testing.T) {
	const depth, mostPasses = 200, 20
	head := strings.Repeat(`{"Level":0,"Members":[`, depth) + `{"x":[`
	doc := []byte(head + strings.Repeat("1,", 1<<16) + `1],"type":""}` + strings.Repeat(`],"type":"group"}`, depth))
	api := machjson.Config{Rules: rule.New(rule.Union("type", map[string]Shape{"group": &watchedGroup{}, "": blank{}}))}.Froze()
	engines.Each(t, func(t *testing.T) {
		levels := 0
		onLevel = func() {
			if levels++; levels >= mostPasses && levels < depth {
				doc[len(head)] = '"'
			} else {
				doc[len(head)] = '1'
			}
		}
		var got Shape
		if err := api.Unmarshal(doc, &got); err != nil || levels != depth {
			t.Fatalf("%v, after %d levels", err, levels)
		}
		for range depth {
			got = got.(*watchedGroup).Members[0]
		}
		if got != (blank{}) {
			t.Errorf("the innermost is %#v", got)
		}
	})
}

func TestCases(t *testing.T) {
	for name, want := range map[string][2]string{
		"HTTPServer": {"http_server", "httpServer"}, "UserID": {"user_id", "userID"}, "ID": {"id", "id"}, "IDs": {"ids", "ids"},
		"UserIDsByName": {"user_ids_by_name", "userIDsByName"}, "PointX": {"point_x", "pointX"}, "A": {"a", "a"}, "": {},
		"HTTP2Server": {"http2_server", "http2Server"}, "Line2": {"line2", "line2"}, "Mixed_Case": {"mixed_case", "mixed_Case"},
		"ÜberName": {"über_name", "überName"}, "APIUsage": {"api_usage", "apiUsage"},
	} {
		if got := [2]string{rule.SnakeCase(name), rule.CamelCase(name)}; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestFieldRules(t *testing.T) {
	type Secrets struct{ Token string }
	type account struct {
		engines.Base
		Secrets  `log:"secret"`
		UserID   int    `json:"ignored" db:",omitempty"`
		Password string `log:"secret"`
		Both     int    `db:"first" yaml:"second"`
		Later    int    `yaml:"second,string"`
		Hidden   int    `db:"-" yaml:"hidden"`
	}
	list := []rule.Rule{
		rule.TagKey("db", "yaml"), rule.Names(func(name string) string { return `"` + rule.SnakeCase(name) }),
		rule.Omit(func(f reflect.StructField) bool { return f.Tag.Get("log") == "secret" }),
		rule.Omit(func(f reflect.StructField) bool { return f.Name == "Note" }),
	}
	inEveryMode(t, list, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, account{UserID: 1, Both: 2, Later: 3}, `{"\"id":0,"\"user_id":1,"first":2,"second":"3"}`)
		expectText(t, api, account{Secrets: Secrets{"t"}, Password: "p", Hidden: 1}, `{"\"id":0,"first":0,"second":"0"}`)
		expectValue(t, api, `{"Password":"p","\"password":"p","Token":"t","\"token":"t","UserID":1,"hidden":1}`, account{})
	})
}

func TestRulesReachMapsWithIndirectKeys(t *testing.T) {
	type login struct{ UserID, Secret string }
	isSecret := func(f reflect.StructField) bool { return f.Name == "Secret" }
	api := machjson.Config{SortMapKeys: true, Rules: rule.New(rule.Names(rule.SnakeCase), rule.Omit(isSecret), rule.RejectDuplicateKeys())}.Froze()
	ada := login{"ada", "hunter2"}
	if !dialect.Linked.MoreKeys { // encoding/json takes such keys only from Go 1.27
		if text, err := api.MarshalToString(map[any]login{"a": ada}); err == nil {
			t.Errorf("got %s", text)
		}
		return
	}
	engines.Each(t, func(t *testing.T) {
		expectText(t, api, map[any]login{"\n": ada, 1: {}}, `{"\n":{"user_id":"ada"},"1":{"user_id":""}}`)
		expectText(t, api, []map[*string]login{{new("a"): ada}}, `[{"a":{"user_id":"ada"}}]`)
		expectValue(t, api, `{"a":{"user_id":"ada","secret":"x"}}`, map[any]login{"a": {UserID: "ada"}})
		_ = expectRefused[map[*string]login](t, api, `{"a":{},^"a":{}}`, "duplicate")
		if err := api.UnmarshalFromString(`{"a":{}}`, new(map[*int]login)); err == nil {
			t.Error("a letter was read as a number")
		}
		if text, err := api.MarshalToString(map[any]login{nil: ada}); err == nil {
			t.Errorf("got %s", text)
		}
	})
}

func TestQuoteInt64(t *testing.T) {
	type id uint64
	type numbers struct {
		Wide   int64
		Named  id
		Tagged *int64 `json:",string"`
		Plain  int
		Own    engines.Level
		List   []int64
		By     map[int64]uint64
	}
	v := numbers{-1 << 63, 1<<64 - 1, new(int64(3)), 4, 2, []int64{6}, map[int64]uint64{7: 8}}
	inEveryMode(t, []rule.Rule{rule.QuoteInt64()}, func(t *testing.T, api machjson.API) {
		expectBothWays(t, api, v, `{"Wide":"-9223372036854775808","Named":"18446744073709551615","Tagged":"3","Plain":4,"Own":"<2","List":["6"],"By":{"7":"8"}}`)
		expectValue(t, api, `{"Wide":-9223372036854775808,"Named":18446744073709551615,"Tagged":3,"Plain":4,"Own":"<2","List":[6],"By":{"7":8}}`, v)
		expectText(t, api, []any{int64(1), 2, map[string]int64{"k": 3}}, `["1",2,{"k":"3"}]`)
		_ = expectRefused[numbers](t, api, `{"Plain":^"4"}`, "Mismatch")
	})
}

func TestLenientNumbers(t *testing.T) {
	type numbers struct {
		Small  int8
		Count  *uint
		Narrow float32
		List   []float64
		Text   string
		Any    any
	}
	inEveryMode(t, []rule.Rule{rule.LenientNumbers()}, func(t *testing.T, api machjson.API) {
		want := numbers{-8, new(uint(10)), 0.5, []float64{1e3, 2, 0}, "1", "1"}
		expectValue(t, api, `{"Small":"-8","Count":"1\u0030","Narrow": "0.5","List":["1e3",2,null],"Text":"1","Any":"1"}`, want)
		expectText(t, api, want, `{"Small":-8,"Count":10,"Narrow":0.5,"List":[1000,2,0],"Text":"1","Any":"1"}`)
		for _, text := range []string{`""`, `" 1"`, `"1 "`, `"+1"`, `"01"`, `"0x1"`, `"NaN"`, `"null"`, `true`} {
			_ = expectRefused[numbers](t, api, `{"List":[^`+text+`]}`, "Mismatch")
		}
		for _, doc := range []string{`{"Small":"128"}`, `{"Small":"1.5"}`, `{"Count":"-1"}`, `{"Narrow":"1e39"}`} {
			if err := api.UnmarshalFromString(doc, new(numbers)); err == nil || machjson.Explain([]byte(doc), err).Path == "" {
				t.Errorf("%s: got %v", doc, err)
			}
		}
	})
}

//nolint:staticcheck // it does not know the option required
func TestRequiredFields(t *testing.T) {
	type Part struct {
		SKU string `json:"sku,required"`
	}
	type order struct {
		*Part
		ID    *int `json:"id,omitempty,required"`
		Parts []Part
		By    map[string]*Part
	}
	wide := make([]reflect.StructField, 130)
	for i := range wide {
		wide[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: `json:",` + reflect.StructTag(strings.Repeat("required", i/127%2*(i%2))) + `"`}
	}
	inEveryMode(t, []rule.Rule{rule.RequiredFields()}, func(t *testing.T, api machjson.API) {
		expectValue(t, api, `{"id":null,"SKU":"a","By":{"k":null}}`, order{Part: &Part{"a"}, By: map[string]*Part{"k": nil}})
		expectValue(t, api, `null`, (*order)(nil))
		_ = expectRefused[order](t, api, ` ^null`, `"sku" is missing`)
		_ = expectRefused[[]Part](t, api, `[{"sku":"a"},^null]`, `"sku" is missing`)
		_ = expectRefused[map[string]Part](t, api, `{"k":^null}`, `"sku" is missing`)
		_ = expectRefused[struct{ P Part }](t, api, `{"P":^null}`, `"sku" is missing`)
		_ = expectRefused[order](t, api, ` ^{}`, `"sku" is missing`)
		_ = expectRefused[order](t, api, `^{"sku":"a","Parts":[{"sku":"b"}]}`, `"id" is missing`)
		_ = expectRefused[order](t, api, `{"id":1,"sku":"a","Parts":[{"sku":"b"},^{"x":{"sku":"c"}}]}`, `Parts[1], at offset 39: the required field "sku"`)
		for doc, ok := range map[string]bool{`{"F129":1,"F127":1}`: true, `{"F127":1,"F1":1,"F65":1}`: false} {
			if err := api.UnmarshalFromString(doc, reflect.New(reflect.StructOf(wide)).Interface()); (err == nil) != ok {
				t.Errorf("%s: got %v", doc, err)
			}
		}
	})
	if err := machjson.UnmarshalString(`{}`, new(order)); err != nil {
		t.Errorf("without the rule: %v", err)
	}
}

func TestRejectDuplicateKeys(t *testing.T) {
	type target struct {
		Name   string
		Inner  *target
		By     map[string]int
		ByID   map[int]point
		Any    any
		Raw    json.RawMessage
		Own    engines.Wrapped
		Single [1]int
		ByTime map[time.Time]int
	}
	var many []string
	for i := range 3000 {
		many = append(many, fmt.Sprintf(`"k%d":1`, i))
	}
	inEveryMode(t, []rule.Rule{rule.RejectDuplicateKeys()}, func(t *testing.T, api machjson.API) {
		const repeat = `{"a":1,"b":{"a":1},^"\u0061":2}`
		for _, doc := range []string{
			`{"Name":"a",^"Name":"b"}`, `{"name":"a","By":{}, ^"NAME" : "b"}`, `{"Inner":{"Name":null,^"N\u0061me":null}}`,
			`{"x":1,"Inner":{"x":1,"y":1},^"x":2}`, `{"Inner":{"x":1},"y":1,"Inner2":0,^"y":1}`, `{"By":{"a":1,^"a":1}}`, `{"ByID":{"1":{},^"1":{}}}`,
			`{"ByID":{"1":{},"-1":{},^"01":{}}}`, `{"Any":[` + repeat + `]}`, `{"Raw":` + repeat + `}`, `{"Own":[` + repeat + `]}`,
			`{"x":[0,` + repeat + `]}`, `{"Single":[1,` + repeat + `]}`,
			`{"ByTime":{"2027-03-14T00:00:00+05:30":1,^"2027-03-14T00:00:00+05:30":2}}`, // Go finds the two keys unequal
		} {
			_ = expectRefused[target](t, api, doc, "duplicate")
		}
		got := target{By: map[string]int{"a": 1, "b": 1}}
		const clean = `{"x":{"x":{"x":1}},"Inner":{"x":1,"Inner":{"x":1}},"y":[{"a":"\"a\":"},{"a":1}],"By":{"a":2},"X":1}`
		if err := api.UnmarshalFromString(clean, &got); err != nil || got.By["a"] != 2 || got.By["b"] != 1 {
			t.Errorf("got %+v, %v", got, err)
		}
	})
	api := machjson.Config{Rules: rule.New(rule.RejectDuplicateKeys())}.Froze()
	engines.Each(t, func(t *testing.T) {
		object := `{` + strings.Join(many, ",") + `,^"k7":1}`
		for _, doc := range []string{object, `{"By":` + object + `}`, `{"Any":` + object + `}`, `{"x":` + object + `}`} {
			_ = expectRefused[target](t, api, doc, `duplicate key "k7"`)
		}
	})
}

// Comparing each of these keys with all the others would outlast the timeout of go test.
func TestDuplicatesAreFoundInLinearTime(t *testing.T) {
	n := engines.Rounds(400_000)
	var alike strings.Builder
	for i := range n {
		fmt.Fprintf(&alike, `"the same start %07d and the same end":1,`, i)
	}
	api := machjson.Config{Rules: rule.New(rule.RejectDuplicateKeys(), rule.RequiredFields())}.Froze()
	engines.Each(t, func(t *testing.T) {
		for doc, ok := range map[string]bool{
			`[{` + alike.String() + `"":1}]`: true, `[{"other":{` + alike.String() + `"":1}}]`: true,
			`[{` + strings.Repeat(`"X":1,`, n) + `"":1}]`: false, `[` + strings.Repeat(`{"X":1,"X":1},`, n) + `{}]`: false,
		} {
			if err := api.UnmarshalFromString(doc, new([]point)); (err == nil) != ok {
				t.Errorf("%.30s: got %v", doc, err)
			}
		}
	})
}

type unreadable struct{ t *testing.T }

func (u unreadable) Read([]byte) (int, error) {
	u.t.Error("the input was read")
	return 0, io.EOF
}

func TestBadRulesAreReportedFirst(t *testing.T) {
	type a struct{}
	type b struct{}
	type clash struct {
		Circle
		Type int
	}
	aToB := rule.As(func(a) (b, error) { return b{}, nil }, func(b) (a, error) { return a{}, nil })
	for want, list := range map[string][]rule.Rule{
		"two rules for the type time.Time": {rule.TimeLayout("2006"), rule.As(func(time.Time) (int, error) { return 0, nil }, func(int) (time.Time, error) { return time.Time{}, nil })},
		"two rules for the type rule_test": {shapes, shapes},
		"cycle":                            {aToB, rule.As(func(b) (*a, error) { return nil, errNegative }, func(*a) (b, error) { return b{}, nil })},
		"to machjson.Optional":             {rule.As(func(v a) (machjson.Optional[a], error) { return some(v), nil }, func(o machjson.Optional[a]) (a, error) { return o.Value, nil })},
		"is also a field":                  {rule.Union("type", map[string]Shape{"c": clash{}})},
		"takes one Otherwise":              {rule.Union("type", map[string]Shape{"a": Circle{}}, rule.Otherwise[Shape](nil))},
		"two rules Defaults":               {rule.Defaults(func() a { return a{} }), rule.Defaults(func() a { return a{} })},
		"replaces the whole value":         {rule.Defaults(func() a { return a{} }), aToB},
		"the struct around it":             {rule.Defaults(func() int { return 1 })},
		"is empty":                         {rule.TimeLayout("2006", "")},
		"no struct":                        {rule.Union("type", map[string]any{"a": 1})},
		"<nil> for":                        {rule.Union("type", map[string]Shape{"a": nil})},
		"needs an interface":               {rule.Union("type", map[string]Circle{"a": {}})},
		"two rules Names":                  {rule.Names(rule.SnakeCase), rule.Names(rule.CamelCase)},
		"is nil":                           {rule.As[a, b](nil, nil), rule.Names(nil), rule.Omit(nil)},
		"TagKey is missing":                {rule.TagKey()},
		"JSON cannot hold":                 {rule.As(func(a) (complex128, error) { return 0, nil }, func(complex128) (a, error) { return a{}, nil })},
		"zero Rule":                        {{}},
	} {
		config := machjson.Config{Rules: rule.New(list...)}
		api, target := config.Froze(), 7
		var out bytes.Buffer
		_, marshalErr := api.Marshal(nil)
		errs := []error{
			config.Rules.Err(), marshalErr, api.UnmarshalFromString("1", &target), api.NewEncoder(&out).Encode(1), api.NewDecoder(unreadable{t}).Decode(&target),
			machjson.EncodeSeq(&out, slices.Values([]int{1}), machjson.WithConfig(config)),
		}
		for _, err := range machjson.Lines[int](unreadable{t}, machjson.WithConfig(config)) {
			errs = append(errs, err)
		}
		for _, err := range machjson.Elements[int](unreadable{t}, machjson.WithConfig(config)) {
			errs = append(errs, err)
		}
		for i, err := range errs {
			if err == nil || !strings.Contains(err.Error(), want) || len(errs) != 8 || target != 7 || out.Len() > 0 {
				t.Errorf("call %d: got %v, want %q", i, err, want)
			}
		}
	}
}

func TestNamesThatClash(t *testing.T) {
	type twins struct{ UserID, User_ID int } // the clash under test
	type target struct {
		First int
		Later *twins
	}
	api, got := machjson.Config{Rules: rule.New(rule.Names(rule.SnakeCase))}.Froze(), target{}
	_, marshalErr := api.Marshal(twins{})
	for _, err := range []error{marshalErr, api.UnmarshalFromString(`{"first":1}`, &got)} {
		if err == nil || !strings.Contains(err.Error(), "UserID and User_ID") || got.First != 0 {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestRulesHoldInEveryFunction(t *testing.T) {
	type record struct{ WaitTime time.Duration }
	config := machjson.Config{Rules: rule.New(durationAsText, rule.Names(rule.SnakeCase))}
	inPieces := config
	inPieces.FlushInPieces = true
	api, want, with := config.Froze(), record{time.Second}, machjson.WithConfig(config)
	const doc = `{"wait_time":"1s"}`
	engines.Each(t, func(t *testing.T) {
		var out bytes.Buffer
		indented, _ := api.MarshalIndent(want, "", "")
		err := errors.Join(api.NewEncoder(&out).Encode(want), inPieces.Froze().NewEncoder(&out).Encode(want),
			machjson.EncodeSeq(&out, slices.Values([]record{want}), with, machjson.AsLines()))
		if err != nil || out.String() != strings.Repeat(doc+"\n", 3) || string(indented) != "{\n\"wait_time\": \"1s\"\n}" {
			t.Errorf("got %s and %s, %v", &out, indented, err)
		}
		got := make([]record, 2)
		err = errors.Join(api.UnmarshalFromString(doc, &got[0]), api.NewDecoder(iotest.OneByteReader(strings.NewReader(doc))).Decode(&got[1]))
		var failures []string
		for _, records := range []func(func(record, error) bool){
			machjson.Lines[record](strings.NewReader(doc+"\n"+`{"wait_time":"-1s"}`), with),
			machjson.Elements[record](strings.NewReader("["+doc+",\n"+`{"wait_time":"-1s"}]`), with),
		} {
			for r, err := range records {
				if e, ok := errors.AsType[*machjson.Explanation](err); ok && errors.Is(err, errNegative) {
					failures = append(failures, e.Summary())
				} else {
					got = append(got, r)
				}
			}
		}
		if err != nil || !slices.Equal(got, slices.Repeat([]record{want}, 4)) || len(failures) != 2 || !strings.Contains(failures[1], "[1].wait_time") {
			t.Errorf("got %v, %v, %q", got, err, failures)
		}
	})
}

func TestDuplicatesOutsideTheDecodedValues(t *testing.T) {
	config := machjson.Config{Rules: rule.New(rule.RejectDuplicateKeys())}
	for _, marked := range []string{
		`{"k":[1],^"k":[2]}`, `{"a":1,^"\u0061":2,"k":[1]}`, `{"o":[{"a":1,^"a":2}],"k":[1]}`, `{"k":[1],"o":{"a":{"b":1},^"a":2}}`,
		`{"a":{"a":{"k":1},"k":2},"k":[1],"b":[{"a":1},{"a":1}]}`,
	} {
		doc, place := strings.Replace(marked, "^", "", 1), int64(strings.Index(marked, "^"))
		if got := config.Froze().Valid([]byte(doc)); got != (place < 0) || !machjson.Valid([]byte(doc)) {
			t.Errorf("%s: Valid gave %v", doc, got)
		}
		for _, r := range []io.Reader{strings.NewReader(doc), iotest.OneByteReader(strings.NewReader(doc))} {
			got := int64(-1)
			for _, err := range machjson.Elements[int](r, "k", machjson.WithConfig(config)) {
				if e, ok := errors.AsType[*machjson.Explanation](err); ok && strings.Contains(e.Cause, "duplicate") {
					got = e.Offset
				} else if err != nil {
					t.Errorf("%s: %v", doc, err)
				}
			}
			if got != place {
				t.Errorf("%s: Elements reported a duplicate at %d, want %d", doc, got, place)
			}
		}
	}
}

func TestSetsAreIndependent(t *testing.T) {
	type record struct{ UserID int64 }
	apis := map[string]machjson.API{
		`[{"user_id":1}]`:  machjson.Config{Rules: rule.New(rule.Names(rule.SnakeCase))}.Froze(),
		`[{"userID":"1"}]`: machjson.Config{Rules: rule.New(rule.Names(rule.CamelCase), rule.QuoteInt64())}.Froze(),
		`[{"UserID":1}]`:   machjson.ConfigDefault,
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for round := 0; round < engines.Rounds(3000) && !t.Failed(); round++ {
				for doc, api := range apis {
					expectBothWays(t, api, []record{{1}}, doc)
				}
			}
		})
	}
	wg.Wait()
}

func TestASetForEachRequestLeaksNothing(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	inUse := func() (heap uint64, code int64) {
		var stats runtime.MemStats
		engines.CollectAll()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc, jit.Installed()
	}
	heapBefore, codeBefore := inUse()
	for range engines.Rounds(1000) {
		api := machjson.Config{Rules: rule.New(shapes, rule.QuoteInt64())}.Froze()
		expectBothWays(t, api, []Shape{Circle{1}}, `[{"type":"circle","Radius":1}]`)
	}
	if heap, code := inUse(); heap > heapBefore+1<<20 || code > codeBefore+256<<10 {
		t.Errorf("the heap went from %d to %d bytes, and the code from %d to %d", heapBefore, heap, codeBefore, code)
	}
}

// After several unknown members the engine searches all the input at once, and then skips in machine code.
func TestDuplicatesAfterManyUnknownMembers(t *testing.T) {
	type target struct {
		Name string
		Raw  json.RawMessage
	}
	var unknown strings.Builder
	for i := range 40 {
		fmt.Fprintf(&unknown, `"u%d":{"a":[%[1]d]},`, i)
	}
	inEveryMode(t, []rule.Rule{rule.RejectDuplicateKeys()}, func(t *testing.T, api machjson.API) {
		for _, last := range []string{`^"u3":0`, `"x":[{"a":1,^"\u0061":2}]`, `"Name":"a",^"NAME":"b"`, `"Raw":{"a":1,^"a":1}`} {
			_ = expectRefused[target](t, api, "{"+unknown.String()+last+"}", "duplicate")
		}
		var got target
		if err := api.UnmarshalFromString("{"+unknown.String()+`"name":"n"}`, &got); err != nil || got.Name != "n" {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

// A pointer in an interface has a decoder of its own, which must not search all the input again.
func TestDuplicatesAreSearchedOnceThroughInterfaces(t *testing.T) {
	members := func(n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, `"%x":0,`, i)
		}
		return text.String()
	}
	const count, keys = 20, 500
	api := machjson.Config{Rules: rule.New(rule.RejectDuplicateKeys())}.Froze()
	doc := []byte("[" + strings.Repeat("{"+members(keys)+`"X":1},`, count) + `{"a":1,"a":2}]`)
	allocations := testing.AllocsPerRun(1, func() {
		targets := make([]any, count)
		for i := range targets {
			targets[i] = new(point)
		}
		if err := api.Unmarshal(doc, &targets); err == nil || !strings.Contains(err.Error(), `duplicate key "a"`) {
			t.Errorf("got %v", err)
		}
	})
	if allocations > 4*count*keys { // a large object costs one for each key, each time that it is read
		t.Errorf("%v allocations for %d keys", allocations, count*keys)
	}
}

// A scribbler overwrites the opening quote of its argument.
type scribbler struct{}

func (*scribbler) UnmarshalJSON(text []byte) error {
	text[0] = ' '
	return nil
}

func TestDuplicatesAfterTheInputIsOverwritten(t *testing.T) {
	var rest strings.Builder
	for i := range 40 {
		fmt.Fprintf(&rest, `"u%d":0,`, i)
	}
	rest.WriteString(`"x":1,"x":2}`)
	engines.Each(t, func(t *testing.T) {
		api := machjson.Config{Rules: rule.New(rule.RejectDuplicateKeys())}.Froze()
		var target struct {
			Raw    json.RawMessage
			Method scribbler
		}
		for _, first := range []string{`{"Raw":123,`, `{"Method":"a",`} {
			target.Raw = []byte(first + rest.String())
			if err := api.Unmarshal(target.Raw, &target); err == nil || !strings.Contains(err.Error(), `duplicate key "x"`) {
				t.Errorf("%s: got %v", first, err)
			}
		}
	})
}
