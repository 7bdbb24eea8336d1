package jlexer

import (
	"encoding/binary"
	"math/bits"

	"github.com/machjson/machjson/internal/text/scan"
)

// skipSpace is scan.SkipSpace with a quick way for a line break and its indentation.
func skipSpace(b []byte, i int) int {
	if i < len(b) && b[i] > ' ' {
		return i
	}
	return skipIndent(b, i)
}

func skipIndent(b []byte, i int) int {
	if i < len(b) && b[i] == '\r' {
		i++
	}
	if i < len(b) && (b[i] == '\n' || b[i] == ' ') {
		i = indentEnd(b, i+1)
	}
	return scan.SkipSpace(b, i)
}

// indentEnd skips a run of blanks or of tabs, as far as it can in whole words.
func indentEnd(b []byte, i int) int {
	unit := uint64(' ')
	if i < len(b) && b[i] == '\t' {
		unit = '\t'
	}
	for ; i+8 <= len(b); i += 8 {
		if other := binary.LittleEndian.Uint64(b[i:]) ^ unit*0x0101010101010101; other != 0 {
			return i + bits.TrailingZeros64(other)>>3
		}
	}
	return i
}

// skip validates the value at i.
func (r *Lexer) skip(i int) int {
	end, code := scan.Value(r.Data, i, r.depth)
	switch {
	case code == scan.OK:
		return end
	case end == i && code == scan.UnexpectedEnd:
		return r.failSyntax(i)
	}
	return r.failValue(end, code)
}

// The things that open may find.
type opening uint8

const (
	foundNothing opening = iota // null, or an error
	foundEmpty
	foundContent
)

// open enters the container that starts with the delimiter at i, and returns the offset of its
// first content or else the offset past the value.
func (r *Lexer) open(i int, delim byte) (next int, found opening) {
	b := r.Data
	if uint(i) >= uint(len(b)) || b[i] != delim {
		return r.notOpen(i, delim), foundNothing
	}
	if r.depth >= scan.MaxDepth {
		return r.failDepth(i), foundNothing
	}
	if i = skipSpace(b, i+1); uint(i) < uint(len(b)) && b[i] == delim+2 {
		return i + 1, foundEmpty
	}
	r.depth++
	return i, foundContent
}

func (r *Lexer) notOpen(i int, delim byte) int {
	if isNull(r.Data, i) {
		return i + len("null")
	}
	if r.seek(i) {
		r.mismatch(string(rune(delim)))
	}
	return r.resume()
}

// next passes the comma or the closing delimiter after the value that ends at i.
func (r *Lexer) next(i int, closer byte) (next int, more bool) {
	b := r.Data
	if i = skipSpace(b, i); uint(i) < uint(len(b)) {
		switch b[i] {
		case ',':
			return skipSpace(b, i+1), true
		case closer:
			r.depth--
			return i + 1, false
		}
	}
	return r.failSyntax(i), false
}

// atKey returns i if a string starts there, as a key must.
func (r *Lexer) atKey(i int) int {
	if i >= len(r.Data) || r.Data[i] != '"' {
		return r.failSyntax(i)
	}
	return i
}

// colon returns the offset of the value after the key that ends at i.
func (r *Lexer) colon(i int) int {
	b := r.Data
	if i = scan.SkipSpace(b, i); uint(i) >= uint(len(b)) || b[i] != ':' {
		return r.failSyntax(i)
	}
	return scan.SkipSpace(b, i+1)
}

// ReadPointer reads into what out points to, which it allocates if need be. null gives nil.
func ReadPointer[P ~*T, T any](l *Lexer, i int, out *P, read ReadFunc[T]) int {
	if isNull(l.Data, i) {
		*out = nil
		return i + len("null")
	}
	if *out == nil {
		*out = new(T)
	}
	return read(l, i, *out)
}

// ReadOptional reads into the three fields of a machjson.Optional.
func ReadOptional[T any](l *Lexer, i int, value *T, present, null *bool, read ReadFunc[T]) int {
	if *present, *null = true, isNull(l.Data, i); *null {
		var zero T
		*value = zero
		return i + len("null")
	}
	return read(l, i, value)
}

// ReadSlice reads an array. It uses the capacity that out has; a new slice has none to spare.
// null gives nil.
func ReadSlice[S ~[]T, T any](l *Lexer, i int, out *S, read ReadFunc[T]) int {
	start := i
	i, found := l.open(i, '[')
	switch {
	case found == foundNothing:
		if isNull(l.Data, start) {
			*out = nil
		}
		return i
	case cap(*out) > 0:
		return refill(l, i, out, read, found == foundContent)
	case found == foundEmpty:
		*out = S{}
		return i
	}
	*out, i = makerFor[T](l.work).read(l, i, read)
	return i
}

// refill reads elements into a slice that the caller supplied.
func refill[S ~[]T, T any](l *Lexer, i int, out *S, read ReadFunc[T], more bool) int {
	list := (*out)[:0]
	for more {
		var zero T
		list = append(list, zero)
		i, more = l.next(read(l, i, &list[len(list)-1]), ']')
	}
	*out = list
	return i
}

// ReadArray reads an array into the elements of out. As in encoding/json, it skips those that do
// not fit, and zeroes the rest of out.
func ReadArray[T any](l *Lexer, i int, out []T, read ReadFunc[T]) int {
	i, found := l.open(i, '[')
	if found == foundNothing {
		return i
	}
	for more := found == foundContent; more; i, more = l.next(i, ']') {
		if len(out) > 0 {
			i, out = read(l, i, &out[0]), out[1:]
		} else {
			i = l.skip(i)
		}
	}
	clear(out)
	return i
}

// ReadMap reads an object into a new map, or with nilIfEmpty stores nil for one without members.
// null leaves out as it is.
func ReadMap[M ~map[K]V, K comparable, V any](l *Lexer, i int, out *M, nilIfEmpty bool, readKey ReadFunc[K], read ReadFunc[V]) int {
	i, found := l.open(i, '{')
	switch {
	case found == foundNothing:
		return i
	case found == foundEmpty && nilIfEmpty:
		*out = nil
		return i
	}
	m := M{}
	if *out = m; found == foundEmpty {
		return i
	}
	entry := new(mapEntry[K, V])
	for more := true; more; i, more = l.next(i, '}') {
		if i = read(l, l.colon(readKey(l, l.atKey(i), &entry.key)), &entry.value); l.err == nil {
			m[entry.key] = entry.value
		}
		*entry = mapEntry[K, V]{}
	}
	return i
}

type mapEntry[K, V any] struct {
	key   K
	value V
}
