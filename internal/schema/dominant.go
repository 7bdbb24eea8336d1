package schema

// A Claim is one field's bid for a JSON name.
type Claim struct {
	Name   string
	Depth  int  // grows with each level of embedding
	Tagged bool // the name comes from a tag
}

// rank is lower for the stronger claim.
func (c Claim) rank() int {
	if c.Tagged {
		return 2 * c.Depth
	}
	return 2*c.Depth + 1
}

// Dominant returns the candidates that win their names, in their given order. The shallowest
// claim wins, then a tagged one; if that leaves a tie, nobody gets the name.
func Dominant[T any](candidates []T, claimOf func(T) Claim) []T {
	type contest struct{ bestRank, holders int }
	contests := make(map[string]contest, len(candidates))
	for _, c := range candidates {
		claim := claimOf(c)
		switch best, ok := contests[claim.Name]; {
		case !ok || claim.rank() < best.bestRank:
			contests[claim.Name] = contest{claim.rank(), 1}
		case claim.rank() == best.bestRank:
			contests[claim.Name] = contest{best.bestRank, best.holders + 1}
		}
	}
	winners := make([]T, 0, len(contests))
	for _, c := range candidates {
		if claim := claimOf(c); contests[claim.Name] == (contest{claim.rank(), 1}) {
			winners = append(winners, c)
		}
	}
	return winners
}
