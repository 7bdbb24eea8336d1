package jlexer

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

const (
	// window is the longest key, with its quotes and colon, that is compared as words.
	window = 40

	hashFactor = 0x9e3779b97f4a7c15

	// missesPerLesson is how many wrong predictions pass before one is corrected. A steady order
	// is soon learnt, while goroutines with documents of varying shape seldom write to the table
	// that they share. It is a prime, so as not to fall in step with a document.
	missesPerLesson = 251
)

// A key is a field's name in the forms that are quick to compare.
type key struct {
	successor atomic.Pointer[key] // the key that is expected next
	field     int
	length    int // of "name":
	words     [window / 8]struct{ bits, mask uint64 }
	name      string
	text      string // "name":, or empty if the name needs escapes
}

// A keyTable is what is derived from a Fields.
type keyTable struct {
	keys  []key // the start of an object, the fields, and an unknown key
	slots []*key
	shift uint8
}

func newKeyTable(f *Fields) *keyTable {
	n := len(f.Names)
	size := bits.Len(uint(4 * n))
	t := &keyTable{keys: make([]key, n+2), slots: make([]*key, 1<<size), shift: uint8(64 - size)}
	for i := range t.keys {
		k := &t.keys[i]
		k.field = i - 1
		k.successor.Store(&t.keys[min(i+1, n+1)])
		k.words[0].bits = 1 // no input has a bit that the mask leaves out, so nothing matches until spell has run
	}
	for i, name := range f.Names {
		k := &t.keys[i+1]
		k.name = name
		k.spell()
		slot := t.slot([]byte(name))
		for t.slots[slot] != nil {
			slot = (slot + 1) & (len(t.slots) - 1)
		}
		t.slots[slot] = k
	}
	return t
}

// spell prepares the key for prediction, unless it needs escapes.
func (k *key) spell() {
	if strings.ContainsFunc(k.name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		return
	}
	if k.text = `"` + k.name + `":`; len(k.text) > window {
		return
	}
	var spelled, mask [window]byte
	k.length = copy(spelled[:], k.text)
	copy(mask[:], bytes.Repeat([]byte{0xff}, k.length))
	for i := range k.words {
		k.words[i].bits, k.words[i].mask = scan.Word(spelled[:], 8*i), scan.Word(mask[:], 8*i)
	}
}

// isAt reports whether the key and its colon stand at b[i].
func (k *key) isAt(b []byte, i int) bool {
	end := i + len(k.text)
	return end > i && end <= len(b) && string(b[i:end]) == k.text
}

// slot hashes a name by its length and its two ends.
func (t *keyTable) slot(name []byte) int {
	h := uint64(len(name))
	switch n := len(name); {
	case n >= 8:
		h += scan.Word(name, 0) ^ bits.RotateLeft64(scan.Word(name, n-8), 29)
	case n >= 4:
		h += uint64(binary.LittleEndian.Uint32(name))<<32 | uint64(binary.LittleEndian.Uint32(name[n-4:]))
	case n > 0:
		h += uint64(name[0])<<8 | uint64(name[n/2])<<16 | uint64(name[n-1])<<24
	}
	return int((h ^ h>>32) * hashFactor >> t.shift)
}

func (t *keyTable) find(name []byte) *key {
	for slot := t.slot(name); ; slot = (slot + 1) & (len(t.slots) - 1) {
		if k := t.slots[slot]; k == nil || k.name == string(name) {
			return k
		}
	}
}

func (t *keyTable) findFolded(name []byte) *key {
	for i := 1; i < len(t.keys)-1; i++ {
		if k := &t.keys[i]; strings.EqualFold(k.name, view.String(name)) {
			return k
		}
	}
	return nil
}

// learn notes that k came after previous.
func (w *workspace) learn(previous, k *key) {
	if previous.successor.Load() == k {
		return
	}
	if w.misses++; w.misses == missesPerLesson {
		w.misses = 0
		previous.successor.Store(k)
	}
}
