// This file decides whether the input is valid. Decoding itself only stops at
// bad syntax; the place and the cause are found here.

package decode

import (
	"bytes"
	"reflect"

	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/text/scan"
)

// Counting the nesting exactly would cost time in every container. Instead the
// limit of 10,000 levels is divided into shares: for the containers around a
// value in a stream, for the portable engine, for machine code, and the rest for
// a skipped value. Whoever would pass its share has the whole input validated,
// which does count exactly.
const (
	// MaxOutside is the most that [Extent.Outside] may be for a value that has not been validated.
	MaxOutside   = 500
	maxUnchecked = 400 // in the portable engine
	aboveSkip    = MaxOutside + maxUnchecked + RunnerDepth
)

// validate makes sure that the whole value is valid, and records the syntax
// error if not. Nothing that cannot be undone happens before it succeeds.
func (s *State) validate() bool { return s.Validated || s.validateNow() }

func (s *State) validateNow() bool {
	if s.problem != nil && s.problem.Cause == Syntax {
		return false
	}
	if s.Whole && s.Outside == 0 && s.opts&RejectSurrogate == 0 && scan.IsSurelyValid(s.src) { // that needs no search for the end
		s.end, s.Validated = scan.TextEnd(s.src), true
		return true
	}
	return s.judge(scan.Examine(s.src, 0, int(s.Outside)))
}

// judge records the outcome of validation, given that of the plain grammar for the value.
func (s *State) judge(end int, code scan.Code, place cursor.Place) bool {
	if s.dependsOnTarget(end, code) {
		end, code = s.validateByRehearsal()
	}
	if code == scan.OK && s.Whole {
		if rest := scan.SkipSpace(s.src, end); rest < len(s.src) {
			end, code = rest, scan.Trailing
		}
	}
	s.end, s.Validated = end, code == scan.OK
	if !s.Validated {
		s.problem = (&Problem{Cause: Syntax, Code: code, Place: place, Start: end, End: end}).raise()
	}
	return s.Validated
}

// dependsOnTarget reports whether an option could overturn the verdict of the
// plain grammar. Both such options treat skipped values differently, and only
// the target's type says which those are.
func (s *State) dependsOnTarget(end int, code scan.Code) bool {
	if s.decoder == nil || s.schema.HandsBackErrors {
		return false
	}
	text := s.src[:min(end, len(s.src))]
	return s.opts&LooseSkip != 0 && code != scan.OK ||
		s.opts&RejectSurrogate != 0 && MayHaveSurrogate(text)
}

// MayHaveSurrogate reports whether text has an escape that starts as those of surrogates do.
func MayHaveSurrogate(text []byte) bool {
	for {
		i := bytes.Index(text, []byte(`\u`))
		if i < 0 {
			return false
		}
		text = text[i+len(`\u`):]
		if len(text) > 0 && text[0]|0x20 == 'd' {
			return true
		}
	}
}

// A rehearsal is a decoding in which no foreign code runs, and whose result may be thrown away.
type rehearsal struct {
	skipped        []extentInInput // the values that were only bracket-matched
	metForeignCode bool
}

type extentInInput struct{ start, end int }

// validateByRehearsal is scan.Value under the options of the call. It lets the
// engine itself show what it skips and refuses, so that the two cannot disagree.
func (s *State) validateByRehearsal() (end int, code scan.Code) {
	var learnt rehearsal
	trial := s.decoder.newState(nil)
	trial.call = call{src: s.src, opts: s.opts&^RejectUnknown | checked, rehearsal: &learnt}
	trial.Validated = true // so that it does not come back here
	root := s.decoder.Plan.Root
	reached := trial.Value(root, reflect.New(root.Type).UnsafePointer(), scan.SkipSpace(s.src, 0))

	text := s.src
	if len(learnt.skipped) > 0 {
		if reached != Stop {
			text = text[:min(reached+1, len(text))]
		}
		text = bytes.Clone(text)
		for _, value := range learnt.skipped {
			blank(text[value.start:value.end])
		}
	}
	end, code = scan.Value(text, 0, int(s.Outside))
	if p := trial.problem; p != nil && p.Cause == Syntax && p.Start < end {
		return p.Start, p.Code
	}
	return end, code
}

// blank overwrites a value with a valid one of the same length.
func blank(value []byte) {
	for i := range value {
		value[i] = ' '
	}
	value[0] = '0'
}

// enter counts an open container. The caller lowers depth again.
func (s *State) enter() bool {
	s.depth++
	return s.depth <= maxUnchecked || s.mayGoDeeper()
}

func (s *State) mayGoDeeper() bool {
	return s.validate() && (s.rehearsal == nil || s.depth <= scan.MaxDepth)
}

// Skip passes over the value at i, which nobody wants.
func (s *State) Skip(i int) int {
	if s.opts&LooseSkip == 0 && s.ruleState == nil {
		return s.span(i)
	}
	if s.opts&LooseSkip == 0 {
		return s.inspect(i, s.span(i))
	}
	end := s.inspect(i, ended(scan.SkipLoose(s.src, i)))
	if s.rehearsal != nil && end > i {
		s.rehearsal.skipped = append(s.rehearsal.skipped, extentInInput{i, end})
	}
	return end
}

// span returns the end of the value at i, which must be valid.
func (s *State) span(i int) int {
	if i == s.knownStart && s.knownEnd > i {
		return s.knownEnd
	}
	return s.measure(i)
}

func (s *State) measure(i int) int {
	switch c := at(s.src, i); {
	case c == '"':
		if quote := scan.PlainEnd(s.src, i+1); quote != 0 {
			return quote + 1
		}
	case c > '"' && c != '{' && c != '[':
		return ended(scan.Scalar(s.src, i))
	}
	if !s.Validated {
		end, code := scan.Value(s.src, i, aboveSkip)
		if code != scan.TooDeep || !s.validate() {
			return ended(end, code)
		}
	}
	return ended(scan.SkipLoose(s.src, i))
}

func ended(end int, code scan.Code) int {
	if code != scan.OK {
		return Stop
	}
	return end
}
