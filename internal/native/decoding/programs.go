// Package decoding runs machine code for the decoder. This file decides when a type gets such code,
// and which variant a call runs.
package decoding

import (
	"encoding/binary"
	"math"
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/native/decoding/compile"
	"github.com/machjson/machjson/internal/native/decoding/orders"
	"github.com/machjson/machjson/internal/text/scan"
)

// Work is counted in bytes that the portable engine has decoded.
const (
	// workToCompile takes the portable engine about as long as compiling a large type.
	workToCompile = 128 << 10
	workPerCall   = 64

	// fieldsAhead bounds what is compiled before any input has reached it.
	fieldsAhead = 400
)

// programs is the machine code of one decoder, and decides when to make it.
type programs struct {
	plan *plan.Plan
	code [compile.Variants]atomic.Pointer[compile.Program]

	// The counts are written only until they have led to code, or to giving up.
	work, missed atomic.Int64
	refusal      atomic.Pointer[jit.Refusal] // of the last code that was made

	compiling  sync.Mutex
	generation atomic.Int32

	// What input has shown about the order of keys, and how often code has been made for that. See reorder.go.
	learnt    [compile.Variants]orders.Orders // guarded by compiling
	reordered atomic.Int32
}

// Accelerate is for [decode.Settings]. It returns nil if machine code could do nothing for the type.
func Accelerate(d *decode.Decoder) decode.Accelerator {
	if !jit.Supported || !compile.Worthwhile(d.Plan) {
		return nil
	}
	return &programs{plan: d.Plan}
}

// NewRunner implements [decode.Accelerator].
func (p *programs) NewRunner() (*decode.State, decode.Runner) {
	r := &runner{programs: p, tunedFor: ^decode.Options(0)}
	return &r.State, r
}

// compileIfDue returns the code for a variant that has none yet, or nil if Go is to decode the input.
// document is the size of the value, if that is known.
func (p *programs) compileIfDue(variant compile.Variant, document int) *compile.Program {
	switch mode := jit.Current(); {
	case p.refusal.Load().Holds():
		return nil
	case mode == jit.Eager:
		p.compiling.Lock()
		p.plan.Expand(math.MaxInt)
	case p.work.Load() >= workToCompile && p.compiling.TryLock(): // other callers go on without it
	case document >= 4*workToCompile && p.compiling.TryLock():
		p.plan.Expand(fieldsAhead)
	default:
		return nil
	}
	defer p.compiling.Unlock()
	return p.compile(variant)
}

func (p *programs) compile(variant compile.Variant) *compile.Program {
	if code := p.code[variant].Load(); code != nil {
		return code
	}
	if p.refusal.Load().Holds() {
		return nil
	}
	code, err := compile.Compile(p.plan, variant, p.learnt[variant])
	if err != nil {
		p.refusal.Store(jit.RefusalIn(err)) // jit.Status has the reason
		return nil
	}
	p.code[variant].Store(code)
	return code
}

func variantFor(opts decode.Options) (variant compile.Variant) {
	if opts&decode.Borrow != 0 {
		variant |= compile.Borrow
	}
	if opts&decode.CaseSensitive != 0 {
		variant |= compile.ExactKeys
	}
	return variant
}

// looksPretty guesses whether there is space between tokens. Either variant
// decodes any input, so a wrong guess only costs time.
func looksPretty(src []byte) bool {
	return len(src) > 1 && (src[1] <= ' ' || len(src) >= 2*sample && hasSpacedColon((*[2 * sample]byte)(src)))
}

// sample is how many bytes are searched for the end of a first key.
const sample = 64

func hasSpacedColon(src *[2 * sample]byte) bool {
	i := uint8(len(`{"`))
	if src[0] == '[' {
		i = uint8(len(`[{"`))
	}
	for ; i < sample; i += 8 {
		if stops := scan.StringStops(binary.LittleEndian.Uint64(src[i:])); stops != 0 {
			quote := (i + uint8(scan.FirstByte(stops))) % sample
			return src[quote+1] == ':' && src[quote+2] == ' '
		}
	}
	return false
}

// account counts a call that the portable engine has served.
func (p *programs) account(size int) {
	if p.work.Load() < workToCompile {
		p.work.Add(int64(max(size, 0) + workPerCall))
	}
}

// accountMissed counts work on a struct that the code does not cover. Enough of
// it has the code made again; each time that takes four times as much, so the
// pages that are left behind stay few.
func (p *programs) accountMissed(size int) {
	generation := p.generation.Load()
	if p.refusal.Load().Holds() || p.missed.Add(int64(size+workPerCall)) < workToCompile<<(2*generation) {
		return
	}
	if p.generation.CompareAndSwap(generation, generation+1) {
		p.missed.Store(0)
		for i := range p.code {
			p.code[i].Store(nil)
		}
	}
}

// Prepare compiles the plan for compact and for indented input, with strings copied and borrowed.
func (p *programs) Prepare() {
	if jit.Current() == jit.Off {
		return
	}
	p.compiling.Lock()
	defer p.compiling.Unlock()
	for _, variant := range []compile.Variant{0, compile.Pretty, compile.Borrow, compile.Borrow | compile.Pretty} {
		p.compile(variant)
	}
	p.work.Store(workToCompile) // other variants are compiled on first use
}
