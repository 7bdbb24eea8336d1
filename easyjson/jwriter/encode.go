package jwriter

import (
	"errors"
	"runtime"
	"strconv"
	"sync"
)

const (
	// headroom is the space that Reserve, and each function that takes a Writer and writes a
	// value of any length, leaves in b. Generated code then appends a run of literals and numbers
	// without a check. Should a run be longer, append moves the chunk, which is only slower.
	headroom = 512

	// longestScribble is how far past the end of its text a function here may write.
	longestScribble = 64

	firstHome, largestHome = 2 << 10, 32 << 10

	// maxDepth is far beyond what a decoder accepts, and far below what overflows a stack.
	maxDepth = 100_000
	// WebAssembly runs on its host's stack, which is much smaller.
	maxWasmDepth = 12_000

	// Text from deeper recursion than cleanDepth may pass a decoder's limit on nesting, so [Append]
	// does not call it clean.
	cleanDepth = 64
)

// Reserve makes room for a run of literals and numbers.
func Reserve(w *Writer, b []byte) []byte {
	if cap(b)-len(b) < headroom {
		return w.nextChunk(b, 2*headroom)
	}
	return b
}

// Resume returns b after code has written through the Writer's methods. Before that code, b must
// have been stored in w.Buffer.Buf.
func Resume(w *Writer) []byte {
	w.foreign, w.unchecked = true, true
	return Reserve(w, w.Buffer.Buf)
}

// nextChunk leaves b for a chunk with room for n bytes.
//
//go:noinline
func (w *Writer) nextChunk(b []byte, n int) []byte {
	w.Buffer.Buf = b
	w.Buffer.EnsureSpace(n)
	return w.Buffer.Buf
}

func (w *Writer) ensure(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return w.nextChunk(b, n)
	}
	return b
}

var errTooDeep = errors.New("json: unsupported value: it contains itself, or is nested more than " +
	strconv.Itoa(depthLimit()) + " deep")

func depthLimit() int {
	if runtime.GOARCH == "wasm" {
		return maxWasmDepth
	}
	return maxDepth
}

// Enter starts a value that could contain itself, and reports whether to write it.
// If so, [Leave] must follow.
func Enter(w *Writer) bool {
	if w.depth >= cleanDepth {
		if w.foreign = true; int(w.depth) >= depthLimit() {
			w.fail(errTooDeep)
		}
	}
	if w.Error != nil {
		return false
	}
	w.depth++
	return true
}

// Leave ends what [Enter] started.
func Leave(w *Writer) { w.depth-- }

var writers = sync.Pool{New: func() any { return &Writer{home: make([]byte, 0, firstHome)} }}

// Borrow returns an empty Writer from a pool, for [Finish].
func Borrow() *Writer {
	w := writers.Get().(*Writer)
	w.Buffer.Buf, w.unended = w.home, 1 // so that End leaves the check to Finish, which has the text in one piece
	return w
}

// Finish returns the text or the Error of a Writer from [Borrow], which must not be used again.
// The text is one allocation of its exact size.
func Finish(w *Writer) (text []byte, err error) {
	home, last := w.home, w.Buffer.Buf
	switch {
	case w.Error != nil:
	case w.Buffer.Size() == len(last):
		exact := make([]byte, len(last)) // a call to bulk.Clone would slow a tiny value
		copy(exact, last)
		text = exact
	default:
		text = w.Buffer.BuildBytes()
	}
	if w.unchecked {
		w.check(text)
	}
	// The next call's methods can look at the whole buffer, so this call's text must go.
	written := len(text) + longestScribble
	if err = w.Error; err != nil {
		text, written = nil, cap(home)
	}
	clear(home[:min(written, cap(home))])
	if len(text)+headroom > cap(home) && cap(home) < largestHome {
		home = make([]byte, 0, 2*cap(home))
	}
	*w = Writer{home: home}
	writers.Put(w)
	return text, err
}

// Append appends the text of v, whose method must be a generated one, to b. It may scribble on b's
// spare capacity. clean reports that only generated code took part, so that the text is valid and
// compact and has every optional escape. It is the body of a generated AppendMachJSON.
func Append(b []byte, v interface{ MarshalEasyJSON(*Writer) }) (out []byte, clean bool, err error) {
	w := writers.Get().(*Writer)
	w.Buffer.Buf, w.unended = b, 1
	v.MarshalEasyJSON(w)
	if out = w.Buffer.BuildBytes(); w.unchecked {
		w.check(out[min(len(b), len(out)):])
	}
	if clean, err = !w.foreign, w.Error; err != nil {
		out = nil
	}
	*w = Writer{home: w.home}
	writers.Put(w)
	return out, clean, err
}
