// Package plan says, as data, how to decode into a Go type. The portable
// engine walks a plan, and the JIT compiles it.
package plan

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

// Op is what to do for one value.
type Op uint8

// The operations. The scalars come first, and then String; see IsScalar and IsPrimitive.
const (
	Bool Op = iota
	Int
	Uint
	Float
	String
	Number    // json.Number
	Any       // an interface without methods
	Interface // an interface with methods
	Pointer
	Struct
	Slice
	Bytes // a slice that also takes base64
	Array
	Map
	Time        // time.Time
	Raw         // json.RawMessage
	BorrowedRaw // machjson.NoCopyRawMessage
	JSONMethod  // has UnmarshalJSON
	TextMethod  // has UnmarshalText
	Quoted      // a field with the string option; Elem is its plain form
	Foreign     // uses a rare feature, so encoding/json decodes it
	Unsupported // only null fits
	Refused     // a rule cannot be followed for the type, as Err says
	Converted   // a rule has it read as Elem
	Union       // an interface that a rule has hold one of Variants
	Optional    // machjson.Optional; Elem is its value, and its flags lie at ValueOffset
	Defaulted   // Elem, which starts as Presets say
	Ignored     // the member that names a union's variant, once that is chosen
)

// Node is the plan for one type in one position. It does not change once it
// can be reached, except that a struct's fields are planned on first use.
type Node struct {
	Op   Op
	Type reflect.Type
	Size uintptr
	Elem *Node // of a pointer, slice, array or map
	Len  int   // of an array

	// Inert says that decoding the value never runs foreign code. It is false where
	// that is not known, as for a struct, whose fields are planned later.
	Inert bool

	// Lenient says that a number may also come inside a string.
	Lenient bool

	// RefusesNull says that a rule makes null an error here.
	RefusesNull bool

	// MayAlias says that foreign code decodes the value, and that the value holds pointers.
	MayAlias bool

	// Store is where elements, map entries or the targets of a pointer come
	// from. It is nil for scalars, which share the block of the strings.
	Store *block.Store

	Key         *Node   // of a map; its entries are struct{ K Key; V Elem }
	ValueOffset uintptr // of V in an entry
	Shape       layout.MapShape
	MapWord     unsafe.Pointer // the type word of the map
	StringKeys  bool           // by their kind, whatever reads them
	ExtendedKey bool           // encoding/json does not read such keys
	NotesKeys   bool           // a rule forbids repeats, and one key has several spellings

	KeyLens, ValueLens layout.Lens // for the two parts of an entry

	// PointerWord is the type word of a pointer to a type with a method or a conversion.
	PointerWord unsafe.Pointer

	// MethodWord is the first word of the interface that declares the method, when it holds such a pointer.
	MethodWord unsafe.Pointer

	// Wrapper returns a struct whose first field is this quoted field, named
	// "v", and whose second is a bool named "on".
	Wrapper func() reflect.Type

	Err        error
	Conversion *schema.Conversion
	WireWord   unsafe.Pointer // the type word of a pointer to a Converted's wire type

	// UnionKey is the member that names the variant, in a Union and in each of its variants' structs.
	UnionKey string
	Variants []Variant
	Union    *schema.Union
	Presets  []Preset

	plan   *Plan
	object atomic.Pointer[Object]
}

// A Variant is one of the types that a Union may hold.
type Variant struct {
	Name string
	Node *Node          // of the struct
	Word unsafe.Pointer // the first word of the interface when it holds this type

	Presets  []Preset
	KeyField *Field // a string in the struct that gets Name, or nil

	// Direct says that the struct itself lies in the interface's second word.
	Direct bool
}

// IsScalar reports whether the value is a bool or a number, and so holds no pointer.
func (n *Node) IsScalar() bool { return n.Op <= Float }

// IsPrimitive reports whether the value is a scalar or a plain string.
func (n *Node) IsPrimitive() bool { return n.Op <= String }

// IsInteger reports whether the value is an integer, with or without a sign.
func (n *Node) IsInteger() bool { return n.Op == Int || n.Op == Uint }

// Wraps reports whether Elem is read from the same JSON value as n.
func (n *Node) Wraps() bool {
	return n.Op == Pointer || n.Op == Converted || n.Op == Optional || n.Op == Defaulted
}

// IsHandedOver reports whether the engines may give the value, as a whole, to encoding/json.
func (n *Node) IsHandedOver() bool { return n.Op == Foreign || n.Op == Time }

// HasOwnArrays reports whether the value is a slice whose array shares no allocation.
func (n *Node) HasOwnArrays() bool { return n.Store != nil && n.Store.Use == block.Arrays }

// Object returns the fields of a struct.
func (n *Node) Object() *Object {
	if o := n.object.Load(); o != nil {
		return o
	}
	return n.plan.planObject(n)
}

// Reached reports whether a struct's fields have been planned.
func (n *Node) Reached() bool { return n.object.Load() != nil }

// Dynamic is what an empty interface needs for the values that it gets.
type Dynamic struct {
	List, Object *Node        // []any and map[string]any
	Strings      *block.Store // boxes for strings
	Lists        *block.Store // boxes for []any
}
