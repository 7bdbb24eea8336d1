// This file sorts the bytes of a block into the classes that the validator tells apart.
//
// Moving a mask from vectors to a general register costs as much as ten operations on it. So the
// fifteen classes share four masks, and the validator takes them apart as it needs them.

package main

import (
	"fmt"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The bits of a class. For punctuation, the last three are the planes of tokens.go.
const (
	special = 1 << iota // a string must be checked here, or else, with trail, it is a part of a number
	lead
	trail
	variant
)

func classOf(c byte) int {
	switch c {
	case '[':
		return lead
	case '{':
		return lead | variant
	case ']':
		return trail
	case '}':
		return trail | variant
	case ',':
		return lead | trail
	case ':':
		return lead | trail | variant
	case ' ':
		return variant
	case '\t', '\n', '\r':
		return special | variant
	case '"':
		return special | lead | variant
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return special | trail
	case '0':
		return special | trail | variant
	case '.':
		return special | trail | lead
	case '-':
		return special | trail | lead | variant
	}
	if c < ' ' || c == '\\' {
		return special
	}
	return 0
}

// classMasks has a mask for each bit of the classes of a block.
type classMasks[T Op] struct{ special, lead, trail, variant T }

// A classifier looks up both nibbles of a byte and ANDs the results, so a bit of its tables stands for
// some columns in some rows of the ASCII table. Each bit of a class needs four such rectangles: one in
// each nibble of two pairs of tables.
type classifier struct {
	low, high [2]Register
	nibble    Register
}

func newClassifier() classifier {
	var low, high [2][16]byte
	for bit := range 4 {
		var rectangles [][]byte // the columns of each
		for row := range byte(8) {
			columns := columnsWith(1<<bit, row)
			if len(columns) == 0 {
				continue
			}
			n := slices.IndexFunc(rectangles, func(other []byte) bool { return slices.Equal(other, columns) })
			if n < 0 {
				n, rectangles = len(rectangles), append(rectangles, columns)
			}
			pair, mark := n/2, byte(0x80)>>(n%2*4+bit)
			high[pair][row] |= mark
			for _, column := range columns {
				low[pair][column] |= mark
			}
		}
	}
	c := classifier{nibble: inRegister(splat(0x0f))}
	for pair := range low {
		c.low[pair] = inRegister(nibbleTable(fmt.Sprint("class_low_", pair), low[pair]))
		c.high[pair] = inRegister(nibbleTable(fmt.Sprint("class_high_", pair), high[pair]))
	}
	return c
}

func columnsWith(bit int, row byte) (columns []byte) {
	for column := range byte(16) {
		if classOf(row<<4|column)&bit != 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

// classify sets the top four bits of each byte of dst to the class of that of src, its first bit highest.
func (c classifier) classify(src, dst block) {
	for half, v := range src {
		rows := and(c.nibble, apply(VPSRLW, U8(4), v))
		lookUp := func(pair int) Register {
			return and(apply(VPSHUFB, v, c.low[pair]), apply(VPSHUFB, rows, c.high[pair]))
		}
		marks := or(lookUp(0), lookUp(1))
		VPOR(marks, apply(VPSLLW, U8(4), marks), dst[half])
	}
}

// classBit returns the mask of one bit of the classes that classify has made.
func classBit(classes block, bit uint) GPVirtual {
	if bit == special {
		return classes.mask(itself)
	}
	return classes.mask(func(v Register) Register { return apply(VPSLLW, U8(bits.TrailingZeros(bit)), v) })
}
