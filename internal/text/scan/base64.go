package scan

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/machjson/machjson/internal/memory/bulk"
)

const (
	base64Block = 32 // how many letters the kernel takes at once
	base64Group = 4  // how many letters stand for three bytes

	// shortBase64 is the most letters that are decoded group by group. Without a kernel, the
	// standard package is as fast on more.
	shortBase64 = 128
)

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// notLetter is a bit outside the three bytes of a group.
const notLetter = 1 << 31

// letterBits has, for each place in a group, what a letter adds to the group's bytes, the first in the lowest.
var letterBits [base64Group][256]uint32

func init() {
	for place := range letterBits {
		for c := range letterBits[place] {
			letterBits[place][c] = notLetter
		}
		for value, letter := range base64Alphabet {
			letterBits[place][letter] = bits.ReverseBytes32(uint32(value) << (32 - 6 - 6*place))
		}
	}
}

// DecodeBase64 is base64.StdEncoding.AppendDecode.
func DecodeBase64(dst, text []byte) ([]byte, error) {
	if len(text) < base64Group {
		return finishBase64(dst, text, 0)
	}
	// size is exact if the text is plain: whole groups, with any padding at the end. For other text it
	// is all the room that the standard package wants, which would grow dst without yielding.
	letters := len(text)
	if text[len(text)-1] == '=' {
		letters--
		if text[len(text)-2] == '=' {
			letters--
		}
	}
	size := int(uint64(letters) * 3 / base64Group)
	dst = bulk.Grow(dst, size)
	out, read := dst[len(dst):len(dst)+size], 0
	if len(text) >= base64Block+base64Group && useKernels() {
		read = decodeBase64Blocks(out, text[:len(text)&^(base64Group-1)-base64Group])
	}
	written := read / base64Group * 3
	if len(text)-read <= shortBase64 && decodeBase64Groups(out[written:], text[read:]) {
		return dst[:len(dst)+size], nil
	}
	return finishBase64(dst[:len(dst)+written], text, read)
}

// decodeBase64Blocks lets the kernel decode a prefix of text, which is whole groups.
func decodeBase64Blocks(out, text []byte) (read int) {
	for len(text)-read >= base64Block {
		letters := min(len(text)-read, pieceSize) &^ (base64Block - 1)
		n := decodeBase64Kernel(out[read/base64Group*3:], text[read:read+letters])
		if read += n; n < letters {
			break
		}
	}
	return read
}

// decodeBase64Groups reports whether text is plain, and if so fills out, which has the size for that
// and is not empty.
func decodeBase64Groups(out, text []byte) bool {
	if len(text)%base64Group != 0 {
		return false
	}
	t := &letterBits
	var all uint32
	read, written := 0, 0
	for ; written < len(out)-3; read, written = read+base64Group, written+3 {
		g := text[read : read+base64Group : len(text)]
		group := t[0][g[0]] | t[1][g[1]] | t[2][g[2]] | t[3][g[3]]
		all |= group
		binary.LittleEndian.PutUint32(out[written:written+4:len(out)], group) // the next group replaces the fourth byte
	}
	g, last := text[read:read+base64Group], out[written:]
	group := t[0][g[0]] | t[1][g[1]]
	if len(last) > 1 {
		group |= t[2][g[2]]
		last[1] = byte(group >> 8)
	}
	if len(last) > 2 {
		group |= t[3][g[3]]
		last[2] = byte(group >> 16)
	}
	last[0] = byte(group)
	return (all|group)&notLetter == 0
}

// finishBase64 leaves text[read:] to the standard package, which alone deals with line breaks and errors.
func finishBase64(dst, text []byte, read int) ([]byte, error) {
	dst, err := base64.StdEncoding.AppendDecode(dst, text[read:])
	if err != nil {
		if offset, ok := errors.AsType[base64.CorruptInputError](err); ok {
			err = offset + base64.CorruptInputError(read)
		}
	}
	return dst, err
}
