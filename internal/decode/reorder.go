// This file has machine code made again when keys keep coming in another order than it predicts.

package decode

import (
	"math"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/decode/plan"
)

const (
	// lookupsPerSite, times the sites of a program, is how many lookups take about as long as compiling it.
	lookupsPerSite, minLookups = 64, 20_000

	// Each time that code is made again, the next takes twice as many lookups, up to this
	// many doublings. Keys that come in no order at all then cost next to nothing more.
	maxDoublings = 9

	// A sample is complete after so many calls, or so many members.
	sampledCalls, sampledMembers = 32, 1000
)

// An orderWatch is the part of a state that decides when to look at the order of keys. It is not
// shared, so that counting costs no traffic between cores.
type orderWatch struct {
	patience int32 // the value of Machine.Lookups that must be passed first, or 0 in a new state
	round    int32 // programs.reordered, when the count began

	sample *orderSample // nil unless one is being taken
}

type orderSample struct {
	plan.Sample
	variant compile.Variant
	calls   int
}

// considerOrder follows a run of the given variant on the value at i, once patience has run out.
func (s *state) considerOrder(variant compile.Variant, i int) {
	isStale := s.round != s.decoder.programs.reordered.Load() // another state has dealt with what was counted
	if s.patience == 0 || isStale {
		s.restartCount()
		return
	}
	if s.sample == nil {
		s.sample = &orderSample{Sample: plan.Sample{ExactKeys: variant&compile.ExactKeys != 0}, variant: variant}
	}
	if variant == s.sample.variant {
		s.sample.Add(s.decoder.plan.Root, s.src, i)
	}
	s.sample.calls++
	if s.sample.calls == sampledCalls || s.sample.Members >= sampledMembers {
		s.decoder.reorder(s.sample)
		s.restartCount()
	}
}

func (s *state) restartCount() {
	round := s.decoder.programs.reordered.Load()
	patience := max(lookupsPerSite*len(s.program.Sites), minLookups)
	s.Lookups, s.orderWatch = 0, orderWatch{patience: int32(min(int64(patience)<<min(round, maxDoublings), math.MaxInt32)), round: round}
}

// reorder replaces the code of the sample's variant. If no new code can be had, the old stays.
func (d *decoder) reorder(sample *orderSample) {
	p := &d.programs
	if !p.compiling.TryLock() {
		return
	}
	defer p.compiling.Unlock()
	p.reordered.Add(1)
	orders := &p.orders[sample.variant]
	if *orders == nil {
		*orders = plan.Orders{}
	}
	sample.Update(*orders)
	if code, err := compile.Compile(d.plan, sample.variant, *orders); err == nil {
		p.code[sample.variant].Store(code)
	}
}
