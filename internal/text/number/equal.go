package number

import "bytes"

// Equal reports whether two valid JSON numbers have exactly the same value. It takes time in
// proportion to their length, whatever their exponents are.
func Equal(a, b []byte) bool {
	x, y := split(a), split(b)
	if len(x.digits) == 0 || len(y.digits) == 0 {
		return len(x.digits) == len(y.digits) // -0 is 0
	}
	return (a[0] == '-') == (b[0] == '-') && sameDigits(x.digits, y.digits) &&
		difference(x.exponent, y.exponent) == int64(y.last-x.last)
}

// IsWholeInteger reports whether a valid JSON number is an integer that is written out to its last
// digit, as 1200, 1200.0 and 1.200e3 are, but not 1.2e3.
func IsWholeInteger(text []byte) bool {
	p := split(text)
	exponent := difference(p.exponent, nil)
	return int64(p.last)+exponent >= 0 && exponent <= int64(p.fraction)
}

// parts are those of a number without its sign.
type parts struct {
	digits   []byte // from the first that is not zero to the last; the point may lie among them
	last     int    // the power of ten of the last of those, without the exponent
	fraction int    // how many digits are written after the point
	exponent []byte
}

func split(text []byte) (p parts) {
	if e := bytes.IndexAny(text, "eE"); e >= 0 {
		text, p.exponent = text[:e], text[e+1:]
	}
	point, end := bytes.IndexByte(text, '.'), len(bytes.TrimRight(text, "-0."))
	if point < 0 {
		point = len(text)
	} else {
		p.fraction = len(text) - point - 1
	}
	if p.last = point - end; end > point {
		p.last++
	}
	p.digits = bytes.TrimLeft(text[:end], "-0.")
	return p
}

func sameDigits(x, y []byte) bool {
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0] == '.':
			x = x[1:]
		case y[0] == '.':
			y = y[1:]
		case x[0] != y[0]:
			return false
		default:
			x, y = x[1:], y[1:]
		}
	}
	return len(x) == len(y)
}

// difference returns x-y for two exponents of any length, or else a number of the same sign that
// is larger than any text is long.
func difference(x, y []byte) (d int64) {
	const huge = 1 << 56 // from here on, further digits can only add to it
	for place := max(len(x), len(y)); place > 0 && -huge < d && d < huge; place-- {
		d = 10*d + signedDigit(x, place) - signedDigit(y, place)
	}
	return d
}

// signedDigit returns the digit of an exponent at a place that counts from 1 at its end.
func signedDigit(exponent []byte, place int) int64 {
	if place > len(exponent) || exponent[len(exponent)-place] < '0' {
		return 0
	}
	digit := int64(exponent[len(exponent)-place] - '0')
	if exponent[0] == '-' {
		return -digit
	}
	return digit
}
