// This file hands out short elements as an array of their own, since a call for each would cost more than decoding it.

package walk

import (
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/text/scan"
)

// maxRun bounds the text of a run.
const maxRun = 4 << 10

// TryRun offers up to count elements of the innermost array, which lie before the offset end, to take
// as the text of an array. If that returns true it passes them. Either way it returns where they end.
// It reads nothing, and must be called after an element.
func (w *Walker) TryRun(count int, end int64, take func(array []byte) bool) (runEnd int64) {
	text := w.Stream.Buffered()
	text = text[:max(0, min(int64(len(text)), maxRun, end-w.Stream.Offset()))]
	length, n := wholeElements(text, count)
	if n == 0 || w.Depth() > decode.MaxOutside {
		return w.Stream.Offset()
	}
	runEnd, array := w.Stream.Offset()+int64(length), text[scan.SkipSpace(text, 0):length+1]
	if w.Stream.MaxValue > 0 && len(array) > w.Stream.MaxValue || !w.AnyBytes && !scan.ValidUTF8(array) {
		return runEnd
	}
	after := text[length]
	array[0], text[length] = '[', ']'
	done := len(array) > len("[]") && take(array)
	array[0], text[length] = ',', after
	if done {
		w.Stream.Consume(length)
		w.open[len(w.open)-1].index += n
	}
	return runEnd
}
