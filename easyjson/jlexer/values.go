package jlexer

import (
	"encoding/base64"
	"unique"

	"github.com/machjson/machjson/internal/memory/view"
)

// body consumes a string and returns what stands between its quotes, or nil.
func (r *Lexer) body() []byte {
	if !r.take(TokenString, "string") {
		return nil
	}
	return r.Data[r.start+1 : r.pos-1 : r.pos-1]
}

// String consumes a string and returns a copy of its text. Here and in the other methods, each byte
// that is not UTF-8 becomes U+FFFD.
func (r *Lexer) String() string {
	if !r.take(TokenString, "string") {
		return ""
	}
	return r.keepText(r.Data[r.start+1:r.pos-1], r.flags, r.start)
}

// UnsafeBytes consumes a string. Its text points into Data, unless it had escapes or was not UTF-8.
func (r *Lexer) UnsafeBytes() []byte {
	body := r.body()
	if body == nil || isVerbatim(body, r.flags) {
		return body
	}
	return unquoted(body)
}

// UnsafeString is UnsafeBytes as a string, which is valid only while Data stays unchanged.
func (r *Lexer) UnsafeString() string { return view.String(r.UnsafeBytes()) }

// UnsafeFieldName is UnsafeString for a key. With skipUnescape, escapes stay as they are written.
func (r *Lexer) UnsafeFieldName(skipUnescape bool) string {
	if skipUnescape {
		return view.String(repaired(r.body()))
	}
	return r.UnsafeString()
}

// StringIntern consumes a string. Equal results share their memory, at least until the next
// garbage collection.
func (r *Lexer) StringIntern() string { return unique.Make(r.UnsafeString()).Value() }

// Bytes consumes a string and decodes it as base64.
func (r *Lexer) Bytes() []byte {
	text := r.UnsafeBytes()
	if text == nil {
		return nil
	}
	data := make([]byte, base64.StdEncoding.DecodedLen(len(text)))
	n, err := base64.StdEncoding.Decode(data, text)
	if err != nil {
		r.fail(r.start, err.Error())
		return nil
	}
	return data[:n]
}

// Bool consumes true or false.
func (r *Lexer) Bool() bool { return r.take(TokenBool, "bool") && r.Data[r.start] == 't' }

// Interface consumes one whole value and returns it as encoding/json would store it in an any.
func (r *Lexer) Interface() any {
	visit, ok := r.enter()
	if !ok {
		return nil
	}
	v, end := r.anyValue(visit.start)
	if r.leave(visit, end); r.err != nil {
		return nil
	}
	return v
}
