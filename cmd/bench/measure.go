package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/internal/testutil/probe"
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
	return s.busy - probe.Inspect(s.System).Engine.Backends.Stats().Waited
}

type tiler interface {
	Tiled() bool
	SetTiled(tiled bool)
	Blended() bool
	SetBlended(blended bool)
}

func (s *settings) newSystem(options *emitters.Options, play func(*emitters.System) error) (*system, error) {
	fx, err := emitters.NewSystem(options)
	if err != nil {
		return nil, err
	}
	err = fx.Prepare()
	if gpu, ok := probe.Inspect(fx).Engine.Backends.GPU().(tiler); ok && s.rasteriser != "timed" {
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
	picture     *image.RGBA // the last frame
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// turns is how often subjects take turns, so that drift in the machine's speed
// falls on each alike.
const turns = 8

// time times some subjects, of which any may be nil.
func (s *settings) time(g *game, subjects ...subject) (timings []timing, err error) {
	debug.FreeOSMemory()
	times, timings := make([][]time.Duration, len(subjects)), make([]timing, len(subjects))
	frames := (s.frames + turns - 1) / turns
	for turn := range turns {
		for i, what := range subjects {
			if what == nil {
				continue
			}
			// Ebitengine finishes one subject's frames during the next one's first.
			warming := &request{subject: what, frames: fewestFrames, budget: time.Second / 2}
			if turn == 0 {
				warming.frames = 40
			}
			timed := &request{subject: what, frames: frames, budget: time.Duration(frames) * 25 * time.Millisecond}
			err = errors.Join(err, g.show(warming), g.show(timed))
			times[i], timings[i].frames = append(times[i], timed.times...), timings[i].frames+len(warming.times)+len(timed.times)
		}
	}
	for i, what := range subjects {
		t := &timings[i]
		if t.median = math.NaN(); what != nil {
			slices.Sort(times[i])
			t.median, t.p99 = milliseconds(times[i][len(times[i])/2]), milliseconds(times[i][len(times[i])*99/100])
			t.picture = image.NewRGBA(image.Rectangle{Max: g.size})
			err = errors.Join(err, g.show(&request{subject: what, frames: 1, picture: t.picture}))
			if lit, _ := lightOf(t.picture); lit == 0 && what != (nothing{}) {
				err = errors.Join(err, errors.New("a scene drew nothing"))
			}
		}
	}
	return timings, err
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

// timeOurs times a scene in Hibana, by turns with a baseline unless that is nil,
// and proves that it drew.
func (s *settings) timeOurs(g *game, sc scene, n int, baseline subject) (timings []timing, line string, err error) {
	fx, err := s.newSystem(&emitters.Options{Backend: s.backend}, func(fx *emitters.System) error { return errors.Join(sc.play(fx, n), fx.Update()) })
	if err != nil {
		return nil, "", err
	}
	defer func() { err = errors.Join(err, fx.Close()) }()
	before := fx.hostTime()
	if timings, err = s.time(g, fx, baseline); err != nil {
		return nil, "", err
	}
	t, stats, engine := timings[0], fx.Stats(), probe.Inspect(fx.System).Engine
	host := milliseconds(fx.hostTime()-before) / float64(t.frames+1)
	lit, red := lightOf(t.picture)
	line = fmt.Sprintf("scene=%s n=%d asked=%s backend=%s cpu_pools=%d live=%d lit=%d", sc.name, n, s.backend, stats.Backend, stats.CPUPools, stats.Live, lit)
	if sc.light != nil {
		each := sc.light(n)
		fraction := red / (each * float64(stats.Live))
		line += fmt.Sprintf(" light=%.3f", fraction)
		// Quads add up in 8 bits, which loses the faintest particles.
		if exact := stats.Backend == emitters.BackendWebGPU && stats.CPUPools == 0; math.Abs(fraction-1) > lightTolerance && (exact || each > 0.5) {
			err = fmt.Errorf("%s at %d has %.3f of the light that its live particles should give", sc.name, n, fraction)
		}
	}
	if sc.check != nil {
		pairs, failure := sc.check(fx.System)
		line, err = line+" "+pairs, errors.Join(err, failure)
	}
	allocs, failure := ownAllocations(g, fx)
	line += fmt.Sprintf(" median_ms=%.2f p99_ms=%.2f host_ms=%.2f step_gpu_ms=%.3f allocs=%g bytes_each=%.1f heap_mb=%.0f",
		t.median, t.p99, host, milliseconds(stats.GPUTime), allocs, float64(engine.Backends.Stats().Bytes)/float64(max(stats.Live, 1)), heapMegabytes())
	line += " " + frameCosts(stats)
	if gpu, ok := engine.Backends.GPU().(tiler); ok {
		line += fmt.Sprintf(" compute_adds=%t compute_blends=%t", gpu.Tiled(), gpu.Blended())
	}
	if s.screenshot != "" {
		err = errors.Join(err, savePNG(s.screenshot, t.picture))
	}
	return timings, line, errors.Join(err, failure, s.savePicture(fmt.Sprintf("%s-%d-%s", sc.name, n, s.backend), t.picture))
}

// frameCosts says where the latest frame went.
func frameCosts(stats emitters.Stats) string {
	return fmt.Sprintf("waits=%d draws=%d carried=%d", stats.GPUWaits, stats.DrawCalls, stats.ReadbackPixels)
}

// savePicture saves a frame in the folder for pictures, if there is one.
func (s *settings) savePicture(name string, picture *image.RGBA) error {
	if s.pictures == "" {
		return nil
	}
	if err := os.MkdirAll(s.pictures, 0o755); err != nil {
		return err
	}
	return savePNG(filepath.Join(s.pictures, name+".png"), picture)
}

func savePNG(path string, picture *image.RGBA) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, encoded.Bytes())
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
	const frames = 20
	err := g.show(&request{subject: what, frames: frames, budget: time.Hour})
	runtime.MemProfileRate = rate
	return math.Round(float64(count()-before)/frames*10) / 10, err
}

// mostByHand keeps the hand-written baseline's vertices within memory.
const mostByHand = 2 << 20

func (s *settings) compare(g *game, sc scene, n int, curves *plot) error {
	var baseline subject
	switch {
	case !s.baseline:
	case sc.byHand != nil && n <= mostByHand:
		baseline = sc.byHand(n)
	case sc.reference != nil:
		backend := s.backend
		if sc.againstCPU {
			backend = emitters.BackendCPU
		}
		fx, err := s.newSystem(&emitters.Options{Backend: backend}, func(fx *emitters.System) error { return sc.reference(fx, n) })
		if err != nil {
			return err
		}
		defer func() { _ = fx.Close() }() // it never fails
		baseline = fx
	}
	timings, line, err := s.timeOurs(g, sc, n, baseline)
	if timings == nil {
		return err
	}
	ours, theirs := timings[0].median, timings[1].median
	if baseline != nil {
		line += fmt.Sprintf(" baseline_ms=%.2f ratio=%.2f", theirs, theirs/ours)
	}
	fmt.Println(line)
	name := sc.name
	if len(s.backends) > 1 {
		name += ", " + s.backend.String()
	}
	curves.add("Hibana, "+name, n, ours)
	curves.add("baseline, "+name, n, theirs)
	return err
}
