// This file writes the values that encode themselves, or that the standard package
// encodes for us.

package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
)

// receiver returns the value at p in a form that has n.Method, or nil for a nil interface.
func receiver(n *plan.Node, p unsafe.Pointer) any {
	if n.Receiver != nil {
		return layout.Interface{Type: n.Receiver, Data: p}.Any()
	}
	return boxed(n, p)
}

func boxed(n *plan.Node, p unsafe.Pointer) any {
	if n.Lens != (layout.Lens{}) {
		return n.Lens.At(p).Interface()
	}
	return valueAt(n, p).Interface()
}

// SelfCoded appends a value by calling its method.
func (e *State) SelfCoded(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	v := receiver(n, p)
	if v == nil {
		return append(b, "null"...), nil
	}
	if n.Receiver == nil && e.isConverted(v) { // n is an interface, and a rule comes before its method
		return e.dynamic(b, v)
	}
	if e.halted != nil { // the method must not run after an error
		return nil, e.halted
	}
	if n.HidesInterfaces {
		if err := e.checkHidden(b, n, p); err != nil {
			return nil, err
		}
	}
	if n.Generated && !e.schema.RespellsText {
		return e.generated(b, n, v.(schema.Generated))
	}
	if n.Method == schema.ByJSON {
		text, err := v.(json.Marshaler).MarshalJSON()
		if err != nil {
			return nil, e.fail(b, Problem{Cause: MethodFailed, Node: n, Err: err})
		}
		return e.marshaled(b, n, text)
	}
	text, err := e.textOf(n, v)
	switch {
	case err != nil, e.opts&RefuseInvalidUTF8 != 0 && !scan.ValidUTF8(text):
		return nil, e.fail(b, Problem{Cause: MethodFailed, Node: n, Text: text, Err: err})
	case e.opts&NoQuoteTextMarshaler != 0:
		return e.marshaled(b, n, text)
	}
	return e.string(b, view.String(text)), nil
}

// textOf calls v's text method. The result is valid until the next call.
func (e *State) textOf(n *plan.Node, v any) ([]byte, error) {
	if n.Method == schema.ByAppendText {
		room := e.textRoom()
		clear(room[:cap(room)]) // it may hold another call's text
		return v.(encoding.TextAppender).AppendText(room)
	}
	return v.(encoding.TextMarshaler).MarshalText()
}

func (e *State) raw(b []byte, n *plan.Node, text []byte) ([]byte, error) {
	if text == nil {
		return append(b, "null"...), nil
	}
	return e.marshaled(b, n, text)
}

// marshaled appends the output of a MarshalJSON method.
func (e *State) marshaled(b []byte, n *plan.Node, text []byte) ([]byte, error) {
	if e.schema.RespellsText {
		return e.respelt(b, n, text)
	}
	compacts := e.opts&CompactMarshaler != 0 || e.opts&oneLine != 0 && hasLineBreak(text)
	if !compacts && e.opts&NoValidateJSONMarshaler != 0 {
		return e.verbatim(b, text), nil
	}
	b = e.Reserve(b, len(text)+StepRoom)
	size := e.copyIfEasy(b, text)
	if size > 0 {
		return b[:len(b)+size], nil
	}
	if !compacts {
		if pos, code := scan.Document(text); code != scan.OK {
			return nil, e.fail(b, Problem{Cause: BadOutput, Node: n, Text: text, Pos: pos})
		}
		return e.verbatim(b, text), nil
	}
	text = e.mendedOutput(text)
	b = e.Reserve(b, e.roomToEscape(len(text)))
	out, _, code := scan.Compact(b, text, e.opts&EscapeHTML != 0)
	if code != scan.OK {
		return nil, e.fail(b, Problem{Cause: BadOutput, Node: n, Text: text, Compacting: true})
	}
	if e.escapesOnlySeparators() {
		return escapeSeparators(b, out[len(b):]), nil
	}
	return out, nil
}

func hasLineBreak(text []byte) bool {
	return bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') >= 0
}

// escapesOnlySeparators reports whether U+2028 and U+2029 are escaped in a method's output, but HTML is not.
func (e *State) escapesOnlySeparators() bool {
	return e.schema.AlwaysEscapesSeparators && e.opts&(EscapeSeparators|EscapeHTML) == EscapeSeparators
}

// mendedOutput returns the JSON from a method with U+FFFD for each byte of invalid UTF-8, if the options ask for that.
func (e *State) mendedOutput(text []byte) []byte {
	if e.opts&MendMethodOutput == 0 || e.opts.trustsUTF8() || scan.ValidUTF8(text) {
		return text
	}
	return []byte(string(bytes.Runes(text)))
}

// copyIfEasy writes text after b, which has room, if it is cheap to see that the result is right,
// as it is for the output of most methods. It returns the size of the result, or else zero.
func (e *State) copyIfEasy(b, text []byte) int {
	end := len(text) - 1
	if end > 0 && text[0] == '"' && text[end] == '"' {
		plain := end <= plainText && copyPlain(endOf(b), view.String(text[1:end]))
		if plain {
			return len(text)
		}
		return 0
	}
	if end >= 0 && end < plainText && text[0]-'0' <= 9 {
		if size, code := scan.Number(text, 0); code == scan.OK && size == len(text) {
			return copy(b[len(b):cap(b)], text)
		}
	}
	size := scan.CompactShort((*[scan.ShortRoom]byte)(b[len(b):len(b)+scan.ShortRoom]), text)
	if size == len(text) || size > 0 && e.opts&CompactMarshaler != 0 {
		return size
	}
	return 0
}

