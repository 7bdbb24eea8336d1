package decoder

import (
	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/decode"
)

// Options is a set of bits that change how JSON is decoded.
type Options uint64

// The options.
const (
	// OptionUseInt64 stores an integer that fits as an int64 in an interface.
	OptionUseInt64 = Options(decode.UseInt64)
	// OptionUseNumber stores every number as a json.Number in an interface.
	OptionUseNumber = Options(decode.UseNumber)
	// OptionUseUnicodeErrors makes a lone surrogate escape a syntax error instead of U+FFFD.
	OptionUseUnicodeErrors = Options(decode.RejectSurrogate)
	// OptionDisableUnknown stops with an error at a key that names no field.
	OptionDisableUnknown = Options(decode.RejectUnknown)
	// OptionCopyString gives decoded strings their own memory. Otherwise they may
	// point into the string that is being decoded.
	OptionCopyString = Options(decode.Borrow)
	// OptionTrustUTF8 keeps invalid UTF-8 in strings as it is. Otherwise it becomes U+FFFD.
	OptionTrustUTF8 = Options(calls.TrustUTF8)
	// OptionValidateString overrides OptionTrustUTF8. It is sonic's name for what is the default here.
	OptionValidateString = Options(decode.FixUTF8)
	// OptionNoValidateJSON only matches the brackets of values that are skipped.
	// Streams always validate.
	OptionNoValidateJSON = Options(decode.LooseSkip)
	// OptionCaseSensitive matches keys to fields exactly, without folding case.
	OptionCaseSensitive = Options(decode.CaseSensitive)
	// OptionShareMemory is faster, but lets a decoded value keep alive all that its call decoded; see
	// ShareMemory in the Config of package machjson.
	OptionShareMemory = Options(decode.ShareMemory)
)

// settings gives both kinds of decoder their option methods.
type settings struct{ opts Options }

// SetOptions replaces all options. It panics if they include both
// [OptionUseInt64] and [OptionUseNumber].
func (s *settings) SetOptions(opts Options) {
	if opts&OptionUseInt64 != 0 && opts&OptionUseNumber != 0 {
		panic("can't set OptionUseInt64 and OptionUseNumber both!")
	}
	s.opts = opts
}

// UseInt64 sets [OptionUseInt64], and clears [OptionUseNumber].
func (s *settings) UseInt64() { s.opts = s.opts&^OptionUseNumber | OptionUseInt64 }

// UseNumber sets [OptionUseNumber], and clears [OptionUseInt64].
func (s *settings) UseNumber() { s.opts = s.opts&^OptionUseInt64 | OptionUseNumber }

// UseUnicodeErrors sets [OptionUseUnicodeErrors].
func (s *settings) UseUnicodeErrors() { s.opts |= OptionUseUnicodeErrors }

// DisallowUnknownFields sets [OptionDisableUnknown].
func (s *settings) DisallowUnknownFields() { s.opts |= OptionDisableUnknown }

// CopyString sets [OptionCopyString].
func (s *settings) CopyString() { s.opts |= OptionCopyString }

// ValidateString sets [OptionValidateString].
func (s *settings) ValidateString() { s.opts |= OptionValidateString }
