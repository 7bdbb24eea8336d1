package jlexer

// This file makes new slices.
//
// The length of a list is known only at its end. So its elements are read into staging arrays,
// which serve call after call, and are then copied to memory of just their size.
//
// A method that a person wrote may keep its receiver, so none may ever run on a staging array. When
// one is due, reading stops with errMethodIsDue, and the open lists are read again into arrays of
// their own, which grow as in encoding/json. Nothing has run twice then, since no such method had
// run in them. The types of their elements are remembered, so this happens once for each.

import (
	"errors"
	"reflect"
	"slices"

	"github.com/machjson/machjson/internal/schema"
)

var errMethodIsDue = errors.New("a method must not run on a staging array")

// mostSpareBytes bounds the staging arrays that the pool keeps for one type of element.
const mostSpareBytes = 2 << 20

// A listMaker makes slices of T.
type listMaker[T any] struct {
	spares     [][]T // staging arrays, all zero
	spareBytes int
	block      []T // the unused part of the block that short lists share, all zero

	size         int  // of a T
	mayShare     bool // a T holds no pointers
	wasSingle    bool // the last list had one element
	callsMethods bool // reading a T has been seen to call a method that a person wrote
}

func newListMaker[T any]() *listMaker[T] {
	t := reflect.TypeFor[T]()
	return &listMaker[T]{size: max(1, int(t.Size())), mayShare: !schema.Default.Of(t).Contains(isPointerLike)}
}

func isPointerLike(t *schema.Type) bool {
	return !t.Form.IsScalar() && t.Form != schema.Object && t.Form != schema.Array
}

// read returns a new slice, without spare capacity, of the elements from offset start on.
func (m *listMaker[T]) read(l *Lexer, start int, read ReadFunc[T]) (list []T, end int) {
	if m.callsMethods {
		return m.readInPlace(l, start, read)
	}
	depth, noted := l.depth, len(l.nonFatal)
	// Copying is spared where the final place can be guessed.
	switch {
	case m.mayShare:
		list = m.block[:0]
	case m.wasSingle:
		list = make([]T, 0, 1)
	}
	l.work.staged++
	list, end, more := fill(l, start, list, read)
	if more {
		list, end = m.stageRest(l, end, list, read)
	} else if m.mayShare {
		list, m.block = slices.Clip(list), m.block[len(list):] // so that append never reaches a neighbour
	}
	l.work.staged--
	if m.wasSingle = len(list) == 1; l.err != errMethodIsDue { //nolint:errorlint // never wrapped
		return list, end
	}
	if m.callsMethods = true; l.work.staged > 0 {
		return nil, end
	}
	l.err, l.depth, l.nonFatal = nil, depth, l.nonFatal[:noted]
	return m.readInPlace(l, start, read)
}

func (m *listMaker[T]) readInPlace(l *Lexer, i int, read ReadFunc[T]) ([]T, int) {
	list := make([]T, 0, max(1, min(4, blockBytes/m.size)))
	for more := true; more; {
		list, i, more = fill(l, i, slices.Grow(list, 1), read)
	}
	return slices.Clip(list), i
}

// fill adds the elements from offset i on to list, as far as its capacity, which must be zeroed, goes.
func fill[T any](l *Lexer, i int, list []T, read ReadFunc[T]) (filled []T, end int, more bool) {
	b := l.Data
	for more = true; more && len(list) < cap(list); {
		n := len(list)
		list = list[:n+1]
		if i = read(l, i, &list[n]); i+1 < len(b) && b[i] == ',' && b[i+1] > ' ' {
			i++
		} else {
			i, more = l.next(i, ']')
		}
	}
	return list, i, more
}

// stageRest reads the rest of a list, from offset i on, into staging arrays, and then joins all its pieces.
func (m *listMaker[T]) stageRest(l *Lexer, i int, first []T, read ReadFunc[T]) ([]T, int) {
	pieces, n := make([][]T, 0, 8), len(first)
	for more := true; more; {
		var piece []T
		piece, i, more = fill(l, i, m.takeStaging(n), read)
		pieces, n = append(pieces, piece), n+len(piece)
	}
	list := m.allocate(n)
	at := copy(list, first)
	clear(first)
	for _, piece := range pieces {
		at += copy(list[at:], piece)
	}
	for _, piece := range slices.Backward(pieces) { // so that the next list gets them in the same order
		if size := cap(piece) * m.size; m.spareBytes+size <= mostSpareBytes {
			clear(piece)
			m.spares, m.spareBytes = append(m.spares, piece[:0]), m.spareBytes+size
		}
	}
	return list, i
}

// takeStaging returns an empty staging array, for a list that has n elements so far.
func (m *listMaker[T]) takeStaging(n int) (staging []T) {
	last := len(m.spares) - 1
	if last < 0 {
		return make([]T, 0, max(1, min(max(n*m.size, blockBytes), mostSpareBytes/8)/m.size))
	}
	staging, m.spares[last], m.spares = m.spares[last], nil, m.spares[:last]
	m.spareBytes -= cap(staging) * m.size
	return staging
}

// allocate returns the final memory for n elements.
func (m *listMaker[T]) allocate(n int) (list []T) {
	if !m.mayShare || n*m.size > blockBytes/2 {
		return make([]T, n)
	}
	block := make([]T, blockBytes/m.size) // the old one was too short, or the list would have stayed there
	list, m.block = block[:n:n], block[n:]
	return list
}
