package kernel

const (
	turn     float32 = 6.283185307179586
	tiny     float32 = 1e-6
	untinted int32   = -1
)

// The attributes that a particle picks at random, each by hashing its key with
// one of these. A new attribute takes a new number, so that it changes no other.
const (
	randomLife        int32 = 1
	randomSpeed       int32 = 2
	randomDirection   int32 = 3
	randomShapeU      int32 = 4
	randomShapeV      int32 = 5
	randomPoint       int32 = 6
	randomZ           int32 = 7
	randomZSpeed      int32 = 8
	randomEndRadius   int32 = 9
	randomRadial      int32 = 10
	randomTangential  int32 = 11
	randomOrbit       int32 = 12
	randomDirectionTo int32 = 13
	randomDriftX      int32 = 14
	randomDriftY      int32 = 15
	randomSize        int32 = 16
	randomSizeTo      int32 = 17
	randomRotation    int32 = 18
	randomRotationTo  int32 = 19
	randomSpin        int32 = 20
	randomAltColor    int32 = 21
	randomStartJitter int32 = 22
	randomEndJitter   int32 = 23
	randomFrame       int32 = 24
	randomSpecies     int32 = 25
	randomAge         int32 = 26
	randomScatterX    int32 = 27
	randomScatterY    int32 = 28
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

// pick is a random value from a range, which is its least value and its span.
func pick(span Vec2, key, attribute int32) float32 {
	if span.Y == 0 {
		return span.X
	}
	return span.X + span.Y*random(key, attribute)
}

// orOne reads a multiplier whose zero means 1.
func orOne(multiplier float32) float32 {
	if multiplier == 0 {
		return 1
	}
	return multiplier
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

// taxicab is a cheap measure of length, which does not underflow as a square would.
func taxicab(v Vec2) float32 {
	return abs(v.X) + abs(v.Y)
}

// A particle that stops must not lose the direction that its sprite points in. It
// keeps that as a velocity too small to move it. All these are in px/s.
const (
	// LeastSpeed is what drag can slow such a particle to.
	LeastSpeed float32 = 1e-10
	// heldSpeed is that of one at rest on a surface, and up to maxHeldSpeed reads as that.
	heldSpeed    float32 = 1e-15
	maxHeldSpeed float32 = 1e-14
	// noSpeed is too small to have a direction.
	noSpeed float32 = 1e-30
)

// isHeld says whether a velocity is that of a particle at rest on a surface.
func isHeld(velocity Vec3) bool {
	return taxicab(velocity.XY())+abs(velocity.Z) <= maxHeldSpeed
}

// keepDirection is the velocity after a step, unless that has all but vanished in
// the plane. Then it is LeastSpeed in the direction from before the step.
func keepDirection(before, after Vec3) Vec3 {
	if taxicab(after.XY()) >= LeastSpeed {
		return after
	}
	if abs(after.Z) >= LeastSpeed {
		return withZ(before.XY().Scale(LeastSpeed/maxf(taxicab(before.XY()), noSpeed)), after.Z)
	}
	return before.Scale(LeastSpeed / maxf(taxicab(before.XY())+abs(before.Z), noSpeed))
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

// A pose is the rotation, scale and mirroring that a particle takes from its
// emitter at birth. It is 16 bits of angle, then 15 signed bits of scale, at 1024
// to the octave, then a bit for mirroring. Ribbons and swarms have no angle, and
// keep their strand or species in those bits. A mirrored ribbon keeps there too
// whether it is turned half round, which tells a mirrored x from a mirrored y.
const (
	PoseLabel    int32 = 0xffff
	PoseStrand   int32 = 0x7fff
	poseHalfTurn int32 = 0x8000
	PoseMirror   int32 = -0x7fffffff - 1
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

// WithFrame puts a chosen frame in a pose, whose angle it rounds to the bits that are left.
func WithFrame(pose, mask, frame int32) int32 {
	return pose&(-1-PoseLabel) | ((pose&PoseLabel)+(mask>>1))&(PoseLabel-mask) | frame
}

// handedness is -1 for a mirrored pose, and otherwise 1.
func handedness(pose int32) float32 {
	return float32(1 | pose>>31)
}

// PoseScale multiplies the particle's size.
func PoseScale(pose int32) float32 {
	code := (pose << 1) >> 17
	if code == 0 {
		return 1
	}
	return exp2(float32(code) / 1024)
}
