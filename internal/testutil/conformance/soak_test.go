package conformance_test

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

const usualCalls = 1000

var soakCalls = flag.Int("calls", usualCalls, "random calls that the soak makes on each GPU backend; the CPU gets eight times as many")

// A soak makes random calls on a system, and on a model of it.
type soak struct {
	*dice
	t      *testing.T
	fx     *emitters.System
	screen *ebiten.Image
	nodes  []*modelNode // the root first, and some that are stale
	// effects are those of the random emitters. They are few, since each may need shaders of its own.
	effects []*particles.Effect
	tileMap *emitters.TileMap
	closed  bool
	made    int
	// lasts is how many more calls are made before the system is closed.
	lasts int

	saved      *snapshot.Scene
	savedNodes []*modelNode
}

func (k *soak) expect(call string, got, want error) {
	k.t.Helper()
	if !errors.Is(got, want) {
		k.t.Fatalf("%s gave %v, want %v", call, got, want)
	}
}

// unlessClosed is the error that a call on the system gives.
func (k *soak) unlessClosed(err error) error {
	if k.closed {
		return emitters.ErrClosed
	}
	return err
}

func (k *soak) pick(kind modelKind) *modelNode {
	for range 8 {
		if n := pickOne(k.dice, k.nodes...); n.kind == kind {
			return n
		}
	}
	return &modelNode{kind: kind, removed: true} // the zero handle
}

func (k *soak) remove(n *modelNode) {
	use(n.handle.Remove)()
	k.forget(n)
}

func (k *soak) forget(gone *modelNode) {
	for _, n := range k.nodes {
		n.removed = n.removed || (!gone.root && !gone.removed && n != gone && n.isIn(gone))
	}
	gone.removed = gone.removed || !gone.root
}

func (k *soak) close() {
	k.expect("Close", use(k.fx.Close)(), nil)
	k.closed = true
	for _, n := range k.nodes {
		n.removed = true
	}
}

// meddle is what a handler or a sprite does in the middle of the system's own call.
func (k *soak) meddle() {
	switch {
	case k.lasts <= 0:
		k.close()
	case k.chance(0.1):
		k.remove(pickOne(k.dice, k.nodes...))
	case k.chance(0.1):
		k.create()
	}
}

// bind gives a node's handle the callbacks that a snapshot cannot hold.
func (k *soak) bind(n *modelNode) {
	e := emitters.Emitter{Node: n.handle}
	if n.kind == modelRandom {
		return
	}
	use(e.OnFinished)(func(emitters.Emitter) {
		if !n.due {
			k.t.Fatalf("%s finished, but the model is %+v", n.name, n)
		}
		n.due = false
		k.expect("Update in a handler", use(k.fx.Update)(), emitters.ErrBusy)
		switch k.IntN(6) {
		case 0:
			use(e.Restart)()
			n.restart()
		case 1:
			k.remove(n)
		case 2:
			_, err := use(k.fx.Save)()
			k.expect("Save in a handler", err, nil)
		}
		if k.meddle(); n.oneShot && n.finished() {
			k.forget(n)
		}
	})
}

func (k *soak) sprite() *tile {
	return &tile{side: pickOne(k.dice, 4, 4, 0, math.NaN(), math.Inf(1)), onBounds: k.meddle, onDraw: k.meddle}
}

func (k *soak) create() {
	parent := k.pick(modelContainer)
	if k.chance(0.4) {
		parent = k.nodes[0]
	}
	k.made++
	n := &modelNode{name: fmt.Sprint("node ", k.made), parent: parent, timeScale: 1, kind: modelEmitter, intensity: 1, emitting: true, rate: pickOne(k.dice, 0, 0, 24.0)}
	c := emitters.Container{Node: parent.handle}
	var e emitters.Emitter
	var err error
	switch k.IntN(10) {
	case 8, 9:
		e, err = k.newRandom(c)
		n.kind = modelRandom
	case 0, 1:
		c, err = use(c.NewContainer)()
		n.kind, e.Node = modelContainer, c.Node
	case 2:
		var sprite emitters.Sprite
		sprite, err = use(c.NewSprite)(k.sprite())
		e.Node = sprite.Node
		n.kind = modelSprite
	case 3, 4:
		stopped := k.chance(0.3)
		e, err = use(c.NewEmitter)(soakEffect(n.rate), &emitters.EmitterOptions{Stopped: stopped})
		n.emitting, n.announced = !stopped, stopped
	default:
		play := c.Play
		if parent.root && !k.closed {
			play = k.fx.Play
		}
		e, err = use(play)(soakEffect(n.rate), k.around(20), k.around(20))
		n.oneShot = true
	}
	if parent.removed {
		if !errors.Is(err, emitters.ErrClosed) || !k.closed {
			k.expect("adding to a stale container", err, emitters.ErrRemoved)
		}
		return
	}
	k.expect("adding a node", err, nil)
	n.handle = e.Node
	use(e.SetName)(n.name)
	k.bind(n)
	k.nodes = append(k.nodes, n)
}

