// This file ends a call: the arena lets go of everything that the caller got.

package block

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

// release reports whether the next call is likely to need a block from p.
func (p *Pool) release() (expected bool) {
	p.longest, p.lastLongest, p.expected = 0, p.longest, min(p.longest, p.lastLongest)
	if len(p.Levels) > keptLevels+1 {
		p.Levels = append(make([]Span, 0, keptLevels+1), p.Levels[:keptLevels]...)[:keptLevels+1]
	}
	if p.store.Use == Elements {
		for i := len(p.Levels) - 2; i >= 0; i-- { // the verdict is that of the first
			span := &p.Levels[i]
			expected = span.learn()
			span.drop()
		}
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
	*a = Arena{Bytes: Bytes{Shared: a.Bytes.Shared}, Pools: a.Pools, active: a.active[:0], objects: a.objects[:0]}
}
