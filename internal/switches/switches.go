package switches

import (
	"os"
	"strconv"
	"strings"
)

// Prefix starts the name of every switch.
const Prefix = "MACHJSON_"

// A State is what a switch is set to.
type State uint8

// The states of a switch.
const (
	Unset State = iota // absent or empty
	Off
	On
	Eager // of MACHJSON_JIT only
	AVX2  // of MACHJSON_SIMD only
)

var words = [...][]string{
	Unset: {""},
	Off:   {"off", "0", "false", "no"},
	On:    {"on", "1", "true", "yes"},
	Eager: {"eager"},
	AVX2:  {"avx2"},
}

// A Setting is the value of one switch.
type Setting struct {
	State  State
	WhyOff string // empty unless State is Off
}

// JIT reads MACHJSON_JIT.
func JIT() Setting { return read(Prefix+"JIT", Eager) }

// SIMD reads MACHJSON_SIMD.
func SIMD() Setting { return read(Prefix+"SIMD", AVX2) }

// Everywhere reads MACHJSON_EVERYWHERE.
func Everywhere() Setting { return read(Prefix + "EVERYWHERE") }

// read reads a switch that may have states of its own, beside on and off.
func read(variable string, own ...State) Setting {
	value := os.Getenv(variable)
	if means(value, Off) {
		return Setting{Off, variable + "=" + value}
	}
	choices := "off"
	for _, state := range append([]State{Unset, On}, own...) {
		if means(value, state) {
			return Setting{State: state}
		}
		if state != Unset {
			choices += " or " + words[state][0]
		}
	}
	return Setting{Off, unreadable(variable, choices)}
}

func means(value string, state State) bool {
	for _, word := range words[state] {
		if strings.EqualFold(strings.TrimSpace(value), word) {
			return true
		}
	}
	return false
}

func unreadable(variable, wanted string) string {
	return variable + "=" + os.Getenv(variable) + " cannot be read; it must be " + wanted
}

// JITLimit reads MACHJSON_JIT_LIMIT, and gives the usual limit if that is unset. If it cannot be
// read, the only limit that surely keeps to it is zero, and whyOff says so.
func JITLimit(usual int64) (bytes int64, whyOff string) {
	const variable = Prefix + "JIT_LIMIT"
	value := strings.TrimSpace(os.Getenv(variable))
	if value == "" {
		return usual, ""
	}
	bytes, err := strconv.ParseInt(value, 10, 64)
	if err != nil || bytes < 0 {
		return 0, unreadable(variable, "a number of bytes")
	}
	return bytes, ""
}

// Verify reads MACHJSON_VERIFY, which is the N of "one call in N", or 0 for none. On means every call.
// whyOff is set only if the value cannot be read.
func Verify() (every int, whyOff string) {
	const variable = Prefix + "VERIFY"
	value := os.Getenv(variable)
	every, err := strconv.Atoi(strings.TrimSpace(value))
	switch {
	case means(value, On):
		return 1, ""
	case means(value, Unset), means(value, Off):
		return 0, ""
	case err != nil || every < 0:
		return 0, unreadable(variable, "a whole number")
	}
	return every, ""
}
