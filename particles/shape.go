package particles

import (
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Limits on shapes. A value past one is refused with a [FieldError].
const (
	// MaxShapePixels is the most opaque pixels in the image of a shape with EachPixel.
	MaxShapePixels = 1 << 18
	// MaxPathPoints is the most points in an emitter's path.
	MaxPathPoints = 1024
)

// The kernel can search a path of MaxPathPoints.
const _ = uint32(kernel.MaxSegments - MaxPathPoints)

// birthsPerCount is the most births that 1 can stand for in a layer's counts. Which
// pixels are opaque is not known until a system reads them.
func birthsPerCount(l *Layer) float64 {
	if l.Shape.Kind != ShapeImage || !l.Shape.EachPixel || l.Shape.Image == nil || checkImage(l.Shape.Image) != nil {
		return 1
	}
	size := fields.BoundsOf(l.Shape.Image).Size()
	return float64(min(size.X*size.Y, MaxShapePixels))
}

func checkOrderedShape(l *Layer) error {
	switch {
	case l.Shape.Kind == ShapeImage && l.Shape.EachPixel && (l.Parent != nil || l.Swarm != nil):
		return invalid("shape.eachPixel", "is for neither a sub-emitter nor a swarm")
	case l.Shape.Kind == ShapePath && l.EndRadius != nil:
		return invalid("endRadius", "is not for a path")
	}
	return nil
}
