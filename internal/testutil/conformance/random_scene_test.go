package conformance_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

const usualScenes = 100

var (
	scenes    = flag.Int("scenes", usualScenes, "random scenes for each test on the CPU")
	extremes  = flag.Float64("extremes", 0, "the least chance that a number in a random scene is at an end of its range")
	gpuScenes = flag.Int("gpu-scenes", 2, "random scenes for each test on the other backends")
)

func TestRandomScenes(t *testing.T) {
	all := func(t *testing.T, s *stage) {
		each := func(name string, count int, test func(s *stage, seed uint64)) {
			t.Run(name, func(t *testing.T) {
				for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
					t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(&stage{s.System, t, s.backend}, seed) })
					testutil.NextFrame()
				}
			})
		}
		covered, resumed := *scenes, *scenes/4
		if s.backend != emitters.BackendCPU {
			covered, resumed = *gpuScenes, *gpuScenes
			each("agree", *gpuScenes, aStepAndADrawingAgreeWithTheCPUs)
		}
		each("resume", resumed, aLoadedSceneGoesOnExactly)

		played, corners, tally := 0, 0, arbitrary.Tally{}
		each("bounds", covered, func(s *stage, seed uint64) {
			r := boundsCoverAndCullingChangesNoPixel(s, seed)
			for _, effect := range r.effects {
				tally.Add(effect)
			}
			played, corners = played+1, corners+r.corners
		})
		if missing := tally.Missing(); played >= usualScenes && (corners < 100*played || missing != nil) {
			t.Errorf("%d scenes show too little: they have %d corners, and lack %v", played, corners, missing)
		}
	}
	onEachBackend(t, all)
	t.Run("automatic", func(t *testing.T) { all(t, automatic(t, 0)) })
}

// A randomScene is a tree that is played with at random. Its nodes have names.
type randomScene struct {
	*stage
	*dice
	x, y       float64 // the middle of the action
	containers []emitters.Container
	emitters   []emitters.Emitter
	effects    []*particles.Effect // all that it has played
	tilted     map[string]bool
	obstacles  obstacles
	tileMap    *emitters.TileMap
	scenery    *emitters.Depth
	restless   bool // the colliders move, and the tiles change
	twice      bool // after a release or a load, an effect may be held twice, and a load merges the two
	corners    int
}

// newRandomScene first empties the stage's system, so that a seed repeats alone.
func newRandomScene(s *stage, seed uint64) *randomScene {
	s.must(s.Load(must1(onCPU(s.t).Save())))
	if s.backend == emitters.BackendAuto && seed%8 != 0 {
		s.Backend() // ends the delay before pools may move, which the load has brought back
	}
	r := &randomScene{stage: s, dice: newDice(seed), tilted: map[string]bool{}}
	// Products of greater numbers leave float32 too little to hold to bounds. The soak has them.
	r.Extremes, r.Greatest = max(pickOne(r.dice, 0, 0, 0.03), *extremes), 1e3
	r.x, r.y = pickOne(r.dice, 0, 0, 3000, 1e7), pickOne(r.dice, 0, -500.0)
	r.containers = []emitters.Container{s.group(s.Root(), r.x, r.y)}
	for range r.IntN(4) {
		r.containers = append(r.containers, s.group(pickOne(r.dice, r.containers...), r.around(60), r.around(60)))
	}
	for i, c := range r.containers {
		c.SetName(fmt.Sprint("container ", i))
	}
	for i := range 1 + r.IntN(4) {
		effect := r.Effect()
		if i > 0 && r.chance(0.3) {
			effect = r.effects[0] // they share what is compiled, and perhaps a gas
		}
		r.emitters, r.effects = append(r.emitters, r.newEmitter(i, effect)), append(r.effects, effect)
	}
	r.obstacles, r.restless = pickOne(r.dice, nil, r.dice.obstacles(r.x, r.y), r.dice.obstacles(r.x, r.y)), r.chance(0.3)
	r.tileMap, r.scenery = r.tiles(s.t, r.x, r.y), r.depth(r.x, r.y)
	r.furnish(s)
	s.must(errors.Join(s.SetGround(pickOne(r.dice, math.Inf(-1), 0, -20)), s.SetPixelArt(r.pixelArt())))
	r.changeForces()
	s.t.Cleanup(func() {
		for i := 0; s.t.Failed() && i < len(r.effects); i++ {
			s.t.Logf("effect %d: %s", i, arbitrary.Describe(r.effects[i]))
		}
	})
	return r
}

func (r *randomScene) newEmitter(index int, effect *particles.Effect) emitters.Emitter {
	e := r.addIn(pickOne(r.dice, r.containers...), r.around(60), r.around(60), effect, &emitters.EmitterOptions{Seed: r.Uint64(), Stopped: r.chance(0.05)})
	if e.SetName(fmt.Sprint("emitter ", index)); r.chance(0.3) {
		r.must(e.SetVariation(r.variation()))
	}
	return e
}

// furnish gives a system the parts of the scene that no snapshot holds.
func (r *randomScene) furnish(s *stage) {
	s.SetColliders(r.obstacles)
	s.SetTileMap(r.tileMap)
	s.must(s.SetDepth(r.scenery))
}

func (r *randomScene) changeForces() {
	r.must(r.SetWind(r.wind(r.x, r.y)))
	r.must(r.look(r.System, r.x, r.y))
	r.must(r.SetAttractors(r.attractor(r.x, r.y), r.attractor(r.x, r.y)))
	r.must(r.StirGas(r.zone(r.x, r.y)))
}

