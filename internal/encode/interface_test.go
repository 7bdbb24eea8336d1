package encode

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

type (
	figure interface{ isFigure() }

	square  struct{ Side int }
	labels  map[string]string
	wrapped struct{ Inner *square } // an interface holds it in its data word
	group   struct {
		Name  string
		Parts []figure
		Extra any `json:",omitempty"`
	}
)

func (square) isFigure()  {}
func (labels) isFigure()  {}
func (wrapped) isFigure() {}
func (*group) isFigure()  {}

func TestCodePassesThroughInterfaces(t *testing.T) {
	figures := []figure{
		square{1}, &square{2}, (*square)(nil), nil, labels{"a": "<"}, labels(nil), wrapped{&square{3}}, wrapped{},
		// These make the code for the inner type return to Go, for each kind of reason.
		&group{Name: strings.Repeat("\xffé", 400), Extra: time.Unix(0, 0).UTC()},
		&group{Parts: []figure{square{4}, &group{Extra: []string{"x"}}}, Extra: map[int]any{1: &square{5}}},
	}
	var deep figure
	for range 300 {
		deep = &group{Parts: []figure{deep}, Extra: square{6}}
	}
	engines.Each(t, func(t *testing.T) {
		expectStandard(t, slices.Repeat(figures, 40))
		expectStandard(t, deep)
		expectInPieces(t, slices.Repeat(figures, 100))
	})
}

func TestManyTypesInOneInterface(t *testing.T) {
	var list []any
	for i := range 150 { // more than a Machine has places for
		typ := reflect.StructOf([]reflect.StructField{{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[[]int8]()}})
		v := engines.NewGenerator(uint64(i)).Value(typ)
		list = append(list, v.Interface(), v.Elem().Interface())
	}
	engines.Each(t, func(t *testing.T) { expectStandard(t, slices.Repeat(list, 3)) })
}

func TestKnownTypesInInterfacesNeedNoExit(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	v := slices.Repeat([]any{[]figure{&square{1}}, json.Number("-1.5")}, 2000)
	before := jit.Entries()
	expectStandard(t, v)
	if entries := jit.Entries() - before; entries > 1000 {
		t.Errorf("machine code was entered %d times", entries)
	}
}

func TestErrorsBehindInterfaces(t *testing.T) {
	cycle := &group{}
	cycle.Parts = []figure{cycle}
	warm := slices.Repeat([]figure{&group{Parts: []figure{&group{}}}}, 100)
	engines.Each(t, func(t *testing.T) {
		for _, last := range []figure{cycle, &group{Extra: math.NaN()}} {
			v := append(slices.Clone(warm), last)
			_, want := json.Marshal(v)
			if _, err := Standard.Marshal(v); err == nil || err.Error() != want.Error() {
				t.Errorf("got %.200v, want %.200v", err, want)
			}
		}
	})
}

// An interface holds a struct of one pointer in its data word, through which each promoted field is found.
func TestMethodReplacesTheInterfaceAroundIt(t *testing.T) {
	type fields struct {
		Hook jsonHook
		N    int
	}
	type promoting struct{ *fields }
	engines.Each(t, func(t *testing.T) {
		list := make([]any, 100)
		for i := range list {
			list[i] = promoting{&fields{jsonHook{func() { list[i] = &[2]int{7, 7}; runtime.GC() }}, 1}}
		}
		want := "[" + strings.Repeat(`,{"Hook":0,"N":1}`, len(list))[1:] + "]"
		if got, err := Standard.Marshal(list); err != nil || string(got) != want {
			t.Errorf("got %s, %v", got, err)
		}
	})
}
