package number

import (
	"encoding/binary"
	"slices"
)

// Room is the space that the Put functions need. They may write anywhere in it.
const Room = 40

// AppendInt appends v in decimal. It may overwrite spare capacity beyond the result.
func AppendInt(dst []byte, v int64) []byte {
	dst = slices.Grow(dst, Room)
	return dst[:len(dst)+PutInt(spare(dst), v)]
}

// AppendUint appends v in decimal. It may overwrite spare capacity beyond the result.
func AppendUint(dst []byte, v uint64) []byte {
	dst = slices.Grow(dst, Room)
	return dst[:len(dst)+PutUint(spare(dst), v)]
}

func spare(b []byte) *[Room]byte { return (*[Room]byte)(b[len(b) : len(b)+Room]) }

// PutInt writes v in decimal at the start of buf and returns the length.
func PutInt(buf *[Room]byte, v int64) int {
	buf[0] = '-'
	return putDigits(buf, int(uint64(v)>>63), uint64(max(v, -v)))
}

// PutUint writes v in decimal at the start of buf and returns the length.
func PutUint(buf *[Room]byte, v uint64) int { return putDigits(buf, 0, v) }

// putDigits writes v at buf[at], where at is 0 or 1, and returns the end.
func putDigits(buf *[Room]byte, at int, v uint64) int {
	at &= 1
	if v < 1e4 {
		return putLeadingQuad(buf, at, v)
	}
	if v < 1e8 {
		return putLeadingEight(buf, at, v)
	}
	high := v / 1e8
	switch {
	case high < 1e4:
		at = putLeadingQuad(buf, at, high)
	case high < 1e8:
		at = putLeadingEight(buf, at, high)
	default:
		at = putLeadingQuad(buf, at, high/1e8)
		putWord(buf, at, eightDigits(high%1e8)|asciiZeros)
		at += 8
	}
	putWord(buf, at, eightDigits(v-high*1e8)|asciiZeros)
	return at + 8
}

// putLeadingQuad writes v < 1e4 without leading zeros.
func putLeadingQuad(buf *[Room]byte, at int, v uint64) int {
	zeros := int(leadingZeros[v] & 3)
	putWord(buf, at, uint64((quads[v]|asciiZeros>>32)>>(8*zeros)))
	return at + 4 - zeros
}

// putLeadingEight writes v, which has five to eight digits, without leading zeros.
func putLeadingEight(buf *[Room]byte, at int, v uint64) int {
	high := v * byTenThousand >> 40
	zeros := int(leadingZeros[high] & 3)
	putWord(buf, at, (eightDigits(v)|asciiZeros)>>(8*zeros))
	return at + 8 - zeros
}

// putWord stores eight bytes at an offset below 32. The mask only removes the bounds check.
func putWord(buf *[Room]byte, at int, w uint64) {
	at &= 31
	binary.LittleEndian.PutUint64(buf[at:at+8:at+8], w)
}

// eightDigits returns the decimal digits of v < 1e8, one to a byte, the first in the lowest.
func eightDigits(v uint64) uint64 {
	high := v * byTenThousand >> 40
	return uint64(quads[high]) | uint64(quads[v-high*1e4])<<32
}

// byTenThousand divides a number below 1e8 by 1e4, if the product is shifted by 40 bits.
const byTenThousand = 109951163
