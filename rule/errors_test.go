package rule_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/rule"
)

// listed returns the pointer and the kind of each error, or the text of an error that is no list.
func listed(err error) (list []string) {
	all, ok := errors.AsType[rule.Errors](err)
	if !ok && err != nil {
		return []string{err.Error()}
	}
	for _, e := range all {
		list = append(list, e.Pointer+" "+string(e.Kind))
	}
	return list
}

// expectErrors decodes doc as a whole, and as the second value of a stream.
func expectErrors[T any](t *testing.T, api machjson.API, doc string, want ...string) (T, error) {
	t.Helper()
	var whole, streamed T
	err := api.UnmarshalFromString(doc, &whole)
	if got := listed(err); !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", doc, got, want)
	}
	dec := api.NewDecoder(iotest.HalfReader(strings.NewReader("[1, 2]\n" + doc + " 7")))
	var last int
	first, got := dec.Decode(new([]int)), listed(dec.Decode(&streamed))
	if after := dec.Decode(&last); first != nil || !slices.Equal(got, want) || after != nil || last != 7 {
		t.Errorf("%s in a stream: got %v, %q, %v; want %q", doc, first, got, after, want)
	}
	return whole, err
}

var errTaken = errors.New("the name hunter2 is taken")

type userName string

func (u *userName) UnmarshalText(text []byte) error {
	if *u = userName(text); *u == "hunter2" {
		return errTaken
	}
	return nil
}

//nolint:staticcheck // it does not know the option required
type (
	signUp struct {
		Name    userName `json:"name,required"`
		Age     uint8    `json:"age"`
		Born    time.Time
		Timeout time.Duration
		Photo   []byte
		Count   int `json:",string"`
		Exact   json.Number
		Lines   []orderLine    `json:"lines"`
		Ranks   map[int8]bool  `json:"ranks"`
		Labels  map[string]int `json:"a/b~"`
		Shape   Shape          `json:"shape"`
		Last    string         `json:"last"`
	}
	orderLine struct {
		SKU   string `json:"sku,required"`
		Count int    `json:"count,required"`
	}
)

func TestAllErrors(t *testing.T) {
	const doc = `{"name":"hunter2","age":1234,"Born":"hunter2","Timeout":"-1234s","Photo":"hunter2!","Count":1234,"Exact":"hunter2",
		"lines":[{"sku":1234,"count":1.5},{},{"sku":"a","count":1,"hunter":2},"hunter2"],"ranks":{"1234":true,"1":1},"a/b~":{"":null,"x":[]},
		"shape":{"type":"group","Members":[{"type":"hunter2"},{},{"type":"circle","Radius":"hunter2"}]},"last":"kept"}`
	list := []rule.Rule{rule.AllErrors(), rule.RequiredFields(), rule.RejectNull(), durationAsText, shapes}
	inEveryModeOf(t, machjson.Config{DisallowUnknownFields: true}, list, func(t *testing.T, api machjson.API) {
		got, err := expectErrors[signUp](t, api, doc,
			"/name invalid", "/age invalid", "/Born invalid", "/Timeout invalid", "/Photo invalid", "/Count mismatch", "/Exact invalid",
			"/lines/0/sku mismatch", "/lines/0/count invalid", "/lines/1/sku missing", "/lines/1/count missing", "/lines/2/hunter unknown",
			"/lines/3 mismatch", "/ranks/1234 invalid", "/ranks/1 mismatch", "/a~1b~0/ mismatch", "/a~1b~0/x mismatch",
			"/shape/Members/0/type invalid", "/shape/Members/1/type missing", "/shape/Members/2/Radius mismatch")
		if got.Last != "kept" || !errors.Is(err, errTaken) || !errors.Is(err, errNegative) {
			t.Errorf("got %+v, %v", got, err)
		}
		all, _ := errors.AsType[rule.Errors](err)
		for _, e := range all {
			for _, private := range []string{"hunter2", "1234", "uint8", "rule_test", "time.", "Go "} {
				if strings.Contains(e.Message, private) || e.Message == "" {
					t.Errorf("%s: the message is %q", e.Pointer, e.Message)
				}
			}
		}
		if e := machjson.Explain([]byte(doc), err); e.Offset != int64(len(`{"name":`)) {
			t.Errorf("explained at %d as %v", e.Offset, e)
		}
		_, _ = expectErrors[signUp](t, api, `{"name":"ada","lines":[{"sku":"a","count":1}]}`)
		_, _ = expectErrors[signUp](t, api, ` []`, " mismatch")
		_, _ = expectErrors[signUp](t, api, `{"age":-1}`, "/age invalid", "/name missing")
		_, _ = expectErrors[[]userName](t, api, `[1,"hunter2",null]`, "/0 mismatch", "/1 invalid", "/2 mismatch")
		if _, ok := errors.AsType[rule.Errors](api.UnmarshalFromString(`{"age":"x","name":}`, new(signUp))); ok {
			t.Error("bad syntax gives a list")
		}
	})
}

