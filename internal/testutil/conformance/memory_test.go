package conformance_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// spriteOf is opaque, and has other pixels for each number.
func spriteOf(side, number int) *image.RGBA {
	return testutil.Blank(side, side, color.RGBA{uint8(number), uint8(number >> 8), 200, 255})
}

// showing is one still particle that covers a picture of 4 by 4 pixels from (2, 2).
func showing(sprite image.Image) *particles.Effect {
	layer := salvo(1, 100, 0)
	layer.Sprite, layer.Size = sprite, particles.Fixed(8)
	return effectOf(layer)
}

// colourOf plays an effect for one tick and one drawing.
func (s *stage) colourOf(effect *particles.Effect) color.RGBA {
	s.t.Helper()
	e := s.addIn(s.Root(), 2, 2, effect, nil)
	defer e.Remove()
	s.steps(1, tick)
	return s.picture(4, 4, nil).RGBAAt(2, 2)
}

// textureBytes is what the backends hold, and all of Ebitengine's images.
func (s *stage) textureBytes() int64 {
	var info ebiten.DebugInfo
	if testutil.GameRuns() {
		testutil.NextFrame()
		ebiten.ReadDebugInfo(&info)
	}
	return s.stats().Bytes + info.TotalGPUImageMemoryUsageInBytes
}

// growth is how many more bytes are held after some rounds than once warm. The heap
// includes up to 32 buffers that Ebitengine has uploaded from, and pools.
func (s *stage) growth(warm, more int, round func(number int)) (heap, textures int64) {
	for i := range warm + more {
		round(i)
		testutil.NextFrame()
		if i == warm-1 {
			textures, heap = s.textureBytes(), heapInUse()
		}
	}
	textures = max(s.textureBytes()-textures, 0)
	return max(heapInUse()-heap, 0), textures
}

// watched is memory that should be let go.
type watched []weak.Pointer[image.RGBA]

// add watches an emitter's sprite, the system's copy of it, and its atlas.
func (w *watched) add(e emitters.Emitter) {
	compiled := probe.Instance(e).Effect
	copied, _, _ := compiled.Layers[0].Atlas.Originals()
	*w = append(*w, weak.Make(compiled.Source.Layers[0].Sprite.(*image.RGBA)), weak.Make(copied), weak.Make(must1(compiled.Layers[0].Atlas.Pixels())))
}

func (w watched) bytesHeld() (bytes int) {
	runtime.GC()
	for _, pointer := range w {
		if img := pointer.Value(); img != nil {
			bytes += len(img.Pix)
		}
	}
	return bytes
}

func (s *stage) savedFile() []byte {
	s.t.Helper()
	var file bytes.Buffer
	s.must(snapshot.Write(&file, must1(s.Save())))
	return file.Bytes()
}

func TestLoadingAgainAndAgainHoldsNoMore(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		effect := showing(spriteOf(256, 1))
		effect.Layers[0].Shape = particles.Shape{Kind: particles.ShapeImage, Image: spriteOf(128, 2), Width: 1}
		s.addIn(s.Root(), 2, 2, effect, nil).SetName("torch")
		s.add(0, 0, particles.Layer{Capacity: 140_000, Rate: 1}) // too large to be kept as a spare
		s.steps(1, tick)
		file := s.savedFile()
		heap, textures := s.growth(3, 12, func(round int) {
			s.must(s.Load(must1(snapshot.Read(bytes.NewReader(file)))))
			if round%4 == 2 { // a rewind loads many times between frames
				near(t, "the blue of the picture", int(s.picture(4, 4, nil).RGBAAt(2, 2).B), 200, 2)
			}
		})
		near(t, "growth of the heap", heap, 0, 1<<19)
		near(t, "growth of textures and storage", textures, 0, 1<<19)
		compiled := func() *particles.Effect {
			s.must(s.Load(must1(snapshot.Read(bytes.NewReader(file)))))
			e, _ := s.Emitter("torch")
			return probe.Instance(e).Effect.Source
		}
		if first := compiled(); compiled() != first {
			t.Error("each load compiles the effect again")
		}
	})
}

func TestReleasedLevelsHoldNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		var images watched
		_, textures := s.growth(2, 6, func(level int) {
			effect := showing(spriteOf(256, level))
			s.must(s.Prepare(effect))
			e := s.addIn(s.Root(), 2, 2, effect, nil)
			images.add(e)
			s.steps(1, tick)
			if level%2 == 0 {
				s.must(s.Release(effect))
			}
			near(t, "the red of the picture", int(s.picture(4, 4, nil).RGBAAt(2, 2).R), level, 0)
			if e.Remove(); level%2 == 1 {
				s.must(s.Release(effect))
			}
			s.steps(1, tick)
		})
		near(t, "growth of textures and storage", textures, 0, 1<<19)
		// The buffers of the latest step and drawing may still point at the last level's.
		near(t, "bytes of earlier levels' images", images[:len(images)-3].bytesHeld(), 0, 0)
		if err := s.Release(effectOf(), nil); !errors.Is(err, particles.ErrInvalid) {
			t.Errorf("releasing nil gives %v", err)
		}
	})
}

