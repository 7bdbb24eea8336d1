// Package stream is the layer for input of any size: what reads from an io.Reader and must not, or
// need not, hold all of it. It has no code of its own.
//
//   - cursor follows the grammar from token to token, for walk and tokens.
//   - walk goes through one large document, and knows the path, line and column of where it is.
//   - lines cuts JSON Lines into lines, and JSON text sequences into records.
//   - tokens is encoding/json's Decoder.
//   - second is the calls of encoding/json/v2.
//
// This is the top layer. It may import report, decode, encode, rules, text and memory, and no
// public package.
package stream