func (k *soak) rearrange() {
	n, parent := pickOne(k.dice, k.nodes...), k.pick(modelContainer)
	if k.chance(0.7) {
		if use(n.handle.Detach)(); !n.removed {
			n.parent = nil
		}
	}
	if k.chance(0.2) {
		return
	}
	var want error
	switch {
	case k.closed && parent.handle != emitters.Node{}:
		want = emitters.ErrClosed
	case n.removed || parent.removed:
		want = emitters.ErrRemoved
	case parent.isIn(n):
		want = emitters.ErrCycle
	case n.parent != nil || n.root:
		want = emitters.ErrAttached
	default:
		n.parent = parent
	}
	k.expect("Add", use(emitters.Container{Node: parent.handle}.Add)(n.handle), want)
}

// adjust changes a setting, sometimes to an extreme that is still allowed.
func (k *soak) adjust() {
	n := pickOne(k.dice, k.nodes...)
	h := n.handle
	number := func() float64 { return pickOne(k.dice, k.around(9), k.around(9), k.around(9), 0, 1e9, -1e9, 1e-300) }
	var err error
	switch k.IntN(9) {
	case 0, 1:
		err = use(h.SetPosition)(number(), number())
	case 2:
		err = errors.Join(use(h.SetRotation)(number()), use(h.SetScale)(number(), number()))
	case 3:
		err = errors.Join(use(emitters.Emitter{Node: h}.Teleport)(number(), number()), use(emitters.Emitter{Node: h}.SetTilt)(number(), number()))
	case 4:
		use(h.SetVisible)(k.chance(0.8))
		use(h.SetOrder)(pickOne(k.dice, 0, 1, math.MinInt, math.MaxInt))
	case 5:
		n.paused = k.chance(0.1)
		use(h.SetPaused)(n.paused)
	case 6:
		n.timeScale = pickOne(k.dice, 0, 0.5, 1, 1, 1, 1, 2, 8)
		err = use(h.SetTimeScale)(n.timeScale)
	case 7:
		err = use(h.SetTint)(particles.Color{R: math.Abs(number()), G: 1, B: 1, A: math.Abs(number())})
	case 8:
		use(h.UpdateBounds)()
		art := particles.PixelArt{Size: pickOne(k.dice, 0.0, 3, 256), Palette: maybe(k.dice, []particles.Color{k.color()}), Dither: k.Float64()}
		err = use(h.SetRecolor)(maybe(k.dice, k.color()))
		k.expect("SetPixelArt", use(k.fx.SetPixelArt)(pickOne(k.dice, nil, &art)), k.unlessClosed(nil))
	}
	k.expect("a setter", err, nil)
}

