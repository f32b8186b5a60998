package conformance_test

import (
	"image"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// tiled gives the system a map in which some areas are solid.
func (s *stage) tiled(grid particles.TileGrid, solid ...image.Rectangle) *emitters.TileMap {
	s.t.Helper()
	tiles, err := emitters.NewTileMap(grid)
	s.must(err)
	for _, area := range solid {
		tiles.FillSolid(area, true)
	}
	s.SetTileMap(tiles)
	return tiles
}

func squareTiles(count, side int) particles.TileGrid {
	return particles.TileGrid{Columns: count, Rows: count, TileWidth: side, TileHeight: side}
}

func withRadius(l particles.Layer, radius float64) particles.Layer {
	l.Collision.Radius = radius
	return l
}

func TestAFastPointReboundsFromAPixelOfTheLargestMap(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		grid := particles.TileGrid{Columns: 4096, Rows: 4096, TileWidth: 1, TileHeight: 1, X: -3595, Y: -4095}
		s.tiled(grid, image.Rect(4095, 4095, 4096, 4096))
		layer := bouncy(0, 1, 0)
		layer.Collision.Report = true
		e := s.release(layer, thrown(0, 0.5, 6000, 0))
		hits := s.hitsDuring(1.0/6, 60)
		s.nearXY("the position", s.only(e).Position, 0, 0.5, 0.1)
		if len(hits) != 1 || !hits[0].Tile || hits[0].Ground || hits[0].Column != 4095 || hits[0].Row != 4095 || hits[0].Normal != (particles.Vec3{X: -1}) {
			s.t.Errorf("the hits are %+v, want one on the left of the last tile", hits)
		}
	})
}

func TestEachFaceOfATileIsNamedAndAimsASplash(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.tiled(particles.TileGrid{Columns: 40, Rows: 8, TileWidth: 10, TileHeight: 20}, image.Rect(33, 2, 34, 3))
		drops := particles.Layer{Name: "drops", Capacity: 4, Life: particles.Fixed(9), Collision: particles.Collision{Response: particles.ResponseDie, Report: true}}
		e := s.add(0, 0, drops, particles.Layer{Parent: &particles.Parent{Layer: "drops", On: particles.TriggerCollision}, Life: particles.Fixed(9), Speed: particles.Fixed(10)})
		normals := []particles.Vec3{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
		for _, n := range normals {
			s.emitInto(e, thrown(335+n.X*15, 50+n.Y*20, -n.X*110, -n.Y*110))
		}
		hits, splashes := s.hitsDuring(0.2, 60), s.read(e, 1)
		if len(hits) != 4 || len(splashes) != 4 {
			s.t.Fatalf("%d hits and %d splashes, want 4", len(hits), len(splashes))
		}
		for i, n := range normals {
			if hit := hits[i]; !hit.Tile || hit.Column != 33 || hit.Row != 2 || hit.Normal != n {
				s.t.Errorf("hit %d is %+v, want the normal %v", i, hit.Hit, n)
			}
			s.nearXY("a hit", hits[i].Position, 335+n.X*5, 50+n.Y*10, 0.03)
			s.nearXY("a splash's velocity", splashes[i].Velocity, 10*n.X, 10*n.Y, 0.01)
		}
	})
}

func TestNothingSnagsOnTheSeamsOfTiles(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		s.tiled(squareTiles(400, 1), image.Rect(0, 100, 400, 101), image.Rect(390, 110, 391, 400))
		for _, radius := range []float64{0, 8} {
			height := radius + surfaceSkin
			braking := s.release(withRadius(bouncy(1000, 0.5, 0.5), radius), thrown(20, 100-height, 200, 0))
			gliding := s.release(withRadius(bouncy(1000, 0, 0), radius), thrown(380, 100-height, -600, 0))
			pressed := withRadius(bouncy(0, 0, 0), radius)
			pressed.Gravity.X = 1000
			down := s.release(pressed, thrown(390-height, 130, 0, 400))
			s.run(0.5, hz)
			s.nearXY("where a slide ends, at v²/2μg", s.only(braking).Position, 60, 100-height, 0.1)
			s.nearXY("a slide on ice", s.only(gliding).Position, 80, 100-height, 0.02)
			s.nearXY("a slide down a wall", s.only(down).Position, 390-height, 330, 0.02)
		}
	})
}

