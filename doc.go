// Package machjson encodes and decodes JSON with machine code that it
// generates for each type, and with SIMD. Where it cannot, a portable engine
// gives the same results; [Backend] says which is in use.
//
// This package has the shape of sonic's root package, and its defaults: map
// keys are not sorted and HTML is not escaped.
// [ConfigStd] gives encoding/json's bytes and values, and the json package is
// encoding/json exactly, errors included.
//
// To read or change a document without a type for it, see [Get], [Set] and the
// packages ast and edit.
package machjson
