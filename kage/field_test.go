package kage

import (
	"math"
	"math/rand/v2"
	"testing"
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

func TestANumberLosesAtMostOneBitOnceOnly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		value := float32(random.NormFloat64() * math.Pow(10, 20*random.Float64()-10))
		kept := numberOf(pixelOfNumber(value))
		if math.Abs(float64(kept-value)) > math.Abs(float64(value))/(1<<22) || numberOf(pixelOfNumber(kept)) != kept {
			t.Fatalf("%g became %g, and then %g", value, kept, numberOf(pixelOfNumber(kept)))
		}
	}
	if got := numberOf(pixelOfNumber(math.MaxFloat32)); got < 1e30 || math.IsInf(float64(got), 0) {
		t.Errorf("the largest number became %g", got)
	}
}
