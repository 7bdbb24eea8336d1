// This file escapes strings and checks their UTF-8 without vector instructions.

package encode

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/view"
)

// shortText is the length up to which the automaton is faster than scan's kernels.
const shortText = 32

// Where scan has no kernels, or the text is too short to repay them, an automaton finds the
// stretches that can be copied, with one shift for each byte. A state is the position of its six
// bits in the table entry of every byte.
const (
	stuck = 6 * iota // some option may change the text; there is no way out
	betweenRunes
	needOne
	needTwo
	needThree
	afterE0
	afterED
	afterF0
	afterE2
	afterE280 // A8 or A9 would make a line separator
)

var transitions = func() *[256]uint64 {
	var table [256]uint64
	for _, edge := range []struct{ from, low, high, to uint64 }{
		{betweenRunes, ' ', 0x7f, betweenRunes},
		{betweenRunes, 0xc2, 0xdf, needOne},
		{betweenRunes, 0xe1, 0xef, needTwo},
		{betweenRunes, 0xf1, 0xf3, needThree}, // F4 is too rare to earn a state
		{betweenRunes, 0xe0, 0xe0, afterE0},
		{betweenRunes, 0xe2, 0xe2, afterE2},
		{betweenRunes, 0xed, 0xed, afterED},
		{betweenRunes, 0xf0, 0xf0, afterF0},
		{needOne, 0x80, 0xbf, betweenRunes},
		{needTwo, 0x80, 0xbf, needOne},
		{needThree, 0x80, 0xbf, needTwo},
		{afterE0, 0xa0, 0xbf, needOne},
		{afterED, 0x80, 0x9f, needOne},
		{afterF0, 0x90, 0xbf, needTwo},
		{afterE2, 0x81, 0xbf, needOne},
		{afterE2, 0x80, 0x80, afterE280},
		{afterE280, 0x80, 0xbf, betweenRunes},
		{afterE280, 0xa8, 0xa9, stuck},
	} {
		for c := edge.low; c <= edge.high; c++ {
			table[c] = table[c]&^(63<<edge.from) | edge.to<<edge.from // later edges win
		}
	}
	for _, c := range []byte(`"\<>&`) {
		table[c] = stuck
	}
	return &table
}()

// cleanPrefix returns the length of the run of whole runes at the start of s that no option changes.
func cleanPrefix(s []byte) int {
	i := 0
	for i+8 <= len(s) && suspectInString(binary.LittleEndian.Uint64(s[i:]))&topBits == 0 {
		i += 8
	}
	table, state := transitions, uint64(betweenRunes)
	for ; i+8 <= len(s); i += 8 {
		w := (*[8]byte)(s[i:])
		next := table[w[0]] >> (state & 63)
		next = table[w[1]] >> (next & 63)
		next = table[w[2]] >> (next & 63)
		next = table[w[3]] >> (next & 63)
		next = table[w[4]] >> (next & 63)
		next = table[w[5]] >> (next & 63)
		next = table[w[6]] >> (next & 63)
		next = table[w[7]] >> (next & 63)
		if next&63 == stuck {
			break
		}
		state = next
	}
	for ; i < len(s); i++ {
		next := table[s[i]] >> (state & 63)
		if next&63 == stuck {
			break
		}
		state = next
	}
	if state&63 != betweenRunes {
		for i--; !utf8.RuneStart(s[i]); {
			i--
		}
	}
	return i
}

// stringByAutomaton appends s, which is no longer than TextPiece, without scan's kernels.
func (e *State) stringByAutomaton(b []byte, s string) []byte {
	b = append(e.Reserve(b, e.roomToEscape(len(s))), '"')
	for {
		n := cleanPrefix(view.Bytes(s))
		b, s = append(b, s[:n]...), s[n:]
		if s == "" {
			return append(b, '"')
		}
		// Escapes come in clusters, so scan gets the whole run of ASCII, or else one rune.
		n = asciiPrefix(s)
		if n == 0 {
			_, n = utf8.DecodeRuneInString(s)
		}
		b, s = e.StringBody(b, s[:n]), s[n:]
	}
}

func asciiPrefix(s string) (n int) {
	for n+8 <= len(s) && binary.LittleEndian.Uint64(view.Bytes(s[n:n+8]))&topBits == 0 {
		n += 8
	}
	for n < len(s) && s[n] < utf8.RuneSelf {
		n++
	}
	return n
}
