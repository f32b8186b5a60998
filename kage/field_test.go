package kage

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel/gas"
)

func TestEveryVariantCompilesForGas(t *testing.T) {
	const webGLVectors, ebitengineVectors = 224, 16
	for rule := range fieldRuleCount {
		shader, err := compile(fieldSource(rule))
		if err != nil {
			t.Fatalf("rule %d: %v", rule, err)
		}
		shader.Deallocate()
		var inputs fieldInputs
		if floats, ints := frameLengths(rule); floats+ints+2*len(inputs.pass)/4 > webGLVectors-ebitengineVectors {
			t.Errorf("rule %d has %d and %d vectors of uniforms, which WebGL 2 may refuse", rule, floats, ints)
		}
	}
}

func TestANumberIsRoundedToItsUnitOnceOnly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		value := gas.MaxSpeed * float32((2*random.Float64()-1)*math.Pow(10, -10*random.Float64()))
		pixel := pixelOfNumber(value, speedUnit)
		if kept := numberOf(pixel, speedUnit); math.Abs(float64(kept-value)) > speedUnit/2 || pixelOfNumber(kept, speedUnit) != pixel {
			t.Fatalf("%g became %g", value, kept)
		}
	}
	for plane, largest := range [...]float32{gas.Amounts: gas.MaxAmount, gas.Velocity: -gas.MaxSpeed, gas.Pressure: gas.MaxPressure} {
		if kept := numberOf(pixelOfNumber(largest, stateUnits[plane]), stateUnits[plane]); kept != largest {
			t.Errorf("%g became %g", largest, kept)
		}
	}
}
