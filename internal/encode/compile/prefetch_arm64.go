// This file stands in for prefetching on arm64, where its worth has not been measured.

package compile

import "github.com/machjson/machjson/internal/jit/macro"

func (leafWriter) prefetchAllHeld(_, _ macro.Reg) {}
func (leafWriter) prefetchNextHeld()              {}
