// This file finds the fields of one struct, including those of the structs that it embeds.

package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// An embedding is a struct whose fields are promoted to the root.
type embedding struct {
	typ   reflect.Type
	index []int

	// repeated is set when the type was embedded before. Its own fields still compete for their
	// names, but what it embeds is not visited again.
	repeated bool
	omitted  bool // by a rule, and so are all its fields
}

type candidate struct {
	Field
	goName    string
	plainName string // as it would be without rules
	tagged    bool
	// omitted says that a rule leaves the field out. It still competes for its name, or else
	// a field that it hides would be written in its place.
	omitted bool
}

// A collector walks the embedded structs breadth first.
type collector struct {
	*Schema
	queue      []embedding
	seen       map[reflect.Type]bool
	candidates []candidate
	fallbacks  []Field

	exotic    bool
	malformed bool // encoding/json/v2 refuses the struct
	err       error
}

// collect keeps the fields that win their names.
func (s *Schema) collect(root reflect.Type) *Struct {
	c := collector{Schema: s, queue: []embedding{{typ: root}}, seen: map[reflect.Type]bool{root: true}}
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		c.visit(c.queue[0])
	}
	result := &Struct{Exotic: !s.Custom && (c.exotic || s.StrictTags && c.malformed)}
	winners := Dominant(c.candidates, func(c candidate) Claim {
		return Claim{Name: c.Name, Depth: len(c.Index), Tagged: c.tagged}
	})
	for _, c := range winners {
		if c.omitted {
			result.Omitted = append(result.Omitted, c.Name)
			continue
		}
		c.locate(root)
		result.Fields = append(result.Fields, c.Field)
	}
	slices.SortFunc(result.Fields, func(a, b Field) int { return slices.Compare(a.Index, b.Index) })
	if list := c.fallbacks; len(list) == 1 || len(list) > 1 && len(list[0].Index) < len(list[1].Index) {
		list[0].locate(root)
		result.Fallback = new(list[0].Followed())
	}
	if s.Rename != nil || s.TagKeys != nil {
		result.Err = cmp.Or(c.err, c.clash(root))
	}
	if s.KeepUnknown && len(c.fallbacks) > 0 && result.Fallback == nil {
		c.err = fmt.Errorf("machjson: rule.KeepUnknown finds several fields for the unknown members of %v", root)
	}
	result.Err = cmp.Or(result.Err, c.err)
	return result
}

// visit goes through the fields that one struct declares itself.
func (c *collector) visit(outer embedding) {
	firstCandidate, firstFallback := len(c.candidates), len(c.fallbacks)
	meantForJSON := outer.typ.NumField() == 0
	for i := range outer.typ.NumField() {
		sf := outer.typ.Field(i)
		key, text, tagged := c.tagOf(sf)
		visible := sf.IsExported() || sf.Anonymous
		meantForJSON = meantForJSON || tagged || visible
		switch {
		case !visible:
			c.malformed = c.malformed || tagged && text != "-"
		case text != "-":
			c.add(outer, sf, c.parseTag(key, text), append(slices.Clip(outer.index), i))
		}
	}
	names := map[string]bool{}
	for _, own := range c.candidates[firstCandidate:] {
		c.malformed = c.malformed || names[own.Name]
		names[own.Name] = true
	}
	c.malformed = c.malformed || !meantForJSON || len(c.fallbacks) > firstFallback+1
}

