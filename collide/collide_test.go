package collide_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/collide"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

func TestMain(m *testing.M) { testutil.Main(m) }

const tick = 1.0 / 60

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func spaceOf(shapes ...resolv.IShape) *resolv.Space {
	space := resolv.NewSpace(640, 480, 64, 64)
	space.Add(shapes...)
	return space
}

// randomShape is within 45 px of a point, and may be turned, scaled and mirrored.
func randomShape(random *rand.Rand, x, y float64) resolv.IShape {
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	var polygon *resolv.ConvexPolygon
	switch kind := random.IntN(5); kind {
	case 0:
		return resolv.NewCircle(x, y, between(5, 45))
	case 1:
		polygon = resolv.NewLine(x-20, y-10, x+20, y+10)
	case 2:
		polygon = resolv.NewRectangle(x, y, between(4, 40), between(4, 40))
	default:
		polygon = resolv.NewConvexPolygon(x, y, nil)
		for i, corners := 0.0, float64(3+random.IntN(5)); i < corners; i++ {
			polygon.AddPointsVec(resolv.Vector{X: 30}.Rotate((i + between(0, 0.7)) * 2 * math.Pi / corners))
		}
		polygon.Closed = kind == 3
	}
	polygon.SetRotation(between(-3, 3))
	polygon.SetScale(math.Copysign(between(0.5, 1.5), between(-1, 1)), math.Copysign(between(0.5, 1.5), between(-1, 1)))
	return polygon
}

// randomSpace has a shape every 100 px, and some are outside its cells.
func randomSpace(random *rand.Rand) *resolv.Space {
	space := spaceOf()
	for i := range 64 {
		space.Add(randomShape(random, float64(i%8*100-150), float64(i/8*100-150)))
	}
	return space
}

// shoot fires a particle along each ray in one tick, and returns the hits.
func shoot(t *testing.T, fx *emitters.System, rays ...[2]resolv.Vector) []emitters.Hit {
	t.Helper()
	layer := particles.Layer{Capacity: len(rays), Collision: particles.Collision{Response: particles.ResponseDie, Report: true}}
	e, err := fx.Root().NewEmitter(&particles.Effect{Layers: []particles.Layer{layer}}, nil)
	must(t, err)
	defer e.Remove()
	for _, ray := range rays {
		velocity := ray[1].Sub(ray[0]).Scale(1 / tick)
		must(t, e.Pool(0).Emit(particles.Particle{Position: particles.Vec3{X: ray[0].X, Y: ray[0].Y}, Velocity: particles.Vec3{X: velocity.X, Y: velocity.Y}}))
	}
	must(t, fx.Advance(tick))
	must(t, fx.Advance(0))
	return fx.Hits()
}

// lineTest is what resolv finds first along a ray, moved sideways by some pixels.
func lineTest(space *resolv.Space, ray [2]resolv.Vector, aside float64) (shape resolv.IShape, first resolv.Intersection) {
	way := ray[1].Sub(ray[0])
	shift := way.Unit().Perp().Scale(aside)
	resolv.LineTest(resolv.LineTestSettings{
		Start: ray[0].Add(shift), End: ray[1].Add(shift), TestAgainst: space.Shapes(),
		OnIntersect: func(set resolv.IntersectionSet, _, _ int) bool {
			shape, first = set.OtherShape, set.Intersections[0]
			return false
		},
	})
	// resolv's normals follow the winding, and so may point into the shape.
	if first.Normal.Dot(way) > 0 {
		first.Normal = first.Normal.Invert()
	}
	return shape, first
}

func TestHitsAgreeWithResolvsLineTest(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 1))
	space := randomSpace(random)
	var rays [][2]resolv.Vector
	var shapes []resolv.IShape
	var want []resolv.Intersection
	for len(rays) < 1000 {
		// Rays start between the shapes. Those that graze, or end at a surface, have no one answer.
		start := resolv.Vector{X: float64(100*random.IntN(7) - 100), Y: -200 + 800*random.Float64()}
		way := resolv.Vector{X: 30 + 150*random.Float64()}.Rotate(7 * random.Float64())
		ray := [2]resolv.Vector{start, start.Add(way)}
		shape, first := lineTest(space, ray, 0)
		plain := shape == nil || first.Normal.Dot(way.Unit()) < -0.2
		for _, change := range [][2]float64{{0.3, 1.02}, {-0.3, 0.98}} {
			other, near := lineTest(space, [2]resolv.Vector{start, start.Add(way.Scale(change[1]))}, change[0])
			plain = plain && other == shape && near.Normal.Distance(first.Normal) < 0.05
		}
		if plain {
			rays = append(rays, ray)
		}
		if plain && shape != nil {
			shapes, want = append(shapes, shape), append(want, first)
		}
	}
	if len(want) < 300 || len(want) > 900 {
		t.Fatalf("%d of the rays hit: both hits and misses should be common", len(want))
	}

	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		fx, source := testutil.NewSystem(t, emitters.Options{Backend: backend, MaxHits: len(rays)}), collide.FromSpace(space)
		fx.SetColliders(source)
		hits := shoot(t, fx, rays...)
		if len(hits) != len(want) {
			t.Fatalf("%d hits, but resolv finds %d", len(hits), len(want))
		}
		for i, hit := range hits {
			// The skin is 0.02 px, and resolv's points are off by 1 over the product of two lengths.
			point, normal := resolv.Vector{X: hit.Position.X, Y: hit.Position.Y}, resolv.Vector{X: hit.Normal.X, Y: hit.Normal.Y}
			if source.Shape(hit.Hit) != shapes[i] || point.Distance(want[i].Point) > 0.5 || normal.Distance(want[i].Normal) > 0.01 {
				t.Errorf("hit %d is %+v, but resolv finds %v on shape %d", i, hit.Hit, want[i], shapes[i].ID())
			}
		}
	})
}

