// This file reads a stream token by token.

package tokens

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"

	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/text/scan"
)

// Token returns the next token, as [encoding/json.Decoder.Token] does: a
// [json.Delim], bool, float64, [json.Number], string or nil. It returns io.EOF at the end.
func (d *Decoder) Token() (json.Token, error) {
	d.pacer.beginCall()
	if s := d.heir(); s != nil {
		return s.token()
	}
	if d.ended {
		if d.lazyFiller {
			return nil, io.EOF
		}
		return d.handOver(nil, false).token()
	}
	if c := d.stream.Ready(); c != 0 && c == d.at.Separator() {
		d.passSeparator()
	}
	c, err := d.stream.Ready(), error(nil)
	if c == 0 {
		if c, err = d.peek(); c != 0 && c == d.at.Separator() {
			d.passSeparator()
			c, err = d.peek()
		}
	}
	switch {
	case c == '"' && (d.at.TakesKey() || d.at.TakesValue()):
		return d.string()
	case d.isCleanEnd(err):
		return nil, io.EOF
	case err != nil:
	case c != 0 && c == d.at.Closer():
		d.consume(1)
		d.at.Close()
		d.stream.Settle()
		return json.Delim(c), nil
	case c == '[' || c == '{':
		if d.at.TakesValue() && d.at.Depth() < scan.MaxDepth {
			d.open(c)
			return json.Delim(c), nil
		}
	case c == ']' || c == '}' || c == ',' || c == ':':
	case d.at.TakesValue():
		return d.scalar()
	}
	return d.handOver(err, false).token()
}

// peek returns the first byte of the next token.
func (d *Decoder) peek() (byte, error) {
	before := d.stream.Offset()
	c, err := d.stream.Peek()
	d.filler += d.stream.Offset() - before
	if err == nil {
		d.passedFiller()
	} else {
		d.stream.Settle()
	}
	return c, err
}

// passedFiller notes that the stream has passed space or a separator on the way to a token.
func (d *Decoder) passedFiller() {
	if !d.lazyFiller {
		d.filler = 0
		d.pacer.passedToken()
	}
}

// consume passes a token of n bytes.
func (d *Decoder) consume(n int) {
	d.stream.Consume(n)
	d.filler = 0
	d.pacer.passedToken()
}

func (d *Decoder) passSeparator() {
	d.stream.Consume(1)
	d.filler++
	d.passedFiller()
	d.at.PassSeparator()
	d.separatorEnd = d.stream.Offset()
}

func (d *Decoder) open(bracket byte) {
	d.consume(1)
	d.at.Open(bracket)
}

// passScalar passes a key or a scalar of n bytes.
func (d *Decoder) passScalar(n int) {
	d.consume(n)
	d.scanned += int64(n)
	d.at.PassValue()
}

// string is scalar for a string. Most tokens are short and plain ones.
func (d *Decoder) string() (json.Token, error) {
	buffered := d.stream.Buffered()
	quote := scan.PlainEnd(buffered, 1)
	if quote == 0 || quote+1 == len(buffered) {
		return d.scalar()
	}
	d.passScalar(quote + 1)
	return d.boxes.Text("", buffered[1:quote]), nil
}

func (d *Decoder) scalar() (json.Token, error) {
	text, problem, err := d.next()
	if problem != nil || err != nil {
		return d.handOver(err, true).token()
	}
	d.passScalar(len(text))
	token, ok := d.box(text)
	if !ok {
		offset := int64(len(text)) + 1
		if d.settings.Schema.PathsFromRoot {
			offset = d.stream.Offset()
		}
		token, err = nil, &json.UnmarshalTypeError{Value: "number " + string(text), Type: reflect.TypeFor[float64](), Offset: offset}
	}
	d.stream.Settle()
	return token, err
}

// More reports whether the open array or object, or the stream, has another element.
func (d *Decoder) More() bool {
	d.pacer.beginCall()
	if s := d.heir(); s != nil {
		return s.more()
	}
	if d.ended && d.lazyFiller && d.pacer == nil {
		return false
	}
	c, err := d.stream.Ready(), error(nil)
	if c == 0 {
		c, err = d.peek()
	}
	if err == nil {
		d.filler = 0 // from now on the offset is that of the next token
	}
	isCloser := c == ']' || c == '}'
	switch {
	case !d.lazyFiller, d.ended: // an error is dropped; after the end it reads again, although Decode never will
		return err == nil && !isCloser
	case d.isCleanEnd(err):
		d.ended = true
		return false
	case err != nil, isCloser && c != d.at.Closer(), !isCloser && d.at.Separator() != 0 && c != d.at.Separator():
		return d.handOver(err, false).More()
	case d.pacer != nil && (c == ',' || c == ':') && c != d.at.Separator(): // there More reads past a stray one too
		return d.handOver(nil, false).More()
	case c == d.at.Separator(): // there More looks past it, and remembers what is wrong
		if after, err := d.stream.PeekPast(1); err != nil || strings.IndexByte("]},:", after) >= 0 || d.at.Place == cursor.AfterMember && after != '"' {
			return d.handOver(err, false).More()
		}
	}
	return !isCloser
}
