// This file refuses input that is not text. Cut into lines, a compressed file would give thousands
// of errors, and among them a few records that happen to be valid.

package lines

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/text/scan"
)

const (
	sampleSize  = 4 << 10 // how much of the input is looked at, at most
	leastLength = 64      // how much it takes to tell text from other data
)

// checkStart returns a report if the input is binary data. Unless the first line looks like that, it
// waits for no more than that line.
func (r *Reader) checkStart() error {
	for {
		buffered := r.stream.Buffered()
		sample := buffered[:min(len(buffered), sampleSize)]
		cause, isSure := judge(sample, r.err != nil || len(sample) == sampleSize)
		switch {
		case cause != "":
			return new(explain.Tracker).Report(nil, nil, cause, nil)
		case isSure:
			return nil
		}
		r.err = r.stream.Fill()
	}
}

// judge returns why the input that starts with sample is not text, if that is so. isAll says that
// the sample will not grow. Until then only whole lines count, so that no read can change the answer.
func judge(sample []byte, isAll bool) (cause string, isSure bool) {
	text := bytes.TrimLeft(sample, "\x00 \t\r\n") // a log that was truncated while open starts with zeros
	head, _, isWhole := bytes.Cut(text[:min(len(text), leastLength)], []byte("\n"))
	if (isWhole || isAll || len(head) == leastLength) && startsAsJSON(head) {
		return "", true
	}
	if !isAll {
		text = text[:bytes.LastIndexByte(text, '\n')+1]
		if len(text) == 0 {
			return "", false
		}
	}
	if cause := explain.Signature(sample); cause != "" {
		return cause, true
	}
	isFirst := true
	for line := range bytes.Lines(text) {
		if isFirst && binaryBytes(line) == 0 || isRecord(line) {
			return "", true
		}
		isFirst = false
	}
	if isAll && len(text) >= leastLength && binaryBytes(text) > len(text)/10 {
		return "this is binary data, not JSON; it may be compressed or encrypted", true
	}
	return "", isAll
}

// startsAsJSON reports whether head may be the start of a record, if perhaps in Latin-1 or the like.
func startsAsJSON(head []byte) bool {
	return len(head) > 0 && strings.IndexByte("{[\"\x1e", head[0]) >= 0 && !slices.ContainsFunc(head, isForeignControl)
}

// isForeignControl reports whether c is a control byte that a log would not have, as it might ESC for colours.
func isForeignControl(c byte) bool {
	return c < ' ' && c != '\x1b' && c != RS && !scan.IsSpace(c)
}

// binaryBytes counts foreign control bytes, and bytes that are not UTF-8.
func binaryBytes(data []byte) (count int) {
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 || isForeignControl(data[0]) {
			count++
		}
		data = data[size:]
	}
	return count
}

// isRecord reports whether line is JSON that binary data would not hold by chance.
func isRecord(line []byte) bool {
	line = bytes.TrimLeft(line, string(RS))
	return len(bytes.TrimSpace(line)) >= len(`{"":0}`) && scan.Valid(line)
}