func TestAllErrorsInsideAnInterfaceAndOfKeys(t *testing.T) {
	inEveryMode(t, []rule.Rule{rule.AllErrors(), rule.RejectDuplicateKeys()}, func(t *testing.T, api machjson.API) {
		_, _ = expectErrors[struct {
			X int
			M map[string]int
		}](t, api, `{"X":"","x":1,"M":{"a":1,"a":"","b":1,"b":2},"u":{"k":1,"k":2},"u":0}`,
			"/X mismatch", "/x duplicate", "/M/a duplicate", "/M/a mismatch", "/M/b duplicate", "/u/k duplicate", "/u duplicate")
		target := struct {
			Before, After int
			Held          any
		}{Held: new(point)}
		got := listed(api.UnmarshalFromString(`{"Before":[],"Held":{"X":"","Y":""},"After":{}}`, &target))
		if want := []string{"/Before mismatch", "/Held/X mismatch", "/Held/Y mismatch", "/After mismatch"}; !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	})
}

func TestAllErrorsInSequences(t *testing.T) {
	config := machjson.WithConfig(machjson.Config{Rules: rule.New(rule.AllErrors())})
	const good, bad = `{"X":1}`, `{"X":"","Y":[]}`
	want := []string{"/X mismatch", "/Y mismatch"}
	engines.Each(t, func(t *testing.T) {
		var lines, elements []string
		for _, err := range machjson.Lines[point](strings.NewReader(good+"\n"+bad+"\n"+good), config) {
			lines = append(lines, listed(err)...)
		}
		for _, err := range machjson.Elements[point](strings.NewReader("["+good+","+bad+"]"), config) {
			elements = append(elements, listed(err)...)
		}
		if !slices.Equal(lines, want) || !slices.Equal(elements, want) {
			t.Errorf("got %q from lines and %q from elements", lines, elements)
		}
	})
}

// Work that grew with the number of errors times the size of the input would not end here.
func TestAllErrorsStopsListingAtAHundred(t *testing.T) {
	api := machjson.Config{Rules: rule.New(rule.AllErrors(), rule.RequiredFields(), rule.RejectDuplicateKeys()), DisallowUnknownFields: true}.Froze()
	doc := "[" + strings.Repeat(`{"sku":1,"sku":"","u":0},`, 200_000) + "{}]"
	engines.Each(t, func(t *testing.T) {
		got := listed(api.UnmarshalFromString(doc, new([]orderLine)))
		if len(got) != 100 || got[0] != "/0/sku mismatch" || got[99] != "/24/count missing" {
			t.Errorf("got %d errors: %q", len(got), got)
		}
	})
}

func checkedType(g engines.Generator, depth int) reflect.Type {
	switch {
	case depth == 0:
		return engines.Pick(g, reflect.TypeFor[int8](), reflect.TypeFor[string](), reflect.TypeFor[bool](), reflect.TypeFor[float64](),
			reflect.TypeFor[any](), reflect.TypeFor[userName](), reflect.TypeFor[machjson.Optional[int8]]())
	case g.OneIn(2):
		return engines.Pick(g, reflect.SliceOf, reflect.PointerTo,
			func(t reflect.Type) reflect.Type { return reflect.MapOf(reflect.TypeFor[string](), t) })(checkedType(g, depth-1))
	}
	var fields []reflect.StructField
	for i := range 1 + g.IntN(5) {
		tag := fmt.Sprintf(`json:"f%d%s"`, i, engines.Pick(g, "", ",required"))
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: checkedType(g, g.IntN(depth)), Tag: reflect.StructTag(tag)})
	}
	return reflect.StructOf(fields)
}

// isPlainStruct reports whether t is a struct that is read field by field.
func isPlainStruct(t reflect.Type) bool { return t.Kind() == reflect.Struct && t.Name() == "" }

// roughly returns a value for encoding that mostly has the shape of t.
func roughly(g engines.Generator, t reflect.Type) any {
	members := map[string]any{}
	switch {
	case g.OneIn(12):
	case t.Kind() == reflect.Pointer:
		return roughly(g, t.Elem())
	case t.Kind() == reflect.Slice:
		list := make([]any, g.IntN(9))
		for i := range list {
			list[i] = roughly(g, t.Elem())
		}
		return list
	case t.Kind() == reflect.Map:
		for range g.IntN(5) {
			members[engines.Pick(g, "", "a/b", "~", `"],{`, "é")] = roughly(g, t.Elem())
		}
		return members
	case isPlainStruct(t):
		for i := range t.NumField() + g.IntN(2) {
			if !g.OneIn(5) {
				members[fmt.Sprint("f", i)] = roughly(g, t.Field(i%t.NumField()).Type)
			}
		}
		return members
	}
	return engines.Pick[any](g, nil, true, 1, 300, 1.5, "text", "hunter2", []any{}, members)
}

