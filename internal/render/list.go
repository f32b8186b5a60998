// Package render plans a frame: it puts what is to be drawn in an order that needs
// few draw calls, chooses how each pool reaches the target, and gathers all that is
// needed from the GPU into one request. Packages screen and software carry the plan
// out, on an Ebitengine image and on an ordinary one.
//
// A pool takes one of two routes. As quads, the host makes each particle's
// vertices. As an overlay, the GPU backend rasterises a run of pools, and the
// tiles that it lit are carried to the target.
package render

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/particles"
)

// Entry is one thing to draw: a pool, or one of the game's sprites.
type Entry struct {
	backend.Item
	// Backend holds the pool. It is nil for a sprite.
	Backend backend.Backend
	// Sprite is the caller's own number for a sprite.
	Sprite int
	// Area is the part of the target that the entry's bounds cover. It is empty only
	// if culling is off.
	Area image.Rectangle
	// Seen is about what fraction of the pool's particles are on the target, and Fill how
	// many pixels of it their quads add up to. Only pools on the GPU need them.
	Seen, Fill float32
	// Haze is the most pixels by which the pool shifts what is behind it. It is zero
	// unless the pool is a heat haze.
	Haze float32
	// Uniforms are the emitter's, for a layer with its own shader.
	Uniforms []particles.Uniform
	// Art is set if the pool is pixel art.
	Art Art
	// Leading says that the pool is the first layer of its effect.
	Leading bool
	// Lit says that the light falls on the entry.
	Lit bool
	// These say that a lit pool may go under, or over, its neighbours' unlit particles.
	sinks, rises bool
	// Follows says that the quads drawn before this pool's are of the entry before it in
	// the list. The plan sets it.
	Follows bool
	Gas     GasItem
}

// Target is what all the entries of a drawing share. Its corner is at zero.
type Target struct {
	Size  image.Point
	Depth *image.RGBA // or nil
	// Unculled says that entries may draw outside their areas.
	Unculled bool
	// SourceSize holds any source of glow or light that a drawing through this camera has.
	SourceSize image.Point
}

func (t *Target) bounds() image.Rectangle { return image.Rectangle{Max: t.Size} }

// touched is the pixels that an entry's bounds say it writes or, as a haze, reads.
func (t *Target) touched(e *Entry) image.Rectangle {
	if e.Haze == 0 || e.Area.Empty() {
		return e.Area
	}
	return e.Area.Inset(-int(e.Haze) - 3).Intersect(t.bounds())
}

// Stats counts what drawing has cost.
type Stats struct {
	DrawCalls, Waits, ReadbackPixels int
}

// Sides is the four one-pixel edges of an area.
func Sides(area image.Rectangle) [4]image.Rectangle {
	sides := [4]image.Rectangle{area, area, area, area}
	sides[0].Max.X, sides[1].Min.X = area.Min.X+1, area.Max.X-1
	sides[2].Max.Y, sides[3].Min.Y = area.Min.Y+1, area.Max.Y-1
	return sides
}

// resized returns a slice of a length, in the memory of s if that is enough. Its
// contents are undefined.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
