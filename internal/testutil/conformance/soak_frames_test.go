package conformance_test

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// A longGame has exactly one update and one drawing in each of Ebitengine's frames,
// and reads no pixels, so that nothing is freed that a real game would not free.
type longGame struct {
	*busyGame
	screen *ebiten.Image
	file   []byte
	level  *particles.Effect
}

const framesInLevel = 40

func (g *longGame) play() {
	switch g.frame % framesInLevel {
	case 0:
		if g.level != nil {
			g.must(g.Release(g.level))
		}
		g.level = showing(spriteOf(64, g.frame))
		shape := image.NewRGBA(image.Rect(0, 0, 400, 400)) // large, but never uploaded
		shape.Pix[4*g.frame%len(shape.Pix)+3] = 255
		g.level.Layers[0].Shape = particles.Shape{Kind: particles.ShapeImage, Image: shape, Width: 1}
		g.must(g.Prepare(g.level))
		g.addIn(g.Root(), 8, 8, g.level, nil).SetName("level")
	case 10:
		g.file = g.savedFile()
	case 15, 20, 25:
		g.must(g.Load(must1(snapshot.Read(bytes.NewReader(g.file)))))
		g.jet, _ = g.Emitter("jet")
		g.hand, _ = g.Emitter("hand")
	case 35:
		e, _ := g.Emitter("level")
		e.Remove()
	}
	effect := g.jet.Effect()
	effect.Layers[0].Drag = float64(g.frame)
	g.must(g.jet.SetEffect(effect))
	g.update()
	g.Draw(g.screen, nil)
	testutil.NextFrame()
}

func TestMemoryStaysFlatThroughLevelsAndLoads(t *testing.T) {
	testutil.NeedGame(t)
	const samples = 8
	onEachBackend(t, func(t *testing.T, s *stage) {
		g := &longGame{busyGame: newBusyGame(s)}
		g.jet.SetName("jet")
		g.hand.SetName("hand")
		g.screen = ebiten.NewImage(32, 32)
		defer g.screen.Deallocate()
		var heap, textures []int64
		for range samples {
			for range max(*churnFrames/samples/framesInLevel, 1) * framesInLevel {
				g.play()
			}
			textures, heap = append(textures, s.textureBytes()), append(heap, heapInUse())
			t.Logf("frame=%d heap=%d textures=%d", g.frame, heap[len(heap)-1], textures[len(textures)-1])
		}
		growth := func(values []int64) int64 {
			return max(slices.Max(values[samples/2:])-slices.Max(values[:samples/2]), 0)
		}
		near(t, "growth of the heap", growth(heap), 0, 2<<20)
		near(t, "growth of textures and storage", growth(textures), 0, 1<<19)
	})
}
