package jlexer

import (
	"encoding/json"
	"strconv"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
)

// digits consumes a number, or with quoted a string, and returns its text.
func (r *Lexer) digits(quoted bool) (text []byte, ok bool) {
	if quoted {
		text = r.UnsafeBytes()
		return text, text != nil
	}
	if !r.take(TokenNumber, "number") {
		return nil, false
	}
	return r.token(), true
}

// numberStart returns where a number would start that can be parsed without fetching its token first, or -1.
func (r *Lexer) numberStart(quoted bool) int {
	switch {
	case quoted || r.err != nil:
	case r.kind == TokenNumber:
		return r.start
	case r.kind == TokenUndef && r.separator != 0 && r.pos < len(r.Data) && r.Data[r.pos] == r.separator:
		return r.pos + 1
	}
	return -1
}

// passNumber consumes the number between start and end, unless other text runs on from it.
func (r *Lexer) passNumber(start, end int) bool {
	if end < len(r.Data) && !endsToken(r.Data[end]) {
		return false
	}
	if r.kind == TokenUndef {
		r.start, r.pos, r.separator = start, end, 0
	}
	r.kind = TokenUndef
	return true
}

// checkNumber reports strconv's verdict on the text of the latest token.
func (r *Lexer) checkNumber(text []byte, err error) {
	if err != nil {
		r.note(&LexerError{Reason: err.Error(), Offset: r.start, Data: string(text)})
	}
}

// signed, unsigned and float leave errors, and quoted text that is no JSON number, to strconv.

func (r *Lexer) signed(bits int, quoted bool) int64 {
	if i := r.numberStart(quoted); i >= 0 {
		if n, end, status := number.ParseInt(r.Data, i); status == number.OK && n>>(bits-1) == n>>63 && r.passNumber(i, end) {
			return n
		}
	}
	text, ok := r.digits(quoted)
	if !ok {
		return 0
	}
	n, end, status := number.ParseInt(text, 0)
	if status == number.OK && end == len(text) && n>>(bits-1) == n>>63 {
		return n
	}
	n, err := strconv.ParseInt(view.String(text), 10, bits)
	r.checkNumber(text, err)
	return n
}

func (r *Lexer) unsigned(bits int, quoted bool) uint64 {
	if i := r.numberStart(quoted); i >= 0 {
		if n, end, status := number.ParseUint(r.Data, i); status == number.OK && n>>bits == 0 && r.passNumber(i, end) {
			return n
		}
	}
	text, ok := r.digits(quoted)
	if !ok {
		return 0
	}
	n, end, status := number.ParseUint(text, 0)
	if status == number.OK && end == len(text) && n>>bits == 0 {
		return n
	}
	n, err := strconv.ParseUint(view.String(text), 10, bits)
	r.checkNumber(text, err)
	return n
}

func (r *Lexer) float(bits int, quoted bool) float64 {
	if i := r.numberStart(quoted); i >= 0 && bits == 64 {
		if f, end, status := number.ParseFloat64(r.Data, i); status == number.OK && r.passNumber(i, end) {
			return f
		}
	}
	text, ok := r.digits(quoted)
	if !ok {
		return 0
	}
	if bits == 64 {
		if f, end, status := number.ParseFloat64(text, 0); status == number.OK && end == len(text) {
			return f
		}
	}
	f, err := strconv.ParseFloat(view.String(text), bits)
	r.checkNumber(text, err)
	return f
}

// JsonNumber consumes a number, a string or null, and returns its text, which is empty for null.
func (r *Lexer) JsonNumber() json.Number {
	switch r.CurrentToken() {
	case TokenString:
		return json.Number(r.String())
	case TokenNumber:
		return json.Number(r.keep(r.Raw(), r.start))
	case TokenNull:
		r.Skip()
	default:
		r.mismatch("json.Number")
	}
	return ""
}

// Int consumes a number that fits an int.
func (r *Lexer) Int() int { return int(r.signed(strconv.IntSize, false)) }

// Int8 consumes a number that fits an int8.
func (r *Lexer) Int8() int8 { return int8(r.signed(8, false)) }

// Int16 consumes a number that fits an int16.
func (r *Lexer) Int16() int16 { return int16(r.signed(16, false)) }

// Int32 consumes a number that fits an int32.
func (r *Lexer) Int32() int32 { return int32(r.signed(32, false)) }

// Int64 consumes a number that fits an int64.
func (r *Lexer) Int64() int64 { return r.signed(64, false) }

// Uint consumes a number that fits a uint.
func (r *Lexer) Uint() uint { return uint(r.unsigned(strconv.IntSize, false)) }

// Uint8 consumes a number that fits a uint8.
func (r *Lexer) Uint8() uint8 { return uint8(r.unsigned(8, false)) }

// Uint16 consumes a number that fits a uint16.
func (r *Lexer) Uint16() uint16 { return uint16(r.unsigned(16, false)) }

// Uint32 consumes a number that fits a uint32.
func (r *Lexer) Uint32() uint32 { return uint32(r.unsigned(32, false)) }

// Uint64 consumes a number that fits a uint64.
func (r *Lexer) Uint64() uint64 { return r.unsigned(64, false) }

// Float32 consumes a number that fits a float32.
func (r *Lexer) Float32() float32 { return float32(r.float(32, false)) }

// Float64 consumes a number that fits a float64.
func (r *Lexer) Float64() float64 { return r.float(64, false) }

// IntStr consumes a string with a number that fits an int.
func (r *Lexer) IntStr() int { return int(r.signed(strconv.IntSize, true)) }

// Int8Str consumes a string with a number that fits an int8.
func (r *Lexer) Int8Str() int8 { return int8(r.signed(8, true)) }

// Int16Str consumes a string with a number that fits an int16.
func (r *Lexer) Int16Str() int16 { return int16(r.signed(16, true)) }

// Int32Str consumes a string with a number that fits an int32.
func (r *Lexer) Int32Str() int32 { return int32(r.signed(32, true)) }

// Int64Str consumes a string with a number that fits an int64.
func (r *Lexer) Int64Str() int64 { return r.signed(64, true) }

// UintStr consumes a string with a number that fits a uint.
func (r *Lexer) UintStr() uint { return uint(r.unsigned(strconv.IntSize, true)) }

// Uint8Str consumes a string with a number that fits a uint8.
func (r *Lexer) Uint8Str() uint8 { return uint8(r.unsigned(8, true)) }

// Uint16Str consumes a string with a number that fits a uint16.
func (r *Lexer) Uint16Str() uint16 { return uint16(r.unsigned(16, true)) }

// Uint32Str consumes a string with a number that fits a uint32.
func (r *Lexer) Uint32Str() uint32 { return uint32(r.unsigned(32, true)) }

// Uint64Str consumes a string with a number that fits a uint64.
func (r *Lexer) Uint64Str() uint64 { return r.unsigned(64, true) }

// UintptrStr consumes a string with a number that fits a uintptr.
func (r *Lexer) UintptrStr() uintptr { return uintptr(r.unsigned(strconv.IntSize, true)) }

// Float32Str consumes a string with a number that fits a float32.
func (r *Lexer) Float32Str() float32 { return float32(r.float(32, true)) }

// Float64Str consumes a string with a number that fits a float64.
func (r *Lexer) Float64Str() float64 { return r.float(64, true) }
