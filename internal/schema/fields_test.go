package schema

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/machjson/machjson/internal/schema/dialect"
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
	Count   int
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
			Count
			private
			secret
			Dropped int `json:"-"`
			Dash    int `json:"-,"` //nolint:staticcheck // the spelling under test
			Euro    int `json:"€"`
		}{},
		Loop{},
	} {
		var names []string
		for _, f := range Default.Of(reflect.TypeOf(v)).Struct().Fields {
			names = append(names, f.Name)
		}
		if want := keysOf(t, reflect.TypeOf(v)); !slices.Equal(names, want) {
			t.Errorf("%T has %q, want %q", v, names, want)
		}
	}
}

func TestTagsInBothDialects(t *testing.T) {
	for text, want := range map[string][2]tag{
		"a,omitempty,string": {{name: "a", omitEmpty: true, quoted: true}, {name: "a", omitEmpty: true, quoted: true}},
		",omitzero,other":    {{omitZero: true}, {omitZero: true}},
		"a,case:strict":      {{name: "a"}, {name: "a", caseStrict: true}},
		"a,format:hex":       {{name: "a"}, {name: "a", exotic: true, malformed: true}},
		",embed":             {{}, {embed: true}},
		"'a'":                {{}, {malformed: true}},
		"a,required":         {{name: "a", required: true}, {name: "a", required: true}},
		",omitEmpty":         {{}, {malformed: true}},
	} {
		for i, table := range []*dialect.Table{dialect.Go126, dialect.Go127} {
			if got := (&Schema{Table: table}).parseTag("json", text); got != want[i] {
				t.Errorf("%q in dialect %d: %+v, want %+v", text, i, got, want[i])
			}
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