// verbatim appends text with its layout as it is.
func (e *State) verbatim(b, text []byte) []byte {
	text = e.mendedOutput(text)
	b = e.Reserve(b, e.roomToEscape(len(text)))
	if e.opts&EscapeHTML != 0 {
		return scan.HTMLEscape(b, text)
	}
	return bulk.Append(b, text)
}

// escapeSeparators appends text with U+2028 and U+2029 escaped.
func escapeSeparators(b, text []byte) []byte {
	if bytes.Contains(text, []byte("\xe2\x80")) {
		text = bytes.ReplaceAll(text, []byte("\u2028"), []byte(`\u2028`))
		text = bytes.ReplaceAll(text, []byte("\u2029"), []byte(`\u2029`))
	}
	return append(b, text...)
}

// nilReceiver appends a nil pointer held by an interface that has an encoding method, in a dialect
// that goes by the content. There the method is called only through the standard interfaces themselves.
func (e *State) nilReceiver(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	switch n.Type.PkgPath() {
	case "encoding", "encoding/json/v2":
		return e.delegate(b, n, reflect.NewAt(n.Type, p).Interface())
	}
	return append(b, "null"...), nil
}

// foreign has encoding/json append the value at p.
func (e *State) foreign(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	if n.HidesInterfaces {
		if err := e.checkHidden(b, n, p); err != nil {
			return nil, err
		}
	}
	v := valueAt(n, p)
	if n.Wrapper != nil {
		return e.foreignQuoted(b, n, v)
	}
	// An address keeps the value addressable, but would change the type that a bad time blames.
	if n.Addressable && n.Blamed != n.Type {
		v = v.Addr()
	}
	return e.delegate(b, n, v.Interface())
}

// foreignQuoted has encoding/json append a field with the string option, inside a struct of its own.
func (e *State) foreignQuoted(b []byte, n *plan.Node, v reflect.Value) ([]byte, error) {
	const head = len(`{"v":`)
	wrapper := reflect.New(n.Wrapper)
	wrapper.Elem().Field(0).Set(v)
	if !n.Addressable {
		wrapper = wrapper.Elem()
	}
	text, err := e.byStandard(n, wrapper.Interface())
	if err != nil {
		return nil, e.fail(b, Problem{Cause: Foreign, Err: err})
	}
	return bulk.Append(e.Reserve(b, len(text)+StepRoom), text[head:len(text)-1]), nil
}

// delegate has the standard package append v.
func (e *State) delegate(b []byte, n *plan.Node, v any) ([]byte, error) {
	if e.schema.HandsBackErrors {
		return e.handOver(b, v)
	}
	text, err := e.byStandard(n, v)
	if err != nil {
		return nil, e.fail(b, Problem{Cause: Foreign, Err: err})
	}
	return bulk.Append(e.Reserve(b, len(text)+StepRoom), text), nil
}

// byStandardWithOptions is byStandard for a call whose options and rules encoding/json does not
// have. All that v passes on to that package comes back to the engine.
func (e *State) byStandardWithOptions(v any) ([]byte, error) {
	habits := stdlib.Habits{EscapeHTML: e.opts&EscapeHTML != 0, EmptyForNil: e.opts&NoNullSliceOrMap != 0}
	inner := e.encodeOffered
	if !e.schema.Custom && e.opts&(EncodeNullForInfOrNan|NoQuoteTextMarshaler) == 0 {
		inner = nil // the habits say all that matters
	}
	text, err := stdlib.MarshalAround(v, habits, inner)
	return e.mendedOutput(text), err
}

// encodeOffered encodes the value at address for encoding/json, unless that would be handed back.
func (e *State) encodeOffered(address any) (text []byte, taken bool, err error) {
	n, p := plan.ForHeld(e.schema, reflect.TypeOf(address)), unsafe.Pointer(new(layout.Words(address).Data))
	switch {
	case n.Kind == plan.Pointer && n.Elem.Kind == plan.Foreign && !n.Elem.HidesInterfaces:
		return nil, false, nil
	case e.Depth > 2*scan.MaxDepth: // each step has an encoder of its own, so none would see a cycle
		return nil, true, e.cycle(nil, n, p)
	}
	text, err = e.apart(e.opts, e.Depth+1, n, p)
	return text, true, err
}

// byStandard has encoding/json encode v, which is or stands for a value of n.
func (e *State) byStandard(n *plan.Node, v any) ([]byte, error) {
	if e.schema.StreamMethods && e.opts&PassOptionsOn != 0 && n.Kind == plan.Foreign {
		return e.byStandardWithOptions(v)
	}
	return stdlib.MarshalWith(v, e.opts&EscapeHTML != 0)
}
