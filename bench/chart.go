package main

import (
	"fmt"
	"math"
	"slices"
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

// chart draws a bar for each job's mean, against a line for the best peer.
func chart(jobs []job) []byte {
	const width, left, right, top, row, bottom = 720, 190, 50, 62, 26, 34
	height := top + row*len(charted) + bottom
	means := make([]float64, len(charted))
	for i, c := range charted {
		means[i] = jobs[slices.IndexFunc(jobs, func(j job) bool { return j.name == c.job })].mean
	}
	most := math.Ceil(slices.Max(means))
	x := func(ratio float64) float64 { return left + ratio/most*(width-left-right) }

	var svg []byte
	add := func(format string, args ...any) { svg = fmt.Appendf(svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328" role="img">`, width, height)
	add(`<title>machjson's speed over that of the fastest peer, by job</title>`)
	add(`<rect width="100%%" height="100%%" rx="6" fill="#fff"/>`)
	add(`<text x="16" y="26" font-size="16" font-weight="bold">Speed over the fastest peer</text>`)
	add(`<text x="16" y="45" fill="#59636e">Geometric mean over the payloads. The peer is whichever is fastest on each.</text>`)
	for ratio := 1.0; ratio <= most; ratio++ {
		add(`<path d="M%.1f %dV%d" stroke="#d8dee4"/>`, x(ratio), top-4, height-bottom)
		label := fmt.Sprintf("%.0f×", ratio)
		if ratio == 1 {
			label += " (the peer)"
		}
		add(`<text x="%.1f" y="%d" text-anchor="middle" fill="#59636e">%s</text>`, x(ratio), height-bottom+18, label)
	}
	for i, c := range charted {
		y := top + i*row
		add(`<text x="%d" y="%d" text-anchor="end">%s</text>`, left-10, y+14, c.label)
		add(`<rect x="%d" y="%d" width="%.1f" height="18" fill="#2f6fbd"/>`, left, y, x(means[i])-left)
		add(`<text x="%.1f" y="%d" font-weight="bold">%.1f×</text>`, x(means[i])+6, y+14, means[i])
	}
	add(`<path d="M%.1f %dV%d" stroke="#1f2328" stroke-dasharray="3 3"/>`, x(1), top-4, height-bottom)
	add(`</svg>`)
	return svg
}
