package conformance_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// copyTo loads the scene, through its file, into a system that may be its own.
func (r *randomScene) copyTo(s *stage) (file []byte) {
	file = r.savedFile()
	r.furnish(s)
	s.loadFile(file)
	return file
}

// reload goes on from a snapshot: on the CPU in a new system, which can remember nothing.
func (r *randomScene) reload() {
	next := r.stage
	if r.backend == emitters.BackendCPU {
		next = onCPU(r.t)
	}
	file := r.copyTo(next)
	if r.stage = next; !r.twice && !bytes.Equal(r.savedFile(), file) {
		r.t.Error("saving what was loaded gives another file")
	}
	r.twice = true
	for i := range r.containers {
		r.containers[i], _ = r.Container(fmt.Sprint("container ", i))
	}
	for i := range r.emitters {
		r.emitters[i], _ = r.Emitter(fmt.Sprint("emitter ", i))
	}
}

var negativeZero = strings.NewReplacer("-0 ", "0 ", "-0}", "0}")

// observe describes all that a game can see, with the dearer parts only now and then.
func (r *randomScene) observe(frame int) (seen []string) {
	note := func(what string, values ...any) {
		seen = append(seen, negativeZero.Replace(fmt.Sprintf("in frame %d, %s: %v", frame, what, values)))
	}
	for _, e := range r.emitters {
		for layer := 0; frame%4 == 3 && e.Pool(layer) != nil; layer++ {
			note(fmt.Sprint(e.Name(), " has in layer ", layer), must1(e.Pool(layer).Counts()), e.Pool(layer).Capacity())
			for _, p := range r.read(e, layer) {
				note(fmt.Sprint(e.Name(), " has in layer ", layer), p)
			}
		}
		note(e.Name(), e.Bounds(), e.Finished())
	}
	for _, hit := range r.Hits() {
		note("a hit", hit.Emitter.Name(), hit.Hit)
	}
	if frame%8 == 7 {
		note("the picture", crc32.ChecksumIEEE(r.shoot(slate, r.lit(r.x, r.y, randomSide)).Pix))
	}
	return append(seen, fmt.Sprint("the end of frame ", frame))
}

// One seed is played twice, with the same calls, and the second run is broken by snapshots.
func aLoadedSceneGoesOnExactly(s *stage, seed uint64) {
	const frames = 32
	var want [frames][]string
	unbroken := newRandomScene(s, seed)
	unbroken.play(frames, func(frame int) { want[frame] = unbroken.observe(frame) })

	broken, when := newRandomScene(s, seed), newDice(^seed)
	broken.play(frames, func(frame int) {
		if when.chance(0.1) || frame == frames/2 {
			broken.reload()
		}
		for i, got := range broken.observe(frame) {
			if got != want[frame][i] {
				s.t.Fatalf("the loaded scene differs\n%s\nwant\n%s", got, want[frame][i])
			}
		}
	})
}

