package amd64

import (
	"encoding/hex"
	"testing"
)

// The expected bytes come from the GNU assembler.
func TestVImm(t *testing.T) {
	for want, emit := range map[string]func(*Assembler){
		"c4e37d0fec0f":   func(a *Assembler) { a.VImm(VPALIGNR, Y5, Y0, Y4, 15) },
		"c4e33546e021":   func(a *Assembler) { a.VImm(VPERM2I128, Y4, Y9, Y0, 0x21) },
		"c443710f681001": func(a *Assembler) { a.VImm(VPALIGNR, Y13.Low(), X1, At(R8, 16), 1) },
		"c4c37d39d101":   func(a *Assembler) { a.VUpperHalf(Y9.Low(), Y2) },
		"c4c37d38451801": func(a *Assembler) { a.VImm(VINSERTI128, Y0, Y0, At(R13, 24), 1) },
	} {
		a := New()
		emit(a)
		if got := hex.EncodeToString(a.Code); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
