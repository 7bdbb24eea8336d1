// This file lets get notice that its document is only the first of several, without giving up its
// quick answer on a huge file or a live source.

package main

import (
	"io"
	"slices"
	"time"

	"github.com/machjson/machjson/internal/stream/walk"
)

// The bounds on the search for the end of the document.
const (
	lookoutBytes = 64 << 20
	lookoutTime  = time.Second // for a source that can keep us waiting
	liveBytes    = 4 << 10     // such a source is taken for live, and not waited for, if it has sent less
)

// A lookout is the source of get's walker.
type lookout struct {
	in      *input
	printer *printer

	walker     *walk.Walker // set once the value has been passed
	left       int          // of lookoutBytes
	deadline   <-chan time.Time
	hasGivenUp bool
	own        []byte // the buffer of a read that may outlast its call
}

// refuseMore reads on to the end of the document, and reports any text after it. A fault inside the
// document does not concern the value, and only ends the search.
func (l *lookout) refuseMore(w *walk.Walker) error {
	l.walker, l.left, l.deadline = w, lookoutBytes, time.After(lookoutTime)
	l.in.relaxer.Hurried = false
	if err := w.End(); w.Depth() == 0 {
		return err
	}
	return nil
}

// Read ends the input early if the search meets a bound inside the document.
func (l *lookout) Read(b []byte) (n int, err error) {
	mayWait := l.walker != nil && l.in.size == 0
	isInside := l.walker != nil && l.walker.Depth() > 0
	if isInside && (l.left <= 0 || mayWait && l.in.read < liveBytes) {
		l.hasGivenUp = true
	}
	if err := l.printer.failure(mayWait); err != nil {
		return 0, err
	}
	switch {
	case l.hasGivenUp:
		return 0, io.EOF
	case isInside && mayWait:
		n, err = l.readUntilDeadline(b)
	default:
		n, err = l.in.Read(b)
	}
	l.left -= n
	return n, err
}

// readUntilDeadline ends the input at the deadline. A read that is then under way is left to itself,
// because a pipe that we have inherited cannot be interrupted on every system.
func (l *lookout) readUntilDeadline(b []byte) (int, error) {
	l.own = slices.Grow(l.own[:0], len(b))[:len(b)]
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = l.in.reader.Read(l.own)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(b, l.own[:n]), err
	case <-l.deadline:
		l.hasGivenUp = true
		return 0, io.EOF
	}
}
