// Package number converts integers and floats to and from JSON text.
//
// The fast paths decide almost every case with one or two wide multiplications and leave the
// rest to strconv, so the results are always strconv's.
package number

//go:generate go run gen_pow10.go
//go:generate go run gen_quads.go

// The range of decimal exponents in Pow10Table.
const (
	MinPow10 = -348
	MaxPow10 = 347
)

// Pow10Table returns the 128 leading bits of each power of ten from MinPow10 to MaxPow10,
// rounded down, as {high, low}.
func Pow10Table() *[MaxPow10 - MinPow10 + 1][2]uint64 { return &pow10Table }

// log2Pow10 returns floor(log2(10^e)) for the exponents in the table.
func log2Pow10(e int) int { return e * 217706 >> 16 }

// log10Pow2 returns floor(log10(2^e)) for the exponents of a float64.
func log10Pow2(e int) int { return e * 315653 >> 20 }

// asciiZeros is eight times the character 0.
const asciiZeros = 0x3030303030303030
