// This file lists what a call depends on, besides its value.

package encode

import (
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

// Options is a set of switches. The public encoder package gives the low bits the same values.
type Options uint64

// The options. The public encoder package documents those up to TrustUTF8.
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

	EscapeSeparators   // U+2028 and U+2029 are escaped in strings
	EmptyForNilSlice   // one half of NoNullSliceOrMap
	EmptyForNilMap     // and the other
	RefuseInvalidUTF8  // it is an error, instead of being replaced
	RefuseEqualNames   // it is an error if replacing invalid UTF-8 makes two keys the same
	MendMethodOutput   // invalid UTF-8 is replaced in the JSON from methods too
	ExtendedKeys       // maps may have floats and booleans as keys, in every dialect
	PassOptionsOn      // the options and rules also hold for what a MarshalJSONTo passes on
	CodeOptionals      // a machjson.Optional is coded without its method, so a cycle through it is seen
	FollowReplacements // the plans that Pretouch has chosen apply
	RetryShortWrites   // a writer that takes too little without an error gets the rest
	oneLine            // the output of a method is compacted if it has a line break

	// Public holds the bits that callers of the encoder package may set.
	Public = EscapeSeparators - 1
)

// Settings are all that a call depends on, besides its value.
type Settings struct {
	Options Options
	Schema  *schema.Schema
	Host    *Host
}

// A Host is what the layers above supply to the engine.
type Host struct {
	// Accelerate returns a zero state and the runner that works with it. All hosts must agree on it,
	// since they share states.
	Accelerate func() (*State, Runner)
	// Report words a problem. A dialect that hands errors back needs none.
	Report func(*Problem) error
	// FirstSize and KeptSize point to the sizes of a new buffer, and of the largest that is kept. Nil means the default.
	FirstSize, KeptSize *uint
}

// A Style is what the options mean for the text of plain values.
type Style struct {
	Quote                            scan.QuoteFlags
	EmptyForNilSlice, EmptyForNilMap bool
	VerbatimKeys                     bool // keys with a text method bring their own quotes
	CallsOptionals                   bool // a machjson.Optional is left to its method, as encoding/json does
}

// ChecksRunes reports whether bytes above ASCII need a look.
func (s Style) ChecksRunes() bool { return s.Quote&^scan.EscapeHTML != 0 }

// trustsUTF8 reports whether invalid UTF-8 is written as it is.
func (o Options) trustsUTF8() bool { return o&(TrustUTF8|ValidateString) == TrustUTF8 }

func (c Settings) style() Style {
	o := c.Options
	s := Style{
		EmptyForNilSlice: o&(NoNullSliceOrMap|EmptyForNilSlice) != 0, EmptyForNilMap: o&(NoNullSliceOrMap|EmptyForNilMap) != 0,
		VerbatimKeys: o&NoQuoteTextMarshaler != 0, CallsOptionals: o&CodeOptionals == 0,
	}
	if o&EscapeHTML != 0 {
		s.Quote |= scan.EscapeHTML
	}
	if o&EscapeSeparators != 0 {
		s.Quote |= scan.EscapeSeparators
	}
	switch {
	case o.trustsUTF8():
	case c.Schema.RawReplacement:
		s.Quote |= scan.ReplaceInvalid
	default:
		s.Quote |= scan.EscapeInvalid
	}
	return s
}

// Indentation lays a value out over several lines, as encoding/json.Indent does.
type Indentation struct{ Prefix, Indent string }