// The walls are diamonds of single tiles that touch only at their corners.
func TestNoneOfACrowdLeavesARoomOrEntersATile(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, room := range []struct {
			side   int
			radius float64
		}{{1, 0}, {16, 0}, {3, 2.5}} {
			const middle, reach = 30, 20 // tiles
			tiles := s.tiled(squareTiles(61, room.side))
			for i := range reach + 1 {
				for _, corner := range []image.Point{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
					tiles.SetSolid(middle+corner.X*i, middle+corner.Y*(reach-i), true)
				}
			}
			centre := (middle + 0.5) * float64(room.side)
			// A slope that dips into the tiles makes wedges with them.
			s.build(outline(centre-30*float64(room.side), centre+2, centre+30*float64(room.side), centre+12*float64(room.side)))
			layer := withRadius(bouncy(2000, 0.7, 0.05), room.radius)
			layer.Bursts, layer.Life, layer.Speed, layer.Direction = burstOf(400), particles.Fixed(9), particles.Between(0, 5000), particles.Between(0, 2*math.Pi)
			e := s.add(centre, centre, layer)
			for range 10 {
				s.steps(6, tick)
				live := s.read(e, 0)
				near(t, "the count", len(live), 400, 0)
				for _, p := range live {
					for _, corner := range []particles.Vec2{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
						column, row := tiles.TileAt(p.Position.X+corner.X*room.radius*0.99, p.Position.Y+corner.Y*room.radius*0.99)
						if max(column-middle, middle-column)+max(row-middle, middle-row) >= reach {
							t.Fatalf("%+v: a particle has reached %v", room, p.Position)
						}
					}
				}
			}
			e.Remove()
		}
	})
}

func TestDiggingDropsWhatLayThereAndBuildingBuriesIt(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		tiles := s.tiled(squareTiles(1000, 16), image.Rect(0, 900, 1000, 901), image.Rect(0, 903, 1000, 904))
		const floor = 900 * 16
		stuck := bouncy(1000, 0, 0)
		stuck.Collision.Response = particles.ResponseStick
		at := func(column float64) particles.Particle { return thrown((column+0.5)*16, floor-1, 0, 50) }
		resting, sticking := s.release(bouncy(1000, 0, 0), at(500), at(501), at(502)), s.release(stuck, at(500), at(501), at(502))
		s.run(0.1, 60)
		tiles.SetSolid(500, 900, false)
		tiles.SetSolid(502, 899, true)
		s.run(0.5, 60)
		for _, e := range []emitters.Emitter{resting, sticking} {
			live := s.read(e, 0)
			if len(live) != 2 {
				t.Fatalf("%d particles live, want all but the buried one", len(live))
			}
			s.nearXY("the one over the hole", live[0].Position, 500.5*16, floor+48, 0.03)
			s.nearXY("its neighbour", live[1].Position, 501.5*16, floor, 0.03)
		}
	})
}

func TestOneBornJustInsideTilesStartsOnTheirSurface(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.tiled(squareTiles(200, 1), image.Rect(100, 0, 200, 200))
		e := s.release(bouncy(0, 1, 0), thrown(110, 50, -60, 0), thrown(130, 50, -60, 0))
		s.run(0.5, 60)
		s.nearXY("the one that was 10 px deep", s.only(e).Position, 70, 50, 0.03)
	})
}

