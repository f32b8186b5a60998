package presets

import (
	"cmp"
	"image"
	"slices"
)

const (
	puffColumns = 4
	puffFrames  = 16
	puffSide    = 96
	puffLobes   = 44
)

var puffs = lazyBook(paintPuffs, puffFrames)

// sunward points at the light, which is above and to the left.
func sunward() vec { return vec{-0.55, -0.83} }

// A lobe is one swelling of a puff. It wells up near the middle, rolls outward
// and sinks behind the others.
type lobe struct {
	centre, grain          vec
	radius, depth, opacity float32
	index                  int
}

// lobeAt is a lobe at a fraction of the loop.
func lobeAt(index int, time float32) lobe {
	// Ages and directions are spread evenly, so that the puff has no holes.
	age := time + (float32(index)+chance(1, index))/puffLobes
	age -= float32(int(age))
	depth := chance(7, index)
	const goldenTurn = 0.381966
	return lobe{
		centre:  heading(goldenTurn*float32(index) + (chance(2, index)-0.5)*0.12*age).times(0.2*chance(6, index) + 0.6*age),
		grain:   vec{chance(3, index), chance(4, index)},
		radius:  mix(0.46, 0.2, depth) * (0.8 + 0.2*chance(5, index) + age*(1-0.9*age)),
		depth:   depth,
		opacity: rise(0, 0.3, age) * rise(1, 0.6, age),
		index:   index,
	}
}

// A parcel is what the lobes have laid on one pixel, weighted by how much of each shows.
type parcel struct {
	cover, light, weight float32
	motion               vec
}

// paintPuffs paints a billowing ball of smoke. Each lobe carries its own wrinkles
// along, so its movement is the motion.
func paintPuffs(frames int) *book {
	b := newBook(puffColumns, frames/puffColumns, image.Pt(puffSide, puffSide))
	b.eachFrame(func(frame int) {
		var parcels [puffSide * puffSide]parcel
		var lobes [puffLobes]lobe
		time := float32(frame) / float32(frames)
		for i := range lobes {
			lobes[i] = lobeAt(i, time)
		}
		slices.SortFunc(lobes[:], func(a, b lobe) int { return cmp.Compare(b.depth, a.depth) })
		for _, l := range lobes {
			const instant = 1.0 / 1024
			if next := lobeAt(l.index, time+instant); l.opacity > 0.01 {
				l.layUnder(&parcels, next, 1/instant/float32(frames))
			}
		}
		for y := range puffSide {
			sprite, motion := b.row(frame, y)
			for x := range puffSide {
				p, at := &parcels[y*puffSide+x], vec{centred(x, puffSide), centred(y, puffSide)}
				light := p.light/(p.cover+1e-6) + 0.26*at.dot(sunward())
				ink{light, light, light, 1.04 * p.cover * rise(1, 0.45, at.dot(at))}.put(sprite[4*x:])
				shift(p.motion.times(0.5/motionScale/(p.weight+1e-6)), 1).put(motion[4*x:])
			}
		}
	})
	return b
}

// layUnder paints the lobe behind those before it. It will be at next an instant
// later, and a frame lasts so many instants.
func (l lobe) layUnder(parcels *[puffSide * puffSide]parcel, next lobe, instants float32) {
	grain, perRadius := wrinkles(), 1/l.radius
	travel, growth := next.centre.minus(l.centre).times(instants), (next.radius-l.radius)*instants
	pixel := func(v float32) int { return min(max(int((v+1)*puffSide/2), 0), puffSide) }
	for y := pixel(l.centre.y - l.radius); y < pixel(l.centre.y+l.radius); y++ {
		down := centred(y, puffSide) - l.centre.y
		chord := sqrt(max(l.radius*l.radius-down*down, 0))
		for x, end := pixel(l.centre.x-chord), pixel(l.centre.x+chord); x < end; x++ {
			p := &parcels[y*puffSide+x]
			if p.cover > 0.95 {
				continue
			}
			at := vec{centred(x, puffSide) - l.centre.x, down}.times(perRadius)
			inside := unit(1 - at.dot(at))
			spot := l.grain.plus(at.times(0.6 * l.radius))
			bump := grain.at(spot.x, spot.y)
			relief := bump - grain.at(spot.x+0.02*sunward().x, spot.y+0.02*sunward().y)
			shown := (1 - p.cover) * l.opacity * 0.8 * rise(0.15, 0.95, inside+0.55*bump*unit(3*inside))
			p.cover += shown
			p.light += shown * (0.52 + 0.36*at.dot(sunward()) + 0.24*relief + 0.24*l.depth)
			// Vectors reach a little past what shows, to where it is about to be.
			weight := shown + 1e-3*inside
			p.motion, p.weight = p.motion.plus(travel.plus(at.times(growth)).times(weight)), p.weight+weight
		}
	}
}
