package kernel

// The attributes that bend a ribbon along a path. Each takes a number for every knot.
const (
	randomBend int32 = 120 << 8
	randomKink int32 = 121 << 8
)

// MaxSegments is the most segments in a path, which is 1 << segmentBits.
const (
	MaxSegments int32 = 1024
	segmentBits int32 = 10
)

// The fractional parts of the golden ratio and of √2, times 2^32.
const (
	goldenStride int32 = -0x61c88647
	silverStride int32 = 0x6a09e667
)

// strided is from 0 up to 1. Those of any consecutive numbers are spread evenly.
func strided(number, stride int32) float32 {
	return float32(((number*stride)>>8)&0xffffff) * (1.0 / 0x1000000)
}

// shapeFractions is how far along and across its shape a particle is born, from 0 to 1.
// It is the nth of a burst of count, or count is 0.
func shapeFractions(p *Program, key, birth, nth, count int32) (u, v float32) {
	u = random(key, randomShapeU)
	v = random(key, randomShapeV)
	if p.Flags&FlagEven != 0 && count == 0 {
		u = strided(birth, goldenStride)
		v = strided(birth, silverStride)
	}
	if p.Flags&FlagEven != 0 && count > 0 {
		// This is a Fibonacci lattice, which is even in both directions for any count.
		u = (float32(nth) + 0.5) / float32(count)
		v = strided(birth, goldenStride)
		if (p.Flags&FlagRibbon != 0 || p.Shape == ShapePath) && count > 1 {
			u = float32(nth) / float32(count-1)
		}
	}
	if p.Divisions > 0 {
		u = (float32((birth&0x7fffffff)%p.Divisions) + 0.5) / float32(p.Divisions)
	}
	return u, v
}

// pixelInTurn is which of an image's points a birth takes, if each is to have one. What
// is left of a burst after its whole images is spread over the image.
func pixelInTurn(p *Program, birth, nth, count int32) int32 {
	if count == 0 {
		return (birth & 0x7fffffff) % p.PointCount
	}
	spare := count % p.PointCount
	if nth < count-spare {
		return nth % p.PointCount
	}
	return int32((float32(nth-(count-spare))+0.5)/float32(spare)*float32(p.PointCount)) % p.PointCount
}

// wander is a random line from -1 to 1, in some straight pieces, which is 0 at both ends.
func wander(key, attribute, pieces int32, u float32) float32 {
	piece := int32(minf(u*float32(pieces), float32(pieces-1)))
	before := float32(0)
	after := float32(0)
	if piece > 0 {
		before = 2*random(key, attribute+piece) - 1
	}
	if piece < pieces-1 {
		after = 2*random(key, attribute+piece+1) - 1
	}
	return mix(before, after, u*float32(pieces)-float32(piece))
}

// pathPoint is a fraction of the way along the emitter's path, and the direction there.
func pathPoint(m *Memory, s *Step, p *Program, u float32) (at, along Vec2) {
	if s.PathCount == 0 {
		return Vec2{u * p.ShapeSize.X, 0}, Vec2{1, 0}
	}
	found := int32(0)
	stride := MaxSegments
	for i := int32(0); i < segmentBits; i++ {
		stride = stride >> 1
		later := found + stride
		if later < s.PathCount {
			if m.stagedAt(s.Path+later).PositionAge.Z <= u {
				found = later
			}
		}
	}
	start := m.stagedAt(s.Path + found).PositionAge
	along = m.stagedAt(s.Path + found).VelocityLife.XY()
	return start.XY().Add(along.Scale((u - start.Z) * start.W)), along
}

// shapePoint is where a particle is born in its shape, the direction out of the shape
// there, and the colour of an image's pixel. birth is its number. It is the nth of a
// burst of count, or count is 0.
func shapePoint(m *Memory, s *Step, p *Program, key, birth, nth, count int32) (at, outward Vec2, tint int32) {
	tint = untinted
	u, v := shapeFractions(p, key, birth, nth, count)
	at = Vec2{u - 0.5, v - 0.5}.Mul(p.ShapeSize)
	if p.Shape == ShapeRound {
		radius := mix(p.ShapeHole, 1, v)
		if p.Flags&FlagClustered == 0 {
			radius = sqrt(mix(p.ShapeHole*p.ShapeHole, 1, v))
		}
		outward = heading((u - 0.5) * p.ShapeArc)
		return outward.Mul(p.ShapeSize).Scale(radius), outward, tint
	}
	if p.Shape == ShapePath {
		onPath, along := pathPoint(m, s, p, u)
		scatter := Vec2{2*random(key, randomScatterX) - 1, 2*random(key, randomScatterY) - 1}
		if p.Flags&FlagEven != 0 && p.Flags&FlagRibbon != 0 && count > 1 {
			// A bolt bends as a whole, and keeps its ends.
			bolt := Scramble((birth - nth) ^ s.Window.Seed)
			scatter.Y = 0.45*wander(bolt, randomBend, 3, u) + 0.35*wander(bolt, randomKink, 8, u) + 0.2*scatter.Y
			if nth == 0 || nth == count-1 {
				scatter = Vec2{0, 0}
			}
		}
		return onPath.Add(rotate(scatter.Mul(p.Scatter), along)), Vec2{along.Y, -along.X}, tint
	}
	if p.Shape == ShapeImage || p.Shape == ShapePixels {
		chosen := (randomBits(key, randomPoint) & 0x7fffffff) % p.PointCount
		if p.Flags&FlagEven != 0 {
			chosen = int32(strided(birth, goldenStride)*float32(p.PointCount)) % p.PointCount
			at = Vec2{random(key, randomShapeU) - 0.5, random(key, randomShapeV) - 0.5}.Mul(p.ShapeSize)
		}
		if p.Shape == ShapePixels {
			chosen = pixelInTurn(p, birth, nth, count)
			at = Vec2{0, 0}
		}
		entry := p.Points + 3*chosen
		at = at.Add(Vec2{p.word(entry), p.word(entry + 1)})
		tint = int32(p.word(entry+2)) | -0x1000000
	}
	if at.Dot(at) < tiny {
		return at, Vec2{1, 0}, tint
	}
	return at, unitOf(at), tint
}

// strandOf tells a birth's ribbon from the one before. An even burst is a ribbon of its own.
func strandOf(s *Step, p *Program, birth, nth, count int32) int32 {
	if p.Flags&FlagEven != 0 && count > 0 {
		return (s.Strand + birth - nth) & PoseStrand
	}
	return s.Strand & PoseStrand
}
