// This file writes the amd64 code that turns a run of digits into a number.

package compile

import (
	"bytes"
	"math"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// A mantissa is summed in three groups of eight digits, of which a vector's lower half holds two.
const halfDigits, maxDigits = 16, 24

// A digitRow says how to sum a given count of digits.
type digitRow struct {
	shuffle [32]byte  // moves the digits of each half to the end of its groups, after zeros
	weights [2]uint64 // of the first two groups
	limit   uint64    // if the first group is below this, the sum fits 64 bits
	_       uint64
}

const rowShift = 6 // a digitRow has 64 bytes

var numberTables struct {
	rows   [maxDigits + 1]digitRow
	prefix [64]byte // the 32 bytes at 32-n select the first n bytes
}

// numberTablesAddress fills numberTables, which is static and so never moves.
var numberTablesAddress = sync.OnceValue(func() uintptr {
	const zero = 0x80
	for n := range numberTables.rows {
		row, first := &numberTables.rows[n], min(n, halfDigits)
		copy(row.shuffle[:], bytes.Repeat([]byte{zero}, len(row.shuffle)))
		for i := range first {
			row.shuffle[halfDigits-first+i] = byte(i)
		}
		for i := range n - first {
			row.shuffle[maxDigits-(n-first)+i] = byte(i)
		}
		row.weights[1] = uint64(math.Pow10(n - first))
		row.weights[0] = row.weights[1] * 1e8
		row.limit = math.MaxUint64 / row.weights[0]
	}
	copy(numberTables.prefix[:], bytes.Repeat([]byte{0xFF}, 32))
	return uintptr(unsafe.Pointer(&numberTables))
})

// findRow turns the count of digits in CX into the address of its row.
func (c leafWriter) findRow() {
	c.Shl32(cx, rowShift)
	c.Add(cx, c.Const64(uint64(numberTablesAddress()+unsafe.Offsetof(numberTables.rows))))
}

func inRow(offset uintptr) amd64.Mem { return amd64.At(cx, int(offset)) }

// loadDigits loads Y0 from the cursor, less '0', and marks in dst what is no digit.
func (c leafWriter) loadDigits(dst amd64.Reg) {
	c.VLoad(amd64.Y0, input(0))
	c.V(amd64.VPSUBB, amd64.Y0, amd64.Y0, c.Splat('0'))
	c.V(amd64.VPADDUSB, amd64.Y1, amd64.Y0, c.Splat(0x80-10))
	c.VMask(dst, amd64.Y1)
}

// sumGroups sums the groups of the first CX digits in v, which is X0 or Y0. It leaves the first two
// sums in DX and AX, the third in the upper half of Y0, and the row in CX.
func (c leafWriter) sumGroups(v amd64.Vec) {
	c.findRow()
	c.V(amd64.VPSHUFB, v, v, inRow(unsafe.Offsetof(digitRow{}.shuffle)))
	c.V(amd64.VPMADDUBSW, v, v, c.Splat(10, 1))
	c.V(amd64.VPMADDWD, v, v, c.Splat(100, 0, 1, 0))
	c.V(amd64.VPACKUSDW, v, v, v)
	c.V(amd64.VPMADDWD, v, v, c.Splat(10000&0xFF, 10000>>8, 1, 0))
	c.VTo64(ax, amd64.X0)
	c.Mov32(dx, ax)
	c.Shr(ax, 32)
}

// mantissa leaves in AX the number that the first CX digits of Y0 spell, and the flags of a last
// addition. No branch depends on their count, which varies at random among the floats that programs
// write. It uses CX and DX.
func (c leafWriter) mantissa(tooLong amd64.Label) {
	c.Cmp32(cx, amd64.Imm(maxDigits))
	c.J(amd64.Above, tooLong)
	c.sumGroups(amd64.Y0)
	c.Cmp(dx, inRow(unsafe.Offsetof(digitRow{}.limit)))
	c.J(amd64.AboveEq, tooLong)
	weights := inRow(unsafe.Offsetof(digitRow{}.weights))
	c.Imul(dx, weights)
	c.Imul(ax, weights.Plus(8))
	c.VUpperHalf(amd64.X0, amd64.Y0)
	c.VTo32(cx, amd64.X0)
	c.Add(dx, cx)
	c.Add(ax, dx)
}

// shortMantissa is mantissa for at most halfDigits.
func (c leafWriter) shortMantissa() {
	c.sumGroups(amd64.X0)
	c.ImulImm(dx, dx, 1e8)
	c.Add(ax, dx)
}
