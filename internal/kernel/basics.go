package kernel

const (
	turn     float32 = 6.283185307179586
	tiny     float32 = 1e-6
	untinted int32   = -1
)

// What a particle draws at random. A new attribute takes a new number, so that
// it changes no other.
const (
	drawLife        int32 = 1
	drawSpeed       int32 = 2
	drawDirection   int32 = 3
	drawShapeU      int32 = 4
	drawShapeV      int32 = 5
	drawPoint       int32 = 6
	drawZ           int32 = 7
	drawZSpeed      int32 = 8
	drawEndRadius   int32 = 9
	drawRadial      int32 = 10
	drawTangential  int32 = 11
	drawOrbit       int32 = 12
	drawDirectionTo int32 = 13
	drawDriftX      int32 = 14
	drawDriftY      int32 = 15
	drawSize        int32 = 16
	drawSizeTo      int32 = 17
	drawRotation    int32 = 18
	drawRotationTo  int32 = 19
	drawSpin        int32 = 20
	drawAltColor    int32 = 21
	drawStartJitter int32 = 22
	drawEndJitter   int32 = 23
	drawFrame       int32 = 24
	drawSpecies     int32 = 25
)

// Scramble is an integer hash. The masks make the shifts logical, because Kage
// has no unsigned type.
func Scramble(x int32) int32 {
	x = (x ^ ((x >> 16) & 0xffff)) * 0x7feb352d
	x = (x ^ ((x >> 15) & 0x1ffff)) * -0x7b935975
	return x ^ ((x >> 16) & 0xffff)
}

// Key is the source of all randomness for the particle at a window index.
func Key(pool *Window, index int32) int32 {
	return Scramble((pool.Birth + index) ^ pool.Seed)
}

func randomBits(key, attribute int32) int32 {
	return Scramble(key + attribute*-0x61c88647)
}

// random is from 0 up to, but not including, 1.
func random(key, attribute int32) float32 {
	return float32(randomBits(key, attribute)&0xffffff) * (1.0 / 0x1000000)
}

// pick draws from a range.
func pick(span Vec2, key, attribute int32) float32 {
	if span.Y == 0 {
		return span.X
	}
	return span.X + span.Y*random(key, attribute)
}

// SlotOf is where the particle at a window index is stored.
func SlotOf(pool *Window, index int32) int32 {
	slot := pool.First + index
	if slot >= pool.Capacity {
		slot -= pool.Capacity
	}
	return pool.Base + slot
}

// heading is the cosine and sine of an angle. GPUs promise only 11 bits for
// their own, and Go's are slow, so all backends share these polynomials.
func heading(angle float32) Vec2 {
	quarters := floor(angle*(4/turn) + 0.5)
	x := (angle - quarters*1.5703125) - quarters*0.000483826794897
	x = clamp(x, -0.8, 0.8) // past 2^24 radians the reduction fails
	square := x * x
	sine := x + x*square*(-1.0/6+square*(1.0/120-square*(1.0/5120)))
	cosine := 1 + square*(-0.5+square*(1.0/24+square*(-1.0/720+square*(1.0/40800))))
	// Random angles would make branches here mispredict half the time.
	odd := float32(int32(quarters) & 1)
	return Vec2{cosine*(1-odd) - sine*odd, sine*(1-odd) + cosine*odd}.Scale(float32(1 - int32(quarters)&2))
}

// angleOf is 0 for a vector too short to have a direction.
func angleOf(v Vec2) float32 {
	if abs(v.X)+abs(v.Y) < tiny {
		return 0
	}
	// Shaders leave atan2 undefined on the y axis.
	if v.X == 0 {
		v.X = tiny * tiny
	}
	return atan2(v.Y, v.X)
}

// unitOf is zero for a vector too short to have a direction.
func unitOf(v Vec2) Vec2 {
	return v.Scale(1 / maxf(v.Length(), tiny))
}

// rotate turns and scales v by the complex number by.
func rotate(v, by Vec2) Vec2 {
	return Vec2{v.X*by.X - v.Y*by.Y, v.X*by.Y + v.Y*by.X}
}

// clockwise is v turned a quarter turn on screen.
func clockwise(v Vec2) Vec2 {
	return Vec2{-v.Y, v.X}
}

