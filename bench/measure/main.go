// Measure times machjson beside its peers on the same work, in one process, and
// prints the results as JSON. Every contender's result is checked against
// encoding/json before it is timed. The program one folder up builds and runs it.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/bench/harness"
)

const product = "machjson"

var (
	suite     = flag.String("suite", "peers", "what to measure: peers, rules, or v2 (which needs Go 1.27)")
	cellRE    = flag.String("cells", "", "run the cells (job/class/payload) that match this regexp")
	peerRE    = flag.String("peers", "", "compare only with the peers that match this regexp")
	rounds    = flag.Int("rounds", 9, "interleaved rounds per cell; the median counts")
	slice     = flag.Duration("slice", 10*time.Millisecond, "time per contender per round")
	workers   = flag.Int("workers", 1, "goroutines that run each job at once")
	dropIn    = flag.Bool("dropin", false, "time the json package in place of ConfigStd")
	tables    = flag.Bool("tables", false, "also measure first calls, allocations and large documents")
	firstCall = flag.String("first-call", "", "time only this library's first calls, for -tables")
)

// suites are the sets of cells. Their ratios mean different things, so each has its own table.
var suites = map[string]func([]payload){"peers": playPeers, "rules": playRules}

// results gains a cell with each race.
var results harness.Results

func main() {
	flag.Parse()
	if *counterFile != "" {
		countInstructions(*counterFile)
	}
	addPeers()
	addOurs()
	if *firstCall != "" {
		emit(timeFirstCalls(*firstCall))
		return
	}
	if suites[*suite] == nil {
		log.Fatalf("there is no suite %q in a build with %s", *suite, runtime.Version())
	}
	payloads := loadPayloads()
	results.Backend = machjson.Backend().String()
	suites[*suite](payloads)
	if *tables {
		results.Tables = map[string][][]string{"first-calls": firstCallTable(), "allocations": allocationTable(payloads), "sizes": sizeTable(payloads)}
	}
	runtime.KeepAlive(harness.LiveHeap)
	emit(results)
}

func emit[T any](v T) { harness.Check(json.NewEncoder(os.Stdout).Encode(v)) }
