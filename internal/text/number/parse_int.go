package number

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A Status is the outcome of parsing a number.
type Status uint8

// With Invalid, the end that is returned is the offset of the offending byte. With the others it
// is just past the literal.
const (
	OK         Status = iota
	Invalid           // not a JSON number
	NotInteger        // has a fraction or an exponent
	Range             // does not fit the type
)

// maxExactDigits is the number of decimal digits that always fit in a uint64.
const maxExactDigits = 19

// ParseInt parses the JSON number at b[i] as an int64.
func ParseInt(b []byte, i int) (v int64, end int, s Status) {
	if i < len(b) && b[i] == '-' {
		magnitude, end, s := parseMagnitude(b, i+1)
		if magnitude > 1<<63 {
			return 0, end, Range
		}
		return -int64(magnitude), end, s
	}
	magnitude, end, s := parseMagnitude(b, i)
	if magnitude > math.MaxInt64 {
		return 0, end, Range
	}
	return int64(magnitude), end, s
}

// ParseUint parses the JSON number at b[i] as a uint64. As in strconv, even -0 is out of range.
func ParseUint(b []byte, i int) (v uint64, end int, s Status) {
	if i < len(b) && b[i] == '-' {
		if _, end, s = parseMagnitude(b, i+1); s == OK {
			s = Range
		}
		return 0, end, s
	}
	return parseMagnitude(b, i)
}

// parseMagnitude parses a number without a sign. The value is zero unless the status is OK.
func parseMagnitude(b []byte, start int) (v uint64, end int, s Status) {
	if !isDigitAt(b, start) {
		return 0, start, Invalid
	}
	v, end = uint64(b[start]-'0'), start+1
	if v != 0 && isDigitAt(b, end) {
		v, end = accumulate(b, end, v)
	}
	if end < len(b) && (b[end] == '.' || b[end]|0x20 == 'e') {
		if _, _, end, s = parseDecimal(b, start); s == Invalid {
			return 0, end, Invalid
		}
		return 0, end, NotInteger
	}
	if digits := b[start:end]; len(digits) > maxExactDigits {
		const largest = "18446744073709551615"
		if len(digits) > len(largest) || string(digits) > largest {
			return 0, end, Range
		}
	}
	return v, end, OK
}

func isDigitAt(b []byte, i int) bool { return uint(i) < uint(len(b)) && b[i]-'0' <= 9 }

var smallPow10 = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// accumulate appends the run of digits at b[i] to v, eight at a time. Overflow wraps around.
func accumulate(b []byte, i int, v uint64) (sum uint64, end int) {
	for ; len(b) >= 8 && i < len(b); i += 8 {
		var digits uint64
		if i+8 <= len(b) {
			digits = binary.LittleEndian.Uint64(b[i:i+8]) ^ asciiZeros
		} else { // the last word overlaps bytes that are done, and zeros take their place
			digits = binary.LittleEndian.Uint64(b[len(b)-8:])>>uint(8*(i+8-len(b))) ^ asciiZeros
		}
		if others := nonDigits(digits); others != 0 {
			n := bits.TrailingZeros64(others) >> 3 & 7
			return v*smallPow10[n] + joinDigits(digits<<8<<(56-8*n)), i + n
		}
		v = v*1e8 + joinDigits(digits)
	}
	for ; isDigitAt(b, i); i++ {
		v = v*10 + uint64(b[i]-'0')
	}
	return v, i
}

// nonDigits sets the top bit of each byte that is above 9. A carry can disturb only the bytes after the first.
func nonDigits(w uint64) uint64 { return (w + 0x7676767676767676 | w) & 0x8080808080808080 }

// joinDigits is the inverse of eightDigits.
func joinDigits(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32
}
