// This file decodes the parts of a sequence on several goroutines, and delivers their records in order.

package machjson

import (
	"reflect"
	"runtime"
	"sync"
)

const (
	partBytes = 128 << 10 // the least input that is gathered for a part
	maxParts  = 32
)

// partRecords bounds the records of a part, since short input can fill a large type.
func partRecords[T any]() int {
	const memory, besides = 512 << 10, 64 // for each record's error and place
	return 1 + memory/(int(reflect.TypeFor[T]().Size())+besides)
}

// A part yields the records of a piece of the input that has been read already.
// An error that it returns ends the sequence.
type part[T any] func(yield func(T, error) bool) error

// A batch is the outcome of one part.
type batch[T any] struct {
	decode  part[T]
	records []T
	errs    []error // one for each record
	err     error   // what the part has returned
	ended   bool    // the part has returned at all
	failure any     // what a method panicked with
	done    chan struct{}
}

// A pipeline runs parts. Only the caller's goroutine reads, so the others wait for nothing but work.
// Its methods return errStopped, or the error of a part.
type pipeline[T any] struct {
	yield   func(T, error) bool
	queue   chan *batch[T] // has room for all that are running
	workers sync.WaitGroup
	started int         // of the workers
	running []*batch[T] // oldest first
	spare   []*batch[T]
}

// newPipeline returns a pipeline whose stop the caller must defer.
func newPipeline[T any](yield func(T, error) bool) *pipeline[T] {
	return &pipeline[T]{yield: yield, queue: make(chan *batch[T], min(2*runtime.GOMAXPROCS(0), maxParts))}
}

// add starts a part. If there are enough to keep all cores busy, it delivers the oldest.
func (p *pipeline[T]) add(decode part[T]) error {
	b := &batch[T]{decode: decode, done: make(chan struct{})}
	if last := len(p.spare) - 1; last >= 0 {
		b.records, b.errs, p.spare = p.spare[last].records[:0], p.spare[last].errs[:0], p.spare[:last]
	}
	p.running = append(p.running, b)
	p.queue <- b
	if p.started < min(len(p.running), runtime.GOMAXPROCS(0)) {
		p.started++
		p.workers.Go(p.work)
	}
	return p.deliverAllBut(cap(p.queue) - 1)
}

func (p *pipeline[T]) work() {
	for b := range p.queue {
		b.run()
		runtime.Gosched() // the caller's goroutine may be due, and has no core of its own
	}
}

func (b *batch[T]) run() {
	defer close(b.done)
	defer func() { b.failure = recover() }()
	b.err, b.ended = b.decode(func(record T, err error) bool {
		b.records, b.errs = append(b.records, record), append(b.errs, err)
		return true
	}), true
}

// deliverAllBut yields the records of the oldest parts, until at most n are running.
func (p *pipeline[T]) deliverAllBut(n int) error {
	for len(p.running) > n {
		b := p.running[0]
		p.running, p.spare = p.running[1:], append(p.spare, b)
		<-b.done
		for i, err := range b.errs {
			if !p.yield(b.records[i], err) {
				return errStopped
			}
		}
		clear(b.records) // the collector need not look at them again
		switch {
		case b.failure != nil:
			panic(b.failure) // where the caller can recover, as without Parallel
		case !b.ended: // a method has called this, as t.Fatal does
			runtime.Goexit()
		case b.err != nil:
			return b.err
		}
	}
	return nil
}

// stop returns when all the workers have ended.
func (p *pipeline[T]) stop() {
	close(p.queue)
	p.workers.Wait()
}
