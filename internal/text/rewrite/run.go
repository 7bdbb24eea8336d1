package rewrite

import (
	"sync"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// Run appends doc to dst with the changes made. Bytes that are not UTF-8 become U+FFFD.
//
// With a fault it returns dst. That is bad text, for which change is -1, or else what keeps the
// first change that fails from being made.
func (p *Program) Run(dst, doc []byte) (out []byte, change int, fault locate.Fault) {
	w := walkers.Get().(*walker)
	out, fault = w.run(p, dst, doc, false)
	change = int(w.failed)
	w.release()
	return out, change, fault
}

// One is [Program.Run] for one change: Set, or DeleteOrFail if value is nil. The path must have
// passed [locate.CheckPath], and value must not nest too deep for it.
func One(doc []byte, path []any, value []byte) (out []byte, fault locate.Fault) {
	isValid := len(doc) < minUnchecked && scan.IsSurelyValid(doc) && len(scan.RepairUTF8(doc)) == len(doc)
	if isValid && len(doc) <= maxSpliced {
		if out = splice(doc, path, value); out != nil {
			return out, fault
		}
	}
	w, action := walkers.Get().(*walker), Set
	if value == nil {
		action = DeleteOrFail
	}
	w.newValue = append(w.newValue[:0], value...) // so that value can lie on the caller's stack
	p := &w.single
	p.add(action, path, actionKinds[action], view.String(w.newValue), 0)
	out, fault = w.run(p, nil, doc, isValid)
	clear(p.steps)
	p.steps, p.starts = p.steps[:0], p.starts[:0]
	w.release()
	return out, fault
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

func (w *walker) release() {
	const maxKept = 4 << 20 // in bytes, roughly
	w.Program, w.source = nil, source{}
	if cap(w.out)+cap(w.key)+cap(w.newValue)+16*(cap(w.pending)+cap(w.stack)+cap(w.indexes)) <= maxKept {
		walkers.Put(w)
	}
}

// run takes isValid to mean that doc is known to be JSON in UTF-8.
func (w *walker) run(p *Program, dst, doc []byte, isValid bool) ([]byte, locate.Fault) {
	w.Program, w.text, w.checked, w.anchor = p, doc, len(doc), -1
	w.out, w.pending, w.stack, w.indexes = w.out[:0], w.pending[:0], append(w.stack[:0], p.starts...), w.indexes[:0]
	w.depth, w.isBad, w.fault = 0, false, locate.Fault{}
	if !isValid {
		if w.text, w.checked = scan.RepairUTF8(doc), 0; len(doc) < minUnchecked {
			w.checkAll()
		}
	}
	text := w.text
	switch {
	case w.isBad || scan.SkipSpace(text, w.value(scan.SkipSpace(text, 0), w.stack)) < len(text) || w.isBad:
		w.failed = -1
		return dst, locate.Confirm(doc, locate.Fault{})
	case w.fault.Kind != locate.None:
		w.fault.Pos = scan.OffsetBeforeRepair(doc, w.fault.Pos)
		return dst, w.fault
	}
	w.cut(len(text), len(text))
	if endTogether(dst, doc) {
		return append(dst, w.appendTo(nil, text)...), locate.Fault{}
	}
	return w.appendTo(dst, text), locate.Fault{}
}

// endTogether reports whether a and b are slices of one buffer, as in an edit of doc onto doc[:0].
func endTogether(a, b []byte) bool {
	return cap(a) > 0 && cap(b) > 0 && &a[:cap(a)][cap(a)-1] == &b[:cap(b)][cap(b)-1]
}
