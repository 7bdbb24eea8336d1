// Package verify repeats a sample of the calls on the standard package, as MACHJSON_VERIFY asks, and
// logs any difference. The caller of such a call gets the standard result.
//
// This layer may import stdlib, schema, text, memory and switches.
package verify
