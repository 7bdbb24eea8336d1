package gen

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

const (
	rootPath    = "github.com/machjson/machjson"
	runtimePath = rootPath + "/easyjson"
	lexerPath   = runtimePath + "/jlexer"
	writerPath  = runtimePath + "/jwriter"
)

// signatures holds the methods that generated code looks for, as signatureOf writes them.
var signatures = map[string]string{
	"MarshalEasyJSON":   "*" + writerPath + ".Writer ->",
	"UnmarshalEasyJSON": "*" + lexerPath + ".Lexer ->",
	"MarshalUnknowns":   "*" + writerPath + ".Writer bool ->",
	"UnmarshalUnknown":  "*" + lexerPath + ".Lexer string ->",
	"MarshalJSON":       "-> []byte error",
	"UnmarshalJSON":     "[]byte -> error",
	"MarshalText":       "-> []byte error",
	"UnmarshalText":     "[]byte -> error",
	"MarshalJSONTo":     "*encoding/json/jsontext.Encoder -> error",
	"UnmarshalJSONFrom": "*encoding/json/jsontext.Decoder -> error",
	"AppendMachJSON":    "[]byte -> []byte bool error",
	"IsDefined":         "-> bool",
	"IsZero":            "-> bool",
}

// A direction names the methods by which a type codes itself in encoding, or in decoding.
type direction struct{ easy, json, text, stream string }

var (
	encoding = direction{"MarshalEasyJSON", "MarshalJSON", "MarshalText", "MarshalJSONTo"}
	decoding = direction{"UnmarshalEasyJSON", "UnmarshalJSON", "UnmarshalText", "UnmarshalJSONFrom"}
)

// methodNames returns the methods that a chosen type gets.
func methodNames(opts Options) []string {
	if opts.NoStdMarshalers {
		return []string{encoding.easy, decoding.easy}
	}
	return []string{encoding.easy, decoding.easy, encoding.json, decoding.json, "AppendMachJSON", "UnmarshalMachJSON"}
}

func signatureOf(fn *types.Func) string {
	var words []string
	add := func(list *types.Tuple) {
		for v := range list.Variables() {
			t := types.Unalias(v.Type())
			if p, ok := t.(*types.Pointer); ok {
				t = types.NewPointer(types.Unalias(p.Elem()))
			}
			words = append(words, strings.ReplaceAll(t.String(), "uint8", "byte"))
		}
	}
	add(fn.Signature().Params())
	words = append(words, "->")
	add(fn.Signature().Results())
	return strings.Join(words, " ")
}

// method finds a method of an addressable t, and returns the embedded fields that lead to it.
//
// It follows the language's rule, by which the least deep of the fields and methods of that name
// counts, if it is the only one there. go/types cannot be asked, because it does not know the
// methods that are about to be generated.
func (s *source) method(t types.Type, name string) (path []*types.Var, ok bool) {
	if isPointer(t) {
		return nil, false
	}
	type embedding struct {
		t    types.Type
		path []*types.Var
	}
	var seen typeutil.Map
	for level := []embedding{{t, nil}}; level != nil; {
		var deeper []embedding
		count := 0
		for _, e := range level {
			if exists, fits := s.declares(e.t, name); exists {
				count++
				path, ok = e.path, fits
			}
			seen.Set(e.t, true)
			fields, _ := e.t.Underlying().(*types.Struct)
			for i := 0; fields != nil && i < fields.NumFields(); i++ {
				v := fields.Field(i)
				if v.Name() == name {
					count++
				} else if v.Embedded() {
					deeper = append(deeper, embedding{pointee(v.Type()), append(slices.Clip(e.path), v)})
				}
			}
		}
		if count > 0 {
			return path, ok && count == 1
		}
		level = nil
		for _, e := range deeper {
			if seen.At(e.t) == nil {
				level = append(level, e)
			}
		}
	}
	return nil, false
}

