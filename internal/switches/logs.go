package switches

import (
	"errors"
	"fmt"
	"os"
)

// A Log is a switch that asks for an aid to debugging. Its value names the file to write to, and
// on stands for standard error.
type Log string

// The logs.
const (
	JITMap     Log = Prefix + "JIT_MAP"
	JITListing Log = Prefix + "JIT_LISTING"
)

// IsOn reports whether the log is asked for.
func (l Log) IsOn() bool {
	value := os.Getenv(string(l))
	return !means(value, Unset) && !means(value, Off)
}

// Append adds text to a log that is on. An aid to debugging must not make a call fail, so an error
// goes to standard error.
func (l Log) Append(text []byte) {
	if err := appendTo(os.Getenv(string(l)), text); err != nil {
		fmt.Fprintf(os.Stderr, "machjson: %s: %v\n", l, err)
	}
}

func appendTo(name string, text []byte) error {
	if means(name, On) {
		_, err := os.Stderr.Write(text)
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
