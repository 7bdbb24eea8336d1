// This file words the encoder's problems.

package standard

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// EncodingError returns the error that encoding/json gives for p.
func EncodingError(p *encode.Problem) error {
	switch p.Cause {
	case encode.KeyFailed:
		if !p.Dialect.PathsFromRoot {
			return fmt.Errorf("json: encoding error for type %q: %q", p.Node.Type.String(), p.Err.Error())
		}
		return blame(p.Node.Key, standIn(p.Node.Key, p))
	case encode.MethodFailed:
		return blame(p.Node, standIn(p.Node, p))
	case encode.BadOutput:
		return shifted(blame(p.Node, stdlib.JSONStandIn{Text: p.Text}), p, 0)
	case encode.NotFinite:
		v := reflect.ValueOf(p.Value)
		return &json.UnsupportedValueError{Value: v, Str: strconv.FormatFloat(v.Float(), 'g', -1, 64)}
	case encode.Cycle:
		err := &json.UnsupportedValueError{Str: "encountered a cycle via " + p.Node.Type.String()}
		if !p.Dialect.PathsFromRoot {
			err.Value = reflect.ValueOf(p.Value)
		}
		return err
	case encode.TooDeep:
		var deep any
		for range scan.MaxDepth + 1 {
			deep = []any{deep}
		}
		_, err := stdlib.Marshal(deep)
		return shifted(cmp.Or(err, errors.New("json: exceeded max depth")), p, scan.MaxDepth)
	case encode.NotJSON:
		return cmp.Or(stdlib.Unmarshal(p.Text, new(json.RawMessage)), stdlib.ErrChanged)
	case encode.Foreign:
		relocate(p)
		return p.Err
	case encode.BrokenRule:
		return report.BrokenInOutput(p)
	default:
		_, err := stdlib.Marshal(p.Value)
		return cmp.Or(err, stdlib.ErrChanged)
	}
}

// standIn returns a value whose method returns what that of n has.
func standIn(n *plan.Node, p *encode.Problem) any {
	switch {
	case n.Method == schema.ByJSON:
		return stdlib.JSONStandIn{Text: p.Text, Err: p.Err}
	case n.Method == schema.ByAppendText && p.Dialect.StreamMethods:
		return stdlib.AppendStandIn{Text: p.Text, Err: p.Err}
	}
	return stdlib.TextStandIn{Text: p.Text, Err: p.Err}
}

// blame returns the error of encoding standIn, as if n's type had caused it.
func blame(n *plan.Node, standIn any) error {
	_, err := stdlib.Marshal(standIn)
	if wrapper, ok := errors.AsType[*json.MarshalerError](err); ok {
		wrapper.Type = n.Blamed
	}
	return cmp.Or(err, stdlib.ErrChanged)
}

// shifted moves a syntax error from the given offset in a stand-in's output to the place of p.
func shifted(err error, p *encode.Problem, from int) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && p.Dialect.PathsFromRoot {
		syntax.Offset += int64(p.Offset - from)
	}
	return err
}

// relocate corrects the position in an error about a value that encoding/json was given alone. That
// position is only in the error's text.
func relocate(p *encode.Problem) {
	unsupported, ok := p.Err.(*json.UnsupportedValueError) //nolint:errorlint // a wrapped one is a user's own
	if !ok || len(p.Output) == 0 || !strings.HasPrefix(unsupported.Str, "jsontext: ") {
		return
	}
	message, offsetText, _ := strings.Cut(unsupported.Str, " after offset ")
	message, quotedPointer, _ := strings.Cut(message, " within ")
	if offset, err := strconv.Atoi(offsetText); err == nil {
		inner, _ := strconv.Unquote(quotedPointer) // empty if there is none
		outer := trail.Pointer(trail.Path(p.Output, len(p.Output)))
		unsupported.Str = fmt.Sprintf("%s within %q after offset %d", message, outer+inner, p.Offset+offset)
	}
}
