package cookbook

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
)

// A figure is an image that stands on the middle of its bottom edge.
type figure struct{ image *ebiten.Image }

func (f figure) Bounds() emitters.Bounds {
	size := f.image.Bounds().Size()
	return emitters.Bounds{MinX: float64(-size.X / 2), MinY: float64(-size.Y), MaxX: float64(size.X - size.X/2)}
}

func (f figure) Draw(dst *ebiten.Image, geoM ebiten.GeoM, tint ebiten.ColorScale) {
	options := ebiten.DrawImageOptions{ColorScale: tint}
	options.GeoM.Translate(f.Bounds().MinX, f.Bounds().MinY)
	options.GeoM.Concat(geoM)
	dst.DrawImage(f.image, &options)
}

// Once for each tree or character. From then on, fx.Draw draws it.
func newFigure(fx *emitters.System, image *ebiten.Image) (emitters.Sprite, error) {
	return fx.Root().NewSprite(figure{image})
}

// In place of SetPosition, for a sprite or an emitter: stand(hero.Node, x, y).
func stand(node emitters.Node, x, y float64) error {
	node.SetOrder(int(y) - 1_000_000) // below 0, so that other effects stay on top
	return node.SetPosition(x, y)
}
