package screen

import (
	_ "embed"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect"
)

// blends has the blend of each operator. It serves quads and overlays alike.
var blends = [...]ebiten.Blend{
	effect.Over:     ebiten.BlendSourceOver,
	effect.Multiply: keepingAlpha(ebiten.BlendFactorZero, ebiten.BlendOperationAdd, ebiten.BlendFactorOneMinusSourceColor),
	effect.Screen:   keepingAlpha(ebiten.BlendFactorOne, ebiten.BlendOperationAdd, ebiten.BlendFactorOneMinusSourceColor),
	effect.Subtract: keepingAlpha(ebiten.BlendFactorOne, ebiten.BlendOperationReverseSubtract, ebiten.BlendFactorOne),
}

func keepingAlpha(source ebiten.BlendFactor, operation ebiten.BlendOperation, destination ebiten.BlendFactor) ebiten.Blend {
	return ebiten.Blend{
		BlendFactorSourceRGB: source, BlendOperationRGB: operation, BlendFactorDestinationRGB: destination,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendOperationAlpha: ebiten.BlendOperationAdd, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}
}

var (
	//go:embed absorb.kage
	absorbSource string

	absorbingPlainShader, absorbingMixedShader = compile(absorbing(plainSource)), compile(absorbing(mixedSource))
)

// absorbing makes a shader return what its ink absorbs. Blend factors alone would let
// colour above alpha brighten the target, which an overlay cannot do, and a uniform
// would cost every other layer a branch.
func absorbing(source string) string {
	return absorbSource + strings.ReplaceAll(source, "Ink(", "absorbed(")
}

// quadShaders are those that paint an operator's quads.
func quadShaders(operator effect.Operator) (plain, mixed func() (*ebiten.Shader, error)) {
	if operator == effect.Multiply {
		return absorbingPlainShader, absorbingMixedShader
	}
	return plainShader, mixedShader
}
