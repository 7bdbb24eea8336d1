package main

import (
	"fmt"
	"io"
	"os"

	"github.com/machjson/machjson"
)

// readDocument returns the whole of a file, or of standard input for "-", as valid JSON.
func (env *environment) readDocument(path string, _ bool) (name string, data []byte, err error) {
	if path == "-" {
		path = "standard input"
		data, err = io.ReadAll(env.stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err == nil && !machjson.Valid(data) {
		err = fmt.Errorf("%s: %w", path, machjson.Unmarshal(data, new(any)))
	}
	return path, data, err
}
