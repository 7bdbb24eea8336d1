//go:build amd64 || arm64

// This file holds the tables and constants that the leaf routines of both instruction sets use.

package compile

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/text/number"
)

// escapeTable maps the letter of a two-byte escape to its value. 256 bytes on,
// it maps a hexadecimal digit to its value and any other byte to -1.
var escapeTable = sync.OnceValue(func() string {
	table := []byte(strings.Repeat("\x00", 256) + strings.Repeat("\xFF", 256))
	for i, letter := range []byte(`"\/bfnrt`) {
		table[letter] = "\"\\/\b\f\n\r\t"[i]
	}
	for value, digit := range []byte("0123456789abcdef") {
		table[hexTable+int(digit)] = byte(value)
	}
	for value, digit := range []byte("ABCDEF") {
		table[hexTable+int(digit)] = byte(10 + value)
	}
	return string(table)
})

const hexTable = 256

// The surrogates: high ones come first, and as many low ones follow.
const firstSurrogate, halfRange = 0xD800, 0x400

// Facts about floats.
const (
	exactDigits = 15 // so many digits always fit a float64 exactly

	// Within these powers of ten, every mantissa gives a normal, finite number.
	lowestPower, highestPower = -290, 280

	log2Of10 = 217706 // in units of 2^-16
)

// widePowers returns the address of the entry for 1e0 in a table of 128-bit mantissas. The table is
// static, so it never moves.
func widePowers() uintptr { return uintptr(unsafe.Pointer(&number.Pow10Table()[-number.MinPow10])) }
