package conformance_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
	"github.com/hibana-go/hibana/particles"
)

// used has the methods that have been passed to use, such as "Emitter.Stop".
var used = map[string]bool{}

// use takes note of a method that is about to be called with good arguments, and returns it.
func use[Method any](method Method) Method {
	name := runtime.FuncForPC(reflect.ValueOf(method).Pointer()).Name() // such as ".../emitters.(*System).Close-fm"
	_, name, _ = strings.Cut(name[strings.LastIndexByte(name, '/'):], ".")
	used[punctuation.Replace(name)] = true
	return method
}

var punctuation = strings.NewReplacer("(*", "", ")", "", "-fm", "")

// changeNothing are the methods that the soak need not call.
var changeNothing = strings.Fields(`
	System.Backend System.Budget System.Container System.Emitter System.Hits System.Moving System.PixelArt System.Root System.Sprite
	System.Stats System.Wind System.WindAt
	Node.Bounds Node.Name Node.Order Node.Parent Node.Paused Node.Position Node.Recolor Node.Rotation Node.Scale Node.TimeScale Node.Tint
	Node.Valid Node.Visible Container.Children
	Emitter.Effect Emitter.Finished Emitter.Intensity Emitter.Pool Emitter.Attractor Emitter.Variation
	TileMap.TileAt TileMap.Grid TileMap.Solid Pool.Capacity Pool.Counts Pool.Read`)

func everyMethodWasUsed(t *testing.T) {
	for _, value := range []any{&emitters.System{}, &emitters.Node{}, &emitters.Container{}, &emitters.Emitter{}, &emitters.Sprite{}, &emitters.TileMap{}, &particles.Pool{}} {
		of := reflect.TypeOf(value)
		_, embedsNode := of.Elem().FieldByName("Node")
		for i := range of.NumMethod() {
			_, ofNode := reflect.TypeFor[emitters.Node]().MethodByName(of.Method(i).Name)
			if name := of.Elem().Name() + "." + of.Method(i).Name; !used[name] && !slices.Contains(changeNothing, name) && (!embedsNode || !ofNode) {
				t.Errorf("the soak never calls %s: have it do so, through use, or list it in changeNothing", name)
			}
		}
	}
}

// ignoring is nil for one kind of error.
func ignoring(kind, err error) error {
	if errors.Is(err, kind) {
		return nil
	}
	return err
}

// drawEffects starts with an effect that every call has something to act on. A pool with
// RatePerPixel is fixed, since an emitter that crosses the world in a tick would fill any.
func (k *soak) drawEffects(backend emitters.Backend) {
	k.Extremes = pickOne(k.dice, 0.01, 0.1)
	rain := particles.Layer{Rate: 30, Weather: true, Gravity: particles.Vec3{Y: 300}, Collision: particles.Collision{Response: particles.ResponseStick, Report: true}}
	swarm := particles.Layer{Space: particles.SpaceLocal, Bursts: burstOf(9), Swarm: k.swarm(), Shader: particles.Shader{Source: arbitrary.Shader}}
	k.effects = []*particles.Effect{effectOf(swarm, rain), k.Effect()}
	for backend == emitters.BackendCPU && len(k.effects) < 12 {
		k.effects = append(k.effects, pickOne(k.dice, k.Effect(), k.Changed(k.effects[len(k.effects)-1])))
	}
	for _, effect := range k.effects {
		for i := range effect.Layers {
			if l := &effect.Layers[i]; l.Parent == nil && l.Capacity == 0 && l.RatePerPixel > 0 {
				l.Capacity = soakCapacity
			}
		}
	}
}

// newRandom adds an emitter that plays a random effect, or has a pool of one's first layer.
func (k *soak) newRandom(c emitters.Container) (emitters.Emitter, error) {
	effect := pickOne(k.dice, k.effects...)
	if pool, err := particles.NewPool(effect.Layers[0], nil); err == nil && k.chance(0.2) { // a sub-emitter is refused
		return use(c.NewPoolEmitter)(pool)
	}
	return use(c.NewEmitter)(effect, nil)
}

func (k *soak) liveIn(e emitters.Emitter) (live int) {
	for i := range e.Effect().Layers {
		counts, err := e.Pool(i).Counts()
		k.expect("Counts", err, nil)
		live += counts.Live
	}
	return live
}

// driveRandom makes a call on an emitter of random effects.
func (k *soak) driveRandom() {
	e := emitters.Emitter{Node: k.pick(modelRandom).handle}
	if !e.Valid() {
		return
	}
	k.expect("a call on a random effect", k.operate(e, 0, 0), nil)
	layers := e.Effect().Layers
	if k.chance(0.3) && slices.ContainsFunc(layers, func(l particles.Layer) bool { return l.Swarm != nil }) {
		life, err := use(e.SaveLife)()
		k.expect("SaveLife", err, nil)
		k.expect("LoadLife", ignoring(particles.ErrInvalid, use(e.LoadLife)(life)), nil) // extreme forces can throw a particle past the limit
	}
	if k.chance(0.2) {
		k.expect("SetEffect", e.SetEffect(pickOne(k.dice, k.effects...)), nil)
	}
}

