package gen

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/text/scan"
)

func (e *encoder) object(c *codec) {
	t, in, l := c.t, e.local("in"), e.layoutOf(c.t)
	e.refuseLosses(c, l)
	// A member starts with '{' if it is the first, and else with ','. Until one is certain to have been
	// written, only the running code knows which, and keeps that byte in the variable next.
	certain, hasNext := false, false
	for _, field := range l.fields {
		e.visit(field.variable())
		x := e.selector(in, t, field.path)
		conditions := e.embeddedNotNil(t, field.path[:len(field.path)-1])
		wanted, present := e.wanted(field, x)
		if wanted != "" {
			conditions = append(conditions, wanted)
		}
		if conditions != nil && !certain && !hasNext {
			e.statement("$next := byte('{')")
			hasNext = true
		}
		member := func() {
			switch {
			case certain:
				e.literal(",")
			case !hasNext:
				e.literal("{")
			default:
				if e.bounded(1, "append($b, $next)"); conditions != nil {
					e.line("$next = ','")
				}
			}
			e.name(field.Name)
			e.value(field.variable().Type(), x, field.style, present)
		}
		if conditions == nil {
			member()
			certain = true
		} else {
			e.branch(strings.Join(conditions, " && "), member, nil)
		}
	}
	first := strconv.FormatBool(!certain)
	if !certain && hasNext {
		first = e.expr("$next == '{'")
		e.branch(first, func() { e.literal("{") }, nil)
	} else if !certain {
		e.literal("{")
	}
	if path, ok := e.method(t, "MarshalUnknowns"); ok {
		write := e.unchecked
		if len(path) > 0 && isNamed(pointee(path[len(path)-1].Type()), runtimePath, "UnknownFieldsProxy") {
			write = e.viaWriter
		}
		call := func() { write("$in.MarshalUnknowns($w, %s)", first) }
		if conditions := e.embeddedNotNil(t, path); conditions != nil {
			e.branch(strings.Join(conditions, " && "), call, nil)
		} else {
			call()
		}
	}
	e.literal("}")
}

// name writes a key. easyjson does not escape HTML in keys, and neither do we. But machjson's encoder
// takes generated text to be fully escaped, so a key with such characters is written as unchecked text.
func (e *encoder) name(name string) {
	key := string(scan.AppendQuoted(nil, name, scan.EscapeInvalid|scan.EscapeSeparators)) + ":"
	if strings.ContainsAny(name, "<>&") {
		e.unchecked("$w.RawString(%s)", goString(key))
	} else {
		e.literal(key)
	}
}

func (e *encoder) embeddedNotNil(t types.Type, path []*types.Var) (conditions []string) {
	for n, v := range path {
		if isPointer(v.Type()) || types.IsInterface(v.Type()) {
			conditions = append(conditions, e.selector(e.local("in"), t, path[:n+1])+" != nil")
		}
	}
	return conditions
}

// wanted returns the condition under which the field x is written, or "" for always.
// present says that the condition rules out nil.
func (e *encoder) wanted(f field, x string) (condition string, present bool) {
	t := f.variable().Type()
	var tests []string
	if isTypeParam(t) {
		if f.omitEmpty {
			tests = append(tests, e.expr("!@jwriter.IsEmpty(&%s)", x))
		}
		if f.omitZero {
			tests = append(tests, e.expr("!@jwriter.IsZero(&%s)", x))
		}
		return strings.Join(tests, " && "), false
	}
	if f.omitEmpty && !types.IsInterface(t) && e.has(t, "IsDefined") {
		tests = append(tests, x+".IsDefined()")
	}
	if f.omitZero {
		if condition := e.notZeroBehind(t, x); condition != "" {
			return condition, true
		}
	}
	if f.omitZero && !types.IsInterface(t) && e.has(t, "IsZero") {
		tests = append(tests, "!"+x+".IsZero()")
	}
	switch {
	case len(tests) == 2:
		return "(" + tests[0] + " || " + tests[1] + ")", false
	case len(tests) == 1:
		return tests[0], false
	case !f.omitEmpty && !f.omitZero:
		return "", false
	}
	return e.notZero(t, x, f.omitEmpty, f.omitZero), true
}

// notZeroBehind returns the test for a pointer or an interface that has an IsZero method, or "".
func (e *encoder) notZeroBehind(t types.Type, x string) string {
	target := pointee(t)
	switch {
	case types.IsInterface(t) && e.has(t, "IsZero"), target != t && isTypeParam(target):
		return e.expr("!@jwriter.IsZero(&%s)", x) // only the running program knows what is there
	case target != t && !types.IsInterface(target) && e.has(target, "IsZero"):
		return x + " != nil && !" + x + ".IsZero()"
	}
	return ""
}

func (e *encoder) notZero(t types.Type, x string, omitEmpty, omitZero bool) string {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return x
		case u.Info()&types.IsString != 0:
			return x + ` != ""`
		}
		return x + " != 0"
	case *types.Slice, *types.Map:
		if omitEmpty {
			return "len(" + x + ") != 0"
		}
	case *types.Struct, *types.Array:
		switch {
		case !omitZero:
			return ""
		case types.Comparable(t) && e.canName(t):
			return x + " != (" + e.typeName(t) + "{})"
		}
		return e.expr("!@jwriter.IsZero(&%s)", x)
	}
	return x + " != nil"
}
