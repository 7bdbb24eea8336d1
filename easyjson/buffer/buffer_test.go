package buffer

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

// fill writes in every way there is, and returns what it wrote.
func fill(b *Buffer, r *rand.Rand) (want []byte) {
	for range r.IntN(12) {
		data := bytes.Repeat([]byte{byte(r.Int())}, r.IntN(1<<r.IntN(17)))
		switch r.IntN(5) {
		case 0:
			b.AppendBytes(data)
		case 1:
			b.AppendString(string(data))
		case 2:
			data = []byte{'x'}
			b.AppendByte('x')
		case 3:
			b.Buf = append(b.Buf, data...)
		default:
			b.EnsureSpace(len(data))
			b.Buf = b.Buf[:len(b.Buf)+copy(b.Buf[len(b.Buf):cap(b.Buf)], data)]
		}
		want = append(want, data...)
	}
	return want
}

func TestContentsSurviveReuseOfChunks(t *testing.T) {
	defer Init(config)
	drains := []func(*Buffer) []byte{
		func(b *Buffer) []byte { return b.BuildBytes() },
		func(b *Buffer) []byte { return b.BuildBytes(make([]byte, 3, 4000)) },
		func(b *Buffer) []byte {
			var out bytes.Buffer
			n, _ := b.DumpTo(&out)
			return out.Bytes()[:n]
		},
		func(b *Buffer) []byte {
			r := b.ReadCloser()
			out, err := io.ReadAll(iotest.HalfReader(r))
			if errors.Join(err, r.Close(), r.Close()) != nil {
				return nil
			}
			return out
		},
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, cfg := range []PoolConfig{config, {}, {StartSize: 3, PooledSize: 5, MaxSize: 1000}} {
		Init(cfg)
		var b Buffer
		var got, want [][]byte
		for i := range 100 {
			want = append(want, fill(&b, r))
			size := b.Size()
			if from := r.IntN(size + 1); !bytes.Equal(b.Since(from), want[i][from:]) {
				t.Fatalf("%+v: the bytes since %d of %d differ", cfg, from, size)
			}
			if got = append(got, drains[i%len(drains)](&b)); size != len(want[i]) || b.Size() != 0 {
				t.Fatalf("%+v: the size is %d, then %d; want %d", cfg, size, b.Size(), len(want[i]))
			}
		}
		for i := range want {
			if !bytes.Equal(got[i], want[i]) {
				t.Fatalf("%+v: result %d differs", cfg, i)
			}
		}
	}
}

func TestDumpToReportsAFailedWrite(t *testing.T) {
	var b Buffer
	b.AppendString("text")
	r, w := io.Pipe()
	_ = r.Close()
	if n, err := b.DumpTo(w); n != 0 || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %d, %v", n, err)
	}
}
