// This file runs a call in the dialect of encoding/json/v2.
//
// Its errors tell their place, and come with the output so far. The engine does not build them. It
// reports a [Failure], from which the standard package can be led to the same place.

package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/internal/text/scan"
)

// StandardPackage is encoding/json/v2, with the options of one call.
type StandardPackage interface {
	Marshal(v any) ([]byte, error)
	MarshalWrite(w io.Writer, v any) error
}

// A Failure says how far a call in the dialect of encoding/json/v2 has come.
type Failure struct {
	// Output is the compact JSON so far. It may end inside a string.
	Output []byte

	// If some output has gone to a writer, Output starts with a skeleton of that. These say what it
	// lacks: bytes in all, and elements for each open container, outermost first.
	OmittedBytes    int64
	OmittedElements []int
	// Value makes the standard package fail in the same way, without running a user's method
	// again. It may be a stand-in for a value of type StandsFor.
	Value     any
	StandsFor reflect.Type

	// Without a Value, the standard package has failed already, on the next value alone. These are its results.
	Partial []byte
	Err     error
}

func (*Failure) Error() string { return "json: the value cannot be encoded" }

func (e *encoder) failure(b []byte, value any, standsFor reflect.Type) error {
	return &Failure{Output: slices.Clone(b), Value: value, StandsFor: standsFor}
}

// Suits reports whether the engine has anything to do for v, beyond calling the standard package.
func (c Settings) Suits(v any) bool {
	if v == nil {
		return false
	}
	n := plan.For(c.Profile, reflect.TypeOf(v), 0)
	if jit.Current() == jit.Lazy && n.Setbacks.Rests() {
		return false
	}
	if n.Kind == plan.Pointer {
		n = n.Elem
	}
	return n.Kind != plan.Foreign && n.Kind != plan.SelfCoded && n.Kind != plan.Raw
}

// Attempt returns the JSON for v, which is laid out as in says if that is not nil.
func (c Settings) Attempt(v any, standard StandardPackage, in *Indentation) ([]byte, *Failure) {
	e, root := c.acquire(v)
	e.standard = standard
	begin := e.beginOwned
	if in != nil {
		begin = e.beginTransient
	}
	b, err := e.encode(begin(&root.compact), root, v)
	root.node.Setbacks.Note(err == nil)
	if err == nil && e.replacedText {
		err = e.checkReplacedKeys(b)
	}
	if err != nil {
		return nil, err.(*Failure) //nolint:errorlint // there is no other error in this dialect
	}
	if in == nil {
		b = e.finishOwned(b, &root.compact)
	} else if b, err = e.layOut(e.finishTransient(b, &root.compact), root, *in); err != nil {
		return nil, &Failure{Err: err}
	}
	e.standard = nil
	pool.Put(e)
	return b, nil
}

// checkReplacedKeys fails if replacing invalid UTF-8 has made two keys in b the same.
func (e *encoder) checkReplacedKeys(b []byte) error {
	e.replacedText = false
	pos := e.keys.First(b, false)
	if pos < 0 {
		return nil
	}
	end, _, _ := scan.String(b, pos)
	name, _ := scan.Unquote(nil, b[pos+1:end-1], false)
	return &Failure{Output: b[:pos], Value: string(name)}
}

// AttemptWrite is Attempt onto a writer, in constant memory. The options must not allow invalid
// UTF-8 unless they allow repeated names too, since only the whole output could show those.
func (c Settings) AttemptWrite(w io.Writer, v any, standard StandardPackage, in *Indentation) (_ *Failure, writeErr error) {
	e, root := c.acquire(v)
	e.standard, e.spill = standard, spill{target: countingWriter{Writer: w}, layout: in}
	b, err := e.encode(e.begin(nil), root, v)
	root.node.Setbacks.Note(err == nil)
	if failure, ok := err.(*Failure); ok { //nolint:errorlint // it is never wrapped
		e.spill.place(failure)
		return failure, e.spill.err
	}
	if err != nil || e.spill.send(b[e.spill.sent:]) != nil {
		return nil, e.spill.err
	}
	e.adopt(b)
	e.standard, e.spill, e.filledSize = nil, spill{}, 0
	pool.Put(e)
	return nil, nil
}

// checkText ends the call if s, which is about to be appended to b, is not UTF-8 and must be.
func (e *encoder) checkText(b []byte, s string) {
	if e.standard != nil && e.opts&(AllowInvalidUTF8|AllowDuplicateNames) != AllowInvalidUTF8|AllowDuplicateNames {
		e.checkSecondText(b, s)
	}
}