// operate makes a call on an emitter of any effect, near a position in the world.
func (d *dice) operate(e emitters.Emitter, x, y float64) error {
	layers := e.Effect().Layers
	if slices.ContainsFunc(layers, func(l particles.Layer) bool { return l.Shader.Source != "" }) {
		if err := use(e.SetUniform)(arbitrary.Uniform, d.Float64()); err != nil {
			return err
		}
	}
	switch d.IntN(10) {
	case 0:
		return errors.Join(e.SetPath(d.path()...), e.Burst(d.IntN(20)))
	case 1:
		pickOne(d, e.Stop, e.Restart, e.Restart, e.Clear)()
		return nil
	case 2:
		return pickOne(d, e.Seek, e.SetIntensity)(pickOne(d, 0, 1, d.between(0, 0.5), d.between(0, 2)))
	case 3, 4, 5, 6:
		return d.playWith(e, x, y)
	}
	index, at := d.IntN(len(layers)), geom.Identity
	if layers[index].Parent != nil {
		return nil
	}
	if layers[index].Space == particles.SpaceWorld {
		at = transformOf(e.Node)
	}
	p := d.particle(min(max(at.X, -1e8), 1e8), min(max(at.Y, -1e8), 1e8))
	if book := layers[index].Flipbook; book.ChosenStart {
		p.Frame = d.IntN(cmp.Or(book.Frames, max(book.Columns, 1)))
	}
	return ignoring(particles.ErrStagingFull, e.Pool(index).Emit(p))
}

// meddle does one thing that a game might.
func (r *randomScene) meddle() {
	e := pickOne(r.dice, r.emitters...)
	node := pickOne(r.dice, e.Node, pickOne(r.dice, r.containers...).Node)
	x, y := node.Position()
	switch r.IntN(29) {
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
		node.SetOrder(r.IntN(3))
		r.must(errors.Join(node.SetRecolor(maybe(r.dice, r.color())), node.SetTint(r.color())))
	case 12:
		r.tilted[e.Name()] = true
		r.must(e.SetTilt(r.around(4), r.around(4)))
	case 13:
		r.changeForces()
	case 14:
		e.Detach()
		r.must(pickOne(r.dice, r.containers...).Add(e))
	case 15:
		if r.chance(0.5) {
			r.effects = append(r.effects, pickOne(r.dice, r.Effect(), r.Changed(e.Effect())))
			r.must(e.SetEffect(r.effects[len(r.effects)-1]))
		}
	case 16: // the new one may be given the old one's storage, or its gas
		index := slices.Index(r.emitters, e)
		e.Remove()
		r.emitters[index] = r.newEmitter(index, pickOne(r.dice, r.effects...))
	case 17:
		r.must(r.Root().SetTimeScale(pickOne(r.dice, 0, 0.5, 1, 1, 1)))
	case 18:
		r.twice = true
		r.must(r.Release(pickOne(r.dice, r.effects...)))
	default:
		r.must(r.operate(e, r.x, r.y))
	}
}

// changeLoad has the automatic choice move the pools to WebGPU, or back at once.
func (r *randomScene) changeLoad() {
	if ballast, found := r.Emitter("ballast"); found {
		ballast.Remove()
		probe.Inspect(r.System).Engine.Backends.LightFor = particles.MaxLife
	} else {
		r.addBallast().SetName("ballast")
	}
}

// play calls a function after each step, and after what the game has then done.
func (r *randomScene) play(frames int, check func(frame int)) {
	dt, meddling := pickOne(r.dice, 1.0/15, 1.0/30, 1.0/60, 1.0/144), pickOne(r.dice, 0, 0.1, 0.5, 0.8)
	uneven := r.chance(0.2)
	for frame := 0; frame < frames && !r.t.Failed(); frame++ {
		for r.chance(meddling) {
			r.meddle()
		}
		if r.restless {
			r.dig(r.tileMap)
		}
		if r.restless && len(r.obstacles) > 0 {
			c, shift := pickOne(r.dice, r.obstacles...), r.vec(40)
			for i := range c.Points {
				shift = pickOne(r.dice, shift, shift, r.vec(40)) // it may also turn, or change its shape
				c.Points[i].X, c.Points[i].Y = c.Points[i].X+shift.X, c.Points[i].Y+shift.Y
			}
		}
		if r.backend == emitters.BackendAuto && r.chance(0.15) {
			r.changeLoad()
		}
		if uneven {
			dt = r.between(0.001, 0.08)
		}
		r.steps(1, dt)
		if r.chance(meddling) {
			r.meddle()
		}
		check(frame)
	}
}

// randomSide is that of a random scene's pictures.
const randomSide = 48

// slate is a backdrop on which every blend shows.
var slate = color.RGBA{90, 110, 140, 255}

// shoot draws as a game does on a GPU backend. The CPU's many scenes are rendered, which is
// quicker, and leaves out layers with their own shaders.
func (r *randomScene) shoot(backdrop color.RGBA, camera *emitters.DrawOptions) *image.RGBA {
	img := testutil.Blank(randomSide, randomSide, backdrop)
	if r.backend != emitters.BackendCPU {
		return testutil.Picture(r.t, r.System, img, camera)
	}
	r.must(ignoring(emitters.ErrShaderInRender, r.Render(img, camera)))
	return img
}
