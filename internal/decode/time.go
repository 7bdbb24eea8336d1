// This file reads timestamps faster than package time does.

package decode

import (
	"bytes"
	"encoding/binary"
	"sync/atomic"
	"time"
)

// parseTime reads the common forms of a timestamp, "2006-01-02T15:04:05Z" with an optional fraction
// or with a zone, from a whole JSON string. It declines all else, and February 29, which needs a calendar.
func parseTime(text []byte) (t time.Time, ok bool) {
	const shortest = len(`"2006-01-02T15:04:05Z"`)
	if len(text) < shortest || text[0] != '"' {
		return t, false
	}
	zone := len(text) - len(`Z"`)
	if text[zone] != 'Z' {
		zone = len(text) - len(`+07:00"`)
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
	if zone != 20 {
		nanos, ok = parseNanos(text[20:max(zone, 20)])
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
	seconds := sinceEpoch*86400 + int64(hour*3600+minute*60+second)
	if len(text)-zone == len(`Z"`) {
		return time.Unix(seconds, int64(nanos)).UTC(), true
	}
	return inZone(seconds, int64(nanos), text[zone:])
}

// fixedZones holds the zones that are whole quarters of an hour, as they are met.
var fixedZones [2 * 24 * 4]atomic.Pointer[time.Location]

// inZone returns the time at which the clock in the zone that starts text shows the given time.
// As in package time, the local zone is preferred if it has the same offset.
func inZone(seconds, nanos int64, text []byte) (t time.Time, ok bool) {
	const quarter = 15 * 60
	digits := uint64(binary.LittleEndian.Uint32(text[1:])) | uint64(text[5])<<32
	pairs, faults := zonePattern.fit(digits)
	hours, minutes := int(pair(pairs, 0)), int(pair(pairs, 3))
	if faults != 0 || hours > 23 || minutes > 59 || minutes%15 != 0 || text[0] != '+' && text[0] != '-' {
		return t, false
	}
	offset := (hours*3600 + minutes*60) * (',' - int(text[0])) // the comma lies between the two signs
	t = time.Unix(seconds-int64(offset), nanos).Local()
	if _, local := t.Zone(); local == offset {
		return t, true
	}
	known := &fixedZones[len(fixedZones)/2+offset/quarter]
	if known.Load() == nil {
		known.Store(time.FixedZone("", offset))
	}
	return t.In(known.Load()), true
}

var daysBefore = [13]uint32{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

// A pattern describes eight bytes, of which some are digits and the others fixed.
type pattern struct {
	zeros uint64 // the bytes, if every digit is zero
	bias  uint64 // takes a byte's distance from that to 0x80 if it is too large
}

var datePattern, dayPattern, clockPattern = patternOf("0000-00-"), patternOf("00T00:00"), patternOf("00:00:00")

var zonePattern = patternOf("00:00\x00\x00\x00")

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
	return p.fit(binary.LittleEndian.Uint64(text))
}

func (p *pattern) fit(word uint64) (pairs, faults uint64) {
	digits := word ^ p.zeros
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