func (e *encoder) checkSecondText(b []byte, s string) {
	switch {
	case e.halted != nil || scan.ValidUTF8(view.Bytes(s)):
	case e.opts&AllowInvalidUTF8 == 0:
		e.halted = e.failure(b, "\xff", nil)
	default:
		e.replacedText = true
	}
}

// delegateToSecond has encoding/json/v2 append v.
func (e *encoder) delegateToSecond(b []byte, v any) ([]byte, error) {
	if e.halted != nil {
		return nil, e.halted
	}
	if e.spill.target.Writer != nil {
		return e.streamBySecond(b, v)
	}
	text, err := e.standard.Marshal(v)
	if err != nil {
		return nil, &Failure{Output: slices.Clone(b), Partial: text, Err: err}
	}
	return e.appendLaidOut(b, text), nil
}

// appendLaidOut appends what the standard package has written, which is indented if the call is.
func (e *encoder) appendLaidOut(b, text []byte) []byte {
	b = e.reserve(b, len(text)+stepRoom)
	if bytes.IndexByte(text, '\n') < 0 {
		return bulk.Append(b, text)
	}
	b, _, _ = scan.Compact(b, text, false)
	return b
}

// deepInSecond hands over a value so deep that it may be part of a cycle.
func (e *encoder) deepInSecond(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	if e.halted != nil {
		return nil, e.halted
	}
	own := reflect.New(n.Type) // p may be pooled memory, which is cleared before a failure is replayed
	own.Elem().Set(valueAt(n, p))
	v := own.Interface()
	text, err := e.standard.Marshal(v)
	_, code := scan.Value(text, 0, e.depth)
	switch {
	case code == scan.TooDeep || isCycle(err): // where these errors lie depends on the whole depth
		return nil, e.failure(b, v, nil)
	case err != nil:
		return nil, &Failure{Output: slices.Clone(b), Partial: text, Err: err}
	}
	return e.appendLaidOut(b, text), nil
}

// isCycle reports whether encoding/json/v2 has found a cycle. It does not export that cause.
func isCycle(err error) bool {
	cause := errors.Unwrap(err)
	return cause != nil && cause.Error() == "encountered a cycle"
}

// secondMethod appends v by calling its method.
func (e *encoder) secondMethod(b []byte, n *plan.Node, v any) ([]byte, error) {
	if e.halted != nil {
		return nil, e.halted
	}
	if n.Method == plan.MarshalJSON {
		text, err := v.(json.Marshaler).MarshalJSON()
		if err != nil {
			return nil, e.failure(b, jsonStandIn{err: err}, n.Type)
		}
		return e.secondText(b, n, text)
	}
	text, err := e.textOf(n, v)
	switch {
	case err == nil && (e.opts&AllowInvalidUTF8 != 0 || scan.ValidUTF8(text)):
		return e.string(b, view.String(text)), nil
	case n.Method == plan.AppendText:
		return nil, e.failure(b, appendStandIn{text, err}, n.Type)
	}
	return nil, e.failure(b, textStandIn{text, err}, n.Type)
}

// secondText appends JSON text. encoding/json/v2 spells its strings anew, so only text without
// escapes is sure to stay as it is.
func (e *encoder) secondText(b []byte, n *plan.Node, text []byte) ([]byte, error) {
	b = e.reserve(b, len(text)+stepRoom)
	mayEscape := e.opts&(EscapeHTML|EscapeSeparators) != 0 && bytes.ContainsAny(text, "<>&\u2028\u2029")
	if bytes.IndexByte(text, '\\') < 0 && !mayEscape && scan.ValidUTF8(text) {
		out, _, code := scan.Compact(b, text, false)
		if code == scan.OK && len(text) < scan.MaxDepth && e.keys.First(text, false) < 0 {
			return out, nil
		}
	}
	standIn := jsonStandIn{text: text}
	spelt, err := e.standard.Marshal(standIn)
	if _, code := scan.Value(spelt, 0, e.depth); err != nil || code != scan.OK {
		return nil, e.failure(b, standIn, n.Type)
	}
	return e.appendLaidOut(b, spelt), nil
}

// secondState is the part of an encoder that only this dialect needs.
type secondState struct {
	standard StandardPackage // nil in any other dialect
	keys     repeats.Stack

	// replacedText says that invalid UTF-8 has been replaced, which can make two keys of a map the same.
	replacedText bool
}
