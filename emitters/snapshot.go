package emitters

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

var kindNames = [...]string{containerKind: snapfile.KindContainer, emitterKind: snapfile.KindEmitter, spriteKind: snapfile.KindSprite}

// Save returns the live state of the tree, for [snapshot.Write] or
// [System.Load]. It waits for the GPU and copies every particle, and does not
// disturb the run. It may be called from a handler, but not from Draw.
//
// It leaves out what is the game's: handlers, the colliders' source, the depth
// image, detached nodes and sprites' drawables. A sprite with a name keeps its
// place; see [System.Sprite]. An image that was disposed before the system read it
// gives a notice, and the rest is saved. A scene that is past one of package
// snapshot's limits gives [snapshot.ErrLimit].
func (s *System) Save() (*snapshot.Scene, error) {
	if err := s.usable(); err != nil {
		return nil, err
	}
	e := s.engine
	// The run that goes on must move its pools at the same tick as one that is loaded.
	e.Backends.MakeExact()
	e.CollectHits(true)
	s.wakeChanged()
	retired := e.Retired
	w := saver{
		Scene: &snapfile.Scene{
			Seed: s.seed, Serial: s.serial, World: snapfile.WorldOf(e.World), Choice: snapfile.Choice{Heavy: e.Backends.Heavy, LightFor: e.Backends.LightFor, Called: e.Backends.Called, Delay: e.Backends.Delay},
			Retired:      snapfile.Counts{Emitted: retired.Emitted, Dropped: retired.Dropped, Overwritten: retired.Overwritten},
			BoundsLayout: bounds.Layout,
		},
		nodes: map[*node]int{}, unannounced: map[*node]bool{}, effects: map[*effect.Compiled]int{},
		images: map[*atlas.Image]int{},
	}
	w.PixelArt = s.PixelArt()
	w.Choice.Device, w.Choice.RouteCosts = s.deviceName(), s.routeCosts()
	if r, known := e.Backends.Rasterisers(); known {
		w.Choice.Tiled, w.Choice.Blended = &r.Tiled, r.Blended
		if r.Device != w.Choice.Device { // an earlier snapshot's choice, which waits for WebGPU to open
			w.Choice.Device, w.Choice.RouteCosts = r.Device, nil
		}
	}
	for _, finished := range s.finished {
		w.unannounced[finished.live()] = true
	}
	if err := w.addNode(s.root, -1, 0); err != nil {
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
	if err := w.CheckHeaderBytes(); err != nil {
		return nil, err
	}
	w.MendRecords()
	return (*snapshot.Scene)(snapfile.NewHandle(w.Scene)), nil
}

// deviceName tells the GPU that the system has timed from others, and is empty if it has none.
func (s *System) deviceName() string {
	if gpu := s.engine.Backends.GPU(); gpu != nil {
		return gpu.Name()
	}
	return ""
}

// saver fills a scene, and remembers the numbers that it has given to things.
type saver struct {
	*snapfile.Scene
	nodes   map[*node]int
	effects map[*effect.Compiled]int
	images  map[*atlas.Image]int
	// unannounced have finished in this update, and their handlers are yet to run.
	unannounced map[*node]bool
}

func (w *saver) addNode(n *node, parent, depth int) error {
	index := len(w.Nodes)
	if err := w.addAlone(n, parent, depth); err != nil || len(w.Nodes) == index {
		return err
	}
	for _, child := range slices.SortedFunc(slices.Values(n.children), drawOrder) {
		if err := w.addNode(child, index, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// addAlone adds a node without its children, unless snapshots leave it out. It is apart
// from addNode so that its large records are not on the stack at every level.
func (w *saver) addAlone(n *node, parent, depth int) (err error) {
	if n.kind == spriteKind && n.name == "" {
		return nil // the game could not find it again
	}
	// Check would refuse these too, but only after every particle had been read back.
	if err := cmp.Or(
		snapfile.Within("or more levels of containers", int64(depth), snapfile.MaxDepth),
		snapfile.Within("or more nodes", int64(len(w.Nodes)+1), snapfile.MaxNodes),
		snapfile.Within("or more pools", int64(len(w.Pools)), snapfile.MaxPools),
	); err != nil {
		return err
	}
	saved := snapfile.Node{
		Kind: kindNames[n.kind], Name: n.name, Parent: parent, Serial: n.serial, Added: n.added,
		Position: particles.Vec2{X: n.x, Y: n.y}, Rotation: n.rotation, Scale: particles.Vec2{X: n.scaleX, Y: n.scaleY},
		Tint: n.tint, Recolor: n.recolor, TimeScale: n.timeScale, Order: n.order, Hidden: n.hidden, Paused: n.paused,
	}
	if n.instance != nil {
		if _, finished := n.instance.Status(); finished && n.oneShot && n.announced && n.system.updating && !w.unannounced[n] {
			return nil // its handler is saving, and it is removed next
		}
		if saved.Emitter, err = w.emitter(n); errors.Is(err, errNoShape) {
			n.system.notify(fmt.Errorf("the emitter %q is left out of the snapshot: %w", n.name, err))
			return nil
		} else if err != nil {
			return err
		}
	}
	w.nodes[n] = len(w.Nodes)
	w.Nodes = append(w.Nodes, saved)
	return nil
}

func (w *saver) emitter(n *node) (*snapfile.Emitter, error) {
	effect, err := w.addEffect(n)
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
	limited := func(v float64) float64 { return min(max(v, -snapfile.MaxVelocity), snapfile.MaxVelocity) }
	return &snapfile.Emitter{
		Effect: effect, Seed: state.Seed, Clock: state.Clock, Emitting: state.Emitting, Intensity: state.Intensity,
		Burst: state.Burst, Prewarm: state.Prewarm, Transform: [6]float64{t.A, t.B, t.C, t.D, t.X, t.Y},
		Velocity: particles.Vec2{X: limited(state.VelocityX), Y: limited(state.VelocityY)}, Resuming: state.Resuming,
		Continuous: state.Continuous, Strand: state.Strand, LastStep: state.LastStep, WorldTime: state.WorldTime,
		Began: state.Began, TimeShift: state.TimeShift, Path: state.Path, Uniforms: copyUniforms(n.uniforms),
		Variation: state.Variation, Attractor: state.Attractor, Bursts: converted(state.Bursts, func(b sim.Burst) snapfile.Burst { return snapfile.Burst(b) }),
		Yaw: n.yaw, Pitch: n.pitch, OneShot: n.oneShot, Announced: n.announced && !w.unannounced[n], Active: n.active || w.unannounced[n],
	}, nil
}

func savedPool(p *sim.PoolState) snapfile.Pool {
	saved := snapfile.Pool{
		Capacity: p.Capacity, Count: len(p.Slots), Birth: p.Birth, Clock: p.Clock, LastExpiry: p.LastExpiry,
		Counts: snapfile.Counts{Emitted: p.Emitted, Dropped: p.Dropped, Overwritten: p.Overwritten},
		Origin: particles.Vec2{X: p.OriginX, Y: p.OriginY}, Fraction: p.Fraction, Staging: p.Staging, Waiting: len(p.Staged),
		BurstFraction: p.BurstFraction, Interrupted: p.Interrupted, Breaks: p.Breaks,
		Strand: p.Strand, UserDataRuns: len(p.UserData), UserData: converted(p.UserData, savedUserDataRun),
		Slots: p.Slots, Traits: p.Traits, Staged: p.Staged, Bounds: p.Bounds, BoundsWords: len(p.Bounds),
		Gas: savedGas(p.Gas), GasLeft: p.GasLeft,
	}
	for _, c := range p.Cohorts {
		saved.Cohorts = append(saved.Cohorts, snapfile.Cohort{float64(c.Count), c.Expires, c.Spacing})
	}
	return saved
}

// errNoShape means that an emitter has nowhere to give birth, so that it could not be loaded.
var errNoShape = errors.New("its shape's image cannot be read, or has no opaque pixel")

// addEffect returns the index of an emitter's effect. Its images are saved as the
// particles saw them, whatever the game has drawn on them since.
func (w *saver) addEffect(n *node) (index int, err error) {
	compiled := n.instance.Effect
	if index, known := w.effects[compiled.Original]; known {
		return index, nil
	}
	for _, l := range compiled.Layers {
		if l.Waiting() {
			if pixels, err := atlas.Read(l.Shape.Image); errors.Is(err, atlas.ErrUnreadable) || (err == nil && !anyOpaque(pixels)) {
				return 0, errNoShape
			}
		}
	}
	saved := snapfile.Effect{Name: compiled.Source.Name, Prewarm: compiled.Source.Prewarm, PixelArt: compiled.Source.PixelArt, Immediate: compiled.Source.Immediate}
	for i, source := range compiled.Source.Layers {
		l := snapfile.Layer{Layer: source}
		for path, img := range fields.Images(&l.Layer) {
			*img = nil
			if *l.ImageNumber(path), err = w.addImage(n, compiled.Layers[i].Images[path]); err != nil {
				return 0, err
			}
		}
		saved.Layers = append(saved.Layers, l)
	}
	w.effects[compiled.Original] = len(w.Effects)
	w.Effects = append(w.Effects, saved)
	return len(w.Effects) - 1, nil
}

// anyOpaque says that an image can be a shape.
func anyOpaque(pixels *image.RGBA) bool {
	for i := 3; i < len(pixels.Pix); i += 4 {
		if pixels.Pix[i] >= 128 {
			return true
		}
	}
	return false
}

// addImage returns an image's number from 1, or 0 for nil. One that was disposed
// before it was read is saved as clear, so that it still draws nothing.
func (w *saver) addImage(n *node, img *atlas.Image) (int, error) {
	if img == nil || w.images[img] > 0 {
		return w.images[img], nil
	}
	pixels, err := atlas.Read(img)
	if errors.Is(err, atlas.ErrUnreadable) {
		n.system.notify(fmt.Errorf("an image of the emitter %q is saved as clear: %w", n.name, err))
		pixels = image.NewRGBA(img.Bounds())
	} else if err != nil {
		return 0, err
	}
	w.Images = append(w.Images, snapfile.Image{Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy(), Pixels: pixels})
	w.images[img] = len(w.Images)
	return len(w.Images), nil
}
