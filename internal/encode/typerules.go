// This file writes the values whose type a rule has changed: conversions and unions.

package encode

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// checkHidden refuses the value at p, which codes itself, if its interfaces keep a field from the rule Omit.
func (e *State) checkHidden(b []byte, n *plan.Node, p unsafe.Pointer) error {
	if err := e.schema.HiddenIn(valueAt(n, p)); err != nil {
		return e.breaksRule(b, err)
	}
	return nil
}

// isConverted reports whether a rule converts v, which is not nil, or what v points to.
func (e *State) isConverted(v any) bool {
	conversions, t := e.schema.Conversions, reflect.TypeOf(v)
	return conversions[t] != nil || t.Kind() == reflect.Pointer && conversions[t.Elem()] != nil
}

// converted appends the wire value that a rule's function makes of the value at p.
func (e *State) converted(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	kind := n.Type.Kind()
	switch {
	case n.Conversion.Layout != "" && n.Elem.Kind == plan.String:
		return e.string(b, view.String((*time.Time)(p).AppendFormat(e.textRoom(), n.Conversion.Layout))), nil
	case (kind == reflect.Pointer || kind == reflect.Interface) && *(*unsafe.Pointer)(p) == nil:
		return append(b, "null"...), nil
	case e.Depth > 2*scan.MaxDepth: // each wire value is new, so the search for cycles cannot help
		return nil, e.breaksRule(b, fmt.Errorf("the rule As for %v leads to itself without end", n.Type))
	}
	wire := unsafe.Pointer(&e.wireString)
	if n.Elem.Kind != plan.String {
		wire = reflect.New(n.Elem.Type).UnsafePointer()
	}
	err := n.Conversion.ToWire(receiver(n, p), layout.Interface{Type: n.WireWord, Data: wire}.Any())
	if err != nil {
		return nil, e.breaksRule(b, err)
	}
	if n.Elem.Kind == plan.String {
		b, e.wireString = e.string(b, e.wireString), ""
		return b, nil
	}
	e.Depth++
	b, err = e.runner.Run(b, n.Elem, wire)
	e.Depth--
	return b, err
}

// union appends what the interface at p holds, with the member that names its type.
func (e *State) union(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	held := *(*layout.Interface)(p)
	if held.Type == nil {
		return append(b, "null"...), nil
	}
	index := slices.IndexFunc(n.Variants, func(v plan.Choice) bool { return v.Word == held.Type })
	if index < 0 { // the runtime does not promise one such word for each type
		t := valueAt(n, p).Elem().Type()
		index = slices.IndexFunc(n.Variants, func(v plan.Choice) bool { return v.Node.Type == t })
		if index < 0 {
			return e.unlisted(b, n, t, held.Data)
		}
	}
	return e.Held(b, n.Variants[index].Node, held.Data)
}

// unlisted appends a value of a type that the union n does not list. Only what its function for
// unknown names has made can be written back, and that has to name itself.
func (e *State) unlisted(b []byte, n *plan.Node, t reflect.Type, data unsafe.Pointer) ([]byte, error) {
	if n.Union.Otherwise == nil {
		return nil, e.breaksRule(b, fmt.Errorf("the Union of %v does not list the type %v", n.Type, t))
	}
	held := plan.ForHeld(e.schema, t)
	if held.Direct {
		data = unsafe.Pointer(new(data))
	}
	if e.Depth > 2*scan.MaxDepth { // each step has an encoder of its own, so none would see a cycle
		return nil, e.cycle(b, held, data)
	}
	object, err := e.apart(e.opts|CompactMarshaler, e.Depth+1, held, data)
	if err != nil {
		return nil, err
	}
	if _, found := ownName(object, n.Union.Key); !found && string(object) != "null" {
		return nil, e.breaksRule(b, fmt.Errorf("the Union of %v does not list the type %v, which writes no member %q either", n.Type, t, n.Union.Key))
	}
	return append(e.Reserve(b, len(object)+StepRoom), object...), nil
}

// ownName returns the value of the member with a union's key in a compact value, if there is one.
func ownName(value []byte, key string) (literal []byte, found bool) {
	if len(value) <= len("{}") || value[0] != '{' {
		return nil, false
	}
	member, start, _ := scan.FindMember(value, 1, key)
	if member < 0 {
		return nil, false
	}
	end, _ := scan.SkipLoose(value, start)
	return value[start:end], true
}

// nameOf returns the name to write for the variant at p.
func nameOf(n *plan.Node, p unsafe.Pointer) string {
	if n.KeyField != nil {
		if own := (*string)(addressOf(n.KeyField, p)); own != nil && slices.Contains(n.Names, *own) {
			return *own
		}
	}
	return n.Names[0]
}

// spliced appends a variant that encodes itself, with the member for its name put in front.
func (e *State) spliced(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	object, err := e.apart(e.opts|CompactMarshaler, e.Depth, n.Elem, p)
	if err != nil {
		return nil, err
	}
	if len(object) == 0 || object[0] != '{' {
		return nil, e.breaksRule(b, fmt.Errorf("%v is in a Union, but does not encode itself as an object", n.Type))
	}
	if literal, found := ownName(object, n.UnionKey); found {
		if literal[0] != '"' || !slices.Contains(n.Names, string(scan.Text(literal))) {
			return nil, e.breaksRule(b, errors.New("a MarshalJSON has written the key of a Union, with another name"))
		}
		return append(e.Reserve(b, len(object)+StepRoom), object...), nil
	}
	b = append(e.string(append(b, '{'), n.UnionKey), ':')
	return e.closeWith(e.string(b, nameOf(n, p)), object), nil
}

// checkConvertedKeys refuses a map of whose keys a rule has made two the same, since a reader would keep only one.
func (e *State) checkConvertedKeys(b []byte, n *plan.Node, sorted []Member) error {
	for i := 1; i < len(sorted); i++ {
		if key := sorted[i].Key; key == sorted[i-1].Key {
			return e.breaksRule(b, fmt.Errorf("duplicate key: a rule writes two keys of type %v as %.64q", n.Key.Type, key))
		}
	}
	return nil
}
