// This file ends a call: the arena lets go of everything that the caller got.

package block

import (
	"unsafe"

	"github.com/machjson/machjson/internal/memory/layout"
)

// Release ends a call in which every list was closed.
func (a *Arena) Release() {
	if b := &a.Bytes; b.renewed || b.Cur == b.End && b.base != nil {
		b.release()
	} else {
		b.skipTaken()
	}
	if len(a.active) > 0 {
		a.releasePools()
	}
	if len(a.objects) > 0 {
		a.releaseObjects()
	}
}

func (a *Arena) releasePools() {
	expected := 0
	for _, index := range a.active {
		if a.Pools[index].release() {
			a.active[expected] = index
			expected++
		}
	}
	a.active = a.active[:expected]
}

// releaseObjects forgets the objects that were taken. Those that are left serve the next call, which
// may take them without Go noticing. In such a span, last is where Cur stood when this was last done.
func (a *Arena) releaseObjects() {
	for i := len(a.objects) - 1; i >= 0; i-- {
		s := a.objects[i]
		s.guessed = 0
		if s.last == s.Cur {
			continue
		}
		for ; s.last < s.Cur; s.last += layout.Word {
			*(*unsafe.Pointer)(unsafe.Add(s.base, s.last-uintptr(s.base))) = nil // in the list that makeObjects has filled
		}
		if s.Room() == 0 {
			last := len(a.objects) - 1
			s.listed, a.objects[i], a.objects = false, a.objects[last], a.objects[:last]
		}
	}
}

// release reports whether the next call is likely to need a block from p.
func (p *Pool) release() (expected bool) {
	p.longest, p.lastLongest, p.expected = 0, p.longest, min(p.longest, p.lastLongest)
	if len(p.Levels) > keptLevels+1 {
		p.Levels = append(make([]Span, 0, keptLevels+1), p.Levels[:keptLevels]...)[:keptLevels+1]
	}
	switch levels := p.Levels[:len(p.Levels)-1]; p.store.Use {
	case Elements:
		for i := len(levels) - 1; i >= 0; i-- { // the verdict is that of the first
			expected = levels[i].learn()
			levels[i].drop()
			levels[i].budgeted = false
		}
	case Arrays:
		for i := range levels {
			span := &levels[i]
			length := span.inBlock()
			span.hint, span.last, span.used = min(length, span.last), length, 0
			span.drop()
		}
	case Scratch, Objects:
	}
	p.active = expected
	return expected
}

// Discard ends a call that has stopped midway. Any free span may have been written to, so none is kept.
func (a *Arena) Discard() {
	for i := range a.Pools {
		p := &a.Pools[i]
		*p = Pool{Levels: noLevels[:], store: p.store, typed: p.typed}
	}
	clear(a.objects[:cap(a.objects)])
	*a = Arena{Bytes: Bytes{Small: a.Bytes.Small}, Pools: a.Pools, active: a.active[:0], objects: a.objects[:0]}
}
