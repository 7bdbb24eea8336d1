//go:build go1.27 && goexperiment.jsonv2

// This file has the functions to which a patched encoding/json/v2 forwards its entry points.

package everywhere

import (
	"encoding/json/v2"
	"io"

	"github.com/machjson/machjson/internal/rules/original"
	"github.com/machjson/machjson/internal/stream/second"
)

// HookSecond must follow Hook. It does, because Go runs the init functions of a package in the
// order of their file names.
func init() {
	if isWanted {
		original.HookSecond(secondHooks{})
	}
}

type secondHooks struct{}

func (secondHooks) Marshal(in any, opts []json.Options) ([]byte, error) {
	return second.Marshal(in, opts)
}

func (secondHooks) MarshalWrite(out io.Writer, in any, opts []json.Options) error {
	return second.MarshalWrite(out, in, opts)
}

func (secondHooks) Unmarshal(in []byte, out any, opts []json.Options) error {
	return second.Unmarshal(in, out, opts)
}

func (secondHooks) UnmarshalRead(in io.Reader, out any, opts []json.Options) error {
	return second.UnmarshalRead(in, out, opts)
}
