package screen

import (
	"cmp"
	"image"
	"slices"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

// These fail to compile unless the two kinds of vertex have one size.
const (
	_ = unsafe.Sizeof(ebiten.Vertex{}) - unsafe.Sizeof(mesh.Vertex{})
	_ = unsafe.Sizeof(mesh.Vertex{}) - unsafe.Sizeof(ebiten.Vertex{})
)

// maxLooks is the length of the table in mixed.kage.
const maxLooks = 32

// minPlainBatch is the particles that repay a draw call of their own, for the sake
// of the shorter shader.
const minPlainBatch = 1024

// look is all that painting a layer's pixels needs, as mixed.kage reads it.
type look struct {
	origin, cell    kernel.Vec2
	book            kernel.Vec4
	flags, softness float32
	// The 24 bits of red, green and blue that it is recoloured to, and by how much.
	recolor, recolored float32
}

// paintFlags are those that a look keeps. Layers that differ only in others share one.
const paintFlags = kernel.FlagNearest | kernel.FlagCrossFade | kernel.FlagLoopFrames | kernel.FlagRibbon

// batch is pieces that Ebitengine joins into one draw call.
type batch struct {
	pieces, looks backend.Range
	page          *atlas.Page[*ebiten.Image]
	plain         bool
	soft          *kernel.View // of any soft pool, which all see one depth image
	user          *mesh.Pool   // the first, if the layer has its own shader
}

// quads is the state of the route through Ebitengine's triangles.
type quads struct {
	builder mesh.Builder
	pages   atlas.Pages[*ebiten.Image]
	hulls   map[*atlas.Atlas]*mesh.Hulls

	// Of the drawing:
	batches     []batch
	stepBatches []backend.Range // for each step
	looks       []look

	depth       *ebiten.Image
	depthPixels *image.RGBA
	// The options' maps hold slices of uniforms, so that setting one allocates nothing.
	plainOptions, mixedOptions ebiten.DrawTrianglesShaderOptions
	uniforms                   struct {
		looks       [maxLooks]look
		surface     kernel.Vec3
		depthAxes   kernel.Vec4
		depthOffset kernel.Vec2
	}
}

func floats[T any](value *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/4)
}

// load uploads and studies a layer's atlas, unless that is done.
func (c *Canvas) load(l *effect.Layer) error {
	if err := c.loadSecondImage(l); err != nil {
		return err
	}
	if _, known := c.hulls[l.Atlas]; known {
		return nil
	}
	if err := c.pages.Add(textures{}, l.Atlas); err != nil {
		return err
	}
	if c.hulls == nil {
		u := &c.uniforms
		c.hulls = map[*atlas.Atlas]*mesh.Hulls{}
		c.plainOptions.Uniforms = map[string]any{"Frame": floats(&u.looks)[:4]}
		c.mixedOptions.Uniforms = map[string]any{
			"Looks": floats(&u.looks), "Surface": floats(&u.surface), "DepthAxes": floats(&u.depthAxes), "DepthOffset": floats(&u.depthOffset),
		}
	}
	pixels, _ := l.Atlas.Pixels() // they have been uploaded
	c.hulls[l.Atlas] = mesh.NewHulls(pixels, image.Pt(int(l.Rules.Cell.X), int(l.Rules.Cell.Y)), l.Flipbook.Columns, l.Flipbook.Rows)
	return nil
}

// Begin sets the workers making all of a plan's triangles, so that they are ready
// when their steps come. pools has one for each of the plan's Quads.
func (c *Canvas) Begin(plan *render.Plan, pools []mesh.Pool) (err error) {
	c.builder.Workers = c.Sources.Workers
	c.builder.Reset(plan.Room())
	for i := range pools {
		if i > 0 && pools[i].Item.Layer == pools[i-1].Item.Layer && err == nil {
			continue
		}
		if failure := c.load(pools[i].Item.Layer); failure != nil {
			pools[i].Source, err = nil, cmp.Or(err, failure)
		}
	}
	clear(c.batches)
	c.batches, c.stepBatches, c.looks = c.batches[:0], c.stepBatches[:0], c.looks[:0]
	corner, underGrid := c.Target.Bounds().Min, image.Point{}
	for _, step := range plan.Steps {
		first := len(c.batches)
		switch step.Kind {
		case render.DrawQuads:
			c.addBatches(render.Part(pools, step.Range), corner)
		case render.BeginHaze, render.BeginSource, render.BeginLit:
			corner = image.Point{}
		case render.EndHaze, render.EndSource, render.EndLit:
			corner = c.Target.Bounds().Min
		case render.BeginGrid:
			corner, underGrid = image.Point{}, corner
		case render.EndGrid:
			corner = underGrid
		default:
		}
		c.stepBatches = append(c.stepBatches, backend.Range{From: first, To: len(c.batches)})
	}
	c.builder.Start()
	if c.Sources.Shared {
		c.builder.Finish()
	}
	return err
}

// plainStreak is how many pools at the start of some are plain and share an atlas,
// and their particles.
func plainStreak(pools []mesh.Pool) (count, particles int) {
	first := pools[0].Item.Layer
	for ; count < len(pools) && pools[count].Item.Layer.Atlas == first.Atlas && pools[count].Item.Plain(); count++ {
		particles += pools[count].Item.Count()
	}
	return count, particles
}

// addBatches queues pools that are drawn one after another, in as few batches as it can.
func (c *Canvas) addBatches(pools []mesh.Pool, corner image.Point) {
	var open *batch
	for from := 0; from < len(pools); {
		count, particles := plainStreak(pools[from:])
		plain := count == len(pools) || particles >= minPlainBatch
		if plain || (open != nil && open.plain) {
			open = nil
		}
		for end := from + max(count, 1); from < end; from++ {
			if pool := &pools[from]; pool.Source != nil {
				pool.Corner = kernel.Vec2{X: float32(corner.X), Y: float32(corner.Y)}
				open = c.addPool(open, pool, plain)
			}
		}
	}
}

