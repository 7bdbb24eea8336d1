// Package ast reads and edits JSON without a schema. It has the API of sonic's package ast.
//
// A [Node] starts as raw text and parses its children when they are asked for. Calls can be
// chained: a miss or an error travels along the chain and surfaces at [Node.Check] or at the
// final conversion.
//
// Any number of goroutines may read a node through a pointer at once. Editing, and copying a
// Node by value, need exclusive access. The methods with a value receiver make such a copy.
package ast

import (
	"cmp"
	"encoding/base64"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// The types that [Node.Type] reports.
const (
	V_NONE       = 0  // the zero Node
	V_ERROR      = 1  // a node that carries an error
	V_NULL   int = 2  // null
	V_TRUE   int = 3  // true
	V_FALSE  int = 4  // false
	V_ARRAY  int = 5  // an array
	V_OBJECT int = 6  // an object
	V_STRING int = 7  // a string
	V_NUMBER int = 33 // a number
	V_ANY    int = 34 // a Go value from NewAny
)

type kind uint8

const (
	kindNone   = kind(V_NONE)
	kindError  = kind(V_ERROR)
	kindNull   = kind(V_NULL)
	kindTrue   = kind(V_TRUE)
	kindFalse  = kind(V_FALSE)
	kindArray  = kind(V_ARRAY)
	kindObject = kind(V_OBJECT)
	kindString = kind(V_STRING)
	kindNumber = kind(V_NUMBER)
	kindAny    = kind(V_ANY)
)

// kindOf maps the first byte of a value to its kind.
var kindOf = [256]kind{
	'n': kindNull, 't': kindTrue, 'f': kindFalse, '[': kindArray, '{': kindObject, '"': kindString, '-': kindNumber,
	'0': kindNumber, kindNumber, kindNumber, kindNumber, kindNumber,
	kindNumber, kindNumber, kindNumber, kindNumber, kindNumber,
}

func (k kind) isContainer() bool { return k == kindArray || k == kindObject }

// A Node is one JSON value. The zero Node has the type V_NONE and holds nothing.
// A copy of a node whose children have been reached shares them with the original.
type Node struct {
	text  string // JSON while the node is raw; otherwise a string's or number's value
	body  *body
	state uint32 // atomic; it guards body, since reading that atomically would move every Node to the heap
	traits
}

// The traits of a node are a struct of their own, because the compiler keeps a struct in registers
// only if it has at most four fields.
type traits struct {
	kind     kind
	valid    bool  // whether raw text has been validated; that of a child always has
	detaches bool  // the text is a large copy of ours, which the node's parts must not point into
	level    uint8 // how many levels above it were opened from the same text, up to 255
}

func (t traits) childLevel() uint8 { return min(t.level, math.MaxUint8-1) + 1 }

// The states of a Node. Readers change only the state and the body of a raw container.
const (
	parsed = iota
	raw
	rawLocked // a reader is touching the body, for a few instructions
)

// A Pair is a member of an object. The Key of a Pair that is in an object must not be changed.
type Pair struct {
	Key   string
	Value Node
}

func rawNode(text string, valid bool) Node {
	return Node{text: text, state: raw, traits: traits{kind: kindOf[text[0]], valid: valid}}
}

func errorNode(err error) *Node {
	return &Node{traits: traits{kind: kindError}, body: &body{extra: err}}
}

func (n *Node) isRaw() bool { return atomic.LoadUint32(&n.state) != parsed }

// lockRaw gives the caller the body of a raw node until it stores a state, or reports that the
// node is parsed.
func (n *Node) lockRaw() bool {
	for n.isRaw() {
		if atomic.CompareAndSwapUint32(&n.state, raw, rawLocked) {
			return true
		}
		runtime.Gosched()
	}
	return false
}

// snapshot is *n, but safe beside other readers.
func (n *Node) snapshot() Node {
	c := Node{text: n.text, traits: n.traits}
	if n.kind.isContainer() && n.lockRaw() {
		c.body, c.state = n.body, raw
		atomic.StoreUint32(&n.state, raw)
		return c
	}
	c.body, c.state = n.body, atomic.LoadUint32(&n.state)
	return c
}

// NewRaw returns a node for JSON text, which it validates and keeps without a copy. The node's
// children and strings point into it. Invalid text gives a node of type V_ERROR.
func NewRaw(json string) Node {
	b := view.Bytes(json)
	end, code := scan.Document(b)
	if code != scan.OK {
		return *errorNode(syntaxError(json, end, code))
	}
	return rawNode(json[scan.SkipSpace(b, 0):trimEnd(json, end)], true)
}

// NewRawConcurrentRead is [NewRaw]: every node is safe for concurrent readers.
func NewRawConcurrentRead(json string) Node { return NewRaw(json) }

// NewAny returns a node of type V_ANY that holds v and encodes it when it is marshalled.
// It can be read and edited like the JSON of v. The first call that looks inside encodes v, which
// is never written to, and later changes to v no longer show in that JSON.
// A Node or *Node is returned as it is, and a nil *Node becomes null.
func NewAny(v any) Node {
	switch v := v.(type) {
	case Node:
		return v
	case *Node:
		if v == nil {
			return NewNull()
		}
		return v.snapshot()
	}
	both := new(struct {
		body
		goValue
	})
	both.value, both.extra = v, &both.goValue
	return Node{traits: traits{kind: kindAny}, body: &both.body}
}

// NewNull returns a node for null.
func NewNull() Node { return Node{traits: traits{kind: kindNull}} }

// NewBool returns a node for true or false.
func NewBool(v bool) Node {
	if v {
		return Node{traits: traits{kind: kindTrue}}
	}
	return Node{traits: traits{kind: kindFalse}}
}

// NewNumber returns a node for a number literal. Marshalling fails if v is not one.
func NewNumber(v string) Node { return Node{traits: traits{kind: kindNumber}, text: v} }

// NewString returns a node for the string v, which is escaped when it is marshalled.
func NewString(v string) Node { return Node{traits: traits{kind: kindString}, text: v} }

// NewBytes returns a string node that holds src in base64.
func NewBytes(src []byte) Node { return NewString(base64.StdEncoding.EncodeToString(src)) }

// NewArray returns an array of copies of v.
func NewArray(v []Node) Node {
	b := newBody(len(v))
	for i := range v {
		b.pairAt(i).Value = v[i]
	}
	return Node{traits: traits{kind: kindArray}, body: b}
}

// NewObject returns an object of copies of v, in that order.
func NewObject(v []Pair) Node {
	b := newBody(len(v))
	for i := range v {
		*b.pairAt(i) = v[i]
	}
	return Node{traits: traits{kind: kindObject}, body: b}
}

// NewPair returns a member for [NewObject].
func NewPair(key string, val Node) Pair { return Pair{Key: key, Value: val} }

// Type returns one of the V_ constants. It copies the node; beside other readers use [Node.TypeSafe].
func (n Node) Type() int { return int(n.kind) }

// TypeSafe returns one of the V_ constants, and V_NONE for a nil node.
func (n *Node) TypeSafe() int {
	if n == nil {
		return V_NONE
	}
	return int(n.kind)
}

// IsRaw reports whether the node is still JSON text. It copies the node; beside other readers
// use [Node.IsRawSafe].
func (n Node) IsRaw() bool { return n.state != parsed }

// IsRawSafe reports whether the node is still JSON text.
func (n *Node) IsRawSafe() bool { return n != nil && n.isRaw() }

// Exists reports whether the node holds a value: it is not nil, V_NONE or V_ERROR.
func (n *Node) Exists() bool { return n != nil && n.kind > kindError }

// Valid reports whether the node is neither nil nor V_ERROR.
func (n *Node) Valid() bool { return n != nil && n.kind != kindError }

// Check returns [ErrNotExist] for a nil node, the error of a V_ERROR node, and otherwise nil.
func (n *Node) Check() error {
	if n == nil {
		return ErrNotExist
	}
	if n.kind != kindError {
		return nil
	}
	err, _ := n.body.extra.(error)
	return err
}

// Error returns the message of a V_ERROR node, and "" for any other.
func (n Node) Error() string {
	switch err := n.Check().(type) { //nolint:errorlint // Stored here, and never wrapped.
	case nil:
		return ""
	case SyntaxError:
		return err.Description()
	default:
		return err.Error()
	}
}

// Load parses all the direct children of the node and reports what is wrong with them.
func (n *Node) Load() error {
	if err := n.Check(); err != nil || !n.kind.isContainer() {
		return err
	}
	return n.children().complete()
}

// LoadAll is [Node.Load].
func (n *Node) LoadAll() error { return n.Load() }

// container returns the children of a node that must be of kind k.
func (n *Node) container(k kind) (*body, error) {
	if n != nil && n.kind == k {
		return n.children(), nil
	}
	if c := n.content(); c != n {
		return c.container(k)
	}
	return nil, cmp.Or(n.Check(), ErrUnsupportType)
}

// lookIn is container for a search, which finds nothing in null.
func (n *Node) lookIn(k kind) (*body, error) {
	if n = n.content(); n != nil && n.kind == kindNull {
		return nil, ErrNotExist
	}
	return n.container(k)
}

// anyContainer returns the children of a node that must be an array or an object.
func (n *Node) anyContainer() (*body, error) { return n.container(n.arrayOrObject()) }

// arrayOrObject returns the kind that a method which takes both kinds of container asks for.
func (n *Node) arrayOrObject() kind {
	if n = n.content(); n != nil && n.kind == kindArray {
		return kindArray
	}
	return kindObject
}

// completed takes the results of [Node.container], and parses the children that are still raw text.
func completed(b *body, err error) (*body, error) {
	if err != nil {
		return nil, err
	}
	return b, b.complete()
}
