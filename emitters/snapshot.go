package emitters

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// twoRasterisers is a backend that chooses among its rasterisers by timing, so that
// another process might choose otherwise, and round otherwise.
type twoRasterisers interface {
	Tiled() bool
	SetTiled(tiled bool)
	Blended() bool
	SetBlended(blended bool)
}

var kindNames = [...]string{containerKind: snapfile.KindContainer, emitterKind: snapfile.KindEmitter, spriteKind: snapfile.KindSprite}

// Save returns the live state of the tree, for [snapshot.Write] or
// [System.Load]. It waits for the GPU and copies every particle, and does not
// disturb the run. It may be called from a handler, but not from Draw.
//
// It leaves out what is the game's: handlers, the colliders' source, the depth
// image, detached nodes and sprites' drawables. A sprite with a name keeps its
// place; see [System.Sprite].
func (s *System) Save() (*snapshot.Scene, error) {
	if err := s.usable(); err != nil {
		return nil, err
	}
	e := s.engine
	e.CollectHits(true)
	s.wakeChanged()
	retired := e.Retired
	w := saver{
		Scene: &snapfile.Scene{
			Seed: s.seed, Serial: s.serial, World: snapfile.WorldOf(e.World), Choice: snapfile.Choice{Heavy: e.Backends.Heavy, LightFor: e.Backends.LightFor},
			Retired:      snapfile.Counts{Emitted: retired.Emitted, Dropped: retired.Dropped, Overwritten: retired.Overwritten},
			BoundsLayout: sim.BoundsLayout(),
		},
		nodes: map[*node]int{}, unannounced: map[*node]bool{}, effects: map[*effect.Compiled]int{},
		images: map[*image.RGBA]int{},
	}
	if gpu, ok := e.Backends.GPU().(twoRasterisers); ok {
		tiled := gpu.Tiled()
		w.Choice.Tiled, w.Choice.Blended = &tiled, gpu.Blended()
	}
	for _, finished := range s.finished {
		w.unannounced[finished.live()] = true
	}
	if err := w.addNode(s.root, -1); err != nil {
		return nil, err
	}
	w.Events.Lost = e.Hits.Lost
	for _, hit := range s.hits {
		w.Events.Given = append(w.Events.Given, snapfile.Hit{Hit: hit.Hit, Node: w.nodes[hit.Emitter.live()]})
	}
	for _, hit := range e.Hits.Arrived {
		w.Events.Pending = append(w.Events.Pending, snapfile.Hit{Hit: hit.Hit, Node: w.nodes[s.ownerOf(hit.Instance())]})
	}
	if err := w.Check(); err != nil {
		return nil, err
	}
	w.MendRecords()
	return (*snapshot.Scene)(snapfile.NewHandle(w.Scene)), nil
}

// saver fills a scene, and remembers the numbers that it has given to things.
type saver struct {
	*snapfile.Scene
	nodes   map[*node]int
	effects map[*effect.Compiled]int
	images  map[*image.RGBA]int
	// unannounced have finished in this update, and their handlers are yet to run.
	unannounced map[*node]bool
}

func (w *saver) addNode(n *node, parent int) (err error) {
	if n.kind == spriteKind && n.name == "" {
		return nil // the game could not find it again
	}
	saved := snapfile.Node{
		Kind: kindNames[n.kind], Name: n.name, Parent: parent, Serial: n.serial, Added: n.added,
		Position: particles.Vec2{X: n.x, Y: n.y}, Rotation: n.rotation, Scale: particles.Vec2{X: n.scaleX, Y: n.scaleY},
		Tint: n.tint, TimeScale: n.timeScale, Order: n.order, Hidden: n.hidden, Paused: n.paused,
	}
	if n.instance != nil {
		if _, finished := n.instance.Status(); finished && n.oneShot && n.announced && n.system.updating && !w.unannounced[n] {
			return nil // its handler is saving, and it is removed next
		}
		if saved.Emitter, err = w.emitter(n); err != nil {
			return err
		}
	}
	index := len(w.Nodes)
	w.Nodes, w.nodes[n] = append(w.Nodes, saved), index
	for _, child := range slices.SortedFunc(slices.Values(n.children), drawOrder) {
		if err := w.addNode(child, index); err != nil {
			return err
		}
	}
	return nil
}

