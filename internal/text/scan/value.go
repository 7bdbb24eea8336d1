package scan

import (
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/cursor"
)

// Valid reports whether b is one JSON value, with optional space around it.
func Valid(b []byte) bool {
	if startsBadly(b) || isUnclosed(b, 0) {
		return false
	}
	_, code := Document(b)
	return code == OK
}

// LooksBroken reports whether the first and the last byte of b rule out that it is one value,
// as they do for most text that is cut off or is no JSON at all.
func LooksBroken(b []byte) bool { return startsBadly(b) || isUnclosed(b, 0) }

func startsBadly(b []byte) bool { return len(b) == 0 || !mayStartText[b[0]] }

// isUnclosed reports whether a container opens at b[i] that the last byte, apart from space, cannot close.
func isUnclosed(b []byte, i int) bool {
	return opensContainer(b, i) && b[TextEnd(b)-1] != b[i]+2 // the closer, in ASCII
}

var mayStartText = [256]bool{
	' ': true, '\t': true, '\n': true, '\r': true, '{': true, '[': true, '"': true, 't': true, 'f': true, 'n': true,
	'-': true, '0': true, true, true, true, true, true, true, true, true, true,
}

// IsSurelyValid is [Valid] for a caller that goes on to look for the fault. It asks only the
// kernels, so false says nothing about the text.
func IsSurelyValid(b []byte) bool {
	i := SkipSpace(b, 0)
	if isShort(b, i) && validateShortKernel(b, i) == len(b) {
		return true
	}
	if !useKernels() || !opensContainer(b, i) || isUnclosed(b, i) {
		return false
	}
	ok, _ := tryDocument(b, i)
	return ok
}

// Document validates that b is one value with only space around it. On success pos is len(b).
func Document(b []byte) (pos int, code Code) {
	if IsSurelyValid(b) {
		return len(b), OK
	}
	if pos, code = Value(b, 0, 0); code != OK {
		return pos, code
	}
	if pos = SkipSpace(b, pos); pos < len(b) {
		return pos, Trailing
	}
	return pos, OK
}

// Value skips space at b[i], validates one value and returns the offset just past it.
// depth is the number of containers that are already open around the value.
func Value(b []byte, i, depth int) (end int, code Code) {
	end, code, _ = Examine(b, i, depth)
	return end, code
}

// Examine is [Value] that also says where in the grammar a fault lies. Where a value is due in a
// container, or a key, it does not tell the first from the later ones, nor arrays from objects.
func Examine(b []byte, i, depth int) (end int, code Code, at cursor.Place) {
	i = SkipSpace(b, i)
	if isShort(b, i) && depth <= MaxDepth-shortValue {
		if end := validateShortKernel(b, i); end != 0 {
			return end, OK, cursor.Top
		}
	}
	if useKernels() && opensContainer(b, i) {
		if end, ok := tryContainer(b, i, depth); ok {
			return end, OK, cursor.Top
		}
	}
	return valueGo(b, i, depth)
}

// isShort reports whether b[i:] is text for validateShortKernel.
func isShort(b []byte, i int) bool {
	return len(b)-i <= shortValue && useKernels() && opensContainer(b, i)
}

func opensContainer(b []byte, i int) bool { return uint(i) < uint(len(b)) && b[i]|0x20 == '{' }

// FindFault is [Examine] without the kernels, for text that is known to be wrong.
func FindFault(b []byte, i, depth int) (end int, code Code, at cursor.Place) {
	return valueGo(b, i, depth)
}

// valueGo keeps the open containers as bits of one word, under a leading 1, and calls itself
// when that is full. The gotos are the edges of the grammar.
func valueGo(b []byte, i, depth int) (end int, code Code, at cursor.Place) {
	const inObject = 1
	open := uint64(1)

value:
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) {
		return len(b), UnexpectedEnd, at
	}
	switch c := b[i]; {
	case c == '"':
		if i, _, code = String(b, i); code != OK {
			return i, code, cursor.InString
		}
	case c <= '9' && c >= '-' && c != '.' && c != '/':
		i, code = Number(b, i)
	case c|0x20 == '{':
		if depth >= MaxDepth {
			return i, TooDeep, at
		}
		if open>>63 != 0 {
			i, code, at = valueGo(b, i, depth)
			break
		}
		at = cursor.BeforeElement
		if i = SkipSpace(b, i+1); i < len(b) && b[i] == c+2 {
			i++
			break
		}
		depth++
		open <<= 1
		if c == '[' {
			goto value
		}
		open |= inObject
		goto key
	case i+5 <= len(b) && (string(b[i:i+4]) == "null" || string(b[i:i+4]) == "true"):
		i += 4
	case i+5 <= len(b) && string(b[i:i+5]) == "false":
		i += 5
	default:
		i, code = Scalar(b, i)
	}
	if code != OK {
		return i, code, at
	}

	for open != 1 {
		if i = SkipSpace(b, i); uint(i) < uint(len(b)) && b[i] == ',' {
			i++
			if open&inObject == 0 {
				goto value
			}
			goto key
		}
		if uint(i) >= uint(len(b)) || b[i] != ']'|byte(open&inObject)<<5 {
			return misplaced(b, i, [...]cursor.Place{cursor.AfterElement, inObject: cursor.AfterMember}[open&inObject])
		}
		i++
		depth--
		open >>= 1
	}
	return i, OK, at

key:
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) || b[i] != '"' {
		return misplaced(b, i, cursor.BeforeKey)
	}
	if i, _, code = String(b, i); code != OK {
		return i, code, cursor.InString
	}
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) || b[i] != ':' {
		return misplaced(b, i, cursor.AfterKey)
	}
	i++
	goto value
}

// misplaced is the result for a byte, or the end of b, that cannot stand at its place.
func misplaced(b []byte, i int, at cursor.Place) (int, Code, cursor.Place) {
	i, code := failAt(b, i, InvalidChar)
	return i, code, at
}

// Unfinished returns the start of the number, literal, escape or character that b ends in the middle
// of, or of a few bytes more. b is valid so far, and leads to the given place.
func Unfinished(b []byte, at cursor.Place) int {
	i := len(b)
	if at == cursor.InString {
		for i > 0 && i > len(b)-(utf8.UTFMax-1) && b[i-1] >= utf8.RuneSelf {
			i--
		}
		return min(i, lastWholeEscape(b, 0))
	}
	for at.TakesValue() && i > 0 && !IsSpace(b[i-1]) && b[i-1] != '[' && b[i-1] != ',' && b[i-1] != ':' {
		i--
	}
	return i
}
