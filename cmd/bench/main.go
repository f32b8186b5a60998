// Bench times whole Ebitengine frames at 1920×1080 with vsync off, beside a
// baseline in the same run. It prints one line of key=value pairs for each
// measurement; docs/performance.md explains them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

const tiers = "16k,64k,256k,1M,4M,16M"

type settings struct {
	backend             emitters.Backend
	frames              int
	updateOnly, ceiling bool
	baseline            bool
	rasteriser          string
	screenshot, plot    string
	profile             string
}

func main() {
	var s settings
	names := flag.String("scene", "spread", "`scenes`, separated by commas: "+strings.Join(sceneNames(), ", "))
	list := flag.String("n", "", "particle `counts` such as 250k,4M, or tiers for "+tiers+" (default: the scene's own)")
	flag.TextVar(&s.backend, "backend", emitters.BackendAuto, "auto, webgpu, kage or cpu")
	flag.IntVar(&s.frames, "frames", 200, "frames to time; a slow scene stops early")
	flag.BoolVar(&s.updateOnly, "update-only", false, "time the step alone, beside a plain copy of the same state")
	flag.BoolVar(&s.ceiling, "ceiling", false, "search for the most particles whose median frame is within 16.7 ms")
	flag.BoolVar(&s.baseline, "baseline", true, "time the baseline too; leave it out to see Hibana's own memory")
	flag.StringVar(&s.rasteriser, "rasteriser", "timed", "under WebGPU: timed, compute or render")
	flag.StringVar(&s.screenshot, "screenshot", "", "save the last of Hibana's frames as a PNG `file`")
	flag.StringVar(&s.plot, "plot", "", "save frame time against count as an SVG `file`")
	flag.StringVar(&s.profile, "cpuprofile", "", "save a CPU profile to a `file`")
	flag.Parse()

	counts, err := parseCounts(*list)
	var chosen []scene
	for name := range strings.SplitSeq(*names, ",") {
		at := slices.Index(sceneNames(), strings.TrimSpace(name))
		if at < 0 {
			err = errors.Join(err, fmt.Errorf("there is no scene %q", name))
			continue
		}
		chosen = append(chosen, scenes[at])
	}
	if s.frames < 1 || flag.NArg() > 0 || !slices.Contains([]string{"timed", "compute", "render"}, s.rasteriser) {
		err = errors.Join(err, errors.New("bad arguments; see -h"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	if err := runGame(func(g *game) error { return s.run(g, chosen, counts) }); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseCounts(list string) (counts []int, err error) {
	if list == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(strings.ReplaceAll(list, "tiers", tiers), ",") {
		number, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6", "_", "", " ", "").Replace(strings.ToLower(text)), 64)
		if err != nil || !(number >= 1 && number <= particles.MaxCapacity) {
			return nil, fmt.Errorf("%q is not a count from 1 to %d", text, particles.MaxCapacity)
		}
		counts = append(counts, int(number))
	}
	return counts, nil
}

func (s *settings) run(g *game, chosen []scene, counts []int) error {
	if s.profile != "" {
		file, err := os.Create(s.profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile() // the file closes with the process
	}
	empty, err := s.time(g, nothing{})
	if err != nil {
		return err
	}
	fmt.Printf("empty_frame_ms=%.2f\n", empty[0].median)
	var curves plot
	var failures error
	for _, sc := range chosen {
		if s.ceiling {
			failures = errors.Join(failures, s.findCeilings(g, sc))
			continue
		}
		sizes := counts
		if sizes == nil {
			sizes = []int{sc.count}
		}
		for _, n := range sizes {
			if s.updateOnly {
				failures = errors.Join(failures, s.timeStep(sc, n))
			} else {
				failures = errors.Join(failures, s.compare(g, sc, n, &curves))
			}
		}
	}
	if s.plot != "" {
		failures = errors.Join(failures, os.WriteFile(s.plot, curves.svg(), 0o644))
	}
	return failures
}
