// Package dialect holds the ways in which the JSON packages that we stand in for differ.
//
// A dialect is a value, not a build tag. Engines, drivers and streams read one named property where
// behaviour differs, and never ask which release or package they serve. So the behaviour of Go 1.26
// can be had in a later build, as forks of encoding/json need. Only what the engines hand over
// follows the standard library that is linked; package stdlib lists that.
//
// sonic's API is no dialect. It differs only in option bits, and so shares plans and machine code
// with the dialect of the running release.
package dialect

// A Table is one dialect. The zero Table is encoding/json of Go 1.26, so each property says how another package differs.
type Table struct {
	Fields
	Methods
	Values
	Errors
	Streams
}

// Fields says how a struct's fields are found and matched.
type Fields struct {
	// RichTags adds the options embed, case and format, allows more characters in a name, and
	// finds known options inside malformed ones.
	RichTags bool
	// StrictTags refuses a struct with a malformed tag, or with the string option on what is no number.
	StrictTags bool
	// QuotesNamedPointers applies the string option behind a pointer type that has a name.
	QuotesNamedPointers bool
	// ShallowFoldWins gives a key that matches several fields in another case to the one that is least embedded.
	ShallowFoldWins bool
	// FoldsOnRequest matches keys exactly, unless a tag or an option asks for a match that ignores
	// case, dashes and underscores.
	FoldsOnRequest bool
	// OmitsEmptyJSON makes omitempty go by the JSON that comes out, not by the Go value.
	OmitsEmptyJSON bool
}

// Methods says which of a type's own methods are called.
type Methods struct {
	// StreamMethods honours MarshalJSONTo, UnmarshalJSONFrom and AppendText. An unexported embedded
	// struct that has any method for its JSON is dropped.
	StreamMethods bool
	// MethodsOfUnnamed looks for unmarshal methods on types without a name, and behind named pointers.
	MethodsOfUnnamed bool
	// MethodsOfContent goes by what an interface holds, even if the interface itself has a marshal method.
	MethodsOfContent bool
	// MethodsOfCopies calls a pointer's methods on any value, by copying one that has no address.
	MethodsOfCopies bool
	// TextMethodForKeys reads a map's key by UnmarshalText even if the type has UnmarshalJSON.
	TextMethodForKeys bool
	// NullSkipsTextMethod leaves a value with UnmarshalText alone at null, even one that could be nil.
	NullSkipsTextMethod bool
	// RespellsText writes the strings in a method's output anew, and refuses repeated keys there.
	RespellsText bool
	// AlwaysEscapesSeparators escapes U+2028 and U+2029 in a method's output even without escapes for HTML.
	AlwaysEscapesSeparators bool
}

// Values says how Go values and JSON correspond.
type Values struct {
	// MoreKeys lets maps have floats, pointers and interfaces as keys, and reads the key "null" as zero.
	MoreKeys bool
	// KeyBeforeValue decodes a map's key first, and skips the value if the key is unfit.
	KeyBeforeValue bool
	// ReusesBytes decodes base64 into the array that the target has.
	ReusesBytes bool
	// PlainBytesOnly uses base64 for slices and arrays of byte itself, and no other form or type.
	PlainBytesOnly bool
	// StrictForms refuses what is not spelt as it would be written: an array of another length, line
	// breaks in base64, loose times, and odd numbers in keys and strings.
	StrictForms bool
	// PlainKeysOnly leaves to the standard package every map whose keys are not
	// plain strings or integers, and time.Duration.
	PlainKeysOnly bool
	// RawReplacement writes U+FFFD as it is in place of invalid UTF-8, not as an escape.
	RawReplacement bool
	// CountsBrackets limits the nesting of output, and counts brackets instead of pointers on the way to a cycle.
	CountsBrackets bool
}

// Errors says what happens at an error, and how it is worded.
type Errors struct {
	// TargetBeforeSyntax refuses a target that is no pointer before it looks at the input.
	TargetBeforeSyntax bool
	// GoesOnAfterMethods decodes the rest after an error from a method, or in a json.Number.
	GoesOnAfterMethods bool
	// ClearsUnfitInterfaces has an interface that the value does not fit lose its content first.
	ClearsUnfitInterfaces bool
	// BuiltInTime reports a bad time as a mismatch, not as the error of its method.
	BuiltInTime bool
	// PathsFromRoot words errors with the path in the document and the root's type, and counts
	// offsets in the whole input or output. It blames a pointer type for a method's error.
	PathsFromRoot bool
	// ShortFieldPaths, as up to Go 1.23, leaves out of an error's path the names of embedded structs,
	// and the path that a method's error has of its own.
	ShortFieldPaths bool
	// HandsBackErrors stops at the first error of any kind, and leaves it to the standard package to word it.
	HandsBackErrors bool
}

// Streams says how a Decoder reads.
type Streams struct {
	// DepthOfStream counts the containers that Token has opened towards the limit on nesting.
	DepthOfStream bool
	// LazyFiller consumes space and separators only together with the next token. More looks past
	// a separator, and remembers what is wrong there.
	LazyFiller bool
	// PromptScalars returns a string, true, false or null without waiting for the next byte.
	PromptScalars bool
	// SmallReads starts with a buffer of 64 bytes, and forgets an error that comes with data.
	SmallReads bool
	// RereadsAfterNumbers reads once more if a stream ends with a number inside a container.
	RereadsAfterNumbers bool
}

// The dialects. They must not be changed.
var (
	// Go126 is encoding/json up to Go 1.26.
	Go126 = &Table{}

	// Go127 is encoding/json from Go 1.27, which is built on encoding/json/v2.
	Go127 = &Table{
		Fields{RichTags: true, QuotesNamedPointers: true, ShallowFoldWins: true},
		Methods{
			StreamMethods: true, MethodsOfUnnamed: true, MethodsOfContent: true, TextMethodForKeys: true,
			NullSkipsTextMethod: true, AlwaysEscapesSeparators: true,
		},
		Values{MoreKeys: true, KeyBeforeValue: true, ReusesBytes: true, RawReplacement: true, CountsBrackets: true},
		Errors{TargetBeforeSyntax: true, GoesOnAfterMethods: true, ClearsUnfitInterfaces: true, BuiltInTime: true, PathsFromRoot: true},
		Streams{DepthOfStream: true, LazyFiller: true, PromptScalars: true, SmallReads: true, RereadsAfterNumbers: true},
	}

	// V2 is encoding/json/v2.
	V2 = func() *Table {
		t := *Go127
		t.StrictTags, t.FoldsOnRequest, t.OmitsEmptyJSON, t.MethodsOfCopies, t.RespellsText = true, true, true, true, true
		t.PlainBytesOnly, t.StrictForms, t.PlainKeysOnly, t.HandsBackErrors = true, true, true, true
		return &t
	}()
)
