// This file runs a call in a dialect that hands errors back, which is that of encoding/json/v2.
//
// That package stops at the first error, and leaves in the target whatever it had
// decoded by then. The engine does not imitate all those ways. It decodes only what is
// sure to succeed, and at the first sign of trouble makes the target zero again, so
// that the standard package can have the whole call.
//
// A user's method must not run twice, though. So the first pass is a rehearsal, which
// passes over all that foreign code would decode. Only if there was some, and nothing
// else is wrong, does a second pass run it.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
)

// Suits reports whether [Settings.Attempt] could decode some input into v. It takes only a zero target.
func (c *Settings) Suits(v any) bool {
	_, ok := c.suitedDecoder(v)
	return ok
}

func (c *Settings) suitedDecoder(v any) (d *Decoder, ok bool) {
	t, target := reflect.TypeOf(v), layout.Words(v).Data
	if t == nil || target == nil || t.Kind() != reflect.Pointer {
		return nil, false
	}
	d, err := c.DecoderFor(t)
	if err != nil {
		return nil, false
	}
	root := d.Plan.Root
	worthwhile := root.Op != plan.Foreign && root.Op != plan.JSONMethod && root.Op != plan.TextMethod
	return d, worthwhile && allZero(target, root.Size)
}

// Attempt decodes src, which must be exactly one value, into v. If done is false, it has run
// no foreign code and v is as it was. Otherwise a problem is a Method or a Foreign one.
func (c *Settings) Attempt(src []byte, v any) (done bool, problem *Problem) {
	d, ok := c.suitedDecoder(v)
	if !ok || c.Options&FixUTF8 == 0 && !scan.ValidUTF8(src) {
		return false, nil
	}
	target := layout.Words(v).Data
	ok, metForeignCode, _ := d.pass(src, target, c.Options, c.Standard)
	if ok && !metForeignCode {
		return true, nil
	}
	d.undo(target)
	if !ok {
		return false, nil
	}
	ok, _, problem = d.pass(src, target, c.Options|checked, c.Standard)
	if !ok && (problem == nil || problem.Cause != Method && problem.Cause != Foreign) {
		problem = &Problem{Cause: Foreign, Err: stdlib.ErrChanged}
	}
	return true, problem
}

// pass decodes once. It is a rehearsal unless opts says that there has been one.
func (d *Decoder) pass(src []byte, target unsafe.Pointer, opts Options, standard stdlib.Unmarshaler) (ok, metForeignCode bool, problem *Problem) {
	s := d.acquire(len(src))
	defer s.release()
	s.src, s.opts, s.standard = src, opts, standard
	s.Extent = Extent{Whole: true, Validated: opts&checked != 0}
	if !s.Validated {
		s.firstPass = rehearsal{}
		s.rehearsal = &s.firstPass
	}
	start := scan.SkipSpace(src, 0)
	end := s.runner.Run(target, start)
	if s.problem != nil {
		s.addLeg(start)
	}
	s.finished = end != Stop
	return s.finished && s.problem == nil && scan.SkipSpace(src, end) == len(src), s.firstPass.metForeignCode, s.problem
}
