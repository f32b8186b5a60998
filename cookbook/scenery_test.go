package cookbook

import (
	"image"
	"image/draw"
	"math"
	"strings"

	"github.com/hibana-go/hibana/particles"
)

// A picture shows a quarter of a 320×180 screen, in tiles of this many pixels.
const viewWidth, viewHeight, tileSize = 160, 90, 8

var inks = map[byte]uint32{
	'k': 0x14121e, 'w': 0xfff1e8, 's': 0xffccaa, 'h': 0x8a4a2c, 'b': 0x3b7dd8, 'B': 0x29448c, 'm': 0xc2c3c7, 'M': 0x6f7488,
	'g': 0x6ccf4c, 'G': 0x2f8a48, 'F': 0x1f5c40, 'y': 0xffec27, 'o': 0xffa300, 'r': 0xe8384c, 'd': 0x6e4630, 'D': 0x4c3028,
	'p': 0xb48ce8, 'P': 0x7654b8, 't': 0x8c90a4, 'T': 0x4a4c62, 'c': 0xc8f4ff,
}

// sketch makes an image from rows of letters. A letter with no ink is clear.
func sketch(letters string) *image.RGBA {
	rows := strings.Fields(letters)
	img := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range len(row) {
			if ink, found := inks[row[x]]; found {
				img.Set(x, y, particles.Hex(ink, 1))
			}
		}
	}
	return img
}

var (
	heroArt = sketch(`
		...hhhh... ..hhhhhhh. ..hhssss.. ..hssksk.. ..hsssss.. ...ssss... ..rrrrr... .rbbbbbb..
		.bbbbbbbs. .sbbbbb... ..DDoDD... ..BBBBB... ..BB.BB... ..BB.BB... ..BB.BB... ..ddd.ddd.`)
	gunArt   = sketch(`.mmmmmmmm dMMMMMM.. ds.M.....`)
	swordArt = sketch(`..o............ ddowwwwwwwwwww. ddommmmmmmmmmmw ..o............`)
	slimeArt = sketch(`
		.....gggg..... ...gggggggg... ..ggwggggggg.. .ggwggggggggg. .ggkggkgggggg. gggkggkgggggGG
		ggggggggggggGG gggkkkggggggGG GgggggggggGGGG .GGGGGGGGGGGG.`)
	ghostArt = sketch(`
		.....pppppp..... ...pppppppppp... ..ppwwpppppppp.. .ppwpppppppppPP. .pppppppppppppP. pppkkpppkkppppPP pppkwpppkwppppPP
		pppkkpppkkppppPP ppppppppppppppPP pppppkkkppppppPP pppppkkkppppppPP ppppppppppppppPP pppppppppppppPPP pppppppppppppPPP
		ppppppppppppPPPP pppPppppPpppPPPP ppP.PppP.PpP.PPP pP...PP...P...PP`)
	treeArt = sketch(`
		.......gggggg....... .....gggggggggG..... ...ggggggggGggGGG... ..gggggGgggggGGGGG.. .gggggggggggGGGGGGF. .ggGggggggGGGGGGGGF.
		gggggggGgggGGGGFGGFF gggggggggGGGGGGGGGFF GggGgggGGGGGGGGGGFFF GGgggGGGGGGFGGGGFFFF GGGGGGGGGGGGGGGFFFFF .GGGFGGGGGGGGFFFFFF.
		.FGGGGGGFGGFFFFFFFF. ..FFGGGFFFFFFFFFFF.. ....FFFFFFFFFFFF.... ........DDDD........ ........ddDD........ ........ddDD........
		........ddDD........ ........ddDD........ ........ddDD........ .......dddDDD.......`)
	coinArt   = sketch(`.yyyy. ywyyyo ywyoyo yyyoyo yyyyyo .oooo.`)
	chestArt  = sketch(`.DDDDDDDDDDDD. DkkkkkkkkkkkkD DkkkkkkkkkkkkD DkyykyyyykyykD oooooooooooooo ohhhhhyyhhhhho ohhhhhkyhhhhho oddddddddddddo ohhhhhhhhhhhho oooooooooooooo`)
	sconceArt = sketch(`k.kk.k kkkkkk .kkkk. ..DD.. ..DD.. .kkkk. ..DD.. ..DD..`)
	logsArt   = sketch(`...hhd..dhh... .hhddDhhDddhh. tTtdDDddDDdtTt TTTTtTTtTTTTTT`)
	basinArt  = sketch(`
		...................mmmt................... ....................mt.................... ....................mt....................
		mmbbcbbbbbbcbbbbbbbbmtbbbbbcbbbbbbbbcbbbmm mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm .tttttTtttttttTttttttttttttTtttttttTttttt.
		.TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT.`)
	orbArt   = sketch(`.ccc. cwwwc cwwwc cwwwc .ccc.`)
	shipArt  = sketch(`rr........... .rrr......... .Mmmmmbbc.... MMmwwwwbbwwr. MMmmmmmmmmmrr .MMMMMMMMM... .rrr......... rr...........`)
	grassArt = sketch(`gggggggg gGggggGg GdGGgGdG dddGdddd dddddDdd dDdddddd dddddddh ddddhddd`)
	earthArt = sketch(`dddddddd ddDddddd ddddddhd dddddddd dhdddddd dddddDDd dddddddd Dddddddd`)
	stoneArt = sketch(`mmmmmmmt mttttttT mttttttT mttttttT mttttttT mttttttT mttttttT tTTTTTTT`)
	postArt  = sketch(`..hddD.. ..hddD.. ..hdDD.. ..hddD.. ..hddD.. ..dddD.. ..hddD.. ..hddD..`)
)

