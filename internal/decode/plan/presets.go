// This file plans the rule Defaults.

package plan

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

// A Preset gives a value, or a struct that it embeds, its defaults.
type Preset struct {
	Offset      uintptr
	PointerWord unsafe.Pointer // the type word of a pointer to that part
	Fill        func(pointer any)
}

// presetsOf returns those of a type that lies at the given offset, the outermost first. An embedded
// struct has no JSON value of its own, and is filled whenever the struct around it is.
func (p *Plan) presetsOf(t reflect.Type, offset uintptr) (presets []Preset) {
	if p.Schema.Defaults == nil {
		return nil
	}
	described := p.Schema.Of(t)
	if described.IsReplaced() {
		return nil
	}
	if fill := p.Schema.Defaults[t]; fill != nil {
		presets = append(presets, Preset{offset, layout.TypeWord(reflect.PointerTo(t)), fill})
	}
	if described.Form != schema.Object || described.IsOptional {
		return presets
	}
	last := -1
	for _, f := range described.Struct().Fields {
		if outer := t.Field(f.Index[0]); len(f.Index) > 1 && f.Index[0] != last && outer.Type.Kind() == reflect.Struct {
			presets, last = append(presets, p.presetsOf(outer.Type, offset+outer.Offset)...), f.Index[0]
		}
	}
	return presets
}
