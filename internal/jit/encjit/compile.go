package encjit

import "github.com/machjson/machjson/internal/plan/encplan"

const maxInlineCost = 20

// Compile returns the code for n. No node has any yet.
func Compile(*encplan.Node) *encplan.Code { return new(encplan.Code) }
