package gen

import (
	"fmt"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/imports"
)

// A file is an output in the making.
type file struct {
	*source
	opts Options
	stem string // of the output's name, as part of an identifier

	declared map[string]bool // the endings of names that the folder's outputs have taken

	body       *strings.Builder
	imports    map[string]string // names by path
	typeParams map[string]bool

	own      map[*types.TypeName]*codec // of the chosen types
	codecs   []*codec
	current  *codec
	site     site
	problems []string
}

// A site is the declaration that a problem is reported at.
type site struct {
	pos  token.Pos
	name string
}

// A codec is the pair of private functions for one type.
type codec struct {
	t      types.Type
	style  style
	ending string               // of the functions' names
	params *types.TypeParamList // of the chosen type, if t mentions them
	site   site                 // where it was first needed

	isChosen, isMarked bool // it gets methods; a directive says so, not only -all

	encodes, decodes bool // wanted
	encoded, decoded bool // written
}

func writeFile(j *job, opts Options) ([]byte, error) {
	s := j.source
	stem := strings.Replace(strings.TrimSuffix(filepath.Base(j.output), ".go"), "_easyjson", "", 1)
	f := &file{
		source: s, declared: j.folder.declared, opts: opts, stem: identifier(stem), body: new(strings.Builder),
		imports: map[string]string{}, typeParams: map[string]bool{}, own: map[*types.TypeName]*codec{},
	}
	for _, object := range j.chosen {
		f.choose(object, j.marks(object.Name()))
	}
	for _, c := range slices.Clone(f.codecs) {
		f.methods(c)
	}
	for again := !opts.Stubs; again; {
		again = false
		for i := 0; i < len(f.codecs); i++ {
			again = f.functions(f.codecs[i]) || again
		}
	}
	f.checkPredeclared()
	if f.problems != nil {
		return nil, joinProblems(f.problems)
	}
	text := header + "\n\n"
	if j.constraint != nil {
		text += "//go:build " + j.constraint.String() + "\n\n"
	}
	text += "package " + s.Name + "\n" + f.importBlock() + f.body.String()
	if opts.NoFormat {
		return []byte(text), nil
	}
	formatted, err := imports.Process(j.output, []byte(text), &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
	if err != nil {
		return nil, fmt.Errorf("%s would not be valid Go (-noformat writes it anyway): %w", j.output, err)
	}
	return formatted, nil
}

func (f *file) refuse(format string, args ...any) {
	f.problems = append(f.problems, f.problem(f.site.pos, f.site.name+": "+fmt.Sprintf(format, args...)))
}

// choose prepares a type that gets methods.
func (f *file) choose(object *types.TypeName, isMarked bool) {
	f.site = site{object.Pos(), "type " + object.Name()}
	named, ok := object.Type().(*types.Named)
	if !ok || object.IsAlias() || isPointer(named) || types.IsInterface(named) {
		f.refuse("an alias, a pointer type or an interface cannot be given methods")
		return
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for v := range fields.Fields() {
			if slices.Contains(methodNames(f.opts), v.Name()) {
				f.refuse("its field %s has the name of a method that it would get", v.Name())
			}
		}
	}
	c := &codec{t: named, style: style{emptyMapIsNil: f.opts.OmitEmpty}, site: f.site, isChosen: true, isMarked: isMarked, encodes: true, decodes: true}
	if params := named.TypeParams(); params.Len() > 0 {
		var args []types.Type
		for p := range params.TypeParams() {
			if p.Obj().Name() == "_" {
				f.refuse("its type parameters need names")
			}
			args, f.typeParams[p.Obj().Name()] = append(args, p), true
		}
		c.t, _ = types.Instantiate(nil, named, args, false) // cannot fail without validation
		c.params = params
	}
	c.ending = f.declare(object.Name())
	f.own[object], f.codecs = c, append(f.codecs, c)
}

func (f *file) methods(c *codec) {
	f.site = c.site
	name, suffix := f.typeName(c.t), c.ending+arguments(c.params)
	method := func(doc, header, body, stub string) {
		if f.opts.Stubs {
			body = stub
		}
		f.line("\n// %s\nfunc "+header+" {", doc, name)
		if body != "" {
			f.line("%s", strings.ReplaceAll(f.expr(body), "<suffix>", suffix))
		}
		f.line("}")
	}
	const encode = "$w.Buffer.Buf = encode<suffix>($w, $w.Buffer.Buf, &$v)"
	method("MarshalEasyJSON implements easyjson.Marshaler.", "($v %s) MarshalEasyJSON($w *@jwriter.Writer)",
		"$start := @jwriter.Begin($w)\n"+encode+"\n@jwriter.End($w, $start)", "")
	method("UnmarshalEasyJSON implements easyjson.Unmarshaler.", "($v *%s) UnmarshalEasyJSON($l *@jlexer.Lexer)",
		"@jlexer.Decode($l, $v, decode<suffix>)", "")
	if !f.opts.NoStdMarshalers {
		method("MarshalJSON implements json.Marshaler.", "($v %s) MarshalJSON() ([]byte, error)",
			"$w := @jwriter.Borrow()\n"+encode+"\nreturn @jwriter.Finish($w)", "return nil, nil")
		method("UnmarshalJSON implements json.Unmarshaler.", "($v *%s) UnmarshalJSON($data []byte) error",
			"return @jlexer.Unmarshal($data, $v)", "return nil")
	}
	if !f.opts.NoStdMarshalers && !f.opts.Stubs {
		method("AppendMachJSON spares machjson's encoder a check of what MarshalJSON returns.",
			"($v *%s) AppendMachJSON($b []byte) ([]byte, bool, error)", "return @jwriter.Append($b, $v)", "")
		method("UnmarshalMachJSON spares machjson's decoder a check of what UnmarshalJSON is given.",
			"($v *%s) UnmarshalMachJSON($data []byte) error", "return @jlexer.UnmarshalGuarded($data, $v)", "")
	}
}

// functions writes those of c that are wanted and missing, and reports whether there were any.
func (f *file) functions(c *codec) (wrote bool) {
	f.current = c
	if c.decodes && !c.decoded {
		c.decoded, wrote, f.site = true, true, c.site
		f.decoder(c)
	}
	if c.encodes && !c.encoded {
		c.encoded, wrote, f.site = true, true, c.site
		f.encoder(c)
	}
	return wrote
}

// chosenFunction returns what follows "encode" or "decode" for a type that this output gives methods to.
func (f *file) chosenFunction(t types.Type) (suffix string, ok bool) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || f.own[named.Obj()] == nil {
		return "", false
	}
	return f.own[named.Obj()].ending + bracketed(named.TypeArgs().Types(), f.typeName), true
}

