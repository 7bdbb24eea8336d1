// This file runs a call in a dialect that hands errors back, which is that of encoding/json/v2.
//
// Its errors tell their place, and come with the output so far. The engine does not build them. It
// returns a [Problem], from which the standard package can be led to the same place.

package encode

import (
	"bytes"
	"io"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/internal/text/scan"
)

// attemptState is the part of a state that only such a dialect needs.
type attemptState struct {
	standard stdlib.Marshaler // with the options of the call
	keys     repeats.Stack
	// replacedText says that invalid UTF-8 has been replaced, which can make two keys of a map the same.
	replacedText bool
}

// Suits reports whether the engine has anything to do for v, beyond calling the standard package.
func (c Settings) Suits(v any) bool {
	if v == nil {
		return false
	}
	n := plan.For(c.Schema, reflect.TypeOf(v), 0)
	if n.Kind == plan.Pointer {
		n = n.Elem
	}
	return n.Kind != plan.Foreign && n.Kind != plan.SelfCoded && n.Kind != plan.Raw
}

// Attempt returns the JSON for v, which is laid out as in says if that is not nil.
func (c Settings) Attempt(v any, standard stdlib.Marshaler, in *Indentation) ([]byte, *Problem) {
	e, root := c.acquire(v)
	e.standard = standard
	begin := e.beginOwned
	if in != nil {
		begin = e.beginTransient
	}
	b, err := e.encode(begin(&root.compact), root, v)
	if err == nil && e.replacedText {
		err = e.checkReplacedKeys(b)
	}
	switch {
	case err != nil:
	case in == nil:
		b = e.finishOwned(b, &root.compact)
	default:
		b, err = e.layOut(e.finishTransient(b, &root.compact), root, *in)
	}
	if err != nil {
		return nil, err.(*Problem) //nolint:errorlint // there is no other error in this dialect
	}
	e.standard = nil
	pool.Put(e)
	return b, nil
}

// checkReplacedKeys fails if replacing invalid UTF-8 has made two keys in b the same.
func (e *State) checkReplacedKeys(b []byte) error {
	e.replacedText = false
	pos := e.keys.First(b, false)
	if pos < 0 {
		return nil
	}
	end, _, _ := scan.String(b, pos)
	name, _ := scan.Unquote(nil, b[pos+1:end-1], false)
	return e.fail(b[:pos], Problem{Cause: Unwritable, Value: string(name)})
}

// AttemptWrite is Attempt onto a writer, in constant memory. It cannot follow RefuseEqualNames,
// since only the whole output could show those.
func (c Settings) AttemptWrite(w io.Writer, v any, standard stdlib.Marshaler, in *Indentation) (_ *Problem, writeErr error) {
	e, root := c.acquire(v)
	e.standard, e.spill = standard, spill{target: countingWriter{Writer: w}, layout: in}
	b, err := e.encode(e.begin(nil), root, v)
	if problem, ok := err.(*Problem); ok { //nolint:errorlint // it is never wrapped
		e.spill.place(problem)
		return problem, e.spill.err
	}
	if err != nil || e.spill.send(b[e.spill.sent:]) != nil {
		return nil, e.spill.err
	}
	e.adopt(b)
	e.standard, e.spill, e.filledSize = nil, spill{}, 0
	pool.Put(e)
	return nil, nil
}

// CheckText ends the call if s, which is about to be appended to b, is not UTF-8 and must be.
func (e *State) CheckText(b []byte, s string) {
	if e.opts&(RefuseInvalidUTF8|RefuseEqualNames) != 0 {
		e.checkUTF8(b, s)
	}
}

func (e *State) checkUTF8(b []byte, s string) {
	switch {
	case e.halted != nil || scan.ValidUTF8(view.Bytes(s)):
	case e.opts&RefuseInvalidUTF8 != 0:
		e.halted = e.fail(b, Problem{Cause: Unwritable, Value: "\xff"})
	default:
		e.replacedText = true
	}
}

// handOver has encoding/json/v2 append v.
func (e *State) handOver(b []byte, v any) ([]byte, error) {
	if e.halted != nil {
		return nil, e.halted
	}
	if e.spill.target.Writer != nil {
		return e.handOverStreaming(b, v)
	}
	text, err := e.standard.Marshal(v)
	if err != nil {
		return nil, e.fail(b, Problem{Cause: Foreign, Text: text, Err: err})
	}
	return e.appendLaidOut(b, text), nil
}

// appendLaidOut appends what the standard package has written, which is indented if the call is.
func (e *State) appendLaidOut(b, text []byte) []byte {
	b = e.Reserve(b, len(text)+StepRoom)
	if bytes.IndexByte(text, '\n') < 0 {
		return bulk.Append(b, text)
	}
	b, _, _ = scan.Compact(b, text, false)
	return b
}

// handOverDeep hands over a value so deep that it may be part of a cycle.
func (e *State) handOverDeep(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	if e.halted != nil {
		return nil, e.halted
	}
	own := reflect.New(n.Type) // p may be pooled memory, which is cleared before a failure is replayed
	own.Elem().Set(valueAt(n, p))
	v := own.Interface()
	text, err := e.standard.Marshal(v)
	_, code := scan.Value(text, 0, e.Depth)
	switch {
	case code == scan.TooDeep || stdlib.IsCycle(err): // where these errors lie depends on the whole depth
		return nil, e.fail(b, Problem{Cause: Unwritable, Value: v})
	case err != nil:
		return nil, e.fail(b, Problem{Cause: Foreign, Text: text, Err: err})
	}
	return e.appendLaidOut(b, text), nil
}

// respelt appends JSON text in a dialect that spells its strings anew. Only text without escapes
// is sure to stay as it is.
func (e *State) respelt(b []byte, n *plan.Node, text []byte) ([]byte, error) {
	b = e.Reserve(b, len(text)+StepRoom)
	mayEscape := e.opts&(EscapeHTML|EscapeSeparators) != 0 && bytes.ContainsAny(text, "<>&\u2028\u2029")
	if bytes.IndexByte(text, '\\') < 0 && !mayEscape && scan.ValidUTF8(text) {
		out, _, code := scan.Compact(b, text, false)
		if code == scan.OK && len(text) < scan.MaxDepth && e.keys.First(text, false) < 0 {
			return out, nil
		}
	}
	spelt, err := e.standard.Marshal(stdlib.JSONStandIn{Text: text})
	if _, code := scan.Value(spelt, 0, e.Depth); err != nil || code != scan.OK {
		return nil, e.fail(b, Problem{Cause: BadOutput, Node: n, Text: text})
	}
	return e.appendLaidOut(b, spelt), nil
}
