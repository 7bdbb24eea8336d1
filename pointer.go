package machjson

import (
	"fmt"
	"strings"

	"github.com/machjson/machjson/internal/text/locate"
)

// ParsePointer turns a JSON Pointer (RFC 6901) such as "/users/0/name" into a path for [Get],
// [SetRaw] and their kin. A token that is written as an array index becomes an int, and any other
// but "-" a string. For a document whose object keys may look like indexes, use [ResolvePointer].
//
// "-" becomes an item of a type of its own. In an object that item is the key "-". Anywhere else it
// is the place after the last element, so [Set] appends there, and creates the array if need be.
func ParsePointer(pointer string) ([]any, error) {
	if pointer == "" {
		return []any{}, nil
	}
	if pointer[0] != '/' {
		return nil, fmt.Errorf("JSON pointer %q does not start with a slash", pointer)
	}
	for i := range len(pointer) {
		if pointer[i] == '~' && (i+1 == len(pointer) || pointer[i+1] != '0' && pointer[i+1] != '1') {
			return nil, fmt.Errorf("JSON pointer %q has a ~ without 0 or 1 at index %d", pointer, i)
		}
	}
	path := make([]any, 0, strings.Count(pointer, "/"))
	for token := range strings.SplitSeq(pointer[1:], "/") {
		path = append(path, locate.ReadToken(strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")))
	}
	return path, nil
}

// ResolvePointer is [ParsePointer], but lets doc decide what each token is, as RFC 6901 does, and
// returns only strings and ints. Digits and "-" are keys where doc has an object, and "-" is the
// length of an array. Below the last value that doc has, digits are an index and "-" is 0.
//
// If the pointer leads to no value, all of doc is validated. Bad text gives an [ast.SyntaxError].
func ResolvePointer(doc []byte, pointer string) ([]any, error) {
	path, err := ParsePointer(pointer)
	if err != nil {
		return nil, err
	}
	if _, fault := locate.Resolve(doc, path); fault.Kind != locate.None {
		if err := pathError(doc, locate.Confirm(doc, locate.Fault{})); err != nil {
			return nil, err
		}
	}
	return path, nil
}
