package main

import (
	"strings"
	"testing"

	"github.com/machjson/machjson/bench/harness"
)

func TestLeadIsOverTheFastestPeerAndNotOverOurselves(t *testing.T) {
	times := harness.Times{"std": {80, 80, 80}, "sonic": {20, 40, 900}, byImport: {10, 20, 20}, wholeProgram: {5, 10, 10}}
	for entrant, want := range map[string]float64{byImport: 2, wholeProgram: 4} {
		var c harness.Cell
		if c.Score(againstPeers(times, entrant), entrant, 1); c.Ratio != want {
			t.Errorf("%s: got %v, want %v", entrant, c.Ratio, want)
		}
	}
}

func TestServiceRowsPairTheJobsAndEndWithTheirMeans(t *testing.T) {
	var cells []harness.Cell
	for i, ratio := range []float64{1, 2, 3, 5, 4, 8, 3, 5} {
		cells = append(cells, harness.Cell{Job: "wxyz"[i%4:][:1], Ratio: ratio})
	}
	table, c := serviceFigures(jobsOf(cells), []harness.Document{{Name: "a", Size: 1500}, {Name: "b", Size: 100}})
	const want = `| Document | KB | w | x | y | z |
|---|---|---|---|---|---|
| a | 1.5 | 1.00 | **2.00** | 3.00 | **5.00** |
| b | 0.1 | 4.00 | **8.00** | 3.00 | **5.00** |
| Mean |  | 2.00 | **4.00** | 3.00 | **5.00** |
`
	if got := markdown(table); got != want {
		t.Errorf("got\n%s", got)
	}
	if svg := string(c.svg()); strings.Count(svg, "×</text>") != 12 || strings.Count(svg, "Whole program") != 1 {
		t.Errorf("the chart must have 12 bars and one legend:\n%s", svg)
	}
}
