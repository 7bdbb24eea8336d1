package number

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/machjson/machjson/internal/testkit/engines"
)

// checkParseFloat compares both float parsers with strconv on a valid literal.
func checkParseFloat(t *testing.T, literal string) {
	want64, err64 := strconv.ParseFloat(literal, 64)
	want32, err32 := strconv.ParseFloat(literal, 32)
	// What follows the literal decides between the wide and the bytewise loop.
	for _, tail := range []string{"", ",\xff123456789"} {
		text := []byte(" " + literal + tail)
		got64, end, s := ParseFloat64(text, 1)
		if math.Float64bits(got64) != math.Float64bits(want64) || end != 1+len(literal) || s != rangeIf(err64) {
			t.Fatalf("ParseFloat64(%q) = %v, %d, %d; want %v", text, got64, end, s, want64)
		}
		got32, end, s := ParseFloat32(text, 1)
		if math.Float32bits(got32) != math.Float32bits(float32(want32)) || end != 1+len(literal) || s != rangeIf(err32) {
			t.Fatalf("ParseFloat32(%q) = %v, %d, %d; want %v", text, got32, end, s, want32)
		}
	}
}

func rangeIf(err error) Status {
	if err != nil {
		return Range
	}
	return OK
}

var (
	// viablePrefix matches as much of a text as can begin a number.
	viablePrefix = regexp.MustCompile(`^-?((0|[1-9]\d*)(\.(\d+([eE][-+]?\d*)?)?|[eE][-+]?\d*)?)?`)
	endsInDigit  = regexp.MustCompile(`\d$`)
)

// checkParse compares every parser with the grammar and with strconv.
func checkParse(t *testing.T, text string) {
	literal := viablePrefix.FindString(text)
	signed, errSigned := strconv.ParseInt(literal, 10, 64)
	unsigned, errUnsigned := strconv.ParseUint(literal, 10, 64)
	wantSigned, wantUnsigned := rangeIf(errSigned), rangeIf(errUnsigned)
	if endsInDigit.MatchString(literal) {
		checkParseFloat(t, literal)
		if strings.ContainsAny(literal, ".eE") {
			wantSigned, wantUnsigned = NotInteger, NotInteger
		}
	} else {
		wantSigned, wantUnsigned = Invalid, Invalid
		if _, end, s := ParseFloat64([]byte(text), 0); s != Invalid || end != len(literal) {
			t.Fatalf("ParseFloat64(%q) ends at %d with status %d", text, end, s)
		}
	}
	if v, end, s := ParseInt([]byte(text), 0); s != wantSigned || end != len(literal) || s == OK && v != signed {
		t.Fatalf("ParseInt(%q) = %d, %d, %d", text, v, end, s)
	}
	if v, end, s := ParseUint([]byte(text), 0); s != wantUnsigned || end != len(literal) || s == OK && v != unsigned {
		t.Fatalf("ParseUint(%q) = %d, %d, %d", text, v, end, s)
	}
}

var edgeLiterals = strings.Fields(`- -0 0 01 -01 1. 1.e1 .5 +1 1e 1e+ 1e-x 0e999999 1e400 -1e400 1e-400
	9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809
	18446744073709551615 18446744073709551616 99999999999999999999 184467440737095516160
	9007199254740993 9007199254740992.5 16777217 1.7976931348623158e308 1.7976931348623159e308
	2.2250738585072011e-308 4.9e-324 3.4028235e38 3.4028236e38 1e00000000000000000001
	0.000000000000000000000000000001 0.00000000000000000000000000000 1e18446744073709551617`)

func TestParse(t *testing.T) {
	checkParse(t, "")
	for _, text := range edgeLiterals {
		checkParse(t, text)
		checkParse(t, text+"]        ")
	}
	random := rand.New(rand.NewPCG(7, 8))
	const alphabet = "00001234567899999.-+eE,/:"
	for range engines.Rounds(30000) {
		text := make([]byte, random.IntN(30))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		checkParse(t, string(text))
		checkParse(t, fmt.Sprintf("%de%d", random.Uint64()>>random.IntN(64), random.IntN(700)-360))
	}
}

func TestParseNearTies(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 20000 {
		for _, precision := range []int{25, 54} {
			odd := random.Uint64()>>(64-precision) | 1<<(precision-1) | 1
			tie := new(big.Float).SetMantExp(new(big.Float).SetUint64(odd), random.IntN(30)-15)
			checkParseFloat(t, tie.Text('e', 16+random.IntN(5)))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range edgeLiterals {
		f.Add(text)
	}
	f.Fuzz(checkParse)
}

func TestParseTellsIntegersFromFloats(t *testing.T) {
	for _, text := range []string{
		"0", "-0", "7", "12345678", "123456789", "-1234567890123456", "9223372036854775807", "9223372036854775808",
		"1.0", "-1.5", "12345678.5", "123456789.5", "1234567890.5", "1e2", "-12E-1", "1e999",
	} {
		for _, rest := range []string{"", ",", ",1.5,1.5,1.5"} {
			var want Value
			n, err := strconv.ParseInt(text, 10, 64)
			if want.IsInt = err == nil; want.IsInt {
				want.Int = n
			} else if want.Float, err = strconv.ParseFloat(text, 64); err != nil {
				want.Status = Range
			}
			if got, end := Parse([]byte("["+text+rest), 1); got != want || end != 1+len(text) {
				t.Errorf("%s%s: got %+v up to %d, want %+v", text, rest, got, end, want)
			}
		}
	}
}
