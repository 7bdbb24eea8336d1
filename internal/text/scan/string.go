package scan

// StringFlags says what a string literal holds.
type StringFlags uint8

// What String can find.
const (
	Escaped  StringFlags = 1 << iota // at least one backslash
	NonASCII                         // no backslash, and at least one byte above 0x7f
)

// String validates the literal whose opening quote is b[i] and returns the offset past its
// closing quote. It checks escapes and control bytes, but not UTF-8. It does not look at b[i], so that
// may also be the last of the plain bytes that the caller has passed itself.
func String(b []byte, i int) (end int, f StringFlags, code Code) {
	i++
	short := i + shortString
	for ; i < short && i+8 <= len(b); i += 8 { // most strings end in this loop
		w := Word(b, i)
		if stops := StringStops(w) | w&marks; stops != 0 {
			if i += FirstByte(stops); b[i] == '"' {
				return i + 1, 0, OK
			}
			break
		}
	}
	return stringAfter(b, i, short)
}

// shortString is how many plain bytes of a string Go takes before it calls a kernel.
const shortString = 32

// stringAfter is String from any offset i in the body that is not inside an escape. It calls no
// kernel before the offset short.
func stringAfter(b []byte, i, short int) (end int, f StringFlags, code Code) {
	var seen uint64
	for {
		switch {
		case i >= short && i < len(b) && useKernels():
			at, found, nonASCII := findStringStopKernel(b, i)
			if nonASCII != 0 {
				seen = marks
			}
			if i = at; !found || i >= len(b) {
				continue
			}
		case i+8 <= len(b):
			w := Word(b, i)
			m := StringStops(w)
			seen |= w & (m ^ (m - 1))
			if m == 0 {
				i += 8
				continue
			}
			i += FirstByte(m)
		default:
			for ; i < len(b) && b[i] >= ' ' && b[i] != '"' && b[i] != '\\'; i++ {
				seen |= uint64(b[i])
			}
			if i >= len(b) {
				return len(b), f, UnexpectedEnd
			}
		}
		switch b[i] {
		case '"':
			if f == 0 && seen&marks != 0 {
				f = NonASCII
			}
			return i + 1, f, OK
		case '\\':
			if f == 0 && useKernels() {
				if end, ok := tryString(b, i); ok {
					return end, Escaped, OK
				}
			}
			f = Escaped
			for i < len(b) && b[i] == '\\' {
				if i, code = escape(b, i); code != OK {
					return i, f, code
				}
			}
			short = i + shortString
		default:
			return i, f, ControlInString
		}
	}
}

// tryString lets the kernel validate the rest of a string. A false ok says nothing about the text.
func tryString(b []byte, i int) (end int, ok bool) {
	var c carried
	for ; i < len(b); i, ok = validateStringKernel(&c, b, i) {
		if ok {
			return i + 1, true
		}
	}
	return 0, false
}

// escape validates the escape whose backslash is b[i].
func escape(b []byte, i int) (end int, code Code) {
	if i+1 < len(b) && unescaped[b[i+1]] != 0 {
		return i + 2, OK
	}
	if i+1 >= len(b) || b[i+1] != 'u' {
		return failAt(b, i+1, InvalidEscape)
	}
	if i+6 <= len(b) {
		if h := b[i+2 : i+6]; hexDigits[h[0]]&hexDigits[h[1]]&hexDigits[h[2]]&hexDigits[h[3]] != 0 {
			return i + 6, OK
		}
	}
	i += 2
	for i < len(b) && hexDigits[b[i]] != 0 {
		i++
	}
	return failAt(b, i, InvalidUnicode)
}

// unescaped maps the letter of a two-byte escape to its value.
var unescaped = [256]byte{
	'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t',
}

var hexDigits = [256]byte{
	'0': 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
	'A': 1, 1, 1, 1, 1, 1,
	'a': 1, 1, 1, 1, 1, 1,
}
