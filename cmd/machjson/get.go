package main

import (
	"cmp"
	"flag"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/stream/walk"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

func runGet(args []string, env *environment) error {
	flags := env.newFlags(`get [-compact] [-raw] [-lines] POINTER [FILE]

Prints the value that a JSON Pointer such as /users/0/name leads to in FILE, or
in standard input, which is read as by fmt but checked only up to that value.
Exits with 1 if there is none, or if more follows the document, as in JSON Lines.`)
	s := style{indent: defaultIndent}
	flags.BoolVar(&s.compact, "compact", false, "leave out all space")
	flags.BoolVar(&s.raw, "raw", false, "print a string without its quotes and escapes")
	asLines := flags.Bool("lines", false, "read JSON Lines, and print a line for each")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	q, err := parseQuery(flags)
	if err != nil {
		return err
	}
	path, err := onlyFile(flags.Args()[1:])
	if err != nil {
		return err
	}
	in, err := env.open(path)
	if err != nil {
		return err
	}
	defer in.close()

	if !*asLines {
		return in.complain(env.stderr, q.printFromDocument(in, s))
	}
	in.hideProgressFromOutput()
	s.compact = true
	p := newPrinter(env.stdout, s)
	return p.finish(in.eachLine(p.keepingUp(in), func(line []byte, _ bool) error {
		return q.printFromLine(line, p)
	}))
}

// A query is a JSON Pointer, as it was written and as [machjson.ParsePointer] reads it.
type query struct {
	pointer string
	steps   []any
}

// parseQuery reads the first argument.
func parseQuery(flags *flag.FlagSet) (query, error) {
	if flags.NArg() == 0 {
		return query{}, usageError("a pointer is needed, such as /users/0/name")
	}
	if !utf8.ValidString(flags.Arg(0)) {
		return query{}, usageError("the pointer is not UTF-8")
	}
	steps, err := machjson.ParsePointer(flags.Arg(0))
	if err != nil {
		return query{}, usageError(err.Error())
	}
	return query{flags.Arg(0), steps}, nil
}

// absent is the error for a valid document in which the pointer leads nowhere.
func (q query) absent(fault locate.Fault) error {
	cause := "there is no value at " + explain.Message(q.pointer)
	if fault.Kind != locate.Missing {
		cause += ": " + fault.Message()
	}
	return &explain.Report{Cause: cause}
}

// printFromLine takes a line that is known to be valid.
func (q query) printFromLine(line []byte, p *printer) error {
	start, fault := locate.Resolve(line, slices.Clone(q.steps))
	if fault.Kind != locate.None {
		return q.absent(fault)
	}
	end, _ := scan.SkipLoose(line, start)
	p.Value(line[start:end])
	return p.endValue()
}

func (q query) printFromDocument(in *input, s style) error {
	// The printer is made once the kind of the value is known. Until then nothing can fail.
	p := new(printer)
	source := &lookout{in: in, printer: p}
	w := in.walkRelaxed(source)
	if err := q.reach(w); err != nil {
		return err
	}
	first, err := w.Peek()
	if err != nil {
		return err
	}
	in.hideProgressFromOutput()
	isContainer := first == '[' || first == '{'
	s.compact = s.compact || !isContainer // the text of a raw string must not be indented
	*p = *newPrinter(in.env.stdout, s)
	if len(q.steps) == 0 {
		err = walkDocument(w, p)
	} else {
		err = printItem(in, w, p, first)
	}
	if err == nil {
		err = p.endValue()
	}
	if err == nil && len(q.steps) > 0 {
		err = source.refuseMore(w)
	}
	if err != nil {
		return err
	}
	return p.finish(nil)
}

// reach moves w to the value. If there is none, the rest of the document is read as well,
// because a fault in it is the better explanation.
func (q query) reach(w *walk.Walker) error {
	for n, item := range q.steps {
		first, err := w.Peek()
		if err != nil {
			return err
		}
		step, fault := stepInto(first, item)
		if fault != locate.None {
			return cmp.Or(walkDocument(w, nil), q.absent(locate.Fault{Kind: fault, Step: int32(n)}))
		}
		if err := w.Enter(first); err != nil {
			return err
		}
		found, err := w.Seek(step)
		if err != nil {
			return err
		}
		if !found {
			return cmp.Or(w.End(), q.absent(locate.Fault{Kind: locate.Missing}))
		}
	}
	return nil
}

// stepInto returns what an item of a pointer means in the value that starts with first, or why it means nothing.
func stepInto(first byte, item any) (trail.Step, locate.FaultKind) {
	switch key, index, isKey := locate.ReadItem(item, first); {
	case first == 'n':
		return trail.Step{}, locate.Missing
	case first == '{' && !isKey:
		return trail.Step{Key: strconv.Itoa(index)}, locate.None
	case first == '{':
		return trail.Step{Key: key}, locate.None
	case isKey:
		return trail.Step{}, locate.NotObject
	case first == '[':
		return trail.Step{Index: index, InArray: true}, locate.None
	}
	return trail.Step{}, locate.NotArray
}

// printItem prints a value that lies in a container. Only what follows shows that it is whole:
// 12 may be all that is left of 123, and "say " may be the start of "say "hi"".
func printItem(in *input, w *walk.Walker, p *printer, first byte) error {
	in.relaxer.Hurried = first != '[' && first != '{'
	if err := w.Value(p); err != nil {
		return err
	}
	in.relaxer.Hurried = true
	mayBeLive := in.size == 0 && w.Stream.Trickles()
	if !mayBeLive || first != '"' { // only a number is worth waiting for
		if w.RunsOn(first) {
			return w.End()
		}
	}
	if !mayBeLive {
		_, err := w.Stream.Peek()
		w.Stream.Unread(err)
	}
	if w.IsAstray() {
		return w.End()
	}
	return nil
}
