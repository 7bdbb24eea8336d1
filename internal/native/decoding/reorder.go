// This file has machine code made again when keys keep coming in another order than it predicts.

package decoding

import (
	"math"

	"github.com/machjson/machjson/internal/native/decoding/compile"
	"github.com/machjson/machjson/internal/native/decoding/orders"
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

// An orderWatch is the part of a runner that decides when to look at the order of keys. It is not
// shared, so that counting costs no traffic between cores.
type orderWatch struct {
	patience int32 // the value of Machine.Lookups that must be passed first, or 0 in a new state
	round    int32 // programs.reordered, when the count began

	sample *orderSample // nil unless one is being taken
}

type orderSample struct {
	orders.Sample
	variant compile.Variant
	calls   int
}

// considerOrder follows a run of the given variant on the value at i, once patience has run out.
func (r *runner) considerOrder(variant compile.Variant, i int) {
	isStale := r.round != r.programs.reordered.Load() // another state has dealt with what was counted
	if r.patience == 0 || isStale {
		r.restartCount()
		return
	}
	if r.sample == nil {
		r.sample = &orderSample{Sample: orders.Sample{ExactKeys: variant&compile.ExactKeys != 0}, variant: variant}
	}
	if variant == r.sample.variant {
		r.sample.Add(r.programs.plan.Root, r.Input(), i)
	}
	r.sample.calls++
	if r.sample.calls == sampledCalls || r.sample.Members >= sampledMembers {
		r.programs.reorder(r.sample)
		r.restartCount()
	}
}

func (r *runner) restartCount() {
	round := r.programs.reordered.Load()
	patience := max(lookupsPerSite*len(r.program.Sites), minLookups)
	r.Lookups, r.orderWatch = 0, orderWatch{patience: int32(min(int64(patience)<<min(round, maxDoublings), math.MaxInt32)), round: round}
}

// reorder replaces the code of the sample's variant. If no new code can be had, the old stays.
func (p *programs) reorder(sample *orderSample) {
	if !p.compiling.TryLock() {
		return
	}
	defer p.compiling.Unlock()
	p.reordered.Add(1)
	if p.learnt[sample.variant] == nil {
		p.learnt[sample.variant] = orders.Orders{}
	}
	sample.Update(p.learnt[sample.variant])
	if code, err := compile.Compile(p.plan, sample.variant, p.learnt[sample.variant]); err == nil {
		p.code[sample.variant].Store(code)
	}
}
