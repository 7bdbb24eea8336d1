package gen

import (
	"go/types"
	"strconv"
	"strings"
)

// value appends the variable x of type t.
func (e *encoder) value(t types.Type, x string, s style, present bool) {
	suffix, isChosen := e.chosenFunction(t)
	switch method := e.ownMethod(t, encoding); {
	case isChosen:
		e.nested(suffix, x)
	case isTypeParam(t):
		e.unbounded("@jwriter.AppendGeneric($w, $b, %s)", address(x))
	case optionalValue(t) != nil:
		x = operand(x)
		e.orNull("!"+x+".Present || "+x+".Null", false, func() { e.value(optionalValue(t), x+".Value", style{}, false) })
	case isNamed(t, "time", "Time"):
		e.unbounded("@jwriter.AppendTime($w, $b, %s)", x)
	case method != "" && !types.IsInterface(t):
		e.byMethod(method, x)
	case e.has(t, encoding.stream): // encoding/json calls it, from Go 1.27 on
		e.unbounded("@jwriter.AppendGeneric($w, $b, %s)", address(x))
	case needsFunction(t):
		c := e.codecFor(t, s)
		c.encodes = true
		e.nested(c.ending+arguments(c.params), x)
	default:
		e.underlying(t, x, s, present)
	}
}

func (e *encoder) nested(suffix, x string) { e.unbounded("encode%s($w, $b, %s)", suffix, address(x)) }

func (e *encoder) byMethod(method, x string) {
	switch method {
	case encoding.easy:
		e.viaWriter("{\n$start := @jwriter.Begin($w)\n%s.MarshalEasyJSON($w)\n@jwriter.EndMethod($w, $start)\n}", operand(x))
	case encoding.json:
		e.viaWriter("$w.Raw(%s.MarshalJSON())", operand(x))
	default:
		e.viaWriter("$w.RawText(%s.MarshalText())", operand(x))
	}
}

// underlying ignores the methods of t, which is no struct.
func (e *encoder) underlying(t types.Type, x string, s style, present bool) {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		e.basic(t, x, s.quoted)
	case *types.Pointer:
		e.orNull(x+" == nil", present, func() { e.value(u.Elem(), "*"+x, s, false) })
	case *types.Slice:
		if isByte(u.Elem()) {
			e.bytes(x)
			return
		}
		e.orNull(e.expr("%s == nil && $w.Flags&@jwriter.NilSliceAsEmpty == 0", x), present, func() { e.list(u.Elem(), x, s) })
	case *types.Array:
		if isByte(u.Elem()) {
			e.bytes(operand(x) + "[:]")
			return
		}
		e.list(u.Elem(), x, s)
	case *types.Map:
		e.orNull(e.expr("%s == nil && $w.Flags&@jwriter.NilMapAsEmpty == 0", x), present, func() { e.mapping(u, x, s) })
	case *types.Interface:
		if !u.Empty() && !e.codesItself(t) {
			e.refuseType(t)
		}
		e.flush()
		e.spend(len("null"))
		e.line("$b = @jwriter.AppendAny($w, $b, %s)", x)
	default:
		e.refuseType(t)
	}
}

func (e *encoder) basic(t types.Type, x string, quoted bool) {
	name, widest := scalarOf(t.Underlying().(*types.Basic))
	if !types.Identical(t, widest) {
		x = widest.Name() + "(" + x + ")"
	}
	quote := ""
	if quoted && widest.Info()&types.IsNumeric != 0 {
		quote = `"`
	}
	switch e.literal(quote); name {
	case "":
		e.refuseType(t)
	case "String":
		e.unbounded("@jwriter.AppendString($w, $b, %s)", x)
	case "Bool":
		e.bounded(len("false"), "@jwriter.AppendBool($b, %s)", x)
	case "Int", "Uint":
		e.bounded(longestNumber, "@jwriter.Append%s($b, %s)", name, x)
	default:
		e.bounded(longestNumber, "@jwriter.Append%s($w, $b, %s)", name, x)
	}
	e.literal(quote)
}

func (e *encoder) bytes(x string) {
	if e.opts.PlainBytes {
		e.unbounded("@jwriter.AppendString($w, $b, string(%s))", x)
	} else {
		e.unbounded("@jwriter.AppendBase64($w, $b, %s)", x)
	}
}

// loopVariable returns a name for the loop that is about to start.
func (e *encoder) loopVariable(name string) string {
	if e.depth > 0 {
		name += strconv.Itoa(e.depth + 1)
	}
	return e.local(name)
}

// loop writes a for statement whose rounds are separated by commas, counted in the variable n.
func (e *encoder) loop(header, n string, round func()) {
	e.statement("for %s {\n$b = @jwriter.Reserve($w, $b)\nif %s > 0 {\n$b = append($b, ',')\n}", header, n)
	before := e.spent
	e.spent = len(",")
	e.depth++
	round()
	e.statement("}")
	e.depth--
	e.spent = max(e.spent, before)
}

func (e *encoder) list(elem types.Type, x string, s style) {
	n := e.loopVariable("n")
	e.literal("[")
	e.loop(n+" := range "+x, n, func() { e.value(elem, operand(x)+"["+n+"]", s, false) })
	e.literal("]")
}

func (e *encoder) mapping(m *types.Map, x string, s style) {
	n, key, elem := e.loopVariable("n"), e.loopVariable("key"), e.loopVariable("elem")
	form := e.keyFormOf(m.Key(), encoding)
	value := func(x string) {
		e.literal(":")
		e.value(m.Elem(), x, s, false)
	}
	e.literal("{")
	switch basic, _ := m.Key().Underlying().(*types.Basic); {
	case !e.opts.SortMapKeys:
		e.statement("{\n%s := 0", n)
		e.loop(key+", "+elem+" := range "+x, n, func() {
			e.line("%s++", n)
			e.key(form, m.Key(), key)
			value(elem)
		})
		e.line("}")
	case form == keyValue && basic.Info()&types.IsString != 0:
		e.loop(e.expr("%s, %s := range @slices.Sorted(@maps.Keys(%s))", n, key, x), n, func() {
			e.line("%s := %s[%s]", elem, operand(x), key)
			e.key(form, m.Key(), key)
			value(elem)
		})
	default:
		header := e.expr("%s, %s := range @jwriter.Sorted($w, %s, %s)", n, elem, x, e.keyFunction(form, m.Key()))
		e.loop(header, n, func() {
			e.bounded(longestNumber, "append($b, %s.Key...)", elem)
			value(elem + ".Value")
		})
	}
	e.literal("}")
}

func (e *encoder) key(form keyForm, t types.Type, x string) {
	switch form {
	case keyGeneric:
		e.unbounded("@jwriter.AppendGenericKey($w, $b, %s)", x)
	case keyText:
		e.byMethod(encoding.text, x)
	case keyValue:
		e.basic(t, x, true)
	case keyMethod:
		e.value(t, x, style{}, false)
		e.unchecked("// A key must be a string, which only a check of the whole text can tell.")
	}
}

// keyFunction returns a function literal that appends a key of type t.
func (e *encoder) keyFunction(form keyForm, t types.Type) string {
	outer := e.body
	e.body = new(strings.Builder)
	defer func() { e.body = outer }()
	inner := &encoder{file: e.file}
	inner.line("func($w *@jwriter.Writer, $b []byte, $key %s) []byte {", e.typeName(t))
	inner.key(form, t, e.local("key"))
	inner.statement("return $b")
	return e.body.String() + "}"
}
