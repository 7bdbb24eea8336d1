// Package cursor follows the grammar of JSON from one token to the next. It reads nothing itself:
// its user looks at the input, asks what may come, and says what has been passed. That leaves each
// user free to read and to word errors in its own way.
package cursor

// A Place is where in a document the tokens so far have led.
type Place uint8

// The places. Each one that takes a separator is directly followed by the place after that separator.
const (
	Top               Place = iota // outside all containers
	ArrayStart                     // after [
	AfterElement                   // before a comma or ]
	BeforeElement                  // after a comma in an array
	ObjectStart                    // after {
	AfterKey                       // before the colon
	BeforeMemberValue              // after the colon
	AfterMember                    // before a comma or }
	BeforeKey                      // after a comma in an object

	// InString is a place at which text can turn out to be wrong. A Cursor is never there.
	InString
)

// rules says what may come at each place. As a table it costs no branch, which the processor would often guess wrong.
var rules = [1 << 8]struct {
	value, key        bool
	separator, closer byte
}{
	Top:               {value: true},
	ArrayStart:        {value: true, closer: ']'},
	AfterElement:      {separator: ',', closer: ']'},
	BeforeElement:     {value: true},
	ObjectStart:       {key: true, closer: '}'},
	AfterKey:          {separator: ':'},
	BeforeMemberValue: {value: true},
	AfterMember:       {separator: ',', closer: '}'},
	BeforeKey:         {key: true},
}

// afterValue is the place after a key or a value.
var afterValue = [...]Place{
	ArrayStart: AfterElement, BeforeElement: AfterElement, AfterElement: AfterElement,
	ObjectStart: AfterKey, BeforeKey: AfterKey, AfterKey: AfterKey,
	BeforeMemberValue: AfterMember, AfterMember: AfterMember,
}

// TakesValue reports whether a value may come at p.
func (p Place) TakesValue() bool { return rules[p].value }

// TakesKey reports whether a key may come at p.
func (p Place) TakesKey() bool { return rules[p].key }

// Separator returns the comma or colon that may come at p, or 0.
func (p Place) Separator() byte { return rules[p].separator }

// AfterSeparator returns the place after the separator, which p must have.
func (p Place) AfterSeparator() Place { return p + 1 }

// Closer returns the bracket that may come at p, or 0.
func (p Place) Closer() byte { return rules[p].closer }

// A Cursor is a place and the containers around it. The zero Cursor is at the top.
type Cursor struct {
	Place
	Outer []Place // where to go on after each open container, outermost first
}

// Depth returns how many containers are open.
func (c *Cursor) Depth() int { return len(c.Outer) }

// PassSeparator moves past a comma or a colon.
func (c *Cursor) PassSeparator() { c.Place = c.AfterSeparator() }

// PassValue moves past a key or a whole value. If that has been done already, it does nothing.
func (c *Cursor) PassValue() { c.Place = afterValue[c.Place] }

// Open moves past the bracket that opens an array or an object.
func (c *Cursor) Open(bracket byte) {
	c.PassValue()
	c.Outer, c.Place = append(c.Outer, c.Place), ObjectStart
	if bracket == '[' {
		c.Place = ArrayStart
	}
}

// Close moves past the bracket that closes the innermost container.
func (c *Cursor) Close() {
	last := len(c.Outer) - 1
	c.Place, c.Outer = c.Outer[last], c.Outer[:last]
}
