package jlexer

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// In this file, null leaves the target as it is unless a comment says otherwise.

type signed interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64
}

type unsigned interface {
	~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

func isNull(b []byte, i int) bool { return i+4 <= len(b) && string(b[i:i+4]) == "null" }

// ReadBool reads true or false.
func ReadBool[T ~bool](l *Lexer, i int, out *T) int {
	switch b := l.Data; {
	case i+5 <= len(b) && string(b[i:i+5]) == "false":
		*out = false
		return i + 5
	case i+4 <= len(b) && string(b[i:i+4]) == "true":
		*out = true
		return i + 4
	case l.seek(i):
		*out = T(l.Bool())
	}
	return l.resume()
}

// ReadInt reads a signed integer.
func ReadInt[T signed](l *Lexer, i int, out *T) int {
	if n, end, status := number.ParseInt(l.Data, i); status == number.OK && int64(T(n)) == n {
		*out = T(n)
		return end
	}
	return readNumber(l, i, out, false)
}

// ReadUint reads an unsigned integer.
func ReadUint[T unsigned](l *Lexer, i int, out *T) int {
	if n, end, status := number.ParseUint(l.Data, i); status == number.OK && uint64(T(n)) == n {
		*out = T(n)
		return end
	}
	return readNumber(l, i, out, false)
}

// ReadFloat32 reads a number.
func ReadFloat32[T ~float32](l *Lexer, i int, out *T) int {
	if f, end, status := number.ParseFloat32(l.Data, i); status == number.OK {
		*out = T(f)
		return end
	}
	return readNumber(l, i, out, false)
}

// ReadFloat64 reads a number.
func ReadFloat64[T ~float64](l *Lexer, i int, out *T) int {
	if f, end, status := number.ParseFloat64(l.Data, i); status == number.OK {
		*out = T(f)
		return end
	}
	return readNumber(l, i, out, false)
}

// ReadQuoted reads a number from inside a string.
func ReadQuoted[T signed | unsigned | ~float32 | ~float64](l *Lexer, i int, out *T) int {
	return readNumber(l, i, out, true)
}

func readNumber[T signed | unsigned | ~float32 | ~float64](l *Lexer, i int, out *T, quoted bool) int {
	if isNull(l.Data, i) {
		return i + len("null")
	}
	if l.seek(i) {
		switch t := reflect.TypeFor[T](); {
		case t.Kind() <= reflect.Int64:
			*out = T(l.signed(t.Bits(), quoted))
		case t.Kind() <= reflect.Uintptr:
			*out = T(l.unsigned(t.Bits(), quoted))
		default:
			*out = T(l.float(t.Bits(), quoted))
		}
	}
	return l.resume()
}

// ReadNumber reads the text of a number or of a string.
func ReadNumber(l *Lexer, i int, out *json.Number) int {
	if l.seek(i) {
		*out = l.JsonNumber()
	}
	return l.resume()
}

// shortString is how much of a string is copied while it is scanned. The rest goes to the kernels.
// ReadString has that loop itself, because one more call for each string would slow decoding by about 4%.
const shortString = 48

// nonASCII has the top bit of each byte of a word.
const nonASCII = 0x8080808080808080

// ReadString reads a copy of a string.
func ReadString[T ~string](l *Lexer, i int, out *T) int {
	b, t := l.Data, &l.text
	plain := 0
	if view.Shared && uint(i) < uint(len(b)) && b[i] == '"' && len(b)-i > shortString && len(t.data)-t.used >= shortString {
		from, to := (*[shortString]byte)(b[i+1:]), (*[shortString]byte)(t.data[t.used:])
		for ; plain <= shortString-8; plain += 8 {
			w := binary.LittleEndian.Uint64(from[plain:])
			binary.LittleEndian.PutUint64(to[plain:], w)
			stops := scan.StringStops(w) | w&nonASCII
			if stops == 0 {
				continue
			}
			if plain += scan.FirstByte(stops); from[plain] != '"' {
				break
			}
			t.used += plain
			if *out = ""; plain > 0 {
				*out = T(view.String(to[:plain]))
			}
			return i + plain + 2
		}
	}
	text, end, isSet := l.otherString(i, plain)
	if isSet {
		*out = T(text)
	}
	return end
}

// otherString reads the value at i. If it is a string, its first plain bytes are known to be plain ASCII.
func (r *Lexer) otherString(i, plain int) (text string, end int, isSet bool) {
	b := r.Data
	if i >= len(b) || b[i] != '"' {
		if isNull(b, i) {
			return "", i + len("null"), false
		}
		if isSet = r.seek(i); isSet {
			text = r.String()
		}
		return text, r.resume(), isSet
	}
	var flags scan.StringFlags
	var code scan.Code
	if next := i + 1 + plain; plain == shortString || next < len(b) && b[next] >= utf8.RuneSelf {
		end, flags, code = scan.StringFrom(b, next)
	} else {
		end, flags, code = scan.String(b, i+plain)
	}
	if code != scan.OK {
		return "", r.failString(end, code), false
	}
	return r.keepText(b[i+1:end-1], flags, i), end, true
}

// ReadInterned reads a string with [Lexer.StringIntern].
func ReadInterned[T ~string](l *Lexer, i int, out *T) int {
	if l.seek(i) {
		*out = T(l.StringIntern())
	}
	return l.resume()
}

// ReadBorrowed reads a string with [Lexer.UnsafeString].
func ReadBorrowed[T ~string](l *Lexer, i int, out *T) int {
	if l.seek(i) {
		*out = T(l.UnsafeString())
	}
	return l.resume()
}

// ReadBase64 reads the bytes that a string holds in base64. null gives nil.
func ReadBase64[T ~[]byte](l *Lexer, i int, out *T) int {
	if *out = nil; l.seek(i) {
		*out = l.Bytes()
	}
	return l.resume()
}

// ReadBytes reads a copy of a string's text. null gives nil.
func ReadBytes[T ~[]byte](l *Lexer, i int, out *T) int {
	if *out = nil; l.seek(i) {
		*out, l.readText = append(T{}, l.UnsafeBytes()...), true
	}
	return l.resume()
}

// ReadByteArray fills out with what read finds. Base64 must be of exactly that length, while the
// text that [ReadBytes] finds may be shorter, and is padded with zeros.
func ReadByteArray(l *Lexer, i int, out []byte, read ReadFunc[[]byte]) int {
	var data []byte
	l.readText = false
	end := read(l, i, &data)
	switch {
	case data == nil || l.err != nil:
	case len(data) > len(out), len(data) < len(out) && !l.readText:
		return l.blame(fmt.Errorf("expected %d bytes, not %d", len(out), len(data)), i, end)
	default:
		clear(out[copy(out, data):])
	}
	return end
}
