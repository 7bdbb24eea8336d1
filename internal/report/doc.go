// Package report is the layer that words errors. The decoder says only what went wrong and where,
// as a decode.Problem, and the packages here turn that into what a caller expects. It has no code
// of its own.
//
//   - standard builds the errors of encoding/json.
//   - sonic builds those of sonic, and excerpt draws the caret under their text.
//   - explain says in plain words what is wrong, with line, column and path.
//   - places remembers where errors arose that have no room for a place of their own.
//   - lexer lets explanations cover the errors of generated code.
//
// This layer may import decode, encode, rules, text and memory.
package report
