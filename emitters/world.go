package emitters

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// SetWind sets the wind, which it copies. Gusts go on without a jump.
func (s *System) SetWind(wind particles.Wind) error { return s.engine.World.SetWind(wind) }

// Wind returns what SetWind was given.
func (s *System) Wind() particles.Wind {
	wind := s.engine.World.Wind
	wind.Zones = slices.Clone(wind.Zones)
	return wind
}

// WindAt is the wind that a particle at a position in the world feels, gusts
// and zones included, in px/s. It is zero at a position that is not finite.
func (s *System) WindAt(x, y float64) particles.Vec2 {
	if math.IsNaN(x+y) || math.IsInf(x+y, 0) {
		return particles.Vec2{}
	}
	return s.engine.World.WindAt(x, y)
}

// SetAttractors replaces the attractors, which it copies. To move one, call it
// again; it does not allocate.
func (s *System) SetAttractors(attractors ...particles.Attractor) error {
	return s.engine.World.SetAttractors(attractors)
}

// SetColliders sets where the shapes that particles meet come from. Nil is none.
// A shape that moves up to 256 pixels in a tick pushes particles; a longer move
// is a jump.
func (s *System) SetColliders(source particles.ColliderSource) { s.engine.World.Source = source }

// SetGround puts a floor at a z, for top-down games. Layers with a collision
// response land on it, and layers with Softness fade into it. math.Inf(-1),
// which is how a system starts, is no ground.
func (s *System) SetGround(z float64) error { return s.engine.World.SetGround(z) }

// A Hit is a particle's impact, absorption or death, from a layer that reports it.
type Hit struct {
	particles.Hit
	// Emitter is the particle's. It may be stale by now.
	Emitter Emitter
}

// Hits returns the hits that the latest update received, which are valid
// until the next. They come one tick late, or with WebGPU in a browser up to
// eight, in order of tick, emitter, layer and birth. When the automatic choice
// has pools on two backends, a tick's hits from the CPU come first.
func (s *System) Hits() []Hit { return s.hits }

func (s *System) takeHits() {
	s.engine.CollectHits(false)
	s.hits = s.hits[:0]
	for _, hit := range s.engine.Hits.Arrived {
		taken := Hit{Hit: hit.Hit}
		if n := s.ownerOf(hit.Instance()); n != nil {
			taken.Emitter = Emitter{n.handle(s)}
		}
		s.hits = append(s.hits, taken)
	}
	s.engine.Hits.Arrived = s.engine.Hits.Arrived[:0]
}

// Depth is the height of the scenery, which layers with Softness fade into and
// pass behind.
type Depth struct {
	// Image has the surface's z in its red channel. Where it is less than half
	// opaque there is no surface. It has up to 8,192 pixels a side.
	Image image.Image
	// GeoM places the image in the world. The zero value puts it at the origin.
	GeoM ebiten.GeoM
	// Low is the z that black stands for, in pixels.
	Low float64
	// High is the z that full red stands for, in pixels.
	High float64
}

// depthMap is a Depth whose pixels are read when first drawn.
type depthMap struct {
	Depth
	fromWorld geom.Affine
	pixels    *image.RGBA
}

// SetDepth sets the scenery's depth, or with nil takes it away. An image's
// pixels are read once: giving the same image again only moves it.
func (s *System) SetDepth(depth *Depth) error {
	if depth == nil {
		s.depth = depthMap{}
		return nil
	}
	const largestSide = 8192
	value := reflect.ValueOf(depth.Image)
	if !value.IsValid() || (value.Kind() == reflect.Pointer && value.IsNil()) {
		return &particles.FieldError{Field: "depth.image", Reason: "is nil"}
	}
	size, err := sizeOf(depth.Image)
	if err != nil {
		return &particles.FieldError{Field: "depth.image", Reason: err.Error()}
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > largestSide {
		return &particles.FieldError{Field: "depth.image", Reason: "must have from 1 to 8192 pixels a side"}
	}
	fromWorld := affineOf(depth.GeoM).Inverse()
	if !fromWorld.Within(largestScale, math.MaxFloat32) {
		return &particles.FieldError{Field: "depth.geoM", Reason: "is not finite, or flattens the image"}
	}
	if err := cmp.Or(world.Numbers("depth.low", depth.Low), world.Numbers("depth.high", depth.High)); err != nil {
		return err
	}
	if value.Kind() != reflect.Pointer || depth.Image != s.depth.Image {
		s.depth.pixels = nil
	}
	s.depth.Depth, s.depth.fromWorld = *depth, fromWorld
	return nil
}

// sizeOf fails for an image that panics when it is measured, as a disposed one does.
func sizeOf(img image.Image) (size image.Point, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot be measured: %v", cause)
		}
	}()
	return img.Bounds().Size(), nil
}

// read gets the pixels, unless that is done. Until it succeeds, there is no depth.
func (d *depthMap) read() (err error) {
	if d.pixels == nil && d.Image != nil {
		if d.pixels, err = atlas.Read(d.Image); err != nil {
			return fmt.Errorf("the depth image is left out: %w", err)
		}
	}
	return nil
}

func affineOf(g ebiten.GeoM) geom.Affine {
	return geom.Affine{A: g.Element(0, 0), B: g.Element(0, 1), X: g.Element(0, 2), C: g.Element(1, 0), D: g.Element(1, 1), Y: g.Element(1, 2)}
}

func geoMOf(t geom.Affine) (g ebiten.GeoM) {
	for i, element := range [...]float64{t.A, t.B, t.X, t.C, t.D, t.Y} {
		g.SetElement(i/3, i%3, element)
	}
	return g
}
