//go:build go1.27 && goexperiment.jsonv2

package calls

import (
	"testing"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/testkit/engines"
)

func TestSetbacksRestOnlyWhileAttemptsKeepFailing(t *testing.T) {
	engines.UseJIT(t, jit.Lazy)
	var s setbacks
	attempts := func(succeeds func(call int) bool) (n int) {
		for call := range 1000 {
			if !s.rests() {
				s.note(succeeds(call))
				n++
			}
		}
		return n
	}
	if n := attempts(func(call int) bool { return call%4 == 0 }); n != 1000 {
		t.Errorf("with some successes, %d calls of 1000 were attempted", n)
	}
	if n := attempts(func(int) bool { return false }); n < 10 || n > 30 {
		t.Errorf("without a success, %d calls of 1000 were attempted", n)
	}
	if n := attempts(func(int) bool { return true }); n < 1000-restingCalls {
		t.Errorf("after the failures, only %d calls of 1000 were attempted", n)
	}
}