// put draws an image with its top left corner at a place.
func put(dst *image.RGBA, art image.Image, x, y int) {
	draw.Draw(dst, art.Bounds().Add(image.Pt(x, y)), art, image.Point{}, draw.Over)
}

// paint makes a backdrop from the colour of each pixel.
func paint(ink func(x, y int) uint32) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, viewWidth, viewHeight))
	for y := range viewHeight {
		for x := range viewWidth {
			img.Set(x, y, particles.Hex(ink(x, y), 1))
		}
	}
	return img
}

// speck is true of about one pixel in n, with no pattern.
func speck(x, y int, n uint32) bool {
	hash := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b
	return (hash^hash>>15)*0x2c1b3c6d>>12%n == 0
}

func bricks(face, worn, mortar uint32) *image.RGBA {
	return paint(func(x, y int) uint32 {
		x += y / 6 % 2 * 6
		switch {
		case y%6 == 5 || x%12 == 11:
			return mortar
		case speck(x/12, y/6, 4):
			return worn
		}
		return face
	})
}

var duskInks = []uint32{0x141830, 0x1c2244, 0x283058, 0x38406c}

func dusk() *image.RGBA {
	return paint(func(x, y int) uint32 {
		switch along := float64(x); {
		case float64(y) > 62+4*math.Sin(along/13+2)+2*math.Sin(along/5):
			return duskInks[0]
		case float64(y) > 50+7*math.Sin(along/21)+2*math.Sin(along/7):
			return duskInks[1]
		case y < 36 && speck(x, y, 190):
			return inks['t']
		}
		return duskInks[min((y+(x+y)%2*3)/14, 3)]
	})
}

func space() *image.RGBA {
	return paint(func(x, y int) uint32 {
		switch planet := math.Hypot(float64(x-140), float64(y-110)); {
		case planet < 42:
			return duskInks[2+(y+x/5)/4%2]
		case planet < 44:
			return inks['b']
		case speck(x, y, 170):
			return inks['t']
		}
		return duskInks[0]
	})
}

func meadow() *image.RGBA {
	return paint(func(x, y int) uint32 {
		switch {
		case math.Hypot(float64(x-80)/46, float64(y-58)/22) < 1 && !speck(x, y, 25):
			return 0x4a4634
		case speck(x, y/2, 45):
			return 0x386044
		}
		return 0x284838
	})
}

// lay draws a level's solid tiles, as the first art where the tile above is empty.
func lay(dst *image.RGBA, rows []string, top, inner *image.RGBA) *image.RGBA {
	for row, letters := range rows {
		for column, letter := range letters {
			switch art := top; letter {
			case '|':
				put(dst, postArt, column*tileSize, row*tileSize)
			case '#':
				if row > 0 && rows[row-1][column] == '#' {
					art = inner
				}
				put(dst, art, column*tileSize, row*tileSize)
			}
		}
	}
	return dst
}

// floor is the y of the ground in every level here.
const floor = 72

var (
	flat = strings.Fields(strings.Repeat(".................... ", 9) + strings.Repeat("#################### ", 3))
	room = strings.Fields(`
		.................### .................### .................### .................###
		.................### .................### .................### ..............######
		..............###### #################### #################### ####################`)
	porch = strings.Fields(`
		.................... .................... .................... ....................
		......#########..... .......|.....|...... .......|.....|...... .......|.....|......
		.......|.....|...... #################### #################### ####################`)
)

func dungeon(rows []string) *image.RGBA {
	return lay(bricks(0x2c2a40, 0x34324c, 0x1e1c2e), rows, stoneArt, stoneArt)
}

func field(rows []string) *image.RGBA { return lay(dusk(), rows, grassArt, earthArt) }

// onFloor draws an image that stands on the ground, centred on x.
func onFloor(dst, art *image.RGBA, x int) { put(dst, art, x-art.Rect.Dx()/2, floor-art.Rect.Dy()) }

// gunner draws the hero with a gun, and returns the tip of its barrel.
func gunner(dst *image.RGBA, x int) (tipX, tipY float64) {
	onFloor(dst, heroArt, x)
	put(dst, gunArt, x+2, floor-9)
	return float64(x + 11), floor - 8.5
}
