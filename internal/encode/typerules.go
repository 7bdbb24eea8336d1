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
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// ruleError gives err the place of the value that would follow b.
func (e *encoder) ruleError(b []byte, err error) error {
	located := &rules.Error{Offset: e.filledSize + len(b), Err: err}
	if e.stream == nil { // otherwise the start of the output is gone
		output := append(slices.Concat(e.filled...), b...)
		located.Path = trail.Text(trail.Path(output, len(output)))
	}
	return located
}

// checkHidden refuses the value at p, which codes itself, if its interfaces keep a field from the rule Omit.
func (e *encoder) checkHidden(b []byte, n *plan.Node, p unsafe.Pointer) error {
	if err := e.profile.HiddenIn(valueAt(n, p)); err != nil {
		return e.ruleError(b, err)
	}
	return nil
}

// isConverted reports whether a rule converts v, which is not nil, or what v points to.
func (e *encoder) isConverted(v any) bool {
	conversions, t := e.profile.Conversions, reflect.TypeOf(v)
	return conversions[t] != nil || t.Kind() == reflect.Pointer && conversions[t.Elem()] != nil
}

// converted appends the wire value that a rule's function makes of the value at p.
func (e *encoder) converted(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	kind := n.Type.Kind()
	switch {
	case n.Conversion.Layout != "" && n.Elem.Kind == plan.String:
		return e.string(b, view.String((*time.Time)(p).AppendFormat(e.textRoom(), n.Conversion.Layout))), nil
	case (kind == reflect.Pointer || kind == reflect.Interface) && *(*unsafe.Pointer)(p) == nil:
		return append(b, "null"...), nil
	case e.depth > 2*scan.MaxDepth: // each wire value is new, so the search for cycles cannot help
		return nil, e.ruleError(b, fmt.Errorf("the rule As for %v leads to itself without end", n.Type))
	}
	wire := unsafe.Pointer(&e.wireString)
	if n.Elem.Kind != plan.String {
		wire = reflect.New(n.Elem.Type).UnsafePointer()
	}
	err := n.Conversion.ToWire(receiver(n, p), layout.Interface{Type: n.WireWord, Data: wire}.Any())
	if err != nil {
		return nil, e.ruleError(b, err)
	}
	if n.Elem.Kind == plan.String {
		b, e.wireString = e.string(b, e.wireString), ""
		return b, nil
	}
	e.depth++
	b, err = e.fastest(b, n.Elem, wire)
	e.depth--
	return b, err
}

// union appends what the interface at p holds, with the member that names its type.
func (e *encoder) union(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	held := *(*layout.Interface)(p)
	if held.Type == nil {
		return append(b, "null"...), nil
	}
	index := slices.IndexFunc(n.Variants, func(v plan.Choice) bool { return v.Word == held.Type })
	if index < 0 { // the runtime does not promise one such word for each type
		t := valueAt(n, p).Elem().Type()
		index = slices.IndexFunc(n.Variants, func(v plan.Choice) bool { return v.Node.Type == t })
		if index < 0 {
			return nil, e.ruleError(b, fmt.Errorf("the Union of %v does not list the type %v", n.Type, t))
		}
	}
	return e.held(b, n.Variants[index].Node, held.Data)
}

// spliced appends a variant that encodes itself, with the member for its name put in front.
func (e *encoder) spliced(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	object, err := e.apart(e.opts|CompactMarshaler, e.depth, n.Elem, p)
	if err != nil {
		return nil, err
	}
	if len(object) == 0 || object[0] != '{' {
		return nil, e.ruleError(b, fmt.Errorf("%v is in a Union, but does not encode itself as an object", n.Type))
	}
	if len(object) > len("{}") {
		member, value, _ := scan.FindMember(object, 1, n.UnionKey)
		if member >= 0 { // it has written the member itself
			end, _ := scan.SkipLoose(object, value)
			if want := scan.AppendQuoted(nil, n.Text, e.quote); string(object[value:end]) != string(want) {
				return nil, e.ruleError(b, errors.New("a MarshalJSON has written the key of a Union, with another name"))
			}
			return append(e.reserve(b, len(object)+stepRoom), object...), nil
		}
	}
	b = append(e.string(append(b, '{'), n.UnionKey), ':')
	return e.closeWith(e.string(b, n.Text), object), nil
}

// checkConvertedKeys refuses a map of whose keys a rule has made two the same, since a reader would keep only one.
func (e *encoder) checkConvertedKeys(b []byte, n *plan.Node, sorted []member) error {
	for i := 1; i < len(sorted); i++ {
		if key := sorted[i].Key; key == sorted[i-1].Key {
			return e.ruleError(b, fmt.Errorf("duplicate key: a rule writes two keys of type %v as %.64q", n.Key.Type, key))
		}
	}
	return nil
}
