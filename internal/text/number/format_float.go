package number

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
)

// AppendFloat appends the finite number f as encoding/json writes a float of the given size,
// 32 or 64. It may overwrite spare capacity beyond the result.
func AppendFloat(dst []byte, f float64, bits int) []byte {
	dst = slices.Grow(dst, Room)
	if bits == 32 {
		return dst[:len(dst)+PutFloat32(spare(dst), float32(f))]
	}
	return dst[:len(dst)+PutFloat64(spare(dst), f)]
}

// PutFloat64 writes the finite number f at the start of buf and returns the length.
func PutFloat64(buf *[Room]byte, f float64) int {
	raw := math.Float64bits(f)
	at := int(raw >> 63)
	buf[0] = '-'
	exp := int(raw>>52&0x7ff) - 1075
	mantissa := raw&(1<<52-1) | 1<<52
	if uint(-exp) <= 52 && hasNoFraction(mantissa, exp) {
		return putDigits(buf, at, mantissa>>(-exp&63))
	}
	if exp == -1075 {
		return putRare(buf, f, 64)
	}
	head, last, exp10, ok := shortest(mantissa, exp, mantissa == 1<<52)
	if !ok {
		return putRare(buf, f, 64)
	}
	if head < 1e15 {
		head, last, exp10 = head*10+last, 0, exp10-1
	}
	return putDecimal(buf, at, head, last, exp10+17)
}

// PutFloat32 writes the finite number f at the start of buf and returns the length.
func PutFloat32(buf *[Room]byte, f float32) int {
	raw := math.Float32bits(f)
	at := int(raw >> 31)
	buf[0] = '-'
	exp := int(raw>>23&0xff) - 150
	mantissa := uint64(raw&(1<<23-1) | 1<<23)
	if uint(-exp) <= 23 && hasNoFraction(mantissa, exp) {
		return putDigits(buf, at, mantissa>>(-exp&63))
	}
	head, last, exp10, ok := shortest(mantissa, exp, mantissa == 1<<23)
	if !ok || exp == -150 {
		return putRare(buf, float64(f), 32)
	}
	head, point := (head*10+last)*1e7, exp10+9
	for head < 1e15 {
		head, point = head*10, point-1
	}
	return putDecimal(buf, at, head, 0, point)
}

// hasNoFraction reports whether mantissa * 2^exp is whole, for an exp from -63 to 0.
func hasNoFraction(mantissa uint64, exp int) bool { return mantissa&(1<<(-exp&63)-1) == 0 }

// shortest finds the shortest decimal (head*10+last) * 10^exp10 that rounds to mantissa * 2^exp.
// It fails when a comparison is too close to call, which includes every exact tie.
//
// The number is scaled so that the gap between floats is from 1 to 10 units. The rounding
// interval then holds at most one multiple of ten, which is the answer if it exists, and always
// holds the nearest integer. Below a power of two the interval is half as wide (lopsided).
func shortest(mantissa uint64, exp int, lopsided bool) (head, last uint64, exp10 int, ok bool) {
	exp10 = log10Pow2(exp)
	power := &pow10Table[-exp10-MinPow10]
	shift := uint(exp+log2Pow10(-exp10)) & 3
	scaled := mantissa << (shift + 1)
	middle, _ := bits.Mul64(scaled, power[1])
	whole, fraction := bits.Mul64(scaled, power[0])
	fraction, carry := bits.Add64(fraction, middle, 0)
	whole += carry

	// These are fixed-point numbers with 60 bits of fraction, each under two steps too small.
	const ten = 10 << 60
	head = whole / 10
	last = whole - head*10
	offset := last<<60 | fraction>>4
	reachUp := power[0] >> (4 - shift)
	reachDown := reachUp
	if lopsided {
		reachDown >>= 1
	}
	if offset-reachDown+1 <= 2 || ten-offset-reachUp <= 2 || fraction-(1<<63-1) <= 1 {
		return 0, 0, 0, false
	}
	// The outcomes are as good as random, so they are computed without branches.
	_, down := bits.Sub64(offset, reachDown, 0)
	_, up := bits.Sub64(ten, offset+reachUp, 0)
	last = (last + fraction>>63) & ((down | up) - 1)
	return head + up, last, exp10, !lopsided || down|up != 0
}

// putDecimal writes the 16 digits of head and the digit last, without trailing zeros, with the
// decimal point after the first point digits.
func putDecimal(buf *[Room]byte, at int, head, last uint64, point int) int {
	upper := head / 1e8
	first, second := eightDigits(upper), eightDigits(head-upper*1e8)
	count := 16 - bits.LeadingZeros64(second)>>3
	if second == 0 {
		count = 8 - bits.LeadingZeros64(first)>>3
	}
	if last != 0 {
		count = 17
	}
	first, second, last = first|asciiZeros, second|asciiZeros, last|asciiZeros

	switch {
	case point < -5 || point > 21:
		end := putFraction(buf, at, first, second, last, 1, count)
		return putExponent(buf, end, point-1)
	case point <= 0:
		putWord(buf, at, asciiZeros&^0xff00|'.'<<8)
		at += 2 - point
		point = count
	case point < count:
		return putFraction(buf, at, first, second, last, point, count)
	}
	putWord(buf, at, first)
	putWord(buf, at+8, second)
	putWord(buf, at+16, last)
	return at + point
}

// putFraction writes count digits with a decimal point after the first point of them, if any
// digits follow it. Later stores overlap earlier ones.
func putFraction(buf *[Room]byte, at int, first, second, last uint64, point, count int) int {
	putWord(buf, at, first)
	if point < 8 {
		putWord(buf, at+point+1, first>>(8*point&63))
		putWord(buf, at+9, second)
	} else {
		putWord(buf, at+8, second)
		putWord(buf, at+point+1, second>>(8*point&63))
	}
	buf[(at+17)&31] = byte(last)
	buf[(at+point)&31] = '.'
	if count == point {
		return at + count
	}
	return at + count + 1
}

func putExponent(buf *[Room]byte, at, exp int) int {
	buf[at], buf[at+1] = 'e', '+'
	if exp < 0 {
		buf[at+1], exp = '-', -exp
	}
	return putLeadingQuad(buf, at+2, uint64(exp))
}

// putRare handles zeros, subnormals and the numbers that shortest declines.
func putRare(buf *[Room]byte, f float64, size int) int {
	if f == 0 {
		return putDigits(buf, int(math.Float64bits(f)>>63), 0)
	}
	abs := math.Abs(f)
	if size == 64 && 1e-6 <= abs && abs < 1e21 || size == 32 && 1e-6 <= float32(abs) && float32(abs) < 1e21 {
		return len(strconv.AppendFloat(buf[:0], f, 'f', -1, size))
	}
	n := len(strconv.AppendFloat(buf[:0], f, 'e', -1, size))
	if string(buf[n-3:n-1]) == "-0" { // strconv pads the exponent to two digits
		buf[n-2] = buf[n-1]
		n--
	}
	return n
}
