package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/probe"
)

// system is Hibana as a subject.
type system struct {
	*emitters.System
	busy time.Duration // inside Update and Draw
}

func (s *system) Update() error {
	start := time.Now()
	err := s.System.Update()
	s.busy += time.Since(start)
	return err
}

func (s *system) Draw(screen *ebiten.Image) {
	start := time.Now()
	s.System.Draw(screen, nil)
	s.busy += time.Since(start)
}

// hostTime is the time spent in Hibana so far, less that waiting for the GPU.
func (s *system) hostTime() time.Duration {
	return s.busy - probe.Inspect(s.System).Engine.Census().Waited
}

type tiler interface {
	Tiled() bool
	SetTiled(tiled bool)
	Blended() bool
	SetBlended(blended bool)
}

func (s *settings) newSystem(backend emitters.Backend, play func(*emitters.System) error) (*system, error) {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: backend})
	if err != nil {
		return nil, err
	}
	err = fx.Prepare()
	if gpu, ok := probe.Inspect(fx).Engine.GPU().(tiler); ok && s.rasteriser != "timed" {
		gpu.SetTiled(s.rasteriser == "compute")
		gpu.SetBlended(s.rasteriser == "compute")
	}
	if err = errors.Join(err, play(fx)); err != nil {
		return nil, errors.Join(err, fx.Close())
	}
	return &system{System: fx}, nil
}

// timing is in milliseconds.
type timing struct {
	median, p99 float64
	frames      int
	picture     *image.RGBA
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func warmUp(g *game, what subject) error {
	debug.FreeOSMemory()
	return g.show(&request{subject: what, frames: 40, budget: time.Second / 2})
}

func (s *settings) time(g *game, what subject) (timing, error) {
	timed := &request{subject: what, frames: s.frames, budget: time.Duration(s.frames) * 20 * time.Millisecond}
	proof := &request{subject: what, frames: 1, picture: image.NewRGBA(image.Rect(0, 0, width, height))}
	err := errors.Join(g.show(timed), g.show(proof))
	times := timed.times
	return timing{milliseconds(times[len(times)/2]), milliseconds(times[len(times)*99/100]), len(times), proof.picture}, err
}

// lightOf is the pixels that are not black, and the sum of their red.
func lightOf(picture *image.RGBA) (lit int, red float64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if p := picture.Pix[i:]; p[0]|p[1]|p[2] != 0 {
			lit, red = lit+1, red+float64(p[0])/255
		}
	}
	return lit, red
}

// lightTolerance allows for rounding to 8 bits.
const lightTolerance = 0.05

// timeOurs times a scene in Hibana, and proves that it drew.
func (s *settings) timeOurs(g *game, sc scene, n int) (t timing, line string, err error) {
	fx, err := s.newSystem(s.backend, func(fx *emitters.System) error { return sc.play(fx, n) })
	if err != nil {
		return t, "", err
	}
	defer func() { err = errors.Join(err, fx.Close()) }()
	if err := warmUp(g, fx); err != nil {
		return t, "", err
	}
	before := fx.hostTime()
	if t, err = s.time(g, fx); err != nil {
		return t, "", err
	}
	host, stats, engine := milliseconds(fx.hostTime()-before)/float64(t.frames+1), fx.Stats(), probe.Inspect(fx.System).Engine
	lit, red := lightOf(t.picture)
	line = fmt.Sprintf("scene=%s n=%d backend=%s cpu_pools=%d live=%d lit=%d", sc.name, n, stats.Backend, stats.CPUPools, stats.Live, lit)
	if lit == 0 {
		err = fmt.Errorf("%s drew nothing", sc.name)
	}
	if sc.light != nil {
		each := sc.light(n)
		share := red / (each * float64(stats.Live))
		line += fmt.Sprintf(" light=%.3f", share)
		// Quads add up in 8 bits, which loses the faintest particles.
		if exact := stats.Backend == emitters.BackendWebGPU && stats.CPUPools == 0; math.Abs(share-1) > lightTolerance && (exact || each > 0.5) {
			err = fmt.Errorf("%s at %d has %.3f of the light that its live particles should give", sc.name, n, share)
		}
	}
	if sc.check != nil {
		pairs, failure := sc.check(fx.System)
		line, err = line+" "+pairs, errors.Join(err, failure)
	}
	allocs, failure := ownAllocations(g, fx)
	line += fmt.Sprintf(" median_ms=%.2f p99_ms=%.2f host_ms=%.2f step_gpu_ms=%.3f allocs=%g bytes_each=%.1f heap_mb=%.0f",
		t.median, t.p99, host, milliseconds(stats.GPUTime), allocs, float64(engine.Census().Bytes)/float64(max(stats.Live, 1)), heapMegabytes())
	if gpu, ok := engine.GPU().(tiler); ok {
		line += fmt.Sprintf(" compute_adds=%t compute_blends=%t", gpu.Tiled(), gpu.Blended())
	}
	if s.screenshot != "" {
		var encoded bytes.Buffer
		err = errors.Join(err, png.Encode(&encoded, t.picture), os.WriteFile(s.screenshot, encoded.Bytes(), 0o644))
	}
	return t, line, errors.Join(err, failure)
}

func heapMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// ownAllocations is how many allocations a frame Hibana's own code makes.
// Ebitengine's are told apart by the profile.
func ownAllocations(g *game, what subject) (float64, error) {
	count := func() (objects int64) {
		runtime.GC()
		runtime.GC()
		records := make([]runtime.MemProfileRecord, 1<<13)
		n, _ := runtime.MemProfile(records, true)
		for _, record := range records[:min(n, len(records))] {
			frames := runtime.CallersFrames(record.Stack())
			frame, more := frames.Next()
			for more && !strings.HasPrefix(frame.Function, "github.com/") {
				frame, more = frames.Next()
			}
			if strings.HasPrefix(frame.Function, "github.com/hibana-go/") {
				objects += record.AllocObjects
			}
		}
		return objects
	}
	rate, before := runtime.MemProfileRate, count()
	runtime.MemProfileRate = 1
	err := g.show(&request{subject: what, frames: fewestFrames})
	runtime.MemProfileRate = rate
	return math.Round(float64(count()-before)/fewestFrames*10) / 10, err
}

// mostByHand keeps the hand-written baseline's vertices within memory.
const mostByHand = 4 << 20

// timeBaseline returns NaN if the scene has no baseline at that count.
func (s *settings) timeBaseline(g *game, sc scene, n int) (t timing, err error) {
	var what subject
	switch {
	case !s.baseline:
		return timing{median: math.NaN()}, nil
	case sc.byHand != nil && n <= mostByHand:
		what = sc.byHand(n)
	case sc.reference != nil:
		backend := s.backend
		if sc.againstCPU {
			backend = emitters.BackendCPU
		}
		fx, err := s.newSystem(backend, func(fx *emitters.System) error { return sc.reference(fx, n) })
		if err != nil {
			return t, err
		}
		defer func() { _ = fx.Close() }() // it never fails
		what = fx
	default:
		return timing{median: math.NaN()}, nil
	}
	if err := warmUp(g, what); err != nil {
		return t, err
	}
	if t, err = s.time(g, what); err == nil {
		if lit, _ := lightOf(t.picture); lit == 0 {
			err = fmt.Errorf("the baseline of %s drew nothing", sc.name)
		}
	}
	return t, err
}

func (s *settings) compare(g *game, sc scene, n int, curves *plot) error {
	ours, line, err := s.timeOurs(g, sc, n)
	if line == "" {
		return err
	}
	baseline, failure := s.timeBaseline(g, sc, n)
	fmt.Printf("%s baseline_ms=%.2f ratio=%.2f\n", line, baseline.median, baseline.median/ours.median)
	curves.add("Hibana, "+sc.name, n, ours.median)
	curves.add("baseline, "+sc.name, n, baseline.median)
	return errors.Join(err, failure)
}

const frameBudget = 16.7 // ms

// ceiling is the largest count tried whose median frame is within the budget.
// It ends when that is within 3% of one that is not.
func ceiling(median func(n int) (float64, error)) (int, error) {
	const most, tries = 60_000_000, 12
	passed, failed, passedTime, failedTime := 0, 0, 0.0, 0.0
	for n, try := 50_000, 0; try < tries && passed < most && (failed == 0 || float64(failed) > 1.03*float64(passed)); try++ {
		t, err := median(n)
		if err != nil {
			return passed, err
		}
		if t <= frameBudget {
			passed, passedTime = n, t
		} else {
			failed, failedTime = n, t
		}
		if failed == 0 {
			n = min(int(float64(n)*max(math.Pow(frameBudget/t, 1.5), 1.1)), most)
		} else {
			share := (frameBudget - passedTime) / (failedTime - passedTime)
			n = max(passed+int(float64(failed-passed)*min(max(share, 0.15), 0.85)), 1)
		}
	}
	return passed, nil
}

func (s *settings) findCeilings(g *game, sc scene) error {
	if sc.byHand == nil {
		return fmt.Errorf("%s has no hand-written baseline, and so no ceiling to compare", sc.name)
	}
	ours, err := ceiling(func(n int) (float64, error) {
		t, line, err := s.timeOurs(g, sc, n)
		fmt.Println(line)
		return t.median, err
	})
	baseline, failure := ceiling(func(n int) (float64, error) {
		t, err := s.timeBaseline(g, sc, n)
		return t.median, err
	})
	fmt.Printf("scene=%s ceiling=%d baseline_ceiling=%d ratio=%.1f\n", sc.name, ours, baseline, float64(ours)/float64(baseline))
	return errors.Join(err, failure)
}
