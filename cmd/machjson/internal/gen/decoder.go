package gen

import (
	"go/types"
	"strconv"
	"strings"
)

func (f *file) decoder(c *codec) {
	whole, out := f.wholeReader(c)
	var l layout
	if whole == nil {
		l = f.layoutOf(c.t)
		f.refuseLosses(c, l)
		f.fieldTable(c, l)
	}
	f.line("\nfunc decode%s%s($l *@jlexer.Lexer, $i int, $out *%s) int {", c.ending, f.parameters(c.params), f.typeName(c.t))
	if whole == nil {
		f.decodeStruct(c, l)
	} else {
		f.line("return %s", f.call(*whole, out))
	}
	f.line("}")
}

// wholeReader returns the one call that decodes c's type, and its target. It returns nil for a
// struct that is decoded field by field.
func (f *file) wholeReader(c *codec) (whole *reader, variable string) {
	if _, isStruct := c.t.Underlying().(*types.Struct); !isStruct {
		return new(f.underlyingReader(c.t, c.style)), f.expr("*$out")
	}
	if method := f.delegate(c, decoding); method != "" {
		return new(f.methodReader(method)), f.expr("*$out")
	}
	if v := f.wrapped(c.t); v != nil {
		return new(f.reader(v.Type(), style{})), f.selector(f.local("out"), c.t, []*types.Var{v})
	}
	return nil, ""
}

func (f *file) keepsUnknown(t types.Type) bool {
	return !f.opts.DisallowUnknownFields && f.has(t, "UnmarshalUnknown")
}

func (f *file) fieldTable(c *codec, l layout) {
	f.line("\nvar fields%s = @jlexer.Fields{\nNames: []string{", c.ending)
	row := ""
	for n, field := range l.fields {
		if row += strconv.Quote(field.Name) + ", "; len(row) > 80 || n == len(l.fields)-1 {
			f.line("%s", row)
			row = ""
		}
	}
	f.line("},")
	option := func(name string, on bool) {
		if on {
			f.line("%s: true,", name)
		}
	}
	option("IgnoreCase", f.opts.CaseInsensitive)
	option("KeepEscapes", f.opts.KeepKeyEscapes)
	option("RejectUnknown", f.opts.DisallowUnknownFields)
	option("ReportUnknown", f.keepsUnknown(c.t))
	f.line("}")
}

func (f *file) decodeStruct(c *codec, l layout) {
	out := f.local("out")
	seen := func(n int) string { return f.local("seen" + strconv.Itoa(n)) }
	var required []int
	for n, field := range l.fields {
		if field.required {
			required = append(required, n)
		}
	}
	f.line("$field, $i := @jlexer.FirstField($l, $i, &fields%s)", c.ending)
	if required != nil || l.pointers != nil {
		f.line("if $field == @jlexer.NoObject {\nreturn $i\n}")
	}
	for _, path := range l.pointers {
		v := path[len(path)-1]
		f.visit(v)
		format := "%s = new(%s)"
		if f.taken["new"] { // the package has a meaning of its own for that name
			format = "%s = &%s{}"
		}
		f.line(format, f.selector(out, c.t, path), f.typeName(pointee(v.Type())))
	}
	for _, n := range required {
		f.line("var %s bool", seen(n))
	}
	f.line("for ; $field >= 0; $field, $i = @jlexer.NextField($l, $i, &fields%s, $field) {\nswitch $field {", c.ending)
	for n, field := range l.fields {
		if f.visit(field.variable()); field.intern && field.noCopy {
			f.refuse("the options intern and nocopy exclude each other")
		}
		f.line("case %d: // %s", n, strconv.Quote(field.Name))
		f.line("$i = %s", f.call(f.reader(field.variable().Type(), field.style), f.selector(out, c.t, field.path)))
		if field.required {
			f.line("%s = true", seen(n))
		}
	}
	if f.keepsUnknown(c.t) {
		f.line("default:\n$i = @jlexer.ReadUnknown($l, $i, $out)")
	}
	f.line("}\n}")
	for _, n := range required {
		f.line("$i = @jlexer.Require($l, $i, %s, %s)", strconv.Quote(l.fields[n].Name), seen(n))
	}
	f.line("return $i")
}

// A reader is a call that decodes a value of some type.
type reader struct {
	function string
	target   func(variable string) string // the third argument; nil for the variable's address
	more     []string
}

