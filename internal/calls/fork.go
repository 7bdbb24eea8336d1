// This file holds the calls of sigs.k8s.io/json, the fork of encoding/json through which Kubernetes
// decodes. It behaves as Go 1.26 does, whichever release builds it.

package calls

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/schema/dialect"
	"github.com/machjson/machjson/internal/text/repeats"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
	"github.com/machjson/machjson/internal/verify"
)

// A Fork is the patched package, with the options of one call. The patch cannot import our types, so
// both sides spell out the same unnamed interface.
type Fork = interface {
	// Unmarshal is the fork's own code.
	Unmarshal(data []byte, v any) error
	// Options returns the call's options, and whether this version has [dialect.Errors.ShortFieldPaths].
	Options() (caseSensitive, preserveInts, useNumber, findUnknown, findDuplicates, shortPaths bool)
	// UnknownFields returns the error of a strict call that has found nothing else.
	UnknownFields(paths func(yield func(string) bool)) error
}

var (
	forkSchema      = &schema.Schema{Table: dialect.Go126}
	olderForkSchema = &schema.Schema{Table: &dialect.Table{Errors: dialect.Errors{ShortFieldPaths: true}}}
)

// ForkUnmarshal is the fork's Unmarshal.
func ForkUnmarshal(data []byte, v any, fork Fork) error {
	if !verify.Due() {
		return forkUnmarshal(data, v, fork)
	}
	return verify.Decoding{
		Call: "sigs.k8s.io/json", Target: v,
		Ours:     func(target any) error { return forkUnmarshal(bytes.Clone(data), target, fork) },
		Standard: func(target any) error { return fork.Unmarshal(data, target) },
	}.Run()
}

func forkUnmarshal(data []byte, v any, fork Fork) error {
	caseSensitive, preserveInts, useNumber, findUnknown, findDuplicates, shortPaths := fork.Options()
	if (findUnknown || findDuplicates) && !caseSensitive || findDuplicates && !new(repeats.Stack).None(data, true) {
		return fork.Unmarshal(data, v) // only it knows which of the repeats count
	}
	settings := Decoding(decode.FixUTF8, forkSchema)
	if settings.Standard = fork; shortPaths {
		settings.Schema = olderForkSchema
	}
	if caseSensitive {
		settings.Options |= decode.CaseSensitive
	}
	if useNumber {
		settings.Options |= decode.UseNumber
	} else if preserveInts {
		settings.Options |= decode.UseInt64
	}
	var strict *strictCall
	if findUnknown {
		strict = &strictCall{Fork: fork, text: trail.Follower{Text: data}}
		settings.Options, settings.Standard = settings.Options|decode.RejectUnknown, strict
	}
	switch problem := settings.Document(data, v); {
	case problem != nil && problem.Cause == decode.Syntax: // v is as it was, and the error's type is private
		return fork.Unmarshal(data, v)
	case problem != nil:
		return standard.Translate(problem, data, 0)
	case strict != nil && strict.unknown != nil:
		return fork.UnknownFields(strict.paths)
	}
	return nil
}

// A strictCall is a [decode.KeyCollector].
type strictCall struct {
	Fork
	text    trail.Follower
	unknown []int
}

func (c *strictCall) UnknownKeyAt(pos int) { c.unknown = append(c.unknown, pos) }

// paths yields those of the unknown keys, such as spec.containers[0].imag.
func (c *strictCall) paths(yield func(string) bool) {
	for _, pos := range c.unknown {
		var path strings.Builder
		for i, step := range c.text.PathAt(pos + 1) {
			switch {
			case step.InArray:
				path.WriteString("[" + strconv.Itoa(step.Index) + "]")
			case i > 0:
				path.WriteString("." + step.Key)
			default:
				path.WriteString(step.Key)
			}
		}
		if !yield(path.String()) {
			return
		}
	}
}

// ForkSplitter returns a function that finds where the object or array at the start of a stream's
// buffer ends. Each call must have the bytes of the one before, and any that have come since. For
// other values, and for bad syntax, it returns 0 and false.
func ForkSplitter() func(buffered []byte) (end int, needsMore bool) {
	var splitter scan.Splitter
	start := 0
	return func(buffered []byte) (end int, needsMore bool) {
		if start = scan.SkipSpace(buffered, start); start == len(buffered) {
			return 0, true
		}
		if buffered[start] != '{' && buffered[start] != '[' {
			return 0, false
		}
		end, code := splitter.Scan(buffered[start:], false)
		if code != scan.OK {
			return 0, code == scan.UnexpectedEnd
		}
		return start + end, false
	}
}