func TestAMaskChoosesAmongShapesAndTiles(t *testing.T) {
	const wall, player, water = 1, 2, 4
	onEachBackend(t, func(_ *testing.T, s *stage) {
		body, other := slab(-50, 20, 50, 30), slab(-50, 10, 50, 12)
		body.Tags, other.Tags = player, 1<<40
		s.build(other, body, slab(-50, 90, 50, 99))
		s.tiled(particles.TileGrid{Columns: 1, Rows: 1, TileWidth: 100, TileHeight: 10, X: -50, Y: 60, Tags: wall}, image.Rect(0, 0, 1, 1))
		for mask, want := range map[int]float64{0: 10, wall | player: 20, wall: 60, water: 90} {
			layer := bouncy(0, 0, 0)
			layer.Collision.Mask = uint64(mask)
			e := s.release(layer, thrown(0, 0, 0, 3000))
			s.steps(3, tick)
			s.nearXY("where it stops", s.only(e).Position, 0, want, 0.03)
		}
	})
}

func TestARadiusKeepsASpriteClearOfShapes(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		shapes := func(lift float64) []particles.Collider {
			return []particles.Collider{slab(-50, 0, 0, 10), slab(0, 0, 150, 10), ball(200, 20, 20), slab(300, 0, 350, 50), outline(400, -lift, 500, -lift)}
		}
		level := s.build(shapes(0)...)
		coin, stuck := withRadius(bouncy(1000, 0, 0), 8), withRadius(bouncy(1000, 0, 0), 8)
		stuck.Collision.Response = particles.ResponseStick
		large, sunk := thrown(-25, -30, 0, 0), thrown(-25, -3, 0, 0)
		large.Scale = 2
		e := s.release(coin, thrown(-25, -30, 0, 0), large, sunk, thrown(-40, -8-surfaceSkin, 200, 0), thrown(200, -30, 0, 0))
		// It meets the corner at 45°, and leaves at right angles.
		glancing := s.release(withRadius(bouncy(0, 1, 0), 8), thrown(300-8/math.Sqrt2, -8/math.Sqrt2-25, 0, 100))
		riding := s.release(stuck, thrown(450, -30, 0, 0))
		s.run(0.5, 60)
		for i, want := range []particles.Vec2{{X: -25, Y: -8}, {X: -25, Y: -16}, {X: -25}, {X: 60, Y: -8}, {X: 200, Y: -8}} {
			s.nearXY("a coin", s.read(e, 0)[i].Position, want.X, want.Y, 0.03)
		}
		s.nearXY("the velocity off a corner", s.only(glancing).Velocity, -100, 0, 1)
		for i := range 5 {
			level.set(shapes(-20 * float64(i+1))...)
			s.steps(1, tick)
		}
		s.nearXY("one stuck to a lift that drops", s.only(riding).Position, 450, 92, 0.03)
	})
}

func TestShapesPastTheLimitLeaveThoseThatThereWere(t *testing.T) {
	var notices []error
	s := newStage(t, emitters.Options{Backend: emitters.BackendCPU, OnNotice: func(err error) { notices = append(notices, err) }})
	level := s.build(slab(-50, 50, 50, 60))
	e := s.release(bouncy(1000, 0, 0), thrown(0, 0, 0, 0))
	s.steps(1, tick)
	level.set(particles.Collider{Points: make([]particles.Vec2, particles.MaxColliderPoints+1)})
	s.run(1, 60)
	s.nearXY("the particle", s.only(e).Position, 0, 50, 0.03)
	near(t, "the notices", len(notices), 1, 0)
}

// The streak would be 30 px long, and the particle is 10 px past its bounce.
func TestAStreakLooksBackOnlyAsFarAsTheTiles(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.tiled(squareTiles(64, 1), image.Rect(0, 40, 64, 41))
		streak := bouncy(0, 1, 0)
		streak.Sprite, streak.Size, streak.Stretch = whiteSquare, particles.Fixed(2), 0.1
		s.release(streak, thrown(10, 0, 0, 300))
		s.release(withRadius(streak, 5), thrown(30, -5, 0, 300))
		s.steps(10, tick)
		picture := s.picture(40, 64, nil)
		s.covers("the streak", picture, image.Rect(0, 0, 20, 64), image.Rect(9, 29, 11, 41))
		s.covers("the streak with a radius", picture, image.Rect(20, 0, 40, 64), image.Rect(29, 24, 31, 36))
	})
}