// needsFunction reports whether t is coded by functions of its own. Every recursive type is.
func needsFunction(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	switch t.Underlying().(type) {
	case *types.Struct:
		return true
	case *types.Slice, *types.Array, *types.Map, *types.Pointer:
		return named && containsItself(t)
	}
	return false
}

// codecFor returns the codec of a type for which needsFunction holds.
func (f *file) codecFor(t types.Type, s style) *codec {
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		s = style{}
	}
	for _, c := range f.codecs {
		if c.style == s && types.Identical(c.t, t) {
			return c
		}
	}
	name := "struct"
	if named, ok := types.Unalias(t).(*types.Named); ok {
		name = named.Obj().Name()
	}
	c := &codec{t: t, style: s, ending: f.declare(name), site: f.site}
	if mentions(t, isTypeParam) {
		c.params = f.current.params
	}
	f.codecs = append(f.codecs, c)
	return c
}

func (f *file) parameters(params *types.TypeParamList) string {
	return bracketed(params.TypeParams(), func(p *types.TypeParam) string { return p.String() + " " + f.typeName(p.Constraint()) })
}

func arguments(params *types.TypeParamList) string {
	return bracketed(params.TypeParams(), (*types.TypeParam).String)
}

// bracketed returns a list of type parameters or arguments, or "" if there are none.
func bracketed[T any](items iter.Seq[T], spell func(T) string) string {
	var list []string
	for item := range items {
		list = append(list, spell(item))
	}
	if list == nil {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}

// visit makes v the site of problems, unless it lies in another package, where a user can do nothing.
func (f *file) visit(v *types.Var) {
	if f.site = f.current.site; v.Pkg() == f.Types {
		f.site = site{v.Pos(), "field " + v.Name()}
	} else {
		f.site.name += ", in " + f.describe(f.current.t) + "." + v.Name()
	}
}

// refuseType reports a type that has no JSON form.
func (f *file) refuseType(t types.Type) {
	switch {
	case t.Underlying() == types.Typ[types.Invalid]:
		f.refuse("%s", f.whyInvalid(f.site.pos))
	case types.IsInterface(t):
		f.refuse(`the interface %s has no marshal or unmarshal method; use any, or tag the field json:"-"`, f.describe(t))
	default:
		f.refuse(`%s has no JSON form; give it marshal and unmarshal methods, or tag the field json:"-"`, f.describe(t))
	}
}

// A keyForm is the way that a map's keys are coded.
type keyForm uint8

const (
	keyRefused keyForm = iota
	keyGeneric
	keyText
	keyValue // as a value in the quoted style, ignoring any methods of a string or a number
	keyMethod
)

func (f *file) keyFormOf(key types.Type, d direction) keyForm {
	basic, _ := key.Underlying().(*types.Basic)
	switch {
	case isTypeParam(key):
		return keyGeneric
	case types.IsInterface(key):
	case f.has(key, d.text):
		return keyText
	case basic != nil && (basic.Info()&types.IsOrdered != 0 || basic.Kind() == types.Invalid):
		return keyValue
	case f.ownMethod(key, d) != "":
		return keyMethod
	}
	f.refuse("a map's key cannot be %s: it must be a string or a number, or have marshal and unmarshal methods", f.describe(key))
	return keyRefused
}

// codesItself reports whether the values of a non-empty interface can be coded in some direction.
func (f *file) codesItself(t types.Type) bool {
	return f.ownMethod(t, encoding) != "" || f.ownMethod(t, decoding) != ""
}
