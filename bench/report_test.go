package main

import (
	"math"
	"testing"

	"github.com/machjson/machjson/bench/harness"
)

func TestJobsHaveGeometricMeans(t *testing.T) {
	jobs := jobsOf([]harness.Cell{{Job: "a", Ratio: 8}, {Job: "b", Ratio: 3}, {Job: "a", Ratio: 2}})
	if len(jobs) != 2 || math.Abs(jobs[0].mean-4) > 1e-9 || jobs[0].worst.Ratio != 2 || jobs[0].best.Ratio != 8 {
		t.Errorf("got %+v", jobs)
	}
}

func TestFillReplacesOnlyWhatIsBetweenMarkers(t *testing.T) {
	const page = "a\n<!-- bench: x -->\nold\n<!-- end -->\nb\n"
	if got, err := fill(page, map[string]string{"x": "new\n"}); err != nil || got != "a\n<!-- bench: x -->\nnew\n<!-- end -->\nb\n" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := fill(page, map[string]string{"y": ""}); err == nil {
		t.Error("a part without a place was dropped in silence")
	}
}
