package main

import (
	"image"
	"image/color"
	"maps"
	"slices"
)

// The standard library's fixed palettes have few of the dark, close shades that
// a glow is made of, so each frame of a GIF gets its own.

type rgb [3]uint8

// A cluster is colours that will share one entry of the palette.
type cluster struct {
	colors []rgb
	mean   [3]float64
	widest int     // the channel with most spread
	spread float64 // its squared error, over all pixels
}

func newCluster(colors []rgb, counts map[rgb]float64) cluster {
	c := cluster{colors: colors}
	var total float64
	var squares [3]float64
	for _, shade := range colors {
		count := counts[shade]
		total += count
		for i, value := range shade {
			c.mean[i] += count * float64(value)
			squares[i] += count * float64(value) * float64(value)
		}
	}
	for i := range c.mean {
		c.mean[i] /= total
		if spread := squares[i] - total*c.mean[i]*c.mean[i]; spread > c.spread && len(colors) > 1 {
			c.widest, c.spread = i, spread
		}
	}
	return c
}

// quantise reduces an opaque image to 256 colours, by splitting the cluster
// with the most error at its mean, again and again.
func quantise(img *image.RGBA) *image.Paletted {
	counts := map[rgb]float64{}
	for pixel := range slices.Chunk(img.Pix, 4) {
		counts[rgb(pixel)]++
	}
	clusters := []cluster{newCluster(slices.Collect(maps.Keys(counts)), counts)}
	for len(clusters) < 256 {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].spread > worst.spread {
				worst = &clusters[i]
			}
		}
		if worst.spread == 0 {
			break
		}
		colors, lower := worst.colors, 0
		for i, shade := range colors {
			if float64(shade[worst.widest]) < worst.mean[worst.widest] {
				colors[lower], colors[i] = shade, colors[lower]
				lower++
			}
		}
		*worst = newCluster(colors[:lower], counts)
		clusters = append(clusters, newCluster(colors[lower:], counts))
	}

	result, entries := image.NewPaletted(img.Rect, nil), make(map[rgb]uint8, len(counts))
	for i, c := range clusters {
		result.Palette = append(result.Palette, color.RGBA{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5), 255})
		for _, shade := range c.colors {
			entries[shade] = uint8(i)
		}
	}
	for i := range result.Pix {
		result.Pix[i] = entries[rgb(img.Pix[4*i:])]
	}
	return result
}