// add makes a field an embedding, a fallback, a candidate for its name, or nothing.
func (c *collector) add(outer embedding, sf reflect.StructField, t tag, index []int) {
	target := pointee(sf.Type)
	isStruct, omitted := target.Kind() == reflect.Struct, outer.omitted || c.Omit != nil && c.Omit(sf)
	embeds := (t.embed || sf.Anonymous && isStruct) && t.name == "" && !c.Replaces(target)
	c.exotic = c.exotic || t.exotic
	c.malformed = c.malformed || t.malformed || t.embed && t.name != "" || sf.Anonymous && !isStruct && t.name == ""
	cannotEmbed := !omitted && (!embeds || !isStruct && !c.holdsMembers(target))
	if t.inline && cannotEmbed {
		c.err = fmt.Errorf("machjson: rule.TagKey cannot inline the field %s of %v, which is no plain struct or map with string keys", sf.Name, outer.typ)
	}
	if c.KeepUnknown && t.embed && cannotEmbed {
		c.err = fmt.Errorf("machjson: rule.KeepUnknown cannot embed the field %s of %v, which must have no name in its tag, and be a map with string keys", sf.Name, outer.typ)
	}
	if embeds {
		hasOptions := t.omitEmpty || t.omitZero || t.quoted || t.caseStrict || t.caseIgnore
		c.malformed = c.malformed || hasOptions || target != rawType && c.Of(target).HasMethods()
		t = tag{}
	}
	switch {
	case embeds && isStruct:
		if !outer.repeated {
			c.queue = append(c.queue, embedding{target, index, c.seen[target], omitted})
		}
		c.seen[target] = true
	case !sf.IsExported() && (!isStruct || c.StreamMethods && c.needsMethodCall(target, t)):
		c.malformed = true // the field is dropped
	case embeds && c.holdsMembers(target):
		if !omitted {
			c.fallbacks = append(c.fallbacks, Field{Name: sf.Name, Index: index, Type: sf.Type})
		}
	default:
		c.malformed = c.malformed || embeds
		c.candidates = append(c.candidates, c.newCandidate(sf, t, index, omitted))
	}
}

// IsZeroer is the method that omitzero prefers.
type IsZeroer interface{ IsZero() bool }

// needsMethodCall reports whether a method would be called to code a field of type t.
func (s *Schema) needsMethodCall(t reflect.Type, tag tag) bool {
	return tag.omitZero && implements[IsZeroer](reflect.PointerTo(t)) || s.Of(t).HasMethods()
}

// holdsMembers reports whether a value of type t can serve as a fallback.
func (s *Schema) holdsMembers(t reflect.Type) bool {
	return t == rawType || t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !s.Of(t.Key()).HasMethods() && formOf(t.Key()) != Number
}

func (c *collector) newCandidate(sf reflect.StructField, t tag, index []int, omitted bool) candidate {
	name := t.name
	if name == "" && c.Rename != nil {
		name = c.Rename(sf.Name)
	}
	if c.StrictTags && t.quoted { // the option is an error on any other type, or is passed on to a method
		target := c.Of(pointee(sf.Type))
		c.exotic = c.exotic || !target.Form.IsNumeric() || target.HasMethods()
	}
	plainName := cmp.Or(c.parseTag("json", sf.Tag.Get("json")).name, sf.Name)
	return candidate{goName: sf.Name, plainName: plainName, tagged: t.name != "", omitted: omitted, Field: Field{
		Name:       cmp.Or(name, sf.Name),
		Index:      index,
		Type:       sf.Type,
		OmitEmpty:  t.omitEmpty,
		OmitZero:   t.omitZero,
		Required:   t.required,
		Quoted:     t.quoted && c.isQuotable(sf.Type),
		CaseStrict: t.caseStrict,
		CaseIgnore: t.caseIgnore,
	}}
}

// clash reports two fields that only a rule has given the same name. At least one would be dropped in
// silence, and nothing in the struct would show why. A tag may hide a deeper field, as it always can.
func (c *collector) clash(root reflect.Type) error {
	byName := map[string][]candidate{}
	for _, f := range c.candidates {
		for _, other := range byName[f.Name] {
			isRenamed, isWanted := c.Rename != nil && (!f.tagged || !other.tagged), !f.omitted || !other.omitted
			if f.plainName != other.plainName && isWanted && (isRenamed || len(f.Index) == len(other.Index)) {
				return fmt.Errorf("machjson: a rule gives the fields %s and %s of %v the same name, %q", other.goName, f.goName, root, f.Name)
			}
		}
		byName[f.Name] = append(byName[f.Name], f)
	}
	return nil
}

// pointee looks through one unnamed pointer, as embedding does.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

func (s *Schema) isQuotable(t reflect.Type) bool {
	form := formOf(pointee(t))
	if s.QuotesNamedPointers && t.Kind() == reflect.Pointer {
		form = formOf(t.Elem())
	}
	return form.IsScalar() || form.IsText()
}
