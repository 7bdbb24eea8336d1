// Package decode turns JSON into Go values. It is the portable engine, which handles every value
// and defines the behaviour. The sub-package plan says what to do for a type. Package native may take
// over the work as an [Accelerator], and this package knows nothing else of it.
//
// The public packages choose [Options], and have package report word a [Problem].
// This layer may import schema, stdlib, text and memory.
package decode
