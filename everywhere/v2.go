//go:build go1.27 && goexperiment.jsonv2

// This file has the functions to which a patched encoding/json/v2 forwards its entry points.

package everywhere

import (
	"encoding/json/v2"
	"io"

	"github.com/machjson/machjson/internal/stdlib"

	"github.com/machjson/machjson/internal/calls"
)

// HookV2 must follow Hook. It does, because Go runs the init functions of a package in the
// order of their file names.
func init() {
	if isWanted {
		stdlib.HookV2(v2Hooks{})
	}
}

type v2Hooks struct{}

func (v2Hooks) Marshal(in any, opts []json.Options) ([]byte, error) {
	return calls.MarshalV2(in, opts)
}

func (v2Hooks) MarshalWrite(out io.Writer, in any, opts []json.Options) error {
	return calls.MarshalWrite(out, in, opts)
}

func (v2Hooks) Unmarshal(in []byte, out any, opts []json.Options) error {
	return calls.UnmarshalV2(in, out, opts)
}

func (v2Hooks) UnmarshalRead(in io.Reader, out any, opts []json.Options) error {
	return calls.UnmarshalRead(in, out, opts)
}
