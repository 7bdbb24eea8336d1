// Package everywhere puts every use of encoding/json in a program on machjson's engine, those
// inside its dependencies too. It has no API, and in a plain build importing it does nothing.
//
// The command "machjson go build" adds the import by itself. Write it only if another tool calls
// the go command for you. Then put it in the main package,
//
//	import _ "github.com/machjson/machjson/everywhere"
//
// and have the compiler handed a patched encoding/json:
//
//	export GOFLAGS="'-toolexec=machjson toolexec'"
//
// Starting the program with MACHJSON_EVERYWHERE=off leaves encoding/json on its own code. The
// function Backend of package machjson reports which of the two runs.
package everywhere

import (
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/switches"
)

var (
	setting  = switches.Everywhere()
	isWanted = setting.State != switches.Off
)

func init() {
	if !isWanted {
		stdlib.LeaveUnhooked(setting.WhyOff)
		return
	}
	stdlib.Hook(hooks{})
}
