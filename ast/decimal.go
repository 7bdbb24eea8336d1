// This file reads a decimal number exactly. A float64 has room for only 15 or 16 of its digits.

package ast

import (
	"strconv"
	"strings"
)

// A decimal is the number 0.digits times ten to the power of point.
type decimal struct {
	negative bool
	digits   string // without leading zeros, so empty for zero
	point    int64
}

// parseDecimal takes a JSON number, and also forms such as +7, 007 and .5, which a string may hold.
func parseDecimal(text string) (d decimal, ok bool) {
	text, d.negative = strings.CutPrefix(text, "-")
	if !d.negative {
		text = strings.TrimPrefix(text, "+")
	}
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		exponent, err := strconv.ParseInt(text[e+1:], 10, 48) // past that size, the limit serves as well
		if err != nil && (exponent == 0 || !allDigits(text[e+2:])) {
			return d, false
		}
		text, d.point = text[:e], exponent
	}
	whole, fraction, _ := strings.Cut(text, ".")
	d.digits = strings.TrimLeft(whole+fraction, "0")
	d.point += int64(len(d.digits) - len(fraction))
	return d, len(whole)+len(fraction) > 0 && allDigits(d.digits)
}

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// truncate returns the integer part of a decimal number.
func truncate(text string) (int64, error) {
	const longest = len("9223372036854775808")
	d, ok := parseDecimal(text)
	switch {
	case !ok:
		return 0, intError(text, strconv.ErrSyntax)
	case d.digits == "" || d.point <= 0:
		return 0, nil
	case d.point > int64(longest):
		return 0, intError(text, strconv.ErrRange)
	}
	whole := (d.digits + strings.Repeat("0", longest))[:d.point]
	if d.negative {
		whole = "-" + whole
	}
	v, err := strconv.ParseInt(whole, 10, 64)
	if err != nil {
		return 0, intError(text, strconv.ErrRange)
	}
	return v, nil
}

func intError(text string, cause error) error {
	return &strconv.NumError{Func: "ParseInt", Num: strings.Clone(text), Err: cause}
}
