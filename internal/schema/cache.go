package schema

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/view"
)

// A cache finds the Type for a Go type. Reads take no lock and write nothing. The zero value is ready.
type cache struct {
	table atomic.Pointer[[]atomic.Pointer[Type]]

	mu   sync.Mutex // orders writers
	used int
}

const firstTableSize = 64

func hash(id uintptr) int { return int(uint64(id) * 0x9E3779B97F4A7C15 >> 40) }

// get returns the entry for t, or nil.
func (c *cache) get(t reflect.Type) *Type {
	table := c.table.Load()
	if table == nil {
		return nil
	}
	id, slots := view.AddressOfType(t), *table
	for i := hash(id); ; i++ {
		if e := slots[i&(len(slots)-1)].Load(); e == nil || e.id == id {
			return e
		}
	}
}

// add stores t unless its Go type has an entry, and returns the one that stays. It keeps the table
// under half full, so that every search meets a gap.
func (c *cache) add(t *Type) *Type {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.get(t.Go); old != nil {
		return old
	}
	var slots []atomic.Pointer[Type]
	if table := c.table.Load(); table != nil {
		slots = *table
	}
	if c.used++; 2*c.used > len(slots) {
		larger := make([]atomic.Pointer[Type], max(firstTableSize, 2*len(slots)))
		for i := range slots {
			if old := slots[i].Load(); old != nil {
				place(larger, old)
			}
		}
		slots = larger
		c.table.Store(&larger)
	}
	place(slots, t)
	return t
}

func place(slots []atomic.Pointer[Type], t *Type) {
	i := hash(t.id)
	for slots[i&(len(slots)-1)].Load() != nil {
		i++
	}
	slots[i&(len(slots)-1)].Store(t)
}
