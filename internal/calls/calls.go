package calls

import (
	"cmp"
	"reflect"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/native/decoding"
	"github.com/machjson/machjson/internal/native/encoding"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/schema"
)

// Decoding returns the settings for the given options and schema.
func Decoding(opts decode.Options, s *schema.Schema) decode.Settings {
	return decode.Settings{Options: opts, Schema: s, Accelerate: decoding.Accelerate}
}

// TrustUTF8 is the one bit of decoder.Options that the engine does not have.
const TrustUTF8 = 1 << 32

// SonicDecoding returns the settings for the bits of decoder.Options. They are the engine's, except that
// the engine is asked to borrow rather than to copy, and to fix UTF-8 rather than to trust it.
func SonicDecoding(bits uint64, s *schema.Schema) decode.Settings {
	opts := decode.Options(bits) ^ decode.Borrow | decode.StopAtUnknown | decode.ExtendedKeys | decode.PassOptionsOn
	if bits&TrustUTF8 == 0 {
		opts |= decode.FixUTF8
	}
	if s.UniqueKeys { // only valid text can be searched for repeats
		opts &^= decode.LooseSkip
	}
	return Decoding(opts, s)
}

// SonicHost returns a host for [SonicEncoding] that reads the sizes of its buffers from the given variables.
func SonicHost(firstSize, keptSize *uint) *encode.Host {
	return &encode.Host{Accelerate: encoding.Accelerate, Report: sonic.EncodingError, FirstSize: firstSize, KeptSize: keptSize}
}

// SonicEncoding returns the settings for the bits of encoder.Options.
func SonicEncoding(bits uint64, s *schema.Schema, host *encode.Host) encode.Settings {
	opts := encode.Options(bits)&encode.Public |
		encode.MendMethodOutput | encode.ExtendedKeys | encode.PassOptionsOn | encode.CodeOptionals | encode.FollowReplacements | encode.RetryShortWrites
	if opts&encode.EscapeHTML != 0 {
		opts |= encode.EscapeSeparators
	}
	return encode.Settings{Options: opts, Schema: s, Host: host}
}

// PrepareDecoding plans and compiles the decoding into a pointer type now, with and without shared memory.
func PrepareDecoding(target reflect.Type) error {
	shared := Decoding(decode.ShareMemory, schema.Default)
	if err := shared.Prepare(target); err != nil {
		return err
	}
	return StandardDecoding.Prepare(target)
}

// PrepareEncoding plans and compiles the encoding of t now. With onlyOmitNull, omitempty drops only nil
// from then on, whenever [SonicEncoding] meets a value of type t in an interface.
func PrepareEncoding(t reflect.Type, onlyOmitNull bool) {
	n := plan.For(schema.Default, t, 0)
	if onlyOmitNull {
		n.Replacement.Store(plan.For(schema.Default, t, plan.OnlyOmitNull))
	}
	encoding.Prepare(cmp.Or(n.Replacement.Load(), n))
}
