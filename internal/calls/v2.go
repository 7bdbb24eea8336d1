//go:build go1.27 && goexperiment.jsonv2

// This file holds the four calls of encoding/json/v2. Each tries the engine, and else makes the standard call.

package calls

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/stream/values"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/verify"
)

// MarshalV2 is [json.Marshal].
func MarshalV2(in any, opts []json.Options) ([]byte, error) {
	if verify.Due() {
		return verifiedMarshalV2(in, slices.Clone(opts))
	}
	return marshalV2(in, opts)
}

func verifiedMarshalV2(in any, opts []json.Options) ([]byte, error) {
	call := verify.Encoding{
		Call: "v2.Marshal", Value: in,
		Ours:     func() ([]byte, error) { return marshalV2(in, opts) },
		Standard: func() ([]byte, error) { return stdlib.MarshalV2(in, opts...) },
	}
	if isSorted, _ := json.GetOption(json.JoinOptions(opts...), json.Deterministic); !isSorted {
		call.Normal = func(text []byte) []byte {
			sorted := jsontext.Value(slices.Clone(text))
			_ = sorted.Format(jsontext.ReorderRawObjects(true), jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true), jsontext.AllowInvalidUTF8(true)) // bad text stays as it is
			return sorted
		}
	}
	return call.Run()
}

func marshalV2(in any, opts []json.Options) ([]byte, error) {
	c, understood := stdlib.ReadOptions(opts)
	settings := v2Encoding(&c)
	counts := setbacksOf(settings.Schema, in, encodingSetbacks)
	if !understood || counts.rests() || !settings.Suits(in) {
		return stdlib.MarshalV2(in, opts...)
	}
	out, problem := settings.Attempt(in, stdlib.V2With(opts), indentationOf(&c))
	if counts.note(problem == nil); problem != nil {
		return standard.V2Marshal(problem, opts)
	}
	return out, nil
}

// MarshalWrite is [json.MarshalWrite].
func MarshalWrite(out io.Writer, in any, opts []json.Options) error {
	c, understood := stdlib.ReadOptions(opts)
	settings := v2Encoding(&c)
	counts := setbacksOf(settings.Schema, in, encodingSetbacks)
	if !understood || settings.Options&encode.RefuseEqualNames != 0 || counts.rests() || !settings.Suits(in) {
		return stdlib.MarshalWrite(out, in, opts...)
	}
	problem, writeErr := settings.AttemptWrite(out, in, stdlib.V2With(opts), indentationOf(&c))
	switch counts.note(problem == nil); {
	case writeErr != nil: // the standard package wraps it in a private type
		return stdlib.MarshalWrite(stdlib.FailingWriter{Err: writeErr}, 0)
	case problem != nil:
		return standard.V2MarshalWrite(problem, out, opts)
	}
	return nil
}

// UnmarshalV2 is [json.Unmarshal].
func UnmarshalV2(in []byte, out any, opts []json.Options) error {
	if verify.Due() {
		return verifiedUnmarshalV2(in, out, slices.Clone(opts))
	}
	return unmarshalV2(in, out, opts)
}

func verifiedUnmarshalV2(in []byte, out any, opts []json.Options) error {
	return verify.Decoding{
		Call: "v2.Unmarshal", Target: out,
		Ours:     func(target any) error { return unmarshalV2(slices.Clone(in), target, opts) }, // a method may write to its argument
		Standard: func(target any) error { return stdlib.UnmarshalV2(in, target, opts...) },
	}.Run()
}

func unmarshalV2(in []byte, out any, opts []json.Options) error {
	c, understood := stdlib.ReadOptions(opts)
	settings := v2Decoding(&c, opts)
	if counts := setbacksOf(settings.Schema, out, decodingSetbacks); understood && !counts.rests() && settings.Suits(out) {
		done, problem := settings.Attempt(in, out)
		if counts.note(done); done {
			return standard.V2Unmarshal(problem, in, opts)
		}
	}
	return stdlib.UnmarshalV2(in, out, opts...)
}

// UnmarshalRead is [json.UnmarshalRead]. The engine needs its input in one piece, so a reader that
// has more than maxHeld is left to the standard package, which takes constant memory.
func UnmarshalRead(in io.Reader, out any, opts []json.Options) error {
	c, understood := stdlib.ReadOptions(opts)
	if settings := v2Decoding(&c, opts); !understood || !settings.Suits(out) {
		return stdlib.UnmarshalRead(in, out, opts...)
	}
	var stream values.Stream
	stream.Attach(in)
	if !readToEnd(&stream) {
		return stdlib.UnmarshalRead(&stream, out, opts...)
	}
	text := stream.Buffered()
	err := UnmarshalV2(text, out, opts)
	stream.Consume(len(text))
	stream.Settle()
	return err
}

// maxHeld is how much input is gathered for the engine. A stream's buffer is then 4 MB long.
const maxHeld = 3<<20 - 256<<10

