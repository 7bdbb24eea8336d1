// Package plan describes, as data, how to encode each Go type. The portable encoder walks
// these plans and the JIT compiles them.
package plan

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

// Kind says how a value is encoded.
type Kind uint8

// The kinds. Only the methods of Kind rely on their order.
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
	Naming    // likewise, but whichever of Names the struct's KeyField holds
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
	Optional // machjson.Optional; Elem is its value, and its flags lie at FlagsOffset
)

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return Int8 <= k && k <= Int64 }

// IsUnsigned reports whether k is an unsigned integer.
func (k Kind) IsUnsigned() bool { return Uint8 <= k && k <= Uint64 }

// IsFloat reports whether k is a float of either size.
func (k Kind) IsFloat() bool { return k == Float32 || k == Float64 }

// IsNumeric reports whether k is an integer or a float.
func (k Kind) IsNumeric() bool { return Int8 <= k && k <= Float64 }

// IsQuotable reports whether the string option applies to k: a boolean, a number or a string.
func (k Kind) IsQuotable() bool { return k <= Number }

// IsLeaf reports whether a value of kind k is written in one step, by an engine or by its own method.
func (k Kind) IsLeaf() bool { return k <= SelfCoded }

// IsInterface reports whether k is an interface of any sort.
func (k Kind) IsInterface() bool { return Interface <= k && k <= Union }

// IsContainer reports whether a value of kind k holds others that the plan knows of.
func (k Kind) IsContainer() bool { return k >= Pointer }

// A Node is the plan for one type. Only the atomic fields change once it is published.
type Node struct {
	Kind        Kind
	Method      schema.Method // for SelfCoded; for Interface, set if the interface has one
	Addressable bool
	Direct      bool            // an interface holds the value in its data word
	Generated   bool            // for SelfCoded: the receiver is a schema.Generated
	Shape       layout.MapShape // of a Map
	ExtendedKey bool            // a Map whose keys not every encoding/json takes, or takes alike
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

	// Taken holds the names of Fields, if a rule forbids the Fallback to have them.
	Taken map[string]bool

	// LooseNames holds the names of Fields as schema.AppendLoose gives them. It is set with a
	// Fallback in the dialect of encoding/json/v2.
	LooseNames map[string]bool

	// Wrapper is set in a Foreign field with the string option. It is a struct whose one field is that.
	Wrapper reflect.Type

	Schema      *schema.Schema
	Conversion  *schema.Conversion
	WireWord    unsafe.Pointer // the type word of a pointer to Elem's type, in a Converted
	Variants    []Choice
	Text        string // of a Constant
	UnionKey    string // of a Spliced
	Union       *schema.Union
	Names       []string // of the variant, in a Naming or a Spliced
	KeyField    *Field   // the string there that says which to write, or nil
	FlagsOffset uintptr
	Err         error

	// HidesInterfaces says that the value codes itself, and holds interfaces whose content a rule may have to omit.
	HidesInterfaces bool
	// NeedsCopy says that methods may get the address of a part of the value, and so change it.
	// The value in an interface, and an Optional anywhere, must then be copied first.
	NeedsCopy bool

	Type   reflect.Type
	Blamed reflect.Type // the type named when Method fails

	// Receiver is the type word of a pointer to Type, if such a pointer has Method or the node is Converted.
	Receiver unsafe.Pointer

	// Word is the type word of an interface that holds the value, if Type is a map.
	Word unsafe.Pointer

	// Lens shows the value to package reflect, if Type is an interface.
	Lens layout.Lens

	// Native is what package native keeps for the node.
	Native schema.Slot

	// Replacement is the plan that Pretouch has chosen for interfaces that hold Type.
	Replacement atomic.Pointer[Node]
}

// A Choice is one type that a Union may hold.
type Choice struct {
	Word unsafe.Pointer // the first word of the interface when it holds this type
	Node *Node          // it writes the member with the name too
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
	IfAbsent // an Optional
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
	Via      []schema.Hop   // the embedded pointers that lead to the field
	Receiver unsafe.Pointer // for ZeroByAddress, the type word of a pointer to the field
	Lens     layout.Lens    // for ZeroByReflect
}
