package ast

import (
	"slices"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/locate"
)

// SearchOptions controls a [Searcher].
type SearchOptions struct {
	// ValidateJSON checks the value that is found. Without it only its brackets must match, and
	// the rest is checked when the node is read or marshalled. [Node.Raw] returns it unchecked.
	ValidateJSON bool
	// CopyReturn copies the value, so that the node does not keep the whole text alive. Nor does
	// a part of that node keep the rest.
	CopyReturn bool
	// ConcurrentRead has no effect: every node is safe for concurrent readers.
	ConcurrentRead bool
}

// A Searcher finds values in JSON text. It reads only as far as the token after the match, and in
// what it passes on the way only brackets, strings and keys are checked. Without a match it
// validates the whole text.
type Searcher struct {
	SearchOptions
	src string
}

// NewSearcher returns a Searcher for str that has ValidateJSON set.
func NewSearcher(str string) *Searcher {
	return &Searcher{src: str, SearchOptions: SearchOptions{ValidateJSON: true}}
}

// GetByPath returns the value at path, whose items are keys (string) and indexes (int).
// Of duplicate keys it takes the first. An absent key or index, or null on the way, gives
// [ErrNotExist]; bad text, or a step into the wrong kind of value, gives a [SyntaxError].
func (s *Searcher) GetByPath(path ...any) (Node, error) {
	if err := locate.CheckPath(path); err != nil {
		return Node{}, err
	}
	b := view.Bytes(s.src)
	start, fault := locate.Find(b, path)
	if fault.Kind != locate.None {
		return Node{}, s.faultError(locate.Confirm(b, fault))
	}
	return s.take(b, start, path)
}

// GetByPathCopy is [Searcher.GetByPath] as if CopyReturn were set.
func (s *Searcher) GetByPathCopy(path ...any) (Node, error) {
	copying := *s
	copying.CopyReturn = true
	return copying.GetByPath(path...)
}

// GetMany returns a node for each path, from one pass over a long text. Where a path leads to no
// value, its node carries the error that [Searcher.GetByPath] would return.
// Bad text or a bad path item fails the whole call.
func (s *Searcher) GetMany(paths ...[]any) ([]Node, error) {
	for _, path := range paths {
		if err := locate.CheckPath(path); err != nil {
			return nil, err
		}
	}
	b := view.Bytes(s.src)
	matches := slices.Grow(make([]locate.Match, 0, 8), len(paths))[:len(paths)]
	if fault := locate.FindMany(b, paths, matches); fault.Kind != locate.None {
		return nil, s.faultError(fault)
	}
	nodes := make([]Node, len(paths))
	for i, m := range matches {
		if m.Fault.Kind != locate.None {
			nodes[i] = *errorNode(s.faultError(m.Fault))
			continue
		}
		var err error
		if nodes[i], err = s.take(b, m.Start, paths[i]); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// take returns the value that path has led to, which starts at b[start].
func (s *Searcher) take(b []byte, start int, path []any) (Node, error) {
	end, fault := locate.End(b, start, path, s.ValidateJSON)
	switch {
	case fault.Kind != locate.None:
		return Node{}, s.faultError(locate.Confirm(b, fault))
	case s.CopyReturn:
		return copiedNode(b[start:end], s.ValidateJSON), nil
	}
	return rawNode(s.src[start:end], s.ValidateJSON), nil
}

// faultError honours CopyReturn too, because the text may be a view of a buffer that is reused.
func (s *Searcher) faultError(f locate.Fault) error {
	if f.Kind == locate.Missing {
		return ErrNotExist
	}
	e := syntaxError(s.src, f.Pos, f.Code)
	if f.Kind != locate.Syntax {
		e.Msg = f.Message()
	}
	return e.detachedIf(s.CopyReturn)
}
