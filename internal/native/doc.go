// Package native is the layer that speeds the engines up with machine code. It has no code of its own.
//
//   - decoding and encoding decide when a type is compiled, run its code, and serve that code's exits
//     with the portable engine.
//   - decoding/compile and encoding/compile turn a plan into machine code.
//   - decoding/orders learns from input in which order keys come.
//
// Nothing here may change a result: behaviour is defined in decode and encode.
//
// This layer may import decode, encode, jit, schema, text and memory.
package native
