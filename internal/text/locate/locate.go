// Package locate finds values in JSON text by path.
//
// A path is a list of strings, which are object keys, and ints, which are array indexes.
// Keys are compared as a decoder reads them, with U+FFFD for each byte that is not UTF-8.
package locate

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// ErrNotExist is the error for a fault of the kind Missing.
var ErrNotExist = errors.New("value not exists")

// A Fault says why a path leads to no value. The zero Fault means that it does.
type Fault struct {
	Kind FaultKind
	Code scan.Code // for Syntax
	Step int32     // for NotObject and NotArray: the index in the path
	Pos  int       // the offset in the text
}

// FaultKind classifies a Fault.
type FaultKind uint8

// The kinds of Fault.
const (
	None      FaultKind = iota
	Missing             // no such key or index, or null on the way
	Syntax              // bad text
	NotObject           // a key meets another kind of value
	NotArray            // an index meets another kind of value
	NoList              // a value to append to is not an array
)

func syntax(pos int, code scan.Code) Fault {
	if code == scan.OK {
		return Fault{}
	}
	return Fault{Kind: Syntax, Code: code, Pos: pos}
}

// Message describes a fault of any kind but None and Missing.
func (f Fault) Message() string {
	switch f.Kind {
	case NotObject:
		return fmt.Sprintf("path item %d is a key, but this value is not an object", f.Step)
	case NotArray:
		return fmt.Sprintf("path item %d is an index, but this value is not an array", f.Step)
	case NoList:
		return "this value is not an array, so nothing can be appended to it"
	default:
		return f.Code.Message()
	}
}

// Confirm returns the first bad syntax in b, or else f. A search matches little more than brackets,
// so bad text can lead it astray. Only in a valid document is it true that a value is absent.
func Confirm(b []byte, f Fault) Fault {
	if pos, code := scan.Document(b); code != scan.OK {
		return syntax(pos, code)
	}
	return f
}

// wrongKind is the fault for a step that needs another bracket than the byte at b[i].
func wrongKind(b []byte, i, step int, isKey bool) Fault {
	switch {
	case byteAt(b, i) == 'n':
		return Fault{Kind: Missing, Pos: i}
	case isKey:
		return Fault{Kind: NotObject, Code: scan.InvalidChar, Step: int32(step), Pos: i}
	}
	return Fault{Kind: NotArray, Code: scan.InvalidChar, Step: int32(step), Pos: i}
}

// Find returns the offset at which the value at path starts. It reads nothing from there on,
// and takes the first of duplicate keys. Unless b is known to be valid, [Confirm] its fault.
func Find(b []byte, path []any) (int, Fault) { return find(b, path, false) }

// find compares bytes first. With repaired, b has been made UTF-8, and so are the keys of path.
func find(b []byte, path []any, repaired bool) (int, Fault) {
	i := scan.SkipSpace(b, 0)
	for step, item := range path {
		first := byteAt(b, i)
		key, index, isKey := ReadItem(item, first)
		if first != openerFor(isKey) {
			return 0, wrongKind(b, i, step, isKey)
		}
		var code scan.Code
		inside, found := scan.Enter(b, i)
		if found && isKey {
			if repaired {
				key = scan.AsUTF8(key)
			}
			var member int
			member, i, code = scan.FindMember(b, inside, key)
			if found = member >= 0; !found && code == scan.OK && !repaired && isUncertain(key) {
				start, fault := find(scan.RepairUTF8(b), path, true)
				fault.Pos = scan.OffsetBeforeRepair(b, fault.Pos)
				return scan.OffsetBeforeRepair(b, start), fault
			}
		} else if found {
			i, found, code = scan.FindElement(b, inside, index)
		}
		if code != scan.OK {
			return 0, syntax(i, code)
		}
		if !found {
			return 0, Fault{Kind: Missing, Pos: i}
		}
	}
	return i, Fault{}
}

// isUncertain reports whether key may equal one with other bytes, once both have been made UTF-8.
// That is so if it holds U+FFFD, or bytes that become that character.
func isUncertain(key string) bool {
	return !scan.IsASCII(view.Bytes(key)) && strings.ContainsRune(key, utf8.RuneError)
}

// End returns where the value ends that path has led to, and that starts at b[start].
// With validate it checks all of the value, and otherwise only its brackets.
//
// It also makes sure that the next token may follow the value. Otherwise a 123 that is cut off
// would be read as 12, 0123 as 0, and "say "hi"" as "say ".
func End(b []byte, start int, path []any, validate bool) (int, Fault) {
	var end int
	var code scan.Code
	switch first := byteAt(b, start); {
	case validate && first == '"':
		end, _, code = scan.String(b, start)
	case validate && first|0x20 == '{':
		end, code = scan.Value(b, start, len(path))
	default: // which validates a number or a literal in any case
		end, code = scan.SkipLoose(b, start)
	}
	if code != scan.OK {
		return 0, syntax(end, code)
	}
	next := scan.SkipSpace(b, end)
	switch {
	case next == len(b):
		if len(path) > 0 && end == len(b) && scan.KindAt(b[start]) == "number" {
			return 0, syntax(end, scan.UnexpectedEnd)
		}
	case len(path) == 0:
		return 0, syntax(next, scan.Trailing)
	case b[next] != ',':
		if _, _, isKey := ReadItem(path[len(path)-1], '{'); b[next] != openerFor(isKey)+2 {
			return 0, syntax(next, scan.InvalidChar)
		}
	}
	return end, Fault{}
}

// Resolve adapts a path from a JSON Pointer to the values that it meets in b: an index becomes a
// key in an object. [Dash] becomes a key there too, the length of an array, and 0 where b has no
// value yet. It returns what [Find] would for the adapted path.
func Resolve(b []byte, path []any) (i int, fault Fault) {
	i = scan.SkipSpace(b, 0)
	for step, item := range path {
		var first byte
		if fault.Kind == None {
			first = byteAt(b, i)
		}
		index, isIndex := item.(int)
		switch {
		case isIndex && first == '{':
			path[step] = strconv.Itoa(index)
		case item == Dash && first == '{':
			path[step] = string(Dash)
		case item == Dash && first == '[':
			path[step], fault = arrayLength(b, i), Fault{Kind: Missing, Pos: i}
		case item == Dash:
			path[step] = 0
		}
		if fault.Kind == None {
			var start int
			if start, fault = Find(b[i:], path[step:step+1]); fault.Kind != None {
				fault.Pos, fault.Step = fault.Pos+i, int32(step)
			}
			i += start
		}
	}
	return i, fault
}

// arrayLength counts the elements of the array that opens at b[i], as far as it can follow them.
func arrayLength(b []byte, i int) (length int) {
	for i, more := scan.Enter(b, i); more; length++ {
		i, more, _ = scan.FindElement(b, i, 1)
	}
	return length
}
