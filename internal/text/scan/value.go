package scan

// Valid reports whether b is one JSON value, with optional space around it.
func Valid(b []byte) bool {
	_, code := Document(b)
	return code == OK
}

// Document validates that b is one value with only space around it. On success pos is len(b).
func Document(b []byte) (pos int, code Code) {
	pos = SkipSpace(b, 0)
	if isShort(b, pos) && validateShortKernel(b, pos) == len(b) {
		return len(b), OK
	}
	if useKernels() && opensContainer(b, pos) {
		if ok, _ := tryDocument(b, pos); ok {
			return len(b), OK
		}
		pos, code = Value(b, pos, 0) // the value itself may be valid
	} else {
		pos, code = valueGo(b, pos, 0)
	}
	if code != OK {
		return pos, code
	}
	if pos = SkipSpace(b, pos); pos < len(b) {
		return pos, Trailing
	}
	return pos, OK
}

// Value skips space at b[i], validates one value and returns the offset just past it.
// depth is the number of containers that are already open around the value.
func Value(b []byte, i, depth int) (end int, code Code) {
	i = SkipSpace(b, i)
	if isShort(b, i) && depth <= MaxDepth-shortValue {
		if end := validateShortKernel(b, i); end != 0 {
			return end, OK
		}
	}
	if useKernels() && opensContainer(b, i) {
		if end, ok := tryContainer(b, i, depth); ok {
			return end, OK
		}
	}
	return valueGo(b, i, depth)
}

// isShort reports whether b[i:] is text for validateShortKernel.
func isShort(b []byte, i int) bool {
	return len(b)-i <= shortValue && useKernels() && opensContainer(b, i)
}

func opensContainer(b []byte, i int) bool { return uint(i) < uint(len(b)) && b[i]|0x20 == '{' }

// valueGo keeps the open containers as bits of one word, under a leading 1, and calls itself
// when that is full. The gotos are the edges of the grammar.
func valueGo(b []byte, i, depth int) (end int, code Code) {
	const inObject = 1
	open := uint64(1)

value:
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) {
		return len(b), UnexpectedEnd
	}
	switch c := b[i]; {
	case c == '"':
		i, _, code = String(b, i)
	case c <= '9' && c >= '-' && c != '.' && c != '/':
		i, code = Number(b, i)
	case c|0x20 == '{':
		if depth >= MaxDepth {
			return i, TooDeep
		}
		if open>>63 != 0 {
			i, code = valueGo(b, i, depth)
			break
		}
		if i = SkipSpace(b, i+1); i < len(b) && b[i] == c+2 {
			i++
			break
		}
		depth++
		open <<= 1
		if c == '[' {
			goto value
		}
		open |= inObject
		goto key
	case i+5 <= len(b) && (string(b[i:i+4]) == "null" || string(b[i:i+4]) == "true"):
		i += 4
	case i+5 <= len(b) && string(b[i:i+5]) == "false":
		i += 5
	default:
		i, code = Scalar(b, i)
	}
	if code != OK {
		return i, code
	}

	for open != 1 {
		if i = SkipSpace(b, i); uint(i) >= uint(len(b)) {
			return len(b), UnexpectedEnd
		}
		if b[i] == ',' {
			i++
			if open&inObject == 0 {
				goto value
			}
			goto key
		}
		if b[i] != ']'|byte(open&inObject)<<5 {
			return i, InvalidChar
		}
		i++
		depth--
		open >>= 1
	}
	return i, OK

key:
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) || b[i] != '"' {
		return failAt(b, i, InvalidChar)
	}
	if i, _, code = String(b, i); code != OK {
		return i, code
	}
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) || b[i] != ':' {
		return failAt(b, i, InvalidChar)
	}
	i++
	goto value
}
