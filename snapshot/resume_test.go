package snapshot_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
	"github.com/hibana-go/hibana/snapshot"
)

// hitsOf names the hits' emitters, so that two systems' can be compared.
func hitsOf(fx *emitters.System) (hits []string) {
	for _, hit := range fx.Hits() {
		hits = append(hits, fmt.Sprint(hit.Emitter.Name(), hit.Hit))
	}
	return hits
}

func TestResumeKeepsLinksBirthsAndEvents(t *testing.T) {
	testutil.SkipIfShort(t, "it is a long run")
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		games := [2]*stage{{TB: t, fx: newSystem(t, backend)}}
		first := games[0].fx
		first.SetColliders(games[0])
		must(first.Play(linked(), 80, 70)).SetName("gun")
		advance(t, first, 82)
		check(t, first.Advance(1.37-82*tick))
		file := saved(t, first)
		games[1] = resumed(t, backend, file, 0)
		second := games[1].fx

		for length := 0; length < len(file) && backend == emitters.BackendCPU; length++ { // no backend sees a refused file
			if state, err := decoded(file[:length]); !errors.Is(err, snapshot.ErrTruncated) || second.Load(state) == nil {
				t.Fatalf("the first %d of %d bytes give %v", length, len(file), err)
			}
		}
		if !bytes.Equal(saved(t, second), file) {
			t.Fatal("saving what was loaded gives another file")
		}
		hits := 0
		for step := range 600 {
			for _, game := range games {
				game.tick++
				advance(t, game.fx, 1)
			}
			if hits += len(first.Hits()); !slices.Equal(hitsOf(second), hitsOf(first)) {
				t.Fatalf("step %d has the hits %v, want %v", step, hitsOf(second), hitsOf(first))
			}
		}
		if hits < 50 {
			t.Errorf("there were only %d hits", hits)
		}
		for layer := range linked().Layers {
			got, want := must(named(t, second, "gun").Pool(layer).Read(nil)), must(named(t, first, "gun").Pool(layer).Read(nil))
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("layer %d has %d particles, which are not the unbroken run's %d", layer, len(got), len(want))
			}
		}
		if !bytes.Equal(saved(t, second), saved(t, first)) {
			t.Error("the two runs save different bytes")
		}
	})
}

func TestResumeGivesTheSamePixels(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		unbroken, saver := newStage(t, backend), newStage(t, backend)
		unbroken.run(100)
		saver.run(100)
		file := saved(t, saver.fx)
		loader := resumed(t, backend, file, 100)
		for _, ticks := range []int{0, 1, 1, 8, 90} {
			for _, s := range []*stage{unbroken, saver, loader} {
				s.run(ticks)
			}
			want := picture(t, unbroken.fx)
			samePictures(t, fmt.Sprint("after saving, at tick ", saver.tick), picture(t, saver.fx), want)
			samePictures(t, fmt.Sprint("after loading, at tick ", loader.tick), picture(t, loader.fx), want)
			if got, want := loader.fx.Stats().Counts, unbroken.fx.Stats().Counts; got != want {
				t.Errorf("tick %d has the counts %+v, want %+v", loader.tick, got, want)
			}
			if got, want := named(t, loader.fx, "smoke").Bounds(), named(t, unbroken.fx, "smoke").Bounds(); got != want {
				t.Errorf("tick %d has the bounds %v, want %v", loader.tick, got, want)
			}
			if got, want := hitsOf(loader.fx), hitsOf(unbroken.fx); !slices.Equal(got, want) {
				t.Errorf("tick %d has the hits %v, want %v", loader.tick, got, want)
			}
		}

		check(t, saver.fx.Load(must(decoded(file))))
		saver.tick = 100
		saver.run(100)
		samePictures(t, "after going back in the same system", picture(t, saver.fx), picture(t, unbroken.fx))
	})
}

