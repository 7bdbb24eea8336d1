package calls

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/testkit/engines"
)

var preparations int

func TestPreparingReachesKnownTypesInInterfaces(t *testing.T) {
	settings := SonicEncoding(0, schema.Default, SonicHost(nil, nil))
	engines.Each(t, func(t *testing.T) {
		// Preparing cannot be undone, so each run needs a type of its own.
		preparations++
		typ := reflect.StructOf([]reflect.StructField{
			{Name: "N", Type: reflect.TypeFor[int](), Tag: `json:",omitempty"`},
			{Name: fmt.Sprint("Run", preparations), Type: reflect.TypeFor[int](), Tag: `json:"-"`},
		})
		one := reflect.Zero(typ).Interface()
		for _, want := range []string{`{}`, `{"N":0}`} {
			list, _ := settings.Marshal(slices.Repeat([]any{one}, 100))
			alone, _ := settings.Marshal(one)
			if strings.Count(string(list), want) != 100 || string(alone) != want {
				t.Errorf("got %.40s and %s, want %s", list, alone, want)
			}
			PrepareEncoding(typ, true)
		}
	})
}
