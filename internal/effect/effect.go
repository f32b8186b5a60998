// Package effect compiles effects into the tables that the kernel reads, and
// caches them.
package effect

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Compiled is a validated effect in the form that the kernel reads. It is shared
// by all that play it with the same capacities.
type Compiled struct {
	// Source is a copy of the effect as it was given.
	Source *particles.Effect
	// Original has the capacities that follow from Source. It is this one, unless
	// this came from Cache.Resized.
	Original *Compiled
	Layers   []*Layer
	// StepOrder lists the layers with parents before their children.
	StepOrder []int
	// Slots is the storage that one instance needs.
	Slots int
	// Load is about what an instance costs to step and draw, in plain particles.
	Load int
	// Palette is that of Source's pixel art, or nil.
	Palette *Palette
	// These say what some layer has.
	Collides, Turbulent, HasSwarm, HasShader, HasGas, HasRiders bool

	// Excess says that the effect's atlases would take too much memory, or is nil.
	// Only a snapshot, which has its own limit, may play it then.
	Excess error

	images []*atlas.Entry
}

// Layer is a compiled layer.
type Layer struct {
	// Layer has every default filled in, and its images as they were first read.
	particles.Layer
	Rules kernel.Program
	// Address is the word offset of Rules in the system's Table.
	Address int32
	Atlas   *atlas.Atlas
	// UserShader is nil unless the layer has a Shader.
	UserShader *UserShader
	// GasRules is nil unless the layer is a gas.
	GasRules *GasRules

	// Images are those that the source gave, by the paths of their fields.
	Images map[string]*atlas.Image

	ParentIndex int // or -1
	Generation  int // 0 for a layer without a parent
	Base        int // the first of its slots in an instance's storage
	// Descent is the seconds that a particle's descendants can outlive it.
	Descent float64
	// Tinted says that particles can have a tint without the game emitting them.
	Tinted bool
	lighting
}

// Atlases shares one atlas among the layers with the same pixels.
type Atlases map[atlas.Source]*atlas.Atlas

func (s Atlases) atlasFor(source atlas.Source) *atlas.Atlas {
	if s[source] == nil {
		s[source] = &atlas.Atlas{Source: source}
	}
	return s[source]
}

// Compile validates and compiles an effect outside any cache.
func Compile(source *particles.Effect, atlases Atlases) (*Compiled, error) {
	return compile(source, atlases, &atlas.Library{}, nil)
}

// Contents identifies the effect that was given. Images count by their pixels, for as long
// as the library has those, so an effect from a snapshot matches the one that was saved.
func (e *Compiled) Contents() clone.Fingerprint {
	source := clone.Of(e.Source)
	for i := range source.Layers {
		for path, img := range fields.Images(&source.Layers[i]) {
			if *img != nil {
				*img = e.Layers[i].Images[path]
			}
		}
	}
	return clone.FingerprintOf(source)
}

// compile takes what it can from the earlier effects that were compiled with the library.
func compile(source *particles.Effect, atlases Atlases, library *atlas.Library, earlier []*Compiled) (*Compiled, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	e := &Compiled{Source: clone.Of(source), Palette: PaletteOf(source.PixelArt)}
	e.Original = e
	for i, layer := range e.Source.Layers {
		layer.Capacity = e.Source.Capacity(i)
		l := &Layer{ParentIndex: -1, Images: map[string]*atlas.Image{}}
		for path, img := range fields.Images(&layer) {
			if *img != nil {
				entry := library.Get(*img)
				*img, l.Images[path], e.images = entry.Image, entry.Image, append(e.images, entry)
			}
		}
		l.Layer = withDefaults(layer)
		// The layer is compiled against its own cut of the sprite, and then draws from
		// an atlas that other cuts may share.
		l.Atlas = &atlas.Atlas{Source: atlas.Source{Sprite: l.Sprite, Motion: l.Flipbook.Motion, Columns: l.Flipbook.Columns, Rows: l.Flipbook.Rows}}
		l.compile()
		l.compileOperator()
		l.flag(kernel.FlagImmediate, source.Immediate)
		l.Atlas = atlases.atlasFor(l.Atlas.Shared())
		if err := l.compileShader(i, atlases); err != nil {
			return nil, err
		}
		e.HasShader = e.HasShader || l.UserShader != nil
		l.copyPoints(e)
		for j := len(earlier) - 1; j >= 0 && l.Waiting(); j-- {
			l.copyPoints(earlier[j])
		}
		// An Ebitengine image may become readable later; Ready tries again.
		if err := l.Ready(); err != nil && (l.pointsRead() || errors.Is(err, atlas.ErrUnreadable)) {
			return nil, &particles.FieldError{Field: fmt.Sprintf("layers[%d].shape.image", i), Reason: err.Error()}
		}
		e.Layers = append(e.Layers, l)
	}
	e.linkFamilies()
	e.layOut()
	e.Excess = e.checkAtlases()
	return e, nil
}

