// This file gets encoding/json's syntax errors, whose message is a private field.
//
// That package is slow to reach a fault, and its message depends only on the place in the grammar
// and on the bytes there. So it gets a few made-up bytes that fail in the same way.

package stdlib

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"sync/atomic"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/text/scan"
)

// Prefixes lead a parser to each place in the grammar. Tokens is how many calls of Token pass Text.
var Prefixes = [...]struct {
	Text   string
	Tokens int
}{
	cursor.ArrayStart: {`[`, 1}, cursor.AfterElement: {`[[]`, 3}, cursor.BeforeElement: {`[[],`, 3},
	cursor.ObjectStart: {`{`, 1}, cursor.AfterKey: {`{"" `, 2}, cursor.BeforeMemberValue: {`{"":`, 2},
	cursor.AfterMember: {`{"":[]`, 4}, cursor.BeforeKey: {`{"":[],`, 4}, cursor.InString: {`"`, 0},
}

// SyntaxError returns the error of [json.Unmarshal] for src, whose first fault is at pos. It may
// return nil if there is no such fault.
func SyntaxError(src []byte, pos int, code scan.Code, at cursor.Place) *json.SyntaxError {
	_, size := utf8.DecodeRune(src[pos:])
	prefix, from, to := "[]", pos, pos+size
	if code != scan.Trailing {
		prefix, from = Prefixes[at].Text, scan.Unfinished(src[:pos], at)
	}
	if code == scan.InvalidUnicode { // Go 1.27 quotes all of the escape
		to = min(from+len(`\u0000`), len(src))
	}
	var room [32]byte
	if code == scan.TooDeep || len(prefix)+to-from > len(room) {
		return syntaxErrorIn(src)
	}
	known := knownError(append(append(room[:0], prefix...), src[from:to]...))
	if known == nil {
		return nil
	}
	e := *known
	e.Offset += int64(from - len(prefix))
	return &e
}

func syntaxErrorIn(text []byte) *json.SyntaxError {
	e, _ := errors.AsType[*json.SyntaxError](Unmarshal(text, new(json.RawMessage)))
	return e
}

// A verdict is what encoding/json has said about a made-up text. It never changes.
type verdict struct {
	text []byte
	err  *json.SyntaxError
}

// verdicts is a cache, in which a new entry replaces the one with the same hash.
var (
	verdicts    [256]atomic.Pointer[verdict]
	verdictSeed = maphash.MakeSeed()
)

// knownError is syntaxErrorIn with a result that is shared.
func knownError(text []byte) *json.SyntaxError {
	slot := &verdicts[maphash.Bytes(verdictSeed, text)%uint64(len(verdicts))]
	v := slot.Load()
	if v == nil || !bytes.Equal(v.text, text) {
		v = &verdict{text: append([]byte(nil), text...)}
		v.err = syntaxErrorIn(v.text)
		slot.Store(v)
	}
	return v.err
}