// playWith makes only the changes that leave lives and rates as the model has them.
func (k *soak) playWith() {
	n := k.pick(modelEmitter)
	e, extreme := emitters.Emitter{Node: n.handle}, func() float64 { return pickOne(k.dice, 0, 0.001, 2, 1000) }
	if k.chance(0.5) {
		k.expect("SetVariation", use(e.SetVariation)(particles.Variation{Size: extreme(), Speed: extreme(), Scale: extreme()}), nil)
		k.expect("SetAttractor", use(e.SetAttractor)(k.attractor(0, 0)), nil)
		return
	}
	count, at := pickOne(k.dice, 1, 7, 100), k.vec(pickOne(k.dice, 9, 1e9))
	k.expect("BurstAt", use(e.BurstAt)(at.X, at.Y, &emitters.BurstOptions{Count: count, Scale: extreme(), UserData: k.IntN(3)}), nil)
	n.asked, n.announced = n.asked+count, false
}

// changeLevel changes what particles meet. The model's only bounce, so their lives are as long.
func (k *soak) changeLevel() {
	if k.dig(k.tileMap); k.chance(0.5) {
		k.tileMap = k.tiles(k.t, 0, 0)
		use(k.fx.SetTileMap)(k.tileMap)
		use(k.fx.SetColliders)(pickOne(k.dice, nil, k.obstacles(0, 0)))
	}
	k.expect("SetView", k.look(k.fx, 0, 0), nil)
	k.expect("the ground", errors.Join(use(k.fx.SetGround)(pickOne(k.dice, math.Inf(-1), 0, 1e9)), use(k.fx.SetDepth)(k.depth(0, 0))), nil)
	screen := image.Rect(0, 0, 9, 9)
	for _, camera := range []*emitters.DrawOptions{lookingAt(math.NaN(), 0, 1), lookingAt(0, 0, 0), lookingAt(1e300, 0, 1), lookingAt(0, 0, 1e-6)} {
		k.expect("a wrong view", k.fx.SetView(camera.GeoM, screen), particles.ErrInvalid)
	}
}

// changingEffect is a source that has changed whenever it is asked.
type changingEffect struct{ *soak }

func (changingEffect) Changed() bool { return true }

func (c changingEffect) Load() (*particles.Effect, []error, error) {
	return pickOne(c.dice, c.effects...), nil, nil
}

// changeWorld changes the air, and what the system holds.
func (k *soak) changeWorld() {
	k.expect("the air", errors.Join(use(k.fx.SetWind)(k.wind(0, 0)), use(k.fx.SetAttractors)(k.attractor(0, 0))), nil)
	k.expect("StirGas", use(k.fx.StirGas)(k.zone(0, 0)), k.unlessClosed(nil))
	k.expect("Prepare or Release", use(pickOne(k.dice, k.fx.Prepare, k.fx.Release))(pickOne(k.dice, k.effects...)), k.unlessClosed(nil))
	if k.chance(0.3) {
		watched, err := use(k.fx.Watch)(changingEffect{k})
		if k.expect("Watch", err, k.unlessClosed(nil)); err == nil {
			k.effects = append(k.effects, watched)
		}
	}
}

// blunder makes calls that must be refused, and change nothing.
func (k *soak) blunder() {
	bad := pickOne(k.dice, math.NaN(), math.Inf(1), math.Inf(-1), 1e300)
	e, fx := emitters.Emitter{Node: pickOne(k.dice, k.nodes...).handle}, k.fx
	for i, err := range []error{
		e.SetPosition(0, bad), e.SetRotation(bad), e.SetScale(bad, 1), e.SetTimeScale(bad), e.SetTimeScale(-1), e.SetTint(particles.Color{G: bad}),
		e.SetRecolor(particles.Color{B: bad}), e.SetUniform("Edge", bad),
		e.SetIntensity(bad), e.Teleport(bad, 0), e.Seek(bad), e.SetPath(particles.Vec2{Y: bad}), e.SetTilt(0, bad), e.Burst(-1), e.Burst(math.MaxInt), e.SetEffect(nil), e.SetEffect(soakEffect(bad)),
		e.SetVariation(particles.Variation{Life: bad}), e.SetAttractor(particles.Attractor{Absorb: bad}), e.BurstAt(bad, 0, nil), e.BurstAt(0, 0, &emitters.BurstOptions{Scale: bad}),
		e.Pool(0).Emit(particles.Particle{Life: bad}), e.Pool(-1).Emit(particles.Particle{Velocity: particles.Vec3{Z: bad}}),
		fx.SetWind(particles.Wind{Gust: bad}), fx.SetAttractors(particles.Attractor{Strength: bad}), fx.SetGround(math.Abs(bad)), fx.SetDepth(&emitters.Depth{}),
	} {
		k.expect(fmt.Sprint("wrong call ", i), err, particles.ErrInvalid)
	}
	_, played := fx.Play(pickOne(k.dice, nil, effectOf(), effectOf(particles.Layer{Capacity: math.MaxInt}), effectOf(particles.Layer{Rate: 1e9})), 0, 0)
	canvas := image.NewRGBA(image.Rect(0, 0, 2, 2))
	for i, err := range []error{
		played, fx.Advance(bad), fx.Advance(-1), fx.Prepare(nil), fx.Load(nil), fx.SetPixelArt(&particles.PixelArt{Size: bad}),
		fx.Render(nil, nil), fx.Render(canvas, &emitters.DrawOptions{Lag: math.NaN()}), fx.Render(canvas, lookingAt(bad, 0, 1)),
	} {
		k.expect(fmt.Sprint("wrong call on the system ", i), err, k.unlessClosed(particles.ErrInvalid))
	}
}
