// This file holds the rules that replace how one type is coded.

package rule

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/machjson/machjson/internal/schema"
)

// As has T written and read as W, wherever it stands, and in place of T's own methods. T may be a
// map's key if W could be one; two keys that become equal are an error. An error from either function is wrapped, with its place.
//
// A nil pointer or interface is null, without a call. Reading null calls fromWire only if W can be
// nil and T is no pointer or interface; otherwise null does to T what it always does.
//
// Unlike a method, fromWire may run before a syntax error further on in the input is found.
func As[T, W any](toWire func(T) (W, error), fromWire func(W) (T, error)) Rule {
	return Rule{func(p *schema.Schema) error {
		if toWire == nil || fromWire == nil {
			return fmt.Errorf("a function of As for %v is nil", reflect.TypeFor[T]())
		}
		return addConversion(p, reflect.TypeFor[T](), conversion(toWire, fromWire))
	}}
}

func conversion[T, W any](toWire func(T) (W, error), fromWire func(W) (T, error)) *schema.Conversion {
	return &schema.Conversion{
		Wire: reflect.TypeFor[W](),
		ToWire: func(value, wire any) (err error) {
			*wire.(*W), err = toWire(*value.(*T))
			return err
		},
		FromWire: func(value, wire any) error {
			v, err := fromWire(*wire.(*W))
			if err == nil {
				*value.(*T) = v
			}
			return err
		},
	}
}

// TimeLayout has time.Time written and read as a string in the given layout, as by
// [time.Time.Format] and [time.Parse]. Text that does not fit it is tried in the other layouts, in their order.
func TimeLayout(layout string, alsoRead ...string) Rule {
	alsoRead = slices.Clone(alsoRead)
	return Rule{func(p *schema.Schema) error {
		if layout == "" || slices.Contains(alsoRead, "") {
			return errors.New("a layout of TimeLayout is empty")
		}
		c := conversion(
			func(t time.Time) (string, error) { return t.Format(layout), nil },
			func(text string) (time.Time, error) {
				t, err := time.Parse(layout, text)
				for i := 0; err != nil && i < len(alsoRead); i++ {
					if other, otherErr := time.Parse(alsoRead[i], text); otherErr == nil {
						return other, nil
					}
				}
				return t, err
			})
		c.Layout = layout
		return addConversion(p, reflect.TypeFor[time.Time](), c)
	}}
}

func addConversion(p *schema.Schema, t reflect.Type, c *schema.Conversion) error {
	if p.Replaces(t) {
		return twoRules(t)
	}
	if p.Conversions == nil {
		p.Conversions = map[reflect.Type]*schema.Conversion{}
	}
	p.Conversions[t] = c
	return nil
}

func twoRules(t reflect.Type) error { return fmt.Errorf("there are two rules for the type %v", t) }

// conversionCycles finds the types that As turns into themselves, or into a pointer to or an Optional of themselves.
func conversionCycles(p *schema.Schema) (faults []error) {
	for _, start := range sortedTypes(p.Conversions) {
		way, seen := start.String(), map[reflect.Type]bool{}
		for t := start; !seen[t]; {
			seen[t] = true
			if c := p.Conversions[t]; c != nil {
				t = c.Wire
				way += " to " + t.String()
			} else if inner := p.Of(t).Inner(); inner != nil {
				t = inner.Go
			} else {
				break
			}
			if t == start {
				return []error{fmt.Errorf("the rules As form a cycle, from %s", way)}
			}
		}
	}
	return nil
}

// impossibleWires finds the types that As turns into something that JSON cannot hold.
func impossibleWires(p *schema.Schema) (faults []error) {
	for _, t := range sortedTypes(p.Conversions) {
		wire := p.Conversions[t].Wire
		switch wire.Kind() {
		case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
			if !p.Replaces(wire) && reflect.PointerTo(wire).NumMethod() == 0 {
				faults = append(faults, fmt.Errorf("the rule As turns %v into %v, which JSON cannot hold", t, wire))
			}
		default:
		}
	}
	return faults
}

// idleDefaults finds the defaults that could never show, since the input or a rule replaces the whole value.
func idleDefaults(p *schema.Schema) (faults []error) {
	for _, t := range sortedTypes(p.Defaults) {
		if p.Replaces(t) {
			faults = append(faults, fmt.Errorf("%w: Defaults, and one that replaces the whole value", twoRules(t)))
		} else if d := p.Of(t); (d.Form.IsScalar() || d.Form.IsText()) && d.Reader == schema.NoMethod || t.Kind() == reflect.Interface {
			faults = append(faults, fmt.Errorf("the input replaces a %v whole, so give Defaults to the struct around it", t))
		}
	}
	return faults
}

