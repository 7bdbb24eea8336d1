//go:build !amd64 && !arm64

// This file stands in for the compiler where there is none.

package compile

import (
	"errors"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/native/decoding/orders"
)

// Worthwhile reports whether machine code could do anything for the plan.
func Worthwhile(*plan.Plan) bool { return false }

// Compile fails on this architecture.
func Compile(*plan.Plan, Variant, orders.Orders) (*Program, error) { return nil, errors.ErrUnsupported }
