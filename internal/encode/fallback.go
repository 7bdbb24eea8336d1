// This file writes the members that a struct embeds beside its fields, from Go 1.27.

package encode

import (
	"encoding/json"
	"reflect"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/rules/fields"
	"github.com/machjson/machjson/internal/text/scan"
)

// closeWithFallback ends the struct n, whose fields b holds without a last comma.
func (e *encoder) closeWithFallback(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	held := n.Fallback.Node
	p = addressOf(n.Fallback, p)
	b = e.reserve(b, stepRoom)
	switch {
	case p == nil:
		return append(b, '}'), nil
	case held.Kind == plan.Raw:
		return e.closeWithRaw(b, held, *(*[]byte)(p))
	case e.depth > 2*scan.MaxDepth: // nothing else would notice a cycle through such maps alone
		return nil, cycleError(held, p)
	}
	members, values, err := e.gather(b, held, p)
	if err != nil || len(members) == 0 {
		return append(b, '}'), err
	}
	return e.members(separate(b), held, members, values)
}

// separate adds a comma, unless the object is still empty.
func separate(b []byte) []byte {
	if len(b) > 0 && b[len(b)-1] == '{' { // a buffer that began with a dropped comma is empty
		return b
	}
	return append(b, ',')
}

// rawMembers has encoding/json say what is wrong with an embedded raw value.
var rawMembers = sync.OnceValue(func() reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeFor[json.RawMessage](), Tag: `json:",embed"`}})
})

func (e *encoder) closeWithRaw(b []byte, n *plan.Node, raw []byte) ([]byte, error) {
	if e.opts&exact == 0 {
		raw = e.mended(raw)
	}
	if len(raw) == 0 {
		return append(b, '}'), nil
	}
	object, _, code := scan.Compact(nil, raw, e.opts&EscapeHTML != 0)
	if code != scan.OK || object[0] != '{' || !utf8.Valid(raw) || e.opts&(exact|EscapeHTML) == exact {
		standIn := reflect.New(rawMembers()).Elem()
		standIn.Field(0).SetBytes(raw)
		var err error
		object, err = e.byStandard(n, standIn.Interface())
		if err != nil {
			return nil, e.foreignError(err, b)
		}
	}
	return e.closeWith(b, object), nil
}

// closeWith ends the open object with the members of another, which is compact.
func (e *encoder) closeWith(b, object []byte) []byte {
	b = e.reserve(b, len(object)+stepRoom)
	if len(object) > len("{}") {
		b = separate(b)
	}
	return bulk.Append(b, object[1:])
}

// fallbackMayClash reports whether encoding/json/v2 could refuse a name in the fallback of the struct at p.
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
		if name := view.Bytes(key.String()); !utf8.Valid(name) || n.LooseNames[string(fields.AppendLoose(room[:0], name))] {
			return true
		}
	}
	return false
}
