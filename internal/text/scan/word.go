package scan

import (
	"encoding/binary"
	"math/bits"
)

// The Go routines test eight bytes at a time. A "mark" is the top bit of a byte of a word.
// Borrows can set false marks, but only above a true one, so the lowest mark is always right.
const (
	ones  = 0x0101010101010101
	marks = 0x8080808080808080
)

// Word returns the eight bytes at b[i], the first in the lowest.
func Word(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8 : len(b)]) }

// TextWord is Word for a string.
func TextWord(s string, i int) uint64 {
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func halfWord(s string) uint64 { return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) }

// FirstByte returns the index of the lowest byte of w that is not zero, or 8.
func FirstByte(w uint64) int { return bits.TrailingZeros64(w) >> 3 }

// StringStops marks quotes, backslashes and control bytes, so FirstByte of the result finds the first.
// Flipping bit 1 moves the quote to 0x20, next to the control bytes.
func StringStops(w uint64) uint64 {
	return ((w ^ ones*2 - ones*0x21) | (w ^ ones*'\\' - ones)) &^ w & marks
}

// markBackslashes marks backslashes.
func markBackslashes(w uint64) uint64 { return (w ^ ones*'\\' - ones) &^ w & marks }

// markHTML marks '<', '>' and '&'.
func markHTML(w uint64) uint64 {
	return (((w | ones*2) ^ ones*'>' - ones) | (w ^ ones*'&' - ones)) &^ w & marks
}

// markNonDigits marks every byte but '0' to '9'.
func markNonDigits(w uint64) uint64 {
	w ^= ones * '0'
	return (w + ones*0x76 | w) & marks
}

// lastWord returns the last eight bytes of s. Of a shorter s it has each byte at least once, and
// else only letters. That spares a loop over the tail, whose end the processor could not predict.
func lastWord(s string) uint64 {
	switch n := len(s); {
	case n >= 8:
		return TextWord(s, n-8)
	case n >= 4:
		return halfWord(s)<<32 | halfWord(s[n-4:])
	case n > 0:
		return ones*'a'&^0xffffff | uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return ones * 'a'
}
