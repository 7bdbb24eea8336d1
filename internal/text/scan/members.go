package scan

import (
	"math"
	"unicode/utf8"
)

// Enter steps into the container that opens at b[i]. If it is empty, at is the offset of its
// closing bracket; otherwise of its first member, or len(b).
func Enter(b []byte, i int) (at int, more bool) {
	at = SkipSpace(b, i+1)
	return at, at >= len(b) || b[at] != b[i]+2
}

// Next steps from the end of a member to the next member, or to closer, the closing bracket.
func Next(b []byte, i int, closer byte) (at int, more bool, code Code) {
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) {
		return len(b), false, UnexpectedEnd
	}
	switch b[i] {
	case ',':
		return SkipSpace(b, i+1), true, OK
	case closer:
		return i, false, OK
	}
	return i, false, InvalidChar
}

// MayFollowValue reports whether c may come directly after a value that lies in a container.
func MayFollowValue(c byte) bool { return c == ',' || c == ']' || c == '}' || IsSpace(c) }

// Key validates the key at b[i] and the colon after it. The key's body is b[i+1:bodyEnd], and
// at is the offset of the value, or len(b).
func Key(b []byte, i int) (bodyEnd, at int, f StringFlags, code Code) {
	if uint(i) >= uint(len(b)) || b[i] != '"' {
		at, code = failAt(b, i, InvalidChar)
		return 0, at, 0, code
	}
	if i, f, code = String(b, i); code != OK {
		return 0, i, f, code
	}
	if i+1 < len(b) && b[i] == ':' {
		if b[i+1] == ' ' {
			return i - 1, SkipSpace(b, i+2), f, OK
		}
		return i - 1, SkipSpace(b, i+1), f, OK
	}
	at, code = colon(b, i)
	return i - 1, at, f, code
}

// KeyText is [Key] for valid text. It returns what the key stands for, which is a part of b unless it has escapes.
func KeyText(b []byte, i int) (key []byte, at int) {
	bodyEnd, at, flags, _ := Key(b, i)
	if flags&Escaped != 0 {
		return Text(b[i : bodyEnd+1]), at
	}
	return b[i+1 : bodyEnd], at
}

// IsKey reports whether a string starts at b[i] that stands for key.
func IsKey(b []byte, i int, key string) bool {
	return i < len(b) && b[i] == '"' && matchString(b, i+1, key) > 0
}

// colon steps from the end of a key to its value.
func colon(b []byte, i int) (at int, code Code) {
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) || b[i] != ':' {
		return failAt(b, i, InvalidChar)
	}
	return SkipSpace(b, i+1), OK
}

// FindMember searches an object for key, from the member that starts at b[i]. Of the members
// that it passes it checks only that they start with a quote; the rest is as for SkipElements.
// member is the offset of the match's key and at that of its value. Without a match member is
// -1, and at is the offset of the closing brace.
func FindMember(b []byte, i int, key string) (member, at int, code Code) {
	prefix, mask, whole := spell(key)
	plain := ""
	for more, first := true, i; more; {
		if uint(i) >= uint(len(b)) || b[i] != '"' {
			at, code = failAt(b, i, InvalidChar)
			return -1, at, code
		}
		end, hasWord, word, differing := 0, i+9 <= len(b), uint64(0), uint64(0)
		if hasWord {
			word = Word(b, i+1)
			differing = word&mask ^ prefix
		}
		switch {
		case differing == 0 && hasWord && whole:
			end = i + len(key) + len(`""`)
		case differing == 0 || markBackslashes(word)>>7&(differing^(differing-1)) != 0: // an escape may stand for the same byte
			end = matchString(b, i+1, key)
		}
		if end > 0 {
			if end+1 < len(b) && b[end] == ':' && b[end+1] > ' ' {
				return i, end + 1, OK
			}
			at, code = colon(b, end)
			return i, at, code
		}
		if i != first && !whole && plain == "" { // keys start alike here, as paths and URLs do
			plain = plainStart(key)
		}
		if i, code = skipMembers(b, i, prefix, mask, plain); code != OK {
			return -1, i, code
		}
		if i+1 < len(b) && b[i] == ',' && b[i+1] == '"' {
			i++
			continue
		}
		if i, more, code = Next(b, i, '}'); code != OK {
			return -1, i, code
		}
	}
	return -1, i, OK
}

