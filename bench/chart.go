package main

import (
	"fmt"
	"math"
	"slices"
)

// A chart shows ratios as bars, against a line for the best peer.
type chart struct {
	title, remark string
	rows          []string
	panels        []panel // side by side
}

// A panel has a bar of each of its series in each row. The last series is the one that stands out.
type panel struct {
	title  string
	series []series
}

// A series has a ratio for each row. One without a name needs no legend.
type series struct {
	name   string
	ratios []float64
}

func (c chart) svg() (svg []byte) {
	const width, left, gap, top, rowHeight, barsHeight, bottom = 720, 180, 50, 100, 30, 24, 34
	height, panelWidth, most := top+rowHeight*len(c.rows)+bottom, (width-left)/len(c.panels), 1.0
	for _, p := range c.panels {
		for _, s := range p.series {
			most = max(most, math.Ceil(slices.Max(s.ratios)))
		}
	}
	length := func(ratio float64) int { return int(math.Round(ratio / most * float64(panelWidth-gap))) }

	add := func(format string, args ...any) { svg = fmt.Appendf(svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328" role="img">`, width, height)
	add(`<title>%s</title>`, c.title)
	add(`<rect width="100%%" height="100%%" rx="6" fill="#fff"/>`)
	add(`<text x="16" y="26" font-size="16" font-weight="bold">%s</text>`, c.title)
	add(`<text x="16" y="45" fill="#59636e">%s</text>`, c.remark)
	for row, name := range c.rows {
		add(`<text x="%d" y="%d" text-anchor="end">%s</text>`, left-10, top+row*rowHeight+17, name)
	}
	for n, p := range c.panels {
		x, barHeight := left+n*panelWidth, barsHeight/len(p.series)
		add(`<text x="%d" y="%d" font-weight="bold">%s</text>`, x, top-10, p.title)
		for i, s := range p.series {
			colour, weight := "#a8c3e6", "normal"
			if i == len(p.series)-1 {
				colour, weight = "#2f6fbd", "bold"
			}
			if n == 0 && s.name != "" {
				add(`<rect x="%d" y="55" width="12" height="12" fill="%s"/><text x="%d" y="66">%s</text>`, 16+100*i, colour, 34+100*i, s.name)
			}
			for row, ratio := range s.ratios {
				y := top + row*rowHeight + i*barHeight
				add(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, length(ratio), barHeight, colour)
				add(`<text x="%d" y="%d" font-size="12" font-weight="%s">%.1f×</text>`, x+length(max(ratio, 1))+4, y+barHeight/2+4, weight, ratio)
			}
		}
		add(`<path d="M%d %dV%d" stroke="#1f2328" stroke-dasharray="3 3"/>`, x+length(1), top-4, height-bottom)
		add(`<text x="%d" y="%d" text-anchor="middle" fill="#59636e">1× (the peer)</text>`, x+length(1), height-bottom+18)
	}
	add(`</svg>`)
	return svg
}
