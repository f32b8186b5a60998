package particles

// checkLight refuses glow and light for layers that have no light of their own to give,
// and Lit for those that have no colour for light to fall on.
func checkLight(l *Layer) error {
	blend := l.Blend
	if len(l.AdditiveOverLife) > 0 {
		blend = BlendAdditive
	}
	const dark = "is not for a heat haze, nor for a layer that multiplies or subtracts"
	darkens := l.Distortion > 0 || blend == BlendMultiply || blend == BlendSubtract
	switch {
	case l.Glow > 0 && darkens:
		return invalid("glow", dark)
	case l.Light > 0 && darkens:
		return invalid("light", dark)
	case l.Lit && (darkens || blend == BlendScreen):
		return invalid("lit", "needs the alpha or the additive blend, and no distortion")
	}
	return nil
}
