// Package plan describes, as data, how to encode each Go type. The portable encoder walks
// these plans and the JIT compiles them.
package plan

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/rules/fields"
)

// Kind says how a value is encoded.
type Kind uint8

// The kinds. Those before Pointer hold no other values that the plan knows of.
const (
	Bool Kind = iota
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Float32
	Float64
	String
	Number    // json.Number
	Bytes     // base64
	Time      // time.Time
	Raw       // json.RawMessage
	Quoted    // Elem inside a string, for the string option
	SelfCoded // by the type's own Method
	Foreign   // by encoding/json: rare features, and types that it refuses
	ByteArray // base64, in the dialect of encoding/json/v2
	Converted // by a rule, as Elem
	Constant  // the string Text, which names a union's variant
	Spliced   // Elem, which encodes itself, with the member that names a union's variant put in front
	Refused   // a rule cannot be followed for the type, as Err says
	Interface // an interface with methods
	Any
	Union // an interface that a rule has hold one of Variants
	Pointer
	Slice
	Array
	Struct
	Map
)

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return Int8 <= k && k <= Int64 }

// IsUnsigned reports whether k is an unsigned integer.
func (k Kind) IsUnsigned() bool { return Uint8 <= k && k <= Uint64 }

// Method names a method through which a type encodes itself.
type Method uint8

// The methods. A new one needs a case in methodOf, and one in the encoder's selfCoded.
const (
	NoMethod Method = iota
	MarshalJSON
	MarshalText
	AppendText
	MarshalJSONTo
)

// A Node is the plan for one type. Only the atomic fields change once it is published.
type Node struct {
	Kind        Kind
	Method      Method // for SelfCoded; for Interface, set if the interface has one
	Addressable bool
	Direct      bool            // an interface holds the value in its data word
	Generated   bool            // for SelfCoded: the receiver is a fields.Generated
	Shape       layout.MapShape // of a Map
	AsWords     bool            // a Map for which layout.ReadsAsWords holds

	// Depth is what entering the value adds to the count at which encoding/json starts to look
	// for cycles. Counting alike makes us blame the same type.
	Depth int

	Size   uintptr
	Len    int   // of an Array
	Elem   *Node // of Quoted, Pointer, Slice, Array and Map
	Key    *Node // of a Map: a scalar, SelfCoded as text, Converted or Foreign
	Fields []Field

	// First starts the chain of Fields. Following it takes the portable engine fewer registers than an index.
	First *Field

	// Fallback is the field of a Struct whose members follow the others: a Map or a Raw.
	Fallback *Field

	// LooseNames holds the names of Fields as fields.AppendLoose gives them. It is set with a
	// Fallback in the dialect of encoding/json/v2.
	LooseNames map[string]bool

	// Wrapper is set in a Foreign field with the string option. It is a struct whose one field is that.
	Wrapper reflect.Type

	Profile    *rules.Profile
	Conversion *rules.Conversion
	WireWord   unsafe.Pointer // the type word of a pointer to Elem's type, in a Converted
	Variants   []Choice
	Text       string // of a Constant; the variant's name in a Spliced
	UnionKey   string // of a Spliced
	Err        error

	// HidesInterfaces says that the value codes itself, and holds interfaces whose content a rule may have to omit.
	HidesInterfaces bool
	// NeedsCopy says that methods may get the address of a part of the value, and so change it.
	// The value in an interface must then be copied first.
	NeedsCopy bool

	Type   reflect.Type
	Blamed reflect.Type // the type named when Method fails

	// Receiver is the type word of a pointer to Type, if such a pointer has Method or the node is Converted.
	Receiver unsafe.Pointer

	// Word is the type word of an interface that holds the value, if Type is a map.
	Word unsafe.Pointer

	// Lens shows the value to package reflect, if Type is an interface.
	Lens layout.Lens

	Code atomic.Pointer[Code]
	Heat atomic.Int64 // work done without Code

	Setbacks rules.Setbacks // of calls for this type, in the dialect of encoding/json/v2

	// Replacement is the plan that Pretouch has chosen for interfaces that hold Type.
	Replacement atomic.Pointer[Node]
}

// A Choice is one type that a Union may hold.
type Choice struct {
	Word unsafe.Pointer // the first word of the interface when it holds this type
	Node *Node          // it writes the member with the name too
}

// HasExtendedKey reports whether n is a map whose keys not every encoding/json takes, or takes alike.
func (n *Node) HasExtendedKey() bool {
	indirect := n.Key.Type.Kind() == reflect.Pointer || n.Key.Type.Kind() == reflect.Interface
	return fields.V2 && indirect && n.Key.Kind != Converted || n.Key.Kind == Bool || n.Key.Kind == Float32 || n.Key.Kind == Float64
}

// Omit is a test on a field's memory that drops the field.
type Omit uint8

// The tests.
const (
	Never Omit = iota
	Always
	IfZero8
	IfZero16
	IfZero32
	IfZero64
	IfZeroFloat32
	IfZeroFloat64
	IfNil      // the first word is nil
	IfNoLength // a string or slice
	IfEmptyMap
)

// ZeroTest is an omitzero test that needs reflection or a user's method.
type ZeroTest uint8

// The tests.
const (
	NoZeroTest    ZeroTest = iota
	ZeroByReflect          // reflect.Value.IsZero
	ZeroByTime             // time.Time.IsZero
	ZeroByValue            // IsZero on the field's value, unless that is a nil pointer or interface
	ZeroByAddress          // IsZero on the field's address
	ZeroByCopy             // IsZero on the address of a copy
)

// KeyRoom is the size of [Field.Key].
const KeyRoom = 32

// A Field is one member of a Struct.
type Field struct {
	Kind     Kind // a copy of Node.Kind, to save a load
	Omit     Omit
	ZeroTest ZeroTest

	// DropIfEmpty says that the member is taken back if its value comes out as null, "", {} or [].
	DropIfEmpty bool

	// Unusual is set if the field has a Via, a ZeroTest, DropIfEmpty or no Key.
	Unusual bool

	// Conditional is set if the field is Unusual or has an Omit.
	Conditional bool

	// OmittedByWord says that the field is not Unusual, and that its Omit amounts to whether the word
	// at WordOffset from the struct is zero.
	OmittedByWord bool

	// Key holds the quoted name and its colon, unless KeyLen is zero: then the name is long, or
	// its spelling depends on the options.
	KeyLen     uint8
	Next       *Field // in the same struct, or nil
	WordOffset uintptr
	Offset     uintptr // from the struct, or from the target of the last embedded pointer
	Key        [KeyRoom]byte
	Node       *Node

	Name     string
	Verbatim bool           // no option changes how Name is written
	Via      []uintptr      // the offsets of the embedded pointers that lead to the field
	Receiver unsafe.Pointer // for ZeroByAddress, the type word of a pointer to the field
	Lens     layout.Lens    // for ZeroByReflect
}

// Code is the machine code for a node and what it reaches. Entry is zero if there will be none.
type Code struct {
	Entry   uintptr // where Go enters to begin a run
	Resume  uintptr // where it enters after an exit
	Routine uintptr // where other code jumps to write a value
	Piece   uintptr // writes part of a long string, if the code writes any
	Sites   []Site
	Pages   *jit.Code // kept alive from here
	// Refusal is set if the code could not be installed. Once it no longer holds, another try may follow.
	Refusal *jit.Refusal
}

// A Site is a place at which machine code asks Go for help with a node or a field.
type Site struct {
	Node  *Node
	Field *Field
	Depth int // the sum of Node.Depth over the open values of the current routine
}