func (k *soak) drive() {
	n := k.pick(modelEmitter)
	e := emitters.Emitter{Node: n.handle}
	switch k.IntN(7) {
	case 0:
		count := pickOne(k.dice, 0, 1, 7, 100)
		k.expect("SetPath", use(e.SetPath)(k.path()...), nil)
		k.expect("Burst", use(e.Burst)(count), nil)
		n.asked, n.announced = n.asked+count, n.announced && count == 0
	case 1:
		use(e.Stop)()
		n.emitting = false
	case 2:
		use(e.Restart)()
		n.restart()
	case 3:
		if k.chance(0.3) {
			k.expect("Seek", use(e.Seek)(0), nil)
			n.restart()
			n.owed, n.burstOwed, n.emitted, n.dropped = 0, 0, 0, 0
		} else {
			use(e.Clear)()
		}
		n.ages, n.staged, n.asked = nil, 0, 0
	case 4:
		n.intensity = pickOne(k.dice, 0, 0.5, 1, 4)
		k.expect("SetIntensity", use(e.SetIntensity)(n.intensity), nil)
	case 5:
		n.rate = pickOne(k.dice, 0, 24.0)
		k.expect("SetEffect", use(e.SetEffect)(soakEffect(n.rate)), nil)
	case 6:
		for range pickOne(k.dice, 1, 1, 30) {
			var want error
			switch {
			case n.removed:
				want = particles.ErrReleased
			case n.staged == soakCapacity:
				want, n.dropped = particles.ErrStagingFull, n.dropped+1
			default:
				n.staged++
			}
			k.expect("Emit", use(e.Pool(0).Emit)(particles.Particle{Position: k.vec3(pickOne(k.dice, 9, 1e9)), UserData: k.IntN(3)}), want)
		}
	}
}

func (k *soak) advance() {
	seconds := pickOne(k.dice, 0, 1.0/128, 1.0/64, 1.0/32, 1.0/16, 1e9)
	for _, n := range k.nodes {
		if !n.removed {
			n.advance(seconds)
		}
	}
	want := k.unlessClosed(nil)
	k.expect("Advance", use(k.fx.Advance)(seconds), want)
	for _, n := range k.nodes {
		if n.due && !n.removed {
			k.t.Fatalf("%s did not finish, and the model is %+v", n.name, n)
		}
	}
}

// draw uses a target of any size, as a window that is resized or minimised has.
func (k *soak) draw() {
	view := image.Rect(k.IntN(8), k.IntN(8), k.IntN(33), k.IntN(33))
	camera := k.camera(0, 0, 32)
	camera.GeoM.Scale(pickOne(k.dice, 1, 1, 0, 1e5), 1)
	camera.ShowBounds, camera.DisableCulling = k.chance(0.2), k.chance(0.2)
	if camera.DisableGlow, camera.GlowRadius = k.chance(0.9), 8; k.chance(0.1) {
		camera.Lighting = &emitters.Lighting{Ambient: k.color(), Radius: 8, KeepBackdrop: k.chance(0.5)}
	}
	if k.screen == nil || k.chance(0.3) {
		want := k.unlessClosed(nil)
		k.expect("Render", ignoring(emitters.ErrShaderInRender, use(k.fx.Render)(image.NewRGBA(view), camera)), want)
		return
	}
	use(pickOne(k.dice, k.fx.Draw, k.fx.Draw, pickOne(k.dice, k.fx.Draw, k.fx.Draw, k.fx.DrawGlow, k.fx.DrawLightMap), pickOne(k.dice, k.nodes...).handle.Draw))(k.screen.SubImage(view).(*ebiten.Image), camera)
}

func (k *soak) saveOrLoad() {
	if k.saved == nil || k.chance(0.6) {
		saved, err := use(k.fx.Save)()
		if k.expect("Save", err, k.unlessClosed(nil)); err == nil {
			k.saved, k.savedNodes = saved, copyOfTree(k.nodes)
		}
		return
	}
	if k.expect("Load", use(k.fx.Load)(k.saved), k.unlessClosed(nil)); k.closed {
		return
	}
	old := k.nodes[1:]
	for _, n := range old {
		n.removed = n.removed || n.attached()
	}
	k.nodes = copyOfTree(k.savedNodes)
	for _, n := range k.nodes[1:] {
		switch n.kind {
		case modelContainer:
			c, _ := k.fx.Container(n.name)
			n.handle = c.Node
		case modelEmitter, modelRandom:
			e, _ := k.fx.Emitter(n.name)
			n.handle = e.Node
		case modelSprite:
			sprite, _ := k.fx.Sprite(n.name)
			use(sprite.SetDrawable)(k.sprite())
			n.handle = sprite.Node
		}
		k.bind(n)
	}
	// A detached node outlives the load, beside its saved copy.
	for _, n := range old {
		k.made++
		n.name = fmt.Sprint("node ", k.made)
		use(n.handle.SetName)(n.name)
	}
	k.nodes[0].handle, k.nodes = k.fx.Root().Node, append(k.nodes, old...)
}

