//go:build go1.27 && goexperiment.jsonv2

// This file reads the options of a call. Their types are private to the standard library, so an
// option is recognised by comparing it with those that we know. Any other, a later release's too,
// sends the whole call to the standard package.

package second

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"
	"sync/atomic"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/rules"
)

// A switches value has one bit for each option in knownSwitches, in that order.
type switches uint16

const (
	deterministic switches = 1 << iota
	rejectUnknown
	anyCase
	stringify
	nullSlices
	nullMaps
	omitZero
	allowDuplicates
	allowInvalid
	escapeHTML
	escapeJS
	multiline

	// These two say that a text has been given.
	hasIndent
	hasPrefix
)

var knownSwitches = [...]func(bool) json.Options{
	json.Deterministic, json.RejectUnknownMembers, json.MatchCaseInsensitiveNames, json.StringifyNumbers,
	json.FormatNilSliceAsNull, json.FormatNilMapAsNull, json.OmitZeroStructFields,
	jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsontext.EscapeForHTML, jsontext.EscapeForJS,
	jsontext.Multiline,
}

// choices are the options of a call, or a part of them.
type choices struct {
	given, on      switches
	indent, prefix string
}

func (c *choices) override(later choices) {
	c.given, c.on = c.given|later.given, c.on&^later.given|later.on
	if later.on&hasIndent != 0 {
		c.indent = later.indent
	}
	if later.on&hasPrefix != 0 {
		c.prefix = later.prefix
	}
}

// A known is an option with what it chooses.
type known struct {
	option json.Options
	choices
	understood bool
}

var (
	singles = func() (list []known) {
		for i, set := range knownSwitches {
			list = append(list, known{set(true), choices{given: 1 << i, on: 1 << i}, true}, known{set(false), choices{given: 1 << i}, true})
		}
		return list
	}()

	switchType = reflect.TypeOf(json.Deterministic(true))
	joinedType = reflect.TypeOf(json.JoinOptions())
	indentType = reflect.TypeOf(jsontext.WithIndent(""))
	prefixType = reflect.TypeOf(jsontext.WithIndentPrefix(""))
)

// read returns what the options choose, if we understand them all.
func read(opts []json.Options) (all choices, understood bool) {
	for _, option := range opts {
		c, understood := readOne(option)
		if !understood {
			return all, false
		}
		all.override(c)
	}
	return all, true
}

func readOne(option json.Options) (c choices, understood bool) {
	switch reflect.TypeOf(option) {
	case nil:
		return c, true
	case switchType:
		for i := range singles {
			if singles[i].option == option {
				return singles[i].choices, true
			}
		}
	case indentType:
		c.given, c.on = multiline|hasIndent, multiline|hasIndent
		c.indent, understood = json.GetOption(option, jsontext.WithIndent)
	case prefixType:
		c.given, c.on = multiline|hasPrefix, multiline|hasPrefix
		c.prefix, understood = json.GetOption(option, jsontext.WithIndentPrefix)
	case joinedType:
		k := recall(option)
		return k.choices, k.understood
	}
	return c, understood
}

// recent holds copies of the last few joined options, because taking one apart is slow.
var (
	recent     [8]atomic.Pointer[known]
	nextRecent atomic.Uint32
)

func recall(joined json.Options) *known {
	value := reflect.Indirect(reflect.ValueOf(joined))
	for i := range recent {
		if k := recent[i].Load(); k != nil && reflect.Indirect(reflect.ValueOf(k.option)).Equal(value) {
			return k
		}
	}
	k := takeApart(joined)
	if value.Comparable() {
		recent[nextRecent.Add(1)%uint32(len(recent))].Store(k)
	}
	return k
}

// takeApart asks for each option that we know, and joins the answers again. If that gives the
// same, there is nothing else in it.
func takeApart(joined json.Options) *known {
	k, parts := &known{option: json.JoinOptions(joined)}, []json.Options{json.DefaultOptionsV2()}
	if indent, ok := json.GetOption(joined, jsontext.WithIndent); ok {
		k.override(choices{given: hasIndent, on: hasIndent, indent: indent})
		parts = append(parts, jsontext.WithIndent(indent))
	}
	if prefix, ok := json.GetOption(joined, jsontext.WithIndentPrefix); ok {
		k.override(choices{given: hasPrefix, on: hasPrefix, prefix: prefix})
		parts = append(parts, jsontext.WithIndentPrefix(prefix))
	}
	for _, set := range knownSwitches {
		if on, ok := json.GetOption(joined, set); ok {
			c, _ := readOne(set(on))
			k.override(c)
			parts = append(parts, set(on))
		}
	}
	k.understood = reflect.DeepEqual(json.JoinOptions(parts...), json.JoinOptions(json.DefaultOptionsV2(), joined))
	return k
}

// profiles has one profile for each combination of the options that change a plan.
var profiles = func() (all [2][2]*rules.Profile) {
	for quote := range all {
		for omit := range all[quote] {
			p := &rules.Profile{UniqueKeys: true, QuoteNumbers: quote == 1, OmitZero: omit == 1}
			p.Second, all[quote][omit] = true, p
		}
	}
	return all
}()

// when returns value if the option is on, and otherwise zero.
func when[T int | encode.Options | decode.Options](c *choices, option switches, value T) T {
	if c.on&option == 0 {
		return 0
	}
	return value
}

func (c *choices) encoding() encode.Settings {
	return encode.Settings{
		Profile: profiles[when(c, stringify, 1)][when(c, omitZero, 1)],
		Options: encode.Second | when(c, deterministic, encode.SortMapKeys) |
			when(c, nullSlices, encode.NullForNilSlice) | when(c, nullMaps, encode.NullForNilMap) |
			when(c, allowDuplicates, encode.AllowDuplicateNames) | when(c, allowInvalid, encode.AllowInvalidUTF8) |
			when(c, escapeHTML, encode.EscapeHTML) | when(c, escapeJS, encode.EscapeSeparators),
	}
}

// indentation returns the layout, or nil for compact output.
func (c *choices) indentation() *encode.Indentation {
	switch {
	case c.on&multiline == 0:
		return nil
	case c.on&hasIndent == 0:
		return &encode.Indentation{Prefix: c.prefix, Indent: "\t"}
	}
	return &encode.Indentation{Prefix: c.prefix, Indent: c.indent}
}

// decoding needs no bit for AllowDuplicateNames. The engine gives up at a repeated name either
// way, because what the second value then does to the first is the standard package's to say.
func (c *choices) decoding() decode.Settings {
	opts := decode.CaseSensitive | when(c, rejectUnknown, decode.RejectUnknown) | when(c, anyCase, decode.LooseNames)
	if c.on&allowInvalid != 0 {
		opts |= decode.FixUTF8
	} else {
		opts |= decode.RejectSurrogate
	}
	return decode.Settings{Options: opts, Profile: profiles[when(c, stringify, 1)][0]}
}
