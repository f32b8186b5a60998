package conformance_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

var (
	scenes    = flag.Int("scenes", 150, "random scenes that the CPU's bounds are tested on; other backends get a fiftieth")
	firstSeed = flag.Uint64("seed", 1, "the first seed of the random tests")
)

// eachCorner visits the corners of the sprites that a layer draws, in its own
// space, before small ones are widened to a pixel.
func eachCorner(s *stage, e emitters.Emitter, layer int, lag float64, visit func(corner particles.Vec3)) {
	in := probe.Instance(e)
	if in.Count(layer) == 0 {
		return
	}
	var item backend.Item
	in.Item(layer, geom.Identity, lag, &item)
	window := &item.View.Window
	memory := kernel.Memory{Slots: make([]kernel.Slot, window.Capacity), Traits: make([]kernel.Traits, window.Capacity)}
	memory.World = &probe.Inspect(s.System).Engine.World.Table
	s.must(in.Backend().Read(item.Page, int(window.Base), memory.Slots, memory.Traits))
	window.Base, item.View.Offset = 0, kernel.Vec2{} // the origin is added below, in float64
	for index := range window.Count {
		spot, form := kernel.Locate(&memory, &item.View, &item.Layer.Rules, index)
		if spot.W < 0 {
			continue
		}
		if item.Layer.Order == particles.OrderY { // spot has its y in place of its z
			spot.Z = float32((in.Extent(layer).Box.Z.Low + in.Extent(layer).Box.Z.High) / 2)
		}
		x, y := float64(window.OriginX)+float64(spot.X), float64(window.OriginY)+float64(spot.Y)
		sin, cos := math.Sincos(float64(form.Z))
		for corner := range 4 {
			u, v := float64(form.X)*(float64(corner&1)-0.5), float64(form.Y)*(float64(corner>>1)-0.5)
			visit(particles.Vec3{X: x + u*cos - v*sin, Y: y + u*sin + v*cos, Z: float64(spot.Z)})
		}
	}
}

// transformOf works out a node's transform in the world from its settings alone.
func transformOf(node emitters.Node) geom.Affine {
	transform := geom.Identity
	for ; node.Valid(); node = node.Parent().Node {
		x, y := node.Scale()
		own := geom.Affine{A: x, D: y}.Then(geom.Rotation(node.Rotation()))
		own.X, own.Y = node.Position()
		transform = transform.Then(own)
	}
	return transform
}

// A randomScene is a tree that is played with at random.
type randomScene struct {
	*stage
	*dice
	x, y       float64 // the middle of the action
	containers []emitters.Container
	emitters   []emitters.Emitter
	tilts      map[emitters.Emitter][2]float64
	obstacles  obstacles
	tileMap    *emitters.TileMap
	restless   bool // the colliders move
	corners    int
}

func newRandomScene(s *stage, seed uint64) *randomScene {
	r := &randomScene{stage: s, dice: newDice(seed), tilts: map[emitters.Emitter][2]float64{}}
	r.x, r.y = pickOne(r.dice, 0, 0, 3000, 1e7), pickOne(r.dice, 0, -500.0)
	r.containers = []emitters.Container{s.group(s.Root(), r.x, r.y)}
	for range r.IntN(4) {
		r.containers = append(r.containers, s.group(pickOne(r.dice, r.containers...), r.around(60), r.around(60)))
	}
	for range 1 + r.IntN(4) {
		e := s.addIn(pickOne(r.dice, r.containers...), r.around(60), r.around(60), r.effect(), &emitters.EmitterOptions{Seed: r.Uint64()})
		r.emitters = append(r.emitters, e)
		if r.chance(0.3) {
			s.must(e.SetVariation(r.variation()))
		}
	}
	r.obstacles, r.restless = pickOne(r.dice, nil, r.dice.obstacles(r.x, r.y), r.dice.obstacles(r.x, r.y)), r.chance(0.3)
	s.SetColliders(r.obstacles)
	r.tileMap = r.tiles(s.t, r.x, r.y)
	s.SetTileMap(r.tileMap)
	s.must(s.SetGround(pickOne(r.dice, math.Inf(-1), 0, -20)))
	r.changeForces()
	return r
}

