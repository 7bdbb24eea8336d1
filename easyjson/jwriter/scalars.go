package jwriter

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// AppendBool appends true or false.
func AppendBool(b []byte, v bool) []byte {
	if v {
		return append(b, "true"...)
	}
	return append(b, "false"...)
}

// AppendInt appends n.
func AppendInt(b []byte, n int64) []byte { return number.AppendInt(b, n) }

// AppendUint appends n.
func AppendUint(b []byte, n uint64) []byte { return number.AppendUint(b, n) }

// AppendFloat32 appends f as [Writer.Float32] does.
func AppendFloat32(w *Writer, b []byte, f float32) []byte {
	if abs := float32(math.Abs(float64(f))); abs < 1e6 && (abs >= 1e-4 || abs == 0) {
		return number.AppendFloat(b, float64(f), 32)
	}
	return w.appendExponential(b, float64(f), 32)
}

// AppendFloat64 appends f as [Writer.Float64] does.
func AppendFloat64(w *Writer, b []byte, f float64) []byte {
	// In this range %g writes no exponent, and so agrees with encoding/json.
	if abs := math.Abs(f); abs < 1e6 && (abs >= 1e-4 || abs == 0) {
		return number.AppendFloat(b, f, 64)
	}
	return w.appendExponential(b, f, 64)
}

func (w *Writer) appendExponential(b []byte, f float64, bits int) []byte {
	if !w.checkFinite(f) {
		return b
	}
	return strconv.AppendFloat(b, f, 'e', -1, bits)
}

func (w *Writer) checkFinite(f float64) bool {
	finite := math.Abs(f) <= math.MaxFloat64
	if !finite {
		w.fail(fmt.Errorf("json: unsupported value: %v", f))
	}
	return finite
}

// shortString is the longest string that is checked and copied as words. That is done in
// appendString itself, because one more call for each string would slow encoding by about 8%.
const shortString = 48

// AppendString appends s as [Writer.String] does.
func AppendString(w *Writer, b []byte, s string) []byte { return w.appendString(b, s, headroom) }

// appendString starts a new chunk unless b has the given room, which holds a short string. A hand-written
// method needs no more than that, so a small value of its own fits the small first chunk.
func (w *Writer) appendString(b []byte, s string, room int) []byte {
	n, at := len(s), len(b)
	if n > shortString || cap(b)-at < room {
		return w.appendEscaped(b, s, room)
	}
	to := (*[shortString + 2]byte)(b[at : at+shortString+2])
	var stops uint64
	switch {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			word := scan.TextWord(s, i)
			stops |= scan.QuoteStops(word)
			binary.LittleEndian.PutUint64(to[1+i:], word)
		}
		word := scan.TextWord(s, n-8)
		stops |= scan.QuoteStops(word)
		binary.LittleEndian.PutUint64(to[n-7:], word)
	case n >= 4:
		first, last := binary.LittleEndian.Uint32([]byte(s[:4])), binary.LittleEndian.Uint32([]byte(s[n-4:]))
		stops = scan.QuoteStops(uint64(first)<<32 | uint64(last))
		binary.LittleEndian.PutUint32(to[1:], first)
		binary.LittleEndian.PutUint32(to[n-3:], last)
	case n > 0:
		const plain = 'a' * 0x0101010101 << 24
		first, middle, last := s[0], s[n/2], s[n-1]
		stops = scan.QuoteStops(plain | uint64(first) | uint64(middle)<<8 | uint64(last)<<16)
		to[1], to[1+n/2], to[n] = first, middle, last
	}
	if stops != 0 {
		return w.appendEscaped(b, s, room)
	}
	to[0], to[n+1] = '"', '"'
	return b[:at+n+2]
}

const alwaysEscaped = scan.EscapeSeparators | scan.EscapeInvalid

func (w *Writer) appendEscaped(b []byte, s string, room int) []byte {
	flags := alwaysEscaped | scan.EscapeHTML
	if w.NoEscapeHTML {
		flags = alwaysEscaped
	}
	b = w.ensure(b, len(s)+len(s)/8+room)
	out := appendQuoted(b, s, flags)
	if len(out)-len(b) > len(s)+len(`""`) && hasShortEscape(s) {
		return append(out[:len(b)], lengthenEscapes(string(out[len(b):]))...)
	}
	return out
}

// appendQuoted is scan.AppendQuoted, whose kernel copies whole vectors, and with them what follows s in
// memory. That may be another call's text, so it must not stay in the spare capacity.
func appendQuoted(b []byte, s string, flags scan.QuoteFlags) []byte {
	b = scan.AppendQuoted(b, s, flags)
	if spare := b[len(b):cap(b)]; len(spare) >= longestScribble {
		*(*[longestScribble]byte)(spare) = [longestScribble]byte{} // without a call
	} else {
		clear(spare)
	}
	return b
}

func hasShortEscape(s string) bool {
	for {
		piece := s[:min(len(s), bulk.Piece)]
		if strings.IndexByte(piece, '\b') >= 0 || strings.IndexByte(piece, '\f') >= 0 {
			return true
		}
		if s = s[len(piece):]; s == "" {
			return false
		}
		bulk.Yield()
	}
}

// lengthenEscapes rewrites the two short escapes that easyjson does not use.
func lengthenEscapes(quoted string) string {
	return strings.NewReplacer(`\\`, `\\`, `\b`, `\u0008`, `\f`, `\u000c`).Replace(quoted)
}

// AppendBase64 appends data as [Writer.Base64Bytes] does.
func AppendBase64(w *Writer, b, data []byte) []byte {
	b = w.ensure(b, base64.StdEncoding.EncodedLen(len(data))+headroom)
	if data == nil {
		return append(b, "null"...)
	}
	return append(base64.StdEncoding.AppendEncode(append(b, '"'), data), '"')
}
