package encode_test

import (
	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/encode"
)

// The tests inside the package run both engines, but cannot import the layers above it.
func init() { encode.Standard = calls.StandardEncoding(true) }