func (r *randomScene) changeForces() {
	r.must(r.SetWind(r.wind(r.x, r.y)))
	r.must(r.look(r.System, r.x, r.y))
	r.dig(r.tileMap)
	r.must(r.SetAttractors(r.attractor(r.x, r.y), r.attractor(r.x, r.y)))
}

// meddle does one thing that a game might.
func (r *randomScene) meddle() {
	e := pickOne(r.dice, r.emitters...)
	node := pickOne(r.dice, e.Node, pickOne(r.dice, r.containers...).Node)
	x, y := node.Position()
	switch r.IntN(23) {
	case 0, 1, 2, 3:
		r.must(node.SetPosition(x+r.around(30), y+r.around(30)))
	case 4, 5:
		r.must(node.SetRotation(node.Rotation() + r.around(pickOne(r.dice, 0.1, 4))))
	case 6, 7:
		r.must(node.SetScale(r.scale()))
	case 8:
		r.must(e.Teleport(r.around(pickOne(r.dice, 100, 100, 1e6)), r.around(100)))
	case 9:
		r.must(errors.Join(node.SetTimeScale(pickOne(r.dice, 0, 0.3, 1, 1)), e.SetTimeScale(pickOne(r.dice, 1, 1, 9.0))))
	case 10:
		node.SetVisible(r.chance(0.7))
	case 11:
		r.must(e.SetPath(r.path()...))
		r.must(e.Burst(r.IntN(20)))
	case 12:
		pickOne(r.dice, e.Stop, e.Restart, e.Restart, e.Clear, func() { r.must(e.Seek(r.between(0, 0.5))) })()
	case 13:
		r.tilts[e] = [2]float64{r.around(4), r.around(4)}
		r.must(e.SetTilt(r.tilts[e][0], r.tilts[e][1]))
	case 14:
		r.changeForces()
	case 15:
		e.Detach()
		r.must(pickOne(r.dice, r.containers...).Add(e))
	case 17, 18, 19:
		r.must(r.playWith(e, r.x, r.y))
	case 16:
		if r.chance(0.3) {
			r.must(e.SetEffect(r.effect()))
		}
	default:
		at := geom.Identity
		if probe.Instance(e).Effect.Layers[0].Space == particles.SpaceWorld {
			at = transformOf(e.Node)
		}
		if err := e.Pool(0).Emit(r.particle(at.X, at.Y)); !errors.Is(err, particles.ErrStagingFull) {
			r.must(err)
		}
	}
}

func holds(b emitters.Bounds, x, y float64) bool {
	const rounding = 1e-6 // of float64, 10 million pixels out
	return x >= b.MinX-rounding && x <= b.MaxX+rounding && y >= b.MinY-rounding && y <= b.MaxY+rounding
}

// checkCorners holds each corner to its layer's own extent, which no neighbour's
// slack can hide, and to the bounds of each node that shows it.
func (r *randomScene) checkCorners(e emitters.Emitter, lag float64) {
	var holders []emitters.Bounds
	for node := e.Node; node.Valid(); node = node.Parent().Node {
		if holders = append(holders, node.Bounds()); !node.Visible() {
			break
		}
	}
	in, transform := probe.Instance(e), transformOf(e.Node)
	for i, l := range in.Effect.Layers {
		box := in.Extent(i).Box
		eachCorner(r.stage, e, i, lag, func(at particles.Vec3) {
			r.corners++
			if box.Union(geom.Point(at.X, at.Y, at.Z)) != box {
				r.t.Fatalf("layer %d has a corner at %v, outside %v, at lag %v:\n%s", i, at, box, lag, describe(e.Effect()))
			}
			if l.Space == particles.SpaceLocal {
				at.X, at.Y = transform.Apply(at.X, at.Y)
			}
			for depth, b := range holders {
				if _, tilted := r.tilts[e]; !holds(b, at.X, at.Y) && (!tilted || l.Space == particles.SpaceWorld) {
					r.t.Fatalf("a corner at %v is outside the bounds %v, %d levels up", at, b, depth)
				}
			}
		})
	}
}

