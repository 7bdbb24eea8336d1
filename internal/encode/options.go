// This file lists the options, and turns them into the flags of the layers below.

package encode

import (
	"github.com/machjson/machjson/internal/encode/compile"
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/rules/fields"
	"github.com/machjson/machjson/internal/text/scan"
)

// Options is a set of switches. The public encoder package gives the low bits the same values.
type Options uint64

// The options. Their effects are documented in the public encoder package.
const (
	SortMapKeys Options = 1 << iota
	EscapeHTML
	CompactMarshaler
	NoQuoteTextMarshaler
	NoNullSliceOrMap
	ValidateString
	NoValidateJSONMarshaler
	NoEncoderNewline
	EncodeNullForInfOrNan
	FlushInPieces
	TrustUTF8

	// exact selects encoding/json's errors and map keys, and ignores every process-wide setting.
	exact

	// oneLine has the output of a method compacted if it has a line break, as a stream of values needs.
	oneLine

	// Second goes with a profile in the dialect of encoding/json/v2. The options after it are only for that.
	Second
	EscapeSeparators // U+2028 and U+2029, which EscapeHTML then leaves alone
	NullForNilSlice
	NullForNilMap
	AllowInvalidUTF8
	AllowDuplicateNames

	// Public holds the bits that callers of the encoder package may set.
	Public = exact - 1

	// Standard makes the encoder behave exactly as encoding/json does.
	Standard = exact | SortMapKeys | EscapeHTML | CompactMarshaler
)

// trustsUTF8 reports whether invalid UTF-8 is written as it is.
func (o Options) trustsUTF8() bool { return o&(TrustUTF8|ValidateString) == TrustUTF8 }

func (o Options) quoteFlags() (f scan.QuoteFlags) {
	if o&EscapeHTML != 0 {
		f |= scan.EscapeHTML
	}
	if o&EscapeSeparators != 0 || o&(EscapeHTML|exact) != 0 && o&Second == 0 {
		f |= scan.EscapeSeparators
	}
	switch {
	case o.trustsUTF8():
		return f
	case fields.V2:
		return f | scan.ReplaceInvalid
	default:
		return f | scan.EscapeInvalid
	}
}

// Indentation lays a value out over several lines, as encoding/json.Indent does.
type Indentation struct{ Prefix, Indent string }

func (o Options) machineFlags() (f compile.Flags) {
	quote := o.quoteFlags()
	if quote&scan.EscapeHTML != 0 {
		f |= compile.EscapeHTML
	}
	if quote&^scan.EscapeHTML != 0 {
		f |= compile.CheckUTF8
	}
	if o&NoNullSliceOrMap != 0 || o&(Second|NullForNilSlice) == Second {
		f |= compile.EmptyForNilSlice
	}
	if o&NoNullSliceOrMap != 0 || o&(Second|NullForNilMap) == Second {
		f |= compile.EmptyForNilMap
	}
	if o&NoQuoteTextMarshaler != 0 {
		f |= compile.VerbatimKeys
	}
	return f
}

// Settings are all that a call depends on, besides its value.
type Settings struct {
	Options Options
	Profile *rules.Profile // nil for the default
}