func sortedTypes[V any](byType map[reflect.Type]V) []reflect.Type {
	return slices.SortedFunc(maps.Keys(byType), func(a, b reflect.Type) int { return strings.Compare(a.String(), b.String()) })
}

// Union has the interface I hold one of the types of the given values, each a struct or a pointer
// to one. The member key of the object names the type. It is written first, and read wherever it
// stands. Decoding always makes a new value, of exactly the listed type.
//
// A variant may have the key as a string field of its own. That is filled with the name, and is not
// written a second time. If several names lead to one type, that field says which is written, and
// otherwise it is the first in sorted order.
//
// A listed type keeps that member in any other interface too, such as an any or the argument of
// Marshal. It has none where the static type is the struct or its pointer.
func Union[I any](key string, variants map[string]I, otherwise ...Fallback[I]) Rule {
	otherwise = slices.Clone(otherwise)
	union, t := &schema.Union{Key: key}, reflect.TypeFor[I]()
	for _, name := range slices.Sorted(maps.Keys(variants)) {
		union.Variants = append(union.Variants, schema.Variant{Name: name, Type: reflect.TypeOf(variants[name])})
	}
	if len(otherwise) > 0 {
		union.Otherwise = func(target any, name string, text []byte) error {
			v, err := otherwise[0].decode(name, text)
			if err == nil {
				*target.(*I) = v
			}
			return err
		}
	}
	return Rule{func(p *schema.Schema) error {
		if p.Replaces(t) {
			return twoRules(t)
		}
		if len(otherwise) > 1 || len(otherwise) == 1 && otherwise[0].decode == nil {
			return fmt.Errorf("the Union of %v takes one Otherwise, whose function is not nil", t)
		}
		if err := checkUnion(t, union); err != nil {
			return fmt.Errorf("the Union of %v %w", t, err)
		}
		if p.Unions == nil {
			p.Unions = map[reflect.Type]*schema.Union{}
		}
		p.Unions[t] = union
		return nil
	}}
}

// A Fallback is what a [Union] does with a name that it does not list.
type Fallback[I any] struct {
	decode func(name string, text []byte) (I, error)
}

// Otherwise has a [Union] pass an object with an unknown name to the function, so that a client
// survives a server's new event. text is the whole object, in memory of its own. A missing key is still an error.
//
// The result may be of a type that the union does not list. Such a value is written as it encodes
// itself, which must give an object with the union's key.
func Otherwise[I any](decode func(name string, text []byte) (I, error)) Fallback[I] {
	return Fallback[I]{decode}
}

func checkUnion(t reflect.Type, union *schema.Union) error {
	switch {
	case t.Kind() != reflect.Interface:
		return errors.New("needs an interface type")
	case union.Key == "":
		return errors.New("has an empty key")
	case len(union.Variants) == 0:
		return errors.New("lists no type")
	}
	for _, v := range union.Variants {
		if v.Type == nil || v.Struct().Kind() != reflect.Struct {
			return fmt.Errorf("has %v for %q, which is no struct or pointer to one", v.Type, v.Name)
		}
	}
	return nil
}

// unionClashes finds the unions whose key is also a field that cannot hold a name. That depends on the other rules.
func unionClashes(p *schema.Schema) (faults []error) {
	for _, t := range sortedTypes(p.Unions) {
		union := p.Unions[t]
		for _, v := range union.Variants {
			if p.Replaces(v.Struct()) || p.Replaces(v.Type) {
				faults = append(faults, fmt.Errorf("%w: As, and the Union of %v", twoRules(v.Struct()), t))
				continue
			}
			own := p.Of(v.Struct()).KeyField(union.Key)
			for _, f := range p.Of(v.Struct()).Struct().Fields {
				if strings.EqualFold(f.Name, union.Key) && (f.Name != own.Name || f.Followed().Type.Kind() != reflect.String) {
					faults = append(faults, fmt.Errorf("the key %q of the Union of %v is also a field of %v, and not its one such string", union.Key, t, v.Struct()))
				}
			}
		}
	}
	return faults
}
