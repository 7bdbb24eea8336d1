package decoding

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/native/decoding/compile"
	"github.com/machjson/machjson/internal/native/decoding/orders"
	"github.com/machjson/machjson/internal/testkit/engines"
)

// Embeddable is exported so that a pointer to it can be embedded and set.
type Embeddable[T any] struct{ V T }

type embedder[T any] struct{ *Embeddable[T] }

type framed struct {
	*Embeddable[[]map[string]*[1]*framed]
	Any []any
}

// staysInFrames decodes doc on stacks of each size from the least that the code asks for.
func staysInFrames[T any](t *testing.T, doc string) {
	t.Helper()
	var want T
	if err := json.Unmarshal([]byte(doc), &want); err != nil {
		t.Fatal(err)
	}
	c, d := watch(t, reflect.TypeFor[*T](), 0)
	d.plan.Expand(100)
	noSteps := orders.Orders{d.plan.Root: nil} // which moves the root's fields to the rare paths
	for _, learnt := range []orders.Orders{nil, noSteps} {
		program, err := compile.Compile(d.plan, 0, learnt)
		if err != nil {
			t.Fatal(err)
		}
		for size := program.Frames; size < someFrames; size++ {
			var stack compile.Stack[[someFrames]compile.Frame]
			d.run = func(r *runner, target unsafe.Pointer, i int) int {
				r.begin(program, target, i)
				return r.resume(&stack.Slots, stack.Frames[:size], target)
			}
			if got := new(T); c.Document([]byte(doc), got) != nil || !reflect.DeepEqual(got, &want) {
				t.Errorf("%T with %d frames: a wrong result", want, size)
			}
			if slices.ContainsFunc(stack.Frames[size:], func(f compile.Frame) bool { return f != compile.Frame{} }) {
				t.Errorf("%T: the code wrote past its %d frames", want, size)
			}
		}
	}
}

func TestCodeStaysInItsFrames(t *testing.T) {
	engines.UseJIT(t, jit.Eager)
	staysInFrames[[][][]int](t, `[[[1]]]`)
	staysInFrames[[1][1][1]int](t, `[[[1]]]`)
	staysInFrames[***[]int](t, `[1]`)
	staysInFrames[map[string]map[string]map[string]int](t, `{"":{"":{"":1}}}`)
	staysInFrames[embedder[embedder[embedder[int]]]](t, `{"V":{"V":{"V":1}}}`)
	staysInFrames[[][][][][][][][][][]*[]any](t, strings.Repeat("[", 40)+strings.Repeat("]", 40))
	staysInFrames[framed](t, strings.Repeat(`{"V":[{"":[`, 12)+`{"Any":[[{"":[]}]]}`+strings.Repeat(`]}]}`, 12))
}
