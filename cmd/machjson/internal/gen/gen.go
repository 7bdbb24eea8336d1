// Package gen writes Go source that encodes and decodes a package's types with the easyjson
// runtime. It reads the types from source, and never builds or runs the package.
package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/machjson/machjson/cmd/machjson/internal/atomicfile"
)

// Options are the generator's flags.
type Options struct {
	All                   bool // every struct type, not only the marked types
	SnakeCase             bool
	LowerCamelCase        bool
	OmitEmpty             bool
	OmitZero              bool
	NoStdMarshalers       bool
	DisallowUnknownFields bool
	KeepKeyEscapes        bool
	CaseInsensitive       bool
	SortMapKeys           bool
	PlainBytes            bool // []byte is a string, not base64
	Stubs                 bool
	NoFormat              bool

	BuildTags  string // the output's build constraint, whose tags also select the input files
	BuildFlags string // for the go command
	Output     string // the output file, if there is only one input

	// KeptTemp, if set, is told the name of each temporary file, which is then not removed.
	KeptTemp func(path string)
}

// An Output is a change to one file.
type Output struct {
	Path   string
	Source []byte // what the file must hold; nil if it must go

	// Trimmed marks an earlier output that gives up methods, because they are now in another file.
	Trimmed bool
}

// Generate returns the outputs for the inputs, each of which is a Go file, a directory, or a
// pattern such as ./... for the packages below one. It writes nothing.
//
// Each output is made as if all the others were written already, so their order does not matter.
func Generate(inputs []string, opts Options) ([]Output, error) {
	if opts.SnakeCase && opts.LowerCamelCase {
		return nil, errors.New("-snake_case and -lower_camel_case exclude each other")
	}
	build, err := newBuild(opts)
	if err != nil {
		return nil, err
	}
	r := &run{opts: opts, build: build, folders: map[string]*folder{}, promised: map[typeKey]bool{}}
	if err := r.plan(inputs); err != nil {
		return nil, err
	}
	trimmed, err := r.trimEarlierOutputs()
	if err != nil {
		return nil, err
	}
	if err := r.load(); err != nil {
		return nil, err
	}
	var outputs []Output
	for _, j := range r.jobs {
		source, err := writeFile(j, opts)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, Output{Path: j.output, Source: source})
	}
	return append(outputs, trimmed...), nil
}

// A run is one call of [Generate].
type run struct {
	opts    Options
	build   build
	folders map[string]*folder // by their real paths
	jobs    []*job

	// promised holds the types that get methods, in whichever package.
	promised map[typeKey]bool
}

// Current reports whether the file is as it must be already.
func (o Output) Current() (bool, error) {
	info, err := os.Stat(o.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return o.Source == nil, nil
	case err != nil || o.Source == nil || !info.Mode().IsRegular() || info.Size() != int64(len(o.Source)):
		return false, err
	}
	old, err := os.ReadFile(o.Path)
	return bytes.Equal(old, o.Source), err
}

// Write replaces the file in one step, so that a failure leaves the old one whole.
func (o Output) Write() error {
	if current, _ := o.Current(); current {
		return nil
	}
	if o.Source == nil {
		return os.Remove(o.Path)
	}
	err := atomicfile.Replace(o.Path, atomicfile.KeepIfPossible, func(w io.Writer) error {
		_, err := w.Write(o.Source)
		return err
	})
	if err != nil {
		return fmt.Errorf("writing %s: %w", o.Path, err)
	}
	return nil
}
