// This file holds the entry points, and the steps of one call.

package decode

import (
	"cmp"
	"math"
	"reflect"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
)

// Options are bits that change how input is decoded.
type Options uint32

// The options.
const (
	Borrow          Options = 1 << iota // strings may point into the input, which never changes
	FixUTF8                             // invalid UTF-8 becomes U+FFFD
	UseNumber                           // numbers in an interface are json.Number
	UseInt64                            // integers in an interface are int64
	RejectSurrogate                     // a lone surrogate is an error
	RejectUnknown                       // an unknown key is an error, and decoding goes on
	StopAtUnknown                       // with RejectUnknown: decoding stops there
	CaseSensitive                       // keys must match exactly
	LooseSkip                           // skipped values are only bracket-matched
	ShareMemory                         // all the values of a call may share allocations; see package block
	ReadOnly                            // the input is the memory of a string or a pool, which foreign code must not get
	LooseNames                          // where keys fold only on request, they all do
	ExtendedKeys                        // maps may have floats and booleans as keys, in every dialect
	PassOptionsOn                       // the options and rules also hold for what an UnmarshalJSONFrom passes on

	// checked says that a rehearsal, or a search of all the input, has found no repeated key.
	checked
	// searched says that such a search has been tried. As an option, it holds for the decoders of interfaces' pointers too.
	searched
)

// Settings are all that a call depends on, besides its input and its target.
type Settings struct {
	Options Options
	Schema  *schema.Schema
	// Accelerate, if set, gives each new Decoder its accelerator. All the settings for one schema must agree on it.
	Accelerate func(*Decoder) Accelerator
	// Standard decodes the values that the engine hands over. Nil stands for the encoding/json that is linked.
	Standard stdlib.Unmarshaler
}

// A Decoder is everything that is kept for one target type.
type Decoder struct {
	Plan        *plan.Plan
	Accelerator Accelerator // or nil

	// LendsReceiver says that a user's method may get, and keep, an address inside the target.
	LendsReceiver bool

	footprint  plan.Footprint
	primitive  *plan.Node // the root, if it is one
	states     sync.Pool
	accelerate func(*Decoder) Accelerator // for the decoders that this one leads to
}

// known returns the decoder for a type if there is one, and the place where it is kept.
func (c *Settings) known(target *schema.Type) (*Decoder, *schema.Slot) {
	slot := &target.Plans[schema.DecodingPlans+c.Options&ShareMemory/ShareMemory]
	d, _ := slot.Load().(*Decoder)
	return d, slot
}

// DecoderFor returns the decoder for a pointer type, or else why no input could be decoded into such a target.
func (c *Settings) DecoderFor(target reflect.Type) (*Decoder, error) {
	if err := cmp.Or(layout.Check(), c.Schema.Err); err != nil {
		return nil, err
	}
	t := c.Schema.Of(target)
	d, slot := c.known(t)
	if d != nil {
		return d, nil
	}
	d = &Decoder{Plan: plan.New(t, c.Options&ShareMemory != 0), accelerate: c.Accelerate}
	if d.Plan.Err != nil {
		return nil, d.Plan.Err
	}
	d.footprint, d.LendsReceiver = d.Plan.Footprint(), c.Schema.Of(target.Elem()).LendsReceiver()
	if d.Plan.Root.IsPrimitive() {
		d.primitive = d.Plan.Root
	}
	if c.Accelerate != nil {
		d.Accelerator = c.Accelerate(d)
	}
	slot.CompareAndSwap(nil, d)
	return slot.Load().(*Decoder), nil
}

// Prepare plans all that a target of the pointer type reaches, and has the accelerator get ready for it.
func (c *Settings) Prepare(target reflect.Type) error {
	d, err := c.DecoderFor(target)
	if err != nil {
		return err
	}
	d.Plan.Expand(math.MaxInt)
	if d.Accelerator != nil {
		d.Accelerator.Prepare()
	}
	return nil
}

// Document decodes src, which must be exactly one value, into v.
func (c *Settings) Document(src []byte, v any) *Problem {
	_, problem := c.Decode(src, v, &wholeInput)
	return problem
}

