package jlexer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
)

// byTokens reads a value as a hand-written method would.
func byTokens(l *Lexer) any {
	switch kind := l.CurrentToken(); {
	case kind == TokenString:
		return l.String()
	case kind == TokenNumber:
		return l.Float64()
	case kind == TokenBool:
		return l.Bool()
	case kind != TokenDelim:
		l.Null()
		return nil
	case l.IsDelim('['):
		list := []any{}
		for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
			list = append(list, byTokens(l))
		}
		l.Delim(']')
		return list
	}
	members := map[string]any{}
	for l.Delim('{'); !l.IsDelim('}'); l.WantComma() {
		key := l.UnsafeFieldName(false)
		l.WantColon()
		members[key] = byTokens(l)
	}
	l.Delim('}')
	return members
}

func FuzzLexer(f *testing.F) {
	for text := range strings.SplitSeq(`null|nul|truex|-0|01|1.|-|1e999|2.5E+3|""|"a\u00e9\ud83d\ude00\ud800\n"|"\x"|"|[]|[1,]|[,1]|[1 2]|[[],{}]|`+
		`[}|{]|]|{"a"}|{"a":}|{"a":1,}|{"a"::1}|{1:2}|{null:1}| { "a" : [ true , false ] , "a" : 2 } |[]x|,1||"`+"\x01\"|\"\xff\"", "|") {
		f.Add([]byte(text))
	}
	for n := range 70 {
		f.Add([]byte(`["first","` + strings.Repeat("x", n) + `","` + strings.Repeat("é", n/2) + `\t` + strings.Repeat("y", 60) + `"]`))
	}
	for n := range 70 {
		for _, char := range []string{"é", "\xe9", "\xf0\x9f\x98", "\xed\xa0\x80\\n"} {
			f.Add([]byte(`{"k` + char + `":["` + strings.Repeat("x", n) + char + `","` + char + strings.Repeat("x", n) + `","` + strings.Repeat("y", 60) + `"]}`))
		}
	}
	for _, depth := range []int{10000, 10001} {
		f.Add([]byte(strings.Repeat("[", depth) + strings.Repeat("]", depth)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var want any
		wantErr := json.Unmarshal(data, &want)
		for name, read := range map[string]func(*Lexer) any{"tokens": byTokens, "Interface": (*Lexer).Interface} {
			l := Lexer{Data: data}
			got := read(&l)
			if l.Consumed(); l.Ok() != (wantErr == nil) || l.Ok() && !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %v, %v, want %v, %v", name, got, l.Error(), want, wantErr)
			}
		}
		l := Lexer{Data: data}
		raw := l.Raw()
		if l.Consumed(); l.Ok() != json.Valid(data) || l.Ok() && string(raw) != strings.TrimSpace(string(data)) {
			t.Errorf("Raw: got %s, %v", raw, l.Error())
		}
	})
}

// call runs the method of that name on text.
func call(name, text string) (result string, l *Lexer) {
	l = &Lexer{Data: []byte(text)}
	return fmt.Sprint(reflect.ValueOf(l).MethodByName(name).Call(nil)[0]), l
}

func TestNumbersAtTheirLimits(t *testing.T) {
	for name, limits := range map[string][2]string{
		"Int8": {"-128", "-129"}, "Int16": {"32767", "32768"}, "Int32": {"-2147483648", "2147483648"},
		"Int64": {"9223372036854775807", "9223372036854775808"}, "Int": {"-1", "1.0"},
		"Uint8": {"255", "256"}, "Uint16": {"65535", "65536"}, "Uint32": {"4294967295", "4294967296"},
		"Uint64": {"18446744073709551615", "18446744073709551616"}, "Uint": {"0", "-1"},
		"Float32": {"3.4e+38", "3.5e38"}, "Float64": {"1e+308", "1e309"},
	} {
		for suffix, quote := range map[string]string{"": "", "Str": `"`} {
			if got, l := call(name+suffix, quote+limits[0]+quote); got != limits[0] || !l.Ok() {
				t.Errorf("%s%s: got %s, %v", name, suffix, got, l.Error())
			}
			if _, l := call(name+suffix, quote+limits[1]+quote); l.Ok() {
				t.Errorf("%s%s accepts %s", name, suffix, limits[1])
			}
		}
	}
}

