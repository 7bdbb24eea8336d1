// This file has what the commands that rewrite files share: where the new text goes.

package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/cmd/machjson/internal/atomicfile"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/text/trail"
)

// A rewriting is the settings of a command that makes new text of each of its files.
type rewriting struct {
	env     *environment
	command string

	asLines  bool
	replaces bool // the new text takes the file's place
	checks   bool // the new text is only compared with the old
	exact    bool // even printing must not turn malformed text into U+FFFD
	bare     bool // a document is written without a newline after it
}

// A rewriter writes the new text of one input to out.
type rewriter func(in *input, out io.Writer) error

func (env *environment) newRewriting(command string, flags *flag.FlagSet) *rewriting {
	r := &rewriting{env: env, command: command}
	flags.BoolVar(&r.asLines, "lines", false, "read and write JSON Lines, one value on each")
	flags.BoolVar(&r.replaces, "w", false, "replace each FILE instead of printing, unless that would drop comments or malformed text")
	return r
}

func (r *rewriting) run(args []string, rewrite rewriter) error {
	paths, err := files(args)
	if err != nil {
		return err
	}
	if r.replaces && slices.Contains(paths, standardInput) {
		return usageError("-w needs a file")
	}
	return r.env.eachFile(r.command, paths, func(path string) error {
		if r.replaces {
			return r.replace(path, rewrite)
		}
		in, err := r.env.open(path)
		if err != nil {
			return err
		}
		defer in.close()
		in.isExact = r.exact
		if r.checks {
			return r.compare(in, rewrite)
		}
		in.hideProgressFromOutput()
		return rewrite(in, r.env.stdout)
	})
}

func (r *rewriting) replace(path string, rewrite rewriter) error {
	if _, err := os.Stat(path); err != nil { // Replace would create it
		return err
	}
	return atomicfile.Replace(path, atomicfile.MustKeepAll, func(w io.Writer) error {
		in, err := r.env.open(path)
		if err != nil {
			return err
		}
		defer in.close() // Windows cannot replace a file that is open
		in.isExact = true
		err = rewrite(in, w)
		if err == nil && in.relaxer.SawComment {
			return errors.New(path + " has comments, which rewriting would drop; it is left as it was")
		}
		return err
	})
}

// compare prints the name of an input that rewrite would change. It compares hashes, so that it
// holds neither text and reads the input once.
func (r *rewriting) compare(in *input, rewrite rewriter) error {
	before, after := sha256.New(), sha256.New()
	in.reader = io.TeeReader(in.reader, before)
	if err := rewrite(in, after); err != nil || bytes.Equal(before.Sum(nil), after.Sum(nil)) {
		return err
	}
	in.clearProgress()
	if _, err := fmt.Fprintln(r.env.stdout, explain.Printable(in.name)); err != nil {
		return err
	}
	return errReported
}

// A conversion makes a new document of a valid one. It refuses a document with an [explain.Report].
type conversion func(doc []byte) ([]byte, error)

// eachValue returns the rewriter that holds a whole document, or a line at a time, and converts it.
func (r *rewriting) eachValue(convert conversion) rewriter {
	return func(in *input, out io.Writer) error {
		p := newPrinter(out, style{verbatim: true})
		if r.asLines {
			return p.printLines(in, convert)
		}
		doc, err := in.readDocument()
		if err == nil {
			doc, err = convert(doc)
		}
		if err != nil {
			return in.complain(r.env.stderr, err)
		}
		p.Value(doc)
		if !r.bare && !r.replaces && !bytes.HasSuffix(doc, []byte("\n")) {
			err = p.endValue()
		}
		return p.finish(err)
	}
}

// refusal turns the library's error about a valid document into a report, with the place if it has one.
func refusal(doc []byte, what string, err error) error {
	if e, ok := errors.AsType[ast.SyntaxError](err); ok {
		var t explain.Tracker
		t.Advance(doc[:e.Pos])
		return t.Report(doc[e.Pos:], trail.Path(doc, e.Pos), explain.Message(what+e.Message()), err)
	}
	return &explain.Report{Cause: explain.Message(what + err.Error()), Err: err}
}
