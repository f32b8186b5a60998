package formats_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// A still hides timing, so these tests play each imported effect beside a plain
// stepper of its own tool's equations, and compare the two over time. The steppers
// read the files for themselves, and share no code with the importers.

const hertz = 60

var randomFiles = flag.Int("files", 100, "how many random files of each tool to compare with its stepper")

// A stepper plays one frame, and adds the live particles, in screen axes, to a cloud.
type stepper func(into *cloud)

// A cloud is sums over particles.
type cloud struct {
	count, squares float64
	sum            complex128
}

func (c *cloud) add(p complex128) {
	c.count, c.sum, c.squares = c.count+1, c.sum+p, c.squares+real(p)*real(p)+imag(p)*imag(p)
}

var measureNames = [...]string{"count", "centre x", "centre y", "spread"}

type measures [len(measureNames)]float64

// pooled measures some runs together, apart from one. Spread is the root mean square
// distance from the centre.
func pooled(runs []cloud, except int) measures {
	var all cloud
	used := 0.0
	for i, c := range runs {
		if i != except {
			all, used = cloud{all.count + c.count, all.squares + c.squares, all.sum + c.sum}, used+1
		}
	}
	n := max(all.count, 1)
	centre := all.sum / complex(n, 0)
	return measures{all.count / used, real(centre), imag(centre), math.Sqrt(max(all.squares/n-math.Pow(cmplx.Abs(centre), 2), 0))}
}

// variances is the sampling noise of pooled, by the jackknife.
func variances(runs []cloud) (v measures) {
	whole, n := pooled(runs, -1), float64(len(runs))
	for i := range runs {
		for k, value := range pooled(runs, i) {
			v[k] += (value - whole[k]) * (value - whole[k]) * (n - 1) / n
		}
	}
	return v
}

// agrees holds each layer to its stepper at every tenth frame, within 15% or four
// standard errors. The tools move in whole frames, so either frame beside counts too, and
// a count may be out by one frame's births and by the two that rounding can move.
func agrees(t *testing.T, effect *particles.Effect, frames, runs int, steppers func(*rand.Rand) []stepper) {
	t.Helper()
	want := make([][][]cloud, len(effect.Layers)) // by layer, frame and run
	for layer := range want {
		for range frames + 2 {
			want[layer] = append(want[layer], make([]cloud, runs))
		}
	}
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	defer func() { _ = fx.Close() }()
	var playing []emitters.Emitter
	for run := range runs {
		playing = append(playing, must(fx.Root().NewEmitter(effect, &emitters.EmitterOptions{Seed: uint64(run + 1)})))
		for layer, step := range steppers(rand.New(rand.NewPCG(uint64(run), 1))) {
			for frame := 1; frame <= frames+1; frame++ {
				step(&want[layer][frame][run])
			}
		}
	}
	var live []particles.Particle
	compared := 0.0
	for frame := 1; frame <= frames; frame++ {
		must(0, fx.Advance(1.0/hertz))
		for layer := 0; frame%10 == 5 && layer < len(want); layer++ {
			got := make([]cloud, runs)
			for run, e := range playing {
				live = must(e.Pool(layer).Read(live[:0]))
				for _, p := range live {
					got[run].add(onScreen(p))
				}
			}
			if fault := differs(got, want[layer][frame-1:frame+2], min(effect.Layers[layer].Rate/hertz, 8)+2); fault != "" {
				t.Fatalf("layer %d at %.2f s: %s", layer, float64(frame)/hertz, fault)
			}
			compared += pooled(got, -1)[0]
		}
	}
	if compared == 0 {
		t.Error("no particle was ever alive")
	}
}

// differs compares some runs with the stepper's at three frames. slack is in particles.
func differs(runs []cloud, want [][]cloud, slack float64) string {
	const tolerance, fewest = 0.15, 10 // particles, for a centre and a spread
	const unseen = 2                   // pixels
	got, before, now, after := pooled(runs, -1), pooled(want[0], -1), pooled(want[1], -1), pooled(want[2], -1)
	ours, theirs := variances(runs), variances(want[1])
	reach := max(math.Hypot(now[1], now[2]), now[3])
	for k, size := range (measures{now[0], reach, reach, now[3]}) {
		if k > 0 && min(got[0], now[0]) < fewest {
			break
		}
		allowed := max(tolerance*size, 4*math.Sqrt(ours[k]+theirs[k]), measures{slack, unseen, unseen, unseen}[k])
		if got[k] < min(before[k], now[k], after[k])-allowed || got[k] > max(before[k], now[k], after[k])+allowed {
			return fmt.Sprintf("the %s is %.1f, want %.1f ± %.1f (%.1f a frame before, %.1f after)", measureNames[k], got[k], now[k], allowed, before[k], after[k])
		}
	}
	return ""
}

func steppersFor(name, text string) func(*rand.Rand) []stepper {
	if path.Ext(name) == ".p" {
		return gdxSteppers(text)
	}
	return designerSteppers(text)
}

func TestFilesPlayAsInTheirTools(t *testing.T) {
	for folder, patterns := range map[string][]string{
		"testdata": {"faults/*.p", "faults/*.plist", "imports/jet.p*"},
		samples:    {"gdx/*.p", "pex/*.pex", "plist/*.plist"},
	} {
		t.Run(path.Base(folder), func(t *testing.T) {
			if _, err := os.Stat(folder); err != nil {
				t.Skip("the sample files are not beside the project")
			}
			if folder == samples && testing.Short() {
				t.Skip("it plays every sample many times")
			}
			fsys := os.DirFS(folder)
			for _, pattern := range patterns {
				for _, name := range must(fs.Glob(fsys, pattern)) {
					if strings.Contains(name, "zero-max") {
						continue
					}
					t.Run(path.Base(name), func(t *testing.T) {
						effect, _, err := formats.Load(fsys, name, nil)
						agrees(t, must(effect, err), 4*hertz, 12, steppersFor(name, string(must(fs.ReadFile(fsys, name)))))
					})
				}
			}
		})
	}
}

// With -files 1000, three libGDX files are out by 18 to 20% at one moment. In each, a
// rate falls to nothing, and libGDX loses the last few births.
func TestRandomFilesPlayAsInTheirTools(t *testing.T) {
	count := uint64(*randomFiles)
	if testing.Short() {
		count /= 4
	}
	for name, write := range map[string]func(dice) string{"libGDX.p": dice.gdx, "designer": dice.designer} {
		for seed := range count {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				d := dice{rand.New(rand.NewPCG(seed, 2))}
				text := write(d)
				effect, warnings := load(t, text)
				for tries := 0; len(warnings) > 0; tries++ { // a difference that is announced is allowed
					if tries == 20 {
						t.Fatal("every file has warnings, such as ", warnings)
					}
					text = write(d)
					effect, warnings = load(t, text)
				}
				defer func() {
					if t.Failed() {
						t.Log(strings.Join(strings.Fields(text), " "))
					}
				}()
				agrees(t, effect, 3*hertz, 10, steppersFor(name, text))
			})
		}
	}
}

// dice writes random files.
type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) whole(low, high int) float64 { return float64(low + d.IntN(high-low+1)) }

// maybe is a whole number or, half the time, 0.
func (d dice) maybe(low, high int) float64 { return d.whole(low, high) * d.whole(0, 1) }
