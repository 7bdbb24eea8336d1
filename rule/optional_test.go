package rule_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
	ourjson "github.com/machjson/machjson/json"
	"github.com/machjson/machjson/rule"
)

// A counter writes how often it has been written, by a method of its pointer.
type counter struct{ N int }

func (c *counter) MarshalJSON() ([]byte, error) { c.N++; return json.Marshal(c.N) }

func TestOptionalWithoutAnAddressKeepsItsPointersMethods(t *testing.T) {
	type account struct {
		Balance machjson.Optional[big.Int]
		Calls   map[string]machjson.Optional[[1]counter]
		Inner   machjson.Optional[machjson.Optional[counter]]
	}
	var v any = account{some(*big.NewInt(12)), map[string]machjson.Optional[[1]counter]{"a": some([1]counter{})}, some(some(counter{}))}
	const want = `{"Balance":12,"Calls":{"a":[1]},"Inner":1}`
	inEveryMode(t, nil, func(t *testing.T, api machjson.API) {
		expectText(t, api, v, want)
		if got, err := json.Marshal(v); string(got) != want || err != nil {
			t.Errorf("encoding/json gives %s, %v", got, err)
		}
	})
}

type (
	endless *machjson.Optional[endless]
	link    struct{ Next machjson.Optional[*link] }
	box     struct{ Content any }
)

func TestCyclesThroughAnOptionalAreErrors(t *testing.T) {
	direct, held, linked, boxed := new(machjson.Optional[endless]), new(machjson.Optional[any]), new(link), new(box)
	*direct, *held, linked.Next, boxed.Content = some[endless](direct), some[any](held), some(linked), boxed
	unboxing := machjson.Config{Rules: rule.New(
		rule.As(func(b box) (any, error) { return b.Content, nil }, func(v any) (box, error) { return box{v}, nil }),
	)}.Froze()
	engines.Each(t, func(t *testing.T) {
		expectCycle := func(_ []byte, err error) {
			t.Helper()
			if err == nil || !strings.Contains(err.Error(), "cycle") {
				t.Errorf("got %v", err)
			}
		}
		for _, v := range []any{direct, held, linked} {
			expectCycle(machjson.Marshal(v))
			expectCycle(ourjson.Marshal(v))
			expectCycle(json.Marshal(v))
		}
		expectCycle(unboxing.Marshal(boxed))
		if err := machjson.UnmarshalString(`1`, new(endless)); err == nil {
			t.Error("a type that no value can fill has taken a number")
		}
	})
}

func TestOptionalIsBlamedAsUnderEncodingJSON(t *testing.T) {
	bad := some(math.NaN())
	engines.Each(t, func(t *testing.T) {
		for _, v := range []any{bad, &bad, []machjson.Optional[float64]{bad}, []*machjson.Optional[float64]{&bad}} {
			_, want := json.Marshal(v)
			if _, got := ourjson.Marshal(v); got == nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%T:\n got %v\nwant %v", v, got, want)
			}
		}
	})
}

func TestBadSyntaxLeavesAnOptionalAsItWas(t *testing.T) {
	type session struct{ secret int }
	inEveryMode(t, nil, func(t *testing.T, api machjson.API) {
		var got struct{ S machjson.Optional[session] }
		got.S.Value.secret = 5
		if err := api.UnmarshalFromString(`{"S":null,,}`, &got); err == nil || got.S != (machjson.Optional[session]{Value: session{5}}) {
			t.Errorf("got %+v, %v", got, err)
		}
		expectBothWays(t, api, []machjson.Optional[session]{null[session](), some(session{})}, `[null,{}]`)
	})
}
