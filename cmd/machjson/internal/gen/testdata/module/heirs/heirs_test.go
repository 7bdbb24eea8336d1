package heirs

import (
	"encoding/json"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson/easyjson"
)

func encodes(t *testing.T, v easyjson.Marshaler, want string) {
	t.Helper()
	if got, err := easyjson.Marshal(v); err != nil || string(got) != want {
		t.Errorf("%#v:\n got %s, %v\nwant %s", v, got, err, want)
	}
}

func roundTrip[T any](t *testing.T, v T, text string) {
	t.Helper()
	want := `{"V":` + text + `}`
	encodes(t, Box[T]{v}, want)
	var back Box[T]
	if err := back.UnmarshalJSON([]byte(want)); err != nil || !reflect.DeepEqual(back.V, v) {
		t.Errorf("%s gives %#v, %v; want %#v", want, back.V, err, v)
	}
}

// everywhere puts v in each kind of place where only the running program knows its type.
func everywhere[T any](t *testing.T, v T, text string) {
	t.Helper()
	type holder struct {
		Inner T `json:"inner"`
		N     int
	}
	roundTrip(t, v, text)
	roundTrip(t, &v, text)
	roundTrip(t, []T{v, v}, "["+text+","+text+"]")
	roundTrip(t, [1]*T{&v}, "["+text+"]")
	roundTrip(t, []*T{nil}, "[null]")
	roundTrip(t, map[int]*T{10: &v, 9: &v}, `{"10":`+text+`,"9":`+text+"}")
	roundTrip(t, map[string]*T{"b": &v, "a\n": nil}, `{"a\n":null,"b":`+text+"}")
	roundTrip(t, map[netip.Addr]*T{netip.IPv6Loopback(): &v}, `{"::1":`+text+"}")
	roundTrip(t, holder{v, 2}, `{"inner":`+text+`,"N":2}`)
	encodes(t, Box[any]{v}, `{"V":`+text+`}`)
	encodes(t, Link{&v}, `{"next":`+text+`}`)
	encodes(t, Link{map[string]any{"k": []any{&v}}}, `{"next":{"k":[`+text+`]}}`)
	encodes(t, Link{struct{ X []any }{[]any{1, nil, &v}}}, `{"next":{"X":[1,null,`+text+`]}}`)
	target := new(T)
	if err := (&Link{target}).UnmarshalJSON([]byte(`{"next":` + text + `}`)); err != nil || !reflect.DeepEqual(*target, v) {
		t.Errorf("%s into an any gives %#v, %v", text, *target, err)
	}
}

func TestFieldsAreKept(t *testing.T) {
	wide := Wide{Base{1}, 2}
	everywhere(t, wide, `{"More":2,"user_id":1}`)
	everywhere(t, Wider{Wide: wide, Count: 3}, `{"More":2,"count":"3","user_id":1}`)
	everywhere(t, Loose{&Base{1}, 2}, `{"More":2,"user_id":1}`)
	everywhere(t, Private{hidden{1}, 2}, `{"More":2,"secret":1}`)
	everywhere(t, Shadowing{ID: "x"}, `{"user_id":"x"}`)
	everywhere(t, Tagged{Base{1}}, `{"base":{"user_id":1}}`)
	everywhere(t, Listed{Labels{"a"}, 2}, `{"Labels":["a"],"More":2}`)
	everywhere(t, Stamped{Stamp{Zone: 1}, 2}, `{"More":2,"time":"0001-01-01T00:00:00Z","zone":1}`)
	everywhere(t, struct {
		Base
		Inner Wide
	}{Base{3}, wide}, `{"Inner":{"More":2,"user_id":1},"user_id":3}`)
	encodes(t, Link{Loose{nil, 2}}, `{"next":{"More":2}}`)

	encodes(t, wide, `{"More":2,"user_id":1}`)
	var back Wide
	if err := easyjson.Unmarshal([]byte(` {"user_id":1,"more":2} `), &back); err != nil || back != wide {
		t.Errorf("got %+v, %v", back, err)
	}
}

func TestOwnMethodsWin(t *testing.T) {
	base := Base{1}
	everywhere(t, ByJSON{base}, `"own"`)
	everywhere(t, ByPointer{base}, `"own"`)
	everywhere(t, ByText{base}, `"own"`)
	everywhere(t, Generic[int]{Base: base}, `"own"`)
	everywhere(t, Deeper{ByJSON{base}}, `"own"`)
	roundTrip(t, Static{ByJSON{base}, &ByPointer{base}, []ByText{{base}}, Generic[int]{Base: base}, Deeper{ByJSON{base}}, Stamped{More: 2}},
		`{"A":"own","B":"own","C":["own"],"D":"own","E":"own","F":{"More":2,"Time":"0001-01-01T00:00:00Z","Zone":0}}`)
}

func TestBadValuesAreErrors(t *testing.T) {
	const text = `{"V":[{"More":2,"count":"3","user_id":1}]}`
	for cut := range len(text) {
		if new(Box[[]Wider]).UnmarshalJSON([]byte(text[:cut])) == nil {
			t.Errorf("%s is accepted", text[:cut])
		}
	}
	for _, bad := range []string{`{"V":[{"More":"x"}]}`, `{"V":[{"user_id":"x"}]}`, `{"V":[{"count":3}]}`, `{"V":[1]}`, `{"V":{}}`} {
		if new(Box[[]Wider]).UnmarshalJSON([]byte(bad)) == nil {
			t.Errorf("%s is accepted", bad)
		}
	}
	ring, list := new(Ring), make([]struct{ X any }, 2)
	ring.Next, list[0].X, list[1].X = ring, list, list
	for _, cycle := range []any{ring, list} {
		if _, err := (Link{cycle}).MarshalJSON(); err == nil || !strings.Contains(err.Error(), "contains itself") {
			t.Errorf("a cycle gives %v", err)
		}
	}
}

type methodless[T any] Omitting[T]

func omitsLikeTheStandard[T any](t *testing.T, v Omitting[T]) {
	t.Helper()
	want, err := json.Marshal(methodless[T](v))
	if err != nil {
		t.Fatal(err)
	}
	encodes(t, v, string(want))
}

func TestOmitZeroAsksThroughPointers(t *testing.T) {
	omitsLikeTheStandard(t, Omitting[*time.Time]{Held: (*time.Time)(nil)})
	for _, when := range []time.Time{{}, time.Unix(1, 0).UTC()} {
		odd := Odd(when.Second())
		omitsLikeTheStandard(t, Omitting[time.Time]{&when, &odd, when, when, when, &when})
		omitsLikeTheStandard(t, Omitting[*time.Time]{Held: &when, Value: &when})
		omitsLikeTheStandard(t, Omitting[Zeroer]{Value: &when})
	}
}
