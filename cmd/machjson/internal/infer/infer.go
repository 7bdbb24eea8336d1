// Package infer works out the Go type that someone would write for a document.
package infer

import (
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/memory/view"

	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/machjson/machjson/json"
)

// kinds is a set of the kinds of value that were seen in one place.
type kinds uint8

const (
	null kinds = 1 << iota
	boolean
	integer
	float
	hugeNumber
	text
	list
	object
)

const (
	// maxDepth keeps types, whose names spell out all they hold, of a sane size.
	maxDepth = 40

	// maxFields is the most keys that are taken for names rather than data.
	maxFields = 200
)

// A shape is all that was seen in one place of the document.
type shape struct {
	kinds   kinds
	count   int // of values
	objects int
	element *shape
	keys    []string
	members map[string]*shape
}

// Type returns a type that holds the valid document data without loss. Objects
// become structs, or maps if their keys look like data.
func Type(data []byte) (reflect.Type, error) {
	tree := ast.NewRaw(view.String(data))
	if err := tree.Check(); err != nil {
		return nil, err
	}
	var root shape
	root.read(&tree)
	return root.goType(0), nil
}

func (s *shape) member(key string) *shape {
	if s.members[key] == nil {
		if s.members == nil {
			s.members = map[string]*shape{}
		}
		s.keys, s.members[key] = append(s.keys, key), new(shape)
	}
	return s.members[key]
}

func (s *shape) elementShape() *shape {
	if s.element == nil {
		s.element = new(shape)
	}
	return s.element
}

// read adds what the valid node n holds.
func (s *shape) read(n *ast.Node) {
	s.count++
	switch n.TypeSafe() {
	case ast.V_NULL:
		s.kinds |= null
	case ast.V_TRUE, ast.V_FALSE:
		s.kinds |= boolean
	case ast.V_STRING:
		s.kinds |= text
	case ast.V_NUMBER:
		s.kinds |= numberKind(n)
	case ast.V_ARRAY:
		s.kinds |= list
		for _, element := range n.Elements() {
			s.elementShape().read(element)
		}
	case ast.V_OBJECT:
		s.kinds |= object
		s.objects++
		for key, value := range n.Members() {
			s.member(key).read(value)
		}
	}
}

func numberKind(n *ast.Node) kinds {
	if _, err := n.StrictInt64(); err == nil {
		return integer
	}
	if _, err := n.Float64(); err == nil {
		return float
	}
	return hugeNumber
}

func (s *shape) merge(other *shape) {
	s.kinds |= other.kinds
	s.count += other.count
	s.objects += other.objects
	if other.element != nil {
		s.elementShape().merge(other.element)
	}
	for _, key := range other.keys {
		s.member(key).merge(other.members[key])
	}
}

func (s *shape) goType(depth int) reflect.Type {
	var t reflect.Type
	switch k := s.kinds &^ null; {
	case k == boolean:
		t = reflect.TypeFor[bool]()
	case k == text:
		t = reflect.TypeFor[string]()
	case k == integer:
		t = reflect.TypeFor[int64]()
	case k&^integer == float:
		t = reflect.TypeFor[float64]()
	case k == list && depth < maxDepth:
		return reflect.SliceOf(s.elementShape().goType(depth + 1))
	case k == object && depth < maxDepth && !s.keysAreNames():
		var values shape
		for _, key := range s.keys {
			values.merge(s.members[key])
		}
		return reflect.MapOf(reflect.TypeFor[string](), values.goType(depth+1))
	case k == object && depth < maxDepth:
		t = s.structType(depth)
	case s.holdsHugeNumber():
		return reflect.TypeFor[json.RawMessage]()
	default:
		return reflect.TypeFor[any]()
	}
	if s.kinds&null != 0 {
		return reflect.PointerTo(t)
	}
	return t
}

// holdsHugeNumber reports whether an empty interface could not take all that was seen.
func (s *shape) holdsHugeNumber() bool {
	for _, m := range s.members {
		if m.holdsHugeNumber() {
			return true
		}
	}
	return s.kinds&hugeNumber != 0 || s.element != nil && s.element.holdsHugeNumber()
}

func (s *shape) keysAreNames() bool {
	for _, key := range s.keys {
		usable := strings.ContainsFunc(key, unicode.IsLetter) && !strings.ContainsFunc(key, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.@$:/ ", r)
		})
		if !usable {
			return false
		}
	}
	return len(s.keys) <= maxFields
}

func (s *shape) structType(depth int) reflect.Type {
	fields := make([]reflect.StructField, len(s.keys))
	for i, key := range s.keys {
		member, tag := s.members[key], key
		t := member.goType(depth + 1)
		if member.count < s.objects {
			if tag += ",omitempty"; t.Kind() == reflect.Struct {
				t = reflect.PointerTo(t)
			}
		}
		fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: t, Tag: reflect.StructTag(`json:"` + tag + `"`)}
	}
	return reflect.StructOf(fields)
}
