// This file writes timestamps faster than package time does.

package encode

import (
	"encoding/binary"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
)

const (
	secondsPerDay = 24 * 60 * 60

	// RFC 3339 covers the years 0 to 9999.
	firstSecond, lastSecond = -62167219200, 253402300799
)

// Time appends a time.Time as its MarshalJSON would. The caller has reserved room.
func (e *State) Time(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	t := *(*time.Time)(p)
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	local := t.Unix() + int64(offset)
	if local < firstSecond || local > lastSecond || max(offset, -offset) >= secondsPerDay || offset%60 != 0 {
		return e.foreign(b, n, p)
	}
	text := (*[40]byte)(b[len(b) : len(b)+40])
	seconds := uint64(local - firstSecond)
	year, month, day := civilDate(uint32(seconds / secondsPerDay))
	clock := uint32(seconds % secondsPerDay)
	minutes := clock / 60
	text[0] = '"'
	putPairs(text[1:], "0000-00-", uint64(year/100)|uint64(year%100)<<16|uint64(month)<<40)
	putPairs(text[9:], "00T00:00", uint64(day)|uint64(minutes/60)<<24|uint64(minutes%60)<<48)
	putPairs(text[17:], `:00Z"   `, uint64(clock-60*minutes)<<8)
	nanos := uint32(t.Nanosecond())
	if nanos == 0 && offset == 0 {
		return b[:len(b)+len(`"2006-01-02T15:04:05Z"`)], nil
	}
	end := len(`"2006-01-02T15:04:05`)
	if nanos != 0 {
		high, low := nanos/1e5, nanos%1e5/10
		text[20], text[29] = '.', byte('0'+nanos%10)
		putPairs(text[21:], "00000000", uint64(high/100)|uint64(high%100)<<16|uint64(low/100)<<32|uint64(low%100)<<48)
		for end = 30; text[end-1] == '0'; {
			end--
		}
	}
	return b[:len(b)+end+putZone(text[end:], offset)], nil
}

// putZone writes the zone offset, given in seconds, and the closing quote. It returns the length.
func putZone(dst []byte, offset int) int {
	if offset == 0 {
		return copy(dst, `Z"`)
	}
	minutes := uint64(max(offset, -offset) / 60)
	putPairs(dst, `+00:00" `, minutes/60<<8|minutes%60<<32)
	if offset < 0 {
		dst[0] = '-'
	}
	return len(`+07:00"`)
}

// putPairs writes the eight bytes of pattern with numbers below 100 added in as two digits each.
// Each number lies in pairs at the byte where its digits begin.
func putPairs(dst []byte, pattern string, pairs uint64) {
	// Adding 127 to a byte sets its top bit unless it is zero, which marks where the tens belong.
	tens := pairs * 103 >> 10 & ((pairs + 0x7f*ones) & topBits >> 7 * 0xf)
	binary.LittleEndian.PutUint64(dst, binary.LittleEndian.Uint64([]byte(pattern))+tens+(pairs-10*tens)<<8)
}

// civilDate converts days since 0000-01-01 by the method of Neri and Schneider. It counts from
// March of the year -400, so that leap days come last and nothing is negative.
func civilDate(days uint32) (year, month, day uint32) {
	const daysPer400Years, daysPer4Years, januaryAndFebruary = 146097, 1461, 60
	quarterDays := 4*(days+daysPer400Years-januaryAndFebruary) + 3
	inCentury := quarterDays%daysPer400Years | 3
	year = quarterDays/daysPer400Years*100 + inCentury/daysPer4Years - 400
	monthAndDay := 2141*(inCentury%daysPer4Years/4) + 197913
	month, day = monthAndDay>>16, monthAndDay&0xffff/2141+1
	if month > 12 {
		return year + 1, month - 12, day
	}
	return year, month, day
}
