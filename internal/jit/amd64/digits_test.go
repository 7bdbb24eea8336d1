package amd64

import (
	"encoding/hex"
	"testing"
)

// The expected bytes come from the GNU assembler.
func TestInstructionsForDigits(t *testing.T) {
	a := New()
	a.V(VPADDQ, X0, X0, X1)
	a.BtImm(R9, 60)
	if got, want := hex.EncodeToString(a.Code), "c5f9d4c1"+"490fbae13c"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
