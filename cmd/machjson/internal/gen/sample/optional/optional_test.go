package optional

import (
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/easyjson"
)

func TestAbsentNullAndValueSurviveARoundTrip(t *testing.T) {
	for _, text := range []string{
		`{}`,
		`{"boxed":{"item":null},"wrapped":null}`,
		`{"boxed":{"item":1},"wrapped":2}`,
		`{"name":null,"home":null,"next":null,"twice":null,"list":[null,0],"map":{"a":null}}`,
		`{"name":"","home":{"zip_code":1},"next":{"name":null},"twice":2,"map":{"a":[3]},"pointer":4}`,
	} {
		var p Patch
		if err := easyjson.Unmarshal([]byte(text), &p); err != nil {
			t.Fatal(err)
		}
		if got, err := easyjson.Marshal(p); string(got) != text || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, text)
		}
	}
}

func TestNullAndAValueReplaceEachOther(t *testing.T) {
	var p Patch
	for text, want := range map[string]machjson.Optional[string]{
		`{"name":"a","name":null}`: {Present: true, Null: true},
		`{"name":null,"name":"a"}`: {Value: "a", Present: true},
	} {
		if err := easyjson.Unmarshal([]byte(text), &p); p.Name != want || err != nil {
			t.Errorf("%s: got %+v, %v", text, p.Name, err)
		}
	}
}

func TestErrorsInsideAnOptional(t *testing.T) {
	for text, want := range map[string]string{`{"home":{"city":1}}`: "unknown field", `{"name":1}`: "offset", `{"name":nul}`: "offset"} {
		if err := easyjson.Unmarshal([]byte(text), new(Patch)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	var p Patch
	p.Next = machjson.Optional[*Patch]{Value: &p, Present: true}
	if _, err := easyjson.Marshal(p); err == nil {
		t.Error("a cycle is no error")
	}
}
