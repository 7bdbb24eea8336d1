package gen

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/machjson/machjson/internal/schema"
)

// A tag is a field's json tag.
type tag struct {
	name    string
	drop    bool
	options []string
}

func parseTag(text string) tag {
	words := strings.Split(reflect.StructTag(text).Get("json"), ",")
	if words[0] == "-" {
		return tag{drop: true}
	}
	return tag{name: words[0], options: words[1:]}
}

func (t tag) has(option string) bool { return slices.Contains(t.options, option) }

// resolve combines an option with the flag that sets it for every field.
func (t tag) resolve(option string, flag bool) bool {
	return (flag || t.has(option)) && !t.has("!"+option)
}

// A style is the part of a tag that reaches through pointers, slices and maps to the values in them.
type style struct {
	quoted, intern, noCopy bool
	emptyMapIsNil          bool
}

// A field is a member of a struct's JSON object.
type field struct {
	schema.Claim
	path []*types.Var // the embedded structs that lead to the field, and the field
	style
	omitEmpty, omitZero, required bool
}

func (f field) variable() *types.Var { return f.path[len(f.path)-1] }

// plainName returns the key that the field has without a naming flag.
func (f field) plainName() string {
	if f.Tagged {
		return f.Name
	}
	return f.variable().Name()
}

// A layout is a struct's JSON object.
type layout struct {
	fields   []field
	pointers [][]*types.Var // the paths to embedded pointers, outer ones first

	bypassed [][]*types.Var // the paths to embedded structs whose hand-written methods go unused
	merged   [][2]field     // fields that only a naming flag gives the same key
}

func (f *file) layoutOf(t types.Type) layout {
	var l layout
	f.collect(&l, t, nil, []types.Type{t}, false)
	for n, a := range l.fields {
		for _, b := range l.fields[:n] {
			if a.Name == b.Name && a.Depth == b.Depth && a.plainName() != b.plainName() {
				l.merged = append(l.merged, [2]field{a, b})
			}
		}
	}
	l.fields = schema.Dominant(l.fields, func(f field) schema.Claim { return f.Claim })
	return l
}

// collect adds fields in easyjson's order: embedded values that are members themselves, then the
// named fields, then the fields of embedded structs from the last to the first.
// inline says that a tag on the way asks for fields, whatever methods there are.
func (f *file) collect(l *layout, t types.Type, path []*types.Var, open []types.Type, inline bool) {
	s := t.Underlying().(*types.Struct)
	var named []field
	var embedded []int
	for i := range s.NumFields() {
		v, tag := s.Field(i), parseTag(s.Tag(i))
		inner := pointee(v.Type())
		_, isStruct := inner.Underlying().(*types.Struct)
		switch unnamed := v.Embedded() && tag.name == ""; {
		case tag.drop:
		case unnamed && types.IsInterface(inner) && f.declaresAny(inner, "MarshalUnknowns", "UnmarshalUnknown"):
		case unnamed && (!isStruct || f.isOpaque(inner)) && f.canSee(v) && f.speaksForItself(inner):
			l.fields = append(l.fields, newField(path, v, tag, f.opts))
		case unnamed && isStruct:
			embedded = append(embedded, i)
		case !v.Exported() && (!v.Embedded() || !isStruct && inner.Underlying() != types.Typ[types.Invalid]):
		case unnamed:
			l.fields = append(l.fields, newField(path, v, tag, f.opts))
		default:
			named = append(named, newField(path, v, tag, f.opts))
		}
	}
	l.fields = append(l.fields, named...)
	for _, i := range slices.Backward(embedded) {
		v, inline := s.Field(i), inline || parseTag(s.Tag(i)).has("inline")
		inner, innerPath := pointee(v.Type()), append(slices.Clip(path), v)
		if slices.ContainsFunc(open, func(t types.Type) bool { return types.Identical(t, inner) }) {
			continue
		}
		if isPointer(v.Type()) {
			l.pointers = append(l.pointers, innerPath)
		}
		if !inline && f.speaksForItself(inner) && inner.Underlying().(*types.Struct).NumFields() > 0 {
			l.bypassed = append(l.bypassed, innerPath)
		}
		f.collect(l, inner, innerPath, append(slices.Clip(open), inner), inline)
	}
}

func newField(path []*types.Var, v *types.Var, tag tag, opts Options) field {
	f := field{
		Claim:     schema.Claim{Name: tag.name, Depth: len(path), Tagged: tag.name != ""},
		path:      append(slices.Clip(path), v),
		style:     style{quoted: tag.has("string"), intern: tag.has("intern"), noCopy: tag.has("nocopy")},
		omitEmpty: tag.resolve("omitempty", opts.OmitEmpty),
		omitZero:  tag.resolve("omitzero", opts.OmitZero),
		required:  tag.has("required"),
	}
	f.emptyMapIsNil = f.omitEmpty && !f.required
	switch {
	case f.Tagged:
	case opts.SnakeCase:
		f.Name = snakeCase(v.Name())
	case opts.LowerCamelCase:
		f.Name = lowerCamelCase(v.Name())
	default:
		f.Name = v.Name()
	}
	return f
}

// snakeCase must give the names that easyjson gives, since they are on the wire. So digits and
// underscores continue a run of capitals, and a capital that ends the name starts no word.
// That is why it is not rule.SnakeCase, with which it agrees on the usual names.
func snakeCase(name string) string {
	letters := []rune(name)
	inRun := make([]bool, len(letters))
	for i, r := range letters {
		inRun[i] = unicode.IsUpper(r) || i > 0 && inRun[i-1] && !unicode.IsLower(r)
	}
	var out strings.Builder
	var beforeRun rune
	for i, r := range letters {
		if !inRun[i] {
			beforeRun = r
		} else if i > 0 && i+1 < len(letters) && (!inRun[i-1] || !inRun[i+1]) && beforeRun != '_' {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// lowerCamelCase lowers the leading ASCII capitals, but for one that starts the next word.
func lowerCamelCase(name string) string {
	n := len(name) - len(strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if n > 1 && n < len(name) && 'a' <= name[n] && name[n] <= 'z' {
		n--
	}
	return strings.ToLower(name[:n]) + name[n:]
}
