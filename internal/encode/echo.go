// This file spares checking the output of a method that only returns what Marshal has given it.
//
// Most MarshalJSON methods end in a call of Marshal, so each level of such types would check all
// the levels below it once more. The method may have changed the bytes, so they cannot be trusted.
// But the encoder that wrote them still has a copy that no user's code has seen, and comparing with
// that is many times as fast as checking.

package encode

import (
	"bytes"
	"unsafe"

	"github.com/machjson/machjson/internal/text/scan"
)

const (
	// maxKnownGood is the length up to which text cannot be nested too deeply.
	maxKnownGood = 2 * scan.MaxDepth

	// strangersPerLook keeps down the cost of methods whose output is never found. After this many
	// in a row, only one in this many is looked for.
	strangersPerLook = 16
)

// noteResult records that the scratch buffer starts with b, the result of a call, if it does and
// if compacting b, under any options, would leave it as it is.
func (e *encoder) noteResult(b []byte) {
	inScratch := unsafe.SliceData(b) == unsafe.SliceData(e.scratch) // only compared
	if e.opts == Standard && inScratch && e.filledSize == 0 && len(b) <= maxKnownGood {
		e.knownGood = len(b)
	}
}

// isKnownGood reports whether text equals the result that a recently used encoder has noted.
func (e *encoder) isKnownGood(text []byte) bool {
	// Only objects and arrays cost enough to check. Text that is not compacted goes through other
	// steps, such as replacing invalid UTF-8, which may change even such a result.
	if len(text) == 0 || text[0]|0x20 != '{' || e.opts&CompactMarshaler == 0 {
		return false
	}
	e.strangers++
	if e.strangers > strangersPerLook && e.strangers%strangersPerLook != 0 {
		return false
	}
	found := isInPool(text, 2)
	if found {
		e.strangers = 0
	}
	return found
}

// isInPool compares text with the results of as many encoders as tries says, in the order in which
// the pool gives them out. An encoder that has called methods tends to come second, after the one
// that served those methods.
func isInPool(text []byte, tries int) bool {
	recent, _ := pool.Get().(*encoder)
	if recent == nil {
		return false
	}
	found := bytes.Equal(recent.scratch[:recent.knownGood], text) || tries > 1 && isInPool(text, tries-1)
	pool.Put(recent)
	return found
}
