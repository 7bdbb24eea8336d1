package main

import (
	"encoding/binary"
	"flag"
	"os"
	"runtime/debug"
	"time"

	"github.com/machjson/machjson/bench/harness"
)

var counterFile = flag.String("counter", "", `the file in which an emulator counts instructions; "bench count" sets this`)

// The clock of the races, and the unit of their speeds.
var (
	started   = time.Now()
	clock     = func() time.Duration { return time.Since(started) }
	speedUnit = "MB/s"
)

// countInstructions makes each instruction a nanosecond of the clock. A race is then too short for
// the collector's work to be shared fairly, so it runs only when memory gets scarce.
func countInstructions(name string) {
	file := harness.Must(os.Open(name))
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(2 << 30)
	speedUnit = "bytes per 1000 instructions"
	clock = func() time.Duration {
		var count [8]byte
		harness.Must(file.ReadAt(count[:], 0))
		return time.Duration(binary.NativeEndian.Uint64(count[:]))
	}
}
