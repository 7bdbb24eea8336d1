package explain

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
	"github.com/machjson/machjson/internal/text/trail"
)

// Syntax describes bad syntax at the place that t has reached.
func (t *Tracker) Syntax(after []byte, code scan.Code, path []trail.Step, err error) *Report {
	p := surroundings{before: t.before(), after: string(after[:min(len(after), Reach)]), code: code}
	p.spansLines = t.Lines-t.leadingLines > lineBreaks([]byte(p.before[len(strings.TrimRight(p.before, space)):]))
	if end := strings.IndexByte(p.after, '\n'); end >= 0 { // a stream is read no further for a report
		p.after = p.after[:end+1]
	}
	if t.Offset == int64(t.kept) { // the start of the file is still at hand
		if cause := p.foreignFormat(); cause != "" {
			return t.Report(after, path, cause, err)
		}
	}
	return t.Report(after, path, p.cause(), err)
}

// NeedsMore reports whether text beyond after could change the cause that [Tracker.Syntax] names.
// A stream reads on while it holds, so that the cause does not depend on where a read ends, and
// no further, because a live source may have nothing more to give.
func (t *Tracker) NeedsMore(after []byte, code scan.Code) bool {
	if len(after) >= Reach || bytes.IndexByte(after, '\n') >= 0 {
		return false
	}
	const nearStart = len("<?xml") // where a format may yet be recognised
	pastWord := bytes.TrimLeft(bytes.TrimLeftFunc(after, isInWord), space)
	return !utf8.FullRune(pastWord) || t.Offset < int64(nearStart) ||
		len(after) < markerLength && strings.IndexByte("/<=>|`", after[0]) >= 0 ||
		code == scan.Trailing && isLoneBracket(string(after))
}

// The causes for text that has only ended too early.
const (
	cutOff = "the input ends before the value does; it may have been cut off"
	empty  = "the input is empty"
)

const loneSurrogate = "this escape is half of a surrogate pair, and the other half is missing"

// markerLength is that of the markers of a merge conflict.
const markerLength = len("<<<<<<<")

// The surroundings are the text on both sides of an offending byte.
type surroundings struct {
	before, after string
	code          scan.Code
	spansLines    bool // the text before the place has several lines, apart from space around it
}

const space = " \t\r\n"

// foreignFormat recognises a whole file that is something else. before starts the file.
func (p surroundings) foreignFormat() string {
	head := p.before + p.after
	start := strings.ToLower(strings.TrimLeft(strings.TrimPrefix(head, textfile.BOM), space))
	if cause := Signature([]byte(head)); cause != "" {
		return cause
	}
	switch {
	case strings.HasPrefix(start, "\x1e"):
		return "this is a JSON text sequence (RFC 7464), which must be read record by record, as JSON Lines are"
	case strings.HasPrefix(start, "```"):
		return "this is a Markdown code fence; remove the lines with the backticks"
	case strings.HasPrefix(start, "<?xml"):
		return "this is XML, not JSON"
	case len(start) > 1 && start[0] == '<' && (start[1] == '!' || start[1]-'a' < 26):
		return "this is HTML, not JSON; a server may have sent an error page"
	case strings.HasPrefix(head, textfile.BOM):
		return "the text starts with a byte order mark (BOM), which JSON does not allow"
	case start == "" && p.code == scan.UnexpectedEnd:
		return empty
	}
	return ""
}

func (p surroundings) cause() string {
	next, _ := utf8.DecodeRuneInString(p.after)
	if isNotUTF8([]byte(p.after)) {
		return notUTF8(p.after[0])
	}
	switch p.code {
	case scan.UnexpectedEnd:
		return cutOff
	case scan.TooDeep:
		return fmt.Sprintf("the nesting is deeper than the limit of %d levels", scan.MaxDepth)
	case scan.ControlInString:
		if next == '\n' || next == '\r' {
			return `a raw newline in a string must be written as \n; or else a closing quote is missing`
		}
		return fmt.Sprintf(`the control character %s in a string must be written as \u%04x`, p.character(), next)
	case scan.InvalidEscape:
		return `a backslash cannot come before ` + p.character() + `; a backslash itself is written as \\`
	case scan.InvalidUnicode:
		inEscape := strings.Contains(p.before[max(0, len(p.before)-len(`\u000`)):], `\u`)
		if next == '\\' && !inEscape {
			return loneSurrogate
		}
		return `\u must be followed by four hexadecimal digits; a backslash itself is written as \\`
	default:
	}
	for _, guess := range []func(rune) string{p.punctuation, p.word, p.number, p.structure} {
		if cause := guess(next); cause != "" {
			return cause
		}
	}
	return "unexpected character " + p.character()
}

// character quotes the offending character.
func (p surroundings) character() string {
	_, size := utf8.DecodeRuneInString(p.after)
	return "'" + Printable(p.after[:size]) + "'"
}

// previous returns the last byte before the place that is not space, or 0.
func (p surroundings) previous() byte {
	if text := strings.TrimRight(p.before, space); text != "" {
		return text[len(text)-1]
	}
	return 0
}

