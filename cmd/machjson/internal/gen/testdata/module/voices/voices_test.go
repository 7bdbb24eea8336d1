package voices

import (
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson/easyjson"
)

func TestNothingIsDropped(t *testing.T) {
	const text = `"2027-01-02T00:00:00Z"`
	when := time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		value easyjson.MarshalerUnmarshaler
		want  string
	}{
		{&Version{1, 2}, `"1.2"`},
		{&Release{Version{1, 2}}, `"1.2"`},
		{&Point{3}, `{"X":3}`},
		{&Token{"t"}, `"t"`},
		{&Stamp{when}, text},
		{&Restamped{Stamp{when}}, text},
		{&Event{when, "x"}, `{"Time":` + text + `,"Name":"x"}`},
		{&Deep{&Event{when, "x"}, 1}, `{"More":1,"Time":` + text + `,"Name":"x"}`},
		{&Crowd{big.NewInt(5), netip.IPv6Loopback(), Stamp{when}, Token{"t"}, Count{6}, "a", "m"},
			`{"Int":5,"Addr":"::1","Stamp":` + text + `,"Token":"t","Count":6,"Anything":"a","mood":"m"}`},
		{&Inlined{Version{1, 2}, "x"}, `{"Name":"x","Major":1,"Minor":2}`},
		{&Holder{[]Version{{1, 2}}, map[Point]Point{{3}: {4}}, nil}, `{"Versions":["1.2"],"Points":{"3":{"X":4}},"Any":null}`},
		{&Box[map[string][]Count]{map[string][]Count{"k": {{7}}}}, `{"V":{"k":[7]}}`},
		{&Callers{Caller{1}, Cents{2}}, `{"Price":2,"N":1}`},
	} {
		if got, err := easyjson.Marshal(test.value); string(got) != test.want || err != nil {
			t.Errorf("%T: got %s, %v, want %s", test.value, got, err, test.want)
		}
		back := reflect.New(reflect.TypeOf(test.value).Elem()).Interface().(easyjson.Unmarshaler)
		if err := easyjson.Unmarshal([]byte(test.want), back); err != nil || !reflect.DeepEqual(back, test.value) {
			t.Errorf("%s gives %#v, %v", test.want, back, err)
		}
	}
}

func TestWhatHasNoPlaceIsAnError(t *testing.T) {
	for want, v := range map[string]easyjson.Marshaler{
		"no place for its other fields": Holder{Any: Counted{Count{1}, 2}},
		"is not JSON":                   Keyed{map[Key]int{{1}: 2}},
	} {
		if got, err := easyjson.Marshal(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%T: got %s, %v", v, got, err)
		}
	}
}
