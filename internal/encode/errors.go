// This file builds the errors of encoding/json, and those that sonic has in their place.

package encode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/rules/fields"
	"github.com/machjson/machjson/internal/rules/original"
	"github.com/machjson/machjson/internal/text/scan"
)

// Several of encoding/json's errors have private fields. We get those by having it encode a
// stand-in that repeats the failure, so that the user's method does not run again.
type (
	jsonStandIn struct {
		text []byte
		err  error
	}
	textStandIn   jsonStandIn
	appendStandIn jsonStandIn
)

func (s jsonStandIn) MarshalJSON() ([]byte, error)          { return s.text, s.err }
func (s textStandIn) MarshalText() ([]byte, error)          { return s.text, s.err }
func (s appendStandIn) AppendText(b []byte) ([]byte, error) { return append(b, s.text...), s.err }

// blame returns the error of encoding standIn, as if n's type had caused it.
func blame(n *plan.Node, standIn any) error {
	_, err := original.Marshal(standIn)
	if wrapper, ok := errors.AsType[*json.MarshalerError](err); ok {
		wrapper.Type = n.Blamed
	}
	return err
}

// methodError reports that n's method returned err.
func (e *encoder) methodError(n *plan.Node, err error) error {
	switch {
	case e.opts&exact == 0:
		return err
	case n.Method == plan.MarshalJSON:
		return blame(n, jsonStandIn{err: err})
	case n.Method == plan.AppendText && fields.V2:
		return blame(n, appendStandIn{err: err})
	default:
		return blame(n, textStandIn{err: err})
	}
}

// keyError reports that the method of the keys of the map n returned err.
func (e *encoder) keyError(n *plan.Node, err error) error {
	if e.opts&exact != 0 && !fields.V2 {
		return fmt.Errorf("json: encoding error for type %q: %q", n.Type.String(), err.Error())
	}
	return e.methodError(n.Key, err)
}

// outputError reports that n's method returned text that is not JSON, to follow b.
func (e *encoder) outputError(b []byte, n *plan.Node, text []byte) error {
	err := blame(n, jsonStandIn{text: text})
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && fields.V2 {
		syntax.Offset += int64(e.filledSize + len(b))
	}
	return cmp.Or(err, errChanged)
}

// errChanged stands in when encoding/json accepts what we have just refused.
var errChanged = errors.New("json: a value was changed while it was being read")

// foreignError adapts an error from encoding/json, about a value to follow b, to the face in use.
func (e *encoder) foreignError(err error, b []byte) error {
	if fields.V2 && e.stream == nil {
		e.relocate(err, b)
	}
	for e.opts&exact == 0 {
		wrapper, ok := err.(*json.MarshalerError) //nolint:errorlint // one that a method has wrapped is its own
		if !ok {
			break
		}
		err = wrapper.Err
	}
	return err
}

// syntaxError returns encoding/json's error for text that is not valid.
func syntaxError(text []byte) error {
	return cmp.Or(original.Unmarshal(text, new(json.RawMessage)), errChanged)
}

// notFiniteError reports NaN or an infinity, in the words of encoding/json or else of sonic.
func (e *encoder) notFiniteError(n *plan.Node, p unsafe.Pointer) error {
	if e.opts&exact == 0 {
		return &json.UnsupportedValueError{Value: valueAt(n, p), Str: "NaN or ±Infinite"}
	}
	_, err := original.Marshal(boxed(n, p))
	return cmp.Or(err, errChanged)
}

// uncompactedError is outputError for the options that encoding/json lacks, in sonic's words.
func uncompactedError(text []byte, pos int) error {
	return fmt.Errorf("invalid Marshaler output json syntax at %d: %.200q", pos, text)
}

// checkUnquotedKey reports an error unless text, which a method has given for a map's key, has its own quotes.
func checkUnquotedKey(text []byte) error {
	pos, code := scan.Document(text)
	if code == scan.OK && text[0] == '"' {
		return nil
	}
	return uncompactedError(text, min(pos, len(text)))
}

func numberError(literal string, quoted bool) error {
	var standIn any = json.Number(literal)
	if quoted {
		standIn = struct {
			N json.Number `json:",string"`
		}{json.Number(literal)}
	}
	_, err := original.Marshal(standIn)
	return cmp.Or(err, errChanged)
}
