// This file reads JSON Pointers (RFC 6901).

package locate

import (
	"fmt"
	"strconv"
	"strings"
)

// AppendTokens appends the tokens of a pointer, without their escapes.
func AppendTokens(tokens []string, pointer string) ([]string, error) {
	if pointer == "" {
		return tokens, nil
	}
	if pointer[0] != '/' {
		return nil, fmt.Errorf("JSON pointer %.100q does not start with a slash", pointer)
	}
	start, hasEscape := 1, false
	for i := 1; i <= len(pointer); i++ {
		switch {
		case i == len(pointer) || pointer[i] == '/':
			token := pointer[start:i]
			if hasEscape {
				token = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
			}
			tokens, start, hasEscape = append(tokens, token), i+1, false
		case pointer[i] == '~':
			if hasEscape = true; i+1 == len(pointer) || pointer[i+1] != '0' && pointer[i+1] != '1' {
				return nil, fmt.Errorf("JSON pointer %.100q has a ~ without 0 or 1 at index %d", pointer, i)
			}
		}
	}
	return tokens, nil
}

// ReadIndex returns the index that a token stands for in an array, if it is written as one.
func ReadIndex(token string) (index int, ok bool) {
	if token == "" || token[0] < '0' || token[0] > '9' || token[0] == '0' && len(token) > 1 {
		return 0, false
	}
	index, err := strconv.Atoi(token)
	return index, err == nil
}

// ReadToken returns the path item for a token, which is an int if it may be an index.
func ReadToken(token string) any {
	if index, isIndex := ReadIndex(token); isIndex {
		return index
	}
	if token == string(Dash) {
		return Dash
	}
	return token
}

// ParsePointer returns the path for a pointer.
func ParsePointer(pointer string) ([]any, error) {
	tokens, err := AppendTokens(make([]string, 0, 8), pointer)
	if err != nil {
		return nil, err
	}
	path := make([]any, len(tokens))
	for n, token := range tokens {
		path[n] = ReadToken(token)
	}
	return path, nil
}
