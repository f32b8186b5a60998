package wgsl

import (
	"embed"
	"strings"

	"github.com/hibana-go/hibana/internal/gpu"
	"github.com/hibana-go/hibana/internal/shaders"
)

//go:embed *.wgsl
var sources embed.FS

// module joins some rules with some of this package's files. access is how the
// page is bound.
func module(rules []string, access string, files ...string) string {
	own := make([]string, len(files))
	for i, name := range files {
		text, err := sources.ReadFile(name + ".wgsl")
		if err != nil {
			panic(err) // the names are those below
		}
		own[i] = strings.ReplaceAll(string(text), ", ACCESS>", ", "+access+">")
	}
	return shaders.WGSL(rules, own...)
}

// plainFlags are the only flags that the plain step honours.
const plainFlags = "(FlagOutward | FlagClustered | FlagEndRadius | FlagAlignDirection | FlagRibbon | FlagSwarm)"

// plainReads make constants of what a plain layer never uses. The compiler then
// drops those rules, and the step needs few enough registers to run at the
// speed of memory.
var plainReads = []string{
	"programInt(p + programFlags)", "(programInt(p + programFlags) & " + plainFlags + ")",
	"programInt(p + programResponse)", "Pass",
	"programInt(p + programTrigger)", "FromEmitter",
	"programFloat(p + programAttraction)", "0.0",
}

// layouts are the shapes of the bind groups.
type layouts struct {
	tables, page, pairToRead, scratch, buffer, bufferToRead, images, output gpu.Layout
}

type pipelines struct {
	step, plainStep                           gpu.Pipeline
	countLive, countImpacts, listImpacts      gpu.Pipeline
	findCells, startCells, listMembers, swarm gpu.Pipeline
	findKeys, sortBlocks, mergeAcross         gpu.Pipeline
	plainSprites, fullSprites, ribbons        gpu.Pipeline
	findTiles, startTiles, fillTiles          gpu.Pipeline
	sumPlainTiles, sumFullTiles               gpu.Pipeline
	listQuads, blendTiles                     gpu.Pipeline
	layPending, packLayer                     gpu.Pipeline
}

// compile makes every pipeline, so that none is made in the game loop.
func (b *device) compile(broken bool) (err error) {
	layout := func(bindings ...gpu.Binding) (l gpu.Layout) {
		if err == nil {
			l, err = b.gpu.NewLayout(bindings...)
		}
		return l
	}
	const read, write = gpu.ReadStorage, gpu.WriteStorage
	b.layouts = layouts{
		tables: layout(read, read, read, gpu.Arguments), page: layout(write, write), pairToRead: layout(read, read),
		scratch: layout(write, write, write), buffer: layout(write), bufferToRead: layout(read),
		images: layout(gpu.Sampled, gpu.Sampled, gpu.LinearSampler), output: layout(write, gpu.Sampled),
	}

	var source string
	var groups []gpu.Layout
	use := func(text string, after ...gpu.Layout) {
		source, groups = text, append([]gpu.Layout{b.layouts.tables}, after...)
	}
	build := func(pipeline *gpu.Pipeline, shader gpu.Shader) {
		if shader.Source, shader.Layouts = source, groups; broken {
			shader.Source += "this is not WGSL"
		}
		if err == nil {
			*pipeline, err = b.gpu.NewPipeline(shader)
			b.census.Compiles++
		}
	}
	compute := func(pipeline *gpu.Pipeline, entry string) { build(pipeline, gpu.Shader{Label: entry, Compute: entry}) }
	render := func(pipeline *gpu.Pipeline, vertex, fragment string) {
		build(pipeline, gpu.Shader{Label: fragment, Vertex: vertex, Fragment: fragment})
	}

	l, p := &b.layouts, &b.pipelines
	use(module(shaders.Stepping, "read_write", "tables", "page", "step"), l.page)
	compute(&p.step, "stepPools")
	use(strings.NewReplacer(plainReads...).Replace(source), l.page)
	compute(&p.plainStep, "stepPools")

	basics := []string{"layout", "tables", "basics"}
	use(module(basics, "read", "tables", "page", "tally"), l.pairToRead, l.scratch)
	compute(&p.countLive, "countLive")
	compute(&p.countImpacts, "countImpacts")
	compute(&p.listImpacts, "listImpacts")

	use(module(shaders.Swarming, "read_write", "tables", "page", "bins", "swarm"), l.page, l.scratch)
	compute(&p.findCells, "findCells")
	compute(&p.startCells, "startBins")
	compute(&p.listMembers, "listMembers")
	compute(&p.swarm, "moveMembers")

	use(module(shaders.Looking, "read", "tables", "page", "sort"), l.pairToRead, l.buffer)
	compute(&p.findKeys, "findKeys")
	compute(&p.sortBlocks, "sortBlocks")
	compute(&p.mergeAcross, "mergeAcross")

	drawing := append([]string{"paint"}, shaders.Looking...)
	use(module(drawing, "read", "tables", "page", "sprite", "order", "render"), l.pairToRead, l.bufferToRead, l.images)
	render(&p.plainSprites, "spriteCorner", "plainPixel")
	render(&p.fullSprites, "spriteCorner", "fullPixel")
	render(&p.ribbons, "ribbonCorner", "ribbonPixel")

	use(module(drawing, "read", "tables", "page", "sprite", "bins", "light", "tiles"), l.pairToRead, l.scratch, l.images)
	compute(&p.findTiles, "findTiles")
	compute(&p.startTiles, "startBins")
	compute(&p.fillTiles, "fillTiles")
	compute(&p.sumPlainTiles, "sumPlainTiles")
	compute(&p.sumFullTiles, "sumFullTiles")

	use(module(drawing, "read", "tables", "page", "sprite", "order", "light", "pending", "blend"), l.pairToRead, l.scratch, l.images)
	compute(&p.listQuads, "listQuads")
	compute(&p.blendTiles, "blendTiles")

	finish := module(basics[:1], "", "tables", "light", "pending", "finish")
	use(finish, l.pairToRead)
	render(&p.layPending, "coverCrop", "layPending")
	use(finish, l.pairToRead, l.output)
	compute(&p.packLayer, "packLayer")
	return err
}