// walk is a slow reference for AllErrors, on a document whose keys are sorted.
func walk(t reflect.Type, v any, at string) (list []string) {
	members, isObject := v.(map[string]any)
	elements, isArray := v.([]any)
	number, isNumber := v.(float64)
	switch kind := t.Kind(); {
	case kind == reflect.Interface, v == nil && (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice):
	case kind == reflect.Pointer:
		return walk(t.Elem(), v, at)
	case kind == reflect.Struct && !isPlainStruct(t):
		return walk(reflect.PointerTo(t.Field(0).Type), v, at)
	case kind == reflect.Slice && isArray:
		for i, element := range elements {
			list = append(list, walk(t.Elem(), element, at+"/"+strconv.Itoa(i))...)
		}
	case kind == reflect.Map && isObject:
		for _, key := range slices.Sorted(maps.Keys(members)) {
			list = append(list, walk(t.Elem(), members[key], at+"/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(key))...)
		}
	case kind == reflect.Struct && isObject:
		return walkFields(t, members, at)
	case kind == reflect.Int8 && isNumber && float64(int8(number)) != number, t == reflect.TypeFor[userName]() && v == "hunter2":
		return []string{at + " invalid"}
	case kind != reflect.ValueOf(v).Kind() && (kind != reflect.Int8 || !isNumber):
		return []string{at + " mismatch"}
	}
	return list
}

func walkFields(t reflect.Type, members map[string]any, at string) (list []string) {
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if f, known := t.FieldByName(strings.ToUpper(key)); known {
			list = append(list, walk(f.Type, members[key], at+"/"+key)...)
		} else {
			list = append(list, at+"/"+key+" unknown")
		}
	}
	for f := range t.Fields() {
		key, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		if _, present := members[key]; !present && option == "required" {
			list = append(list, at+"/"+key+" missing")
		}
	}
	return list
}

func compareWithWalk(t *testing.T, seed uint64, rounds int) (found int) {
	t.Helper()
	api := machjson.Config{DisallowUnknownFields: true, Rules: rule.New(rule.AllErrors(), rule.RequiredFields(), rule.RejectNull())}.Froze()
	g := engines.NewGenerator(seed)
	typ := checkedType(g, 1+g.IntN(4))
	for range rounds {
		doc, _ := json.MarshalIndent(roughly(g, typ), "", " ")
		if g.OneIn(2) {
			doc = bytes.Join(bytes.Fields(doc), nil)
		}
		var tree any
		if err := json.Unmarshal(doc, &tree); err != nil {
			t.Fatal(err)
		}
		got, want := listed(api.Unmarshal(doc, reflect.New(typ).Interface())), walk(typ, tree, "")
		if found += len(got); !slices.Equal(got, want[:min(len(want), 100)]) {
			t.Fatalf("seed %d, %v, %s:\n got %q\nwant %q", seed, typ, doc, got, want)
		}
	}
	return found
}

func TestAllErrorsAgreesWithAPlainWalk(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		found := 0
		for seed := range engines.Rounds(uint64(400)) {
			found += compareWithWalk(t, seed, 5)
		}
		if found == 0 {
			t.Error("no document had an error")
		}
	})
	restore, _ := jit.SetMode(jit.Lazy)
	defer restore()
	for seed := range engines.Rounds(uint64(8)) {
		compareWithWalk(t, seed, 1000)
	}
}

func TestAHugeKeyIsNotListedAHundredTimes(t *testing.T) {
	api := machjson.Config{Rules: rule.New(rule.AllErrors())}.Froze()
	key := strings.Repeat("k", 3<<20)
	var got map[string][]int
	all, _ := errors.AsType[rule.Errors](api.UnmarshalFromString(`{"`+key+`":[`+strings.Repeat(`true,`, 200)+`7]}`, &got))
	if len(all) != 3 || all[2].Pointer != "/"+key+"/2" || got[key][200] != 7 {
		t.Errorf("got %d errors", len(all))
	}
}

func TestAllErrorsDoesNotBlameAStringWhereOneIsAllowed(t *testing.T) {
	for _, lenient := range []rule.Rule{rule.QuoteInt64(), rule.LenientNumbers()} {
		api := machjson.Config{Rules: rule.New(rule.AllErrors(), lenient)}.Froze()
		all, _ := errors.AsType[rule.Errors](api.UnmarshalFromString(`["1","x",true]`, new([]int64)))
		if len(all) != 2 || all[0].Message != "expected an integer, or a string that holds one" || all[1].Message != "expected an integer, but found a boolean" {
			t.Errorf("got %v", all)
		}
	}
}