// copyPoints spares a waiting layer the scan of its image shape, if a layer of
// another effect has the same points.
func (l *Layer) copyPoints(from *Compiled) {
	const wordsInPoint = 3
	for _, o := range from.Layers {
		if l.Waiting() && o.Rules.PointCount > 0 && o.Images["shape.image"] == l.Images["shape.image"] &&
			o.Shape.Width == l.Shape.Width && o.Shape.Height == l.Shape.Height && o.Shape.Tinted == l.Shape.Tinted && o.eachPixel() == l.eachPixel() {
			p := &l.Rules
			p.Shape, p.ShapeSize, p.Points, p.PointCount = o.Rules.Shape, o.Rules.ShapeSize, int32(len(p.Tail)), o.Rules.PointCount
			p.Tail = append(p.Tail, o.Rules.Tail[o.Rules.Points:][:wordsInPoint*p.PointCount]...)
			l.countInPixels()
		}
	}
}

// mostRecutBytes bounds the atlases of an effect beyond the first of each sprite,
// since a few bytes of an effect file can ask for another.
const mostRecutBytes = 256 << 20

func (e *Compiled) checkAtlases() error {
	sprites, atlases, bytes := map[image.Image]bool{}, map[*atlas.Atlas]bool{}, 0
	for i, l := range e.Layers {
		if sprites[l.Sprite] && !atlases[l.Atlas] {
			bytes += l.Atlas.Bytes()
		}
		if sprites[l.Sprite], atlases[l.Atlas] = true, true; bytes > mostRecutBytes {
			return &particles.FieldError{Field: fmt.Sprintf("layers[%d].flipbook", i), Reason: fmt.Sprintf(
				"cuts a sprite in yet another way, and such cuts would take more than the limit of %d MiB; "+
					"they share their memory if the sprite's sides are powers of two and it has no motion vectors", mostRecutBytes>>20)}
		}
	}
	return nil
}

// layOut places the layers' pools in an instance's storage.
func (e *Compiled) layOut() {
	e.Slots, e.Load = 0, 0
	for _, l := range e.Layers {
		if l.Parent != nil {
			l.Rules.ChildrenPerParent = int32(l.Capacity / e.Layers[l.ParentIndex].Capacity)
		}
		l.Base = e.Slots
		e.Slots += l.Slots()
	}
	e.estimateLoad()
	e.compileEmissions()
}

// Slots is the storage that the layer's particles and event records take.
func (l *Layer) Slots() int {
	if l.Rules.Flags&kernel.FlagEvents != 0 {
		return 2 * l.Capacity
	}
	return l.Capacity
}

// Capacities has one for each of an effect's layers, and then zeros. A
// sub-emitter's is a multiple of its parent's.
type Capacities [particles.MaxLayers]int32

// Capacities returns the layers'.
func (e *Compiled) Capacities() (capacities Capacities) {
	for i, l := range e.Layers {
		capacities[i] = int32(l.Capacity)
	}
	return capacities
}

// resized returns a copy with other capacities, whose layers have no addresses yet.
func (e *Compiled) resized(capacities *Capacities) *Compiled {
	copied := *e
	copied.Layers = make([]*Layer, len(e.Layers))
	for i, original := range e.Layers {
		l := *original
		l.Capacity, l.Rules.Tail = int(capacities[i]), slices.Clip(l.Rules.Tail)
		copied.Layers[i] = &l
	}
	copied.layOut()
	// A pool doubles when it is full, so about half of the added slots are in use.
	copied.Load = max(copied.Load, e.Load+(copied.Slots-e.Slots)/2)
	return &copied
}

func (e *Compiled) linkFamilies() {
	for _, l := range e.Layers {
		for i, parent := range e.Layers {
			if l.Parent != nil && l.Parent.Layer == parent.Name {
				l.ParentIndex = i
				parent.Rules.Flags |= kernel.FlagEvents
			}
		}
	}
	for _, l := range e.Layers {
		descent := 0.0
		for child := l; child.ParentIndex >= 0; child = e.Layers[child.ParentIndex] {
			l.Generation++
			descent += max(child.Life.Max, 0)
			parent := e.Layers[child.ParentIndex]
			parent.Descent = max(parent.Descent, descent)
		}
	}
	for generation := range particles.MaxGenerations {
		for i, l := range e.Layers {
			if l.Generation == generation {
				e.StepOrder = append(e.StepOrder, i)
			}
		}
	}
}

// Emits says whether the layer has births of its own.
func (l *Layer) Emits() bool {
	return l.Parent == nil && (l.Rate > 0 || l.RatePerPixel > 0 || len(l.Bursts) > 0 || l.MinLive > 0)
}

// Held is the seconds that a birth keeps its slot.
func (l *Layer) Held() float64 { return max(l.Life.Max, 0) + l.Descent }
