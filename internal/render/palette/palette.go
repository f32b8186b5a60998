// Package palette reduces images to the 256 colours of a GIF. The standard
// library's fixed palettes have few of the dark, close shades that a glow is
// made of, so the colours are chosen to suit the image.
package palette

import (
	"image"
	"image/color"
	"maps"
	"slices"
)

// RGB is an opaque colour.
type RGB [3]uint8

// A cluster is colours that will share one entry of the palette.
type cluster struct {
	colors []RGB
	mean   [3]float64
	widest int     // the channel with most spread
	spread float64 // its squared error, over all pixels
}

func newCluster(colors []RGB, counts map[RGB]float64) cluster {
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

// Choose returns up to size colours, at most 256, to stand for those counted,
// and the index of the one that stands for each. It splits the cluster with the
// most error at its mean, again and again.
func Choose(counts map[RGB]float64, size int) (chosen color.Palette, indices map[RGB]uint8) {
	clusters := []cluster{newCluster(slices.Collect(maps.Keys(counts)), counts)}
	for len(clusters) < size {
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

	indices = make(map[RGB]uint8, len(counts))
	for i, c := range clusters {
		chosen = append(chosen, color.RGBA{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5), 255})
		for _, shade := range c.colors {
			indices[shade] = uint8(i)
		}
	}
	return chosen, indices
}

// Quantise reduces an opaque image to 256 colours of its own.
func Quantise(img *image.RGBA) *image.Paletted {
	counts := map[RGB]float64{}
	for pixel := range slices.Chunk(img.Pix, 4) {
		counts[RGB(pixel)]++
	}
	chosen, indices := Choose(counts, 256)
	result := image.NewPaletted(img.Rect, chosen)
	for i := range result.Pix {
		result.Pix[i] = indices[RGB(img.Pix[4*i:])]
	}
	return result
}
