package ast

import "github.com/machjson/machjson/internal/text/scan"

// An index of keys costs about as much as thirty linear searches, so it is built only for an
// object that has had several searches that were not short.
const (
	shortSearch     = 32
	searchesToIndex = 8
)

// find returns the first member with the given key, and its slot, or nil.
// Keys from text have been made UTF-8, so the same is tried with a key that is not.
func (b *body) find(key string) (*Pair, int, error) {
	p, slot, err := b.findExactly(key)
	if p == nil {
		if repaired := scan.AsUTF8(key); len(repaired) != len(key) {
			return b.findExactly(repaired)
		}
	}
	return p, slot, err
}

func (b *body) findExactly(key string) (*Pair, int, error) {
	t := b.table
	if t == nil {
		for i := range b.pairs {
			if b.pairs[i].Key == key {
				return &b.pairs[i], i, nil
			}
		}
		return nil, 0, nil
	}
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
	if slot, ok := keys.first[key]; ok {
		return t.slots[slot], slot, nil
	}
	return nil, 0, keys.err
}

func (t *table) search(key string) (*Pair, int, error) {
	for slot := 0; ; {
		slots, err := t.readUntil(slot)
		if slot == len(slots) {
			return nil, slot, err
		}
		for ; slot < len(slots); slot++ {
			if p := slots[slot]; p != nil && p.Key == key {
				return p, slot, nil
			}
		}
	}
}

// A keyIndex maps keys to slots.
type keyIndex struct {
	first map[string]int
	later map[string][]int // the duplicates, in order; some may have become holes
	err   error            // why the object's text could not be read to its end
}

func (b *body) indexKeys() *keyIndex {
	err, t := b.complete(), b.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if keys := t.keys.Load(); keys != nil {
		return keys
	}
	keys := &keyIndex{first: make(map[string]int, b.len()), err: err}
	for slot, p := range t.slots {
		if p != nil {
			keys.add(p.Key, slot)
		}
	}
	t.keys.Store(keys)
	return keys
}

func (k *keyIndex) add(key string, slot int) {
	if _, ok := k.first[key]; !ok {
		k.first[key] = slot
		return
	}
	if k.later == nil {
		k.later = map[string][]int{}
	}
	k.later[key] = append(k.later[key], slot)
}

// remove lets the next duplicate, if any, take the place of a first member that is gone.
func (k *keyIndex) remove(key string, slot int, slots []*Pair) {
	if first, ok := k.first[key]; !ok || first != slot {
		return
	}
	for i, next := range k.later[key] {
		if slots[next] != nil {
			k.first[key], k.later[key] = next, k.later[key][i+1:]
			return
		}
	}
	delete(k.first, key)
	delete(k.later, key)
}
