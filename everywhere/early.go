//go:build !go1.27 && goexperiment.jsonv2

package everywhere

// This build's encoding/json behaves like no release, so it keeps its own code. Go runs the init
// functions of a package in the order of their file names, so this one comes first.
func init() { isWanted, setting.WhyOff = false, "GOEXPERIMENT=jsonv2 needs Go 1.27" }
