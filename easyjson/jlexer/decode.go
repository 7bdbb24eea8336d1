package jlexer

import (
	"sync"

	"github.com/machjson/machjson/internal/text/scan"
)

// A ReadFunc reads the value at offset i of the Lexer's Data into out, and returns its end.
type ReadFunc[T any] = func(l *Lexer, i int, out *T) int

// Decode reads the Lexer's next value with read. If that is the first thing in the input,
// nothing may follow it. It is the body of a generated UnmarshalEasyJSON.
func Decode[T any](l *Lexer, out *T, read ReadFunc[T]) {
	whole := l.IsStart()
	visit, ok := l.enter()
	if !ok {
		return
	}
	if l.leave(visit, read(l, visit.start, out)); whole {
		l.Consumed()
	}
}

// A visit is what the Lexer remembers while offsets are passed in place of tokens.
type visit struct {
	start  int
	opened bool
	lent   bool // the workspace was taken for this visit
}

// enter finds the next value and forgets its token.
func (r *Lexer) enter() (v visit, ok bool) {
	v.opened = r.opened
	if r.kind == TokenUndef && r.separator == 0 {
		v.start = scan.SkipSpace(r.Data, r.pos)
	} else {
		r.CurrentToken()
		v.start = r.start
	}
	if r.err != nil {
		return v, false
	}
	r.kind, r.delim, r.invented = TokenUndef, 0, false
	if r.work == nil {
		r.work, v.lent = workspaces.Get().(*workspace), true
	}
	return v, true
}

// leave goes back to tokens, after a value that ends at end.
func (r *Lexer) leave(v visit, end int) {
	if r.err == nil {
		r.start, r.pos, r.opened, r.separator = v.start, end, v.opened, 0
	}
	if v.lent {
		workspaces.Put(r.work)
		r.work = nil
	}
}

// seek makes the value at i the next token, and reports whether it is there and not null.
// Generated code leaves everything unusual to the methods in this way, so that errors have one source.
func (r *Lexer) seek(i int) bool {
	if r.err != nil {
		return false
	}
	r.pos, r.kind, r.separator, r.opened = i, TokenUndef, 0, false
	if r.FetchToken(); r.kind == TokenNull {
		r.kind = TokenUndef
	}
	return r.kind != TokenUndef
}

const notConsumed = "value not consumed by its UnmarshalEasyJSON or UnmarshalUnknown"

// resume returns the offset past what was consumed since seek.
func (r *Lexer) resume() int {
	switch {
	case r.err != nil:
		return len(r.Data)
	case r.kind != TokenUndef:
		return r.fail(r.start, notConsumed)
	}
	return r.pos
}

// An unmarshaler is easyjson.Unmarshaler, which this package cannot import.
type unmarshaler = interface{ UnmarshalEasyJSON(*Lexer) }

var lexers = sync.Pool{New: func() any { return &Lexer{work: new(workspace), pooled: true} }}

// Unmarshal lets v read data, which must be one JSON value. v must not keep the Lexer.
// It is the body of a generated UnmarshalJSON.
func Unmarshal(data []byte, v interface{ UnmarshalEasyJSON(*Lexer) }) error {
	return unmarshal(data, v, false)
}

// UnmarshalGuarded is Unmarshal for a generated v that calls none of its fields' methods unless all
// of data is valid. It is the body of a generated UnmarshalMachJSON.
func UnmarshalGuarded(data []byte, v interface{ UnmarshalEasyJSON(*Lexer) }) error {
	return unmarshal(data, v, true)
}

// mayCall reports whether a method that a person wrote may run. If not, the Lexer has stopped.
func (r *Lexer) mayCall() bool {
	if r.work != nil && r.work.staged > 0 {
		r.AddError(errMethodIsDue)
	}
	if r.guarded && r.err == nil {
		r.guarded = false
		r.validate()
	}
	return r.err == nil
}

func (r *Lexer) validate() {
	if i, code := scan.Document(r.Data); code != scan.OK {
		r.failValue(i, code)
	}
}

func unmarshal(data []byte, v unmarshaler, guarded bool) error {
	l := lexers.Get().(*Lexer)
	l.Data, l.guarded = data, guarded
	v.UnmarshalEasyJSON(l)
	if l.err == nil && (l.pos < len(data) || l.depth != 0 || l.kind != TokenUndef || len(data) == 0) {
		l.checkRest()
	}
	err := l.err
	*l = Lexer{work: l.work, text: l.text, pooled: true}
	lexers.Put(l)
	return err
}

// checkRest validates the input of a hand-written method that stopped before its end.
func (r *Lexer) checkRest() {
	if r.depth == 0 && r.kind == TokenUndef && r.pos > 0 {
		r.Consumed()
	} else {
		r.validate()
	}
}
