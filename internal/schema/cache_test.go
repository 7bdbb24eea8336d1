package schema

import (
	"reflect"
	"sync"
	"testing"

	"github.com/machjson/machjson/internal/schema/dialect"
)

func TestRacingCallersGetOneEntryForAType(t *testing.T) {
	s := &Schema{Table: dialect.Linked}
	var seen [4][300]*Type
	var wg sync.WaitGroup
	for i := range seen {
		wg.Go(func() {
			for n := range seen[i] {
				seen[i][n] = s.Of(reflect.ArrayOf(n, reflect.TypeFor[byte]()))
			}
		})
	}
	wg.Wait()
	for n, entry := range seen[0] {
		if entry.Go.Len() != n || entry != seen[1][n] || entry != seen[2][n] || entry != seen[3][n] {
			t.Errorf("the entries for %d elements differ, or are those of %v", n, entry.Go)
		}
	}
}
