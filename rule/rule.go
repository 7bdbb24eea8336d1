// Package rule shapes the JSON of types that you do not own, without wrapper types.
//
// Put rules in a [Set], and the set in a machjson.Config:
//
//	api := machjson.Config{Rules: rule.New(rule.Names(rule.SnakeCase), rule.QuoteInt64())}.Froze()
//
// Rules are applied when a type is first planned, so most cost nothing afterwards. There is no
// global registry: a set affects only the calls that are given it. It does not reach into a type's
// own MarshalJSON or UnmarshalJSON, generated ones included.
package rule

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
)

// A Rule is one entry of a [Set].
type Rule struct {
	apply func(*schema.Schema) error
}

// A Set is a fixed collection of rules. It is safe for concurrent use.
//
// A set remembers the plans and the machine code for the types that it has met, so make it once and
// keep it. All of that is freed when the set is no longer used.
type Set schema.Set

// New returns the set of the given rules, whose order does not matter.
//
// If rules contradict each other or cannot be followed, [Set.Err] says why. Every call that uses
// the set then returns that error, before it touches any data.
func New(list ...Rule) *Set {
	s := new(Set)
	p := (*schema.Set)(s).Schema()
	p.Table, p.Custom = dialect.Linked, true
	var faults []error
	for i, r := range list {
		if r.apply == nil {
			faults = append(faults, fmt.Errorf("argument %d is the zero Rule", i+1))
			continue
		}
		faults = append(faults, r.apply(p))
	}
	if err := errors.Join(slices.Concat(faults, conversionCycles(p), impossibleWires(p), idleDefaults(p), unionClashes(p))...); err != nil {
		p.Err = fmt.Errorf("machjson: bad rules: %w", err)
	}
	return s
}

// Err returns what is wrong with the rules, or nil. Check it at start-up to fail early.
func (s *Set) Err() error { return (*schema.Set)(s).Schema().Err }

// Names has rename give the JSON name of each field that no tag names. It gets the field's Go name.
// If a field thereby gets the name of another, coding their struct is an error.
func Names(rename func(string) string) Rule {
	return Rule{func(p *schema.Schema) error {
		switch {
		case rename == nil:
			return errors.New("the function of Names is nil")
		case p.Rename != nil:
			return errors.New("there are two rules Names")
		}
		p.Rename = rename
		return nil
	}}
}

// TagKey reads each field's name and options from the first of these tags that the field has. The
// json tag counts only if it is listed. In the others, the options inline, squash and remain put the
// members of a struct or a map into the object around it.
func TagKey(keys ...string) Rule {
	keys = slices.Clone(keys)
	return Rule{func(p *schema.Schema) error {
		switch {
		case len(keys) == 0 || slices.Contains(keys, ""):
			return errors.New("a key of TagKey is missing or empty")
		case p.TagKeys != nil:
			return errors.New("there are two rules TagKey")
		}
		p.TagKeys = keys
		return nil
	}}
}

// Omit treats each field for which omitted reports true as if it had the tag "-": it is neither
// written nor read. It still hides any embedded field of its name. A set may have several such rules.
//
// A type with methods for its own JSON is out of reach. If it holds such a field, coding it is an error.
func Omit(omitted func(reflect.StructField) bool) Rule {
	return Rule{func(p *schema.Schema) error {
		if omitted == nil {
			return errors.New("the function of Omit is nil")
		}
		earlier := p.Omit
		p.Omit = func(f reflect.StructField) bool { return earlier != nil && earlier(f) || omitted(f) }
		return nil
	}}
}

// QuoteInt64 writes int64 and uint64 as strings, so that JavaScript keeps their digits, and reads
// both forms. That includes named types of those kinds, unless they have methods of their own.
func QuoteInt64() Rule { return switchOn(func(p *schema.Schema) { p.QuoteInt64 = true }) }

// LenientNumbers reads a string that holds exactly one JSON number as that number, wherever the
// target is of a numeric type.
func LenientNumbers() Rule { return switchOn(func(p *schema.Schema) { p.LenientNumbers = true }) }

// RequiredFields makes it an error for an object to lack a field whose tag has the option
// "required". A member whose value is null is not missing, but null in place of the object lacks
// every field, unless the target is a pointer.
func RequiredFields() Rule { return switchOn(func(p *schema.Schema) { p.RequireFields = true }) }

// RejectDuplicateKeys makes it an error for a key to repeat in an object, wherever that object is:
// in a struct, a map, an any, a raw message or a value that is skipped. Keys are compared after
// unescaping. Two spellings that reach one field or one map key count as a repeat too.
func RejectDuplicateKeys() Rule { return switchOn(func(p *schema.Schema) { p.UniqueKeys = true }) }

// RejectNull makes null an error, except for a pointer, an interface, a map, a slice or a
// machjson.Optional, and for a type that [As] reads as one of those. A type's own method does not get to see it.
func RejectNull() Rule { return switchOn(func(p *schema.Schema) { p.RejectNull = true }) }

// KeepUnknown has a map with string keys and the tag option "embed" take the members that no field
// names, and write them back after the fields. A key there that repeats a field is an error.
// The member for a field that [Omit] leaves out is not kept.
func KeepUnknown() Rule { return switchOn(func(p *schema.Schema) { p.KeepUnknown = true }) }

func switchOn(set func(*schema.Schema)) Rule {
	return Rule{func(p *schema.Schema) error {
		set(p)
		return nil
	}}
}
