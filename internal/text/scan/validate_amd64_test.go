//go:build !purego && !easyjson_nounsafe && !appengine

package scan

import "testing"

// The other tests run the form of the validator that suits the processor. This one runs the other form.
func TestValidatorInItsOtherForm(t *testing.T) {
	needKernels(t)
	defer func(before bool) { slowPext = before }(slowPext)
	slowPext = !slowPext
	t.Run("guard pages", TestKernelsMatchTwinsBesideGuardPages)
	t.Run("exhaustive", TestValidatorExhaustively)
	t.Run("tokens", TestValidatorAfterManyTokens)
	t.Run("nesting", TestValidatorFollowsDeepNesting)
	t.Run("pauses", TestValidatorPausesAnywhere)
	t.Run("pieces", TestValidatorReturnsAfterOnePiece)
	t.Run("depth", TestValidatorNeverPassesMaxDepth)
	t.Run("page ends", TestValidatorAtTheEndOfAPage)
	t.Run("text", TestValidatorFindsEveryFaultInLongText)
}