// Transform applies a pair of axes to v.
func Transform(axes Vec4, v Vec2) Vec2 {
	return Vec2{axes.X*v.X + axes.Z*v.Y, axes.Y*v.X + axes.W*v.Y}
}

func withZ(v Vec2, z float32) Vec3 {
	return Vec3{v.X, v.Y, z}
}

func withW(v Vec3, w float32) Vec4 {
	return Vec4{v.X, v.Y, v.Z, w}
}

// curveAt reads a curve at t, from 0 to 1.
func curveAt(p *Program, curve int32, t float32) float32 {
	if curve == NoCurve {
		return 1
	}
	at := clamp(t, 0, 0.9999999) * float32(CurveSteps)
	sample := int32(at)
	return mix(p.word(curve+sample), p.word(curve+sample+1), at-float32(sample))
}

func colorWord(p *Program, at int32) Vec4 {
	return Vec4{p.word(at), p.word(at + 1), p.word(at + 2), p.word(at + 3)}
}

func gradientAt(p *Program, gradient int32, t float32) Vec4 {
	at := clamp(t, 0, 0.9999999) * float32(CurveSteps)
	sample := int32(at)
	return colorWord(p, gradient+4*sample).Mix(colorWord(p, gradient+4*sample+4), at-float32(sample))
}

// UnpackColor reads four bytes, lowest first, as 0 to 1.
func UnpackColor(bits int32) Vec4 {
	return Vec4{float32(bits & 255), float32((bits >> 8) & 255), float32((bits >> 16) & 255), float32((bits >> 24) & 255)}.Scale(1.0 / 255)
}

func byteOf(channel float32) int32 {
	return int32(clamp(channel, 0, 1)*255 + 0.5)
}

// PackColor is the reverse of UnpackColor.
func PackColor(color Vec4) int32 {
	return byteOf(color.X) | byteOf(color.Y)<<8 | byteOf(color.Z)<<16 | byteOf(color.W)<<24
}

// colorAt is a particle's own colour, not premultiplied.
func colorAt(p *Program, key int32, t float32, tint int32) Vec4 {
	color := gradientAt(p, p.Colors, t)
	if p.AltColors != NoCurve {
		color = color.Mix(gradientAt(p, p.AltColors, t), random(key, drawAltColor))
	}
	if p.Flags&FlagJitter != 0 {
		centred := Vec4{-1, -1, -1, -1}
		early := UnpackColor(randomBits(key, drawStartJitter)).Scale(2).Add(centred).Mul(p.StartJitter)
		late := UnpackColor(randomBits(key, drawEndJitter)).Scale(2).Add(centred).Mul(p.EndJitter)
		color = color.Add(early.Mix(late, t))
	}
	if tint != untinted {
		color = color.Mul(UnpackColor(tint))
	}
	return color
}

// A pose is 16 bits of angle, then 15 signed bits of scale, at 1024 to the
// octave, then a bit for mirroring. Ribbons and swarms have no angle, and keep
// their strand or species in its place.
const (
	PoseLabel  int32 = 0xffff
	PoseMirror int32 = -0x7fffffff - 1
)

// PackPose keeps an emitter's rotation and scale at a particle's birth.
func PackPose(angle, scale float32) int32 {
	pose := int32(floor(angle*(65536/turn)+0.5)) & PoseLabel
	if scale != 1 {
		octaves := clamp(log2(maxf(scale, tiny)), -15.9, 15.9)
		pose |= (int32(floor(octaves*1024+0.5)) & 0x7fff) << 16
	}
	return pose
}

// PoseAngle is in radians.
func PoseAngle(p *Program, pose int32) float32 {
	if p.Flags&(FlagRibbon|FlagSwarm) != 0 {
		return 0
	}
	return float32(pose&PoseLabel) * (turn / 65536)
}

// PoseScale multiplies the particle's size.
func PoseScale(pose int32) float32 {
	code := (pose << 1) >> 17
	if code == 0 {
		return 1
	}
	return exp2(float32(code) / 1024)
}

// SpeciesOf reads a swarm particle's pose.
func SpeciesOf(p *Program, pose int32) int32 {
	return min(pose&PoseLabel, p.Species-1)
}