// An Extent says what is known about the input around a value. The zero Extent says that anything may follow.
type Extent struct {
	Whole     bool  // only space may follow the value
	Validated bool  // the value is known to be valid
	Outside   int32 // containers that are open around it

	// Source is set if the input is the buffer of a stream.
	Source Source
}

// A Source is a stream whose buffer is being decoded.
type Source interface {
	// Consume passes n bytes. The engine calls it before it runs foreign code, which may panic or read on.
	Consume(n int)
	// IsPooled reports whether the buffer will go on to serve another stream.
	IsPooled() bool
}

// wholeInput is the extent of a document. It is never written.
var wholeInput = Extent{Whole: true}

// Decode decodes the first value of src into v, and returns where it ends.
func (c *Settings) Decode(src []byte, v any, e *Extent) (int, *Problem) {
	if v == nil {
		return c.decodeFirst(src, v, e)
	}
	d, _ := c.known(c.Schema.Of(reflect.TypeOf(v)))
	target := layout.Words(v).Data // only pointer types have a decoder, and they are stored directly
	if d == nil || target == nil {
		return c.decodeFirst(src, v, e)
	}
	if d.primitive != nil {
		if end := c.primitive(d.primitive, src, target, e); end != Stop {
			return end, nil
		}
	}
	s := d.acquire(len(src))
	defer s.release()
	return s.decode(c, src, target, e)
}

// decode is [Settings.Decode] once there is a state.
func (s *State) decode(c *Settings, src []byte, target unsafe.Pointer, e *Extent) (int, *Problem) {
	s.src, s.opts, s.Extent, s.standard = src, c.Options, *e, c.Standard

	start := scan.SkipSpace(src, 0)
	undoable := !s.Validated && (!s.Whole || !scan.LooksBroken(src)) && s.decoder.isZero(target)
	if !undoable && !s.validate() {
		s.finished = true
		return s.end, s.problem
	}
	runner := s.runner
	if s.decoder.primitive != nil && at(src, start) != '"' { // machine code would only hand it back
		runner = s
	}
	end := runner.Run(target, start)
	if end == Stop || end != len(s.src) && s.Whole && scan.SkipSpace(s.src, end) != len(s.src) {
		end = s.conclude(target, undoable, end == Stop)
	} else {
		s.finished = true
	}
	if s.problem != nil || s.mapRepeated {
		s.completeProblem(start, end)
	}
	return end, s.problem
}

// decodeFirst is Decode for a target whose type has no decoder yet, or cannot have one.
func (c *Settings) decodeFirst(src []byte, v any, e *Extent) (int, *Problem) {
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer || layout.Words(v).Data == nil {
		s := State{call: call{src: src, Extent: *e}}
		if s.validate() || c.Schema.TargetBeforeSyntax && e.Whole {
			return s.end, &Problem{Cause: InvalidTarget, Type: t}
		}
		return s.end, s.problem
	}
	if _, err := c.DecoderFor(t); err != nil {
		return 0, &Problem{Cause: Refused, Err: err}
	}
	return c.Decode(src, v, e)
}

// conclude settles why decoding did not reach the end. Bad syntax anywhere in
// the value outranks other problems, and leaves the target as it was.
func (s *State) conclude(target unsafe.Pointer, undoable, stopped bool) (end int) {
	switch {
	case s.problem != nil || s.Validated || !stopped:
	case s.Source != nil: // mostly the buffer ends too early, and the stream finds out what else it may be
		s.problem = &Problem{Cause: Syntax, Code: scan.UnexpectedEnd}
	default: // the kernels would only confirm that there is a fault
		s.judge(scan.FindFault(s.src, 0, int(s.Outside)))
	}
	if s.validate() && s.problem == nil { // the input changed while we read it
		s.problem = &Problem{Cause: Syntax, Code: scan.InvalidChar}
	}
	if s.problem.Cause == Syntax && undoable {
		s.decoder.undo(target)
	}
	return s.end
}

// completeProblem adds what is known only once the value from start to end is done with.
func (s *State) completeProblem(start, end int) {
	if s.schema.UniqueKeys {
		s.placeRepeat(end)
	}
	if s.preserved != nil {
		s.problem.Preserved = *s.preserved
	}
	s.addLeg(start)
}
