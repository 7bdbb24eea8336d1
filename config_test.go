package machjson_test

import (
	"encoding/base64"
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/testkit/engines"
	"github.com/machjson/machjson/internal/text/scan"
)

type account struct {
	Name  string
	Age   int
	Small int8
	Any   any
	Data  []byte
	ID    int64 `json:",string"`
	Own   engines.Wrapped
}

// errorKind names an error's type, and its position if it has one.
func errorKind(err error) string {
	switch e := err.(type) { //nolint:errorlint // callers of sonic assert these types directly
	case nil:
		return ""
	case decoder.SyntaxError:
		return fmt.Sprint("syntax at ", e.Pos)
	case *decoder.MismatchTypeError:
		return fmt.Sprint(e.Type, " mismatch at ", e.Pos)
	case *std.UnmarshalTypeError:
		return "range"
	case base64.CorruptInputError:
		return "base64"
	}
	return err.Error()
}

func TestDecodingOptionsAndErrors(t *testing.T) {
	type config = machjson.Config
	cases := []struct {
		config config
		doc    string
		want   account
		err    string
	}{
		{config{}, "{\"name\":\"a\xffb\\ud800\"}", account{Name: "a\ufffdb\ufffd"}, ""},
		{config{TrustUTF8: true}, "{\"name\":\"a\xffb\\ud800\"}", account{Name: "a\xffb\ufffd"}, ""},
		{config{TrustUTF8: true, ValidateString: true}, "{\"Name\":\"a\xffb\"}", account{Name: "a\ufffdb"}, ""},
		{config{UseUnicodeErrors: true}, `{"Age":1,"Name":"a\ud800"}`, account{}, "syntax at 18"},
		{config{CaseSensitive: true}, `{"name":"a","Age":1,"AGE":2}`, account{Age: 1}, ""},
		{config{UseInt64: true}, `{"Any":[1,1.0,1e2,9223372036854775808]}`, account{Any: []any{int64(1), 1.0, 100.0, 9223372036854775808.0}}, ""},
		{config{UseInt64: true}, `{"Any":[-9223372036854775808,-9223372036854775807,9223372036854775807,1000000000000000000,-0,-9223372036854775809]}`,
			account{Any: []any{int64(math.MinInt64), int64(-math.MaxInt64), int64(math.MaxInt64), int64(1e18), int64(0), -0x1p63}}, ""},
		{config{UseNumber: true}, `{"Any":[1.0,1e999]}`, account{Any: []any{std.Number("1.0"), std.Number("1e999")}}, ""},
		{config{DisallowUnknownFields: true}, `{"Age":1,"k":0,"Name":"a"}`, account{Age: 1}, `json: unknown field "k"`},
		{config{DisallowUnknownFields: true}, `{"Age":1,"k":0,}`, account{}, "syntax at 15"},
		{config{}, `{"x":[1,,],"Age":1}`, account{}, "syntax at 8"},
		{config{NoValidateJSONSkip: true}, `{"x":[1,,],"Age":1}`, account{Age: 1}, ""},
		{config{NoValidateJSONSkip: true}, `{"x":[1,,],"Own":2}`, account{Own: engines.Wrapped{Text: "2", Calls: 1}}, ""},
		{config{NoValidateJSONSkip: true}, `{"x":[1,,],"Own":2,"Any":[1,,]}`, account{}, "syntax at 28"},
		{config{NoValidateJSONSkip: true}, "{\"x\":[\"\n]{\"],\"y\":[\"\":],\"Small\":999}", account{}, "range"},
		{config{}, "{\"Name\":\"\x01\"}", account{}, "syntax at 9"},
		{config{}, `{"Age":1} x`, account{}, "syntax at 10"},
		{config{}, ``, account{}, "syntax at 0"},
		{config{}, `{"Age":"1","Small":true,"Name":"a"}`, account{Name: "a"}, "int64 mismatch at 7"},
		{config{}, `{"Age":1.0}`, account{}, "int64 mismatch at 7"},
		{config{}, `{"Small":128,"Age":1}`, account{Age: 1}, "range"},
		{config{}, `{"Data":"!"}`, account{}, "base64"},
		{config{}, `{"ID":"x"}`, account{}, "syntax at 7"},
		{config{}, `{"ID":5}`, account{}, "int64 mismatch at 6"},
		{config{}, `{"Own":"bad"}`, account{Own: engines.Wrapped{Text: `"bad"`, Calls: 1}}, engines.ErrRefused.Error()},
	}
	engines.Each(t, func(t *testing.T) {
		for _, c := range cases {
			var fromBytes, fromString account
			api := c.config.Froze()
			bytesErr, stringErr := api.Unmarshal([]byte(c.doc), &fromBytes), api.UnmarshalFromString(c.doc, &fromString)
			if errorKind(bytesErr) != c.err || errorKind(stringErr) != c.err || !reflect.DeepEqual(fromBytes, c.want) || !reflect.DeepEqual(fromString, c.want) {
				t.Errorf("%q: got %+v, %v and %+v, %v", c.doc, fromBytes, bytesErr, fromString, stringErr)
			}
		}
	})
}

func TestBothKindsOfNumberPanic(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	_ = machjson.Config{UseInt64: true, UseNumber: true}.Froze().Unmarshal([]byte("1"), new(any))
}

