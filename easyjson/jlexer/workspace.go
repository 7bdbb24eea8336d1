package jlexer

import (
	"reflect"
	"sync"

	"github.com/machjson/machjson/internal/memory/view"
)

// A workspace is the memory that generated code needs while it runs, and that a pool keeps for the
// next call. Nothing that a caller or a method can reach points into its scratch or staging arrays.
type workspace struct {
	recent [128]any             // of *listMaker, by a hash of the type
	makers map[reflect.Type]any // of *listMaker, by the type of its elements
	staged int                  // how many lists are open that may yet move

	scratch []byte // for text with escapes
	misses  int    // wrong predictions of a key, since the last was corrected
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func makerFor[T any](w *workspace) *listMaker[T] {
	t := reflect.TypeFor[T]()
	slot := &w.recent[uint64(view.AddressOfType(t))*hashFactor>>57]
	maker, ok := (*slot).(*listMaker[T])
	if !ok {
		if maker, ok = w.makers[t].(*listMaker[T]); !ok {
			maker = newListMaker[T]()
			if w.makers == nil {
				w.makers = map[reflect.Type]any{}
			}
			w.makers[t] = maker
		}
		*slot = maker
	}
	return maker
}
