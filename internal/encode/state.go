// This file holds the state of a call, and how one begins and ends.

package encode

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

// A State is the pooled memory of one call. After a panic it is dropped, so that nothing has to be unwound.
type State struct {
	output
	attemptState

	// Depth is the sum of [plan.Node.Depth] over the values that are open.
	Depth    int
	visiting map[reference]struct{} // used only at great depth

	runner Runner

	// prepare derives the other fields of this group from the first.
	settings   Settings
	schema     *schema.Schema
	opts       Options
	style      Style
	hasKernels bool

	roots [1 << rootBits]Root
	maps  mapStack
	words Stack[unsafe.Pointer]

	text       []byte // lent to AppendText
	wireString string // the wire value of a conversion, if it is a string
	indented   output
}

// A Stack lends out heap memory that does not move, one T for each level of nesting.
type Stack[T any] struct {
	all  []*T
	open int
}

// Push returns the memory for the next level.
func (s *Stack[T]) Push() *T {
	if s.open == len(s.all) {
		s.all = append(s.all, new(T))
	}
	s.open++
	return s.all[s.open-1]
}

// Pop takes back what Push has returned last.
func (s *Stack[T]) Pop() { s.open-- }

// rootBits is the width of the hash by which a state files the types that it was called with.
const rootBits = 6

// A Root is what a state remembers about a type that it was called with.
type Root struct {
	Node *plan.Node // nil for the nil interface
	// Shortcut belongs to the runner, and is nil at first.
	Shortcut any

	word              unsafe.Pointer
	schema            *schema.Schema
	compact, indented sizeHint
}

var pool sync.Pool

// acquire returns a state for a call on v, and what that remembers about the type of v.
func (c Settings) acquire(v any) (*State, *Root) {
	e, _ := pool.Get().(*State)
	if e == nil || e.settings != c {
		e = c.prepare(e)
	}
	word := layout.Words(v).Type
	key := uintptr(word) + uintptr(unsafe.Pointer(c.Schema)) // only hashed
	root := &e.roots[uint64(key)*0x9e3779b97f4a7c15>>(64-rootBits)]
	if root.word != word || root.schema != c.Schema {
		*root = Root{word: word, schema: c.Schema}
		if v != nil && c.Schema.Err == nil {
			root.Node = plan.ForHeld(c.Schema, reflect.TypeOf(v))
		}
	}
	return e, root
}

// prepare sets up e, or a new state if that is nil, for calls with these settings.
func (c Settings) prepare(e *State) *State {
	if e == nil {
		if err := layout.Check(); err != nil {
			panic(err) // no value could be read safely
		}
		var runner Runner
		e, runner = c.Host.Accelerate()
		e.runner = runner
	}
	kernels, _ := scan.SIMD()
	e.settings, e.schema, e.opts, e.style, e.hasKernels = c, c.Schema, c.Options, c.style(), kernels != ""
	e.host, e.indented.host, e.contiguous = c.Host, c.Host, c.Schema.OmitsEmptyJSON
	e.runner.Restyle(e.style)
	return e
}

// encode appends v to b, which e.output has handed out.
func (e *State) encode(b []byte, root *Root, v any) (_ []byte, err error) {
	switch {
	case root.Node != nil:
		b, err = e.runner.Root(b, root, layout.Words(v).Data)
	case e.schema.Err != nil:
		return nil, e.schema.Err
	default:
		return append(b, "null"...), nil
	}
	if e.maps.used > 0 {
		e.maps.forget()
	}
	if e.halted != nil {
		return nil, e.halted
	}
	return b, err
}

// abandon ends a call in which encode has returned err, and returns that.
func (e *State) abandon(err error) error {
	e.output = output{scratch: e.scratch, host: e.host, contiguous: e.contiguous}
	e.Depth, e.visiting, e.text, e.wireString = 0, nil, nil, ""
	pool.Put(e)
	return err
}

// apart returns the JSON for the value at p, which lies at the given depth. Another state writes
// it, so e's own output is left as it is.
func (e *State) apart(opts Options, depth int, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	other, _ := Settings{opts, e.schema, e.host}.acquire(nil)
	other.Depth = depth
	var hint sizeHint
	b, err := other.runner.Run(other.beginOwned(&hint), n, p)
	if err != nil {
		return nil, err
	}
	b = other.finishOwned(b, &hint)
	other.maps.forget()
	other.Depth = 0
	pool.Put(other)
	return b, nil
}
