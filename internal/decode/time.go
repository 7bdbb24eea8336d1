package decode

import "time"

// parseUTC reads the most common form of a timestamp, "2006-01-02T15:04:05Z"
// with an optional fraction, from a whole JSON string. It declines all else,
// and February 29, which needs a calendar.
func parseUTC(text []byte) (t time.Time, ok bool) {
	const shortest = len(`"2006-01-02T15:04:05Z"`)
	last := len(text) - 2
	if len(text) < shortest || text[0] != '"' || text[last] != 'Z' ||
		text[5] != '-' || text[8] != '-' || text[11] != 'T' || text[14] != ':' || text[17] != ':' {
		return t, false
	}
	valid := true
	pair := func(i int) int {
		high, low := text[i]-'0', text[i+1]-'0'
		valid = valid && high <= 9 && low <= 9
		return int(high)*10 + int(low)
	}
	year, month, day := pair(1)*100+pair(3), pair(6), pair(9)
	hour, minute, second := pair(12), pair(15), pair(18)
	nanos, fits := parseNanos(text[20:last])
	if !valid || !fits || month < 1 || month > 12 || day < 1 || day > int(daysIn[month]) || hour > 23 || minute > 59 || second > 59 {
		return t, false
	}
	return time.Date(year, time.Month(month), day, hour, minute, second, nanos, time.UTC), true
}

var daysIn = [13]uint8{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

func parseNanos(fraction []byte) (nanos int, ok bool) {
	if len(fraction) == 0 {
		return 0, true
	}
	if fraction[0] != '.' || len(fraction) == 1 || len(fraction) > 10 {
		return 0, false
	}
	for i := 1; i < 10; i++ {
		nanos *= 10
		if i < len(fraction) {
			if fraction[i]-'0' > 9 {
				return 0, false
			}
			nanos += int(fraction[i] - '0')
		}
	}
	return nanos, true
}