// Backends choose how to paint a pool by its bounds, and their ways round differently.
func TestResumeGivesEveryPresetTheSamePixels(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		unbroken, loader := newSystem(t, backend), newSystem(t, backend)
		view := &emitters.DrawOptions{}
		view.GeoM.Scale(0.4, 0.4)
		for _, name := range presets.Names() {
			effect, _ := presets.ByName(name)
			if effect.Layers[0].Gas != nil && backend != emitters.BackendCPU {
				continue // slow on a software GPU, and a gas has one way of being painted
			}
			effect.Prewarm = 0
			e := must(unbroken.Play(effect, 200, 220))
			advance(t, unbroken, 30)
			check(t, loader.Load(must(decoded(saved(t, unbroken)))))
			for _, ticks := range []int{0, 10} {
				var pictures []*image.RGBA
				for _, fx := range []*emitters.System{loader, unbroken} {
					advance(t, fx, ticks)
					pictures = append(pictures, testutil.Picture(t, fx, testutil.Blank(160, 120, color.RGBA{B: 120, A: 255}), view))
				}
				samePictures(t, fmt.Sprint(name, " after ", ticks, " ticks"), pictures[0], pictures[1])
			}
			e.Remove()
		}
	})
}

// These streaks were launched fast enough to be too long for a tile or for
// Kage's packed records, and have since slowed down.
func TestResumeGivesSlowedStreaksTheSamePixels(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		unbroken, loader := newSystem(t, backend), newSystem(t, backend)
		if gpu, ok := probe.Inspect(unbroken).Engine.Backends.GPU().(interface{ SetTiled(bool) }); ok {
			gpu.SetTiled(true)
			probe.Inspect(loader).Engine.Backends.GPU().(interface{ SetTiled(bool) }).SetTiled(false)
		}
		must(unbroken.Play(&particles.Effect{Layers: []particles.Layer{{
			Bursts: []particles.Burst{{Count: 17_000}}, Life: particles.Fixed(5), Speed: particles.Between(0, 3000), Direction: particles.Between(0, 2*math.Pi),
			Drag: 40, Stretch: 0.1, Size: particles.Fixed(3), Blend: particles.BlendAdditive, Color: particles.Fade(particles.Hex(0xff8040, 0.1)),
		}}}, 80, 60))
		advance(t, unbroken, 10)
		check(t, loader.Load(must(decoded(saved(t, unbroken)))))
		advance(t, unbroken, 2)
		advance(t, loader, 2)
		samePictures(t, "two ticks on", picture(t, loader), picture(t, unbroken))
	})
}

// newProcess holds the folder in which a child test finds its file and leaves its pixels.
const newProcess = "HIBANA_TEST_RESUME_FOLDER"

func TestResumeInANewProcess(t *testing.T) {
	testutil.SkipIfShort(t, "it starts processes, which run a game")
	scenes := map[string]func(*testing.T, *emitters.System){
		"fire": func(_ *testing.T, fx *emitters.System) { must(fx.Play(presets.Campfire(), 80, 110)) },
		"life": func(t *testing.T, fx *emitters.System) {
			check(t, playLife(t, fx, soup(300, 2), particles.WallsWrap).SetPosition(80, 60))
		},
	}
	for name, begin := range scenes {
		t.Run(name, func(t *testing.T) {
			testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
				fx := newSystem(t, backend)
				if folder := os.Getenv(newProcess); folder != "" {
					check(t, fx.Load(must(snapshot.ReadFile(filepath.Join(folder, "scene")))))
					advance(t, fx, 100)
					check(t, os.WriteFile(filepath.Join(folder, "pixels"), picture(t, fx).Pix, 0o600))
					return
				}
				folder := t.TempDir()
				begin(t, fx)
				advance(t, fx, 100)
				check(t, snapshot.WriteFile(filepath.Join(folder, "scene"), must(fx.Save())))
				advance(t, fx, 100)
				runAgain(t, newProcess+"="+folder)
				want := picture(t, fx)
				samePictures(t, "tick 200", &image.RGBA{Pix: must(os.ReadFile(filepath.Join(folder, "pixels"))), Stride: want.Stride, Rect: want.Rect}, want)
			})
		})
	}
}

