package machjson

import "github.com/machjson/machjson/internal/text/locate"

// ParsePointer turns a JSON Pointer (RFC 6901) such as "/users/0/name" into a path for [Get],
// [SetRaw] and their kin. A token that is written as an array index becomes an int, and any other
// but "-" a string. For a document whose object keys may look like indexes, use [ResolvePointer].
//
// "-" becomes an item of a type of its own. In an object that item is the key "-". Anywhere else it
// is the place after the last element, so [Set] appends there, and creates the array if need be.
func ParsePointer(pointer string) ([]any, error) { return locate.ParsePointer(pointer) }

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
		if err := validate(doc); err != nil {
			return nil, err
		}
	}
	return path, nil
}
