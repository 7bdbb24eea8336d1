// This file reads a field's tag. The dialects differ in
// which names they allow, and in what they make of a malformed tag.

package schema

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A tag is the parsed value of a field's json key.
type tag struct {
	name string // empty if absent or not allowed

	omitEmpty, omitZero, quoted, required bool

	// Only encoding/json/v2 knows these, and a rule the first.
	embed, caseStrict, caseIgnore bool

	// inline says that another library's tag asks for what embed does.
	inline bool

	// malformed marks a tag that encoding/json/v2 refuses, but encoding/json puts up with.
	malformed bool

	// exotic marks a tag that only the standard package can deal with.
	exotic bool
}

// parseTag reads the text of the tag with the given key.
func (s *Schema) parseTag(key, text string) tag {
	for _, option := range strings.Split(text, ",")[1:] {
		// In a toml tag, inline only chooses the layout of a table.
		if key != "json" && (option == "inline" && key != "toml" || option == "squash" || option == "remain") {
			return tag{embed: true, inline: true}
		}
	}
	if s.RichTags {
		return parseRichTag(text)
	}
	name, options, _ := strings.Cut(text, ",")
	var t tag
	if !strings.ContainsFunc(name, forbiddenInName) {
		t.name = name
	}
	for option := range strings.SplitSeq(options, ",") {
		t.setCommon(option)
		t.embed = t.embed || option == "embed" && s.KeepUnknown
	}
	return t
}

const reserved = "\\'\"`"

func forbiddenInName(r rune) bool {
	if ' ' <= r && r <= '~' {
		return strings.ContainsRune(reserved, r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// setCommon applies an option that means the same in every dialect.
func (t *tag) setCommon(option string) (known bool) {
	switch option {
	case "omitempty":
		t.omitEmpty = true
	case "omitzero":
		t.omitZero = true
	case "string":
		t.quoted = true
	case "required":
		t.required = true
	default:
		return false
	}
	return true
}

// parseRichTag reads a tag as encoding/json/v2 does. That goes on after a fault, and so finds
// known options inside malformed ones.
func parseRichTag(text string) (t tag) {
	end := strings.IndexAny(text+",", ","+reserved)
	rest := text[end:]
	t.name = text[:end]
	if rest != "" && rest[0] != ',' {
		t.name, rest = cutWord(text)
		t.malformed = true
	}
	if !utf8.ValidString(t.name) {
		t.name, t.malformed = string([]rune(t.name)), true
	}
	seen := map[string]bool{}
	for rest != "" {
		var option string
		var separated bool
		rest, separated = strings.CutPrefix(rest, ",")
		option, rest = cutWord(rest)
		t.malformed = t.malformed || !separated || option == "" || seen[option]
		seen[option] = true
		rest = t.setRich(option, rest)
	}
	if t.caseStrict && t.caseIgnore {
		t.caseStrict, t.malformed = false, true
	}
	return t
}

// setRich applies an option, and returns the rest of the tag without the option's value.
func (t *tag) setRich(option, rest string) string {
	switch {
	case t.setCommon(option):
	case option == "embed":
		t.embed = true
	case option == "case":
		value := ""
		if after, ok := strings.CutPrefix(rest, ":"); ok {
			value, rest = cutWord(after)
		}
		t.caseStrict, t.caseIgnore = t.caseStrict || value == "strict", t.caseIgnore || value == "ignore"
		t.malformed = t.malformed || value != "strict" && value != "ignore"
	case option == "format":
		t.exotic = true
	default: // a misspelt option is refused, and any other ignored
		switch strings.ReplaceAll(strings.ToLower(option), "_", "") {
		case "case", "embed", "omitzero", "omitempty", "string", "format":
			t.malformed = true
		}
	}
	return rest
}

// cutWord splits off the identifier that text starts with. If there is none, it
// drops all up to the next comma.
func cutWord(text string) (word, rest string) {
	if first, _ := utf8.DecodeRuneInString(text); first != '_' && !unicode.IsLetter(first) {
		return "", text[strings.IndexByte(text+",", ','):]
	}
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) })
	return text[:len(text)-len(rest)], rest
}
