//go:build go1.27 && goexperiment.jsonv2

// This file lets the options and rules of a call reach inside a MarshalJSONTo or UnmarshalJSONFrom.
//
// Such a method is mostly a wrapper that passes its coder on to encoding/json/v2. That package cannot
// follow most of our options. But it can be told to offer each value to a function first, and so
// the value comes back to our engine.

package stdlib

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
)

// MarshalAround is [Marshal] for v, a value that the engines hand over. Each value inside it is
// offered to inner, by its address, unless inner is nil.
func MarshalAround(v any, like Habits, inner func(address any) (text []byte, taken bool, err error)) ([]byte, error) {
	opts, offers := like.options(), 0
	if inner == nil {
		return MarshalV2(v, opts)
	}
	offer := json.MarshalToFunc(func(enc *jsontext.Encoder, address any) error {
		offers++ // the first is v itself
		if offers == 1 || isName(enc.StackIndex(enc.StackDepth())) || hasOwnOptions(enc.Options(), opts) {
			return errors.ErrUnsupported
		}
		text, taken, err := inner(address)
		switch {
		case !taken:
			return errors.ErrUnsupported
		case err != nil:
			return err
		}
		return enc.WriteValue(text)
	})
	return MarshalV2(v, opts, json.WithMarshalers(offer))
}

// UnmarshalAround is [Unmarshal] for a target that the engines hand over. For each value inside it,
// inner gets the target's address, and returns a function that decodes into it, or nil. inner may be nil.
func UnmarshalAround(text []byte, target any, like Habits, inner func(address any) func(text []byte, offset int) error) error {
	opts := like.options()
	if inner == nil {
		return UnmarshalV2(text, target, opts)
	}
	offer := json.UnmarshalFromFunc(func(dec *jsontext.Decoder, address any) error {
		decode := inner(address)
		if decode == nil || isName(dec.StackIndex(dec.StackDepth())) || hasOwnOptions(dec.Options(), opts) {
			return errors.ErrUnsupported
		}
		value, err := dec.ReadValue()
		if err != nil {
			return err
		}
		return decode(value, int(dec.InputOffset())-len(value))
	})
	return UnmarshalV2(text, target, opts, json.WithUnmarshalers(offer))
}

// isName reports whether the next token is a member's name, in a container that has had so many tokens.
func isName(container jsontext.Kind, tokens int64) bool { return container == '{' && tokens%2 == 0 }

func (h Habits) options() json.Options {
	return json.JoinOptions(v1.DefaultOptionsV1(),
		jsontext.EscapeForHTML(h.EscapeHTML), jsontext.EscapeForJS(h.EscapeHTML),
		json.FormatNilSliceAsNull(!h.EmptyForNil), json.FormatNilMapAsNull(!h.EmptyForNil),
		json.MatchCaseInsensitiveNames(!h.CaseSensitive), json.RejectUnknownMembers(h.RejectUnknown))
}

// hasOwnOptions reports whether a method has chosen options of its own. Only the standard package can follow those.
func hasOwnOptions(current, given json.Options) bool {
	for _, option := range [...]func(bool) json.Options{
		json.StringifyNumbers, json.FormatNilSliceAsNull, json.FormatNilMapAsNull, json.OmitZeroStructFields,
		json.MatchCaseInsensitiveNames, json.RejectUnknownMembers,
		v1.OmitEmptyWithLegacySemantics, v1.FormatByteArrayAsArray, v1.MergeWithLegacySemantics,
	} {
		now, _ := json.GetOption(current, option)
		if before, _ := json.GetOption(given, option); now != before {
			return true
		}
	}
	return false
}
