// This file has the functions to which a patched sigs.k8s.io/json forwards its calls.

package everywhere

import "github.com/machjson/machjson/internal/calls"

func (hooks) ForkUnmarshal(data []byte, v any, fork calls.Fork) error {
	return calls.ForkUnmarshal(data, v, fork)
}

func (hooks) ForkSplitter() func(buffered []byte) (end int, needsMore bool) {
	return calls.ForkSplitter()
}