// readToEnd buffers all that the stream has, and reports whether that worked. It gives up on input
// that is too long. It also does so on input that is not JSON, so as not to wait for more of it than
// the standard package would. Most input comes quickly and ends soon, and is spared that check.
func readToEnd(stream *values.Stream) bool {
	var splitter scan.Splitter
	end, code := 0, scan.UnexpectedEnd
	for shortReads := 0; ; {
		err := stream.Fill()
		if err != nil {
			stream.Unread(err)
			return err == io.EOF //nolint:errorlint // only the bare EOF ends a stream
		}
		if stream.Trickles() {
			shortReads++
		}
		text := stream.Buffered()
		if code == scan.UnexpectedEnd && shortReads > 1 {
			end, code = splitter.Scan(text, false)
		}
		if code == scan.OK {
			end = scan.SkipSpace(text, end)
		}
		if len(text) > maxHeld || code != scan.UnexpectedEnd && (code != scan.OK || end < len(text)) {
			return false
		}
	}
}

// v2Schemas has one schema for each combination of the options that change a plan.
var v2Schemas = func() (all [2][2]*schema.Schema) {
	for quote := range all {
		for omit := range all[quote] {
			all[quote][omit] = &schema.Schema{Table: dialect.V2, Rules: schema.Rules{UniqueKeys: true, QuoteNumbers: quote == 1, OmitZero: omit == 1}}
		}
	}
	return all
}()

// when returns value if the option is on, and otherwise zero.
func when[T int | encode.Options | decode.Options](c *stdlib.Choices, option stdlib.Switches, value T) T {
	if c.On&option == 0 {
		return 0
	}
	return value
}

func v2Encoding(c *stdlib.Choices) encode.Settings {
	opts := when(c, stdlib.Deterministic, encode.SortMapKeys) | when(c, stdlib.EscapeHTML, encode.EscapeHTML) | when(c, stdlib.EscapeJS, encode.EscapeSeparators) |
		encode.EmptyForNilSlice&^when(c, stdlib.NullSlices, encode.EmptyForNilSlice) | encode.EmptyForNilMap&^when(c, stdlib.NullMaps, encode.EmptyForNilMap)
	switch {
	case c.On&stdlib.AllowInvalid == 0:
		opts |= encode.RefuseInvalidUTF8
	case c.On&stdlib.AllowDuplicates == 0:
		opts |= encode.RefuseEqualNames
	}
	return encode.Settings{Options: opts, Schema: v2Schemas[when(c, stdlib.Stringify, 1)][when(c, stdlib.OmitZero, 1)], Host: standardHost}
}

// indentationOf returns the layout, or nil for compact output.
func indentationOf(c *stdlib.Choices) *encode.Indentation {
	switch {
	case c.On&stdlib.Multiline == 0:
		return nil
	case c.On&stdlib.HasIndent == 0:
		return &encode.Indentation{Prefix: c.Prefix, Indent: "\t"}
	}
	return &encode.Indentation{Prefix: c.Prefix, Indent: c.Indent}
}

// v2Decoding needs no bit for AllowDuplicateNames. The engine gives up at a repeated name either
// way, because what the second value then does to the first is the standard package's to say.
func v2Decoding(c *stdlib.Choices, all []json.Options) decode.Settings {
	opts := decode.CaseSensitive | when(c, stdlib.RejectUnknown, decode.RejectUnknown) | when(c, stdlib.AnyCase, decode.LooseNames)
	settings := Decoding(opts|cmp.Or(when(c, stdlib.AllowInvalid, decode.FixUTF8), decode.RejectSurrogate), v2Schemas[when(c, stdlib.Stringify, 1)][0])
	settings.Standard = stdlib.V2With(all)
	return settings
}

// setbacks counts the calls in a row that the engine has begun for one type, only to hand them to
// the standard package. Each of those costs more than that package alone. So while they keep coming,
// most calls are handed over at once. Like the wait before compiling, that applies only in the
// default mode of the JIT.
type setbacks struct{ inRow atomic.Uint32 }

const (
	encodingSetbacks, decodingSetbacks = schema.SetbackCounts, schema.SetbackCounts + 1
	setbacksToRest, restingCalls       = 8, 64
)

// setbacksOf returns the count that the given slot has for the type of v.
func setbacksOf(s *schema.Schema, v any, index int) *setbacks {
	if v == nil {
		return new(setbacks)
	}
	return schema.Kept[setbacks](&s.Of(reflect.TypeOf(v)).Plans[index])
}

// rests reports whether this call should go straight to the standard package.
func (s *setbacks) rests() bool {
	return s.inRow.Load() >= setbacksToRest && jit.Current() == jit.Lazy && s.inRow.Add(1)%restingCalls != 0
}

// note records how an attempt has ended. One success ends a rest.
func (s *setbacks) note(succeeded bool) {
	switch {
	case !succeeded:
		s.inRow.Add(1)
	case s.inRow.Load() != 0: // a store in every call would make processors wait for each other
		s.inRow.Store(0)
	}
}
