package harness

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A Runner does one library's work a number of times, and returns how long that took.
type Runner func(runs int) time.Duration

// Times holds nanoseconds per run, by library and round.
type Times map[string][]float64

// Race lets the libraries take turns of about the given length. Each round has its own order, so
// that nobody always inherits the same rival's garbage.
func Race(field map[string]Runner, rounds int, turn time.Duration) Times {
	var names []string
	runs := map[string]int{}
	for name, run := range field {
		run(1)
		warmUp := 1 // long enough for every library to have compiled what it needs
		for run(warmUp) < turn {
			warmUp *= 3
		}
		names, runs[name] = append(names, name), max(1, int(float64(warmUp)*float64(turn)/float64(run(warmUp))))
	}
	times := Times{}
	for range rounds {
		for _, i := range rand.Perm(len(names)) {
			name := names[i]
			times[name] = append(times[name], float64(field[name](runs[name]))/float64(runs[name]))
		}
	}
	return times
}

// Score sets the ratio and the speeds of one entrant against all the others, on work of size bytes.
//
// The machine's speed drifts, so a peer is compared with the entrant round by round. Its speed is
// derived from that comparison too: a median of its own could contradict the ratio.
func (c *Cell) Score(times Times, entrant string, size int) {
	speed := float64(size) / Median(times[entrant]) * 1e3
	c.Ratio, c.Speeds = math.Inf(1), map[string]float64{entrant: speed}
	for peer, theirs := range times {
		if peer == entrant {
			continue
		}
		ratios := make([]float64, len(theirs))
		for round := range theirs {
			ratios[round] = theirs[round] / times[entrant][round]
		}
		c.Ratio, c.Speeds[peer] = min(c.Ratio, Median(ratios)), speed/Median(ratios)
	}
}

// Median returns the middle one of the values.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
