package conformance_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// onCPU is a stage for rules of the tree, in which no backend has a part.
func onCPU(t *testing.T) *stage {
	t.Helper()
	return newStage(t, emitters.Options{Backend: emitters.BackendCPU})
}

// A tile is a game's own sprite: a square of one colour, from its node's position.
type tile struct {
	side             float64
	color            color.RGBA
	asked, drawn     int
	onBounds, onDraw func()
}

func (b *tile) Bounds() emitters.Bounds {
	if b.asked++; b.onBounds != nil {
		b.onBounds()
	}
	return emitters.Bounds{MaxX: b.side, MaxY: b.side}
}

func (b *tile) Draw(dst *ebiten.Image, geoM ebiten.GeoM, tint ebiten.ColorScale) {
	if b.drawn++; b.onDraw != nil {
		b.onDraw()
	}
	if b.color.A == 0 {
		return
	}
	pixel := ebiten.NewImageFromImage(testutil.Blank(1, 1, b.color))
	defer pixel.Deallocate()
	options := ebiten.DrawImageOptions{ColorScale: tint}
	options.GeoM.Scale(b.side, b.side)
	options.GeoM.Concat(geoM)
	dst.DrawImage(pixel, &options)
}

func (s *stage) addTile(parent emitters.Container, x, y float64, b *tile) emitters.Node {
	s.t.Helper()
	node, err := parent.NewSprite(b)
	s.must(err)
	s.must(node.SetPosition(x, y))
	s.remember(node.Node)
	return node.Node
}

func boundsAre(t *testing.T, what string, got emitters.Bounds, minX, minY, maxX, maxY float64) {
	t.Helper()
	if off := math.Abs(got.MinX-minX) + math.Abs(got.MinY-minY) + math.Abs(got.MaxX-maxX) + math.Abs(got.MaxY-maxY); !(off < 1e-9) {
		t.Errorf("%s: the bounds are %v, want (%v, %v) to (%v, %v)", what, got, minX, minY, maxX, maxY)
	}
}

func TestNestedBoundsMoveWithTheirParents(t *testing.T) {
	s := onCPU(t)
	parent := s.group(s.Root(), 300, 200)
	s.must(parent.SetScale(2, 2))
	child := s.group(parent, 100, 0)
	leaf := s.addTile(child, 0, 0, &tile{side: 50})
	s.group(child, -900, -900)
	s.addIn(child, 900, 900, effectOf(particles.Layer{}), nil)
	for _, node := range []emitters.Node{s.Root().Node, parent.Node, child.Node, leaf} {
		boundsAre(t, "beside empty siblings", node.Bounds(), 500, 200, 600, 300)
	}
	s.must(parent.SetPosition(400, 200))
	boundsAre(t, "moved", s.Root().Bounds(), 600, 200, 700, 300)
	boundsAre(t, "the leaf, moved by its parent", leaf.Bounds(), 600, 200, 700, 300)
	s.must(parent.SetScale(-2, 1))
	boundsAre(t, "mirrored", s.Root().Bounds(), 100, 200, 200, 250)
	s.must(parent.SetRotation(math.Pi / 2))
	boundsAre(t, "mirrored, then turned", s.Root().Bounds(), 350, -100, 400, 0)
	child.SetVisible(false)
	if b := s.Root().Bounds(); !b.Empty() || b.Unbounded() {
		t.Errorf("with nothing visible the bounds are %v", b)
	}
	s.addTile(parent, 0, 0, &tile{side: math.Inf(1)})
	if b := s.Root().Bounds(); b != emitters.Everywhere() || !b.Unbounded() || b.Empty() {
		t.Errorf("with an endless sprite the bounds are %v", b)
	}
}

// recomputed counts the bounds that are worked out during a call.
func (s *stage) recomputed(call func()) int {
	before := probe.Inspect(s.System).Recomputations
	call()
	return probe.Inspect(s.System).Recomputations - before
}

