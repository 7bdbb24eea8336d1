//go:build go1.27 && goexperiment.jsonv2

// This file does for encoding/json/v2 what stdlib.go does for encoding/json.

package stdlib

import (
	"encoding/json/v2"
	"io"
)

// v2Implementation is how a patched encoding/json/v2 offers the code that its entry points used to have.
type v2Implementation interface {
	Marshal(in any, opts ...json.Options) ([]byte, error)
	MarshalWrite(out io.Writer, in any, opts ...json.Options) error
	Unmarshal(in []byte, out any, opts ...json.Options) error
	UnmarshalRead(in io.Reader, out any, opts ...json.Options) error
	Hook(engine any) bool
}

// patchedV2 is nil in a plain build.
var patchedV2 = func() v2Implementation {
	var carrier any = (*json.SemanticError)(nil)
	door, ok := carrier.(interface{ MachjsonPatch() any })
	if !ok {
		return nil
	}
	implementation, _ := door.MachjsonPatch().(v2Implementation)
	return implementation
}()

// V2 is encoding/json/v2 with the options of a call, for the values that the engines hand over.
type V2 struct{ opts []json.Options }

var v2WithoutOptions V2

// V2With returns the package with the given options.
func V2With(opts []json.Options) *V2 {
	if len(opts) == 0 {
		return &v2WithoutOptions
	}
	return &V2{opts}
}

// Marshal implements [Marshaler].
func (p *V2) Marshal(v any) ([]byte, error) { return MarshalV2(v, p.opts...) }

// MarshalWrite implements [Marshaler].
func (p *V2) MarshalWrite(w io.Writer, v any) error { return MarshalWrite(w, v, p.opts...) }

// Unmarshal implements [Unmarshaler].
func (p *V2) Unmarshal(text []byte, target any) error { return UnmarshalV2(text, target, p.opts...) }

// HookV2 is [Hook] for encoding/json/v2. It must come after that.
func HookV2(engine any) {
	if hooked, _ := HookStatus(); hooked && (patchedV2 == nil || !patchedV2.Hook(engine)) {
		LeaveUnhooked("the machjson command that built the program does not know encoding/json/v2")
	}
}

// MarshalV2 is encoding/json/v2's own [json.Marshal].
func MarshalV2(in any, opts ...json.Options) ([]byte, error) {
	if patchedV2 != nil {
		return patchedV2.Marshal(in, opts...)
	}
	return json.Marshal(in, opts...)
}

// MarshalWrite is encoding/json/v2's own [json.MarshalWrite].
func MarshalWrite(out io.Writer, in any, opts ...json.Options) error {
	if patchedV2 != nil {
		return patchedV2.MarshalWrite(out, in, opts...)
	}
	return json.MarshalWrite(out, in, opts...)
}

// UnmarshalV2 is encoding/json/v2's own [json.Unmarshal].
func UnmarshalV2(in []byte, out any, opts ...json.Options) error {
	if patchedV2 != nil {
		return patchedV2.Unmarshal(in, out, opts...)
	}
	return json.Unmarshal(in, out, opts...)
}

// UnmarshalRead is encoding/json/v2's own [json.UnmarshalRead].
func UnmarshalRead(in io.Reader, out any, opts ...json.Options) error {
	if patchedV2 != nil {
		return patchedV2.UnmarshalRead(in, out, opts...)
	}
	return json.UnmarshalRead(in, out, opts...)
}
