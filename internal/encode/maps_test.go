package encode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// A shape is learned under one set of options, and used under all.
func TestRememberedKeysFollowTheOptions(t *testing.T) {
	m := map[string]int{"": 0, "<b>": 1, "a\nb": 2, "é": 3, "\u2028": 4, "\xff": 5, `"`: 6}
	for n := plan.KeyRoom - 5; n <= plan.KeyRoom; n++ {
		m[strings.Repeat("k", n)] = n
	}
	list := slices.Repeat([]map[string]int{m}, 2*mapsBeforeShapes)
	engines.Each(t, func(t *testing.T) {
		for range 2 {
			got, err := with(SortMapKeys | TrustUTF8).Marshal(list)
			if err != nil || strings.Count(string(got), `"<b>":1,"a\nb":2`) != len(list) || strings.Count(string(got), "\"\xff\":5") != len(list) {
				t.Fatalf("got %.300q, %v", got, err)
			}
			expectStandard(t, list)
		}
	})
}

func TestMapsWithValuesOfEverySize(t *testing.T) {
	engines.Each(t, func(t *testing.T) {
		for words := 1; words <= layout.MaxValueWords+1; words++ {
			elem := reflect.StructOf([]reflect.StructField{
				{Name: "Numbers", Type: reflect.ArrayOf(words-1, reflect.TypeFor[int]())},
				{Name: "Pointer", Type: reflect.TypeFor[*string]()},
			})
			typ, g := reflect.MapOf(reflect.TypeFor[string](), elem), engines.NewGenerator(uint64(words))
			var list []any
			for _, size := range []int{0, 1, 8, 9, 3, 3, 3, 100} {
				m := reflect.MakeMap(typ)
				for i := range size {
					m.SetMapIndex(reflect.ValueOf(fmt.Sprint("key", i)), g.Value(elem).Elem())
				}
				list = append(list, m.Interface())
			}
			expectStandard(t, slices.Repeat(list, 3))
		}
		expectStandard(t, slices.Repeat([]map[string]struct{}{{"b": {}, "a": {}}, {}}, 2*mapsBeforeShapes))
	})
}

func TestMapWhoseValuesAreCopiedInPieces(t *testing.T) {
	type value struct {
		Text    string
		Numbers [2]int
	}
	engines.Each(t, func(t *testing.T) {
		for _, size := range []int{511, 512, 513, 1024, 5000, 20000, 5} {
			m := map[string]value{}
			for i := range size {
				m[fmt.Sprint("key", i)] = value{fmt.Sprint(size - i), [2]int{i, size}}
			}
			expectStandard(t, m)
		}
	})
}

// The copies of a map's values must keep their targets alive when a method empties the map.
func TestGatheredValuesOutliveTheMap(t *testing.T) {
	if !engines.InChild(t, "GODEBUG=clobberfree=1") {
		return
	}
	type value struct {
		Hook jsonHook
		Text string
	}
	engines.Each(t, func(t *testing.T) {
		m, run := map[string]value{}, func() {}
		for _, key := range []string{"a", "b", "c"} {
			m[key] = value{jsonHook{func() { run() }}, strings.Repeat(key, 40)}
		}
		want, _ := json.Marshal(m)
		run = func() {
			clear(m)
			runtime.GC()
			runtime.GC()
		}
		if got, err := Standard.Marshal(m); err != nil || string(got) != string(want) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
