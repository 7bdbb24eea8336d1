// This file holds the entry points, and the steps of one call.

package decode

import (
	"cmp"
	"reflect"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/rules/fields"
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
	ExtendedKeys                        // maps may have floats and booleans as keys
	ReadOnly                            // the input is the memory of a string, which foreign code must not get
	LooseNames                          // in the dialect of encoding/json/v2: keys match as with MatchCaseInsensitiveNames

	// checked says that a rehearsal, or a search of all the input, has found no repeated key.
	checked

	// searched says that such a search has been tried. As an option, it holds for the decoders of interfaces' pointers too.
	searched
)

// A decoder is everything that is kept for one target type.
type decoder struct {
	plan      *plan.Plan
	footprint plan.Footprint
	inGoOnly  bool // machine code could do nothing for it
	states    sync.Pool
	programs  programs
	setbacks  rules.Setbacks // in the dialect of encoding/json/v2
}

// variant returns the options that change a plan.
func (o Options) variant() uint32 { return uint32(o & ShareMemory) }

// decoders belongs to the default profile.
var decoders rules.Cache[decoder]

// Settings are all that a call depends on, besides its input and its target.
type Settings struct {
	Options Options
	Profile *rules.Profile // nil for the default
}

func (c Settings) decoders() *rules.Cache[decoder] {
	if c.Profile == nil || c.Profile == rules.Default {
		return &decoders
	}
	return rules.Stored[rules.Cache[decoder]](&c.Profile.Decoders)
}

// decoderFor returns the decoder for a pointer type, if the type can have one.
func (c Settings) decoderFor(target reflect.Type) (*decoder, error) {
	variant := c.Options.variant()
	if d := c.decoders().Get(target, variant); d != nil {
		return d, nil
	}
	profile := cmp.Or(c.Profile, rules.Default)
	if err := cmp.Or(layout.Check(), profile.Err); err != nil {
		return nil, err
	}
	d := &decoder{plan: plan.New(target, profile, c.Options&ShareMemory != 0)}
	if d.plan.Err != nil {
		return nil, d.plan.Err
	}
	d.footprint = d.plan.Footprint()
	d.inGoOnly = !jit.Supported || !compile.Worthwhile(d.plan)
	return c.decoders().Add(target, variant, d), nil
}

// Check reports why no input could be decoded into a target of the given pointer type, if that is so.
func (c Settings) Check(target reflect.Type) error {
	_, err := c.decoderFor(target)
	return err
}

// Document decodes src, which must be exactly one value, into v.
func (c Settings) Document(src []byte, v any) *Problem {
	_, problem := c.decode(src, v, &wholeInput)
	return problem
}

// Document is [Settings.Document] under the default profile.
func Document(src []byte, v any, opts Options) *Problem {
	return Settings{Options: opts}.Document(src, v)
}

// Prefix decodes the first value of src into v, and returns where it ends.
func Prefix(src []byte, v any, opts Options) (end int, problem *Problem) {
	return Settings{Options: opts}.decode(src, v, &extent{})
}

// An extent says what is known about the input around the value.
type extent struct {
	whole     bool  // only space may follow the value
	validated bool  // the value is known to be valid
	passed    bool  // the stream has been moved past the value
	outside   int32 // containers that are open around it

	stream *Stream // whose buffer the input is, if any
}

// wholeInput is the extent of a document. It is never written.
var wholeInput = extent{whole: true}

// A call is the part of the state that an interface's pointer takes along to
// the decoder of another type.
type call struct {
	src []byte
	extent
	depth   int      // open containers, not counting those of machine code
	problem *Problem // the first, or the one that stopped decoding
	end     int      // of the value, once validated here

	ranForeignCode bool // which may have overwritten the input
	mapRepeated    bool // some map has not grown by every entry; see placeRepeat
	keysRepeat     bool // a map's keys were mostly repeats, so their number is no guide to its size

	preserved *[]byte    // a copy of src, if the target may overwrite src
	rehearsal *rehearsal // set if this call is one

	standard Standard // set in the dialect of encoding/json/v2

	// The last value that machine code has validated, unless this is empty.
	knownStart, knownEnd int

	// Pointers in interfaces can form a cycle, which consumes no input.
	hopsAt int
	hops   int32

	opts Options
}

func (c Settings) decode(src []byte, v any, e *extent) (int, *Problem) {
	d := c.decoders().Get(reflect.TypeOf(v), c.Options.variant())
	target := layout.Words(v).Data // only pointer types have a decoder, and they are stored directly
	if d == nil || target == nil {
		return c.decodeFirst(src, v, e)
	}
	s := d.acquire(len(src))
	defer s.release()
	s.src, s.opts, s.extent = src, c.Options, *e
	undoable := !s.validated && d.isZero(target)
	start, end := scan.SkipSpace(src, 0), stop
	if undoable || s.validate() {
		end = s.run(target, start)
	}
	if end == stop || end != len(s.src) && s.whole && scan.SkipSpace(s.src, end) != len(s.src) {
		end = s.conclude(target, undoable)
	} else {
		s.finished = true
	}
	if s.profile.UniqueKeys && (s.mapRepeated || s.problem != nil) {
		s.placeRepeat(end)
	}
	if s.problem != nil {
		if s.preserved != nil {
			s.problem.Preserved = *s.preserved
		}
		s.addLeg(start)
	}
	return end, s.problem
}

// decodeFirst is decode for a target whose type has no decoder yet, or cannot have one.
func (c Settings) decodeFirst(src []byte, v any, e *extent) (int, *Problem) {
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer || layout.Words(v).Data == nil {
		return invalidTarget(src, t, *e)
	}
	if _, err := c.decoderFor(t); err != nil {
		return 0, &Problem{Cause: Refused, Err: err}
	}
	return c.decode(src, v, e)
}

// conclude settles why decoding did not reach the end. Bad syntax anywhere in
// the value outranks other problems, and leaves the target as it was.
func (s *state) conclude(target unsafe.Pointer, undoable bool) (end int) {
	if s.validate() && s.problem == nil { // the input changed while we read it
		s.problem = &Problem{Cause: Syntax, Code: scan.InvalidChar}
	}
	if s.problem.Cause == Syntax && undoable {
		s.decoder.undo(target)
	}
	return s.end
}

func invalidTarget(src []byte, t reflect.Type, e extent) (int, *Problem) {
	s := state{call: call{src: src, extent: e}}
	if s.validate() || fields.V2 && e.whole { // the releases differ in which they check first
		return s.end, &Problem{Cause: InvalidTarget, Type: t}
	}
	return s.end, s.problem
}