func TestBoundsAreLazyAndCurrent(t *testing.T) {
	s := onCPU(t)
	branch, other := s.group(s.Root(), 0, 0), s.group(s.Root(), 0, 0)
	sprite := &tile{side: 10}
	leaf := s.addTile(branch, 0, 0, sprite)
	s.addTile(other, 0, 0, &tile{side: 10})
	read := func() { s.Root().Bounds() }
	near(t, "work for a first read of five nodes", s.recomputed(read), 5, 0)
	near(t, "work for a second read", s.recomputed(read), 0, 0)
	near(t, "work for moves and updates that nothing reads", s.recomputed(func() {
		for i := range 100 {
			s.must(errors.Join(leaf.SetPosition(float64(i), 0), leaf.SetRotation(0), leaf.SetScale(1, 1), s.Update()))
		}
	}), 0, 0)
	near(t, "work for a read of the leaf's branch", s.recomputed(func() { boundsAre(t, "the branch", branch.Bounds(), 99, 0, 109, 10) }), 2, 0)
	near(t, "work then left for the root", s.recomputed(read), 1, 0)
	s.must(branch.SetPosition(1, 0))
	near(t, "work after moving a container, which spares its children", s.recomputed(read), 2, 0)

	sprite.side = 20
	boundsAre(t, "before the sprite says that it has changed", s.Root().Bounds(), 0, 0, 110, 10)
	near(t, "work for an eager update of two nodes", s.recomputed(func() { boundsAre(t, "eagerly", branch.UpdateBounds(), 100, 0, 120, 20) }), 2, 0)
	near(t, "work for the root after it", s.recomputed(func() { boundsAre(t, "the root", s.Root().Bounds(), 0, 0, 120, 20) }), 1, 0)

	e := s.addIn(other, 0, 0, effectOf(salvo(1, 1, 600)), nil)
	for i := 1.0; i <= 5; i++ {
		near(t, "work for an update with live particles", s.recomputed(func() { s.steps(1, tick) }), 0, 0)
		near(t, "work for a read once time has passed", s.recomputed(read), 3, 0)
		if b := e.Bounds(); b.MaxX < 10*i+8 || b.MaxX > 10*i+25 {
			t.Errorf("after %v ticks the bounds are %v, and the sprite reaches %v", i, b, 10*i+8)
		}
	}
	s.run(1.5, 60)
	read()
	near(t, "work once the particles have died", s.recomputed(func() { s.steps(5, tick); read() }), 0, 0)
}

func TestBoundsCanBeReadAndChangedWhileTheyAreWorkedOut(t *testing.T) {
	s := onCPU(t)
	parent := s.group(s.Root(), 0, 0)
	first := s.addTile(parent, 0, 0, &tile{side: 10})
	sprite := &tile{side: 10}
	sprite.onBounds = func() {
		if sprite.asked > 9 {
			t.Fatal("reading bounds from a sprite recursed")
		}
		s.Root().Bounds()
		if sprite.asked == 1 {
			s.must(first.SetPosition(50, 0))
		}
	}
	s.addTile(parent, 0, 0, sprite)
	near(t, "the times that a sprite is asked while it is added", sprite.asked, 0, 0)
	s.Root().Bounds()
	near(t, "the times that it is asked in a read", sprite.asked, 1, 0)
	boundsAre(t, "after a move in the middle of a read", s.Root().Bounds(), 0, 0, 60, 10)
}

func TestNewAndReusedEmittersStartWithEmptyBounds(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, x := range []float64{5000, 0, -300} {
			e := s.play(x, 0, salvo(5, 1, 0))
			if !e.Bounds().Empty() || !s.Root().Bounds().Empty() {
				t.Errorf("before its first update an emitter has the bounds %v", e.Bounds())
			}
			s.steps(1, tick)
			near(t, "the left of a 16 px sprite at any angle", s.Root().Bounds().MinX, x-11.3, 0.1)
			near(t, "its right", s.Root().Bounds().MaxX, x+11.3, 0.1)
			e.Remove()
		}
	})
}

func TestBoundsShrinkBehindAMovingEmitter(t *testing.T) {
	s := onCPU(t)
	e := s.add(0, 0, steady(60, 1))
	for i := range 600 {
		s.must(e.SetPosition(10*float64(i+1), 0))
		s.steps(1, tick)
	}
	// A life is 600 px of trail. Births are kept in eighths of a life, and for 1/15 s more.
	near(t, "the tail", e.Bounds().MinX, 5400-70, 70)
	near(t, "the head", e.Bounds().MaxX, 6011.3, 0.1)
}

