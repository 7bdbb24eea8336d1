package harness

import (
	"testing"
	"time"
)

func TestSpeedsAgreeWithTheRatio(t *testing.T) {
	// By their own medians the close peer would be ahead, though it loses most rounds.
	times := Times{"ours": {10, 40, 50}, "close": {20, 20, 100}, "far": {80, 320, 400}}
	var c Cell
	if c.Score(times, "ours", 4); c.Ratio != 2 || c.SpeedList() != "ours 100, close 50, far 12" {
		t.Errorf("got %v and %s", c.Ratio, c.SpeedList())
	}
}

func TestEachTurnHasAboutTheSameLength(t *testing.T) {
	lastRuns := map[time.Duration]int{}
	costing := func(each time.Duration) Runner {
		return func(runs int) time.Duration {
			lastRuns[each] = runs
			return time.Duration(runs) * each
		}
	}
	times := Race(map[string]Runner{"quick": costing(10), "slow": costing(5000)}, 3, 1000)
	if len(times["quick"]) != 3 || times["quick"][0] != 10 || times["slow"][2] != 5000 || lastRuns[10] != 100 || lastRuns[5000] != 1 {
		t.Errorf("got %v, with the runs %v", times, lastRuns)
	}
}
