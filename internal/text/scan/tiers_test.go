package scan

import (
	"cmp"
	"runtime"
	"testing"
)

// No processor runs all the kernels, so a run that passes says nothing about some of them.
// This test names those in its log.
func TestEachTierRunsOrIsNamed(t *testing.T) {
	defer SetSIMD(true)()
	inUse, whyOff := SIMD()
	if (inUse == "") == (whyOff == "") {
		t.Fatalf("SIMD() = %q, %q", inUse, whyOff)
	}
	isKnown := inUse == ""
	for _, tier := range []struct{ name, arch, set string }{
		{"AVX-512", "amd64", "AVX-512"},
		{"AVX2", "amd64", "AVX2"},
		{"AVX2 without PEXT", "amd64", "AVX2"},
		{"NEON", "arm64", "NEON"},
	} {
		isKnown = isKnown || inUse == tier.set
		switch {
		case tier.arch != runtime.GOARCH:
			t.Logf("vector tier not tested here: %s, which needs %s", tier.name, tier.arch)
		case inUse != tier.set && inUse != "AVX-512": // with AVX-512, the tests run the AVX2 kernels too
			t.Logf("vector tier not tested here: %s, because %s", tier.name, cmp.Or(whyOff, "the CPU lacks it or MACHJSON_SIMD rules it out"))
		}
	}
	if !isKnown {
		t.Errorf("the kernels for %s are missing from the list of tiers", inUse)
	}
}
