package snapshot_test

import (
	"bytes"
	"flag"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// survives says whether a file is read. If so, it must write, load, step and draw.
func survives(t *testing.T, file []byte) bool {
	state, err := decoded(file)
	if err != nil {
		return false
	}
	if again := must(decoded(encoded(t, state))); !bytes.Equal(encoded(t, again), encoded(t, state)) {
		t.Error("writing and reading changes the state")
	}
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU, OnNotice: func(error) {}})
	if file[4] >= 2 {
		_ = fx.Load(state) // an image shape may be empty
	} else {
		_ = must(fx.Play(state.(*snapshot.Life).Effect(), 0, 0)).LoadLife(state) // a particle may be too far away
	}
	advance(t, fx, 2)
	check(t, fx.Render(testutil.Blank(16, 16, color.Black), nil))
	check(t, fx.Close())
	return true
}

// FuzzRead gives its input sound checksums, which the fuzzer would never find.
func FuzzRead(f *testing.F) {
	for _, file := range [][]byte{encoded(f, pair()), encoded(f, soup(4, 3)), smallScene(f), smallScene3(f), must(os.ReadFile(sceneFixture))} {
		f.Add(file[4], headerOf(file), bodyOf(file))
	}
	f.Fuzz(func(t *testing.T, version byte, header string, body []byte) {
		_, _ = decoded(slices.Concat([]byte("SBXS"), body))
		survives(t, assemble(uint32(version), header, body))
	})
}

// A fuzzer seldom keeps JSON valid, so this changes one number of a scene at a time.
func TestOddNumbersAreRefusedOrHarmless(t *testing.T) {
	s := newStage(t, emitters.BackendCPU)
	playLife(t, s.fx, soup(5, 3), particles.WallsWrap)
	s.run(41)
	file, random := saved(t, s.fx), rand.New(rand.NewPCG(1, 2))
	header := headerOf(file)
	start := strings.Index(header, `"nodes"`) // effects have tests of their own
	numbers := regexp.MustCompile(`-?\d[-\d.e+]*`).FindAllStringIndex(header[start:], -1)
	texts := []string{"0", "-1", "1", "2", "0.5", "1e-30", "999", "2147483647", "-1e9", "1e12", "1e300"}
	floats := []float32{0, -1, 1e-40, 1e9, math.MaxFloat32, -math.MaxFloat32}
	read := 0
	for range *rounds {
		at := numbers[random.IntN(len(numbers))]
		if survives(t, assemble(3, header[:start+at[0]]+texts[random.IntN(len(texts))]+header[start+at[1]:], bodyOf(file))) {
			read++
		}
		damaged := file
		for range 20 {
			damaged = poked(damaged, random.IntN(len(bodyOf(file))/4), math.Float32bits(floats[random.IntN(len(floats))]))
		}
		survives(t, damaged)
	}
	if read < *rounds/10 || read == *rounds {
		t.Errorf("%d of %d files were read", read, *rounds)
	}
}

var rounds = flag.Int("rounds", 60, "how many odd numbers to try")
