package gen

// This file sees to it that generated code does not pass over a struct's hand-written methods, where
// that would lose data: those of a chosen type itself, and those of the types that it embeds.

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// isGenerated reports whether t has easyjson's methods from a generator, or is about to get them.
func (s *source) isGenerated(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return false
	}
	if s.isPromised(named) {
		return true
	}
	for fn := range named.Methods() {
		if fn.Name() != "MarshalEasyJSON" {
			continue
		}
		path := s.Fset.Position(fn.Pos()).Filename
		text, err := os.ReadFile(path)
		if err != nil { // -trimpath has cut the folder off
			return strings.Contains(filepath.Base(path), "_easyjson") || s.declaresAny(t, "AppendMachJSON")
		}
		return authorOf(text) != someoneElse
	}
	return false
}

func (s *source) declaresAny(t types.Type, methods ...string) bool {
	return slices.ContainsFunc(methods, func(name string) bool {
		_, fits := s.declares(t, name)
		return fits
	})
}

// speaksForItself reports whether a person has given t a JSON form other than that of its fields.
func (s *source) speaksForItself(t types.Type) bool {
	methods := []string{encoding.text, decoding.text}
	if !s.isGenerated(t) {
		methods = append(methods, encoding.easy, decoding.easy, encoding.json, decoding.json, encoding.stream, decoding.stream)
	}
	return s.declaresAny(t, methods...) || s.wrapped(t) != nil
}

// wrapped returns the embedded struct that speaks for itself, if t is a struct that adds nothing to it.
func (s *source) wrapped(t types.Type) *types.Var {
	outer, _ := t.Underlying().(*types.Struct)
	for i := 0; outer != nil && i < outer.NumFields(); i++ {
		v := outer.Field(i)
		_, isStruct := v.Type().Underlying().(*types.Struct)
		if v.Embedded() && isStruct && !parseTag(outer.Tag(i)).has("inline") && onlyWraps(t, []*types.Var{v}) && s.speaksForItself(v.Type()) {
			return v
		}
	}
	return nil
}

// isOpaque reports whether t is a struct whose content only its methods can reach, as time.Time is.
func (s *source) isOpaque(t types.Type) bool {
	if v := s.wrapped(t); v != nil {
		return s.isOpaque(v.Type())
	}
	fields, _ := t.Underlying().(*types.Struct)
	if fields == nil {
		return false
	}
	for i := range fields.NumFields() {
		if v := fields.Field(i); (v.Exported() || v.Embedded()) && !parseTag(fields.Tag(i)).drop {
			return false
		}
	}
	return fields.NumFields() > 0
}

// delegate returns the hand-written method that codes a chosen struct in place of its fields, or "".
//
// Whoever marks a type wants its fields coded, if it has any, so a text method replaces them only
// under -all. A hand-written MarshalJSON most likely calls the generated methods. They therefore call
// it only for a struct without fields to show, or the two would call each other for ever.
func (f *file) delegate(c *codec, d direction) string {
	switch {
	case !c.isChosen:
	case f.opts.NoStdMarshalers && f.declaresAny(c.t, d.json):
		if f.isOpaque(c.t) {
			return d.json
		}
	case f.declaresAny(c.t, d.text) && (!c.isMarked || f.isOpaque(c.t)):
		return d.text
	}
	return ""
}

// refuseLosses reports where the layout of a struct would lose something without a word.
func (f *file) refuseLosses(c *codec, l layout) {
	for _, pair := range l.merged {
		f.visit(pair[0].variable())
		f.refuse("the naming flag gives it and %s the same key, %q; name one of them in a tag", pair[1].variable().Name(), pair[0].Name)
	}
	if !c.isChosen { // it inherits none of those methods, so encoding/json would code its fields too
		return
	}
	for _, path := range l.bypassed {
		f.visit(path[0])
		f.refuse(`the marshal or unmarshal methods of the embedded %s would not be called; `+
			`give the field a name in its tag to use them, or tag it json:",inline" to code its fields instead`,
			f.describe(pointee(path[len(path)-1].Type())))
	}
}
