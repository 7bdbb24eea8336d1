// Package stream is the layer for input of any size: what reads from an io.Reader and must not, or
// need not, hold all of it. It has no code of its own.
//
//   - walk goes through one large document, and knows the path, line and column of where it is.
//   - lines cuts JSON Lines into lines, and JSON text sequences into records.
//   - tokens is encoding/json's Decoder.
//   - values has the buffer under all of them, and decodes one value after another from it.
//
// This layer may import verify, report, decode, schema, stdlib, text and memory.
package stream
