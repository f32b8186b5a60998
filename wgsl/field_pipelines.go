package wgsl

import (
	"fmt"
	"strings"

	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// fieldPipelines are made with the first field, so that a game with no gas does not wait
// for them.
type fieldPipelines struct {
	layout webgpu.Layout
	rules  [gas.RuleCount]webgpu.Pipeline
	carry  webgpu.Pipeline
}

// A workgroup of a field's rule is this many cells across and down.
const fieldGroupWidth, fieldGroupHeight = 16, 8

const fieldEntry = `
@compute @workgroup_size(%[3]d, %[4]d)
fn gas%[1]s(@builtin(global_invocation_id) cell: vec3u) {
    let x = i32(cell.x);
    let y = i32(cell.y);
    if isWritten(x, y) {
        %[2]s
    }
}
`

// entryBodies call a rule, by the lanes of its signature.
var entryBodies = [...]string{
	1: "writeLane(x, y, 1, 0, RULE(0, x, y));",
	2: "let speeds = vec2f(RULE(0, x, y, 0), RULE(0, x, y, 1));\n        writeLane(x, y, 2, 0, speeds.x);\n        writeLane(x, y, 2, 1, speeds.y);",
	3: "writeAmounts(x, y, RULE(0, x, y));",
	4: "pixels[y * arguments.widths.w + x] = pack4x8unorm(RULE(0, x, y));",
}

const pictureBinding = "@group(1) @binding(0) var<storage, read_write> pixels: array<u32>;\n"

func fieldModule(files []string, declarations string, from, to gas.Rule) string {
	own := append(ownSources("", "field"), declarations)
	for _, rule := range gas.Signatures[from:to] {
		own = append(own, fmt.Sprintf(fieldEntry, rule.Name, strings.ReplaceAll(entryBodies[rule.Lanes], "RULE", rule.Name), fieldGroupWidth, fieldGroupHeight))
	}
	return generated.WGSL(files, own...)
}

func (b *device) compileFields() (err error) {
	if b.fieldPipelines.carry != 0 {
		return nil
	}
	p := &b.fieldPipelines
	if p.layout, err = b.gpu.NewLayout(webgpu.ReadStorage, webgpu.ReadStorage, webgpu.WriteStorage, webgpu.Arguments); err != nil {
		return err
	}
	build := func(pipeline *webgpu.Pipeline, entry, source string, after ...webgpu.Layout) {
		if err == nil && *pipeline == 0 {
			*pipeline, err = b.gpu.NewPipeline(webgpu.Shader{Label: entry, Compute: entry, Source: source, Layouts: append([]webgpu.Layout{p.layout}, after...)})
			b.stats.Compiles++
		}
	}
	stepping := fieldModule(generated.GasStepping, "", 0, gas.RuleShadow)
	for rule := range gas.RuleShadow {
		build(&p.rules[rule], "gas"+gas.Signatures[rule].Name, stepping)
	}
	shading := fieldModule(generated.GasShading, pictureBinding, gas.RuleShadow, gas.RuleCount)
	build(&p.rules[gas.RuleShadow], "gasShadow", shading)
	build(&p.rules[gas.RuleShade], "gasShade", shading, b.layouts.buffer)
	build(&p.carry, "gasCarry", module(generated.GasRiding, "", "field", "field_carry"), b.layouts.buffer)
	return err
}
