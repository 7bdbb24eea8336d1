// This file decodes strings, and the types that are written as text.

package decode

import (
	"encoding/base64"
	"encoding/binary"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// frozen returns b as a string. Nothing may write to b afterwards.
func frozen(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// own returns a piece of the input as a string that outlives the call.
func (s *State) own(text []byte, i int) string {
	if len(text) > 0 && s.opts&Borrow != 0 {
		return frozen(text)
	}
	return s.Keep(text, i)
}

// Keep returns a copy of text. The input has been read up to i.
func (s *State) Keep(text []byte, i int) string {
	if len(text) == 0 {
		return ""
	}
	return frozen(s.Bytes.Clone(text, len(s.src)-i))
}

// literal scans the string at i. verbatim says that its text is its body.
func (s *State) literal(i int) (body []byte, verbatim bool, end int) {
	const quickToCheck = 128
	if end = s.knownEnd; i == s.knownStart && uint(end-i-len(`""`)) < quickToCheck && scan.IsPlain(s.src, i+1, end-1) {
		return s.src[i+1 : end-1 : end-1], true, end
	}
	end, flags, code := scan.String(s.src, i)
	if code != scan.OK {
		return nil, false, Stop
	}
	body = s.src[i+1 : end-1 : end-1]
	return body, flags == 0 || flags&scan.Escaped == 0 && (s.opts&FixUTF8 == 0 || scan.ValidUTF8(body)), end
}

// unquote appends the text of the string whose quote is at i.
func (s *State) unquote(dst, body []byte, i int) (text []byte, ok bool) {
	text, lone := scan.Unquote(dst, body, s.opts&FixUTF8 != 0)
	if lone >= 0 && s.opts&RejectSurrogate != 0 {
		s.fail(&Problem{Cause: Syntax, Code: scan.InvalidUnicode, Start: i + 1 + lone, End: i + 1 + lone})
		return nil, false
	}
	return text, true
}

// shortString is the longest text that string reads by itself. A longer one repays a kernel.
const shortString = 32

func (s *State) string(p *string, i int) int {
	if i >= len(s.src)-shortString || s.Bytes.Room() < shortString || s.opts&Borrow != 0 {
		return s.plainString(p, i)
	}
	// Each word is copied before it is searched. What lies beyond the quote stays free space.
	from := (*[shortString]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.src)), i+1)) // within src, by the test above
	to := (*[shortString]byte)(s.Bytes.Peek())                                             // likewise within the block
	for n := 0; n <= shortString-8; n += 8 {
		word := binary.LittleEndian.Uint64(from[n:])
		binary.LittleEndian.PutUint64(to[n:], word)
		stops := scan.StringStops(word) | word&highBits
		if stops == 0 {
			continue
		}
		n += scan.FirstByte(stops)
		if to[n%shortString] != '"' {
			break
		}
		s.Bytes.Cur += uintptr(n)
		*(*layout.String)(unsafe.Pointer(p)) = layout.String{Data: unsafe.Pointer(to), Len: n}
		return i + n + len(`""`)
	}
	return s.anyString(p, i)
}

const highBits = 0x8080808080808080

// plainString is string without the single pass.
func (s *State) plainString(p *string, i int) int {
	end := scan.PlainEnd(s.src, i+1)
	if end == 0 {
		return s.anyString(p, i)
	}
	*p = s.own(s.src[i+1:end], i)
	return end + 1
}

// anyString is string for all that its short ways decline.
func (s *State) anyString(p *string, i int) int {
	body, verbatim, end := s.literal(i)
	switch {
	case verbatim:
		*p = s.own(body, i)
	case end != Stop:
		text, ok := s.unquote(s.Bytes.Spare(len(body), len(s.src)-i), body, i)
		if !ok {
			return Stop
		}
		*p = frozen(s.Bytes.Keep(text))
	}
	return end
}

// transient returns the text of the string at i, good until the next call.
func (s *State) transient(i int) (text []byte, end int) {
	if quote := scan.PlainEnd(s.src, i+1); quote != 0 {
		return s.src[i+1 : quote], quote + 1
	}
	text, verbatim, end := s.literal(i)
	if verbatim || end == Stop {
		return text, end
	}
	text, ok := s.unquote(s.Scratch[:0], text, i)
	if !ok {
		return nil, Stop
	}
	s.Scratch = text
	return text, end
}

// numberText fills a json.Number from a number, or from a string that holds one.
func (s *State) numberText(n *plan.Node, p *string, i int) int {
	if s.src[i] != '"' {
		end := ended(scan.Number(s.src, i))
		if end != Stop {
			*p = s.own(s.src[i:end], i)
		}
		return end
	}
	text, end := s.transient(i)
	if end == Stop {
		return Stop
	}
	if ended(scan.Number(text, 0)) == len(text) && !s.schema.StrictForms {
		*p = frozen(s.Bytes.Clone(text, len(s.src)-i)) // text may lie in scratch space, so it is never borrowed
		return end
	}
	problem := Problem{Cause: NotNumber, Type: n.Type, Start: i, End: end}
	if s.schema.GoesOnAfterMethods {
		return s.note(problem)
	}
	return s.fail(&problem)
}

func (s *State) base64(n *plan.Node, p *[]byte, i int) int {
	text, end := s.transient(i)
	if end == Stop {
		return Stop
	}
	data := []byte{}
	if size := base64.StdEncoding.DecodedLen(len(text)); size > 0 {
		data = s.Bytes.Spare(size, len(s.src)-i)
	}
	data, err := scan.DecodeBase64(data, text)
	switch {
	case s.schema.StrictForms && base64.StdEncoding.EncodedLen(len(data)) != len(text): // it allows no line breaks
		return Stop
	case err != nil:
		return s.note(Problem{Cause: Base64, Type: n.Type, Err: err, Start: i, End: end})
	case s.schema.ReusesBytes && cap(*p) > 0 && cap(*p) >= len(data): // only now, so that an error leaves the array alone
		s.beforeReusing(*p)
		*p = bulk.Append((*p)[:0], data)
	case len(data) == 0:
		*p = []byte{}
	default:
		*p = s.Bytes.Keep(data)
	}
	return end
}

// raw does what the UnmarshalJSON of a raw message does.
func (s *State) raw(n *plan.Node, p *[]byte, i int) int {
	end := s.inspect(i, s.span(i))
	if end == Stop {
		return Stop
	}
	switch text := s.src[i:end:end]; {
	case n.Op == plan.BorrowedRaw && s.opts&Borrow != 0:
		*p = text
	case n.Op == plan.Raw && cap(*p) >= len(text):
		s.beforeReusing(*p)
		if s.preserved != nil {
			text = (*s.preserved)[i:end] // Copy could not cope with every overlap
		}
		*p = (*p)[:len(text)]
		bulk.Copy(*p, text)
	default:
		*p = s.Bytes.Clone(text, len(s.src)-i)
	}
	return end
}