// runAgain runs the current test in a process of its own, with one more variable set.
func runAgain(t *testing.T, variable string) {
	t.Helper()
	child := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable)
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestResumeOnAnotherBackend(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, from emitters.Backend) {
		source := newStage(t, from)
		source.run(60)
		file := saved(t, source.fx)
		source.run(10)
		testutil.EachBackend(t, func(t *testing.T, to emitters.Backend) {
			if to == from {
				return
			}
			s := resumed(t, to, file, 60)
			if again := saved(t, s.fx); !bytes.Equal(bodyOf(again), bodyOf(file)) {
				t.Error("loading and saving changed the particles")
			}
			s.run(10)
			if got, want := s.fx.Stats().Counts, source.fx.Stats().Counts; got != want {
				t.Errorf("the counts are %+v, want %+v", got, want)
			}
			if mean, _ := testutil.Difference(picture(t, s.fx), picture(t, source.fx)); mean > 0.5 {
				t.Errorf("the pictures differ by %.2f of 255 on average", mean)
			}
		})
	})
}

func TestResumeKeepsTheAutomaticChoicesPast(t *testing.T) {
	rig := probe.Rig{AcceptSoftware: true}
	quiet := emitters.Options{OnNotice: func(error) {}}
	unbroken, loader := testutil.NewRiggedSystem(t, quiet, rig), testutil.NewRiggedSystem(t, quiet, rig)
	if backend, reason := unbroken.Backend(); backend != emitters.BackendWebGPU {
		testutil.Skip(t, errors.New(reason))
	}
	must(unbroken.Play(&particles.Effect{Layers: []particles.Layer{{Rate: 60}}}, 80, 60))
	crowd := must(unbroken.Play(&particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 200_000}}}}}, 0, 0))
	advance(t, unbroken, 1)
	crowd.Remove()
	advance(t, unbroken, 30)
	check(t, loader.Load(must(unbroken.Save())))
	var onCPU []int
	for step := range 150 {
		advance(t, unbroken, 1)
		advance(t, loader, 1)
		if onCPU = append(onCPU, unbroken.Stats().CPUPools); loader.Stats().CPUPools != onCPU[step] {
			t.Fatalf("at step %d the pool is on another backend than in the unbroken run", step)
		}
	}
	if !slices.Equal(slices.Compact(onCPU), []int{0, 1}) {
		t.Errorf("the pool did not move once, from the GPU to the CPU")
	}
	samePictures(t, "after the move", picture(t, loader), picture(t, unbroken))
}

// Each of these leaves something that only a later tick shows.
func TestResumeKeepsWhatSchedulesCarryOver(t *testing.T) {
	run := func(fx *emitters.System, from, to int) {
		for step := from; step < to; step++ {
			rider, ribbon, bursts := named(t, fx, "rider"), named(t, fx, "ribbon"), named(t, fx, "bursts")
			check(t, rider.SetPosition(60*float64(step), 0), ribbon.SetPosition(3*float64(step), 60), ribbon.SetIntensity(float64(1-step/7%2)))
			if bursts.Restart(); step == 25 {
				check(t, rider.Burst(1))
			}
			advance(t, fx, 1)
		}
	}
	unbroken, loader := newSystem(t, emitters.BackendCPU), newSystem(t, emitters.BackendCPU)
	for name, layer := range []particles.Layer{{InheritVelocity: 1}, {Rate: 60, Ribbon: true}, {Bursts: []particles.Burst{{Count: 1}}}} {
		must(unbroken.Root().NewEmitter(&particles.Effect{Layers: []particles.Layer{layer}}, nil)).SetName([]string{"rider", "ribbon", "bursts"}[name])
	}
	check(t, named(t, unbroken, "bursts").SetIntensity(0.37))
	run(unbroken, 0, 25)
	file := saved(t, unbroken)
	for _, key := range []string{"velocity", "resuming", "burstFraction", "interrupted", "breaks"} {
		if !strings.Contains(headerOf(file), `"`+key+`"`) {
			t.Errorf("the scene has no %s to keep", key)
		}
	}
	check(t, loader.Load(must(decoded(file))))
	run(unbroken, 25, 40)
	if run(loader, 25, 40); !bytes.Equal(saved(t, loader), saved(t, unbroken)) {
		t.Error("the two runs save different bytes")
	}
}
