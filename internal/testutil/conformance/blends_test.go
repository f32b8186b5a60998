package conformance_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

var everyBlend = []particles.Blend{
	particles.BlendAlpha, particles.BlendAdditive, particles.BlendMultiply, particles.BlendScreen, particles.BlendSubtract,
}

// A pane is some squares of one colour, all in one place.
type pane struct {
	blend particles.Blend
	color particles.Color
	count int
}

func (p pane) layer(side float64) particles.Layer {
	layer := solid(0, side)
	layer.Bursts, layer.Blend, layer.Color = burstOf(p.count), p.blend, particles.Fade(p.color)
	return layer
}

// through is what the manual's formulas make of a backdrop behind some panes.
func through(backdrop color.RGBA, panes ...pane) color.RGBA {
	d := [4]float64{float64(backdrop.R) / 255, float64(backdrop.G) / 255, float64(backdrop.B) / 255, float64(backdrop.A) / 255}
	for _, p := range panes {
		for range p.count {
			a := p.color.A
			for i, channel := range [...]float64{p.color.R, p.color.G, p.color.B} {
				s := min(channel*a, 1)
				d[i] = min(max(map[particles.Blend]float64{
					particles.BlendAlpha:    s + d[i]*(1-a),
					particles.BlendAdditive: d[i] + s,
					particles.BlendMultiply: d[i] * min(1-a+s, 1),
					particles.BlendScreen:   d[i] + s*(1-d[i]),
					particles.BlendSubtract: d[i] - s,
				}[p.blend], 0), 1)
			}
			if p.blend == particles.BlendAlpha {
				d[3] = a + d[3]*(1-a)
			}
		}
	}
	level := func(v float64) uint8 { return uint8(math.Round(255 * v)) }
	return color.RGBA{level(d[0]), level(d[1]), level(d[2]), level(d[3])}
}

// stripesAre checks the middle of each 16 px square in a row, in Draw and in Render.
func (s *stage) stripesAre(backdrop color.RGBA, stacks [][]pane, tolerance int) {
	s.t.Helper()
	for way, img := range map[string]*image.RGBA{
		"Draw":   s.over(backdrop, 16*len(stacks), 16, nil),
		"Render": testutil.Rendering(s.t, s.System, testutil.Blank(16*len(stacks), 16, backdrop), nil),
	} {
		for i, panes := range stacks {
			s.pixelIs(fmt.Sprint(way, " of ", panes, " on ", backdrop), img, 16*i+8, 8, through(backdrop, panes...), tolerance)
			s.pixelIs(fmt.Sprint(way, " beside ", panes), img, 16*i+1, 1, backdrop, 0)
		}
	}
}

// addStacks plays each stack of panes as an effect, in a row, for stripesAre.
func (s *stage) addStacks(stacks [][]pane, change func(stack int, layer *particles.Layer)) {
	for i, panes := range stacks {
		var layers []particles.Layer
		for _, p := range panes {
			layers = append(layers, p.layer(8))
			change(i, &layers[len(layers)-1])
		}
		s.add(float64(16*i+8), 8, layers...)
	}
	s.steps(1, tick)
}

var (
	midBackdrop = color.RGBA{200, 120, 60, 255}
	amber       = particles.Color{R: 0.9, G: 0.5, B: 0.1, A: 0.4}
)

func TestEachBlendFollowsItsFormula(t *testing.T) {
	var stacks [][]pane
	for _, blend := range everyBlend[1:] {
		for _, p := range []pane{
			{blend, amber, 1}, {blend, amber, 4}, {blend, particles.Color{R: 0.25, G: 1, A: 1}, 1}, {blend, particles.Color{R: 3, G: 1.5, B: 0.5, A: 0.5}, 2},
		} {
			stacks = append(stacks, []pane{p})
		}
	}
	onEachBackend(t, func(_ *testing.T, s *stage) {
		// Hard pixels take the longer shaders, and sorting by depth must change nothing.
		for _, look := range []particles.Layer{{}, {Filter: particles.FilterNearest, Order: particles.OrderDepth}} {
			s.addStacks(stacks, func(_ int, l *particles.Layer) {
				l.Filter, l.Order, l.Z = look.Filter, look.Order, particles.Around(0, 5)
			})
			for _, backdrop := range []color.RGBA{midBackdrop, pureBlack, pureWhite, {100, 60, 30, 128}, {}} {
				s.stripesAre(backdrop, stacks, 2)
			}
			removeAll(s.System)
		}
	})
}

func TestBlendsKeepTheirOrderAmongLayers(t *testing.T) {
	// Every three blends in a row. The colours are faint enough that no sum passes 1.
	var stacks [][]pane
	for i := range 125 {
		stacks = append(stacks, []pane{
			{everyBlend[i%5], particles.Color{R: 0.2, G: 0.7, B: 0.4, A: 0.3}, 1},
			{everyBlend[i/5%5], particles.Color{R: 0.1, G: 0.1, B: 0.9, A: 0.2}, 2},
			{everyBlend[i/25], particles.Color{R: 0.8, G: 0.3, B: 0.1, A: 0.4}, 1},
		})
	}
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.addStacks(stacks, func(int, *particles.Layer) {})
		s.stripesAre(color.RGBA{130, 110, 60, 255}, stacks, 2)
	})
}

