// This file writes the tables and the chart of docs/performance.md.

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/machjson/machjson/bench/harness"
)

// charted names the jobs that the chart shows, in its order.
var charted = []struct{ job, label string }{
	{"decode-struct/std", "Decode into structs"},
	{"encode-struct/std", "Encode structs"},
	{"decode-any/std", "Decode into any"},
	{"encode-any/std", "Encode any"},
	{"stream-decode/std", "Decode a stream"},
	{"stream-encode/std", "Encode a stream"},
	{"decode-struct/gen", "Decode, generated code"},
	{"encode-struct/gen", "Encode, generated code"},
	{"valid/raw", "Validate"},
	{"get/raw", "Get one value"},
	{"set/raw", "Set one value"},
	{"load/raw", "Load a tree"},
}

func publishPerformance(all []*setting) {
	main := all[0].results
	jobs := jobsOf(main.Cells)
	peers := harness.Run(nil, "go", "list", "-m", "-f", `{{if not (or .Main .Indirect .Replace)}}{{.Path}} {{.Version}}{{end}}`, "all")
	parts := map[string]string{
		"machine":  machine(main.Backend) + "\n\nVersions: " + strings.NewReplacer("github.com/", "", "\n", ", ").Replace(strings.TrimSpace(string(peers))) + ".\n",
		"jobs":     markdown(jobRows(jobs)),
		"payloads": markdown(payloadRows(jobs, "decode-struct/std", "encode-struct/std")),
		"real":     markdown(payloadRows(jobs, "decode-real/std", "encode-real/std")),
		"settings": markdown(settingRows(all[1:])),
		"least":    markdown(leastRows(main.Cells)),
	}
	for _, s := range all {
		if s.part != "" {
			parts[s.part] = markdown(jobRows(jobsOf(s.results.Cells)))
		}
	}
	for name, rows := range main.Tables {
		parts[name] = markdown(rows)
	}
	publish("performance", parts, meansChart(jobs))
}

func meansChart(jobs []job) chart {
	c, means := chart{title: "Speed over the fastest peer", remark: "The peer is whichever is fastest on each payload."}, series{}
	for _, row := range charted {
		c.rows, means.ratios = append(c.rows, row.label), append(means.ratios, jobNamed(jobs, row.job).mean)
	}
	c.panels = []panel{{"Geometric mean over the payloads", []series{means}}}
	return c
}

func named(c harness.Cell) string { return fmt.Sprintf("%.2f (%s)", c.Ratio, c.Payload) }

func jobRows(jobs []job) [][]string {
	rows := [][]string{{"Job", "Mean", "Least", "Most"}}
	for _, j := range jobs {
		rows = append(rows, []string{"`" + j.name + "`", fmt.Sprintf("**%.2f**", j.mean), named(j.worst), named(j.best)})
	}
	return rows
}

// payloadRows sets a decoding job and an encoding job side by side.
func payloadRows(jobs []job, decoding, encoding string) [][]string {
	rows := [][]string{{"Payload", "Decode", "MB/s", "Encode", "MB/s"}}
	for _, d := range jobNamed(jobs, decoding).cells {
		row := []string{d.Payload, fmt.Sprintf("%.2f", d.Ratio), d.SpeedList(), "", ""}
		for _, e := range jobNamed(jobs, encoding).cells {
			if e.Payload == d.Payload {
				row[3], row[4] = fmt.Sprintf("%.2f", e.Ratio), e.SpeedList()
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func settingRows(others []*setting) [][]string {
	rows := [][]string{{"Setting", "Mean, and least in brackets"}}
	for _, s := range others {
		if s.part != "" {
			continue
		}
		var figures []string
		for _, j := range jobsOf(s.results.Cells) {
			figures = append(figures, fmt.Sprintf("`%s` %.2f (%.2f)", j.name, j.mean, j.worst.Ratio))
		}
		rows = append(rows, []string{s.name, strings.Join(figures, ", ")})
	}
	return rows
}

func leastRows(cells []harness.Cell) [][]string {
	rows := [][]string{{"Cell", "Ratio", "MB/s"}}
	for _, c := range slices.SortedFunc(slices.Values(cells), byRatio)[:min(8, len(cells))] {
		rows = append(rows, []string{"`" + c.Job + "/" + c.Payload + "`", fmt.Sprintf("%.2f", c.Ratio), c.SpeedList()})
	}
	return rows
}
