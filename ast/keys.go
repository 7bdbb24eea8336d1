package ast

import (
	"hash/maphash"
	"math/bits"

	"github.com/machjson/machjson/internal/text/scan"
)

// An index of keys costs about as much as ten linear searches, so it is built only for an
// object that has had several searches that were not short.
const (
	shortSearch     = 32
	searchesToIndex = 4
)

// find returns the first member with the given key, and its slot, or nil.
// Keys from text have been made UTF-8, so the same is tried with a key that is not.
func (b *body) find(key string) (*Pair, int, error) {
	for i := range b.pairs {
		if p := &b.pairs[i]; sameKey(p.Key, key) {
			return p, i, nil
		}
	}
	var slot int
	var err error
	if b.table != nil {
		var p *Pair
		if p, slot, err = b.findInTable(key); p != nil {
			return p, slot, nil
		}
	}
	if repaired := scan.AsUTF8(key); len(repaired) != len(key) {
		return b.find(repaired)
	}
	return nil, slot, err
}

// sameKey is ==, which for most keys of the same length spares the call that compares them.
func sameKey(x, y string) bool {
	return len(x) == len(y) && (x == "" || x[len(x)-1] == y[len(x)-1] && x == y)
}

func (b *body) findInTable(key string) (*Pair, int, error) {
	t := b.table
	keys := t.keys.Load()
	if keys == nil && t.searches.Load() >= searchesToIndex {
		keys = b.indexKeys()
	}
	if keys == nil {
		p, slot, err := t.search(key)
		if slot > shortSearch {
			t.searches.Add(1)
		}
		return p, slot, err
	}
	if slot := keys.after(keys.head(key), key, t.slots); slot >= 0 {
		return t.slots[slot], slot, nil
	}
	return nil, 0, keys.err
}

func (t *table) search(key string) (*Pair, int, error) {
	if t.backlog != nil && len(t.loaded()) == 0 {
		if p, slot, isSure := t.findWaiting(key); isSure {
			return p, slot, nil
		}
	}
	for slot := 0; ; {
		slots, err := t.readUntil(slot)
		if slot == len(slots) {
			return nil, slot, err
		}
		for ; slot < len(slots); slot++ {
			if p := slots[slot]; p != nil && sameKey(p.Key, key) {
				return p, slot, nil
			}
		}
	}
}

// A keyIndex is a hash table of slots. Each bucket is a ring of links, in which duplicates keep
// their order, and from which a slot can be taken without a search.
type keyIndex struct {
	links   []link // the head of each bucket, and then a link for each slot
	buckets int    // a power of two
	err     error  // why the object's text could not be read to its end
}

type link struct{ previous, next int }

var keySeed = maphash.MakeSeed()

func (b *body) indexKeys() *keyIndex {
	err, t := b.complete(), b.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if keys := t.keys.Load(); keys != nil {
		return keys
	}
	keys := newKeyIndex(t.slots, err)
	t.keys.Store(keys)
	return keys
}

func newKeyIndex(slots []*Pair, err error) *keyIndex {
	buckets := 1 << bits.Len(uint(len(slots)))
	k := &keyIndex{links: make([]link, 2*buckets), buckets: buckets, err: err}
	for head := range buckets {
		k.links[head] = link{head, head}
	}
	for slot, p := range slots {
		if p != nil {
			k.add(p.Key, slot)
		}
	}
	return k
}

func (k *keyIndex) head(key string) int {
	return int(maphash.String(keySeed, key) & uint64(k.buckets-1))
}

// add enters a slot that comes after all the others, and is below k.buckets.
func (k *keyIndex) add(key string, slot int) {
	head, at := k.head(key), k.buckets+slot
	last := k.links[head].previous
	k.links[at], k.links[last].next, k.links[head].previous = link{last, head}, at, at
}

func (k *keyIndex) remove(slot int) {
	l := k.links[k.buckets+slot]
	k.links[l.previous].next, k.links[l.next].previous = l.next, l.previous
}

// after returns the first slot with the given key that follows a link in its ring, or -1.
func (k *keyIndex) after(at int, key string, slots []*Pair) int {
	for at = k.links[at].next; at >= k.buckets; at = k.links[at].next {
		if slots[at-k.buckets].Key == key {
			return at - k.buckets
		}
	}
	return -1
}
