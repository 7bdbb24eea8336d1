//go:build !purego && !easyjson_nounsafe && !appengine

package scan

import "testing"

// The other tests run the widest kernels that the processor has. This one makes sure of those for AVX2.
func TestAVX2Kernels(t *testing.T) {
	needKernels(t)
	defer func(before bool) { wideKernels = before }(wideKernels)
	wideKernels = false
	if name, _ := SIMD(); name != "AVX2" {
		t.Fatalf("SIMD() = %q", name)
	}
	t.Run("guard pages", TestKernelsMatchTwinsBesideGuardPages)
	t.Run("neighbours", TestKernelsIgnoreNeighbours)
	t.Run("exhaustive", TestValidatorExhaustively)
	t.Run("escapes", TestEveryPairOfEscapesAtEveryOffset)
	t.Run("letters", TestEveryByteAfterABackslash)
	t.Run("keys", TestFindMemberAmongKeysThatStartAlike)
	t.Run("blocks", TestSkippingAcrossTheEndsOfBlocks)
	t.Run("split", TestSplittingAcrossTheEndsOfBlocks)
	t.Run("backslashes", TestQuoteAfterEveryRunOfBackslashes)
	t.Run("dense", TestSkippingMatchesTwinsInDenseText)
	t.Run("closers", TestSkippingOutOfManyContainersAtOnce)
	t.Run("escaped keys", TestFindMemberAmongEscapedKeys)
	t.Run("pieces", TestKernelsReturnAfterOnePiece)
	t.Run("long", TestLongInputsCrossPieces)
}