func TestValues(t *testing.T) {
	for _, test := range []struct{ method, text, want, wantErr string }{
		{"UintptrStr", `"\u0031"`, "1", ""},
		{"IntStr", `""`, "0", "invalid syntax"},
		{"IntStr", `1`, "0", "expected string"},
		{"Int", `"1"`, "0", "parse error: expected number near offset 3 of '1'"},
		{"Bool", `null`, "false", "expected bool"},
		{"String", "\"\xff\"", "\ufffd", ""},
		{"StringIntern", "\"\xe2\x82\"", "\ufffd\ufffd", ""},
		{"StringIntern", `"a\tb"`, "a\tb", ""},
		{"Bytes", `"AQI="`, "[1 2]", ""},
		{"Bytes", `"AQI"`, "[]", "illegal base64"},
		{"JsonNumber", `1e3`, "1e3", ""},
		{"JsonNumber", `"7"`, "7", ""},
		{"JsonNumber", `null`, "", ""},
		{"JsonNumber", `true`, "", "expected json.Number"},
	} {
		got, l := call(test.method, test.text)
		if got != test.want || l.Ok() != (test.wantErr == "") || !strings.Contains(fmt.Sprint(l.Error()), test.wantErr) {
			t.Errorf("%s(%s): got %q, %v", test.method, test.text, got, l.Error())
		}
	}
}

func TestTheFirstErrorSticks(t *testing.T) {
	l := Lexer{Data: []byte(`[1`)}
	byTokens(&l)
	l.AddError(io.ErrClosedPipe)
	l.AddNonFatalError(io.ErrClosedPipe)
	if l.Int() != 0 || !l.IsDelim('}') || l.IsNull() || l.Raw() != nil || !errors.Is(l.Error(), io.EOF) {
		t.Errorf("got %v", l.Error())
	}
}

func TestMultipleErrorsInHandWrittenCode(t *testing.T) {
	l := Lexer{Data: []byte(`[[1,"x"],{"a":2},[300,3]]`), UseMultipleErrors: true}
	var got []int8
	for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
		for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
			got = append(got, l.Int8())
		}
		l.Delim(']')
	}
	l.Delim(']')
	var where []string
	for _, e := range l.GetNonFatalErrors() {
		where = append(where, fmt.Sprint(e.Offset, e.Data))
	}
	if text := fmt.Sprint(got, where, l.Error(), l.depth); text != `[1 0 127 3] [4"x" 9{"a":2} 18300] <nil> 0` {
		t.Errorf("got %s", text)
	}
}

type readsWith func(*Lexer)

func (read readsWith) UnmarshalEasyJSON(l *Lexer) { read(l) }

func TestUnmarshalChecksWhatAMethodLeaves(t *testing.T) {
	for i, read := range []readsWith{func(*Lexer) {}, (*Lexer).Skip, (*Lexer).SkipRecursive, func(l *Lexer) { l.IsNull() }} {
		for _, text := range []string{``, `1`, `1 2`, `[1] `, `[1,]`, `[`, `]`} {
			if err := Unmarshal([]byte(text), read); (err == nil) != json.Valid([]byte(text)) {
				t.Errorf("method %d, %s: got %v", i, text, err)
			}
		}
	}
}

func TestANumberDoesNotDependOnAPeekBeforeIt(t *testing.T) {
	for _, text := range []string{"7", "-7", " 7", "7 ", "300", "07", "7x", "7.5", "7e1", "1e999", "-", "", `"7"`, "null", "7]", "7,8"} {
		for name, read := range map[string]func(*Lexer) float64{
			"Int8":    func(l *Lexer) float64 { return float64(l.Int8()) },
			"Uint8":   func(l *Lexer) float64 { return float64(l.Uint8()) },
			"Float64": (*Lexer).Float64,
		} {
			outcome := func(peeks bool) string {
				l := &Lexer{Data: []byte("[0," + text)}
				l.Delim('[')
				l.Skip()
				if l.WantComma(); peeks {
					l.IsNull()
				}
				n := read(l)
				l.WantComma()
				return fmt.Sprint(n, l.GetPos(), l.CurrentToken(), l.Error())
			}
			if got, want := outcome(false), outcome(true); got != want {
				t.Errorf("%s of %q: got %s, want %s", name, text, got, want)
			}
		}
	}
}
