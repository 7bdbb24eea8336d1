package machjson_test

import (
	std "encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type picky bool

func (*picky) UnmarshalJSON(text []byte) error {
	if string(text) != "true" {
		return errors.New("not true")
	}
	return nil
}

type assorted struct {
	A, B    picky
	Text    string
	Numbers []int
	Pointer *int
	Words   []string
	Map     map[string]*assorted
	Any     any
	Kids    []assorted
}

// A call that stops may leave its memory to the next. Neither may then see what the other has written.
func TestAStoppedCallSharesNothingWithTheNext(t *testing.T) {
	const leaf = `{"Text":"leaf","A":true,"Numbers":[4,5],"Pointer":6}`
	const good = `{"Text":"a\n","Numbers":[1,2,3],"A":true,"Pointer":7,"Words":["b","c"],"Map":{"k":` + leaf +
		`},"Any":[1.5,"d",{"e":"f"}],"Kids":[` + leaf + `,{},` + leaf + `],"B":true}`
	var want assorted
	if err := std.Unmarshal([]byte(good), &want); err != nil {
		t.Fatal(err)
	}
	engines.Each(t, func(t *testing.T) {
		for _, api := range []machjson.API{machjson.ConfigDefault, machjson.Config{ShareMemory: true}.Froze()} {
			kept := map[*assorted]string{}
			for i := range len(good) {
				for _, bad := range []string{good[:i] + "\x01" + good[i:], good[:i] + strings.Replace(good[i:], "true", "1", 1)} {
					stopped, next := new(assorted), new(assorted)
					_ = api.Unmarshal([]byte(bad), stopped)
					kept[stopped] = asText(stopped)
					if err := api.Unmarshal([]byte(good), next); err != nil || !reflect.DeepEqual(*next, want) {
						t.Fatalf("after %q: got %+v, %v", bad, next, err)
					}
					kept[next] = asText(next)
				}
			}
			for v, was := range kept {
				if now := asText(v); now != was {
					t.Fatalf("%s has become %s", was, now)
				}
			}
		}
	})
}

func asText(v *assorted) string {
	text, _ := std.Marshal(v)
	return string(text)
}
