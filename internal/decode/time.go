// This file reads timestamps faster than package time does.

package decode

import (
	"bytes"
	"encoding/binary"
	"time"
)

// parseUTC reads the most common form of a timestamp, "2006-01-02T15:04:05Z"
// with an optional fraction, from a whole JSON string. It declines all else,
// and February 29, which needs a calendar.
func parseUTC(text []byte) (t time.Time, ok bool) {
	const shortest = len(`"2006-01-02T15:04:05Z"`)
	if len(text) < shortest || text[0] != '"' || text[len(text)-2] != 'Z' {
		return t, false
	}
	head := (*[shortest]byte)(text)
	date, dateFaults := datePattern.read(head[1:])
	days, dayFaults := dayPattern.read(head[9:])
	clock, clockFaults := clockPattern.read(head[12:])
	year, month, day := pair(date, 0)*100+pair(date, 2), pair(date, 5), pair(days, 0)
	hour, minute, second := pair(clock, 0), pair(clock, 3), pair(clock, 6)
	if dateFaults|dayFaults|clockFaults != 0 || month-1 >= 12 || hour > 23 || minute > 59 || second > 59 ||
		day-1 >= daysBefore[month]-daysBefore[month-1] {
		return t, false
	}
	var nanos uint32
	if len(text) > shortest {
		nanos, ok = parseNanos(text[20 : len(text)-2])
		if !ok {
			return t, false
		}
	}
	// Years count from 400 before the era, so that all is positive. The leap day ends February.
	leapYears := year + 400
	if month <= 2 {
		leapYears--
	}
	const daysToEpoch = 865_625
	sinceEpoch := int64((year+400)*365+leapYears/4-leapYears/100+leapYears/400+daysBefore[month-1]+day) - daysToEpoch
	return time.Unix(sinceEpoch*86400+int64(hour*3600+minute*60+second), int64(nanos)).UTC(), true
}

var daysBefore = [13]uint32{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

// A pattern describes eight bytes, of which some are digits and the others fixed.
type pattern struct {
	zeros uint64 // the bytes, if every digit is zero
	bias  uint64 // takes a byte's distance from that to 0x80 if it is too large
}

var datePattern, dayPattern, clockPattern = patternOf("0000-00-"), patternOf("00T00:00"), patternOf("00:00:00")

func patternOf(zeros string) pattern {
	var bias [8]byte
	for i := range bias {
		bias[i] = 0x7F
		if zeros[i] == '0' {
			bias[i] -= 9
		}
	}
	return pattern{binary.LittleEndian.Uint64([]byte(zeros)), binary.LittleEndian.Uint64(bias[:])}
}

// read returns, in each byte of pairs, the number that the text spells there and in the next.
// faults is zero if the text fits the pattern.
func (p *pattern) read(text []byte) (pairs, faults uint64) {
	digits := binary.LittleEndian.Uint64(text) ^ p.zeros
	return digits*10 + digits>>8, (digits + p.bias | digits) & highBits
}

func pair(pairs uint64, at int) uint32 { return uint32(byte(pairs >> (8 * at))) }

// nanosPerUnit is what the last digit of a fraction counts, by the number of digits less one.
var nanosPerUnit = [...]uint32{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1}

func parseNanos(fraction []byte) (nanos uint32, ok bool) {
	if len(fraction) < 2 || len(fraction)-2 >= len(nanosPerUnit) || fraction[0] != '.' {
		return 0, false
	}
	for _, c := range fraction[1:] {
		if c-'0' > 9 {
			return 0, false
		}
		nanos = nanos*10 + uint32(c-'0')
	}
	return nanos * nanosPerUnit[len(fraction)-2], true
}

// isStrictRFC3339 reports whether a JSON string has the shape that encoding/json/v2 demands of a
// time, beyond what package time checks: two digits for the hour, a point before the fraction, and
// a zone within a day.
func isStrictRFC3339(text []byte) bool {
	const shortest = len(`"2006-01-02T15:04:05+07:00"`)
	if len(text) < shortest || text[0] != '"' || text[14] != ':' || text[20] == ',' || bytes.IndexByte(text, '\\') >= 0 {
		return false
	}
	zone := string(text[len(text)-len(`07:00"`) : len(text)-1])
	return zone[:2] < "24" && zone[2] == ':' && zone[3:] < "60"
}
