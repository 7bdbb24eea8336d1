package scan

func isDigit(c byte) bool { return c-'0' < 10 }

func skipDigits(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if m := markNonDigits(Word(b, i)); m != 0 {
			return i + FirstByte(m)
		}
	}
	for i < len(b) && isDigit(b[i]) {
		i++
	}
	return i
}

// failAt returns code for the byte at i, or UnexpectedEnd if there is none.
func failAt(b []byte, i int, code Code) (int, Code) {
	if i >= len(b) {
		return len(b), UnexpectedEnd
	}
	return i, code
}

// Number validates the number that starts at b[i] and returns the offset just past it.
func Number(b []byte, i int) (end int, code Code) {
	if i < len(b) && b[i] == '-' {
		i++
	}
	if i >= len(b) || !isDigit(b[i]) {
		return failAt(b, i, InvalidNumber)
	}
	if i++; b[i-1] != '0' && i < len(b) && isDigit(b[i]) {
		i = skipDigits(b, i+1)
	}
	if i < len(b) && b[i] == '.' {
		start := i + 1
		if i = skipDigits(b, start); i == start {
			return failAt(b, i, InvalidNumber)
		}
	}
	if i < len(b) && b[i]|0x20 == 'e' {
		start := i + 1
		if start < len(b) && (b[start] == '+' || b[start] == '-') {
			start++
		}
		if i = skipDigits(b, start); i == start {
			return failAt(b, i, InvalidNumber)
		}
	}
	return i, OK
}

// Scalar validates the number, true, false or null at b[i], which must exist.
func Scalar(b []byte, i int) (end int, code Code) {
	var word string
	switch c := b[i]; {
	case c == '-' || isDigit(c):
		return Number(b, i)
	case c == 't':
		word = "true"
	case c == 'f':
		word = "false"
	case c == 'n':
		word = "null"
	default:
		return i, InvalidChar
	}
	for n := 1; n < len(word); n++ {
		if i+n >= len(b) || b[i+n] != word[n] {
			return failAt(b, i+n, InvalidChar)
		}
	}
	return i + len(word), OK
}

// KindAt names the kind of the value that starts with c, as error messages do.
func KindAt(c byte) string {
	switch c {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}
