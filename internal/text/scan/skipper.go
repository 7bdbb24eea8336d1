package scan

// A Skipper finds where the values of a valid text end. It is for a reader that skips over a value
// before it goes inside, which would cost depth times size. Once that shows, the Skipper notes
// where all large containers end.
type Skipper struct {
	skipped int
	ends    map[int]int
}

// End returns the offset just past the value that starts at b[i]. b must be the same in each call.
func (s *Skipper) End(b []byte, i int) int {
	const passes = 16 // over the text, which take about as long as ContainerEnds
	if s.ends == nil && s.skipped/passes > len(b) {
		s.ends = ContainerEnds(b)
	}
	if s.ends != nil && opensContainer(b, i) {
		if end, isLarge := s.ends[i]; isLarge {
			return end
		}
	}
	end, _ := SkipLoose(b, i)
	s.skipped += end - i
	return end
}

// Nesting returns how many levels of containers the valid text b has.
func Nesting(b []byte) (deepest int) {
	depth := 0
	for i := range Punctuation(b) {
		switch b[i] {
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
		}
	}
	return deepest
}
