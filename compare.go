package machjson

import (
	"fmt"

	"github.com/machjson/machjson/internal/text/canonical"
	"github.com/machjson/machjson/internal/text/equal"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// Equal reports whether two documents hold the same value, whatever their space, escapes and order
// of keys. Numbers are compared exactly, at any size: 1.0 equals 1, and 9007199254740993 does not
// equal 9007199254740992. If a key is repeated, all of its values must be equal, in their order.
//
// Both are validated. The error says which is bad, and wraps an [ast.SyntaxError].
func Equal(a, b []byte) (bool, error) {
	if err := validate(a); err != nil {
		return false, fmt.Errorf("first document: %w", err)
	}
	if err := validate(b); err != nil {
		return false, fmt.Errorf("second document: %w", err)
	}
	return equal.Values(a, b), nil
}

// Canonical returns doc in the canonical form of RFC 8785, which is fit for hashing and signing: no
// space, sorted keys, the fewest escapes, and numbers as ECMAScript writes them.
//
// It refuses what it cannot write without loss: a repeated key, bytes that are not UTF-8, half of a
// surrogate pair, a number outside the range of float64, and an integer that would come out as
// another. Like bad text, those give an [ast.SyntaxError] with their place. A fraction is rounded
// to the nearest float64, as the RFC demands.
func Canonical(doc []byte) ([]byte, error) {
	if err := validate(doc); err != nil {
		return nil, err
	}
	out, refusal := canonical.Write(doc)
	if refusal != nil {
		return nil, errorAt(doc, refusal.Pos, scan.InvalidChar, refusal.Cause)
	}
	return out, nil
}

func validate(doc []byte) error { return pathError(doc, locate.Confirm(doc, locate.Fault{})) }
