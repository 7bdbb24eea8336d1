package scan

import "unicode/utf8"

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

// Key validates the key at b[i] and the colon after it. The key's body is b[i+1:bodyEnd], and
// at is the offset of the value, or len(b).
func Key(b []byte, i int) (bodyEnd, at int, f StringFlags, code Code) {
	if uint(i) >= uint(len(b)) || b[i] != '"' {
		at, code = failAt(b, i, InvalidChar)
		return 0, at, 0, code
	}
	if i, f, code = stringRest(b, i+1); code != OK {
		return 0, i, f, code
	}
	if at = SkipSpace(b, i); uint(at) >= uint(len(b)) || b[at] != ':' {
		at, code = failAt(b, at, InvalidChar)
		return 0, at, f, code
	}
	return i - 1, SkipSpace(b, at+1), f, OK
}

// FindMember searches an object for key, from the member that starts at b[i], and skips the
// values on its way loosely. member is the offset of the match's key and at that of its value.
// Without a match member is -1, and at is the offset of the closing brace.
func FindMember(b []byte, i int, key string) (member, at int, code Code) {
	for more := true; more; {
		bodyEnd, at, f, code := Key(b, i)
		if code != OK {
			return -1, at, code
		}
		if body := b[i+1 : bodyEnd]; f&Escaped == 0 && string(body) == key || f&Escaped != 0 && unquotesTo(body, key) {
			return i, at, OK
		}
		if i, code = SkipLoose(b, at); code != OK {
			return -1, i, code
		}
		if i, more, code = Next(b, i, '}'); code != OK {
			return -1, i, code
		}
	}
	return -1, i, OK
}

// unquotesTo reports whether Unquote would turn body into text.
func unquotesTo(body []byte, text string) bool {
	var room [utf8.UTFMax]byte
	for i := 0; i < len(body); {
		part := body[i : i+1]
		if body[i] == '\\' {
			var r rune
			r, i, _ = unescape(body, i)
			part = utf8.AppendRune(room[:0], r)
		} else {
			i++
		}
		if len(text) < len(part) || text[:len(part)] != string(part) {
			return false
		}
		text = text[len(part):]
	}
	return text == ""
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
