// This file works out which part of a target decoding can write.

package plan

import (
	"reflect"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

// Footprint is the part of a target that decoding can write before a user's
// method runs. If it is all zero, a failed attempt can be undone by zeroing it
// again. It never includes an unexported field, which may be a mutex in use.
type Footprint struct {
	Parts []Part
	Runs  []Run // the same bytes, merged

	// Words is the size of the footprint if that is the whole target, and just a few words. Otherwise it is 0.
	Words uintptr

	// Unknown says that the target cannot be described in this way.
	Unknown bool

	// Generated says that the target has generated methods, and that all of it may be zeroed.
	Generated bool

	opaque bool // some field decodes itself
}

// Part is one value in the target.
type Part struct {
	Offset uintptr
	Type   reflect.Type
}

// Run is a range of bytes in the target.
type Run struct{ Offset, Size uintptr }

// Footprint returns the footprint of the plan's root.
func (p *Plan) Footprint() Footprint {
	var f Footprint
	f.add(p.Root, 0)
	f.Generated = p.Root.Op == JSONMethod && !p.Schema.UniqueKeys && p.Schema.Of(p.Root.Type).IsGenerated() && !p.hasHiddenFields(p.Root.Type)
	t := p.Root.Type
	if len(f.Runs) > 0 && !f.opaque && !p.hasHiddenFields(t) { // only padding lies around them
		f.Runs = []Run{{0, t.Size()}}
	}
	const fewWords = 16
	isWhole := !f.Unknown && len(f.Runs) == 1 && f.Runs[0].Size == t.Size()
	if isWhole && uintptr(t.Align()) >= layout.Word && t.Size() <= fewWords*layout.Word {
		f.Words = t.Size() / layout.Word
	}
	return f
}

func (f *Footprint) add(n *Node, offset uintptr) {
	switch n.Op {
	case Struct:
		o := n.Object()
		for i := range o.Fields {
			f.addField(&o.Fields[i], offset)
		}
		if o.Fallback != nil {
			f.addField(o.Fallback, offset)
		}
	case Optional:
		f.add(n.Elem, offset)
		f.part(offset+n.ValueOffset, reflect.TypeFor[schema.OptionalFlags]())
	case Defaulted: // the defaults may set any field, even if another is in use
		f.Unknown = f.Unknown || n.plan.hasHiddenFields(n.Type)
		f.part(offset, n.Type)
	case Ignored, Refused:
	case Array: // a short list clears whole elements
		f.Unknown = f.Unknown || n.plan.hasHiddenFields(n.Type)
		f.part(offset, n.Type)
	case JSONMethod, TextMethod, Foreign:
		if n.Inert {
			f.part(offset, n.Type)
		} else {
			f.opaque = true // the input is validated before these are touched
		}
	default:
		f.part(offset, n.Type)
	}
}

func (f *Footprint) addField(field *Field, offset uintptr) {
	if hops := field.Hops; len(hops) > 0 {
		f.part(offset+hops[0].Offset, reflect.PointerTo(hops[0].Type))
	} else {
		f.add(field.Node, offset+field.Offset)
	}
}

func (f *Footprint) part(offset uintptr, t reflect.Type) {
	if last := len(f.Parts) - 1; t.Size() == 0 || last >= 0 && f.Parts[last].Offset == offset {
		return
	}
	f.Parts = append(f.Parts, Part{offset, t})
	if last := len(f.Runs) - 1; last >= 0 && f.Runs[last].Offset+f.Runs[last].Size == offset {
		f.Runs[last].Size += t.Size()
		return
	}
	f.Runs = append(f.Runs, Run{offset, t.Size()})
}

func (p *Plan) hasHiddenFields(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return p.hasHiddenFields(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); !f.IsExported() || p.Schema.Ignores(f) || p.hasHiddenFields(f.Type) {
				return true
			}
		}
	default:
	}
	return false
}
