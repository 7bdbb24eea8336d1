// This file runs the races under an emulator that counts instructions. That compares libraries on a
// processor which is not at hand, but it knows nothing of caches, branches or slow instructions.

package main

import (
	"log"
	"os"
	"slices"

	"github.com/machjson/machjson/bench/harness"
)

var emulators = map[string][]string{
	"arm64": {"qemu-aarch64", "-cpu", "neoverse-n1"},
	"amd64": {"qemu-x86_64", "-cpu", "max"},
}

// runCounted takes an architecture, and then arguments for the measuring program. It needs Linux,
// a C compiler, and qemu-user of version 6 to 8 with plugins.
func runCounted(args []string) {
	if len(args) == 0 || emulators[args[0]] == nil {
		log.Fatal("count needs an architecture: arm64 or amd64")
	}
	architecture := args[0]
	measure, plugin, counter := program("measure-"+architecture), program("plugin.so"), program("counter")
	harness.Run(nil, "cc", "-shared", "-fPIC", "-O2", "-o", plugin, "counter/plugin.c")
	harness.Run([]string{"GOARCH=" + architecture, "CGO_ENABLED=0"}, "go", "build", "-tags", "generated", "-o", measure, "./measure")
	harness.Check(os.WriteFile(counter, make([]byte, 8), 0o600))

	// Counts hardly vary, so few rounds will do. One thread keeps idle workers out of them.
	line := slices.Concat(emulators[architecture], []string{"-plugin", plugin + ",counter=" + counter, measure, "-counter", counter, "-rounds", "3"}, args[1:])
	results := harness.Parse[harness.Results](harness.Run([]string{"GOMAXPROCS=1"}, line...))
	printMeans("Instructions on "+architecture+" ("+results.Backend+")", results.Cells)
}
