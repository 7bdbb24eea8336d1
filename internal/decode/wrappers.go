// This file decodes the values that lie in the place of another, and do something before it is read:
// a machjson.Optional, and a type with defaults.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

func (s *State) optional(n *plan.Node, p unsafe.Pointer, i int) int {
	if s.opts&PassOptionsOn == 0 { // the call must do just what encoding/json does
		return s.jsonMethod(n, p, i)
	}
	flags := (*schema.OptionalFlags)(unsafe.Add(p, n.ValueOffset))
	if !hasWord(s.src, i, nullWord) {
		*flags = schema.OptionalFlags{Present: true}
		return s.Value(n.Elem, p, i)
	}
	if !allZero(p, n.Elem.Size) {
		if !s.validate() { // this also clears what lies outside the footprint, which could not be undone
			return Stop
		}
		reflect.NewAt(n.Elem.Type, p).Elem().SetZero()
	}
	*flags = schema.OptionalFlags{Present: true, Null: true}
	return i + len("null")
}

// Preset gives each part of the value at p that has defaults, and is still zero, its defaults. Like
// the function of a conversion, this need not wait for validation: zeroing the value undoes it.
func (s *State) Preset(presets []plan.Preset, p unsafe.Pointer) {
	for i := 0; i < len(presets) && s.rehearsal == nil; i++ {
		presets[i].Fill(layout.Interface{Type: presets[i].PointerWord, Data: unsafe.Add(p, presets[i].Offset)}.Any()) // a part of the value
	}
}
