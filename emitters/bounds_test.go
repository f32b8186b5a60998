package emitters_test

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// A square is a sprite that only counts what is asked of it.
type square struct {
	side         float64
	asked, drawn int
	onBounds     func()
}

func (q *square) Bounds() emitters.Bounds {
	if q.asked++; q.onBounds != nil {
		q.onBounds()
	}
	return emitters.Bounds{MaxX: q.side, MaxY: q.side}
}

func (q *square) Draw(*ebiten.Image, ebiten.GeoM, ebiten.ColorScale) { q.drawn++ }

func addSquare(s fixture.Stage, parent emitters.Container, x, y float64, q *square) emitters.Node {
	s.T.Helper()
	sprite, err := parent.NewSprite(q)
	s.Must(errors.Join(err, sprite.SetPosition(x, y)))
	return sprite.Node
}

// recomputed counts the bounds that are worked out during a call.
func recomputed(s fixture.Stage, call func()) int {
	before := probe.Inspect(s.System).Recomputations
	call()
	return probe.Inspect(s.System).Recomputations - before
}

func boundsAre(t *testing.T, what string, got emitters.Bounds, minX, minY, maxX, maxY float64) {
	t.Helper()
	if off := math.Abs(got.MinX-minX) + math.Abs(got.MinY-minY) + math.Abs(got.MaxX-maxX) + math.Abs(got.MaxY-maxY); !(off < 1e-9) {
		t.Errorf("%s: the bounds are %v, want (%v, %v) to (%v, %v)", what, got, minX, minY, maxX, maxY)
	}
}

func TestNestedBoundsMoveWithTheirParents(t *testing.T) {
	s := fixture.OnCPU(t)
	parent := s.Group(s.Root(), 300, 200)
	s.Must(parent.SetScale(2, 2))
	child := s.Group(parent, 100, 0)
	leaf := addSquare(s, child, 0, 0, &square{side: 50})
	s.Group(child, -900, -900)
	s.AddIn(child, 900, 900, fixture.EffectOf(particles.Layer{}), nil)
	for _, node := range []emitters.Node{s.Root().Node, parent.Node, child.Node, leaf} {
		boundsAre(t, "beside empty siblings", node.Bounds(), 500, 200, 600, 300)
	}
	s.Must(parent.SetPosition(400, 200))
	boundsAre(t, "moved", s.Root().Bounds(), 600, 200, 700, 300)
	boundsAre(t, "the leaf, moved by its parent", leaf.Bounds(), 600, 200, 700, 300)
	s.Must(parent.SetScale(-2, 1))
	boundsAre(t, "mirrored", s.Root().Bounds(), 100, 200, 200, 250)
	s.Must(parent.SetRotation(math.Pi / 2))
	boundsAre(t, "mirrored, then turned", s.Root().Bounds(), 350, -100, 400, 0)
	child.SetVisible(false)
	if b := s.Root().Bounds(); !b.Empty() || b.Unbounded() {
		t.Errorf("with nothing visible the bounds are %v", b)
	}
	addSquare(s, parent, 0, 0, &square{side: math.Inf(1)})
	if b := s.Root().Bounds(); b != emitters.Everywhere() || !b.Unbounded() || b.Empty() {
		t.Errorf("with an endless sprite the bounds are %v", b)
	}
}

func TestBoundsAreLazyAndCurrent(t *testing.T) {
	s := fixture.OnCPU(t)
	branch, other := s.Group(s.Root(), 0, 0), s.Group(s.Root(), 0, 0)
	sprite := &square{side: 10}
	leaf := addSquare(s, branch, 0, 0, sprite)
	addSquare(s, other, 0, 0, &square{side: 10})
	read := func() { s.Root().Bounds() }
	fixture.Near(t, "work for a first read of five nodes", recomputed(s, read), 5, 0)
	fixture.Near(t, "work for a second read", recomputed(s, read), 0, 0)
	fixture.Near(t, "work for moves and updates that nothing reads", recomputed(s, func() {
		for i := range 100 {
			s.Must(errors.Join(leaf.SetPosition(float64(i), 0), leaf.SetRotation(0), leaf.SetScale(1, 1), s.Update()))
		}
	}), 0, 0)
	fixture.Near(t, "work for a read of the leaf's branch", recomputed(s, func() { boundsAre(t, "the branch", branch.Bounds(), 99, 0, 109, 10) }), 2, 0)
	fixture.Near(t, "work then left for the root", recomputed(s, read), 1, 0)
	s.Must(branch.SetPosition(1, 0))
	fixture.Near(t, "work after moving a container, which spares its children", recomputed(s, read), 2, 0)

	sprite.side = 20
	boundsAre(t, "before the sprite says that it has changed", s.Root().Bounds(), 0, 0, 110, 10)
	fixture.Near(t, "work for an eager update of two nodes", recomputed(s, func() { boundsAre(t, "eagerly", branch.UpdateBounds(), 100, 0, 120, 20) }), 2, 0)
	fixture.Near(t, "work for the root after it", recomputed(s, func() { boundsAre(t, "the root", s.Root().Bounds(), 0, 0, 120, 20) }), 1, 0)

	e := s.AddIn(other, 0, 0, fixture.EffectOf(fixture.Salvo(1, 1, 600)), nil)
	for i := 1.0; i <= 5; i++ {
		fixture.Near(t, "work for an update with live particles", recomputed(s, func() { s.Steps(1, fixture.Tick) }), 0, 0)
		fixture.Near(t, "work for a read once time has passed", recomputed(s, read), 3, 0)
		if b := e.Bounds(); b.MaxX < 10*i+8 || b.MaxX > 10*i+25 {
			t.Errorf("after %v ticks the bounds are %v, and the sprite reaches %v", i, b, 10*i+8)
		}
	}
	s.Run(1.5, 60)
	read()
	fixture.Near(t, "work once the particles have died", recomputed(s, func() { s.Steps(5, fixture.Tick); read() }), 0, 0)
}

