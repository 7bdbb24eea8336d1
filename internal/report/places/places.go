// Package places remembers where recent errors arose, if they cannot tell that themselves.
//
// A method's error must reach the caller as it is, and package json must return exactly the errors
// of encoding/json. So there is no field to put a place in. Instead the place is noted here, under
// the identity of the error and a fingerprint of the text there. A note keeps neither of them alive.
//
// A place is given out only for the same error in the same text. If that does not single out one
// place, as when one error value has been returned for two, there is no answer.
package places

import (
	"hash/maphash"
	"slices"
	"sync"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/layout"
)

// A Place is the value or key that an error is about.
type Place struct {
	Start, End int64
	Cause      decode.Cause
}

func (p Place) holds(inner Place) bool { return p.Start <= inner.Start && inner.End <= p.End }

// An identity is the two words of an error. They stay the same while it is passed on or wrapped.
type identity struct{ kind, data uintptr }

func identityOf(err error) identity {
	words := layout.Words(err)
	return identity{uintptr(words.Type), uintptr(words.Data)}
}

type note struct {
	Place
	err         identity
	origin      int64 // the offset of the text that the decoder saw
	fingerprint uint64
	search      uint64 // the number of the search that has used it, if any
}

// maxNotes bounds each of the two lists.
const maxNotes = 2048

// A note moves from waiting to served when its error is explained. So in a program that explains
// all of its errors, old notes never push out one that is still needed.
var (
	mu              sync.Mutex
	waiting, served []note // oldest first
	searches        uint64
	seed            = maphash.MakeSeed()
)

func add(list []note, n note) []note {
	if len(list) == maxNotes {
		list = slices.Delete(list, 0, maxNotes/4)
	}
	return append(list, n)
}

// fingerprint sums up both ends of the value text[start:end], and what leads to it.
func fingerprint(text []byte, start, end int64) uint64 {
	const reach = 256
	sum := maphash.Bytes(seed, text[max(0, start-reach):min(start+reach, end)])
	if end-start > reach {
		sum += 3 * maphash.Bytes(seed, text[end-reach:end])
	}
	return sum
}

// Note remembers that err stands for p, and returns err. The offsets of p count in src, which
// starts at the offset origin of the whole input.
func Note(err error, p *decode.Problem, src []byte, origin int64) error {
	if p.Preserved != nil {
		src = p.Preserved
	}
	if !needsNote(p.Cause, origin) || p.Start >= p.End || p.End > len(src) {
		return err
	}
	start, end := int64(p.Start), int64(p.End)
	n := note{Place: Place{origin + start, origin + end, p.Cause}, err: identityOf(err), origin: origin, fingerprint: fingerprint(src, start, end)}
	mu.Lock()
	defer mu.Unlock()
	waiting = add(waiting, n)
	return err
}

func needsNote(cause decode.Cause, origin int64) bool {
	switch cause {
	case decode.Syntax, decode.InvalidTarget, decode.Refused:
		return false
	case decode.Mismatch, decode.Fraction, decode.Range, decode.BadKey, decode.BrokenRule:
		return origin > 0 // they have an offset, which counts from there
	default:
		return true
	}
}

// Find returns the places in text that have been noted for err, or for an error that it wraps.
// Several mean that it is unknown which of them is meant.
func Find(err error, text []byte) []Place {
	chain := appendChain(nil, err)
	matches := func(n note) bool {
		return slices.Contains(chain, n.err) && n.End <= int64(len(text)) &&
			n.fingerprint == fingerprint(text[n.origin:], n.Start-n.origin, n.End-n.origin)
	}
	mu.Lock()
	defer mu.Unlock()
	searches++
	waiting = slices.DeleteFunc(waiting, func(n note) bool {
		if !matches(n) {
			return false
		}
		n.search = searches
		served = add(served, n)
		return true
	})
	var found []Place
	var search uint64 // the latest that has concerned err; earlier ones were about earlier calls
	for _, n := range slices.Backward(served) {
		if n.search < search {
			break
		}
		if matches(n) {
			found, search = withInnermost(found, n.Place), n.search
		}
	}
	return found
}

// withInnermost adds p to places. Where a method has decoded its value by another call, both calls
// have noted the error, and the inner place is the better one.
func withInnermost(places []Place, p Place) []Place {
	if slices.ContainsFunc(places, p.holds) {
		return places
	}
	return append(slices.DeleteFunc(places, func(outer Place) bool { return outer.holds(p) }), p)
}

func appendChain(chain []identity, err error) []identity {
	if err == nil {
		return chain
	}
	chain = append(chain, identityOf(err))
	switch wrapper := err.(type) { //nolint:errorlint // this is the unwrapping
	case interface{ Unwrap() error }:
		return appendChain(chain, wrapper.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range wrapper.Unwrap() {
			chain = appendChain(chain, inner)
		}
	}
	return chain
}
