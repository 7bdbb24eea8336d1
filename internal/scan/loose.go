package scan

// SkipLoose skips space at b[i] and then one value. Inside strings and containers it looks only
// at quotes, backslashes and brackets, so it accepts text that Value rejects. A number or a
// literal that stands alone is validated.
func SkipLoose(b []byte, i int) (end int, code Code) {
	if i = SkipSpace(b, i); i >= len(b) {
		return len(b), UnexpectedEnd
	}
	switch b[i] {
	case '"':
		return looseStringGo(b, i+1)
	case '[', '{':
		return looseContainerGo(b, i+1, 1)
	}
	return scalar(b, i)
}

// looseStringGo returns the offset past the first quote at or after b[i] that is not escaped.
func looseStringGo(b []byte, i int) (end int, code Code) {
	for i < len(b) {
		if i+8 <= len(b) {
			m := markQuotes(load(b, i))
			if m == 0 {
				i += 8
				continue
			}
			i += firstByte(m)
		}
		switch b[i] {
		case '"':
			return i + 1, OK
		case '\\':
			i++
		}
		i++
	}
	return len(b), UnexpectedEnd
}

// looseContainerGo returns the offset past the bracket that closes the last of depth containers.
func looseContainerGo(b []byte, i, depth int) (end int, code Code) {
	for i < len(b) {
		c := b[i]
		i++
		switch c {
		case '"':
			if i, code = looseStringGo(b, i); code != OK {
				return i, code
			}
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i, OK
			}
		case '\n':
			i = SkipSpace(b, i)
		}
	}
	return len(b), UnexpectedEnd
}
