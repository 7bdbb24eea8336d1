//go:build amd64 || arm64

// This file holds the tables and constants that the helpers of both instruction sets use.

package compile

import (
	"encoding/binary"
	"math"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// maxScale is the largest e for which floats of the form m/2^e are printed in machine code. It
// belongs to 1e-6, below which JSON uses an exponent.
const maxScale = 72

// tables is shared by all generated code, and filled by the first compilation.
var tables struct {
	nativeTables

	prefix  [64]byte    // from offset 32-n, the mask that keeps n bytes
	escapes [128]uint64 // the text, with its length in the top byte

	// For each e, the least power 10^n that makes 10^n/2^e at least one.
	scales [maxScale + 1]struct {
		ratio uint64 // exact, with 60 bits of fraction
		point int64  // 17-n: how many of 17 digits stand before the decimal point
	}

	quads [10000][4]byte
}

var fillTables sync.Once

func tablesAddress() uintptr {
	fillTables.Do(func() {
		fillNativeTables()
		fillStringTables()
		fillNumberTables()
	})
	return uintptr(unsafe.Pointer(&tables)) // a global never moves
}

// textWord returns up to eight bytes as a store would write them.
func textWord(text string) uint64 {
	var word [8]byte
	copy(word[:], text)
	return binary.LittleEndian.Uint64(word[:])
}

func fillStringTables() {
	for i := range 32 {
		tables.prefix[i] = 0xff
	}
	for c := range rune(len(tables.escapes)) {
		quoted := scan.AppendQuoted(nil, string(c), scan.EscapeHTML)
		text := string(quoted[1 : len(quoted)-1])
		tables.escapes[c] = textWord(text) | uint64(len(text))<<56
	}
}

func fillNumberTables() {
	ratio, point := uint64(1)<<60, int64(17)
	for e := 1; e <= maxScale; e++ {
		ratio /= 2
		if ratio < 1<<60 {
			ratio, point = ratio*10, point-1
		}
		tables.scales[e].ratio, tables.scales[e].point = ratio, point
	}
	for i := range tables.quads {
		tables.quads[i] = [4]byte{byte('0' + i/1000), byte('0' + i/100%10), byte('0' + i/10%10), byte('0' + i%10)}
	}
}

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// Multipliers that divide, with the shift that follows each.
const (
	byTenThousand      = 109951163 // for dividends below 1e8
	byTenThousandShift = 40

	byHundredMillion      = 0xabcc77118461cefd // for any dividend
	byHundredMillionShift = 26                 // of the high word
)

// A floatFormat describes float32 or float64.
type floatFormat struct {
	size, fractionBits uint8
	bias               int // the exponent field at which the mantissa counts in ones
}

var (
	single = floatFormat{32, 23, 150}
	double = floatFormat{64, 52, 1075}
)

func (f floatFormat) bits(v float64) uint64 {
	if f == single {
		return uint64(math.Float32bits(float32(v)))
	}
	return math.Float64bits(v)
}

func (f floatFormat) fractionMask() uint64 { return 1<<f.fractionBits - 1 }

// widePowers returns the address of the entry for 1e0 in a table of 128-bit mantissas. The table is
// a global, so it never moves.
func widePowers() uintptr { return uintptr(unsafe.Pointer(&number.Pow10Table()[-number.MinPow10])) }
