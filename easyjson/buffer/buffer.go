// Package buffer collects output in a chain of pooled chunks, so that growing never copies it.
package buffer

import (
	"bytes"
	"io"
	"math/bits"
	"slices"
	"sync"

	"github.com/machjson/machjson/internal/memory/view"
)

// PoolConfig sets the sizes of chunks, in bytes.
type PoolConfig struct {
	StartSize  int // of a buffer's first chunk
	PooledSize int // of the smallest chunk that is reused
	MaxSize    int // of the largest chunk, unless one write needs more
}

var config = PoolConfig{StartSize: 128, PooledSize: 512, MaxSize: 32768}

// Init changes the sizes of chunks. Call it before any buffer is used.
func Init(cfg PoolConfig) { config = cfg }

// pools holds chunks by the logarithm of their capacity, rounded down.
var pools [bits.UintSize]sync.Pool

func poolFor(size int) *sync.Pool { return &pools[bits.Len(uint(size))-1] }

// A chunk is memory that goes back to a pool.
type chunk struct {
	data []byte
	next *chunk
}

func (c *chunk) release() {
	for c != nil {
		next := c.next
		c.next = nil
		clear(c.data[:cap(c.data)]) // whoever gets it next can look at all of it
		poolFor(cap(c.data)).Put(c)
		c = next
	}
}

// A Buffer collects bytes. The zero value is empty and ready for use.
type Buffer struct {
	// Buf is the last chunk. A caller may append to it, or supply the first.
	Buf []byte

	full     [][]byte // the chunks before Buf
	fullSize int
	borrowed *chunk
}

// EnsureSpace makes sure that Buf has room for s more bytes.
func (b *Buffer) EnsureSpace(s int) {
	if cap(b.Buf)-len(b.Buf) < s {
		b.startChunk(s)
	}
}

func (b *Buffer) startChunk(need int) {
	if len(b.Buf) > 0 {
		if b.full == nil {
			b.full = make([][]byte, 0, 16)
		}
		b.full, b.fullSize = append(b.full, b.Buf), b.fullSize+len(b.Buf)
	}
	size := max(need, min(max(config.StartSize, 2*cap(b.Buf)), config.MaxSize))
	if size < config.PooledSize || size > config.MaxSize {
		b.Buf = make([]byte, 0, size)
		return
	}
	size = min(1<<bits.Len(uint(size-1)), config.MaxSize)
	c, _ := poolFor(size).Get().(*chunk)
	if c == nil || cap(c.data) < size {
		c = &chunk{data: make([]byte, 0, size)}
	}
	b.Buf, b.borrowed, c.next = c.data, c, b.borrowed
}

// AppendByte appends one byte.
func (b *Buffer) AppendByte(data byte) {
	b.EnsureSpace(1)
	b.Buf = append(b.Buf, data)
}

// AppendBytes appends data.
func (b *Buffer) AppendBytes(data []byte) { b.AppendString(view.String(data)) }

// AppendString appends data.
func (b *Buffer) AppendString(data string) {
	for room := cap(b.Buf) - len(b.Buf); room < len(data); room = cap(b.Buf) {
		b.Buf, data = append(b.Buf, data[:room]...), data[room:]
		b.startChunk(1)
	}
	b.Buf = append(b.Buf, data...)
}

// Size returns the number of bytes in the buffer.
func (b *Buffer) Size() int { return b.fullSize + len(b.Buf) }

// Since returns what has been added since the buffer had the given size. The result may be part of
// the buffer, and is good until the next call.
func (b *Buffer) Since(size int) []byte {
	if size >= b.fullSize {
		return b.Buf[min(size-b.fullSize, len(b.Buf)):]
	}
	first, start := len(b.full), b.fullSize
	for start > size {
		first--
		start -= len(b.full[first])
	}
	return bytes.Join(slices.Concat([][]byte{b.full[first][size-start:]}, b.full[first+1:], [][]byte{b.Buf}), nil)
}

// DumpTo writes the contents to w and empties the buffer.
func (b *Buffer) DumpTo(w io.Writer) (written int, err error) {
	for i := 0; i <= len(b.full) && err == nil; i++ {
		data := b.Buf
		if i < len(b.full) {
			data = b.full[i]
		}
		if len(data) == 0 {
			continue
		}
		var n int
		if n, err = w.Write(data); n < len(data) && err == nil {
			err = io.ErrShortWrite
		}
		written += n
	}
	b.borrowed.release()
	*b = Buffer{}
	return written, err
}

// BuildBytes returns the contents and empties the buffer. If they must be copied, the copy goes to
// the one slice given as reuse if that is large enough.
func (b *Buffer) BuildBytes(reuse ...[]byte) []byte {
	out := b.Buf
	switch {
	case b.full == nil && b.borrowed == nil:
	case len(reuse) == 1 && cap(reuse[0]) >= b.Size():
		out = reuse[0][:0]
		for _, data := range b.full {
			out = append(out, data...)
		}
		out = append(out, b.Buf...)
	case b.full == nil:
		out = bytes.Clone(b.Buf)
	default:
		out = bytes.Join(append(b.full, b.Buf), nil)
	}
	b.borrowed.release()
	*b = Buffer{}
	return out
}

// ReadCloser moves the contents to a reader. Closing it lets their memory be reused.
func (b *Buffer) ReadCloser() io.ReadCloser {
	r := &reader{append(b.full, b.Buf), b.borrowed}
	*b = Buffer{}
	return r
}

type reader struct {
	unread   [][]byte
	borrowed *chunk
}

func (r *reader) Read(p []byte) (n int, err error) {
	for len(r.unread) > 0 {
		copied := copy(p[n:], r.unread[0])
		n += copied
		if r.unread[0] = r.unread[0][copied:]; len(r.unread[0]) > 0 {
			return n, nil
		}
		r.unread = r.unread[1:]
	}
	return n, io.EOF
}

func (r *reader) Close() error {
	r.borrowed.release()
	*r = reader{}
	return nil
}
