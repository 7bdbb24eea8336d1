// Package text is the layer of functions over bytes. Nothing here knows of Go types, plans or
// options, so the engines, the tree and generated code can all share one grammar. It has no code of
// its own.
//
//   - scan is the grammar: validating, skipping, quoting and indenting, with SIMD kernels.
//   - cursor says which token may come next, for all that reads one token at a time.
//   - number parses and formats numbers.
//   - locate finds a value by its path, and trail finds the path of an offset.
//   - rewrite makes a list of changes in one walk, and patch applies the two kinds of patch.
//   - equal compares documents by value, and canonical writes the form of RFC 8785.
//   - repeats finds duplicate keys.
//   - textfile undoes what editors do to files: other encodings, comments and trailing commas.
//   - utf8pairs has the tables with which vector code checks UTF-8.
//
// This layer may import only memory and switches.
package text
