package scan

import (
	"iter"
	"math/bits"
)

// Punctuation yields, in order, the offset of each bracket, comma and colon outside the strings of
// b, and of the start of each run of space there. b must not start inside a string.
func Punctuation(b []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		var (
			words  [16]uint64
			marker layoutMarker
		)
		for base := 0; base < len(b); {
			for _, word := range marker.next(words[:], b, base) {
				for ; word != 0; word &= word - 1 {
					if !yield(base + bits.TrailingZeros64(word)) {
						return
					}
				}
				base += blockSize
			}
		}
	}
}

// A layoutMarker finds, outside strings, the brackets, commas and colons and the starts of space.
type layoutMarker struct {
	carried
	pos int // how far the Go twin has come, which is past the last block if a string crosses it
}

// next fills a prefix of words with one bit for each byte from src[base] on, and returns it.
func (m *layoutMarker) next(words []uint64, src []byte, base int) []uint64 {
	left := len(src) - base
	switch {
	case !useKernels():
		words = words[:min(len(words), (left+blockSize-1)/blockSize)]
		m.markGo(words, src, base)
	default:
		whole := min(len(words), left/blockSize)
		if whole > 0 {
			markLayoutKernel(&m.carried, words[:whole], src[base:base+whole*blockSize])
		}
		if left -= whole * blockSize; left == 0 || whole == len(words) {
			return words[:whole]
		}
		words = words[:whole+1]
		last := blankBlock
		copy(last[:], src[len(src)-left:])
		markLayoutKernel(&m.carried, words[whole:], last[:])
		words[whole] &= 1<<left - 1
	}
	return words
}

func (m *layoutMarker) markGo(words []uint64, src []byte, base int) {
	clear(words)
	i := m.pos
	for stop := min(len(src), base+len(words)*blockSize); i < stop; {
		switch src[i] {
		case '"':
			i, _ = looseString(src, i+1)
		case '[', ']', '{', '}', ',', ':', ' ', '\t', '\n', '\r':
			words[uint(i-base)/blockSize] |= 1 << (uint(i) % blockSize)
			i = max(i+1, SkipSpace(src, i))
		default:
			i++
		}
	}
	m.pos = i
}

// LargeContainer is the length from which it pays to remember where a container ends.
const LargeContainer = 256

// ContainerEnds maps the start of each large container in b to the offset just past it. It is for
// a reader that would otherwise skip the same text once for each level around it.
func ContainerEnds(b []byte) map[int]int {
	ends := map[int]int{}
	var open []int
	for i := range Punctuation(b) {
		switch c, top := b[i], len(open)-1; {
		case c == '{' || c == '[':
			open = append(open, i)
		case (c == '}' || c == ']') && top >= 0:
			if i+1-open[top] >= LargeContainer {
				ends[open[top]] = i + 1
			}
			open = open[:top]
		}
	}
	return ends
}
