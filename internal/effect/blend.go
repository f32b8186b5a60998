package effect

import "github.com/hibana-go/hibana/particles"

// Operator is how a layer's ink changes the target. Particles that share one can be
// gathered on a clear picture first, and that laid on the target with the same result.
// Only Over changes the target's alpha.
type Operator int

const (
	// Over is source-over, which serves alpha and additive layers alike, since light
	// is ink with no alpha.
	Over Operator = iota
	// Multiply scales the target by one minus what is absorbed, which is the ink's
	// alpha less its colour, or 0. What is absorbed gathers as Screen's ink does.
	Multiply
	// Screen makes each channel ink + target × (1 - ink).
	Screen
	// Subtract takes the ink from the target. It gathers as additive light does.
	Subtract
)

// Operator is the layer's. AdditiveOverLife replaces any Blend.
func (l *Layer) Operator() Operator {
	if len(l.AdditiveOverLife) > 0 {
		return Over
	}
	switch l.Blend {
	case particles.BlendMultiply:
		return Multiply
	case particles.BlendScreen:
		return Screen
	case particles.BlendSubtract:
		return Subtract
	default:
		return Over
	}
}

// Screened says that the operator's particles gather by Screen, and not by Over.
func (o Operator) Screened() bool { return o == Multiply || o == Screen }

// compileOperator makes the ink of a subtracting layer light, which any rasteriser can sum.
func (l *Layer) compileOperator() {
	if l.Operator() == Subtract {
		l.Rules.Additive = 1
	}
}
