// Package encode turns Go values into JSON. It is the portable engine, which handles every value and
// defines the behaviour. The sub-package plan says what to do for a type. Package native may take
// over the work as a [Runner], and this package knows nothing else of it.
//
// Values are read through unsafe pointers. The invariant throughout is that a pointer p that
// travels with a node n points to a value of type n.Type.
//
// This layer may import schema, stdlib, text and memory.
package encode
