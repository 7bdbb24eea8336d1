package gen

import (
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	// In a format, $name stands for a local variable and @name for a package of the runtime.
	placeholder = regexp.MustCompile(`[$@][a-z]+`)

	localName = regexp.MustCompile(`^(l|i|w|b|v|in|out|data|field|next|start|(n|key|elem|seen)[0-9]*)_*$`)

	knownImports = map[string]string{"jlexer": lexerPath, "jwriter": writerPath, "maps": "maps", "slices": "slices"}
)

// expr is fmt.Sprintf with placeholders.
func (f *file) expr(format string, args ...any) string {
	return fmt.Sprintf(placeholder.ReplaceAllStringFunc(format, func(word string) string {
		if word[0] == '@' {
			return f.importAs(knownImports[word[1:]], word[1:])
		}
		return f.local(word[1:])
	}), args...)
}

func (f *file) line(format string, args ...any) { f.body.WriteString(f.expr(format, args...) + "\n") }

// local returns a name for a variable that hides no type.
func (f *file) local(name string) string {
	for {
		if _, isType := f.Types.Scope().Lookup(name).(*types.TypeName); !isType && !f.typeParams[name] {
			return name
		}
		name += "_"
	}
}

func (f *file) importAs(path, name string) string {
	if known, ok := f.imports[path]; ok {
		return known
	}
	if localName.MatchString(name) {
		name += "pkg"
	}
	name = numbered(name, func(name string) bool {
		return slices.Contains(slices.Collect(maps.Values(f.imports)), name) || f.typeParams[name] || f.taken[name] || types.Universe.Lookup(name) != nil
	})
	f.imports[path] = name
	return name
}

// importBlock leaves it to the formatter to set the standard packages apart.
func (f *file) importBlock() string {
	var specs strings.Builder
	for _, imported := range slices.Sorted(maps.Keys(f.imports)) {
		if name := f.imports[imported]; name != path.Base(imported) {
			specs.WriteString(name + " ")
		}
		specs.WriteString(strconv.Quote(imported) + "\n")
	}
	if specs.Len() == 0 {
		return ""
	}
	return "\nimport (\n" + specs.String() + ")\n"
}

func numbered(name string, taken func(string) bool) string {
	candidate := name
	for n := 2; taken(candidate); n++ {
		candidate = name + strconv.Itoa(n)
	}
	return candidate
}

// declare returns the ending for the names of one type's functions. It holds the output's name,
// so that outputs which share an unmarked type can be generated one by one.
func (f *file) declare(typeName string) string {
	name := []rune(typeName)
	name[0] = unicode.ToUpper(name[0])
	ending := numbered(string(name)+"_"+f.stem, func(ending string) bool {
		return f.declared[ending] || slices.ContainsFunc([]string{"encode", "decode", "fields"}, func(prefix string) bool {
			return f.taken[prefix+ending] || f.takenByImports[prefix+ending]
		})
	})
	f.declared[ending] = true
	return ending
}

// predeclared holds the names of the language that outputs cannot do without.
var predeclared = strings.Fields("append bool byte error false float32 float64 int int64 len nil string true uint64")

// checkPredeclared refuses a package that hides such a name, if the output uses it.
func (f *file) checkPredeclared() {
	text := []byte(f.body.String())
	var words scanner.Scanner
	words.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, kind, word := words.Scan()
		if kind == token.IDENT && previous != token.PERIOD && (f.taken[word] || f.typeParams[word]) && slices.Contains(predeclared, word) {
			f.problems = append(f.problems, fmt.Sprintf("package %s declares %s, which hides the predeclared name that generated code needs; rename it", f.Name, word))
		}
		previous = kind
	}
}

func identifier(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, text)
}

// typeName returns t as the output can write it, or reports that it cannot.
func (f *file) typeName(t types.Type) string {
	if !f.canName(t) {
		if t = types.Unalias(t); !f.canName(t) {
			f.refuse("%s is not accessible from this package", f.describe(t))
		}
	}
	return f.spell(t, func(p *types.Package) string { return f.importAs(p.Path(), p.Name()) })
}

// describe returns t for a message.
func (f *file) describe(t types.Type) string { return f.spell(t, (*types.Package).Name) }

func (f *file) spell(t types.Type, nameOfOther types.Qualifier) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == f.Types {
			return ""
		}
		return nameOfOther(p)
	})
}

// A declaredType is a *types.Named or a *types.Alias.
type declaredType interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

// mentions reports whether match holds for any type in the written form of t.
func mentions(t types.Type, match func(types.Type) bool) bool {
	inner := parts(t)
	if declared, ok := t.(declaredType); ok {
		inner = slices.Collect(declared.TypeArgs().Types())
	}
	return match(t) || slices.ContainsFunc(inner, func(t types.Type) bool { return mentions(t, match) })
}

func (f *file) canName(t types.Type) bool {
	return !mentions(t, func(t types.Type) bool {
		switch t := t.(type) {
		case declaredType:
			return !f.canSee(t.Obj()) || t.Obj().Pkg() != nil && !f.canImport(t.Obj().Pkg().Path())
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(t.Fields()), func(v *types.Var) bool { return !f.canSee(v) })
		}
		return false
	})
}

func (f *file) canSee(object types.Object) bool {
	return object.Exported() || object.Pkg() == nil || object.Pkg() == f.Types
}

func (f *file) canImport(path string) bool {
	end := strings.LastIndex("/"+path+"/", "/internal/")
	return end < 0 || end > 0 && strings.HasPrefix(strings.TrimSuffix(f.PkgPath, "_test")+"/", path[:end])
}

// selector returns the expression for the field at the end of path in the struct root of type t.
// Another package's unexported embedded structs cannot be named, so it relies on promotion there.
func (f *file) selector(root string, t types.Type, path []*types.Var) string {
	for i, v := range path {
		if !f.canSee(v) && i < len(path)-1 {
			continue
		}
		if found, _, _ := types.LookupFieldOrMethod(t, true, f.Types, v.Name()); found != v {
			f.refuse("the embedded field %s is not accessible from this package", v.Name())
		}
		root, t = root+"."+v.Name(), v.Type()
	}
	return root
}

// address returns a pointer to the variable x.
func address(x string) string {
	if pointer, ok := strings.CutPrefix(x, "*"); ok {
		return pointer
	}
	return "&" + x
}

// operand returns x fit to be followed by a selector or an index.
func operand(x string) string {
	if strings.HasPrefix(x, "*") {
		return "(" + x + ")"
	}
	return x
}

func goString(text string) string {
	if strconv.CanBackquote(text) && strings.Contains(text, `"`) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