// checkPixels draws with and without culling. Bounds that are too small crop a
// layer, or cull what can be seen.
func (r *randomScene) checkPixels() {
	const side = 48
	draw := testutil.Picture
	if r.backend == emitters.BackendCPU {
		draw = testutil.Rendering
	}
	camera := r.camera(r.x, r.y, side)
	culled := draw(r.t, r.System, testutil.Blank(side, side, color.Transparent), camera)
	camera.DisableCulling = true
	whole := draw(r.t, r.System, testutil.Blank(side, side, color.Transparent), camera)
	_, greatest := testutil.Difference(culled, whole)
	near(r.t, "the greatest difference between culling on and off", greatest, 0, r.rounding())
	if camera.Perspective != 0 {
		return
	}
	b, g := r.Root().Bounds(), camera.GeoM
	onTarget := geom.Box{X: geom.Span{Low: b.MinX, High: b.MaxX}, Y: geom.Span{Low: b.MinY, High: b.MaxY}}.Mapped(geom.Affine{
		A: g.Element(0, 0), B: g.Element(0, 1), X: g.Element(0, 2), C: g.Element(1, 0), D: g.Element(1, 1), Y: g.Element(1, 2),
	})
	const smoothing = 2 // pixels of the target
	if count, box := lit(whole); count > 0 && (b == emitters.Bounds{} || onTarget.Plus(geom.Disc(smoothing)).Union(pixelCentres(box)) != onTarget.Plus(geom.Disc(smoothing))) {
		r.t.Errorf("pixels are lit in %v, outside the bounds %v", box, onTarget)
	}
}

// rounding is how much culling can change a channel. A haze that is culled no
// longer parts the layers round it, which are then rounded to 8 bits together.
func (r *randomScene) rounding() float64 {
	for _, e := range r.emitters {
		if slices.ContainsFunc(e.Effect().Layers, func(l particles.Layer) bool { return l.Distortion > 0 }) {
			return 2
		}
	}
	return 0
}

func pixelCentres(r image.Rectangle) geom.Box {
	return geom.Point(float64(r.Min.X)+0.5, float64(r.Min.Y)+0.5, 0).Union(geom.Point(float64(r.Max.X)-0.5, float64(r.Max.Y)-0.5, 0))
}

func (r *randomScene) play() {
	dt, meddling := pickOne(r.dice, 1.0/15, 1.0/30, 1.0/60, 1.0/144), pickOne(r.dice, 0, 0.1, 0.5, 0.8)
	uneven := r.chance(0.2)
	for frame := 0; frame < 60 && !r.t.Failed(); frame++ {
		for r.chance(meddling) {
			r.meddle()
		}
		if r.restless && len(r.obstacles) > 0 {
			c, shift := pickOne(r.dice, r.obstacles...), r.vec(40)
			for i := range c.Points {
				shift = pickOne(r.dice, shift, shift, r.vec(40)) // it may also turn, or change its shape
				c.Points[i].X, c.Points[i].Y = c.Points[i].X+shift.X, c.Points[i].Y+shift.Y
			}
		}
		if uneven {
			dt = r.between(0.001, 0.08)
		}
		r.steps(1, dt)
		if r.chance(meddling) {
			r.meddle()
		}
		if r.backend == emitters.BackendCPU || frame%6 == 0 {
			for _, e := range r.emitters {
				r.checkCorners(e, pickOne(r.dice, 0, 1.0))
			}
		}
		if frame%12 == 11 {
			r.checkPixels()
		}
	}
}

func TestBoundsCoverRandomScenesAndCullingChangesNoPixel(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		count, corners := *scenes, 0
		if s.backend != emitters.BackendCPU {
			count = max(count/50, 1)
		}
		for i := range uint64(count) {
			t.Run(fmt.Sprint("seed ", *firstSeed+i), func(t *testing.T) {
				world := probe.Inspect(s.System).Engine.World
				world.Clock, world.GustTime = 0, 0 // so that a seed repeats alone
				world.SkipColliders()
				r := newRandomScene(&stage{s.System, t, s.backend}, *firstSeed+i)
				r.play()
				corners += r.corners
			})
		}
		if t.Logf("%d corners in %d scenes", corners, count); count > 1 && corners < 100*count {
			t.Error("the scenes are too empty to show anything")
		}
	})
}

func describe(effect *particles.Effect) []byte {
	text, _ := json.Marshal(effect)
	return text
}
