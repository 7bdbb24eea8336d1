// This file holds the entry points, and the state of a call.

package encode

import (
	"cmp"
	"io"
	"slices"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/compile"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/text/scan"
)

// An encoder is the pooled state of one call. After an error or a panic it is dropped, so that
// nothing has to be unwound.
type encoder struct {
	output

	// What prepare has derived the fields below from.
	settings Settings
	mode     jit.Mode

	profile *rules.Profile
	secondState

	opts  Options
	quote scan.QuoteFlags
	flags compile.Flags

	compiled bool // machine code may run

	depth    int
	visiting map[reference]struct{} // used only at great depth

	roots    [1 << rootBits]rootType
	maps     mapStack
	machines stack[compile.Machine]
	words    stack[unsafe.Pointer]

	knownGood int  // the length of the last result, if noteResult has found it in scratch
	strangers uint // how many outputs of methods in a row isKnownGood has not found

	text       []byte           // lent to AppendText
	wireString string           // the wire value of a conversion, if it is a string
	inspected  layout.Interface // see content
	indented   output
}

// A stack lends out heap memory that does not move, one T for each level of nesting.
type stack[T any] struct {
	all  []*T
	open int
}

func (s *stack[T]) push() *T {
	if s.open == len(s.all) {
		s.all = append(s.all, new(T))
	}
	s.open++
	return s.all[s.open-1]
}

func (s *stack[T]) pop() { s.open-- }

var pool sync.Pool

// acquire returns an encoder for a call on v, and what that remembers about the type of v.
func (c Settings) acquire(v any) (*encoder, *rootType) {
	e, _ := pool.Get().(*encoder)
	if e == nil || e.settings != c || e.mode != jit.Current() {
		e = c.prepare(e)
	}
	e.knownGood = 0
	root := e.rootSlot(v)
	if !root.isFor(v, e.profile) {
		root.reset(v, e.profile)
	}
	return e, root
}

// prepare sets up e, or a new encoder if that is nil, for calls with these settings.
func (c Settings) prepare(e *encoder) *encoder {
	if e == nil {
		if err := layout.Check(); err != nil {
			panic(err) // no value could be read safely
		}
		e = new(encoder)
	}
	if opts := c.Options; e.profile == nil || e.settings != c {
		e.settings, e.profile = c, cmp.Or(c.Profile, rules.Default)
		e.opts, e.quote = opts, opts.quoteFlags()
		e.flags, e.contiguous = opts.machineFlags(), opts&Second != 0
		e.standardSizes = opts&(exact|Second) != 0
		e.indented.standardSizes = e.standardSizes
	}
	e.mode = jit.Current()
	e.compiled = jit.Supported && e.mode != jit.Off
	return e
}

// encode appends v to b, which e.output has handed out.
func (e *encoder) encode(b []byte, root *rootType, v any) (_ []byte, err error) {
	switch data := layout.Words(v).Data; {
	case root.code != nil && data != nil && e.compiled && root.node.Replacement.Load() == nil:
		e.depth = root.depth
		b, err = e.run(b, root.code, data)
		e.depth = 0
	case e.profile.Err != nil:
		return nil, e.profile.Err
	case v == nil:
		return append(b, "null"...), nil
	default:
		b, err = e.held(b, root.node, data)
		if e.compiled {
			root.findCode()
		}
	}
	if e.maps.used > 0 {
		e.maps.forget()
	}
	if e.halted != nil {
		return nil, e.halted
	}
	return b, err
}

// apart returns the JSON for the value at p, which lies at the given depth. Another encoder writes
// it, so e's own output is left as it is.
func (e *encoder) apart(opts Options, depth int, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	other, _ := Settings{opts, e.profile}.acquire(nil)
	other.depth = depth
	var hint sizeHint
	b, err := other.fastest(other.beginOwned(&hint), n, p)
	if err != nil {
		return nil, err
	}
	b = other.finishOwned(b, &hint)
	other.maps.forget()
	other.depth = 0
	pool.Put(other)
	return b, nil
}

// Marshal returns the JSON for v in memory of its own.
func (c Settings) Marshal(v any) ([]byte, error) {
	e, root := c.acquire(v)
	b, err := e.encode(e.beginOwned(&root.compact), root, v)
	if err != nil {
		return nil, err
	}
	e.noteResult(b)
	var result []byte
	if e.isSmall(b, &root.compact) {
		result = make([]byte, len(b)) // a call would cost a tiny value a tenth of its time
		copy(result, b)
	} else {
		result = e.finishOwned(b, &root.compact)
	}
	pool.Put(e)
	return result, nil
}

// Append appends the JSON for v to dst, and may overwrite dst's spare capacity with parts of that
// and with zeros. After an error it returns dst.
func (c Settings) Append(dst []byte, v any) ([]byte, error) {
	e, root := c.acquire(v)
	b := e.beginAfter(dst)
	var soiled []byte
	if e.borrowed { // the engines write straight into the spare capacity
		soiled = b[:cap(b)]
		defer func() { scrub(soiled) }()
	}
	b, err := e.encode(b, root, v)
	if err != nil {
		return dst, err
	}
	before := len(dst)
	dst = e.finishAfter(dst, b)
	if size := len(dst) - before; size <= len(soiled) {
		soiled = soiled[size:min(size+maxOvershoot, len(soiled))]
	}
	pool.Put(e)
	return dst, nil
}

