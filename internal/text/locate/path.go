// This file says what the items of a path mean.

package locate

import (
	"fmt"
	"math"
	"reflect"

	"github.com/machjson/machjson/internal/text/scan"
)

// Dash is the path item for the token "-" of a JSON Pointer. In an object it is that key, and
// anywhere else the place after the last element of an array.
const Dash dash = "-"

type dash string

// ReadItem returns what a path item asks of the value that starts with the byte first.
// For the place after the last element it returns an index that no array has.
func ReadItem(item any, first byte) (key string, index int, isKey bool) {
	switch item := item.(type) {
	case string:
		return item, 0, true
	case int:
		return "", item, false
	}
	if first == '{' {
		return string(Dash), 0, true
	}
	return "", math.MaxInt, false
}

// CheckPath returns an error unless each item is a string, [Dash] or an int that is not negative.
// Every other function of the package relies on it.
func CheckPath(path []any) error {
	for step, item := range path {
		switch item := item.(type) {
		case string, dash:
		case int:
			if item < 0 {
				return fmt.Errorf("path item %d is the negative index %d", step, item)
			}
		default:
			return BadItem(step, item)
		}
	}
	if len(path) > scan.MaxDepth {
		return fmt.Errorf("path has %d items, but no document is deeper than %d", len(path), scan.MaxDepth)
	}
	return nil
}

// BadItem is the error for a path item of the wrong type.
func BadItem(step int, item any) error {
	name := "nil"
	if t := reflect.TypeOf(item); t != nil { // %T would move every caller's path to the heap
		name = t.String()
	}
	return fmt.Errorf("path item %d is %s, but must be a string or an int", step, name)
}

func openerFor(isKey bool) byte {
	if isKey {
		return '{'
	}
	return '['
}

// byteAt returns b[i], or 0 at the end of b.
func byteAt(b []byte, i int) byte {
	if i < len(b) {
		return b[i]
	}
	return 0
}
