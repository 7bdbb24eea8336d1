//go:build !purego && !easyjson_nounsafe && !appengine

package scan

// validatorState adds to the validator's fields of kernelState. The innermost levels are bits of
// carried.nesting, under a leading 1. When that is full, the outer half moves to the contexts.
type validatorState struct {
	spilled uint64 // how many bytes of the contexts are in use
}

var _ = validation{}.spilled // only the assembly uses it

// start prepares a zero validation.
func (v *validation) start() { v.nesting = 1 }

func (v *validation) step(b []byte, i int, contexts []byte) (at int, found bool) {
	return validateKernel(v, b, i, contexts)
}

// The bits of an entry of byteKinds.
const (
	shortEscapeBit = iota // it may follow a backslash, and ends the escape
	longEscapeBit         // it is the u
	hexDigitBit
	scalarEndBit // it may follow a number or a literal
)

// byteKinds serves the validator where it visits single bytes.
var byteKinds = func() (kinds [256]byte) {
	for bit, members := range [...]string{
		shortEscapeBit: `"\/bfnrt`, longEscapeBit: "u", hexDigitBit: "0123456789abcdefABCDEF", scalarEndBit: ",]} \t\n\r",
	} {
		for _, c := range members {
			kinds[c] |= 1 << bit
		}
	}
	return kinds
}()

// hexMarks has 0xff for each hexadecimal digit among the 64 bytes from '0' on.
var hexMarks = func() (marks [64]byte) {
	for i := range marks {
		marks[i] = -(byteKinds['0'+i] >> hexDigitBit & 1)
	}
	return marks
}()

var _ = &hexMarks // only the assembly reads it
