package wgsl

import (
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// layouts are the shapes of the bind groups.
type layouts struct {
	tables, page, pairToRead, scratch, buffer, bufferToRead, images, output webgpu.Layout
}

type pipelines struct {
	step, plainStep                           webgpu.Pipeline
	countLive, countImpacts, listImpacts      webgpu.Pipeline
	findCells, startCells, listMembers, swarm webgpu.Pipeline
	findKeys, sortBlocks, mergeAcross         webgpu.Pipeline
	plainSprites, fullSprites, mixedSprites   webgpu.Pipeline
	screenedSprites                           webgpu.Pipeline
	findTiles, startTiles, fillTiles          webgpu.Pipeline
	sumPlainTiles, sumFullTiles               webgpu.Pipeline
	listQuads, blendTiles, blendRibbonTiles   webgpu.Pipeline
	clearLight, layPending, packStrips        webgpu.Pipeline
	copyWindows                               webgpu.Pipeline
}

// compile makes every pipeline, so that none is made in the game loop.
func (b *device) compile() (err error) {
	layout := func(bindings ...webgpu.Binding) (l webgpu.Layout) {
		if err == nil {
			l, err = b.gpu.NewLayout(bindings...)
		}
		return l
	}
	const read, write = webgpu.ReadStorage, webgpu.WriteStorage
	b.layouts = layouts{
		tables: layout(read, read, read, webgpu.Arguments), page: layout(write, write), pairToRead: layout(read, read),
		scratch: layout(write, write, write), buffer: layout(write), bufferToRead: layout(read),
		images: layout(webgpu.Sampled, webgpu.Sampled, webgpu.LinearSampler), output: layout(write, write, webgpu.Sampled),
	}

	var source string
	var groups []webgpu.Layout
	use := func(text string, after ...webgpu.Layout) {
		source, groups = text, append([]webgpu.Layout{b.layouts.tables}, after...)
	}
	build := func(pipeline *webgpu.Pipeline, shader webgpu.Shader) {
		shader.Source, shader.Layouts = source, groups
		if err == nil {
			*pipeline, err = b.gpu.NewPipeline(shader)
			b.stats.Compiles++
		}
	}
	compute := func(pipeline *webgpu.Pipeline, entry string) {
		build(pipeline, webgpu.Shader{Label: entry, Compute: entry})
	}
	render := func(pipeline *webgpu.Pipeline, vertex, fragment string) {
		build(pipeline, webgpu.Shader{Label: fragment, Vertex: vertex, Fragment: fragment})
	}

	l, p := &b.layouts, &b.pipelines
	use(stepModule(), l.page)
	compute(&p.step, "stepPools")
	use(plainStepModule(), l.page)
	compute(&p.plainStep, "stepPools")

	basics := []string{"layout", "tables", "basics"}
	use(module(basics, "read", "tables", "page", "tally"), l.pairToRead, l.scratch)
	compute(&p.countLive, "countLive")
	compute(&p.countImpacts, "countImpacts")
	compute(&p.listImpacts, "listImpacts")

	use(module(generated.Swarming, "read_write", "tables", "page", "bins", "swarm"), l.page, l.scratch)
	compute(&p.findCells, "findCells")
	compute(&p.startCells, "startBins")
	compute(&p.listMembers, "listMembers")
	compute(&p.swarm, "moveMembers")

	use(module(generated.Looking, "read", "tables", "page", "sort"), l.pairToRead, l.buffer)
	compute(&p.findKeys, "findKeys")
	compute(&p.sortBlocks, "sortBlocks")
	compute(&p.mergeAcross, "mergeAcross")

	drawing := append([]string{"paint"}, generated.Looking...)
	use(module(drawing, "read", "tables", "page", "sprite", "ribbon", "order", "render"), l.pairToRead, l.bufferToRead, l.images)
	render(&p.plainSprites, "spriteCorner", "plainPixel")
	render(&p.fullSprites, "spriteCorner", "fullPixel")
	render(&p.mixedSprites, "mixedCorner", "mixedPixel")
	build(&p.screenedSprites, webgpu.Shader{Label: "screenedPixel", Vertex: "mixedCorner", Fragment: "screenedPixel", Screen: true})

	use(module(drawing, "read", "tables", "page", "sprite", "bins", "light", "tiles"), l.pairToRead, l.scratch, l.images)
	compute(&p.findTiles, "findTiles")
	compute(&p.startTiles, "startBins")
	compute(&p.fillTiles, "fillTiles")
	compute(&p.sumPlainTiles, "sumPlainTiles")
	compute(&p.sumFullTiles, "sumFullTiles")

	// The registers that ribbons need would slow a batch that has none by a quarter.
	blend := module(drawing, "read", "tables", "page", "sprite", "ribbon", "order", "strips", "light", "pending", "blend")
	use(blend+"const drawsRibbons = true;\n", l.pairToRead, l.scratch, l.images)
	build(&p.blendRibbonTiles, webgpu.Shader{Label: "blendRibbonTiles", Compute: "blendTiles"})
	use(blend+"const drawsRibbons = false;\n", l.pairToRead, l.scratch, l.images)
	compute(&p.listQuads, "listQuads")
	compute(&p.blendTiles, "blendTiles")

	finish := module(basics[:1], "", "tables", "strips", "light", "pending", "finish")
	use(finish, l.pairToRead)
	render(&p.layPending, "coverCrop", "layPending")
	use(finish, l.pairToRead, l.output)
	compute(&p.packStrips, "packStrips")
	use(module(basics[:1], "", "tables", "strips", "light", "clear"), l.buffer)
	compute(&p.clearLight, "clearLight")

	use(module(basics, "read_write", "tables", "page", "windows"), l.page, l.page)
	compute(&p.copyWindows, "copyWindows")
	return err
}
