// This file sets the hooks of a patched encoding/json, and remembers whether that was done.

package stdlib

import "sync/atomic"

// PlainBuild is the reason that [HookStatus] gives when encoding/json is not patched.
const PlainBuild = "the program was not built by machjson go"

// outcome is nil until package everywhere has decided. Then it points to the reason why the hooks
// are not set, or to the empty string.
var outcome atomic.Pointer[string]

// Hook makes encoding/json's entry points call the methods of engine, if it is patched. Which
// methods those are is for the patch to say, so the parameter can have no narrower type here.
func Hook(engine any) {
	door, ok := patch().(interface{ Hook(engine any) bool })
	if ok && door.Hook(engine) {
		outcome.Store(new(""))
		return
	}
	LeaveUnhooked("the machjson command that built the program does not fit this version of the library")
}

// LeaveUnhooked records why [Hook] will not be called.
func LeaveUnhooked(why string) { outcome.Store(&why) }

// HookStatus reports whether encoding/json calls our engine and, if not, why.
func HookStatus() (hooked bool, why string) {
	switch decided := outcome.Load(); {
	case patch() == nil:
		return false, PlainBuild
	case decided == nil:
		return false, "package everywhere is not imported, or has not been initialized yet"
	default:
		return *decided == "", *decided
	}
}
