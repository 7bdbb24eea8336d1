package scan

import "bytes"

// SkipLoose skips space at b[i] and then one value. Inside strings and containers it looks only
// at quotes, backslashes and brackets, so it accepts text that Value rejects. A number or a
// literal that stands alone is validated.
func SkipLoose(b []byte, i int) (end int, code Code) {
	if i = SkipSpace(b, i); uint(i) >= uint(len(b)) {
		return len(b), UnexpectedEnd
	}
	switch b[i] {
	case '"':
		if quote := PlainEnd(b, i+1); quote != 0 {
			return quote + 1, OK
		}
		return looseString(b, i+1)
	case '[', '{':
		return looseContainer(b, i+1)
	}
	return Scalar(b, i)
}

// SkipElements passes n > 0 elements of the container that b[i] is directly inside, as loosely
// as SkipLoose. It returns the offset of the nth comma, or of the closing bracket if that
// comes first.
func SkipElements(b []byte, i, n int) (at int, code Code) {
	if !useKernels() {
		return looseGo(b, i, n)
	}
	c := carried{commas: uint64(n)}
	for found := false; i < len(b); i, found = skipElementsKernel(&c, b, i) {
		if found {
			return i, OK
		}
	}
	return len(b), UnexpectedEnd
}

func looseContainer(b []byte, i int) (end int, code Code) {
	if !useKernels() {
		if i, code = looseGo(b, i, -1); code == OK {
			i++
		}
		return i, code
	}
	c := carried{nesting: 1}
	for found := false; i < len(b); i, found = skipContainerKernel(&c, b, i) {
		if found {
			return i + 1, OK
		}
	}
	return len(b), UnexpectedEnd
}

// looseGo is SkipElements, and with a negative n finds only the closing bracket.
func looseGo(b []byte, i, n int) (at int, code Code) {
	for depth := 0; i < len(b); i++ {
		switch b[i] {
		case '"':
			i, _ = looseString(b, i+1)
			i--
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth < 0 {
				return i, OK
			}
		case ',':
			if depth == 0 {
				if n--; n == 0 {
					return i, OK
				}
			}
		case '\n':
			i = SkipSpace(b, i) - 1
		case '\\': // the kernels resolve escapes before they know what is in a string
			if i+1 < len(b) && (b[i+1] == '"' || b[i+1] == '\\') {
				i++
			}
		}
	}
	return len(b), UnexpectedEnd
}

// looseString returns the offset past the first quote at or after b[i] that is not escaped.
func looseString(b []byte, i int) (end int, code Code) {
	for start := i; i < len(b); {
		n := bytes.IndexByte(b[i:min(len(b), i+pieceSize)], '"')
		if n < 0 {
			i += pieceSize
		} else if i += n + 1; !isEscaped(b, start, i-1) {
			return i, OK
		}
	}
	return len(b), UnexpectedEnd
}
