//go:build go1.27 && goexperiment.jsonv2

// This file reads the options of a call. Their types are private to the standard library, so an
// option is recognised by comparing it with those that we know. Any other, a later release's too,
// sends the whole call to the standard package.

package stdlib

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"
	"sync/atomic"
)

// Switches has one bit for each option in knownSwitches, in that order.
type Switches uint16

// The switches.
const (
	Deterministic Switches = 1 << iota
	RejectUnknown
	AnyCase
	Stringify
	NullSlices
	NullMaps
	OmitZero
	AllowDuplicates
	AllowInvalid
	EscapeHTML
	EscapeJS
	Multiline

	// These two say that a text has been given.
	HasIndent
	HasPrefix
)

var knownSwitches = [...]func(bool) json.Options{
	json.Deterministic, json.RejectUnknownMembers, json.MatchCaseInsensitiveNames, json.StringifyNumbers,
	json.FormatNilSliceAsNull, json.FormatNilMapAsNull, json.OmitZeroStructFields,
	jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsontext.EscapeForHTML, jsontext.EscapeForJS,
	jsontext.Multiline,
}

// Choices are the options of a call, or a part of them.
type Choices struct {
	given, On      Switches
	Indent, Prefix string
}

func (c *Choices) override(later Choices) {
	c.given, c.On = c.given|later.given, c.On&^later.given|later.On
	if later.On&HasIndent != 0 {
		c.Indent = later.Indent
	}
	if later.On&HasPrefix != 0 {
		c.Prefix = later.Prefix
	}
}

// A known is an option with what it chooses.
type known struct {
	option json.Options
	Choices
	understood bool
}

var (
	singles = func() (list []known) {
		for i, set := range knownSwitches {
			list = append(list, known{set(true), Choices{given: 1 << i, On: 1 << i}, true}, known{set(false), Choices{given: 1 << i}, true})
		}
		return list
	}()

	switchType = reflect.TypeOf(json.Deterministic(true))
	joinedType = reflect.TypeOf(json.JoinOptions())
	indentType = reflect.TypeOf(jsontext.WithIndent(""))
	prefixType = reflect.TypeOf(jsontext.WithIndentPrefix(""))
)

// ReadOptions returns what the options choose, if we understand them all.
func ReadOptions(opts []json.Options) (all Choices, understood bool) {
	for _, option := range opts {
		c, understood := readOne(option)
		if !understood {
			return all, false
		}
		all.override(c)
	}
	return all, true
}

func readOne(option json.Options) (c Choices, understood bool) {
	switch reflect.TypeOf(option) {
	case nil:
		return c, true
	case switchType:
		for i := range singles {
			if singles[i].option == option {
				return singles[i].Choices, true
			}
		}
	case indentType:
		c.given, c.On = Multiline|HasIndent, Multiline|HasIndent
		c.Indent, understood = json.GetOption(option, jsontext.WithIndent)
	case prefixType:
		c.given, c.On = Multiline|HasPrefix, Multiline|HasPrefix
		c.Prefix, understood = json.GetOption(option, jsontext.WithIndentPrefix)
	case joinedType:
		k := recall(option)
		return k.Choices, k.understood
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
		k.override(Choices{given: HasIndent, On: HasIndent, Indent: indent})
		parts = append(parts, jsontext.WithIndent(indent))
	}
	if prefix, ok := json.GetOption(joined, jsontext.WithIndentPrefix); ok {
		k.override(Choices{given: HasPrefix, On: HasPrefix, Prefix: prefix})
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
