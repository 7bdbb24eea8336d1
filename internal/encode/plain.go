// This file copies short strings that need no escape, a word at a time.

package encode

import (
	"encoding/binary"
	"unsafe"
)

const (
	// plainText is the length up to which text is copied here. Beyond it, scan's kernels win.
	plainText = 64

	// plainRoom is enough for such text, with its quotes and the punctuation after it.
	plainRoom = plainText + 8
)

// These test eight bytes at a time, and set the top bit of some byte if any is suspect.
const (
	ones    = 0x0101010101010101
	topBits = 0x80 * ones
)

// suspectInString finds every byte that some option escapes, and the rare ^, | and ~ too. Ignoring
// one bit makes the quote equal to &, and ignoring three makes <, > and the backslash alike. A byte
// above ASCII keeps its top bit in one of the first two terms.
func suspectInString(w uint64) uint64 {
	return (w - ' '*ones) | (w | 4*ones ^ '&'*ones - ones) | (w | 0x62*ones ^ '~'*ones - ones)
}

// copyPlain writes s in quotes to room, which is large enough, and reports whether that is right
// under all options. Loads and stores overlap instead of passing the end.
func copyPlain(room unsafe.Pointer, s string) bool {
	// Each access below lies within the first n bytes of s, or of the room after the quote.
	n, from, to := len(s), unsafe.Pointer(unsafe.StringData(s)), unsafe.Add(room, 1)
	*(*byte)(room), *(*byte)(unsafe.Add(to, n)) = '"', '"'
	var w uint64
	switch {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			if suspectInString(copyWord(to, from, i))&topBits != 0 {
				return false
			}
		}
		w = copyWord(to, from, n-8)
	case n >= 4:
		w = uint64(copyHalfWord(to, from, 0))<<32 | uint64(copyHalfWord(to, from, n-4))
	case n > 0:
		w = '0'*ones&^0xffffff | copyByte(to, from, 0) | copyByte(to, from, n>>1)<<8 | copyByte(to, from, n-1)<<16
	default:
		return true
	}
	return suspectInString(w)&topBits == 0
}

func copyByte(to, from unsafe.Pointer, i int) uint64 {
	c := *(*byte)(unsafe.Add(from, i))
	*(*byte)(unsafe.Add(to, i)) = c
	return uint64(c)
}

func copyWord(to, from unsafe.Pointer, i int) uint64 {
	w := binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(from, i))[:])
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(to, i))[:], w)
	return w
}

func copyHalfWord(to, from unsafe.Pointer, i int) uint32 {
	w := binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(from, i))[:])
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(to, i))[:], w)
	return w
}
