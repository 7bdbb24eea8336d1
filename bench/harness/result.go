// This file has what the measuring program tells the program that reports.

package harness

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Results is the output of one run.
type Results struct {
	Backend string
	Cells   []Cell
	Tables  map[string][][]string // figures that are ready to print, by name; the first row is the heading
}

// Cell is the outcome of one job on one payload.
type Cell struct {
	Job, Payload string
	Ratio        float64            // the best peer's time over machjson's
	Speeds       map[string]float64 // in MB/s, by library
	Wrong        []string           // peers that were left out for a wrong result
}

// SpeedList returns the libraries with their speeds, fastest first.
func (c Cell) SpeedList() string {
	names := slices.SortedFunc(maps.Keys(c.Speeds), func(a, b string) int { return cmp.Compare(c.Speeds[b], c.Speeds[a]) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %.0f", name, c.Speeds[name])
	}
	for _, name := range c.Wrong {
		names = append(names, name+" wrong")
	}
	return strings.Join(names, ", ")
}
