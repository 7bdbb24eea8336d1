package stdlib

import "github.com/machjson/machjson/internal/schema/dialect"

// A ReadBuffer works out how large and how full the buffer of encoding/json's Decoder would be. The
// offsets count from the start of the stream.
type ReadBuffer struct {
	Capacity int
	Consumed int64 // the offset of the first byte that encoding/json has not consumed
	Total    int64 // that of the end of what has been read
	first    int64 // that of the buffer's first byte
}

// NextReadSize returns the room that encoding/json would have once it has dropped what it consumed,
// and perhaps enlarged its buffer. The numbers are its own; a test compares the two read by read.
func (b *ReadBuffer) NextReadSize(streams dialect.Streams) int {
	unread := int(b.Total - b.Consumed)
	if streams.SmallReads {
		const firstSize, steadySize = 64, 4096
		b.Capacity = max(b.Capacity, firstSize)
		streamIsLong := 2*b.Capacity <= steadySize && int64(b.Capacity) < b.Consumed/2
		valueIsLong := b.Consumed == b.first && unread >= 3*b.Capacity/4
		if streamIsLong || valueIsLong {
			b.Capacity *= 2
		}
	} else if leastRead := 512; b.Capacity-unread < leastRead {
		b.Capacity = 2*b.Capacity + leastRead
	}
	b.first = b.Consumed
	return b.Capacity - unread
}