func TestBlendsKeepTheirOrderAmongSpritesAndHazes(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		random := rand.New(rand.NewPCG(1, 8))
		for range 12 {
			// A haze brings in what is 8 px to one side, so the panes before it cover only that side.
			var want []pane
			hazeAt := random.IntN(6)
			for i := range 6 {
				p := pane{everyBlend[2+random.IntN(3)], particles.Color{R: random.Float64(), G: random.Float64(), B: random.Float64(), A: 0.4}, 1}
				x := 16.0
				if i < hazeAt {
					x = 8
				}
				switch {
				case i == hazeAt:
					haze := p.layer(8)
					haze.Distortion, haze.Color, haze.Sprite = 8, nil, testutil.Blank(8, 8, color.RGBA{255, 128, 0, 255})
					// A haze that leads its effect may go under other emitters, so a layer of nothing comes first.
					s.add(x, 8, pane{particles.BlendScreen, particles.Color{A: 1}, 1}.layer(8), haze)
					continue
				case random.IntN(3) == 0:
					p.blend, p.color = particles.BlendAlpha, particles.Color{G: 0.5, B: 1, A: 0.4}
					s.addTile(s.Root(), x-4, 4, &tile{side: 8, color: color.RGBA{0, 51, 102, 102}})
				default:
					s.add(x, 8, p.layer(8))
				}
				want = append(want, p)
			}
			s.steps(1, tick)
			before := s.stats().ReadBacks
			img := s.over(midBackdrop, 32, 16, nil)
			if waits := s.stats().ReadBacks - before; waits > 1 {
				t.Errorf("one drawing waited %d times", waits)
			}
			s.pixelIs(fmt.Sprint(want, " with a haze after ", hazeAt), img, 16, 8, through(midBackdrop, want...), 2)
			removeAll(s.System)
		}
	})
}

func TestAdditiveOverLifeReplacesAnyBlend(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		var stacks [][]pane
		for range everyBlend {
			stacks = append(stacks, []pane{{particles.BlendAlpha, amber, 2}})
		}
		s.addStacks(stacks, func(i int, l *particles.Layer) { l.Blend, l.AdditiveOverLife = everyBlend[i], particles.Ramp(0, 0) })
		s.stripesAre(midBackdrop, stacks, 2)
	})
}

func TestLightOnAClearImageAddsToTheSceneLater(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(_ *testing.T, s *stage) {
		light := pane{particles.BlendAdditive, amber, 2}
		s.add(8, 8, light.layer(8))
		s.steps(1, tick)
		offscreen, scene, got := ebiten.NewImage(16, 16), ebiten.NewImage(16, 16), testutil.Blank(16, 16, color.Transparent)
		defer offscreen.Deallocate()
		defer scene.Deallocate()
		s.Draw(offscreen, nil)
		scene.Fill(midBackdrop)
		scene.DrawImage(offscreen, nil)
		scene.ReadPixels(got.Pix)
		s.pixelIs("the scene", got, 8, 8, through(midBackdrop, light), 1)
	})
}

func TestBlendsSurviveFilesSnapshotsAndSetEffect(t *testing.T) {
	stacks := [][]pane{{{particles.BlendSubtract, amber, 1}, {particles.BlendScreen, amber, 2}, {particles.BlendMultiply, amber, 3}}}
	onEachBackend(t, func(t *testing.T, s *stage) {
		plain, blended := effectOf(), effectOf()
		for _, p := range stacks[0] {
			plain.Layers, blended.Layers = append(plain.Layers, pane{color: p.color, count: p.count}.layer(8)), append(blended.Layers, p.layer(8))
		}
		folder := t.TempDir()
		s.must(formats.Save(filepath.Join(folder, "panes.json"), blended))
		reread, _, err := formats.Load(os.DirFS(folder), "panes.json", nil)
		s.must(err)
		e := s.addIn(s.Root(), 8, 8, plain, nil)
		s.steps(1, tick)
		s.picture(16, 16, nil)
		s.must(e.SetEffect(reread))
		s.stripesAre(midBackdrop, stacks, 2)

		saved, err := s.Save()
		s.must(err)
		var file bytes.Buffer
		s.must(snapshot.Write(&file, saved))
		read, err := snapshot.Read(&file)
		s.must(err)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		s.must(loaded.Load(read))
		loaded.stripesAre(midBackdrop, stacks, 2)
	})
}

func TestDrawingBlendsAllocatesNothing(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(t *testing.T, s *stage) {
		screen := ebiten.NewImage(16, 16)
		defer screen.Deallocate()
		for _, blend := range everyBlend {
			s.add(8, 8, pane{blend, amber, 2}.layer(8))
		}
		allocatesNothing(t, func() {
			s.must(s.Advance(tick))
			s.Draw(screen, nil)
		})
	})
}
