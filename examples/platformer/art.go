package main

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// inks are the game's 32 colours, by the letters that its sketches use.
var inks = func() map[byte]particles.Color {
	colors := map[byte]particles.Color{}
	for letter, rgb := range map[byte]uint32{
		'a': 0x0b0c1c, 'b': 0x141833, 'c': 0x1e264d, 'd': 0x2e3c6e, 'e': 0x4c639c, 'f': 0x86a4d4, // night
		'1': 0x24222f, '2': 0x393747, '3': 0x545263, '4': 0x787687, '5': 0xa8a6b2, 'w': 0xfffcf0, // stone
		'k': 0x22161c, 'l': 0x3d2526, 'm': 0x603a2e, 'n': 0x8a5638, 'p': 0xb87e4c, 's': 0xecb888, // earth, and stone by firelight
		'g': 0x16302e, 'G': 0x265040, 'h': 0x44804a, 'H': 0x8cbc5c, // grass
		'q': 0x541428, 'r': 0x9c1c30, 'R': 0xe03838, 'o': 0xf07428, 'y': 0xfcb430, 'Y': 0xffe878, // blood and fire
		'u': 0x1c5488, 'U': 0x3498c8, 't': 0x584840, 'T': 0x84705c,
	} {
		colors[letter] = particles.Hex(rgb, 1)
	}
	return colors
}()

func palette() (colors []particles.Color) {
	for _, letter := range slices.Sorted(maps.Keys(inks)) {
		colors = append(colors, inks[letter])
	}
	return colors
}

const (
	heroBody = `
		....RR...... ...R5555.... ..r555555... ...54sask... ...44ssss... ....4sss.... ...uUUUU.... ..uUUUUUU...
		..uUsUUUs... ..uussUU.... ...lmmym.... ...uuuuu.... `
	standing = `...33.33.... ...33.33.... ...mmmmmm...`
	striding = `..333.333... .m3....33... .mm....mmm..`
	slash    = `
		.www........ ...5www..... .....5www... .......5ww.. ........5ww. ........5www pp5555555www
		........5www ........5ww. .......5ww.. ....55ww....`
	ghoul = `
		...GhhhhG... ..hHHHHHhG.. .hHHHHHHhhG. .HaRHaRHhhG. .HaaHaaHhhG. .hHHHHHhhG.. ..wawawhhG.. ..hhhhhhGqq.
		HHhqrrrrrqq. h.qrrrrrrqqh ..HHhrrrrqhh ..h.qrrrqq.h ...qrqrrqq.. ...hG..hG... ...hG..hG... ..HhG.HhG...`
	coin   = `.Yy..Yy..Y...yY. YwyoYwo..w...owY Yyyo.yo..y...oy. .oo..yo..o...oy.`
	sconce = `.lml. 34443 .3m3. ..m.. ..l.. .323.`
)

// art is the game's images. Those of the hero face right, and then left.
type art struct {
	stand, stride, slash       [2]*image.RGBA
	ghoul, coin, sconce, grass *image.RGBA
	sky, hills                 *image.RGBA
	tiles                      map[material][]*image.RGBA
	counter                    func(c *demo.Canvas, number, x, y int)
}

func newArt() *art {
	both := func(letters string) [2]*image.RGBA {
		img := demo.Sketch(letters, inks)
		return [2]*image.RGBA{img, demo.Mirrored(img)}
	}
	a := &art{
		stand: both(heroBody + standing), stride: both(heroBody + striding), slash: both(slash),
		ghoul: demo.Sketch(ghoul, inks), coin: demo.Sketch(`.Yyy. Ywyyo Yyyyo yyyoo .ooo.`, inks), sconce: demo.Sketch(sconce, inks),
		grass: demo.Sketch(`HHhHHHhH hhhhGhhh GhG.gGhG .g....g.`, inks),
		sky:   demo.Paint(viewWidth, viewHeight, skyAt), hills: demo.Paint(viewWidth, viewHeight, hillsAt),
		tiles: map[material][]*image.RGBA{}, counter: demo.Counter(inks['Y'], 1),
	}
	for variant := range 4 {
		for _, m := range []material{backWall, stone, earth} {
			a.tiles[m] = append(a.tiles[m], demo.Paint(tileSide, tileSide, func(x, y float64) particles.Color { return inks[m.inkAt(int(x), int(y), variant)] }))
		}
	}
	return a
}

func (m material) inkAt(x, y, variant int) byte {
	speck := demo.Chance(float64(x+tileSide*variant), float64(y))
	switch m {
	case earth:
		return "llmmmmmmmmmn"[int(12*demo.Chance(float64(x/2+tileSide*variant), float64(y/2)))]
	case stone:
		if x == tileSide-1 || y == tileSide-1 {
			return '2'
		}
		return "5444444443"[min(x, y, 1)*int(1+9*speck)]
	default:
		if y%4 == 3 || (x+y/4*4)%8 == 7 {
			return '1'
		}
		return "2223"[(variant+y/4)%4]
	}
}

// skyAt has bands of cloud, and a moon.
func skyAt(x, y float64) particles.Color {
	if moon := math.Hypot(x-262, y-34); moon < 11 {
		return inks["ww5"[int(2.9*demo.Rise(0.3, 0.7, demo.Grain(x/5, y/5)))]]
	}
	light := 2.4*demo.Grain(x/70, y/14) + y/110 + 1.2*demo.Rise(70, 5, math.Hypot(x-262, y-34)) + 0.15*float64((int(x)+int(y))%2)
	return inks["bbcde"[min(int(light), 4)]]
}

// hillsAt is a ridge of firs, which repeats from side to side.
func hillsAt(x, y float64) particles.Color {
	turn := 2 * math.Pi * x / viewWidth
	fir := 14*demo.Chance(x/10, 0) - 3.2*math.Abs(math.Mod(x, 10)-5) + math.Mod(y, 4)
	if y < 112+9*math.Sin(2*turn)+5*math.Sin(5*turn)-fir {
		return particles.Color{}
	}
	return inks['b']
}

func (a *art) drawWorld(c *demo.Canvas, g *game) {
	scroll := g.scroll()
	put := func(img *image.RGBA, x, y int) { c.Image(img, demo.Place(float64(x-scroll), float64(y), 1)) }
	put(a.sky, scroll, 0)
	for _, left := range [...]int{0, viewWidth} {
		put(a.hills, scroll+left-scroll/3%viewWidth, 0)
	}
	for row := range rows {
		for column := scroll / tileSide; column <= (scroll+viewWidth)/tileSide; column++ {
			m := g.at(column, row)
			if m != air {
				put(a.tiles[m][int(4*demo.Chance(float64(column), float64(row)))], column*tileSide, row*tileSide)
			}
			if m == earth && g.at(column, row-1) == air {
				put(a.grass, column*tileSide, row*tileSide)
			}
		}
	}
	for _, at := range torches {
		put(a.sconce, at.X-2, at.Y)
	}
	for _, e := range g.enemies {
		put(a.ghoul, int(e.x)-6, int(e.y)-16)
	}
	side, legs, x, y := int(1-g.facing)/2, a.stand, int(g.hero.x), int(g.hero.y)
	if g.running && g.ticks%12 < 6 {
		legs = a.stride
	}
	put(legs[side], x-6, y-15)
	if g.swing > swingTicks-6 {
		put(a.slash[side], x-6+9*int(g.facing), y-13)
	}
}

func (a *art) drawScore(c *demo.Canvas, g *game) {
	c.Image(a.coin, demo.Place(6, 10, 1))
	a.counter(c, g.collected, 14, 10)
}