func TestBoundsCanBeReadAndChangedWhileTheyAreWorkedOut(t *testing.T) {
	s := fixture.OnCPU(t)
	parent := s.Group(s.Root(), 0, 0)
	first := addSquare(s, parent, 0, 0, &square{side: 10})
	sprite := &square{side: 10}
	sprite.onBounds = func() {
		if sprite.asked > 9 {
			t.Fatal("reading bounds from a sprite recursed")
		}
		s.Root().Bounds()
		if sprite.asked == 1 {
			s.Must(first.SetPosition(50, 0))
		}
	}
	addSquare(s, parent, 0, 0, sprite)
	fixture.Near(t, "the times that a sprite is asked while it is added", sprite.asked, 0, 0)
	s.Root().Bounds()
	fixture.Near(t, "the times that it is asked in a read", sprite.asked, 1, 0)
	boundsAre(t, "after a move in the middle of a read", s.Root().Bounds(), 0, 0, 60, 10)
}

func TestNewAndReusedEmittersStartWithEmptyBounds(t *testing.T) {
	s := fixture.OnCPU(t)
	for _, x := range []float64{5000, 0, -300} {
		e := s.PlayLayers(x, 0, fixture.Salvo(5, 1, 0))
		if !e.Bounds().Empty() || !s.Root().Bounds().Empty() {
			t.Errorf("before its first update an emitter has the bounds %v", e.Bounds())
		}
		s.Steps(1, fixture.Tick)
		fixture.Near(t, "the left of a 16 px sprite at any angle", s.Root().Bounds().MinX, x-11.3, 0.1)
		fixture.Near(t, "its right", s.Root().Bounds().MaxX, x+11.3, 0.1)
		e.Remove()
	}
}

func TestBoundsShrinkBehindAMovingEmitter(t *testing.T) {
	s := fixture.OnCPU(t)
	e := s.Add(0, 0, fixture.Steady(60, 1))
	for i := range 600 {
		s.Must(e.SetPosition(10*float64(i+1), 0))
		s.Steps(1, fixture.Tick)
	}
	// A life is 600 px of trail. Births are kept in eighths of a life, and for 1/15 s more.
	fixture.Near(t, "the tail", e.Bounds().MinX, 5400-70, 70)
	fixture.Near(t, "the head", e.Bounds().MaxX, 6011.3, 0.1)
}

func TestASubtreeOutOfViewIsSkippedWhole(t *testing.T) {
	testutil.NeedGame(t)
	s := fixture.OnCPU(t)
	far, unseen, seen := s.Group(s.Root(), 500, 0), &square{side: 4}, &square{side: 4}
	addSquare(s, far, 0, 0, unseen)
	addSquare(s, s.Root(), 0, 0, seen)
	s.AddIn(far, 0, 0, fixture.EffectOf(fixture.Salvo(1, 1, 0)), nil)
	s.Steps(1, fixture.Tick)
	s.Picture(16, 16, nil)
	if drawn := probe.Inspect(s.System).Drawn; drawn != 1 || unseen.drawn != 0 || seen.drawn != 1 {
		t.Errorf("%d things were drawn: the unseen sprite %d times, and the seen %d", drawn, unseen.drawn, seen.drawn)
	}
	s.Picture(16, 16, fixture.LookingAt(495, -5, 1))
	fixture.Near(t, "things drawn once the camera is there", probe.Inspect(s.System).Drawn, 2, 0)
}

func TestTheOverlayOutlinesBounds(t *testing.T) {
	s := fixture.OnCPU(t)
	addSquare(s, s.Root(), 4, 6, &square{side: 10})
	count, box := fixture.Lit(s.Picture(32, 32, &emitters.DrawOptions{ShowBounds: true}))
	if count != 36 || box != image.Rect(4, 6, 14, 16) {
		t.Errorf("%d pixels are lit, in %v", count, box)
	}
}