func (p surroundings) punctuation(next rune) string {
	switch {
	case strings.ContainsRune("<=>|", next) && strings.HasPrefix(p.after, strings.Repeat(string(next), markerLength)):
		return "this is a marker of a merge conflict; resolve the conflict first"
	case strings.HasPrefix(p.after, "//"), strings.HasPrefix(p.after, "/*"), next == '#':
		return "JSON does not allow comments"
	case (next == ']' || next == '}') && p.previous() == ',':
		return "JSON does not allow a trailing comma before " + p.character()
	case next == '\'' || next == '`':
		return `strings need double quotes ("), not single quotes`
	case strings.ContainsRune("“”‘’„«»", next):
		return `strings need straight double quotes ("), not curly quotes`
	case next == '\uFEFF':
		return "there is a byte order mark (BOM) here, which JSON does not allow; files may have been joined"
	case next > unicode.MaxASCII && (unicode.IsSpace(next) || unicode.Is(unicode.Cf, next)):
		return fmt.Sprintf("the invisible character %U is not among the spaces that JSON allows", next)
	}
	return ""
}

func isInWord(r rune) bool { return trail.IsWordPart(r) || r == '-' }

// word looks at the whole word that the place is in, as a literal fails only at its first wrong letter.
func (p surroundings) word(rune) string {
	head, rest := strings.TrimRightFunc(p.before, isInWord), ""
	word := p.before[len(head):] + p.after
	if end := strings.IndexFunc(word, func(r rune) bool { return !isInWord(r) }); end >= 0 {
		word, rest = word[:end], strings.TrimLeft(word[end:], space)
	}
	head = strings.TrimRight(head, space)
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(word, "-"))
	switch plain := strings.ToLower(strings.TrimPrefix(word, "-")); {
	case word == "":
	case strings.HasPrefix(rest, ":") && (strings.HasSuffix(head, "{") || strings.HasSuffix(head, ",")):
		return "the key " + trail.Shortened(word, maxKey) + " is unquoted; keys need double quotes"
	case plain == "nan" || plain == "infinity" || plain == "inf":
		return word + " is not a number that JSON has; write null, or a string"
	case word == "True" || word == "False":
		return word + " is Python's spelling; JSON has " + plain
	case word == "None":
		return "None is Python's spelling; JSON has null"
	case word == "true" || word == "false" || word == "null" || !unicode.IsLetter(first) || p.code == scan.InvalidNumber:
	case plain == "true" || plain == "false" || plain == "null":
		return word + " must be in lower case"
	case strings.HasSuffix(head, `"`) && p.code != scan.Trailing:
		return `text goes on after a string has ended; a quote inside a string is written as \"`
	case p.code != scan.Trailing:
		return "the word " + trail.Shortened(word, maxKey) + " is no JSON value; strings need double quotes"
	}
	return ""
}

func (p surroundings) number(next rune) string {
	afterZero := strings.HasSuffix(p.before, "0")
	switch {
	case p.code == scan.InvalidNumber:
		return "a digit is missing from this number"
	case afterZero && next >= '0' && next <= '9':
		return "a number cannot have a leading zero"
	case afterZero && (next == 'x' || next == 'X'):
		return "JSON has no hexadecimal numbers"
	case (next == '.' || next == '+') && strings.IndexByte("\x00[,:", p.previous()) >= 0:
		return "a number must start with a digit or a minus sign"
	}
	return ""
}

func (p surroundings) structure(next rune) string {
	startsValue := strings.ContainsRune(`{["-0123456789tfn`, next)
	newLine := strings.ContainsAny(p.before[len(strings.TrimRight(p.before, space)):], "\r\n")
	afterValue := strings.IndexByte("\x00[{,:", p.previous()) < 0
	switch {
	case p.code == scan.Trailing && startsValue && newLine && (p.spansLines || isLoneBracket(p.after)):
		return "another value follows the first, and a document has only one; read such a series with a stream decoder"
	case p.code == scan.Trailing && startsValue && newLine:
		return LooksLikeLines
	case p.code == scan.Trailing && strings.ContainsRune(`{["`, next):
		return "another value follows the first, and a document has only one"
	case p.code == scan.Trailing:
		return "unexpected character " + p.character() + " after the end of the value"
	case afterValue && startsValue:
		return "a comma or a colon is missing before " + p.character()
	case afterValue && (next == ']' || next == '}'):
		return "unexpected " + p.character() + "; the brackets do not match, or a key has no value"
	case !afterValue && strings.ContainsRune(",]}", next):
		return "a value is missing before " + p.character()
	}
	return ""
}

// isLoneBracket reports whether a line holds only an opening bracket, as the first of an indented value does.
func isLoneBracket(line string) bool {
	line = strings.TrimRight(line, space)
	return line == "{" || line == "["
}

// LooksLikeLines is the cause for a document that another follows on a later line.
const LooksLikeLines = "another value follows the first; this looks like JSON Lines, which must be read line by line"