func TestAncestorsBoundsFollowParticlesIntoView(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		inner := s.group(s.group(s.group(s.Root(), -100, 100), -100, 100), -100, 100)
		e := s.addIn(inner, 0, 0, effectOf(particles.Layer{
			Rate: 20, Bursts: burstOf(1), Life: particles.Fixed(2), Speed: particles.Fixed(400), Size: particles.Fixed(32), Sprite: whiteSquare,
		}), nil)
		for frame := 1; frame <= 30; frame++ {
			s.steps(1, 1.0/15)
			camera := lookingAt(0, 296, 1)
			culled := s.picture(800, 8, camera)
			// The first sprite's edge, at 400 t - 284, reaches the view at 0.71 s.
			if count, _ := lit(culled); (count > 0) != (frame > 10) || (frame < 10 && probe.Inspect(s.System).Drawn > 0) {
				t.Errorf("frame %d lights %d pixels, from %d pools", frame, count, probe.Inspect(s.System).Drawn)
			}
			camera.DisableCulling = true
			samePixels(t, "with culling on and off", culled, s.picture(800, 8, camera))
		}
		for node := e.Node; node.Valid(); node = node.Parent().Node {
			if b := node.Bounds(); b.MaxX < 516 {
				t.Errorf("an ancestor's bounds are %v", b)
			}
		}
	})
}

func TestASubtreeOutOfViewIsSkippedWhole(t *testing.T) {
	testutil.NeedGame(t)
	s := onCPU(t)
	far, unseen, seen := s.group(s.Root(), 500, 0), &tile{side: 4}, &tile{side: 4}
	s.addTile(far, 0, 0, unseen)
	s.addTile(s.Root(), 0, 0, seen)
	s.addIn(far, 0, 0, effectOf(salvo(1, 1, 0)), nil)
	s.steps(1, tick)
	s.picture(16, 16, nil)
	if drawn := probe.Inspect(s.System).Drawn; drawn != 1 || unseen.drawn != 0 || seen.drawn != 1 {
		t.Errorf("%d things were drawn: the unseen sprite %d times, and the seen %d", drawn, unseen.drawn, seen.drawn)
	}
	s.picture(16, 16, lookingAt(495, -5, 1))
	near(t, "things drawn once the camera is there", probe.Inspect(s.System).Drawn, 2, 0)
}

func TestTheOverlayOutlinesBounds(t *testing.T) {
	s := onCPU(t)
	s.addTile(s.Root(), 4, 6, &tile{side: 10})
	count, box := lit(s.picture(32, 32, &emitters.DrawOptions{ShowBounds: true}))
	if count != 36 || box != image.Rect(4, 6, 14, 16) {
		t.Errorf("%d pixels are lit, in %v", count, box)
	}
}

func TestAttachingIsRefusedByName(t *testing.T) {
	s, other, closed := onCPU(t), onCPU(t), onCPU(t)
	outer := s.group(s.Root(), 0, 0)
	inner, removed, loose := s.group(outer, 0, 0), s.group(outer, 0, 0), s.group(outer, 0, 0)
	removed.Remove()
	removed.Remove()
	loose.Detach()
	outer.Detach()
	_, attached := s.addPool(particles.Layer{}, 0)
	gone, released := s.addPool(particles.Layer{}, 0)
	gone.Remove()
	s.must(errors.Join(closed.Close(), closed.Close()))
	second := func(_ emitters.Emitter, err error) error { return err }
	for name, c := range map[string]struct{ got, want error }{
		"a node twice":          {s.Root().Add(inner), emitters.ErrAttached},
		"a node in itself":      {loose.Add(loose), emitters.ErrCycle},
		"a node in its child":   {inner.Add(outer), emitters.ErrCycle},
		"the root":              {loose.Add(s.Root()), emitters.ErrAttached},
		"a node to two systems": {other.Root().Add(loose), emitters.ErrOtherSystem},
		"a node, once closed":   {closed.Root().Add(loose), emitters.ErrClosed},
		"a removed node":        {s.Root().Add(removed), emitters.ErrRemoved},
		"to a removed node":     {removed.Add(loose), emitters.ErrRemoved},
		"nothing":               {s.Root().Add(nil), emitters.ErrRemoved},
		"a nil pointer":         {s.Root().Add((*emitters.Emitter)(nil)), emitters.ErrRemoved},
		"to the zero handle":    {emitters.Container{}.Add(loose), emitters.ErrRemoved},
		"a pool twice":          {second(s.Root().NewPoolEmitter(attached)), emitters.ErrAttached},
		"a pool to two systems": {second(other.Root().NewPoolEmitter(attached)), emitters.ErrOtherSystem},
		"a pool, once closed":   {second(closed.Root().NewPoolEmitter(attached)), emitters.ErrClosed},
		"a released pool":       {second(s.Root().NewPoolEmitter(released)), particles.ErrReleased},
		"a nil pool":            {second(s.Root().NewPoolEmitter(nil)), particles.ErrInvalid},
		"a nil effect":          {second(s.Play(nil, 0, 0)), particles.ErrInvalid},
		"an effect at NaN":      {second(s.Play(effectOf(steady(1, 1)), math.NaN(), 0)), particles.ErrInvalid},
		"an update once closed": {closed.Update(), emitters.ErrClosed},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s gave %v, want %v", name, c.got, c.want)
		}
	}
}

func TestOtherEmittersComingAndGoingDisturbNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		effect := effectOf(particles.Layer{Rate: 60})
		playAmong := func(others int) []particles.Particle {
			e := s.addIn(s.Root(), 0, 0, effect, &emitters.EmitterOptions{Seed: 5})
			defer removeAll(s.System)
			for range 20 {
				for i := range others {
					if other := s.addIn(s.Root(), 0, 0, effect, nil); i > 0 {
						other.Remove()
					}
				}
				s.steps(1, tick)
			}
			return s.read(e, 0)
		}
		if alone := playAmong(0); len(alone) != 20 || !reflect.DeepEqual(alone, playAmong(3)) {
			t.Errorf("the %d particles differ in company", len(alone))
		}
	})
}

func TestHiddenEmittersRunAndDetachedOnesWait(t *testing.T) {
	s := onCPU(t)
	hidden, detached := s.group(s.Root(), 8, 8), s.group(s.Root(), 8, 8)
	running, waiting := s.addIn(hidden, 0, 0, effectOf(steady(60, 9)), nil), s.addIn(detached, 0, 0, effectOf(steady(60, 9)), nil)
	s.steps(10, tick)
	hidden.SetVisible(false)
	detached.Detach()
	s.steps(10, tick)
	count, _ := lit(s.picture(16, 16, nil))
	near(t, "pixels lit", count, 0, 0)
	s.must(s.Root().Add(detached))
	s.steps(10, tick)
	near(t, "births while hidden", s.counts(running).Live, 30, 0)
	near(t, "births round being detached", s.counts(waiting).Live, 20, 0)
}

type meddlingSource func()

func (meddle meddlingSource) Colliders() []particles.Collider {
	meddle()
	return nil
}

func TestAColliderSourceMayRemoveEmittersOrClose(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := steady(60, 1)
		layer.Collision = particles.Collision{Response: particles.ResponseDie, Report: true}
		doomed, kept := s.add(0, 0, layer), s.add(0, 0, layer)
		var successor emitters.Emitter
		s.SetColliders(meddlingSource(func() {
			if doomed.Valid() {
				doomed.Remove()
				successor = s.add(50, 0, layer)
			}
		}))
		s.steps(3, tick)
		near(t, "births of the emitter that stayed", s.counts(kept).Live, 3, 0)
		s.allAt("the emitter that took the removed one's pools", successor, 50, 0)
		s.SetColliders(meddlingSource(func() { s.must(s.Close()) }))
		s.steps(1, tick)
	})
}

func TestChildrenComeInTheOrderOfDrawingWithTheirKinds(t *testing.T) {
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})
	box, _ := fx.Root().NewContainer()
	e, _ := fx.Play(effectOf(particles.Layer{Rate: 1}), 0, 0)
	sprite, _ := fx.Root().NewSprite(blankDrawable{})
	box.SetOrder(1)
	if got, want := fx.Root().Children(), []emitters.Child{e, sprite, box}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

type blankDrawable struct{}

func (blankDrawable) Bounds() emitters.Bounds                            { return emitters.Bounds{} }
func (blankDrawable) Draw(*ebiten.Image, ebiten.GeoM, ebiten.ColorScale) {}
