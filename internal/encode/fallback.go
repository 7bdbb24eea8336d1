// This file writes the members that a struct embeds beside its fields, from Go 1.27 or under a rule.

package encode

import (
	"fmt"
	"reflect"
	"unicode/utf8"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
)

// CloseWithFallback ends the struct n, whose fields b holds without a last comma.
func (e *State) CloseWithFallback(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	held := n.Fallback.Node
	p = addressOf(n.Fallback, p)
	b = e.Reserve(b, StepRoom)
	switch {
	case p == nil:
		return append(b, '}'), nil
	case held.Kind == plan.Raw:
		return e.closeWithRaw(b, n, *(*[]byte)(p))
	case e.Depth > 2*scan.MaxDepth: // nothing else would notice a cycle through such maps alone
		return nil, e.cycle(b, held, p)
	}
	members, values, err := e.Gather(b, held, p)
	if err != nil || len(members) == 0 {
		return append(b, '}'), err
	}
	for i := 0; n.Taken != nil && i < len(members); i++ {
		if n.Taken[members[i].Key] {
			return nil, e.repeatsField(b, n, members[i].Key)
		}
	}
	return e.members(separate(b), held, members, values)
}

func (e *State) repeatsField(b []byte, n *plan.Node, key string) error {
	b = append(scan.AppendQuoted(separate(b), key, 0), ':') // the error takes its path from the output
	return e.breaksRule(b, fmt.Errorf("duplicate key: the unknown members of %v have %q, which is a field", n.Type, key))
}

// separate adds a comma, unless the object is still empty.
func separate(b []byte) []byte {
	if len(b) > 0 && b[len(b)-1] == '{' { // a buffer that began with a dropped comma is empty
		return b
	}
	return append(b, ',')
}

func (e *State) closeWithRaw(b []byte, n *plan.Node, raw []byte) ([]byte, error) {
	raw = e.mendedOutput(raw)
	if len(raw) == 0 {
		return append(b, '}'), nil
	}
	object, _, code := scan.Compact(nil, raw, e.opts&EscapeHTML != 0)
	if !e.schema.RichTags && (code != scan.OK || object[0] != '{') { // then the standard package knows of no such field
		return nil, e.breaksRule(b, fmt.Errorf("the unknown members of %v are no JSON object", n.Type))
	}
	if e.schema.RichTags && (code != scan.OK || object[0] != '{' || !utf8.Valid(raw) || e.escapesOnlySeparators()) {
		var err error
		object, err = e.byStandard(n.Fallback.Node, stdlib.EmbeddingRaw(raw)) // which also says what is wrong
		if err != nil {
			return nil, e.fail(b, Problem{Cause: Foreign, Err: err})
		}
	}
	for i := 0; n.Taken != nil && len(object) > len("{}") && i < len(n.Fields); i++ {
		if member, _, _ := scan.FindMember(object, 1, n.Fields[i].Name); member >= 0 {
			return nil, e.repeatsField(b, n, n.Fields[i].Name)
		}
	}
	return e.closeWith(b, object), nil
}

// closeWith ends the open object with the members of another, which is compact.
func (e *State) closeWith(b, object []byte) []byte {
	b = e.Reserve(b, len(object)+StepRoom)
	if len(object) > len("{}") {
		b = separate(b)
	}
	return bulk.Append(b, object[1:])
}

// fallbackMayClash reports whether a dialect that folds names on request could refuse a name in the fallback of the struct at p.
func fallbackMayClash(n *plan.Node, p unsafe.Pointer) bool {
	held := n.Fallback.Node
	p = addressOf(n.Fallback, p)
	switch {
	case p == nil:
		return false
	case held.Kind == plan.Raw:
		return len(*(*[]byte)(p)) > 0
	}
	var room [64]byte
	key := reflect.New(held.Type.Key()).Elem()
	for members := mapAt(held, p).MapRange(); members.Next(); {
		key.SetIterKey(members)
		if name := view.Bytes(key.String()); !utf8.Valid(name) || n.LooseNames[string(schema.AppendLoose(room[:0], name))] {
			return true
		}
	}
	return false
}
