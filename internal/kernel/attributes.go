package kernel

// What a layer's Program makes of a particle's age, random key and traits.

// sampleAt is where a step of a curve starts in the tail, if a sample has some words.
func sampleAt(curve, step, words int32) int32 {
	return (curve & (CurveJumps - 1)) + words*(step<<(curve>>30))
}

// curveAt reads a curve at t, from 0 to 1.
func curveAt(p *Program, curve int32, t float32) float32 {
	if curve == NoCurve {
		return 1
	}
	at := clamp(t, 0, 0.9999999) * float32(CurveSteps)
	sample := sampleAt(curve, int32(at), 1)
	return mix(p.word(sample), p.word(sample+1), at-float32(int32(at)))
}

func colorWord(p *Program, at int32) Vec4 {
	return Vec4{p.word(at), p.word(at + 1), p.word(at + 2), p.word(at + 3)}
}

func gradientAt(p *Program, gradient int32, t float32) Vec4 {
	at := clamp(t, 0, 0.9999999) * float32(CurveSteps)
	sample := sampleAt(gradient, int32(at), 4)
	return colorWord(p, sample).Mix(colorWord(p, sample+4), at-float32(int32(at)))
}

// clampJitter is the part of a jitter that leaves a colour from 0 to 1.
func clampJitter(jitter, color Vec4) Vec4 {
	sum := color.Add(jitter)
	return Vec4{clamp(sum.X, 0, 1), clamp(sum.Y, 0, 1), clamp(sum.Z, 0, 1), clamp(sum.W, 0, 1)}.Add(color.Scale(-1))
}

// colorAt is a particle's own colour, not premultiplied.
func colorAt(p *Program, key int32, t float32, tint int32) Vec4 {
	color := gradientAt(p, p.Colors, t)
	if p.AltColors != NoCurve {
		color = color.Mix(gradientAt(p, p.AltColors, t), random(key, randomAltColor))
	}
	if p.Flags&FlagJitter != 0 {
		centred := Vec4{-1, -1, -1, -1}
		early := UnpackColor(randomBits(key, randomStartJitter)).Scale(2).Add(centred).Mul(p.StartJitter)
		late := UnpackColor(randomBits(key, randomEndJitter)).Scale(2).Add(centred).Mul(p.EndJitter)
		if p.Flags&FlagClampJitter != 0 {
			early = clampJitter(early, UnpackColor(p.StartColor))
			late = clampJitter(late, UnpackColor(p.EndColor))
		}
		color = color.Add(early.Mix(late, t))
	}
	if tint != untinted {
		color = color.Mul(UnpackColor(tint))
	}
	return color
}

// PoseAngle is in radians.
func PoseAngle(p *Program, pose int32) float32 {
	if p.Flags&(FlagRibbon|FlagSwarm) != 0 {
		return float32(pose&(pose>>31)&poseHalfTurn) * (turn / 65536)
	}
	return float32(pose&(PoseLabel-p.FrameMask)) * (turn / 65536)
}

// SpeciesOf reads a swarm particle's pose.
func SpeciesOf(p *Program, pose int32) int32 {
	return min(pose&PoseLabel, p.Species-1)
}
