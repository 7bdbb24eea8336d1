// Package scan is the JSON grammar as plain functions over bytes.
//
// A function that fails returns the offset of the offending byte, or len(b) with UnexpectedEnd.
// The Go code defines every result. Vector kernels speed up the long cases, and leave errors
// and anything unusual to it.
package scan

// MaxDepth is the deepest nesting of arrays and objects that is accepted.
const MaxDepth = 10000

// Code says why a scan stopped.
type Code uint8

// The outcomes of a scan.
const (
	OK              Code = iota
	UnexpectedEnd        // the input ends inside a value
	InvalidChar          // a byte that cannot stand here
	InvalidEscape        // an unknown letter after a backslash
	InvalidUnicode       // \u without four hexadecimal digits
	ControlInString      // an unescaped byte below 0x20 in a string
	InvalidNumber        // a digit is missing from a number
	TooDeep              // more than MaxDepth open containers
	Trailing             // text after the document's value
)

// The wording follows sonic's where it has the same code, because programs match on it.
var messages = [...]string{
	OK:              "ok",
	UnexpectedEnd:   "eof",
	InvalidChar:     "invalid char",
	InvalidEscape:   "invalid escape char",
	InvalidUnicode:  "invalid unicode escape",
	ControlInString: "invalid char: control byte in string",
	InvalidNumber:   "invalid number format",
	TooDeep:         "recursion exceeded max depth",
	Trailing:        "invalid char after top-level value",
}

// Message describes c for an error message.
func (c Code) Message() string {
	if int(c) < len(messages) {
		return messages[c]
	}
	return "unknown error"
}

// IsSpace reports whether c is one of JSON's four space characters.
func IsSpace(c byte) bool {
	return c <= ' ' && uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\r')>>(c&63)&1 != 0
}

// SkipSpace returns the offset of the first byte at or after i that is not space, or len(b).
func SkipSpace(b []byte, i int) int {
	if i < len(b) && b[i] > ' ' {
		return i
	}
	return skipSpaceRun(b, i)
}

// TextEnd returns the offset after the last byte that is not space, or 0.
func TextEnd(b []byte) int {
	end := len(b)
	for end > 0 && IsSpace(b[end-1]) {
		end--
	}
	return end
}

// skipSpaceRun takes indentation a word at a time.
func skipSpaceRun(b []byte, i int) int {
	for uint(i) < uint(len(b)) && IsSpace(b[i]) {
		for i++; i+8 <= len(b) && b[i] == ' '; i += 8 {
			if other := Word(b, i) ^ (ones * ' '); other != 0 {
				i += FirstByte(other)
				break
			}
		}
	}
	return i
}
