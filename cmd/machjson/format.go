package main

import (
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/machjson/machjson"
)

func runFormat(args []string, env *environment) error {
	flags := env.newFlags(`fmt [-compact | -indent WIDTH | -canonical] [-sort] [-lines] [-w | -check] [FILE...]

Prints each FILE, or standard input, indented. Numbers and strings stay as they
were written, except under -canonical. A byte order mark, UTF-16, comments and
trailing commas are accepted; the output is strict JSON in UTF-8.`)
	r, s := env.newRewriting("fmt", flags), style{indent: defaultIndent}
	flags.BoolVar(&s.compact, "compact", false, "leave out all space, as -lines does")
	flags.Func("indent", "indent by this `width` in spaces, or by tab (default 2)", s.setIndent)
	flags.BoolVar(&s.sorts, "sort", false, "sort the keys of each object, which must then fit in memory")
	isCanonical := flags.Bool("canonical", false, "write the form of RFC 8785, for hashing and signing, with no newline after it")
	flags.BoolVar(&r.checks, "check", false, "only print the name of each FILE that would change, and then exit with 1")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	s.compact = s.compact || r.asLines || *isCanonical
	switch {
	case s.compact && wasSet(flags, "indent"):
		return usageError("-indent does not go with -compact, -canonical or -lines, which leave out all space")
	case r.checks && r.replaces:
		return usageError("-check does not go with -w, because it changes nothing")
	case *isCanonical:
		r.exact = true
		r.bare = r.checks || flags.NArg() <= 1 // several documents in one output must be kept apart
		return r.run(flags.Args(), r.eachValue(canonical))
	}
	return r.run(flags.Args(), func(in *input, out io.Writer) error { return format(in, newPrinter(out, s), r.asLines) })
}

func (s *style) setIndent(text string) error {
	const widest = 16
	width, err := strconv.Atoi(text)
	switch {
	case text == "tab":
		s.indent = "\t"
	case err != nil || width < 0 || width > widest:
		return fmt.Errorf("it must be a width from 0 to %d, or tab", widest)
	default:
		s.indent = strings.Repeat(" ", width)
	}
	return nil
}

func wasSet(flags *flag.FlagSet, name string) (set bool) {
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

func canonical(doc []byte) ([]byte, error) {
	out, err := machjson.Canonical(doc)
	if err != nil {
		return nil, refusal(doc, "", err)
	}
	return out, nil
}

func format(in *input, p *printer, asLines bool) error {
	if asLines {
		return p.printLines(in, func(line []byte) ([]byte, error) { return line, nil })
	}
	walker := in.walkRelaxed(p.untilFailure(in))
	walker.WholeObjects = p.sorts
	if err := walkDocument(walker, p); err != nil {
		return in.complain(in.env.stderr, err) // what is still buffered is of no use to anyone
	}
	return p.finish(p.endValue())
}
