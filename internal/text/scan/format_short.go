// This file compacts documents so short that calling a kernel would cost more than reading them.

package scan

const (
	// ShortRoom is the space that CompactShort needs.
	ShortRoom = 64

	// shortDocument is the length from which the kernels are faster. It also keeps the open containers
	// within the bits of one word.
	shortDocument = 48
)

// inPlainString marks the bytes that a string may hold and that no option escapes.
var inPlainString = func() (table [256]bool) {
	for c := byte(' '); c <= '~'; c++ {
		table[c] = c != '"' && c != '\\' && !isHTML(c)
	}
	return table
}()

// CompactShort writes to room what [Compact] would append for src under any options, and returns
// its length. It checks as it copies, in one pass. It returns zero for an invalid document, and also
// for one that is long or whose strings are not plain ASCII. room must not overlap src.
func CompactShort(room *[ShortRoom]byte, src []byte) (n int) {
	if len(src) > shortDocument {
		return 0
	}
	const inObject = 1
	open := uint64(1) // a bit for each open container, under a leading 1
	expected := wantValue
	for i := 0; i < len(src); i++ {
		c := src[i]
		room[n&(ShortRoom-1)] = c
		n++
		kind := tokenKinds[c] & expected
		switch {
		case kind&(wantKey|wantString) != 0:
			for i++; i < len(src) && inPlainString[src[i]]; i, n = i+1, n+1 {
				room[n&(ShortRoom-1)] = src[i]
			}
			if i >= len(src) || src[i] != '"' {
				return 0
			}
			room[n&(ShortRoom-1)] = '"'
			n++
			expected = wantEnd
			if kind == wantKey {
				expected = wantColon
			}
		case kind == wantColon:
			expected = wantValue
		case kind == wantComma && open != 1:
			expected = wantValue
			if open&inObject != 0 {
				expected = wantKey
			}
		case kind == wantOpener && c == '{':
			open, expected = open<<1|inObject, wantKey|wantCloser
		case kind == wantOpener:
			open, expected = open<<1, wantValue|wantCloser
		case kind == wantCloser && open != 1 && c == ']'|byte(open&inObject)<<5:
			open, expected = open>>1, wantEnd
		case kind == wantScalar:
			end, code := Scalar(src, i)
			if code != OK {
				return 0
			}
			for ; i+1 < end; i, n = i+1, n+1 {
				room[n&(ShortRoom-1)] = src[i+1]
			}
			expected = wantEnd
		case IsSpace(c):
			n--
		default:
			return 0
		}
	}
	if open != 1 || expected != wantEnd {
		return 0
	}
	return n
}

// The tokens that CompactShort may want next.
const (
	wantKey uint8 = 1 << iota
	wantString
	wantScalar
	wantOpener
	wantColon
	wantComma
	wantCloser

	wantValue = wantString | wantScalar | wantOpener
	wantEnd   = wantComma | wantCloser
)

// tokenKinds gives the tokens that can start with a byte.
var tokenKinds = [256]uint8{
	'"': wantKey | wantString, ':': wantColon, ',': wantComma,
	'{': wantOpener, '[': wantOpener, '}': wantCloser, ']': wantCloser,
	't': wantScalar, 'f': wantScalar, 'n': wantScalar, '-': wantScalar,
	'0': wantScalar, wantScalar, wantScalar, wantScalar, wantScalar, wantScalar, wantScalar, wantScalar, wantScalar, wantScalar,
}
