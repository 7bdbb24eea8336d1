//go:build !amd64 && !arm64

// This file stands in for the compiler where there is none.

package compile

import "github.com/machjson/machjson/internal/encode/plan"

// Compile returns code without an entry on this architecture.
func Compile(*plan.Node) *Code { return new(Code) }
