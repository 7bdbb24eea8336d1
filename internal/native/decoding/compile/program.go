// This file describes compiled code to the Go side: where it can be entered, and what each of its
// exits asks for.

package compile

import (
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/native/decoding/orders"
)

// Variant is the options that change the shape of the code.
type Variant uint8

// The bits of a variant.
const (
	Pretty    Variant = 1 << iota // expect space around members and elements
	Borrow                        // strings point into the input where they can
	ExactKeys                     // keys match only in exact case

	Variants = 1 << iota // how many there are
)

// Exit says what Go must do when the code returns.
type Exit uint8

// The exits. "The value" is of type Node and lies at Dst plus Offset. "The
// list" is that of the top frame, and Dst is its next element. After any exit
// that has a Retry, Go may resume there without having done anything.
const (
	Finished  Exit = iota
	BadSyntax      // somewhere near the cursor
	Yield          // nothing but move the limit

	Value     // decode the value
	Measured  // the same, but it starts at Arg; if the cursor is past that, the code has validated it up to its end there
	Unplanned // the same, for a struct that no input had reached when this was compiled
	Element   // the same, after clearing it if the list is in a block
	Embedded  // decode Field of the struct Node, which is at Dst plus Offset
	Member    // decode a member of the map into the entry at Dst; go on at Done if kept, else at Other
	Key       // pass a key of the struct at Dst plus Offset; go on at its field's target, or skip its value and go on at Done
	Skip      // skip a value
	Choice    // find the variant of a union; go on at its target with its address in Arg, or else at Done
	Preset    // give the value its defaults

	RepeatedField // the value at the cursor is the second for its field
	MissingField  // the struct Node closes at the cursor without a required field

	// The string before the cursor did not fit the block, and lies in the state's Scratch. Arg is its length plus one.
	// Store it in the value, as Holder says. If Arg is 0, the string is still to be read: do as the site Fallback says.
	Spilled

	NeedRoom   // make room for one element of Store, or for a scalar if that is nil
	NeedFrames // provide more frames, or else decode the value

	GrowList  // the list is full
	CloseList // publish the list, and pop its frame
	EmptyList // make the value an empty slice
	EmptyMap  // make the value an empty map, unless it is one already
	GrowMap   // the list of entries is full
	CloseMap  // move the entries into the map, and pop their frame
	EndArray  // clear the rest of the array, and pop its frame

)

// Holder says how a value holds a string.
type Holder uint8

// The holders.
const (
	Itself    Holder = iota // the value is the string
	Pointer                 // it points to the string, which exists
	Interface               // it is an empty interface
)

// FinishedSite is the index of the one site whose exit is Finished.
const FinishedSite = 0

// Place is a position in the code: a label while that is written, and then an offset for
// [Program.Address]. Zero is no place.
type Place = macro.Label

// Site is one place at which the code returns. Its index is the return value.
type Site struct {
	Exit               Exit
	Holder             Holder
	Retry, Done, Other Place
	Fallback           int32
	Offset             uintptr
	Node               *plan.Node
	Store              *block.Store
	Field              *plan.Field
	Targets            []Place
}

// Program is the code for one plan and variant.
type Program struct {
	Gate  uintptr // enters the code at Machine.Resume
	Start Place   // decodes the root, at Dst
	Sites []Site
	Pools int // how many the Arena must have

	// Frames is the least that the Stack must have. Headroom is how many a routine may open
	// before it enters another, or 0 if there is no routine.
	Frames, Headroom int

	NotesFields bool // the code uses Machine.Seen

	// These are kept alive from here.
	pages        *jit.Code
	foreignTexts []*[1 + orders.MaxStepText]byte
}

// Address returns where p is in memory.
func (p *Program) Address(place Place) uintptr { return p.Gate + uintptr(place) }
