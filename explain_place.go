// This file finds the value that an error is about, in text whose syntax is good.

package machjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/report/lexer"
	"github.com/machjson/machjson/internal/report/places"
	"github.com/machjson/machjson/internal/report/sonic"
)

// recall is findValue for an error whose place the decoder has noted.
func recall(text []byte, err error) (pos int, cause string, wasNoted bool) {
	found := places.Find(err, text)
	if len(found) != 1 {
		return -1, causeOf(err, nil), len(found) > 0
	}
	place := found[0]
	start, value := int(place.Start), text[place.Start:place.End]
	if place.Cause != decode.Method && place.Cause != decode.Foreign {
		return start, causeOf(err, value), true
	}
	// The code that got the value may have decoded it in turn, and its error may tell more.
	wasNoted = false
	if len(value) < len(text) {
		pos, cause, wasNoted = recall(value, err)
	}
	if !wasNoted {
		pos, cause = findValue(value, err)
	}
	return start + max(pos, 0), cause, true
}

// findValue returns where in text the value is that err is about, or -1, and the cause.
func findValue(text []byte, err error) (pos int, cause string) {
	if pos, cause = explain.FindV2(text, err); pos >= 0 {
		return pos, cause
	}
	if pos = placeOf(err, text); pos < 0 {
		return -1, causeOf(err, nil)
	}
	return pos, causeOf(err, text[pos:])
}

// placeOf returns the offset in text that the fields or the words of err point to, or -1.
func placeOf(err error, text []byte) int {
	// These errors count from the start of the text that they hold, which may be a part of ours.
	within := func(src string, pos int) int {
		if start := bytes.Index(text, []byte(src)); start >= 0 && pos >= 0 && pos <= len(src) {
			return start + pos
		}
		return -1
	}
	if e, ok := errors.AsType[*report.RuleError](err); ok && e.Input != "" {
		return within(e.Input, e.Offset)
	}
	if e, ok := errors.AsType[*sonic.MismatchTypeError](err); ok {
		return within(e.Src, e.Pos)
	}
	if e, ok := errors.AsType[sonic.SyntaxError](err); ok {
		return within(e.Src, e.Pos)
	}
	if e, ok := errors.AsType[ast.SyntaxError](err); ok {
		if e.SrcOffset > 0 && e.Pos <= len(text) && bytes.HasPrefix(text[min(e.SrcOffset, len(text)):], []byte(e.Src)) {
			return e.Pos
		}
		return within(e.Src, e.Pos-e.SrcOffset)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Type != nil {
		return explain.FindTypeError(text, e)
	}
	if e := lexer.Find(err); e != nil { // its offset is at the token, or just past it
		if e.Data == "[" || e.Data == "{" || e.Reason == unknownField { // the next token may start right there
			return explain.TokenNear(text, e.Offset-1)
		}
		return explain.TokenNear(text, e.Offset)
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok { // the text tells the place if it occurs once
		if value := []byte(`"` + e.Value + `"`); bytes.Count(text, value) == 1 {
			return bytes.Index(text, value)
		}
	}
	if name, ok := unknownKey(err); ok {
		return explain.FindKey(text, name)
	}
	return -1
}

const unknownField = "unknown field"

// unknownKey returns the key that err calls unknown. Such an error has nothing but its words.
func unknownKey(err error) (name string, ok bool) {
	_, quoted, ok := strings.Cut(err.Error(), "json: "+unknownField+" ")
	name, unquoteErr := strconv.Unquote(quoted)
	return name, ok && unquoteErr == nil
}

// causeOf words err. value is the text from the place of the error on, or nil if that is unknown.
func causeOf(err error, value []byte) string {
	if e, ok := errors.AsType[*report.RuleError](err); ok && e.Input != "" {
		return plainly(e.Err.Error())
	}
	if e, ok := errors.AsType[*sonic.MismatchTypeError](err); ok && e.Pos >= 0 && e.Pos < len(e.Src) {
		return explain.Misfit([]byte(e.Src[e.Pos:]), e.Type)
	}
	if e, ok := errors.AsType[sonic.SyntaxError](err); ok {
		return plainly(e.Message())
	}
	if e, ok := errors.AsType[ast.SyntaxError](err); ok {
		return plainly(e.Message())
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Type != nil && value != nil && errors.Unwrap(e) == nil {
		return explain.Misfit(value, e.Type)
	}
	if e := lexer.Find(err); e != nil {
		if e.Reason == unknownField {
			return plainly(e.Reason + " " + strconv.Quote(e.Data))
		}
		return plainly(e.Reason)
	}
	if name, ok := unknownKey(err); ok {
		return plainly(unknownField + " " + strconv.Quote(name))
	}
	return plainly(err.Error())
}
