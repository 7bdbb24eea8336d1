package amd64

import (
	"encoding/hex"
	"testing"
)

// The expected bytes come from the GNU assembler.
func TestPrefetch(t *testing.T) {
	a := New()
	a.Prefetch(At(DI, 1024))
	a.Prefetch(At(R12, 0))
	if got, want := hex.EncodeToString(a.Code), "0f188f00040000"+"410f180c24"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