// living is how many of the model's particles are alive, give or take those
// that float32 ages leave in doubt.
func (n *modelNode) living() (count, doubt int) {
	for _, age := range n.ages {
		if age > soakLife-1e-5 {
			doubt++
		}
	}
	return len(n.ages), doubt
}

func (k *soak) compare() {
	nodes, live, doubts := 0, 0, 0
	for _, n := range k.nodes {
		if n.handle.Valid() == n.removed {
			k.t.Fatalf("%s is valid: %v, and the model is %+v", n.name, n.removed, n)
		}
		if !n.removed {
			count, doubt := n.living()
			if n.kind == modelRandom {
				count = k.liveIn(emitters.Emitter{Node: n.handle})
			}
			nodes, live, doubts = nodes+1, live+count, doubts+doubt
		}
	}
	if !k.closed {
		near(k.t, "nodes", probe.Inspect(k.fx).Nodes, nodes, 0)
	}
	near(k.t, "alive in all", k.fx.Stats().Live, live, doubts)
	if n := k.pick(modelEmitter); !n.removed {
		e := emitters.Emitter{Node: n.handle}
		counts, err := e.Pool(0).Counts()
		k.expect("Counts", err, nil)
		count, doubt := n.living()
		if near(k.t, "alive", counts.Live, count, doubt); counts.Emitted != n.emitted || counts.Dropped != n.dropped || e.Finished() != n.finished() {
			k.t.Errorf("the counts are %+v and Finished is %v, but the model is %+v", counts, e.Finished(), n)
		}
	}
	if b := k.fx.Root().Bounds(); math.IsNaN(b.MinX) || math.IsNaN(b.MinY) || math.IsNaN(b.MaxX) || math.IsNaN(b.MaxY) {
		k.t.Errorf("the bounds are %v", b)
	}
}

// prune keeps the tree small, and a few stale handles.
func (k *soak) prune() {
	const crowded = 40
	if len(k.nodes) > crowded {
		k.remove(pickOne(k.dice, k.nodes...))
		k.nodes = slices.DeleteFunc(k.nodes, func(n *modelNode) bool { return n.removed && !n.root && k.chance(0.5) })
	}
}

func (k *soak) call() {
	k.lasts--
	k.prune()
	pickOne(k.dice,
		k.create, k.create, k.create, k.adjust, k.adjust, k.adjust, k.drive, k.drive, k.drive, k.drive, k.playWith, k.driveRandom, k.driveRandom,
		k.advance, k.advance, k.advance, k.advance, k.advance, k.rearrange, k.draw, k.compare,
		pickOne(k.dice, k.blunder, k.saveOrLoad, k.changeLevel, k.changeWorld, func() { k.remove(pickOne(k.dice, k.nodes...)) }),
	)()
}

func TestRandomCallsAgreeWithASimpleModel(t *testing.T) {
	const callsOnceClosed = 60
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		var screen *ebiten.Image
		if testutil.GameRuns() {
			screen = ebiten.NewImage(32, 32)
			defer screen.Deallocate()
		}
		wanted := *soakCalls
		if backend == emitters.BackendCPU {
			wanted *= 8
		}
		clear(used)
		for seed, calls := *firstSeed, 0; calls < wanted; seed++ {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				k := &soak{dice: newDice(seed), t: t, screen: screen, lasts: min(wanted, 2000)}
				calls += k.lasts
				k.drawEffects(backend)
				// Containers can scale an emitter past its limit, which is a notice.
				k.fx = testutil.NewSystem(t, emitters.Options{Backend: backend, Seed: seed, OnNotice: func(err error) { k.expect("a notice", err, particles.ErrInvalid) }})
				k.nodes = []*modelNode{{handle: k.fx.Root().Node, root: true, timeScale: 1}}
				for !k.closed && k.lasts > -20 && !t.Failed() {
					k.call()
				}
				k.close()
				for range callsOnceClosed {
					k.call()
				}
				testutil.NextFrame()
			})
		}
		if screen != nil && wanted >= 8*usualCalls && !t.Failed() {
			everyMethodWasUsed(t)
		}
	})
}
