// Package rewrite makes a list of changes to JSON text, in one walk and without a tree.
//
// The result is the same, byte for byte, as if the changes were made in turn. That is so because
// each member of a container passes through the changes in their order, as through a pipeline: one
// may remove or rename it before the next sees it. A member that a change creates, and a value that
// it writes, pass through the changes that follow.
//
// The walk follows every duplicate of a key, because readers differ in which one they take.
package rewrite

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// An Action is what a change does at the end of its path.
type Action uint8

// The actions. Package edit describes them.
const (
	Set Action = iota
	Default
	Append
	Replace
	Delete
	DeleteOrFail // Delete, for which a step into the wrong kind of value is a fault
	Rename
)

// A Wildcard is an item of a path that stands for many places.
type Wildcard uint8

// The wildcards.
const (
	Each Wildcard = iota + 1 // every child
	Deep                     // any number of levels, none included
)

// Digits is a path item for a token of a JSON Pointer: a key in an object, and otherwise an index.
// It cannot be resolved before the walk, because the duplicates of a key may hold one of each.
type Digits int

// A Program is a list of changes. It may be run on many goroutines at once.
type Program struct {
	// steps has the path of each change, followed by one step for its action. The place of a step in
	// this list therefore also serves as the time at which it is taken.
	steps  []step
	starts []state // those at the top of a document
	count  int32   // of the changes
}

type step struct {
	kind    kind
	orKey   bool // toIndex is toKey in an object
	creates bool // what is missing
	insists bool // a value of the wrong kind is a fault; null gives way if the step creates

	change, item int32 // which one this is, for a fault

	index int    // of an element; for an action, how deep text nests at most
	text  string // a key, or a value in JSON
}

type kind uint8

// The kinds of step. Those from put on are actions.
const (
	toKey   kind = iota
	toIndex      // which counts the elements that earlier changes have left
	toEnd        // the place after the last element
	toDash       // the key "-" in an object, and otherwise toEnd
	toEach
	toDeep

	put
	putIfNew
	remove
	rename
	displace // remove, if the object also has the key in text, which is about to take this one's name
)

// fits reports whether s is a step into a value that starts with first.
func (s *step) fits(first byte) bool {
	switch s.kind {
	case toKey:
		return first == '{'
	case toIndex, toEnd:
		return first == '[' || s.orKey && first == '{'
	}
	return first|0x20 == '{'
}

func (s *step) isWildcard() bool { return s.kind == toEach || s.kind == toDeep }

// Add appends a change, whose path may have wildcards. text is the new name for Rename, and
// otherwise the value, which is valid JSON in UTF-8.
func (p *Program) Add(action Action, path []any, text string) error {
	if err := check(action, path); err != nil {
		return err
	}
	switch last := len(path) - 1; {
	case action == Default && last < 0: // a document always has a value
	case action == Rename: // what has the new name makes way first
		if old, name := scan.AsUTF8(path[last].(string)), scan.AsUTF8(text); old != name {
			p.add(action, append(path[:last:last], name), displace, old, 0)
			p.add(action, path, rename, name, 0)
		}
	default:
		p.add(action, path, actionKinds[action], text, scan.Nesting(view.Bytes(text)))
	}
	p.count++
	return nil
}

func check(action Action, path []any) error {
	plain := slices.Clone(path)
	for n, item := range path {
		if _, isDigits := item.(Digits); isDigits || item == Each || item == Deep {
			plain[n] = 0
		}
	}
	if err := locate.CheckPath(plain); err != nil {
		return err
	}
	var last any
	if len(path) > 0 {
		last = path[len(path)-1]
	}
	switch _, isKey := last.(string); {
	case last == Deep:
		return errors.New("path ends in Deep, which must be followed by a key, an index or Each")
	case action == Rename && !isKey:
		return errors.New("path does not end in a key, so there is nothing to rename")
	case action == Delete && last == nil:
		return ErrNoPath
	}
	return nil
}

// ErrNoPath refuses a deletion with an empty path.
var ErrNoPath = errors.New("path is empty, and a document cannot be deleted from itself")

// add appends the steps of a change, the last of which is of the kind given.
func (p *Program) add(action Action, path []any, last kind, text string, nesting int) {
	first := len(p.steps)
	creates, plainFrom, afterDeep := action <= Append, first, false
	for n, item := range path {
		if afterDeep && item == Deep {
			continue
		}
		s := p.newStep(n)
		s.creates, s.insists = creates, (creates || action == DeleteOrFail) && !afterDeep
		switch item := item.(type) {
		case string:
			s.text = scan.AsUTF8(item)
		case int:
			s.kind, s.index = toIndex, min(item, maxIndex)
		case Digits:
			s.kind, s.index, s.orKey, s.text = toIndex, min(int(item), maxIndex), true, strconv.Itoa(int(item))
		case Wildcard:
			s.kind = toEach + kind(item-Each)
			for ; plainFrom < len(p.steps); plainFrom++ { // a new container would give it nothing to match
				p.steps[plainFrom].creates, p.steps[plainFrom].insists = false, false
			}
		default:
			s.kind, s.text = toDash, string(locate.Dash)
		}
		afterDeep = s.kind == toDeep
	}
	if action == Append {
		s := p.newStep(len(path))
		s.kind, s.creates, s.insists = toEnd, true, true
	}
	s := p.newStep(len(path))
	s.kind, s.text, s.index = last, text, nesting
	p.starts = p.appendState(p.starts, 0, int32(first))
}

// maxIndex lies past the end of every array, and leaves room to count on from there.
const maxIndex = math.MaxInt / 2

func (p *Program) newStep(item int) *step {
	p.steps = append(p.steps, step{})
	s := &p.steps[len(p.steps)-1]
	s.change, s.item = p.count, int32(item)
	return s
}

var actionKinds = [...]kind{Set: put, Default: putIfNew, Append: put, Replace: put, Delete: remove, DeleteOrFail: remove}

// A state is a change that has come as far as one of its steps, at some value of the document.
// The states of a value are in the order of their steps.
type state struct {
	at  int32 // in Program.steps
	met bool  // the step has found a member in this container

	// For toIndex this is the place of the element, counting those that earlier changes have removed.
	// Before displace it is the answer of [walker.has], once that is known.
	index int
}

// appendState adds the state for a step to list[from:]. Several Deeps may lead to the same one.
func (p *Program) appendState(list []state, from int, at int32) []state {
	if len(list) > from && list[len(list)-1].at >= at {
		return list
	}
	s := &p.steps[at]
	if list = append(list, state{at: at, index: s.index}); s.kind == toDeep {
		list = append(list, state{at: at + 1, index: p.steps[at+1].index})
	}
	return list
}
