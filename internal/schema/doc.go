// Package schema says, once for all who need it, what a Go type is in JSON: its form, its fields,
// which of its methods code it, and which rules touch it. The planners of both engines and the
// runtime of generated code read it.
//
// A [Schema] is a dialect together with a set of rules. It has the one cache of types, and the
// engines keep their plans in its entries, so plans and machine code go away with it.
//
// This layer may import text and memory.
package schema
