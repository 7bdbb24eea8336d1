// Package testkit holds what only tests and checks use. It has no code of its own, but its test
// holds the direction of imports between all the layers, and what the library may depend on.
//
//   - engines runs a test on every engine, and makes random types and documents.
//   - guardpage puts input next to an unreadable page, so that reading too far faults.
//
// These packages may import any layer. Nothing but a test may import them.
package testkit