func TestWhatPointsIntoTheInput(t *testing.T) {
	type target struct {
		Text string
		Raw  machjson.NoCopyRawMessage
		Std  std.RawMessage
	}
	engines.Each(t, func(t *testing.T) {
		for _, padding := range []int{0, 2000} {
			text := `{"Text":"abc","Raw":[1],"Std":[2]}` + strings.Repeat(" ", padding)
			data := []byte(text)
			for name, c := range map[string]struct {
				decode  func(*target) error
				base    *byte
				borrows bool
			}{
				"UnmarshalString": {func(v *target) error { return machjson.UnmarshalString(text, v) }, unsafe.StringData(text), true},
				"CopyString":      {func(v *target) error { return machjson.ConfigStd.UnmarshalFromString(text, v) }, unsafe.StringData(text), false},
				"Unmarshal":       {func(v *target) error { return machjson.ConfigFastest.Unmarshal(data, v) }, &data[0], false},
			} {
				var got target
				if err := c.decode(&got); err != nil || got.Text != "abc" || string(got.Raw) != "[1]" {
					t.Fatalf("%s: %+v, %v", name, got, err)
				}
				inside := func(p *byte) bool {
					return uintptr(unsafe.Pointer(p))-uintptr(unsafe.Pointer(c.base)) < uintptr(len(text))
				}
				if inside(unsafe.StringData(got.Text)) != c.borrows || inside(&got.Raw[0]) != c.borrows || inside(&got.Std[0]) {
					t.Errorf("%s: wrong about borrowing", name)
				}
			}
		}
	})
}

func TestErrorsOutliveTheInput(t *testing.T) {
	data := []byte(`{"Name": "a", "Age": [}`)
	err := machjson.Unmarshal(data, new(account))
	clear(data)
	e, _ := errors.AsType[decoder.SyntaxError](err)
	if want := "Syntax error at index 22: invalid char\n\n\t" + `{"Name": "a", "Age": [}` + "\n\t......................^\n"; e.Description() != want {
		t.Errorf("got %q, want %q", e.Description(), want)
	}
	if long := machjson.UnmarshalString("["+strings.Repeat("1,", 1000), new(any)); len(long.Error()) > 200 {
		t.Errorf("the excerpt is not bounded: %v", long)
	}
}

func configFrom(bits uint32) machjson.Config {
	var c machjson.Config
	for i, v := 0, reflect.ValueOf(&c).Elem(); i < v.NumField(); i++ {
		if v.Field(i).Kind() == reflect.Bool {
			v.Field(i).SetBool(bits>>i&1 != 0)
		}
	}
	c.UseInt64 = c.UseInt64 && !c.UseNumber
	return c
}

// compareEngines checks that every engine gives the same for doc under c, from bytes and from a
// string, and that nothing is wrongly taken for valid.
func compareEngines(t *testing.T, c machjson.Config, doc []byte, target func() any) {
	t.Helper()
	var first any
	var firstText string
	engines.Across(func(e engines.Engine) {
		for _, borrow := range []bool{false, true} {
			got, api := target(), c.Froze()
			var err error
			if borrow {
				err = api.UnmarshalFromString(string(doc), got)
			} else {
				err = api.Unmarshal(doc, got)
			}
			if _, isSyntax := errors.AsType[decoder.SyntaxError](err); !scan.Valid(doc) && !c.NoValidateJSONSkip && (!isSyntax || !reflect.DeepEqual(got, target())) {
				t.Fatalf("%s, %+v, %q: %v, or the target was changed", e.Name, c, doc, err)
			}
			c.SortMapKeys = true
			encoded, encodeErr := c.Froze().Marshal(got)
			text := fmt.Sprintf("%v %s %v", err, encoded, encodeErr != nil)
			if first == nil {
				first, firstText = got, text
			} else if text != firstText || !reflect.DeepEqual(got, first) {
				t.Fatalf("%s, borrowing %v, %+v, %T, %q:\n%s\nbut first\n%s", e.Name, borrow, c, got, doc, text, firstText)
			}
		}
	})
}

func tryConfig(t *testing.T, typeSeed, seed uint64) {
	t.Helper()
	typ, g := engines.NewGenerator(typeSeed).Type(3), engines.NewGenerator(seed)
	doc, err := machjson.Config{SortMapKeys: true, CompactMarshaler: true}.Froze().Marshal(g.Value(typ).Interface())
	if err != nil {
		return
	}
	if doc = g.Drift(doc); g.OneIn(4) {
		doc = g.Damage(doc)
	}
	c := configFrom(g.Uint32() & g.Uint32())
	compareEngines(t, c, doc, func() any { return reflect.New(typ).Interface() })
	compareEngines(t, c, doc, func() any { return engines.NewGenerator(seed + 1).Value(typ).Interface() })
}

func TestEnginesAgreeUnderEveryConfig(t *testing.T) {
	seeds := uint64(1000)
	if testing.Short() {
		seeds = 150
	}
	for seed := range seeds {
		tryConfig(t, seed, seed)
	}
}

func FuzzConfig(f *testing.F) {
	f.Add([]byte(`{"Name":"é","x":[1,,],"Any":{"a":1},"ID":"4","Own":[]}`), uint32(0), uint64(1))
	f.Fuzz(func(t *testing.T, doc []byte, bits uint32, seed uint64) {
		compareEngines(t, configFrom(bits), doc, func() any { return new(account) })
		tryConfig(t, seed%1024, seed)
	})
}
