//go:build go1.27 && goexperiment.jsonv2

// This file explains the errors of encoding/json/v2.

package explain

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"strconv"
	"strings"

	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// IsV2Syntax reports whether err is from encoding/json/v2, and about text that is not JSON for us
// either. That package also refuses repeated keys, bytes that are not UTF-8 and lone surrogates.
func IsV2Syntax(err error) (syntax, afterValue bool) {
	e, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || e.Err == nil {
		return false, false
	}
	message := e.Err.Error()
	isStricter := errors.Is(e, jsontext.ErrDuplicateName) || message == "invalid UTF-8" || strings.Contains(message, "surrogate")
	return !isStricter, strings.Contains(message, "after top-level value")
}

// FindV2 returns the place in text and the cause of an error from encoding/json/v2, or -1.
func FindV2(text []byte, err error) (pos int, cause string) {
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		pos = findPointer(text, e.ByteOffset, e.JSONPointer)
		switch {
		case pos < 0:
			return -1, ""
		case errors.Is(e, json.ErrUnknownName) && e.JSONPointer != "":
			return pos, Message("unknown field " + strconv.Quote(e.JSONPointer.LastToken()))
		case e.Err == nil || e.Err == strconv.ErrRange || e.Err == strconv.ErrSyntax: //nolint:errorlint // wrapped, they are a method's
			return pos, Misfit(text[pos:], e.GoType)
		}
		return pos, Message(e.Err.Error())
	}
	e, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || e.Err == nil || e.ByteOffset < 0 || e.ByteOffset >= int64(len(text)) {
		return -1, ""
	}
	switch pos = int(e.ByteOffset); {
	case errors.Is(e, jsontext.ErrDuplicateName):
		return findPointer(text, e.ByteOffset, e.JSONPointer), Message("duplicate key " + strconv.Quote(e.JSONPointer.LastToken()))
	case isNotUTF8(text[pos:]):
		return pos, notUTF8(text[pos])
	case text[pos] == '\\':
		return pos, loneSurrogate
	}
	return -1, ""
}

// findPointer returns the start of the key or value at pointer, or -1. offset must lie in it or at
// its end, which shows that the error counts from the start of text.
func findPointer(text []byte, offset int64, pointer jsontext.Pointer) int {
	pos := TokenNear(text, int(min(offset, int64(len(text)))))
	if pos < 0 {
		return -1
	}
	end, _ := scan.Value(text, pos, 0)
	if int64(end) >= offset && pointerTo(text, pos, end) == pointer {
		return pos
	}
	// The offset of a container may be that of its end, or of an element that is one too many.
	var path []any
	for token := range pointer.Tokens() {
		path = append(path, locate.ReadToken(token))
	}
	pos, fault := locate.Resolve(text, path)
	if end, _ = scan.Value(text, pos, 0); fault.Kind != locate.None || offset < int64(pos) || offset > int64(end) {
		return -1
	}
	return pos
}

// pointerTo returns the pointer to the value text[start:end], or to the member that has it as its key.
func pointerTo(text []byte, start, end int) jsontext.Pointer {
	if isKey(text, end) {
		start = end
	}
	return jsontext.Pointer(trail.Pointer(trail.Path(text, start)))
}
