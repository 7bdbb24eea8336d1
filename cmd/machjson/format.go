package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/machjson/machjson/cmd/machjson/internal/atomicfile"
	"github.com/machjson/machjson/internal/stream/lines"
	"github.com/machjson/machjson/internal/text/textfile"
)

func runFormat(args []string, env *environment) error {
	flags := env.newFlags(`fmt [-compact | -indent WIDTH] [-sort] [-lines] [-w] [FILE]

Prints FILE, or standard input, indented. Numbers and strings stay as they were
written. A byte order mark, UTF-16, comments and trailing commas are accepted;
the output is strict JSON in UTF-8.`)
	s := style{indent: defaultIndent}
	flags.BoolVar(&s.compact, "compact", false, "leave out all space")
	flags.Func("indent", "indent by this `width` in spaces, or by tab (default 2)", s.setIndent)
	flags.BoolVar(&s.sorts, "sort", false, "sort the keys of each object, which must then fit in memory")
	asLines := flags.Bool("lines", false, "read and write JSON Lines, one compact value on each")
	replace := flags.Bool("w", false, "replace FILE instead of printing, unless that would drop comments or malformed text")
	if err := parseFlags(flags, args); err != nil {
		return err
	}
	s.compact = s.compact || *asLines
	if s.compact && wasSet(flags, "indent") {
		return usageError("-indent does not go with -compact or -lines, which leave out all space")
	}
	path, err := onlyFile(flags.Args())
	if err != nil {
		return err
	}
	if *replace {
		return env.formatInPlace(path, s, *asLines)
	}
	in, err := env.open(path)
	if err != nil {
		return err
	}
	defer in.close()
	in.hideProgressFromOutput()
	return format(in, newPrinter(env.stdout, s), *asLines)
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

func (env *environment) formatInPlace(path string, s style, asLines bool) error {
	if path == standardInput {
		return usageError("-w needs a file")
	}
	if _, err := os.Stat(path); err != nil { // Replace would create it
		return err
	}
	return atomicfile.Replace(path, atomicfile.MustKeepAll, func(w io.Writer) error {
		in, err := env.open(path)
		if err != nil {
			return err
		}
		defer in.close() // Windows cannot replace a file that is open
		if err := textfile.CheckLossless(in.file); err != nil {
			return fmt.Errorf("%s is left as it was, because formatting could lose text: %w", path, err)
		}
		err = format(in, newPrinter(w, s), asLines)
		if err == nil && in.relaxer.SawComment {
			return errors.New(path + " has comments, which formatting would drop; it is left as it was")
		}
		return err
	})
}

func format(in *input, p *printer, asLines bool) error {
	if asLines {
		return p.finish(in.eachLine(p.keepingUp(in), func(line []byte, afterRS bool) error {
			if afterRS { // a sequence of RFC 7464 stays one
				p.Punctuation(lines.RS)
			}
			p.Value(line)
			return p.endValue()
		}))
	}
	walker := in.walkRelaxed(p.untilFailure(in))
	walker.WholeObjects = p.sorts
	if err := walkDocument(walker, p); err != nil {
		return in.complain(in.env.stderr, err) // what is still buffered is of no use to anyone
	}
	return p.finish(p.endValue())
}