func (f *file) call(r reader, variable string) string {
	target := address(variable)
	if r.target != nil {
		target = r.target(variable)
	}
	return f.expr("%s($l, $i, %s)", r.function, strings.Join(append([]string{target}, r.more...), ", "))
}

// readFunc returns r as a jlexer.ReadFunc for t.
func (f *file) readFunc(t types.Type, r reader) string {
	if r.target == nil && r.more == nil {
		return r.function
	}
	return f.expr("func($l *@jlexer.Lexer, $i int, $out *%s) int {\nreturn %s\n}", f.typeName(t), f.call(r, f.expr("*$out")))
}

func (f *file) runtimeReader(name string, more ...string) reader {
	return reader{function: f.expr("@jlexer.Read%s", name), more: more}
}

// methodReader returns the reader that calls an unmarshal method. It takes an interface, so it
// is no ReadFunc as it stands.
func (f *file) methodReader(method string) reader {
	r := f.runtimeReader(strings.TrimPrefix(method, "Unmarshal"))
	r.target = address
	return r
}

func (f *file) reader(t types.Type, s style) reader {
	// A slice's function would turn null into nil, which its method is never asked to do for a field.
	if _, isSlice := t.Underlying().(*types.Slice); !isSlice {
		if suffix, ok := f.chosenFunction(t); ok {
			return reader{function: "decode" + suffix}
		}
	}
	if isTypeParam(t) {
		return f.runtimeReader("Generic")
	}
	if value := optionalValue(t); value != nil {
		r := f.runtimeReader("Optional", f.readFunc(value, f.reader(value, style{})))
		r.target = func(variable string) string {
			x := operand(variable)
			return "&" + x + ".Value, &" + x + ".Present, &" + x + ".Null"
		}
		return r
	}
	if method := f.ownMethod(t, decoding); method != "" && !types.IsInterface(t) {
		return f.methodReader(method)
	}
	if f.has(t, decoding.stream) { // encoding/json calls it, from Go 1.27 on
		return f.runtimeReader("Generic")
	}
	if needsFunction(t) {
		c := f.codecFor(t, s)
		c.decodes = true
		return reader{function: "decode" + c.ending + arguments(c.params)}
	}
	if isNamed(t, "encoding/json", "Number") {
		return f.runtimeReader("Number")
	}
	return f.underlyingReader(t, s)
}

// underlyingReader ignores the methods of t, which is no struct.
func (f *file) underlyingReader(t types.Type, s style) reader {
	elements := func(elem types.Type) string { return f.readFunc(elem, f.reader(elem, s)) }
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if name := basicReader(u, s); name != "" {
			return f.runtimeReader(name)
		}
	case *types.Pointer:
		return f.runtimeReader("Pointer", elements(u.Elem()))
	case *types.Slice:
		if isByte(u.Elem()) {
			return f.bytesReader()
		}
		return f.runtimeReader("Slice", elements(u.Elem()))
	case *types.Array:
		r := f.runtimeReader("ByteArray", f.bytesReader().function)
		if !isByte(u.Elem()) {
			r = f.runtimeReader("Array", elements(u.Elem()))
		}
		r.target = func(variable string) string { return operand(variable) + "[:]" }
		return r
	case *types.Map:
		return f.runtimeReader("Map", strconv.FormatBool(s.emptyMapIsNil), f.readFunc(u.Key(), f.keyReader(u.Key())), elements(u.Elem()))
	case *types.Interface:
		if u.Empty() {
			return f.runtimeReader("Any")
		}
		if f.codesItself(t) {
			r := f.runtimeReader("Interface")
			r.target = func(variable string) string { return variable }
			return r
		}
	}
	f.refuseType(t)
	return reader{}
}

func (f *file) bytesReader() reader {
	if f.opts.PlainBytes {
		return f.runtimeReader("Bytes")
	}
	return f.runtimeReader("Base64")
}

func basicReader(t *types.Basic, s style) string {
	switch name, widest := scalarOf(t); {
	case name == "String" && s.intern:
		return "Interned"
	case name == "String" && s.noCopy:
		return "Borrowed"
	case s.quoted && widest.Info()&types.IsNumeric != 0:
		return "Quoted"
	default:
		return name
	}
}

func (f *file) keyReader(key types.Type) reader {
	switch f.keyFormOf(key, decoding) {
	case keyGeneric:
		return f.runtimeReader("GenericKey")
	case keyText:
		return f.methodReader(decoding.text)
	case keyValue:
		return f.underlyingReader(key, style{quoted: true})
	case keyMethod:
		return f.reader(key, style{})
	}
	return reader{}
}
