package main

import (
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
)

// byHand is the baseline: what an expert would write for just one scene. It has
// a struct of arrays, no dead slots, a rotation worked out once at birth, texture
// coordinates that are only written if they change, and one draw call.
type byHand struct {
	fields      []field
	side, alpha float32
	smoke       bool

	x, y, z, vx, vy, vz, age, cos, sin []float32

	random       *rand.Rand
	order, spare []uint64
	vertices     []ebiten.Vertex
	indices      []uint32
	texture      *ebiten.Image
	options      ebiten.DrawTrianglesOptions
}

func (s sparks) byHand(n int) subject {
	h := &byHand{fields: s, side: size, alpha: float32(s[len(s)-1].alpha(n)), texture: ebiten.NewImageFromImage(sparkSprite)}
	h.options.Blend = ebiten.BlendLighter
	return h.fill(n)
}

func smokeByHand(n int) subject {
	h := &byHand{fields: spread, side: smokeSize, alpha: smokeAlpha, smoke: true, texture: ebiten.NewImageFromImage(smokeSheet)}
	h.order, h.spare = make([]uint64, n), make([]uint64, n)
	return h.fill(n)
}

func (h *byHand) fill(n int) *byHand {
	h.options.Filter, h.options.DisableMipmaps, h.random = ebiten.FilterLinear, true, rand.New(rand.NewPCG(1, 2))
	for _, array := range []*[]float32{&h.x, &h.y, &h.z, &h.vx, &h.vy, &h.vz, &h.age, &h.cos, &h.sin} {
		*array = make([]float32, n)
	}
	h.vertices = make([]ebiten.Vertex, 4*n)
	for i := range n {
		h.spawn(i)
		h.age[i] = life * float32(i) / float32(n)
		first := uint32(4 * i)
		h.indices = append(h.indices, first, first+1, first+2, first+2, first+1, first+3)
		setSource(h.vertices[4*i:], 0, 0, float32(sparkSprite.Rect.Dx()))
	}
	return h
}

func setSource(quad []ebiten.Vertex, x, y, side float32) {
	quad[3].SrcX, quad[3].SrcY = x+side, y+side
	quad[2].SrcX, quad[2].SrcY = x, y+side
	quad[1].SrcX, quad[1].SrcY = x+side, y
	quad[0].SrcX, quad[0].SrcY = x, y
}

func (h *byHand) spawn(i int) {
	f := h.fields[0]
	if h.random.Float64() >= f.fraction {
		f = h.fields[1]
	}
	h.x[i], h.y[i] = float32(width/2+f.width*(h.random.Float64()-0.5)), float32(height/2+f.height*(h.random.Float64()-0.5))
	sin, cos := math.Sincos(2 * math.Pi * h.random.Float64())
	speed := topSpeed * h.random.Float64()
	h.vx[i], h.vy[i] = float32(cos*speed), float32(sin*speed)
	h.cos[i], h.sin[i] = float32(cos)*h.side/2, float32(sin)*h.side/2
	h.z[i], h.vz[i] = smokeDepth*h.random.Float32(), topSpeed*(2*h.random.Float32()-1)
}

func (h *byHand) Update() error {
	const dt = 1.0 / 60
	age := h.age
	x, y, vx, vy := h.x[:len(age)], h.y[:len(age)], h.vx[:len(age)], h.vy[:len(age)]
	for i := range age {
		if age[i] += dt; age[i] >= life {
			age[i] -= life
			h.spawn(i)
		}
		vy[i] += gravity * dt
		x[i] += vx[i] * dt
		y[i] += vy[i] * dt
	}
	if h.smoke {
		for i := range h.z {
			h.z[i] += h.vz[i] * dt
		}
	}
	return nil
}

// sortByDepth is a radix sort on 16 bits of z.
func (h *byHand) sortByDepth() {
	const travel = topSpeed * life
	for i, z := range h.z {
		h.order[i] = uint64((z+travel)*(65000/(smokeDepth+2*travel)))<<32 | uint64(i)
	}
	for _, shift := range [2]int{32, 40} {
		var starts [257]int
		for _, entry := range h.order {
			starts[entry>>shift&255+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, entry := range h.order {
			bucket := &starts[entry>>shift&255]
			h.spare[*bucket] = entry
			*bucket++
		}
		h.order, h.spare = h.spare, h.order
	}
}

func (h *byHand) Draw(screen *ebiten.Image) {
	if h.smoke {
		h.sortByDepth()
	}
	for n := range h.age {
		i, quad := n, h.vertices[4*n:][:4]
		if h.smoke {
			i = int(uint32(h.order[n]))
			frame := int(h.age[i] * (16 / life))
			setSource(quad, float32(frame&3*smokeSize), float32(frame>>2*smokeSize), smokeSize)
		}
		x, y, cos, sin, left := h.x[i], h.y[i], h.cos[i], h.sin[i], 1-h.age[i]/life
		quad[0].DstX, quad[0].DstY = x-cos+sin, y-sin-cos
		quad[1].DstX, quad[1].DstY = x+cos+sin, y+sin-cos
		quad[2].DstX, quad[2].DstY = x-cos-sin, y-sin+cos
		quad[3].DstX, quad[3].DstY = x+cos-sin, y+sin+cos
		for corner := range quad {
			v := &quad[corner]
			v.ColorR, v.ColorG, v.ColorB, v.ColorA = 1, 0.2+0.6*left, 0.3*left, h.alpha*left
		}
	}
	screen.DrawTriangles32(h.vertices, h.indices, h.texture, &h.options)
}
