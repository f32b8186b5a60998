package effect

import (
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// eachPixel says that the layer's counts are of whole images.
func (l *Layer) eachPixel() bool { return l.Shape.Kind == particles.ShapeImage && l.Shape.EachPixel }

// BirthsPerCount is the births that 1 stands for in a burst that the game asks for.
// The layer's own rates and bursts have been multiplied by it.
func (l *Layer) BirthsPerCount() int {
	if l.Rules.Shape == kernel.ShapePixels {
		return int(l.Rules.PointCount)
	}
	return 1
}

// countInPixels follows the reading of an image's points.
func (l *Layer) countInPixels() {
	if !l.eachPixel() {
		return
	}
	l.Rules.Shape = kernel.ShapePixels
	pixels := l.BirthsPerCount()
	l.Rate, l.RatePerPixel, l.Bursts = l.Rate*float64(pixels), l.RatePerPixel*float64(pixels), slices.Clone(l.Bursts)
	for i := range l.Bursts {
		l.Bursts[i].Count = min(l.Bursts[i].Count, particles.MaxCapacity/pixels) * pixels
	}
}

// checkPixels refuses more opaque pixels than can each have a birth.
func (l *Layer) checkPixels(opaque int) error {
	if l.eachPixel() && opaque > particles.MaxShapePixels {
		return fmt.Errorf("has %d pixels that are at least half opaque, but the limit for eachPixel is %d", opaque, particles.MaxShapePixels)
	}
	return nil
}
