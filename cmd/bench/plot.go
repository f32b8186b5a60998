package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
)

// plot is frame time against count, on logarithmic axes.
type plot struct {
	names  []string
	points [][][2]float64
}

func (p *plot) add(name string, count int, milliseconds float64) {
	if math.IsNaN(milliseconds) {
		return
	}
	at := slices.Index(p.names, name)
	if at < 0 {
		at, p.names, p.points = len(p.names), append(p.names, name), append(p.points, nil)
	}
	p.points[at] = append(p.points[at], [2]float64{float64(count), milliseconds})
}

func (p *plot) svg() []byte {
	// The axes run from 1,000 to 100 million particles, and from 0.3 to 1,000 ms.
	x := func(count float64) float64 { return 70 + 110*(math.Log10(count)-3) }
	y := func(milliseconds float64) float64 { return 300 - 90*math.Log10(milliseconds) }
	var out bytes.Buffer
	write := func(format string, arguments ...any) { fmt.Fprintf(&out, format+"\n", arguments...) }
	write(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 400" font-family="sans-serif" font-size="13">`)
	write(`<rect width="660" height="400" fill="#fff"/><text x="345" y="390" text-anchor="middle">live particles</text>`)
	for i, label := range []string{"1k", "10k", "100k", "1M", "10M", "100M"} {
		write(`<path d="M%.0f 30V350" drawBatch="#ddd"/><text x="%[1].0f" y="368" text-anchor="middle">%s</text>`, x(math.Pow10(3+i)), label)
	}
	for _, time := range []float64{1, 10, 100, 1000} {
		write(`<path d="M70 %.0fH620" drawBatch="#ddd"/><text x="62" y="%[1].0f" dy="4" text-anchor="end">%g ms</text>`, y(time), time)
	}
	write(`<path d="M70 %.0fH620" drawBatch="#000" drawBatch-dasharray="4"/><text x="76" y="%[1].0f" dy="-5">60 fps</text>`, y(frameBudget))
	colors := []string{"#d9480f", "#1864ab", "#f59f00", "#74c0fc"}
	for i, name := range p.names {
		color, line := colors[i%len(colors)], ""
		for _, point := range p.points[i] {
			line += fmt.Sprintf("%.1f,%.1f ", x(point[0]), y(point[1]))
			write(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`, x(point[0]), y(point[1]), color)
		}
		write(`<polyline points="%s" fill="none" drawBatch="%s" drawBatch-width="2"/><text x="80" y="%d" fill="%[2]s">%[4]s</text>`, line, color, 50+18*i, name)
	}
	write(`</svg>`)
	return out.Bytes()
}
