package jlexer

import (
	"encoding/binary"
	"errors"
	"sync/atomic"

	"github.com/machjson/machjson/internal/text/scan"
)

// Fields describes the keys of one struct type. A field is known by its index in Names.
// Do not change a Fields after its first use.
type Fields struct {
	Names []string

	IgnoreCase    bool // a key that matches no name exactly may match one in another case
	KeepEscapes   bool // keys are compared as they are written
	RejectUnknown bool // a key that matches no name is an error
	ReportUnknown bool // such a key gives the index len(Names), for [ReadUnknown]

	table atomic.Pointer[keyTable]
}

// What FirstField and NextField return in place of a field.
const (
	End      = -1 // the object has ended, or an error has stopped the Lexer
	NoObject = -2 // the value is null, or of another type
)

// FirstField opens the object at i. It returns the first field in it and the offset of that
// field's value, or a negative field and the offset past the object.
func FirstField(l *Lexer, i int, f *Fields) (field, next int) {
	if b := l.Data; uint(i) < uint(len(b)) && b[i] == '{' && l.depth < scan.MaxDepth {
		l.depth++
		return NextField(l, i, f, -1)
	}
	next, _ = l.open(i, '{')
	return NoObject, next
}

// NextField is FirstField for what follows the value of the field last, which ends at i.
func NextField(l *Lexer, i int, f *Fields, last int) (field, next int) {
	b, t := l.Data, f.table.Load()
	// Before the first key, i is at the opening brace, which then stands in for the comma.
	if t == nil || uint(i) >= uint(len(b)) || b[i] != ',' && last >= 0 {
		if t != nil && uint(i) < uint(len(b)) && b[i] == '}' {
			l.depth--
			return End, i + 1
		}
		return l.fieldAfter(i, f, last)
	}
	at := i + 1
	if at < len(b) && b[at] < ' ' {
		if b[at] == '\r' {
			at++
		}
		if at < len(b) && b[at] == '\n' {
			at = indentEnd(b, at+1)
		}
	}
	k := t.keys[last+1].successor.Load()
	if at+window+2 <= len(b) {
		w := (*[window + 2]byte)(b[at:])
		if k.differs(w[:], 0)|k.differs(w[:], 1) == 0 && (k.length <= 16 || k.differs(w[:], 2)|k.differs(w[:], 3)|k.differs(w[:], 4) == 0) {
			n := k.length
			if w[n] > ' ' {
				return k.field, at + n
			}
			if w[n] == ' ' && w[n+1] > ' ' {
				return k.field, at + n + 1
			}
		}
	} else if k.isAt(b, at) {
		return k.field, scan.SkipSpace(b, at+len(k.text))
	}
	if at < len(b) && b[at] == '"' {
		return l.fieldAt(at, f, t, last)
	}
	return l.fieldAfter(i, f, last)
}

// differs is zero if word n of the input matches the key's.
func (k *key) differs(input []byte, n int) uint64 {
	return binary.LittleEndian.Uint64(input[8*n:])&k.words[n].mask ^ k.words[n].bits
}

// fieldAfter is NextField for any spacing.
func (r *Lexer) fieldAfter(i int, f *Fields, last int) (field, next int) {
	more := true
	if last >= 0 {
		i, more = r.next(i, '}')
	} else if i = skipSpace(r.Data, i+1); i < len(r.Data) && r.Data[i] == '}' {
		r.depth--
		i, more = i+1, false
	}
	if !more {
		return End, i
	}
	t := f.table.Load()
	if t == nil {
		t = newKeyTable(f)
		f.table.Store(t)
	}
	return r.fieldAt(i, f, t, last)
}

// fieldAt finds the first known key from the one at i on.
func (r *Lexer) fieldAt(i int, f *Fields, t *keyTable, last int) (field, next int) {
	b, previous := r.Data, &t.keys[last+1]
	for more := true; more; i, more = r.next(r.skip(i), '}') {
		if i >= len(b) || b[i] != '"' {
			return End, r.failSyntax(i)
		}
		end, flags, code := scan.PlainEnd(b, i+1)+1, scan.StringFlags(0), scan.OK
		if end == 1 {
			end, flags, code = scan.String(b, i)
		}
		if code != scan.OK {
			return End, r.failString(end, code)
		}
		name := b[i+1 : end-1]
		if flags&scan.Escaped != 0 && !f.KeepEscapes {
			name = r.work.unquote(name)
		}
		k := t.find(name)
		if k != nil {
			r.work.learn(previous, k)
		} else if f.IgnoreCase {
			k = t.findFolded(name)
		}
		switch i = r.colon(end); {
		case k != nil:
			return k.field, i
		case f.RejectUnknown:
			r.AddError(&LexerError{Reason: "unknown field", Offset: end, Data: string(name)})
			return End, len(b)
		case f.ReportUnknown:
			r.key = name
			return len(f.Names), i
		}
	}
	return End, i
}

// ReadUnknown passes the value at i to out, with the key that [Fields.ReportUnknown] reported.
func ReadUnknown(l *Lexer, i int, out interface{ UnmarshalUnknown(*Lexer, string) }) int {
	if l.mayCall() {
		l.pos, l.kind, l.separator, l.opened = i, TokenUndef, 0, false
		out.UnmarshalUnknown(l, l.keep(repaired(l.key), i))
	}
	return l.resume()
}

// Require stops the Lexer unless the key was seen, and returns i or the offset for an error.
func Require(l *Lexer, i int, key string, seen bool) int {
	if seen {
		return i
	}
	l.AddError(errors.New("key '" + key + "' is required"))
	return len(l.Data)
}