// declares reports whether t has a method that it does not inherit, and whether that has the
// signature that generated code expects.
func (s *source) declares(t types.Type, name string) (exists, fits bool) {
	var methods []*types.Func
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if s.isPromised(named) && slices.Contains(s.methods, name) {
			return true, true
		}
		methods = slices.Collect(named.Methods())
	}
	if abstract, ok := t.Underlying().(*types.Interface); ok {
		methods = slices.Collect(abstract.Methods())
	}
	for _, fn := range methods {
		if fn.Name() == name {
			// While a package moves over, some of its outputs still take the Lexer and Writer of
			// easyjson itself. They will be generated anew, so their signatures are not checked.
			return true, signatureOf(fn) == signatures[name] || fn.Pkg() == s.Types && strings.HasSuffix(name, "EasyJSON")
		}
	}
	return false, false
}

func (s *source) isPromised(named *types.Named) bool {
	object := named.Obj()
	return object.Pkg() != nil && s.promised[typeKey{object.Pkg().Path(), object.Name()}]
}

func (s *source) has(t types.Type, name string) bool {
	_, ok := s.method(t, name)
	return ok
}

// ownMethod returns the method by which generated code codes t, or "".
//
// A struct that embeds a type with easyjson methods inherits them, but they know nothing of its
// other fields, and panic on a nil embedded pointer. So they count only for a struct that adds
// nothing, not even a method. Package dispatch of the runtime applies the same rules.
func (s *source) ownMethod(t types.Type, d direction) string {
	var inherited string
	var depth int
	for _, name := range []string{d.easy, d.json, d.text} {
		path, ok := s.method(t, name)
		generated := slices.IndexFunc(path, func(v *types.Var) bool {
			exists, _ := s.declares(pointee(v.Type()), d.easy)
			return exists
		})
		switch {
		case !ok:
		case generated < 0 && (inherited == "" || len(path) < depth):
			return name
		case generated >= 0 && inherited == "" && onlyWraps(t, path[:generated+1]):
			inherited, depth = name, generated+1
		}
	}
	return inherited
}

// onlyWraps reports whether t adds nothing to the value that it embeds along path.
func onlyWraps(t types.Type, path []*types.Var) bool {
	for _, embedded := range path {
		outer := t.Underlying().(*types.Struct)
		for i := range outer.NumFields() {
			f, tag := outer.Field(i), parseTag(outer.Tag(i))
			if f == embedded && (tag.name != "" || tag.drop) || f != embedded && !tag.drop && (f.Exported() || f.Embedded()) {
				return false
			}
		}
		if t = embedded.Type(); isPointer(t) {
			return false
		}
	}
	return true
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// optionalValue returns the T of a machjson.Optional[T], and nil for any other type. Generated code
// does without its methods, which the generator's flags would not reach.
func optionalValue(t types.Type) types.Type {
	if !isNamed(t, rootPath, "Optional") {
		return nil
	}
	return t.Underlying().(*types.Struct).Field(0).Type()
}

func isByte(t types.Type) bool { return types.Identical(t, types.Typ[types.Uint8]) }

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// parts returns the types that a value of the underlying type t directly holds or refers to.
func parts(t types.Type) (list []types.Type) {
	switch t := t.(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		for f := range t.Fields() {
			list = append(list, f.Type())
		}
	}
	return list
}

// containsItself reports whether a value of type t can be part of a cycle.
func containsItself(t types.Type) bool {
	var seen typeutil.Map
	var reaches func(types.Type) bool
	reaches = func(part types.Type) bool {
		if types.Identical(part, t) {
			return true
		}
		return seen.Set(part, true) == nil && slices.ContainsFunc(parts(part.Underlying()), reaches)
	}
	return slices.ContainsFunc(parts(t.Underlying()), reaches)
}

// scalarOf returns how the runtime's functions name a type, or "", and the type that they write.
func scalarOf(t *types.Basic) (name string, widest *types.Basic) {
	switch info := t.Info(); {
	case info&types.IsUnsigned != 0:
		return "Uint", types.Typ[types.Uint64]
	case info&types.IsInteger != 0:
		return "Int", types.Typ[types.Int64]
	case info&(types.IsBoolean|types.IsOrdered) != 0:
		return strings.ToUpper(t.Name()[:1]) + t.Name()[1:], t
	}
	return "", types.Typ[types.Invalid]
}