// addPool queues a pool in the open batch if it can, or else in a new one, and
// returns that batch.
func (c *Canvas) addPool(open *batch, pool *mesh.Pool, plain bool) *batch {
	l := pool.Item.Layer
	if l.UserShader != nil {
		return c.addUserPool(open, pool)
	} else if open != nil && open.user != nil {
		open = nil
	}
	location := c.pages.Find(l.Atlas)
	pool.Origin, pool.Hulls = kernel.Vec2{X: float32(location.Origin.X), Y: float32(location.Origin.Y)}, c.hulls[l.Atlas]
	own := look{origin: pool.Origin, cell: l.Rules.Cell, book: l.Rules.Book, flags: float32(pool.Item.Flags() & paintFlags), softness: l.Rules.Softness}
	if to := pool.Item.View.Recolor; to.W != 0 {
		own.recolor, own.recolored = float32(kernel.PackColor(to)&0xffffff), to.W
	}
	index := -1
	if open != nil && open.page == location.Page {
		if index = slices.Index(render.Part(c.looks, open.looks), own); plain {
			index = 0
		}
	}
	if open == nil || open.page != location.Page || (index < 0 && open.looks.To-open.looks.From == maxLooks) {
		c.batches = append(c.batches, batch{
			pieces: backend.Range{From: c.builder.Cut()}, looks: backend.Range{From: len(c.looks)}, page: location.Page, plain: plain,
		})
		open = &c.batches[len(c.batches)-1]
	}
	if index < 0 {
		index, c.looks = len(c.looks)-open.looks.From, append(c.looks, own)
	}
	if pool.Encoding, pool.Look = mesh.Mixed, index; plain {
		pool.Encoding = mesh.Plain
	}
	if own.softness > 0 {
		open.soft = &pool.Item.View
	}
	c.builder.Add(pool)
	open.looks.To, open.pieces.To = len(c.looks), c.builder.Pieces()
	return open
}

func (c *Canvas) drawQuads(plan *render.Plan, step int) error {
	operator := plan.Operator(plan.Steps[step].Range)
	plain, mixed := quadShaders(operator)
	if c.inSource {
		plain, mixed = sourcePlainShader, sourceMixedShader
	}
	c.plainOptions.Blend, c.mixedOptions.Blend = c.blend(operator), c.blend(operator)
	for i := c.stepBatches[step].From; i < c.stepBatches[step].To; i++ {
		b, u := &c.batches[i], &c.uniforms
		if b.user != nil {
			if err := c.drawUserBatch(b, c.depthImage(plan.Depth)); err != nil {
				return err
			}
			continue
		}
		compiled, options := mixed, &c.mixedOptions
		if b.plain {
			compiled, options = plain, &c.plainOptions
		}
		shader, err := compiled()
		if err != nil {
			return err
		}
		copy(u.looks[:], render.Part(c.looks, b.looks))
		// A sampler with no image keeps its last texture, and WebGL refuses the draw if that is the target.
		if options.Images[0], options.Images[1] = b.page.Texture, b.page.Texture; b.soft != nil {
			u.surface, u.depthAxes, u.depthOffset = b.soft.Surface, b.soft.DepthAxes, b.soft.DepthOffset
			options.Images[1] = cmp.Or(c.depthImage(plan.Depth), b.page.Texture)
		}
		c.drawPieces(b.pieces, shader, options)
	}
	return nil
}

func (c *Canvas) drawPieces(pieces backend.Range, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	calls := 0
	for number := pieces.From; number < pieces.To; number++ {
		if piece := c.builder.Piece(number); len(piece.Indices) > 0 {
			vertices := unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(&piece.Vertices[0])), len(piece.Vertices))
			c.Target.DrawTrianglesShader32(vertices, piece.Indices, shader, options)
			calls = 1
		}
	}
	c.Stats.DrawCalls += calls
}

func (c *Canvas) depthImage(pixels *image.RGBA) *ebiten.Image {
	if pixels != c.depthPixels {
		deallocate(c.depth)
		if c.depth, c.depthPixels = nil, pixels; pixels != nil {
			c.depth = newImage(pixels.Rect.Size())
			c.depth.WritePixels(pixels.Pix)
		}
	}
	return c.depth
}

// Preload does ahead of time what drawing a layer first needs. It draws one clear
// pixel with each shader, because a driver finishes a shader only when it is first used.
func (c *Canvas) Preload(l *effect.Layer, pixelArt bool) error {
	if err := c.load(l); err != nil {
		return err
	}
	pixel := image.Rect(0, 0, 1, 1)
	target, err := textures{}.NewTexture(pixel.Size())
	if err != nil {
		return err
	}
	defer target.Deallocate()
	plain, mixed := quadShaders(l.Operator())
	shaders := []func() (*ebiten.Shader, error){plain, mixed, hazeShader}
	if l.Distortion == 0 {
		shaders = shaders[:2]
	}
	shaders = append(shaders, lightShaders(l)...)
	shaders = append(shaders, c.moreShaders(l, pixelArt)...)
	c.rectangles.reset()
	c.rectangles.add(pixel, image.Point{})
	texture := c.pages.Find(l.Atlas).Page.Texture
	for _, compiled := range shaders {
		shader, err := compiled()
		if err != nil {
			return err
		}
		target.DrawTrianglesShader32(c.rectangles.vertices, c.rectangles.indices, shader, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{texture, texture}})
	}
	return nil
}
