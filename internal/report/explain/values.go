package explain

import (
	"bytes"
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// Misfit says why the value that text starts with does not fit t.
func Misfit(text []byte, t reflect.Type) string {
	if len(text) == 0 || t == nil {
		return "the value does not fit its Go type"
	}
	kind, goType := scan.KindAt(text[0]), trail.Shortened(t.String(), 60)
	found := map[string]string{"object": "an object", "array": "an array"}[kind]
	end, code := scan.Value(text, 0, 0)
	if found == "" && code == scan.OK {
		found = "the " + kind + " " + Printable(trail.Shortened(string(text[:min(end, 4*maxKey)]), maxKey))
	}
	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr
	switch {
	case code == scan.OK && fitsPlainly(text[:end], t):
		return found + " is not in the form that its field takes; the string option wants it inside a string"
	case kind == "number" && isInteger && strings.ContainsAny(strings.TrimPrefix(found, "the number"), ".eE") && !strings.HasSuffix(found, "..."):
		return "expected an integer (" + goType + "), but found " + found
	case kind == "number" && (isInteger || t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64) && !decodesItself(t):
		return found + " is out of range for " + goType
	}
	return "expected " + expectation(t) + " (" + goType + "), but found " + found
}

// fitsPlainly reports whether t is a predeclared scalar type that takes the
// value, so that only the string option can have been in its way.
func fitsPlainly(value []byte, t reflect.Type) bool {
	return t.PkgPath() == "" && t.Name() != "" && value[0] != 'n' && stdlib.Unmarshal(value, reflect.New(t).Interface()) == nil
}

func decodesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ UnmarshalText([]byte) error }]())
}

func expectation(t reflect.Type) string {
	switch k := t.Kind(); {
	case t == reflect.TypeFor[json.Number]():
		return "a number"
	case k == reflect.String || decodesItself(t):
		return "a string"
	case k == reflect.Bool:
		return "true or false"
	case k >= reflect.Int && k <= reflect.Uintptr:
		return "an integer"
	case k == reflect.Float32 || k == reflect.Float64:
		return "a number"
	case k == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a string in base64"
	case k == reflect.Slice || k == reflect.Array:
		return "an array"
	case k == reflect.Struct || k == reflect.Map:
		return "an object"
	}
	return "another kind of value"
}

// tokens yields the start and end of each scalar, key and opening bracket of
// text, as far as it is valid.
func tokens(text []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(text); {
			end, code := i+1, scan.OK
			switch c := text[i]; {
			case scan.IsSpace(c) || strings.IndexByte(",:]}", c) >= 0:
				i++
				continue
			case c != '[' && c != '{':
				end, code = scan.Value(text, i, 0)
			}
			if code != scan.OK || !yield(i, end) {
				return
			}
			i = end
		}
	}
}

func isKey(text []byte, end int) bool {
	next := scan.SkipSpace(text, end)
	return next < len(text) && text[next] == ':'
}

// TokenNear returns the start of the last token that starts at or before offset, or -1.
func TokenNear(text []byte, offset int) (found int) {
	found = -1
	for start := range tokens(text) {
		if start > offset {
			break
		}
		found = start
	}
	return found
}

// FindTypeError returns where the value of e starts, or -1. Depending on the
// release and the value, e's offset lies at its start, in it, or just past it.
// It may also count from elsewhere, so the value must bear e out.
func FindTypeError(text []byte, e *json.UnmarshalTypeError) int {
	field := e.Field[strings.LastIndexByte(e.Field, '.')+1:]
	for start, end := range tokens(text) {
		if int64(start) > e.Offset {
			break
		}
		kind, literal, _ := strings.Cut(e.Value, " ")
		quotedNumber := kind == "number" && string(text[start:end]) == `"`+literal+`"`
		if int64(end+1) < e.Offset || !quotedNumber && (kind != scan.KindAt(text[start]) || isKey(text, end)) {
			continue
		}
		if isBracket := text[start] == '[' || text[start] == '{'; isBracket && int64(end) < e.Offset {
			continue
		}
		named := func(step trail.Step) bool {
			return strings.HasSuffix(strings.ToLower(step.Key), strings.ToLower(field))
		}
		if quotedNumber || strings.Trim(field, "0123456789") == "" || strings.Contains(field, "~") || slices.ContainsFunc(trail.Path(text, start), named) {
			return start
		}
	}
	return -1
}

// FindKey returns where the key name first starts, or -1. It also returns -1 if the name occurs
// under different keys, because then it may be known in one place and meant in another.
func FindKey(text []byte, name string) (found int) {
	found = -1
	var way, foundWay []string // the current key of each open container; in an array it is empty
	counted := 0
	for start, end := range tokens(text) {
		gap := text[counted:start]
		closed := bytes.Count(gap, []byte("]")) + bytes.Count(gap, []byte("}"))
		way, counted = way[:max(0, len(way)-closed)], end
		switch {
		case text[start] == '[' || text[start] == '{':
			way = append(way, "")
		case text[start] == '"' && isKey(text, end) && len(way) > 0:
			key := string(scan.Text(text[start:end]))
			if way[len(way)-1] = key; key != name {
				continue
			}
			if found < 0 {
				found, foundWay = start, slices.Clone(way)
			} else if !slices.Equal(way, foundWay) {
				return -1
			}
		}
	}
	return found
}
