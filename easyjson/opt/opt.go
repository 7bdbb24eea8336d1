// Package opt has optional scalars that need no pointer. An undefined one is null, and is left
// out under omitempty.
package opt

//go:generate go run gen_types.go

import "fmt"

func get[T any](v T, defined bool, fallback T) T {
	if defined {
		return v
	}
	return fallback
}

func describe[T any](v T, defined bool) string {
	if defined {
		return fmt.Sprint(v)
	}
	return "<undefined>"
}
