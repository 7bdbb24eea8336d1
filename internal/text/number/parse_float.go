package number

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"

	"github.com/machjson/machjson/internal/memory/view"
)

// exactPow10 holds the powers of ten that a float64 represents exactly.
var exactPow10 = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// ParseFloat64 parses the JSON number at b[i]. With Range the value is an infinity.
func ParseFloat64(b []byte, i int) (v float64, end int, s Status) {
	sign := signLength(b, i)
	digits, exp10, end, s := parseDecimal(b, i+sign)
	if s == Invalid {
		return 0, end, Invalid
	}
	if s == OK {
		if digits < 1<<53 && uint(-exp10) < uint(len(exactPow10)) {
			// Both operands are exact, so the division rounds correctly.
			v = float64(int64(digits)) / exactPow10[-exp10]
			return math.Float64frombits(math.Float64bits(v) | uint64(sign)<<63), end, OK
		}
		if raw, ok := nearestFloat(digits, exp10, 52, 1023); ok {
			return math.Float64frombits(raw | uint64(sign)<<63), end, OK
		}
	}
	v, s = parseRare(b[i:end], 64)
	return v, end, s
}

// A Value is a number of the kind that suits the way it is written.
type Value struct {
	Int    int64
	Float  float64
	IsInt  bool // it is written as an integer, and fits
	Status Status
}

// Parse is ParseInt for an integer that fits, and ParseFloat64 for any other text.
func Parse(b []byte, i int) (v Value, end int) {
	if !hasEarlyPoint(b, i) {
		if v.Int, end, v.Status = ParseInt(b, i); v.Status == OK {
			v.IsInt = true
			return v, end
		}
	}
	v.Float, end, v.Status = ParseFloat64(b, i)
	return v, end
}

// hasEarlyPoint reports whether the integer part of the number at b[i] ends with a point within a word.
func hasEarlyPoint(b []byte, i int) bool {
	if i+9 >= len(b) {
		return false
	}
	return b[i+1+bits.TrailingZeros64(nonDigits(binary.LittleEndian.Uint64(b[i+1:])^asciiZeros))>>3] == '.'
}

// ParseFloat32 parses the JSON number at b[i]. With Range the value is an infinity.
func ParseFloat32(b []byte, i int) (v float32, end int, s Status) {
	sign := signLength(b, i)
	digits, exp10, end, s := parseDecimal(b, i+sign)
	if s == Invalid {
		return 0, end, Invalid
	}
	if s == OK {
		if digits < 1<<24 && uint(-exp10) <= 10 {
			v = float32(int32(digits)) / float32(exactPow10[-exp10])
			return math.Float32frombits(math.Float32bits(v) | uint32(sign)<<31), end, OK
		}
		if raw, ok := nearestFloat(digits, exp10, 23, 127); ok {
			return math.Float32frombits(uint32(raw) | uint32(sign)<<31), end, OK
		}
	}
	wide, s := parseRare(b[i:end], 32)
	return float32(wide), end, s
}

func signLength(b []byte, i int) int {
	if uint(i) < uint(len(b)) && b[i] == '-' {
		return 1
	}
	return 0
}

func parseRare(literal []byte, size int) (float64, Status) {
	v, err := strconv.ParseFloat(view.String(literal), size)
	if err != nil {
		return v, Range
	}
	return v, OK
}

// parseDecimal reads a number without a sign as digits * 10^exp10. The status is Range if the
// literal is valid but those two cannot hold it.
func parseDecimal(b []byte, start int) (digits uint64, exp10, end int, s Status) {
	if !isDigitAt(b, start) {
		return 0, 0, start, Invalid
	}
	digits, end = uint64(b[start]-'0'), start+1
	count := 0
	if digits != 0 {
		// Integer parts are mostly short, where a plain loop wins.
		for ; isDigitAt(b, end); end++ {
			digits = digits*10 + uint64(b[end]-'0')
		}
		count = end - start
	}
	if end < len(b) && b[end] == '.' {
		fraction := end + 1
		if digits, end = accumulate(b, fraction, digits); end == fraction {
			return 0, 0, end, Invalid
		}
		exp10 = fraction - end
		for count == 0 && end-fraction > maxExactDigits && b[fraction] == '0' {
			fraction++
		}
		count += end - fraction
	}
	if count > maxExactDigits {
		s = Range
	}
	if end < len(b) && b[end]|0x20 == 'e' {
		end++
		negative := end < len(b) && b[end] == '-'
		if negative || end < len(b) && b[end] == '+' {
			end++
		}
		written, after := accumulate(b, end, 0)
		switch {
		case after == end:
			return 0, 0, end, Invalid
		case after-end > 4:
			s = Range
		case negative:
			exp10 -= int(written)
		default:
			exp10 += int(written)
		}
		end = after
	}
	return digits, exp10, end, s
}

// nearestFloat returns the bits of the float nearest to digits * 10^exp10, by the method of Eisel
// and Lemire. It declines results that are not normal and products too close to a tie.
func nearestFloat(digits uint64, exp10 int, fractionBits uint, bias int) (raw uint64, ok bool) {
	if digits == 0 || exp10 < MinPow10 || exp10 > MaxPow10 {
		return 0, digits == 0
	}
	zeros := bits.LeadingZeros64(digits)
	digits <<= zeros & 63
	power := &pow10Table[exp10-MinPow10]
	high, low := bits.Mul64(digits, power[0])
	middle, _ := bits.Mul64(digits, power[1])
	low, carry := bits.Add64(low, middle, 0)
	high += carry

	// high:low is under two steps below the true product. Keep one bit more than the mantissa.
	top := uint(high >> 63)
	dropped := (61 + top - fractionBits) & 63
	half := uint64(1) << dropped
	if rest := high & (2*half - 1); rest == half && low == 0 || rest == half-1 && low == math.MaxUint64 {
		return 0, false
	}
	mantissa := (high>>dropped + 1) >> 1
	exp := log2Pow10(exp10) + 63 + int(top) - zeros + bias
	if exp < 1 || exp >= 2*bias {
		return 0, false
	}
	// The mantissa's leading one, and a carry out of it, add to the exponent.
	return uint64(exp-1)<<(fractionBits&63) + mantissa, true
}
