package machjson

import (
	"io"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/option"
	"github.com/machjson/machjson/rule"
)

// Config chooses how JSON is written and read. [Config.Froze] makes it usable.
type Config struct {
	// EscapeHTML writes <, >, &, U+2028 and U+2029 as \u escapes.
	EscapeHTML bool
	// SortMapKeys writes the members of a map in the order of their keys.
	SortMapKeys bool
	// CompactMarshaler checks the output of MarshalJSON and strips its space.
	CompactMarshaler bool
	// NoQuoteTextMarshaler treats the output of MarshalText as JSON, so it must supply its own quotes.
	NoQuoteTextMarshaler bool
	// NoNullSliceOrMap writes a nil slice as [] and a nil map as {}.
	NoNullSliceOrMap bool
	// UseInt64 stores an integer that fits as an int64 in an interface.
	// Decoding panics if UseNumber is set as well.
	UseInt64 bool
	// UseNumber stores every number as a json.Number in an interface.
	UseNumber bool
	// UseUnicodeErrors makes a lone surrogate escape a syntax error instead of U+FFFD.
	UseUnicodeErrors bool
	// DisallowUnknownFields stops decoding with an error at a key that names no field.
	DisallowUnknownFields bool
	// CopyString keeps decoded strings from pointing into the argument of
	// UnmarshalFromString. They never point into a []byte or a stream's buffer.
	CopyString bool
	// TrustUTF8 skips the checks for invalid UTF-8, in both directions, so such bytes pass as they
	// are. Without it they become U+FFFD.
	TrustUTF8 bool
	// ValidateString overrides TrustUTF8. It is sonic's name for what is the default here.
	ValidateString bool
	// NoValidateJSONMarshaler copies the output of MarshalJSON unchecked.
	NoValidateJSONMarshaler bool
	// NoValidateJSONSkip only matches the brackets of values that are skipped.
	// Streams always validate, and so does a Config with the rule RejectDuplicateKeys.
	NoValidateJSONSkip bool
	// NoEncoderNewline keeps a stream encoder from ending each value with a newline.
	NoEncoderNewline bool
	// EncodeNullForInfOrNan writes NaN and the infinities as null instead of failing.
	EncodeNullForInfOrNan bool
	// CaseSensitive matches keys to fields exactly, without folding case.
	CaseSensitive bool

	// FlushInPieces makes a stream encoder write a large value as it goes, in
	// constant memory. After an error, the start of the value may have been written.
	FlushInPieces bool
	// MaxValueBytes bounds the length of one value in a stream. Zero means
	// 1 GiB, and a negative number no limit.
	MaxValueBytes int
	// ShareMemory makes decoding faster, for programs that drop a result as a whole. Its values then
	// share larger allocations, so a part that is kept may keep alive all that its call decoded.
	// Without it, a part keeps at most 256 bytes of its neighbours.
	ShareMemory bool
	// Rules shape the JSON of types without changing the types; see package [rule].
	Rules *rule.Set
}

var (
	// ConfigDefault has every option off. The package's functions behave as it does.
	ConfigDefault = Config{}.Froze()

	// ConfigStd gives the bytes and values of encoding/json.
	ConfigStd = Config{EscapeHTML: true, SortMapKeys: true, CompactMarshaler: true, CopyString: true, ValidateString: true}.Froze()

	// ConfigFastest trusts UTF-8, the output of methods and the values that it skips, and lets the
	// values of one call share memory.
	ConfigFastest = Config{NoValidateJSONMarshaler: true, NoValidateJSONSkip: true, TrustUTF8: true, ShareMemory: true}.Froze()
)

// API is a frozen [Config]. It is safe for concurrent use.
type API interface {
	// Marshal returns the JSON for v.
	Marshal(v any) ([]byte, error)
	// MarshalToString is Marshal with a string as its result.
	MarshalToString(v any) (string, error)
	// MarshalIndent is Marshal with each element on a line of its own.
	MarshalIndent(v any, prefix, indent string) ([]byte, error)
	// Unmarshal stores the JSON in data in what v points to.
	Unmarshal(data []byte, v any) error
	// UnmarshalFromString is Unmarshal for a string.
	UnmarshalFromString(text string, v any) error
	// NewEncoder returns an encoder that writes to w.
	NewEncoder(w io.Writer) Encoder
	// NewDecoder returns a decoder that reads from r.
	NewDecoder(r io.Reader) Decoder
	// Valid reports whether data is one JSON value. It has no type to go by, so of
	// the rules only RejectDuplicateKeys applies.
	Valid(data []byte) bool
}

// Encoder writes one value after another; see [encoder.StreamEncoder].
type Encoder interface {
	// Encode writes the JSON for v and a newline.
	Encode(v any) error
	// SetEscapeHTML switches [Config.EscapeHTML].
	SetEscapeHTML(on bool)
	// SetIndent makes later values come out as from [MarshalIndent].
	SetIndent(prefix, indent string)
}