func (w *saver) emitter(n *node) (*snapfile.Emitter, error) {
	effect, err := w.addEffect(n.instance.Effect)
	if err != nil {
		return nil, err
	}
	state, err := n.instance.Save()
	if err != nil {
		return nil, err
	}
	for i := range state.Pools {
		w.Pools = append(w.Pools, savedPool(&state.Pools[i]))
	}
	t := state.Transform
	return &snapfile.Emitter{
		Effect: effect, Seed: state.Seed, Clock: state.Clock, Emitting: state.Emitting, Intensity: state.Intensity,
		Burst: state.Burst, Prewarm: state.Prewarm, Transform: [6]float64{t.A, t.B, t.C, t.D, t.X, t.Y},
		Continuous: state.Continuous, Strand: state.Strand, LastStep: state.LastStep, WorldTime: state.WorldTime,
		Yaw: n.yaw, Pitch: n.pitch, OneShot: n.oneShot, Announced: n.announced && !w.unannounced[n], Active: n.active || w.unannounced[n],
	}, nil
}

func savedPool(p *sim.PoolState) snapfile.Pool {
	saved := snapfile.Pool{
		Count: len(p.Slots), Birth: p.Birth, Clock: p.Clock, LastExpiry: p.LastExpiry,
		Counts: snapfile.Counts{Emitted: p.Emitted, Dropped: p.Dropped, Overwritten: p.Overwritten},
		Origin: particles.Vec2{X: p.OriginX, Y: p.OriginY}, Fraction: p.Fraction, Staging: p.Staging, Waiting: len(p.Staged),
		Slots: p.Slots, Traits: p.Traits, Staged: p.Staged, Bounds: p.Bounds, BoundsWords: len(p.Bounds),
	}
	for _, c := range p.Cohorts {
		saved.Cohorts = append(saved.Cohorts, snapfile.Cohort{float64(c.Count), c.Expires, c.Spacing})
	}
	return saved
}

func (w *saver) addEffect(effect *effect.Compiled) (index int, err error) {
	if index, known := w.effects[effect]; known {
		return index, nil
	}
	saved := snapfile.Effect{Name: effect.Source.Name, Prewarm: effect.Source.Prewarm}
	for i, source := range effect.Source.Layers {
		l, compiled := snapfile.Layer{Layer: source}, effect.Layers[i]
		l.Sprite, l.Flipbook.Motion, l.Shape.Image = nil, nil, nil
		// Images are saved as the particles saw them, whatever the game has drawn on them since.
		if source.Sprite != nil {
			sprite, motion, err := compiled.Atlas.Originals()
			if err != nil {
				return 0, err
			}
			l.SpriteImage, l.MotionImage = w.addImage(sprite), w.addImage(motion)
		}
		if shape := source.Shape.Image; shape != nil {
			if compiled.Shape.Image != nil {
				shape = compiled.Shape.Image
			}
			pixels, err := atlas.Read(shape)
			if err != nil {
				return 0, err
			}
			l.ShapeImage = w.addImage(pixels)
		}
		saved.Layers = append(saved.Layers, l)
	}
	w.effects[effect] = len(w.Effects)
	w.Effects = append(w.Effects, saved)
	return len(w.Effects) - 1, nil
}

// addImage returns an image's number from 1, or 0 for nil. Equal images stay
// apart, since layers that share one are painted together, and may round otherwise.
func (w *saver) addImage(pixels *image.RGBA) int {
	if pixels != nil && w.images[pixels] == 0 {
		w.Images = append(w.Images, snapfile.Image{Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy(), Pixels: pixels})
		w.images[pixels] = len(w.Images)
	}
	return w.images[pixels]
}
