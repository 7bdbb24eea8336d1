//go:build !linux && !darwin

package guardpage

import "testing"

func allocate(_ testing.TB, size, _ int) []byte { return make([]byte, size) }
