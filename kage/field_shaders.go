package kage

import (
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// carryRule is the one shader of a field that writes particles.
const (
	carryRule      = gas.RuleCount
	fieldRuleCount = carryRule + 1
)

// fragmentBodies call a rule, by the lanes of its signature.
var fragmentBodies = [...]string{
	1: "return pixelOfNumber(%s(0, 0, int(position.x), int(position.y)), pressureUnit)",
	2: "x, y, axis := faceUnder(position.xy)\n\treturn pixelOfNumber(%s(0, 0, x, y, axis), speedUnit)",
	3: "x, y, lane := fineCellUnder(position.xy)\n\treturn pixelOfNumber(%s(lane, 0, x, y).x, amountUnit)",
	4: "return clamp(%s(0, 0, int(position.x), int(position.y)), 0.0, 1.0)",
}

const (
	// reactBody is for the one rule whose amounts depend on one another.
	reactBody  = "x, y, lane := fineCellUnder(position.xy)\n\treturn pixelOfNumber(componentOf(vec4(%s(lane, 0, x, y), 0), lane), amountUnit)"
	shadowBody = "return pixelOfNumber(%s(0, 0, int(position.x), int(position.y)), shadowUnit)"
)

func vectorsFor(words int) int { return (words + 3) / 4 }

// frameLengths is the vectors in a rule's FrameFloats and FrameInts. Sources have no
// integers, and would take more uniforms than WebGL 2 promises if they were sent twice.
func frameLengths(rule gas.Rule) (floats, ints int) {
	words := gas.RideWords
	if rule != carryRule {
		words = gas.Signatures[rule].Words
	}
	if words == gas.StepWords {
		return vectorsFor(words), vectorsFor(gas.HeaderWords)
	}
	return vectorsFor(words), vectorsFor(words)
}

func fieldSource(rule gas.Rule) []byte {
	floats, ints := frameLengths(rule)
	own := []string{
		fmt.Sprintf("const frameFloatsLength = %d\nconst frameIntsLength = %d\nconst passLength = %d\n", floats, ints, vectorsFor(gas.PassWords)),
		numberConstants(),
		fileText("words"), fileText("field"),
	}
	if rule == carryRule {
		own = append(own, fmt.Sprintf("const slotsPerRow = %d\n", slotsPerRow), fileText("page"), fileText("field_carry"))
		return generated.Kage(append([]string{"layout"}, generated.GasRiding...), own...)
	}
	files, body := generated.GasStepping, fragmentBodies[gas.Signatures[rule].Lanes]
	switch rule {
	case gas.RuleReact:
		body = reactBody
	case gas.RuleShadow:
		files, body = generated.GasShading, shadowBody
	case gas.RuleShade:
		files = generated.GasShading
	default:
	}
	return generated.Kage(files, append(own, fmt.Sprintf("func Fragment(position vec4) vec4 {\n\t"+body+"\n}\n", gas.Signatures[rule].Name))...)
}

// fieldShaders are shared by every system, and last as long as the process.
var fieldShaders = sync.OnceValues(func() (shaders [fieldRuleCount]*ebiten.Shader, err error) {
	for rule := range fieldRuleCount {
		if shaders[rule], err = compile(fieldSource(rule)); err != nil {
			break
		}
	}
	return shaders, err
})

// fieldInputs is the uniforms of a field's shaders.
type fieldInputs struct {
	frame [(max(gas.StepWords, gas.LookWords, gas.RideWords) + 3) / 4 * 4]uint32
	pass  [(gas.PassWords + 3) / 4 * 4]uint32
}

// uniforms holds slices of the inputs, so that setting one allocates nothing.
func (in *fieldInputs) uniforms(rule gas.Rule) map[string]any {
	floats, ints := frameLengths(rule)
	return map[string]any{
		"FrameFloats": viewAs[float32](in.frame[:4*floats]), "FrameInts": in.frame[:4*ints],
		"PassFloats": viewAs[float32](in.pass[:]), "PassInts": in.pass[:],
	}
}