// Collisions and swarms magnify rounding, so the CPU starts afresh from the backend's own
// state for each comparison, and a few particles may go another way even in one step.
func aStepAndADrawingAgreeWithTheCPUs(s *stage, seed uint64) {
	r, reference := newRandomScene(s, seed), onCPU(s.t)
	r.play(30, func(frame int) {
		if frame%10 != 9 {
			return
		}
		r.copyTo(reference)
		// Quads dither the sources of glow and light to 8 bits, and an overlay has no need to.
		plain := r.camera(r.x, r.y, randomSide)
		plain.DisableGlow = true
		for i, camera := range []*emitters.DrawOptions{plain, r.lit(r.x, r.y, randomSide)} {
			mean, _ := testutil.Difference(r.shoot(slate, camera), testutil.Picture(s.t, reference.System, testutil.Blank(randomSide, randomSide, slate), camera))
			near(s.t, fmt.Sprintf("in frame %d, the mean difference from the CPU's picture %d", frame, i), mean, 0, [...]float64{1, 6}[i])
		}

		before := make([][]particles.Vec3, len(r.emitters))
		for i, e := range r.emitters {
			before[i] = originsOf(e)
		}
		r.steps(1, tick)
		reference.steps(1, tick)
		for i, e := range r.emitters {
			twin, _ := reference.Emitter(e.Name())
			for layer, origin := range originsOf(e) {
				centre := origin // of any orbit
				if at := transformOf(e.Node); e.Effect().Layers[layer].Space == particles.SpaceWorld {
					centre = particles.Vec3{X: at.X, Y: at.Y}
				}
				got, want := r.read(e, layer), reference.read(twin, layer)
				if count, example := strays(got, want, before[i][layer], origin, centre); count > 1+len(want)/10 {
					s.t.Errorf("in frame %d, %d of %d particles in layer %d of %s are not the CPU's, such as %s", frame, count, len(want), layer, e.Name(), example)
				}
				near(s.t, "births", must1(e.Pool(layer).Counts()).Emitted, must1(twin.Pool(layer).Counts()).Emitted, 0)
			}
		}
	})
}

// originsOf is what each pool's float32 positions are measured from.
func originsOf(e emitters.Emitter) (origins []particles.Vec3) {
	for layer := range e.Effect().Layers {
		var item backend.Item
		probe.Instance(e).Item(layer, geom.Identity, 0, &item)
		origins = append(origins, particles.Vec3{X: float64(item.View.Window.OriginX), Y: float64(item.View.Window.OriginY)})
	}
	return origins
}

// strays counts the particles that only one list has, or that are elsewhere in the other.
// float32's rounding grows with the distance from some points.
func strays(got, want []particles.Particle, from ...particles.Vec3) (count int, example string) {
	unmatched := map[uint32]particles.Particle{}
	for _, p := range want {
		unmatched[p.Birth] = p
	}
	length := func(a, b particles.Vec3) float64 { return math.Hypot(math.Hypot(a.X-b.X, a.Y-b.Y), a.Z-b.Z) }
	for _, p := range got {
		twin, found := unmatched[p.Birth]
		delete(unmatched, p.Birth)
		room := 0.01 + 1e-5*length(p.Velocity, particles.Vec3{})
		for _, point := range from {
			room += 1e-6 * length(p.Position, point)
		}
		if !found || length(p.Position, twin.Position) > room || math.Abs(p.Age-twin.Age) > 1e-4 {
			count, example = count+1, fmt.Sprintf("%+v, want %+v", p, twin)
		}
	}
	return count + len(unmatched), example
}

func TestASeekInARandomEffectGivesWhatPlayingDoes(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+uint64(*scenes)/4; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			var seen [2][]string
			for i := range seen {
				r := newRandomScene(onCPU(t), seed)
				for _, other := range r.emitters {
					other.Remove() // it might share a gas
				}
				// After a seek, gusts go on by the world's clock, which has not moved.
				r.must(r.SetWind(particles.Wind{Velocity: r.vec(200)}))
				r.steps(1, tick)
				e, ticks := r.newEmitter(0, r.effects[0]), 1+r.IntN(150)
				if e.Restart(); i == 0 {
					r.steps(ticks, tick)
				} else {
					r.must(e.Seek(float64(ticks) * tick))
				}
				r.steps(3, tick)
				for layer := 0; e.Pool(layer) != nil; layer++ {
					for _, p := range r.read(e, layer) {
						seen[i] = append(seen[i], negativeZero.Replace(fmt.Sprintf("layer %d has %.2f", layer, []float64{float64(p.Birth), p.Position.X, p.Position.Y, p.Position.Z, p.Age})))
					}
				}
				seen[i] = append(seen[i], fmt.Sprint("finished: ", e.Finished()))
			}
			for i, got := range seen[1] {
				if got != seen[0][i] {
					t.Fatalf("after the seek, %s, want %s", got, seen[0][i])
				}
			}
		})
	}
}
