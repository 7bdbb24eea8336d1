package fields

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

type (
	Leaf   struct{ Shared, Own int }
	Left   struct{ Leaf }
	Right  struct{ Leaf }
	Deep   struct{ Left }
	Other  struct{ Deep }
	Second struct{ Deep }
	Tagged struct {
		N int `json:"Shared"`
	}
	Loop struct {
		*Loop
		N int
	}
	Number  int
	private struct{ Promoted int }
	secret  int
)

// keysOf returns the names that encoding/json writes for the zero value of t.
func keysOf(t *testing.T, typ reflect.Type) (keys []string) {
	t.Helper()
	text, err := json.Marshal(reflect.Zero(typ).Interface())
	if err != nil {
		t.Fatal(err)
	}
	dec := json.NewDecoder(bytes.NewReader(text))
	for _, err = dec.Token(); err == nil && dec.More(); err = dec.Decode(new(any)) {
		key, _ := dec.Token()
		keys = append(keys, key.(string))
	}
	return keys
}

func TestNamesAreThoseOfEncodingJSON(t *testing.T) {
	for _, v := range []any{
		struct {
			Left
			Right
		}{},
		struct {
			Other
			Second
		}{},
		struct {
			Leaf
			Tagged
		}{},
		struct {
			First int
			Left
			Own string
		}{},
		struct {
			Leaf `json:"named"`
			Number
			private
			secret
			Dropped int `json:"-"`
			Dash    int `json:"-,"` //nolint:staticcheck // the spelling under test
			Euro    int `json:"€"`
		}{},
		Loop{},
	} {
		var names []string
		for _, f := range Of(reflect.TypeOf(v)).Fields {
			names = append(names, f.Name)
		}
		if want := keysOf(t, reflect.TypeOf(v)); !slices.Equal(names, want) {
			t.Errorf("%T has %q, want %q", v, names, want)
		}
	}
}

func TestParseTag(t *testing.T) {
	for text, want := range map[string]tag{
		"a,omitempty,string": {name: "a", omitEmpty: true, quoted: true},
		",omitzero,other":    {omitZero: true},
		"a,case:strict":      {name: "a", caseStrict: V2},
		"a,format:hex":       {name: "a", exotic: V2, malformed: V2},
		",inline":            {exotic: earlyV2},
		"'a'":                {malformed: V2, exotic: earlyV2},
		"a,required":         {name: "a", required: true},
		",omitEmpty":         {malformed: V2},
	} {
		if got := parseJSONTag(text); got != want {
			t.Errorf("parseTag(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func FuzzAppendLoose(f *testing.F) {
	f.Add([]byte("\u212aſß_"), []byte("kSẞ_"))
	f.Add([]byte("a-\xff"), []byte("A\r\xfe"))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		bare := func(name []byte) []byte {
			return bytes.Map(func(r rune) rune { return map[bool]rune{true: -1, false: r}[r == '-' || r == '_'] }, name)
		}
		if got, want := bytes.Equal(AppendLoose(nil, a), AppendLoose(nil, b)), bytes.EqualFold(bare(a), bare(b)); got != want {
			t.Errorf("%q and %q fold alike: %v, want %v", a, b, got, want)
		}
	})
}
