// Package stdlib is the one home of all that relies on encoding/json and encoding/json/v2 beyond
// their types. The manual's page on architecture lists those reliances.
//
// The engines ask those packages for errors that only they can build, and hand them a few rare values.
// In a program built by "machjson go", their entry points lead back to the engines, so such a call
// would recur until the stack overflows. Every such call must therefore go through this package,
// which reaches the unpatched code.
//
// This layer may import schema, text and memory.
package stdlib