// spell returns the first word that follows the opening quote where key is written without escapes.
// mask has the bytes of it that are certain, and whole says that they reach to the closing quote.
func spell(key string) (prefix, mask uint64, whole bool) {
	switch n := uint(len(key)); {
	case n >= 8:
		prefix = TextWord(key, 0)
	case n >= 4: // the two halves overlap
		prefix = halfWord(key) | halfWord(key[n-4:])<<(8*(n-4)&63) | '"'<<(8*n&63)
	case n > 0:
		prefix = uint64(key[0]) | uint64(key[n/2])<<(8*(n/2)&63) | uint64(key[n-1])<<(8*(n-1)&63) | '"'<<(8*n&63)
	default:
		prefix = '"'
	}
	stops := StringStops(prefix)
	mask = stops ^ (stops - 1) // up to the first stop, and with it
	whole = len(key) < 8 && stops&mask == 0x80<<(8*len(key)&63)
	if stops != 0 && !whole {
		mask >>= 8
	}
	return prefix & mask, mask, whole
}

// plainStart returns the start of key that JSON can write without an escape. Its length is
// bounded, because a kernel may compare all of it at each comma.
func plainStart(key string) string {
	const most = 256
	n := 0
	for n < min(len(key), most) && key[n] >= ' ' && key[n] != '"' && key[n] != '\\' {
		n++
	}
	return key[:n]
}

// skipMembers is SkipElements for one member, and for any after it whose key cannot start as
// prefix and plain do.
func skipMembers(b []byte, i int, prefix, mask uint64, plain string) (at int, code Code) {
	if !useKernels() {
		return looseGo(b, i, 1)
	}
	var c carried
	for found := false; i < len(b); i, found = skipMembersKernel(&c, b, i, prefix, mask, plain) {
		if found {
			return i, OK
		}
	}
	return len(b), UnexpectedEnd
}

// matchString returns the end of the string whose body starts at b[i] if it stands for text,
// and otherwise 0.
func matchString(b []byte, i int, text string) (end int) {
	n := 0
	for n+8 <= len(text) && i+8 <= len(b) && Word(b, i) == TextWord(text, n) && StringStops(Word(b, i)) == 0 {
		i, n = i+8, n+8
	}
	for i < len(b) {
		switch c := b[i]; {
		case c == '"' && n == len(text):
			return i + 1
		case n == len(text) || c == '"' || c < ' ':
			return 0
		case c != '\\':
			if c != text[n] {
				return 0
			}
			i, n = i+1, n+1
		default:
			var size int
			if i, size = matchEscape(b, i, text[n:]); size == 0 {
				return 0
			}
			n += size
		}
	}
	return 0
}

// matchEscape returns the end of the escape at b[i], and how many bytes of text it stands for, or 0.
func matchEscape(b []byte, i int, text string) (end, size int) {
	end, code := escape(b, i)
	if code != OK {
		return 0, 0
	}
	if b[i+1] == 'u' && b[i+2]|0x20 == 'd' && end < len(b) && b[end] == '\\' {
		if _, code = escape(b, end); code != OK { // Unescape reads the second half of a pair
			return 0, 0
		}
	}
	r, end, _ := Unescape(b, i)
	if got, size := utf8.DecodeRuneInString(text); got == r && size == utf8.RuneLen(r) {
		return end, size
	}
	return 0, 0
}

// FindElement passes n elements of an array, from the one that starts at b[i], and returns the
// offset of the next. If the array ends first, at is the offset of the closing bracket.
func FindElement(b []byte, i, n int) (at int, found bool, code Code) {
	if n == 0 {
		return i, true, OK
	}
	if i, code = SkipElements(b, i, n); code != OK {
		return i, false, code
	}
	return Next(b, i, ']')
}

// Split cuts up a valid container from the member that starts at b[i]. It fills a prefix of
// offsets with the places of the container's own colons, commas and closing bracket, and returns
// that prefix. It returns nothing where Key, SkipLoose and Next would be as fast.
func Split(b []byte, i int, offsets []uint32) []uint32 {
	if !useKernels() || uint64(len(b)) > math.MaxUint32 {
		return nil
	}
	var c carried
	for found := false; i < len(b); i, found = splitKernel(&c, b, i, offsets) {
		if !found {
			continue
		}
		if c.commas == uint64(len(offsets)) {
			return offsets
		}
		offsets[c.commas] = uint32(i)
		return offsets[:c.commas+1]
	}
	return nil
}

// IsPlain reports whether b[i:end] is ASCII without a backslash. It may also report false for
// such text within eight bytes of the end of b, which keeps it small enough to be inlined.
func IsPlain(b []byte, i, end int) bool {
	for ; i < end && i+8 <= len(b); i += 8 {
		w := Word(b, i)
		if m := markBackslashes(w) | w&marks; m != 0 {
			return i+FirstByte(m) >= end
		}
	}
	return i >= end
}