// Decoder reads one value after another; see [decoder.StreamDecoder].
type Decoder interface {
	// Decode stores the next value in what v points to.
	Decode(v any) error
	// Buffered returns what has been read but not consumed.
	Buffered() io.Reader
	// DisallowUnknownFields switches on [Config.DisallowUnknownFields].
	DisallowUnknownFields()
	// More reports whether another value follows.
	More() bool
	// UseNumber switches on [Config.UseNumber].
	UseNumber()
}

type frozen struct {
	config   Config
	encoding encoder.Options
	decoding decoder.Options
	encoder  encode.Settings

	// The settings for input that must be copied from, and for input that may be borrowed from.
	forBytes, forText decode.Settings
}

func when[T ~uint64](on bool, bit T) T {
	if on {
		return bit
	}
	return 0
}

// Froze returns the API that behaves as c says.
func (c Config) Froze() API { return c.freeze() }

func (c Config) freeze() *frozen {
	f := &frozen{
		config: c,
		encoding: when(c.EscapeHTML, encoder.EscapeHTML) |
			when(c.SortMapKeys, encoder.SortMapKeys) |
			when(c.CompactMarshaler, encoder.CompactMarshaler) |
			when(c.NoQuoteTextMarshaler, encoder.NoQuoteTextMarshaler) |
			when(c.NoNullSliceOrMap, encoder.NoNullSliceOrMap) |
			when(c.TrustUTF8, encoder.TrustUTF8) |
			when(c.ValidateString, encoder.ValidateString) |
			when(c.NoValidateJSONMarshaler, encoder.NoValidateJSONMarshaler) |
			when(c.NoEncoderNewline, encoder.NoEncoderNewline) |
			when(c.EncodeNullForInfOrNan, encoder.EncodeNullForInfOrNan) |
			when(c.FlushInPieces, encoder.FlushInPieces),
		decoding: when(c.UseInt64, decoder.OptionUseInt64) |
			when(c.UseNumber, decoder.OptionUseNumber) |
			when(c.UseUnicodeErrors, decoder.OptionUseUnicodeErrors) |
			when(c.DisallowUnknownFields, decoder.OptionDisableUnknown) |
			when(c.CopyString, decoder.OptionCopyString) |
			when(c.ValidateString, decoder.OptionValidateString) |
			when(c.NoValidateJSONSkip, decoder.OptionNoValidateJSON) |
			when(c.CaseSensitive, decoder.OptionCaseSensitive) |
			when(c.TrustUTF8, decoder.OptionTrustUTF8) |
			when(c.ShareMemory, decoder.OptionShareMemory),
	}
	rules := (*schema.Set)(c.Rules).Schema()
	f.encoder = calls.SonicEncoding(uint64(f.encoding), rules, encodingHost)
	f.forText = calls.SonicDecoding(uint64(f.decoding), rules)
	f.forBytes = f.forText
	f.forBytes.Options &^= decode.Borrow
	f.forText.Options |= decode.ReadOnly
	return f
}

var encodingHost = calls.SonicHost(&option.DefaultEncoderBufferSize, &option.LimitBufferSize)

func (f *frozen) Marshal(v any) ([]byte, error) { return f.encoder.Marshal(v) }

func (f *frozen) MarshalToString(v any) (string, error) {
	text, err := f.encoder.Marshal(v)
	return view.String(text), err
}

func (f *frozen) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return f.encoder.MarshalIndent(v, encode.Indentation{Prefix: prefix, Indent: indent})
}

// checkDecoding panics if the options for decoding contradict each other, as sonic does.
func (f *frozen) checkDecoding() {
	if f.config.UseInt64 && f.config.UseNumber {
		new(decoder.Decoder).SetOptions(f.decoding)
	}
}

func (f *frozen) Unmarshal(data []byte, v any) error {
	f.checkDecoding()
	if problem := f.forBytes.Document(data, v); problem != nil {
		return sonic.Translate(problem, bulk.String(data), 0) // the error outlives data
	}
	return nil
}

func (f *frozen) UnmarshalFromString(text string, v any) error {
	f.checkDecoding()
	if problem := f.forText.Document(view.Bytes(text), v); problem != nil {
		return sonic.Translate(problem, text, 0)
	}
	return nil
}

func (f *frozen) NewEncoder(w io.Writer) Encoder {
	e := encoder.NewStreamEncoder(w)
	e.Opts = f.encoding
	e.SetRules(f.config.Rules)
	return e
}

func (f *frozen) NewDecoder(r io.Reader) Decoder {
	d := decoder.NewStreamDecoder(r)
	d.SetOptions(f.decoding)
	d.SetMaxValueBytes(f.config.MaxValueBytes)
	d.SetRules(f.config.Rules)
	return d
}

func (f *frozen) Valid(data []byte) bool {
	if f.forBytes.Schema.UniqueKeys {
		return Valid(data) && new(repeats.Stack).First(data, f.forBytes.Options&decode.FixUTF8 != 0) < 0
	}
	return Valid(data)
}