func TestPointsAreWhereResolvPutsThem(t *testing.T) {
	space := randomSpace(rand.New(rand.NewPCG(1, 2)))
	colliders := collide.FromSpace(space).Colliders()
	for i, shape := range space.Shapes() {
		want := []resolv.Vector{shape.Position()}
		if polygon, ok := shape.(*resolv.ConvexPolygon); ok {
			want = polygon.Transformed()
		}
		for j, point := range want {
			if got := resolv.Vector(colliders[i].Points[j]); got.Distance(point) > 1e-9 {
				t.Errorf("point %d of shape %d is %v, want %v", j, i, got, point)
			}
		}
	}
}

func TestTagsTakeShapesWithAnyOfThem(t *testing.T) {
	space := spaceOf()
	for tags := range resolv.Tags(5) {
		shape := resolv.NewCircle(float64(tags), 0, 1)
		shape.Tags().Set(tags)
		space.Add(shape)
	}
	for _, c := range []struct{ filter, want []resolv.Tags }{
		{nil, []resolv.Tags{0, 1, 2, 3, 4}},
		{[]resolv.Tags{2}, []resolv.Tags{2, 3}},
		{[]resolv.Tags{1, 4}, []resolv.Tags{1, 3, 4}},
		{[]resolv.Tags{1 | 4}, []resolv.Tags{1, 3, 4}},
		{[]resolv.Tags{0}, nil},
	} {
		var got []resolv.Tags
		for _, collider := range collide.FromSpace(space, c.filter...).Colliders() {
			got = append(got, resolv.Tags(collider.Points[0].X))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("the filter %d took %d, want %d", c.filter, got, c.want)
		}
	}
}

func TestShapeIsNilForTheGroundAndForAShapeThatHasLeft(t *testing.T) {
	first, second := resolv.NewCircle(0, 0, 1), resolv.NewCircle(5, 0, 1)
	space := spaceOf(first, second)
	source, hit := collide.FromSpace(space), particles.Hit{Collider: int(second.ID())}
	space.Remove(first)
	if source.Shape(hit) != second {
		t.Error("the shape was not found")
	}
	if source.Shape(particles.Hit{Collider: hit.Collider, Ground: true}) != nil {
		t.Error("the ground has a shape")
	}
	if space.Remove(second); source.Shape(hit) != nil {
		t.Error("a removed shape was found")
	}
}

func TestWithoutASpaceThereAreNoShapes(t *testing.T) {
	for _, source := range []*collide.Source{nil, {}, collide.FromSpace(nil)} {
		if len(source.Colliders()) != 0 || source.Shape(particles.Hit{}) != nil {
			t.Errorf("%v has shapes", source)
		}
	}
}

func TestChangesToTheSpaceCountFromTheNextTick(t *testing.T) {
	type (
		crate struct{ *resolv.ConvexPolygon }
		ball  struct{ *resolv.Circle }
	)
	box, round := crate{resolv.NewRectangle(0, 50, 20, 20)}, ball{resolv.NewCircle(0, 80, 10)}
	space := spaceOf(resolv.NewConvexPolygon(0, 0, nil)) // with no points
	fx, source := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU}), collide.FromSpace(space)
	fx.SetColliders(source)
	expect := func(shape resolv.IShape, y float64) {
		t.Helper()
		hits := shoot(t, fx, [2]resolv.Vector{{}, {Y: 100}})
		if len(hits) != 1 || source.Shape(hits[0].Hit) != shape || math.Abs(hits[0].Position.Y-y) > 0.03 {
			t.Errorf("the hits are %+v, want one at y = %v", hits, y)
		}
	}
	space.Add(round)
	expect(round, 70)
	space.Add(box)
	expect(box, 40)
	box.SetScale(1, -2)
	expect(box, 30)
	space.Remove(box)
	round.SetRadius(25)
	expect(round, 55)
}

func TestATickAllocatesNothing(t *testing.T) {
	space, mover := randomSpace(rand.New(rand.NewPCG(3, 4))), resolv.NewRectangle(-300, -300, 50, 50)
	space.Add(mover)
	fx, source := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU}), collide.FromSpace(space)
	fx.SetColliders(source)
	_, err := fx.Play(&particles.Effect{Layers: []particles.Layer{{
		Rate: 600, Life: particles.Fixed(0.5), Speed: particles.Fixed(400), Direction: particles.Between(0, 7),
		Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.5, Report: true},
	}}}, 200, 200)
	must(t, err)
	found, direction := 0, 1.0
	step := func() {
		direction = -direction
		mover.Move(direction, 0)
		must(t, fx.Advance(tick))
		for _, hit := range fx.Hits() {
			if source.Shape(hit.Hit) != nil {
				found++
			}
		}
	}
	for range 120 {
		step()
	}
	if allocations := testing.AllocsPerRun(60, step); allocations != 0 || found == 0 {
		t.Errorf("%v allocations a tick, and %d hits", allocations, found)
	}
}
