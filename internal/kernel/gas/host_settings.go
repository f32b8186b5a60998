package gas

// huge is past any setting that makes sense, and far from overflowing a product of three.
const huge = 1e9

// bounded turns NaN into 0.
func bounded(x, low, high float32) float32 {
	if x != x {
		return clamp(0, low, high)
	}
	return clamp(x, low, high)
}

func boundedVector(v Vec2, most float32) Vec2 {
	return vec2(bounded(v.X, -most, most), bounded(v.Y, -most, most))
}

// resolve brings every setting into the range where the rules are stable, and works out
// what is the same for every cell.
func (s *Step) resolve() {
	s.Dt, s.Clock = bounded(s.Dt, 1e-9, longestStep), bounded(s.Clock, 0, 256)
	s.ShiftX, s.ShiftY = min(max(s.ShiftX, -2*MaxSide), 2*MaxSide), min(max(s.ShiftY, -2*MaxSide), 2*MaxSide)
	for _, setting := range [...]*float32{&s.Drag, &s.Vorticity, &s.Turbulence, &s.Ignition, &s.BurnRate, &s.BurnHeat, &s.BurnSmoke, &s.Expansion, &s.Cooling, &s.SmokeDecay, &s.FuelDecay} {
		*setting = bounded(*setting, 0, huge)
	}
	s.TurbulenceSize = bounded(s.TurbulenceSize, 1, huge)
	s.Viscosity = bounded(s.Viscosity, 0, 0.24/s.Dt) // explicit diffusion is stable up to a quarter
	s.Wind, s.Lift, s.Weight = boundedVector(s.Wind, MaxSpeed), boundedVector(s.Lift, huge), boundedVector(s.Weight, huge)

	s.kept = vec3(exp(-s.FuelDecay*s.Dt), exp(-s.Cooling*s.Dt), exp(-s.SmokeDecay*s.Dt))
	s.burnt, s.dragged = 1-exp(-s.BurnRate*s.Dt), 1-exp(-s.Drag*s.Dt)
	s.SourceCount = min(max(s.SourceCount, 0), MaxSources)
	s.adding = vec4(huge, huge, -huge, -huge)
	s.gripping = s.adding
	for i := range s.SourceCount {
		const far = 1e6
		source := &s.Sources[i]
		source.From, source.To, source.Radius = boundedVector(source.From, far), boundedVector(source.To, far), bounded(source.Radius, 0, far)
		source.Grip, source.Velocity = bounded(source.Grip, 0, huge), boundedVector(source.Velocity, MaxSpeed)
		source.Amount = vec3(bounded(source.Amount.X, -huge, huge), bounded(source.Amount.Y, -huge, huge), bounded(source.Amount.Z, -huge, huge))
		reach := source.To.Sub(source.From).Length() + max(source.Radius, 1)
		source.reach = reach * reach
		if source.Amount != (Vec3{}) {
			source.widen(&s.adding)
		}
		if source.Grip > 0 {
			source.widen(&s.gripping)
		}
	}
}

// widen makes a box hold a source.
func (s *Source) widen(box *Vec4) {
	radius := max(s.Radius, 1)
	*box = vec4(min(box.X, s.From.X-radius, s.To.X-radius), min(box.Y, s.From.Y-radius, s.To.Y-radius),
		max(box.Z, s.From.X+radius, s.To.X+radius), max(box.W, s.From.Y+radius, s.To.Y+radius))
}
