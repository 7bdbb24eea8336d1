// This file holds the rule that lists every error of a call.

package rule

import (
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/schema"
)

// AllErrors has decoding go on after a mismatch, a bad value, a failed method or [As], and a missing,
// unknown or repeated key. The call then returns [Errors].
//
// Bad syntax, and a type for which a rule cannot be followed, give their usual errors.
func AllErrors() Rule { return switchOn(func(p *schema.Schema) { p.AllErrors = true }) }

// Errors lists the first 100 things that are wrong with a document, in the order of the input. A
// missing field counts at the end of its object. [errors.Is] and [errors.As] reach the errors of
// methods and of rules' functions.
type Errors = report.Errors

// An Error is one thing that is wrong with a document. It speaks of JSON, names no Go type and
// quotes no value, so a service can send it to its client. Its fields, with their names in JSON, are:
//
//	Pointer string // "pointer": the place, by RFC 6901; for a missing or unknown field, that field's own
//	Kind    Kind   // "kind"
//	Message string // "message", such as "expected a number, but found a string"
type Error = report.Error

// A Kind is a string that classes an [Error].
type Kind = report.Kind

// The kinds of [Error].
const (
	Mismatch  = report.Mismatch  // "mismatch": the value is of the wrong kind, or is a null that is not allowed
	Invalid   = report.Invalid   // "invalid": it is of the right kind, but out of range, malformed, or refused by a method
	Missing   = report.Missing   // "missing": a required field, or a union's key, is absent
	Unknown   = report.Unknown   // "unknown": the key names no field, and unknown ones are disallowed
	Duplicate = report.Duplicate // "duplicate": the key repeats, and that is rejected
)