func TestReleaseSparesAnEffectThatSharesAnImage(t *testing.T) {
	s, sprite := onCPU(t), spriteOf(8, 1)
	kept, gone := showing(sprite), showing(sprite)
	gone.Layers[0].Rate = 1
	s.must(s.Prepare(kept, gone))
	compiled := func() *particles.Effect {
		e := s.addIn(s.Root(), 0, 0, kept, nil)
		defer e.Remove()
		return probe.Instance(e).Effect.Source
	}
	before := compiled()
	if s.must(s.Release(gone)); compiled() != before {
		t.Error("the other effect was compiled again")
	}
}

// Each sprite, with its copy and its atlas, takes 6 MiB.
func TestIdleEffectsAreBoundedInBytes(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		var images watched
		_, textures := s.growth(12, 12, func(round int) {
			e := s.addIn(s.Root(), 2, 2, showing(spriteOf(512, round)), nil)
			images.add(e)
			s.steps(1, tick)
			s.picture(4, 4, nil)
			e.Remove()
		})
		near(t, "growth of textures and storage", textures, 0, 1<<19)
		near(t, "MiB of images held", images.bytesHeld()>>20, 64+16, 10)
	})
}

func TestCutsOfOneImageAreSharedOrRefused(t *testing.T) {
	cuts := func(side int, counts ...int) *particles.Effect {
		effect, sprite := effectOf(), spriteOf(side, 7)
		for _, columns := range counts {
			for _, rows := range counts {
				layer := showing(sprite).Layers[0]
				layer.Flipbook = particles.Flipbook{Columns: columns, Rows: rows}
				effect.Layers = append(effect.Layers, layer)
			}
		}
		return effect
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.colourOf(showing(nil))
		heap := heapInUse()
		if got := s.colourOf(cuts(256, 1, 2, 4, 8, 16, 32, 64, 128)); got != (color.RGBA{7, 0, 200, 255}) {
			t.Errorf("the picture is %v", got)
		}
		near(t, "the heap's growth for 64 cuts of 1 MiB each", max(heapInUse()-heap, 0), 0, 12<<20)

		_, err := s.Play(cuts(840, 1, 2, 3, 4, 5, 6, 7, 8), 0, 0)
		if !errors.Is(err, particles.ErrInvalid) || !strings.Contains(err.Error(), "flipbook") {
			t.Errorf("64 cuts that cannot share give %v", err)
		}
	})
}

func TestAnImageIsReadOnceUntilItIsReleased(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	onEachBackend(t, func(t *testing.T, s *stage) {
		sprites := []draw.Image{testutil.Blank(4, 4, red)}
		if testutil.GameRuns() {
			sprites = append(sprites, ebiten.NewImageFromImage(sprites[0]))
		}
		for _, sprite := range sprites {
			prepared, later := showing(sprite), showing(sprite)
			later.Name = "later"
			got := []color.RGBA{s.colourOf(showing(sprite))}
			draw.Draw(sprite, sprite.Bounds(), image.NewUniform(blue), image.Point{}, draw.Src)
			got = append(got, s.colourOf(later))
			for range 4 * 3600 { // until its effects have left the cache
				s.must(s.Advance(0))
			}
			got = append(got, s.colourOf(later))

			s.must(s.Prepare(prepared))
			live := s.addIn(s.Root(), 2, 2, prepared, nil)
			s.must(s.Release(later))
			s.steps(1, tick)
			got = append(got, s.picture(4, 4, nil).RGBAAt(2, 2))
			s.must(live.SetEffect(prepared))
			got = append(got, s.picture(4, 4, nil).RGBAAt(2, 2))
			live.Remove()
			got = append(got, s.colourOf(later))
			if want := []color.RGBA{red, red, red, red, blue, blue}; !slices.Equal(got, want) {
				t.Errorf("a %T shows %v, want %v", sprite, got, want)
			}
		}
	})
}

// unreadable is an *ebiten.Image that the game disposes of before the system has read it.
type unreadable struct {
	*image.RGBA
	disposed bool
}

func (*unreadable) ReadPixels([]byte) { panic("the game has not started") }

func (u *unreadable) Bounds() image.Rectangle {
	if u.disposed {
		panic("the image is already disposed")
	}
	return u.Rect
}

func TestADisposedImageStopsNoOtherEmitterFromBeingSaved(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		var notices string
		s := newStage(t, emitters.Options{Backend: backend, OnNotice: func(err error) { notices += err.Error() + "\n" }})
		gone := &unreadable{RGBA: spriteOf(4, 0)}
		s.addIn(s.Root(), 2, 2, showing(spriteOf(4, 9)), nil)
		s.addIn(s.Root(), 2, 2, showing(gone), nil).SetName("no sprite")
		s.add(2, 2, particles.Layer{Rate: 100, Shape: particles.Shape{Kind: particles.ShapeImage, Image: gone}}).SetName("no shape")
		if _, err := s.Save(); !errors.Is(err, emitters.ErrNoGame) {
			t.Errorf("saving before the game has started gives %v", err)
		}
		gone.disposed = true
		s.steps(1, tick)
		file := s.savedFile()
		s.must(s.Load(must1(snapshot.Read(bytes.NewReader(file)))))
		s.steps(1, tick)
		if got := s.picture(4, 4, nil).RGBAAt(2, 2); got != (color.RGBA{9, 0, 200, 255}) {
			t.Errorf("the loaded picture is %v", got)
		}
		if _, kept := s.Emitter("no sprite"); !kept || !strings.Contains(notices, `"no sprite"`) || !strings.Contains(notices, `"no shape"`) {
			t.Errorf("the emitter with no sprite is kept: %v; the notices are\n%s", kept, notices)
		}
	})
}
