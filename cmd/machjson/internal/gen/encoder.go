package gen

import (
	"go/types"
	"strconv"
	"unicode/utf8"
)

// longestRun is how many bytes of literals and numbers may follow one check for room. The runtime
// leaves enough for the end of a function's last run and the start of its caller's next.
const longestRun = 224

const longestNumber = len("-1.2345678901234567e-308")

// An encoder writes the body of one function.
type encoder struct {
	*file
	pending string // literal text that may still be merged with more
	spent   int    // the most that has been appended since room was last checked
	depth   int    // of loops
}

func (f *file) encoder(c *codec) {
	f.line("\nfunc encode%s%s($w *@jwriter.Writer, $b []byte, $in *%s) []byte {", c.ending, f.parameters(c.params), f.typeName(c.t))
	recursive := containsItself(c.t)
	if recursive {
		f.line("if !@jwriter.Enter($w) {\nreturn $b\n}")
	}
	e := &encoder{file: f, spent: longestRun}
	_, isStruct := c.t.Underlying().(*types.Struct)
	switch method, wrapped := f.delegate(c, encoding), f.wrapped(c.t); {
	case !isStruct:
		e.underlying(c.t, f.expr("*$in"), c.style, false)
	case method != "":
		e.byMethod(method, f.local("in"))
	case wrapped != nil:
		e.value(wrapped.Type(), f.selector(f.local("in"), c.t, []*types.Var{wrapped}), style{}, false)
	default:
		e.object(c)
	}
	if e.flush(); recursive {
		f.line("@jwriter.Leave($w)")
	}
	f.line("return $b\n}")
}

func (e *encoder) literal(text string) { e.pending += text }

// spend accounts for n bytes that are about to be appended without a check.
func (e *encoder) spend(n int) {
	if e.spent += n; e.spent > longestRun {
		e.line("$b = @jwriter.Reserve($w, $b)")
		e.spent = n
	}
}

func (e *encoder) flush() {
	text := e.pending
	if text == "" {
		return
	}
	e.pending = ""
	e.spend(len(text))
	// The compiler copies a literal of up to 16 bytes in line, and calls the runtime for a longer one.
	const inLine = 16
	switch {
	case len(text) > inLine && len(text) <= 2*inLine && utf8.RuneStart(text[inLine]):
		e.line("$b = append(append($b, %s...), %s...)", goString(text[:inLine]), goString(text[inLine:]))
	case len(text) == 1:
		e.line("$b = append($b, %s)", strconv.QuoteRune(rune(text[0])))
	default:
		e.line("$b = append($b, %s...)", goString(text))
	}
}

func (e *encoder) statement(format string, args ...any) {
	e.flush()
	e.line(format, args...)
}

// bounded appends at most n bytes with an expression.
func (e *encoder) bounded(n int, format string, args ...any) {
	e.flush()
	e.spend(n)
	e.line("$b = "+format, args...)
}

// unbounded appends with an expression that sees to room itself.
func (e *encoder) unbounded(format string, args ...any) {
	e.statement("$b = "+format, args...)
	e.spent = 0
}

// viaWriter appends with statements that use the Writer's buffer, and see to it that their text is JSON.
func (e *encoder) viaWriter(format string, args ...any) {
	e.statement("$w.Buffer.Buf = $b\n"+format+"\n$b = @jwriter.Reserve($w, $w.Buffer.Buf)", args...)
	e.spent = 0
}

// unchecked is viaWriter for a statement that may write anything. The whole text is then checked.
func (e *encoder) unchecked(format string, args ...any) {
	e.statement("$w.Buffer.Buf = $b\n"+format+"\n$b = @jwriter.Resume($w)", args...)
	e.spent = 0
}

// branch writes an if statement. otherwise may be nil.
func (e *encoder) branch(condition string, then, otherwise func()) {
	e.statement("if %s {", condition)
	before := e.spent
	then()
	e.flush()
	after := e.spent
	if e.spent = before; otherwise != nil {
		e.line("} else {")
		otherwise()
		e.flush()
	}
	e.line("}")
	e.spent = max(e.spent, after)
}

// orNull writes null if the condition holds and the value is not known to be present.
func (e *encoder) orNull(condition string, present bool, value func()) {
	if present {
		value()
	} else {
		e.branch(condition, func() { e.literal("null") }, value)
	}
}