// MarshalIndent is Marshal with indentation.
func (c Settings) MarshalIndent(v any, in Indentation) ([]byte, error) {
	e, root := c.acquire(v)
	compact, err := e.indentable(root, v)
	if err != nil {
		return nil, err
	}
	b, err := e.layOut(compact, root, in)
	if err != nil {
		return nil, err
	}
	pool.Put(e)
	return b, nil
}

// layOut returns compact indented, in memory that the caller owns.
func (e *encoder) layOut(compact []byte, root *rootType, in Indentation) ([]byte, error) {
	b, err := e.indent(e.indented.beginOwned(&root.indented), compact, in)
	if err != nil {
		return nil, err
	}
	return e.indented.finishOwned(b, &root.indented), nil
}

// indent appends compact to b, which e.indented has handed out. Indentation grows with the square
// of the depth, so it keeps to the limit on nesting, as it does in encoding/json.
func (e *encoder) indent(b, compact []byte, in Indentation) ([]byte, error) {
	b, code := scan.AppendIndented(e.indented.forIndenting(b, len(compact)), compact, in.Prefix, in.Indent)
	if code != scan.OK {
		return nil, syntaxError(compact)
	}
	return b, nil
}

// indentable returns valid JSON for v, in memory that is valid until e is used again.
func (e *encoder) indentable(root *rootType, v any) ([]byte, error) {
	b, err := e.encode(e.beginTransient(&root.compact), root, v)
	if err != nil {
		return nil, err
	}
	b = e.finishTransient(b, &root.compact)
	if e.opts&NoValidateJSONMarshaler != 0 && !scan.Valid(b) {
		return nil, syntaxError(b)
	}
	return b, nil
}

// Write writes the JSON for v and, unless an option says otherwise, a newline. It calls w once, or
// not at all if v cannot be encoded. The zero Indentation means none. With FlushInPieces it
// is WriteInPieces, and every error is the first result.
func (c Settings) Write(w io.Writer, v any, in *Indentation) (valueErr, writeErr error) {
	if c.Options&CompactMarshaler == 0 {
		c.Options |= oneLine
	}
	if c.Options&FlushInPieces != 0 {
		if *in != (Indentation{}) {
			w = scan.NewIndenter(w, in.Prefix, in.Indent)
		}
		return c.WriteInPieces(w, v), nil
	}
	e, root := c.acquire(v)
	if in.Prefix == "" && in.Indent == "" {
		b, err := e.encode(e.beginTransient(&root.compact), root, v)
		if err != nil {
			return err, nil
		}
		if !e.isSmall(b, &root.compact) {
			b = e.finishTransient(b, &root.compact)
		}
		return nil, e.writeLast(w, b)
	}
	compact, err := e.indentable(root, v)
	if err != nil {
		return err, nil
	}
	b, err := e.indent(e.indented.beginTransient(&root.indented), compact, *in)
	if err != nil {
		return err, nil
	}
	return nil, e.writeLast(w, e.indented.finishTransient(b, &root.indented))
}

// WriteInPieces is Write without indentation for values of any size: it holds only about
// pieceSize bytes, or the output of one method, at a time. After an error, w may have received
// the start of the value.
func (c Settings) WriteInPieces(w io.Writer, v any) error {
	e, root := c.acquire(v)
	b, err := e.encode(e.beginStream(w), root, v)
	if err == nil {
		err = e.finishStream()
	}
	if err != nil {
		return err
	}
	return e.writeLast(w, b)
}

func (e *encoder) writeLast(w io.Writer, b []byte) error {
	if e.opts&NoEncoderNewline == 0 {
		b = append(b, '\n')
	}
	n, err := w.Write(slices.Clip(b))
	if err == nil && n < len(b) && e.opts&exact == 0 {
		err = writeRest(w, b, n)
	}
	pool.Put(e)
	return err
}

func writeAll(w io.Writer, b []byte) error {
	n, err := w.Write(slices.Clip(b))
	if err == nil && n < len(b) {
		err = writeRest(w, b, n)
	}
	return err
}

// writeRest goes on after w has taken only n bytes of b. Such a writer breaks its contract, but no
// data need be lost.
func writeRest(w io.Writer, b []byte, n int) (err error) {
	for err == nil && n < len(b) {
		if n <= 0 {
			return io.ErrShortWrite
		}
		b = b[n:]
		n, err = w.Write(slices.Clip(b))
	}
	return err
}

// Marshal is [Settings.Marshal] under the default profile.
func Marshal(v any, opts Options) ([]byte, error) { return Settings{Options: opts}.Marshal(v) }

// Append is [Settings.Append] under the default profile.
func Append(dst []byte, v any, opts Options) ([]byte, error) {
	return Settings{Options: opts}.Append(dst, v)
}

// MarshalIndent is [Settings.MarshalIndent] under the default profile.
func MarshalIndent(v any, opts Options, in Indentation) ([]byte, error) {
	return Settings{Options: opts}.MarshalIndent(v, in)
}

// Write is [Settings.Write] under the default profile.
func Write(w io.Writer, v any, opts Options, in *Indentation) (valueErr, writeErr error) {
	return Settings{Options: opts}.Write(w, v, in)
}
