//go:build !purego && !easyjson_nounsafe && !appengine

package scan

import (
	"math/bits"
	"unicode/utf8"
)

// separators says which bytes at depth zero followKernel stops for.
type separators uint8

const (
	noSeparators separators = iota
	onlyCommas
	commasAndColons
)

// followKernel tracks the depth, c.nesting, through blocks from b[i] on. It stops after one that has
// an unmatched closer, or a wanted separator at depth zero, and returns its offset and those masks.
// If they are all zero, at is where the next call continues.
//
//go:noescape
func followKernel(c *carried, b []byte, i int, wanted separators) (at int, commas, colons, unmatched uint64)

// A visitor gets the separators at depth zero of the block at b[base]. It returns a mask whose
// lowest bit ends the walk, or zero.
type visitor func(base int, commas, colons uint64) uint64

// walkBrackets finds an unmatched closer, unless visit ends the walk sooner.
func walkBrackets(c *carried, b []byte, i int, wanted separators, visit visitor) (at int, found bool) {
	for b = b[:min(len(b), i+pieceSize)]; i < len(b); i += blockSize {
		var commas, colons, stop uint64
		i, commas, colons, stop = followKernel(c, b, i, wanted)
		if commas|colons != 0 {
			stop |= visit(i, commas, colons)
		} else if stop == 0 {
			break
		}
		if stop != 0 {
			return i + lowest(stop), true
		}
	}
	return i, false
}

func skipContainerKernel(c *carried, b []byte, i int) (at int, found bool) {
	c.nesting--
	at, _, _, unmatched := followKernel(c, b, i, noSeparators)
	c.nesting++
	if unmatched == 0 {
		return at, false
	}
	return at + lowest(unmatched), true
}

func skipElementsKernel(c *carried, b []byte, i int) (at int, found bool) {
	return walkBrackets(c, b, i, onlyCommas, func(_ int, commas, _ uint64) uint64 {
		if n := uint64(bits.OnesCount64(commas)); n < c.commas {
			c.commas -= n
			return 0
		}
		for range c.commas - 1 {
			commas &= commas - 1
		}
		return commas
	})
}

func skipMembersKernel(c *carried, b []byte, i int, prefix, mask uint64, _ string) (at int, found bool) {
	return walkBrackets(c, b, i, onlyCommas, func(base int, commas, _ uint64) uint64 {
		for ; commas != 0; commas &= commas - 1 {
			body := SkipSpace(b, base+lowest(commas)+1) + 1
			if body+8 > len(b) || b[body-1] != '"' {
				break
			}
			differs := (Word(b, body) ^ prefix) & mask
			if n := FirstByte(differs); differs == 0 || mayStandFor(b[body+n:], byte(prefix>>(8*n))) {
				break
			}
		}
		return commas
	})
}

// mayStandFor reports whether text, which does not start with c, starts with an escape that could mean it.
func mayStandFor(text []byte, c byte) bool {
	if text[0] != '\\' {
		return false
	}
	return len(text) < len(`\u0000`) || text[1] != 'u' || c >= utf8.RuneSelf || hex4(text[2:]) == rune(c)
}

func splitKernel(c *carried, b []byte, i int, offsets []uint32) (at int, found bool) {
	return walkBrackets(c, b, i, commasAndColons, func(base int, commas, colons uint64) uint64 {
		separators := commas | colons
		for ; separators != 0; separators &= separators - 1 {
			offsets[c.commas] = uint32(base + lowest(separators))
			c.commas++
			if c.commas == uint64(len(offsets)) {
				break
			}
		}
		return separators
	})
}

func compactKernel(c *carried, dst, src []byte) (written int) {
	var blocks classifier
	for len(src) >= blockSize {
		batch := blocks.next(src)
		for n := range batch {
			for keep := ^batch[n].spaces | c.own.inStrings(&batch[n]); keep != 0; {
				past := keep + keep&-keep // the carry runs to the end of the first run
				written += copy(dst[written:], src[lowest(keep):lowest(past)])
				keep &= past
			}
			src = src[blockSize:]
		}
	}
	return written
}

func markLayoutKernel(c *carried, dst []uint64, src []byte) {
	var blocks classifier
	for len(src) >= blockSize {
		batch := blocks.next(src)
		for n := range batch {
			inside := c.own.inStrings(&batch[n])
			spaces := batch[n].spaces &^ inside
			dst[n] = batch[n].punctuation&^inside | spaces&^(spaces<<1)
		}
		dst, src = dst[len(batch):], src[len(batch)*blockSize:]
	}
}
