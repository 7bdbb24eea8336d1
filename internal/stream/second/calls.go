//go:build go1.27 && goexperiment.jsonv2

// This file holds the four calls. Each tries the engine, and else makes the standard call.

package second

import (
	"encoding/json/v2"
	"io"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/rules/original"
	"github.com/machjson/machjson/internal/text/scan"
)

// standard is encoding/json/v2 with the options of a call, for the values that the engine hands over.
type standard struct{ opts []json.Options }

var withoutOptions standard

func standardWith(opts []json.Options) *standard {
	if len(opts) == 0 {
		return &withoutOptions
	}
	return &standard{opts}
}

func (s *standard) Marshal(v any) ([]byte, error) { return original.MarshalSecond(v, s.opts...) }

func (s *standard) MarshalWrite(w io.Writer, v any) error {
	return original.MarshalWrite(w, v, s.opts...)
}

func (s *standard) Unmarshal(text []byte, target any) error {
	return original.UnmarshalSecond(text, target, s.opts...)
}

// Marshal is [json.Marshal].
func Marshal(in any, opts []json.Options) ([]byte, error) {
	c, understood := read(opts)
	settings := c.encoding()
	if !understood || !settings.Suits(in) {
		return original.MarshalSecond(in, opts...)
	}
	out, failure := settings.Attempt(in, standardWith(opts), c.indentation())
	if failure == nil {
		return out, nil
	}
	r := &replay{Failure: failure}
	out, _ = original.MarshalSecond(r, opts...)
	return r.finish(out), r.err
}

// MarshalWrite is [json.MarshalWrite].
func MarshalWrite(out io.Writer, in any, opts []json.Options) error {
	c, understood := read(opts)
	settings := c.encoding()
	if !understood || c.on&(allowInvalid|allowDuplicates) == allowInvalid || !settings.Suits(in) {
		return original.MarshalWrite(out, in, opts...)
	}
	failure, writeErr := settings.AttemptWrite(out, in, standardWith(opts), c.indentation())
	switch {
	case writeErr != nil: // the standard package wraps it in a private type
		return original.MarshalWrite(failingWriter{writeErr}, 0)
	case failure == nil:
		return nil
	case failure.OmittedElements != nil: // what the replay writes is only a skeleton
		out = io.Discard
	}
	r := &replay{Failure: failure}
	_ = original.MarshalWrite(out, r, opts...)
	return r.restored(r.err)
}

// Unmarshal is [json.Unmarshal].
func Unmarshal(in []byte, out any, opts []json.Options) error {
	c, understood := read(opts)
	if understood {
		done, problem := c.decoding().Attempt(in, out, standardWith(opts))
		if done {
			return decodingError(problem, in, opts)
		}
	}
	return original.UnmarshalSecond(in, out, opts...)
}

// UnmarshalRead is [json.UnmarshalRead]. The engine needs its input in one piece, so a reader that
// has more than maxHeld is left to the standard package, which takes constant memory.
func UnmarshalRead(in io.Reader, out any, opts []json.Options) error {
	c, understood := read(opts)
	settings := c.decoding()
	if !understood || !settings.Suits(out) {
		return original.UnmarshalRead(in, out, opts...)
	}
	var stream decode.Stream
	stream.Attach(in)
	if !readToEnd(&stream) {
		return original.UnmarshalRead(&stream, out, opts...)
	}
	text := stream.Buffered()
	done, problem := settings.Attempt(text, out, standardWith(opts))
	var err error
	if done {
		err = decodingError(problem, text, opts)
	} else {
		err = original.UnmarshalSecond(text, out, opts...)
	}
	stream.Consume(len(text))
	stream.Settle()
	return err
}

// maxHeld is how much input is gathered for the engine. A stream's buffer is then 4 MB long.
const maxHeld = 3<<20 - 256<<10

// readToEnd buffers all that the stream has, and reports whether that worked. It gives up on input
// that is too long. It also does so on input that is not JSON, so as not to wait for more of it than
// the standard package would.
// Most input comes quickly and ends soon, and is spared that check.
func readToEnd(stream *decode.Stream) bool {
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
