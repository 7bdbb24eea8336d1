// Package report is the layer that words errors. The engines say only what went wrong and where,
// as a Problem, and the packages here turn that into what a caller expects. This one has the errors about rules.
//
//   - standard builds the errors of encoding/json.
//   - sonic builds those of sonic, and excerpt draws the caret under their text.
//   - explain says in plain words what is wrong, with line, column and path.
//   - places remembers where errors arose that have no room for a place of their own.
//   - lexer lets explanations cover the errors of generated code.
//
// This layer may import decode, encode, schema, stdlib, text and memory.
package report
