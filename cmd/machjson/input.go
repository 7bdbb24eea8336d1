package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/stream/walk"
	"github.com/machjson/machjson/internal/text/textfile"
)

// standardInput is the path that stands for it.
const standardInput = "-"

// An input is a file that is being read. On a terminal it shows its progress.
type input struct {
	env    *environment
	name   string
	reader io.Reader
	file   *os.File // nil for standard input

	size, read           int64
	nextShown            time.Time
	showsProgress, shown bool

	isExact bool // malformed UTF-16 or UTF-32 is refused, and does not become U+FFFD
	isLines bool // it is being read as JSON Lines
	relaxer textfile.Relaxer
}

// progressDelay is how long work must have gone on before progress is shown.
var progressDelay = time.Second

func (env *environment) open(path string) (*input, error) {
	in := &input{env: env, name: "<stdin>", reader: env.stdin, showsProgress: env.terminal, nextShown: time.Now().Add(progressDelay)}
	if path == standardInput {
		return in, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	in.name, in.reader, in.file = path, file, file
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		in.size = info.Size()
	}
	return in, nil
}

func (in *input) Read(p []byte) (int, error) {
	n, err := in.reader.Read(p)
	in.read += int64(n)
	if in.showsProgress && !time.Now().Before(in.nextShown) {
		progress := fmt.Sprintf("\r%s: %d MB", explain.Printable(in.name), in.read>>20)
		if in.size > 0 {
			progress += fmt.Sprintf(" of %d (%d%%)", in.size>>20, 100*in.read/in.size)
		}
		in.env.tell(progress)
		in.nextShown, in.shown = time.Now().Add(progressDelay/5), true
	}
	return n, err
}

func (in *input) clearProgress() {
	if in.shown {
		in.env.tell("\r\x1b[K")
		in.shown = false
	}
}

// hideProgressFromOutput is called before printing, with which progress would mix on a terminal.
func (in *input) hideProgressFromOutput() {
	if in.env.stdoutIsTerminal {
		in.clearProgress()
		in.showsProgress = false
	}
}

func (in *input) close() {
	in.clearProgress()
	if in.file != nil {
		_ = in.file.Close() // it was only read
	}
}

// complain writes what is wrong with the input's content to w, and returns
// errReported. Any other error it returns as it is.
func (in *input) complain(w io.Writer, err error) error {
	report, ok := errors.AsType[*explain.Report](err)
	if e, isPublic := errors.AsType[*machjson.Explanation](err); isPublic {
		report, ok = (*explain.Report)(e), true
	}
	switch {
	case errors.Is(err, textfile.ErrNoCharacter):
		report = &explain.Report{Cause: err.Error() + ", so rewriting would lose text"}
	case !ok:
		return err
	case report.Cause == explain.LooksLikeLines && !in.isLines:
		report.Cause += "; use -lines"
	}
	in.clearProgress()
	report.File = in.name
	text := report.Summary()
	if in.env.terminal { // elsewhere a program may be reading, and wants one line for each fault
		text = report.Error()
	}
	if _, err := fmt.Fprintln(w, text); err != nil {
		return err
	}
	return errReported
}

// text returns r, which reads the input, as UTF-8.
func (in *input) text(r io.Reader) io.Reader {
	if in.isExact {
		return textfile.NewExactReader(r)
	}
	return textfile.NewReader(r)
}

// walkRelaxed returns a walker over r, which reads the input, that accepts a file as people save it.
func (in *input) walkRelaxed(r io.Reader) *walk.Walker {
	return walk.New(in.relaxer.Reader(in.text(r)))
}

// readAll returns the input as ReadFile would see it. JSON Lines become an array.
func (in *input) readAll(asLines bool) ([]byte, error) {
	if asLines {
		array := []byte("[")
		err := in.eachLine(in, func(line []byte, _ bool) error {
			array = append(append(array, line...), ',')
			return nil
		})
		return append(bytes.TrimSuffix(array, []byte(",")), ']'), err
	}
	data, err := in.readDocument()
	return data, in.complain(in.env.stderr, err)
}

// maxHeld is the size of the largest document that a command holds as a whole.
var maxHeld int64 = decoder.DefaultMaxValueBytes

// readDocument returns all of the input as [machjson.Standardize] does.
func (in *input) readDocument() ([]byte, error) {
	var data []byte
	if in.size <= maxHeld {
		var err error
		if data, err = io.ReadAll(io.LimitReader(in, maxHeld+1)); err != nil {
			return nil, err
		}
	}
	if max(in.size, in.read) > maxHeld {
		return nil, &explain.Report{Cause: fmt.Sprintf("the document is longer than %d bytes, which is the most that this command holds", maxHeld)}
	}
	doc, err := machjson.Standardize(data)
	if err == nil && !bytes.Equal(doc, data) { // only these readers can say whether a comment or a character has gone
		_, err = io.Copy(io.Discard, in.relaxer.Reader(in.text(bytes.NewReader(data))))
	}
	return doc, err
}

// files returns the paths among the arguments, or else standard input.
func files(args []string) ([]string, error) {
	if len(args) == 0 {
		return []string{standardInput}, nil
	}
	for _, arg := range args {
		if arg == standardInput || !strings.HasPrefix(arg, "-") {
			continue
		}
		if _, err := os.Stat(arg); err != nil {
			return nil, usageError(arg + " is no file, and flags come before the other arguments")
		}
	}
	return args, nil
}

// eachFile calls do for each path. It reports a failure, and goes on with the next.
func (env *environment) eachFile(command string, paths []string, do func(path string) error) (result error) {
	for _, path := range paths {
		if env.conclude(command, do(path)) != 0 {
			result = errReported
		}
	}
	return result
}

// onlyFile returns the one optional path among the arguments.
func onlyFile(args []string) (path string, err error) {
	switch len(args) {
	case 0:
		return standardInput, nil
	case 1:
		return args[0], nil
	}
	return "", usageError("one file at a time, and flags come before it")
}
