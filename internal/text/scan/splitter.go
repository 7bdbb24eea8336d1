package scan

import "github.com/machjson/machjson/internal/text/cursor"

// A Splitter finds the end of one value in a buffer that grows, and validates it on the way.
// Its cost is linear in the value's length however small the reads are. The zero value is ready.
type Splitter struct {
	// ExpectsCut says that the buffer probably lacks the end of the value. It changes only the speed.
	ExpectsCut bool

	pos      int           // everything before it is valid
	at       cursor.Cursor // at pos, or after the string that pos is in
	inString bool
	digits   int // if above pos: the number at pos was cut off here, in a run of digits
	tries    int // how often this Scan may still run the kernel in vain
}

// The kernel is tried on each container, and fails on those that the buffer cuts off, at the
// price of a pass over the new bytes. maxTries bounds that waste in deep documents.
const maxTries = 8

// Reset prepares s for the next value.
func (s *Splitter) Reset() { *s = Splitter{at: cursor.Cursor{Outer: s.at.Outer[:0]}} }

// Scan continues the search. b starts at the value, or at space before it, and extends the b of
// the last call. UnexpectedEnd asks for more input; after any other result s must be Reset.
// atEOF says that no more input will come, which completes a top-level number.
func (s *Splitter) Scan(b []byte, atEOF bool) (end int, code Code) {
	s.tries = maxTries
	for {
		if s.inString {
			end, code = s.finishString(b)
		} else if s.pos = SkipSpace(b, s.pos); s.pos < len(b) {
			end, code = s.token(b, atEOF)
		} else {
			return len(b), UnexpectedEnd
		}
		if code != OK {
			return end, code
		}
		if s.pos = end; s.at.Place == cursor.Top && !s.inString {
			return end, OK
		}
	}
}

// Place returns where in the grammar the fault lies that Scan has reported.
func (s *Splitter) Place() cursor.Place {
	if s.inString {
		return cursor.InString
	}
	return s.at.Place
}

// token takes the token at s.pos, or just the opening quote of a string.
func (s *Splitter) token(b []byte, atEOF bool) (end int, code Code) {
	switch c := b[s.pos]; {
	case c == '"' && (s.at.TakesKey() || s.at.TakesValue()):
		s.inString = true
		s.at.PassValue()
	case c == 0: // the cursor's way to say that it takes no separator, or no closer
		return s.pos, InvalidChar
	case c == s.at.Separator():
		s.at.PassSeparator()
	case c == s.at.Closer():
		s.at.Close()
	case !s.at.TakesValue():
		return s.pos, InvalidChar
	case c == '[' || c == '{':
		return s.container(b)
	default:
		return s.scalar(b, atEOF)
	}
	return s.pos + 1, OK
}

// container takes all of the container at s.pos if the kernel can, and else its bracket.
func (s *Splitter) container(b []byte) (end int, code Code) {
	if s.at.Depth() >= MaxDepth {
		return s.pos, TooDeep
	}
	if useKernels() && s.tries > 0 {
		if s.mayClose(b) {
			if end, ok := tryContainer(b, s.pos, s.at.Depth()); ok {
				s.at.PassValue()
				return end, OK
			}
		}
		s.tries--
	}
	s.at.Open(b[s.pos])
	return s.pos + 1, OK
}

// mayClose reports whether the container at s.pos is worth validating whole. Once there is reason to
// doubt that, matching its brackets first pays, since it is several times as fast.
func (s *Splitter) mayClose(b []byte) bool {
	if s.tries == maxTries && !s.ExpectsCut {
		return true
	}
	_, code := looseContainer(b, s.pos+1)
	return code == OK
}

// scalar scans a cut-off number again from its start, but not while it only gains digits.
func (s *Splitter) scalar(b []byte, atEOF bool) (end int, code Code) {
	if s.digits > s.pos && !atEOF {
		if s.digits = skipDigits(b, s.digits); s.digits == len(b) {
			return len(b), UnexpectedEnd
		}
	}
	s.digits = 0
	if end, code = Scalar(b, s.pos); code != OK {
		return end, code
	}
	if end == len(b) && isDigit(b[end-1]) && !atEOF {
		if end-s.pos > len("-0") { // a digit after a leading zero would end the number
			s.digits = end
		}
		return end, UnexpectedEnd
	}
	s.at.PassValue()
	return end, OK
}

func (s *Splitter) finishString(b []byte) (end int, code Code) {
	end, _, code = stringAfter(b, s.pos, s.pos+shortString)
	switch code {
	case OK:
		s.inString = false
	case UnexpectedEnd:
		s.pos = lastWholeEscape(b, s.pos)
	default:
	}
	return end, code
}

// lastWholeEscape returns len(b), or the start of an escape that the end of b cuts off.
// b[from:] is a valid part of a string's body.
func lastWholeEscape(b []byte, from int) int {
	for i := len(b) - 1; i >= max(from, len(b)-len(`\u000`)); i-- {
		if b[i] != '\\' {
			continue
		}
		if _, code := escape(b, i); code == UnexpectedEnd && !isEscaped(b, from, i) {
			return i
		}
		break
	}
	return len(b)
}

// isEscaped reports whether an odd number of backslashes in b[from:i] stands before b[i].
func isEscaped(b []byte, from, i int) bool {
	start := i
	for start > from && b[start-1] == '\\' {
		start--
	}
	return (i-start)%2 == 1
}
