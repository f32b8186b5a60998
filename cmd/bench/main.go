// Bench times whole Ebitengine frames with vsync off. A scene that takes a count
// is timed beside a baseline, and a game scene on each backend named, in the
// same run. It prints one line of key=value pairs for each measurement;
// docs/performance.md explains them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/particles"
)

const tiers = "16k,64k,256k,1M,4M,16M"

type settings struct {
	backends            []emitters.Backend
	backend             emitters.Backend // the one of them that a scene with a count is being timed on
	frames              int
	updateOnly, ceiling bool
	baseline            bool
	rasteriser          string
	screenshot, plot    string
	pictures, profile   string
	gas                 bool
	gasCells            int
}

func main() {
	var s settings
	names := flag.String("scene", "spread", "`scenes`, separated by commas: "+strings.Join(sceneNames(), ", ")+
		"; and the game scenes, which take no count: "+strings.Join(gameNames(), ", ")+", or games for all of those; and "+gasScene+", whose count is its riders")
	list := flag.String("n", "", "particle `counts` such as 250k,4M, or tiers for "+tiers+" (default: the scene's own)")
	backends := flag.String("backend", "auto", "`backends`, separated by commas: auto, webgpu, kage, cpu")
	target := flag.String("size", fmt.Sprintf("%dx%d", width, height), "the target's `size` in pixels, for the game scenes")
	flag.IntVar(&s.frames, "frames", 200, "frames to time; a slow scene stops early")
	flag.BoolVar(&s.updateOnly, "update-only", false, "time the step alone, beside a plain copy of the same state")
	flag.BoolVar(&s.ceiling, "ceiling", false, "search for the most particles whose median frame is within 16.7 ms")
	flag.BoolVar(&s.baseline, "baseline", true, "time the baseline too; leave it out to see Hibana's own memory")
	flag.StringVar(&s.rasteriser, "rasteriser", "timed", "under WebGPU: timed, compute or render")
	flag.StringVar(&s.screenshot, "screenshot", "", "save the last of Hibana's frames as a PNG `file`")
	flag.StringVar(&s.pictures, "pictures", "", "save a frame of each scene on each backend in a `folder`")
	flag.StringVar(&s.plot, "plot", "", "save frame time against count as an SVG `file`")
	flag.StringVar(&s.profile, "cpuprofile", "", "save a CPU profile to a `file`")
	flag.IntVar(&s.gasCells, "cells", 256, "cells along a side of the gas scene's smallest grid")
	flag.Parse()

	counts, err := parseCounts(*list)
	chosen, games, sceneErr := parseScenes(*names)
	s.gas = slices.ContainsFunc(strings.Split(*names, ","), func(name string) bool { return strings.TrimSpace(name) == gasScene })
	size, sizeErr := parseSize(*target)
	var backendErr error
	s.backends, backendErr = parseBackends(*backends)
	err = errors.Join(err, sceneErr, sizeErr, backendErr)
	if len(chosen) > 0 && sizeErr == nil && size != image.Pt(width, height) {
		err = errors.Join(err, fmt.Errorf("-size is for the game scenes; %s is laid out for %dx%d", chosen[0].name, width, height))
	}
	if len(games) > 0 && (s.ceiling || s.updateOnly) {
		err = errors.Join(err, fmt.Errorf("-ceiling and -update-only need a scene that takes a count, and %s does not", games[0].name))
	}
	if s.frames < 1 || flag.NArg() > 0 || !slices.Contains([]string{"timed", "compute", "render"}, s.rasteriser) {
		err = errors.Join(err, errors.New("bad arguments; see -h"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	if err := runGame(size, func(g *game) error { return s.run(g, chosen, games, counts) }); err != nil {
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

func parseScenes(list string) (chosen []scene, games []gameScene, err error) {
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if at := slices.Index(sceneNames(), name); at >= 0 {
			chosen = append(chosen, scenes[at])
		} else if at := slices.Index(gameNames(), name); at >= 0 {
			games = append(games, gameScenes[at])
		} else if name == "games" {
			games = append(games, gameScenes...)
		} else if name != gasScene {
			err = errors.Join(err, fmt.Errorf("there is no scene %q", name))
		}
	}
	return chosen, games, err
}

func parseBackends(list string) (backends []emitters.Backend, err error) {
	for name := range strings.SplitSeq(list, ",") {
		var backend emitters.Backend
		if err := backend.UnmarshalText([]byte(strings.TrimSpace(name))); err != nil {
			return nil, err
		}
		backends = append(backends, backend)
	}
	return backends, nil
}

func parseSize(text string) (image.Point, error) {
	const longest = 8192 // px
	across, down, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	x, errX := strconv.Atoi(across)
	y, errY := strconv.Atoi(down)
	if errX != nil || errY != nil || min(x, y) < 1 || max(x, y) > longest {
		return image.Point{}, fmt.Errorf("%q is not a size such as 3840x2160, with sides from 1 to %d", text, longest)
	}
	return image.Pt(x, y), nil
}

func (s *settings) run(g *game, chosen []scene, games []gameScene, counts []int) error {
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
		for _, s.backend = range s.backends {
			failures = errors.Join(failures, s.timeCounts(g, sc, counts, &curves))
		}
	}
	for _, sc := range games {
		failures = errors.Join(failures, s.timeGame(g, sc))
	}
	if s.gas {
		failures = errors.Join(failures, s.timeGas(g, empty[0].median, counts))
	}
	if s.plot != "" {
		failures = errors.Join(failures, atomicfile.WriteBytes(s.plot, curves.svg()))
	}
	return failures
}

// timeCounts times a scene at each count, or at its own if there are none.
func (s *settings) timeCounts(g *game, sc scene, counts []int, curves *plot) (failures error) {
	if s.ceiling {
		return s.findCeilings(g, sc)
	}
	if counts == nil {
		counts = []int{sc.count}
	}
	for _, n := range counts {
		if s.updateOnly {
			failures = errors.Join(failures, s.timeStep(sc, n))
		} else {
			failures = errors.Join(failures, s.compare(g, sc, n, curves))
		}
	}
	return failures
}
