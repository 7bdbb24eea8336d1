package macro

import "github.com/machjson/machjson/internal/jit/program"

// Label is a place in the code. The zero Label is none. It is all that this package has where there is no JIT.
type Label = program.Label
