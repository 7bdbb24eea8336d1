package encode

import (
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/plan/encplan"
)

const (
	secondsPerDay = 24 * 60 * 60

	// RFC 3339 covers the years 0 to 9999.
	firstSecond, lastSecond = -62167219200, 253402300799
)

// time appends a time.Time as its MarshalJSON would. The caller has reserved room.
func (e *encoder) time(b []byte, n *encplan.Node, p unsafe.Pointer) ([]byte, error) {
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
	copy(text[:], `"0000-00-00T00:00:00.`)
	seconds := uint64(local - firstSecond)
	year, month, day := civilDate(uint32(seconds / secondsPerDay))
	clock := uint32(seconds % secondsPerDay)
	putPair(text[1:], year/100)
	putPair(text[3:], year%100)
	putPair(text[6:], month)
	putPair(text[9:], day)
	putPair(text[12:], clock/3600)
	putPair(text[15:], clock/60%60)
	putPair(text[18:], clock%60)
	end := 20
	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		putPair(text[21:], nanos/1e7)
		putPair(text[23:], nanos/1e5%100)
		putPair(text[25:], nanos/1e3%100)
		putPair(text[27:], nanos/10%100)
		text[29] = byte('0' + nanos%10)
		for end = 30; text[end-1] == '0'; {
			end--
		}
	}
	return appendZone(b[:len(b)+end], offset), nil
}

// appendZone appends the zone offset, given in seconds, and the closing quote.
func appendZone(b []byte, offset int) []byte {
	if offset == 0 {
		return append(b, `Z"`...)
	}
	b = append(b, `+00:00"`...)
	zone := b[len(b)-7:]
	if offset < 0 {
		zone[0], offset = '-', -offset
	}
	putPair(zone[1:], uint32(offset)/3600)
	putPair(zone[4:], uint32(offset)/60%60)
	return b
}

func putPair(dst []byte, v uint32) {
	tens := v * 103 >> 10
	dst[1], dst[0] = byte('0'+v-10*tens), byte('0'+tens)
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
