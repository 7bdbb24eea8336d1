// This file finds where two results differ. A path has the names of fields and the indexes of lists,
// as in items[3].price. The keys of maps are data, so * stands for them.

package verify

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/trail"
)

const anyKey = "*"

// pathInText returns the place at which two encodings of v part.
func pathInText(v any, ours, theirs []byte) string {
	same := 0
	for same < min(len(ours), len(theirs)) && ours[same] == theirs[same] {
		same++
	}
	path, at := trail.Path(theirs, same), reflect.ValueOf(v)
	for i, step := range path {
		for hops := 0; (at.Kind() == reflect.Pointer || at.Kind() == reflect.Interface) && hops < maxDepth; hops++ {
			at = at.Elem()
		}
		path[i].Key, at = follow(at, step)
	}
	return trail.Text(path)
}

// follow returns what a step from v leads to, if that is known, and the name to show for it.
func follow(v reflect.Value, step trail.Step) (name string, next reflect.Value) {
	switch kind := v.Kind(); {
	case step.InArray && (kind == reflect.Slice || kind == reflect.Array) && step.Index < v.Len():
		return "", v.Index(step.Index)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return anyKey, v.MapIndex(reflect.ValueOf(step.Key).Convert(v.Type().Key()))
	case kind == reflect.Map:
		return anyKey, reflect.Zero(v.Type().Elem())
	case kind == reflect.Struct:
		for _, f := range schema.Default.Of(v.Type()).Struct().Fields {
			if f.Name == step.Key {
				next, _ = v.FieldByIndexErr(f.Index) // behind a nil pointer, nothing more is known
				return f.Name, next
			}
		}
	}
	return anyKey, next
}

// pathInValues returns the first place at which two decoded targets differ.
func pathInValues(ours, theirs any) (path string, differs bool) {
	c := comparer{seen: map[[2]reference]bool{}}
	differs = c.differ(reflect.ValueOf(ours), reflect.ValueOf(theirs), false, 0)
	slices.Reverse(c.path)
	return trail.Text(c.path), differs
}

// A comparer is like reflect.DeepEqual, but looks only at what decoding can set, and takes NaN and
// functions, which a method may store, for equal to themselves.
type comparer struct {
	path []trail.Step // innermost first
	seen map[[2]reference]bool
}

// differ compares two values of one type. inMethod says that they are part of one that codes itself.
func (c *comparer) differ(a, b reflect.Value, inMethod bool, depth int) bool {
	if depth > maxDepth {
		return false
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Interface:
		return a.IsNil() != b.IsNil() || !a.IsNil() && c.contentsDiffer(a, b, inMethod, depth+1)
	case reflect.Array:
		return c.elementsDiffer(a, b, inMethod, depth+1)
	case reflect.Struct:
		return c.fieldsDiffer(a, b, inMethod || codesItself(a.Type()), depth+1)
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) != math.Float64bits(b.Float())
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr:
		return a.IsZero() != b.IsZero() || a.Kind() == reflect.Uintptr && !inMethod && !a.Equal(b)
	default:
		return !a.Equal(b)
	}
}

func (c *comparer) contentsDiffer(a, b reflect.Value, inMethod bool, depth int) bool {
	if a.Kind() == reflect.Interface {
		return a.Elem().Type() != b.Elem().Type() || c.differ(a.Elem(), b.Elem(), inMethod, depth)
	}
	if a.Kind() == reflect.Slice {
		return a.Len() != b.Len() || c.elementsDiffer(a, b, inMethod, depth)
	}
	pair := [2]reference{referenceTo(a), referenceTo(b)}
	if pair[0] == pair[1] || c.seen[pair] {
		return false
	}
	if c.seen[pair] = true; a.Kind() == reflect.Pointer {
		return c.differ(a.Elem(), b.Elem(), inMethod, depth)
	}
	for key, value := range a.Seq2() {
		other := b.MapIndex(key)
		// A key that holds a pointer, as a time may, is never found in the other map.
		if isPlain := key.Kind() <= reflect.Uint64 || key.Kind() == reflect.String; !other.IsValid() && isPlain || other.IsValid() && c.differ(value, other, inMethod, depth) {
			return c.at(trail.Step{Key: anyKey})
		}
	}
	return a.Len() != b.Len()
}

func (c *comparer) elementsDiffer(a, b reflect.Value, inMethod bool, depth int) bool {
	for i := range a.Len() {
		if c.differ(a.Index(i), b.Index(i), inMethod, depth) {
			return c.at(trail.Step{Index: i, InArray: true})
		}
	}
	return false
}

func (c *comparer) fieldsDiffer(a, b reflect.Value, inMethod bool, depth int) bool {
	for f, field := range a.Fields() {
		if (inMethod || !isOutOfReach(f)) && c.differ(field, b.Field(f.Index[0]), inMethod, depth) {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			return f.Anonymous && name == "" || c.at(trail.Step{Key: cmp.Or(name, f.Name)})
		}
	}
	return false
}

// at notes a step on the way out from a difference, and returns true.
func (c *comparer) at(step trail.Step) bool {
	c.path = append(c.path, step)
	return true
}
