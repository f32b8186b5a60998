package bounds_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

const frameStep = 1.0 / 60

// tracksOf returns a track for each layer.
func tracksOf(t *testing.T, layers ...particles.Layer) (tracks []*bounds.Track) {
	t.Helper()
	compiled, _, err := new(effect.Cache).Get(&particles.Effect{Layers: layers})
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range compiled.Layers {
		tracks = append(tracks, &bounds.Track{Model: bounds.NewModel(l)})
	}
	return tracks
}

// stepTrack passes a step in still air, with the emitter at a transform.
func stepTrack(track *bounds.Track, at geom.Affine, births bool) {
	track.Advance(&bounds.Forces{Step: frameStep}, at.X, at.Y)
	if births {
		track.Emitted(at, at, 0)
	}
}

func boxOf(track, parent *bounds.Track) geom.Box { return track.Extent(parent, 0, geom.Box{}).Box }

func boxHolds(box geom.Box, x, y float64) bool {
	return box.X.Low <= x && x <= box.X.High && box.Y.Low <= y && y <= box.Y.High
}

// dart is a layer of sprites 1 px wide that fly right.
func dart(life, speed float64) particles.Layer {
	return particles.Layer{Rate: 60, Life: particles.Fixed(life), Speed: particles.Fixed(speed), Size: particles.Fixed(1)}
}

// Under gravity g and drag k, a particle thrown at v has gone
// v×c + g×(t - c)/k after t seconds, where c is (1 - exp(-k×t))/k.
func TestBoundsHoldEveryFlightWorkedOutOnPaper(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	// Half of the draws are an end of the range, where bounds are tightest.
	draw := func(r particles.Range) float64 {
		return min(max(between(1.5*r.Min-0.5*r.Max, 1.5*r.Max-0.5*r.Min), r.Min), r.Max)
	}
	for trial := range 150 {
		l := dart(between(0.2, 1.5), 0)
		l.Speed, l.Direction = particles.Between(between(-50, 100), between(100, 400)), particles.Around(between(-4, 4), between(0, 3))
		l.Gravity, l.Drag = particles.Vec3{X: between(-300, 300), Y: between(-300, 300)}, []float64{0.001, 0.5, 4}[trial%3]
		l.Shape = particles.Shape{Kind: particles.ShapeRectangle, Width: between(1, 80), Height: between(1, 80)}
		at := geom.Affine{A: between(0.3, 2), D: between(-2, 2)}.Then(geom.Rotation(between(0, 7)))
		at.X, at.Y = between(-1000, 1000), between(-1000, 1000)
		track, births := tracksOf(t, l)[0], 1+random.IntN(60)
		for step := range 120 {
			stepTrack(track, at, step < births)
			box := boxOf(track, nil)
			for range 10 {
				age := (float64(step-random.IntN(min(step+1, births))) + draw(particles.Between(0, 1))) * frameStep
				if age >= l.Life.Max {
					continue
				}
				sin, cos := math.Sincos(draw(l.Direction))
				speed, carried := draw(l.Speed), -math.Expm1(-l.Drag*age)/l.Drag
				x, y := at.Apply(draw(particles.Around(0, l.Shape.Width/2))+speed*cos*carried, draw(particles.Around(0, l.Shape.Height/2))+speed*sin*carried)
				x, y = x+l.Gravity.X*(age-carried)/l.Drag, y+l.Gravity.Y*(age-carried)/l.Drag
				if !boxHolds(box, x, y) {
					t.Fatalf("trial %d, step %d: a particle of age %.3f at (%.2f, %.2f) is outside %v", trial, step, age, x, y, box)
				}
			}
		}
		for range 60 {
			stepTrack(track, at, false)
		}
		if box := boxOf(track, nil); !box.IsEmpty() {
			t.Fatalf("trial %d: long after the last death the bounds are %v", trial, box)
		}
	}
}

func TestAJetsBoundsAreTight(t *testing.T) {
	track := tracksOf(t, dart(1, 100))[0]
	for range 200 {
		stepTrack(track, geom.Identity, true)
	}
	if box := boxOf(track, nil); box.X.Low < -1 || box.X.High < 100.5 || box.X.High > 102 || box.Y.Magnitude() > 1 {
		t.Errorf("the bounds are %v, and the jet is from 0 to 100", box)
	}
	if box := track.Extent(nil, 0.1, geom.Box{}).Box; box.X.Low > -10 || box.X.Low < -12 {
		t.Errorf("as drawn up to 0.1 s ago, the bounds are %v", box)
	}
	if track.Reset(); !boxOf(track, nil).IsEmpty() {
		t.Error("the bounds outlived Reset")
	}
}

func TestChildrenAreBoundedFromWhereTheirParentsDie(t *testing.T) {
	parent, child := dart(1, 300), dart(0.5, 20)
	parent.Name, child.Rate, child.Parent = "parent", 0, &particles.Parent{Layer: "parent"}
	tracks := tracksOf(t, parent, child)
	for step := range 84 {
		stepTrack(tracks[0], geom.Identity, step == 0)
		stepTrack(tracks[1], geom.Identity, false)
		boxOf(tracks[0], nil)
		switch box := boxOf(tracks[1], tracks[0]); {
		case step < 50 && !box.IsEmpty():
			t.Fatalf("at step %d, before any death, the children's bounds are %v", step, box)
		case step == 83 && (!boxHolds(box, 308, 0) || box.X.Low < 250 || box.X.High > 330):
			t.Errorf("0.4 s after a death at 300 px, the children's bounds are %v", box)
		}
	}
}

func TestParticlesPlacedByHandAreBoundedUnlessDead(t *testing.T) {
	track := tracksOf(t, dart(1, 0))[0]
	var found bounds.Found
	found.Include(&kernel.Slot{PositionAge: kernel.Vec4{X: 10}, VelocityLife: kernel.Vec4{Y: 60, W: 5}}, 0)
	found.Include(&kernel.Slot{PositionAge: kernel.Vec4{X: 900, W: 1}, VelocityLife: kernel.Vec4{W: 1}}, 0)
	for step := range 120 {
		if stepTrack(track, geom.Identity, false); step == 0 {
			track.Placed(&found, 2000, 0)
		}
	}
	if box := boxOf(track, nil); !boxHolds(box, 2010, 120) || box.X.High > 2020 || box.Y.Low < 100 {
		t.Errorf("the bounds are %v, and the live particle is at (2010, 120)", box)
	}
}

func TestOnlyMovingCollidersMakeBouncesUnbounded(t *testing.T) {
	l := dart(1, 100)
	l.Collision = particles.Collision{Response: particles.ResponseBounce, Restitution: 1}
	for contact, unbounded := range map[bounds.Contact]bool{bounds.StillColliders: false, bounds.MovingColliders: true} {
		track := tracksOf(t, l)[0]
		for range 60 {
			track.Advance(&bounds.Forces{Step: frameStep, Contact: contact}, 0, 0)
			track.Emitted(geom.Identity, geom.Identity, 0)
		}
		if box := boxOf(track, nil); box.IsUnbounded() != unbounded || !boxHolds(box, -99, 0) || !boxHolds(box, 0, 99) {
			t.Errorf("with contact %d the bounds are %v", contact, box)
		}
	}
}
