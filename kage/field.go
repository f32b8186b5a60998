package kage

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// field is a gas with an image for each plane. A pass is one draw.
type field struct {
	device   *device
	plan     *gas.Planner
	planes   []*ebiten.Image
	table    *ebiten.Image
	solids   gas.Copy
	picture  *ebiten.Image
	shaders  [fieldRuleCount]loaded
	inputs   fieldInputs
	quads    quads
	transfer []uint32
}

// NewField makes a gas. The first compiles the shaders.
func (d *device) NewField(grid gas.Grid) (_ backend.Field, err error) {
	defer catchNoGame(&err)
	if err := backend.CheckGrid(grid); err != nil {
		return nil, err
	}
	shaders, err := fieldShaders()
	if err != nil {
		return nil, err
	}
	f := &field{device: d, plan: gas.NewPlanner(grid)}
	for rule, shader := range shaders {
		f.shaders[rule] = loaded{shader, f.inputs.uniforms(gas.Rule(rule))}
	}
	for _, shape := range f.plan.Shapes {
		f.planes = append(f.planes, d.newImage(planeSize(shape)))
	}
	width, height := grid.TableSize()
	f.table = d.newImage(image.Pt(int(width), int(height)))
	d.fields = append(d.fields, f)
	return f, nil
}

func (f *field) Free() {
	if f.device == nil {
		return
	}
	for _, img := range append(f.planes, f.table, f.picture) {
		f.device.freeImage(img)
	}
	f.device.fields = slices.DeleteFunc(f.device.fields, func(other *field) bool { return other == f })
	*f = field{}
}

func (d *device) freeFields() {
	for len(d.fields) > 0 {
		d.fields[0].Free()
	}
}

func (f *field) Clear() (err error) {
	defer catchNoGame(&err)
	for _, img := range f.planes[:gas.StatePlanes] {
		img.Clear()
	}
	return nil
}

// pixelsFor is room for a plane's image.
func (f *field) pixelsFor(plane int) []uint32 {
	size := f.planes[plane].Bounds().Size()
	f.transfer = slices.Grow(f.transfer[:0], size.X*size.Y)[:size.X*size.Y]
	return f.transfer
}

func (f *field) Read(state *gas.State) (err error) {
	defer catchNoGame(&err)
	for plane, values := range state.Planes() {
		if values == nil {
			continue
		}
		pixels := f.pixelsFor(plane)
		readPixels(f.planes[plane], backend.Bytes(pixels))
		eachLaneRow(f.plan.Shapes[plane], pixels, values, stateUnits[plane], decodeRow)
		f.device.stats.ReadBacks++
		f.device.stats.ReadBytes += 4 * len(pixels)
	}
	return nil
}

func (f *field) Write(state *gas.State) (err error) {
	defer catchNoGame(&err)
	if err := state.Check(f.plan.Grid); err != nil {
		return err
	}
	for plane, values := range state.Planes() {
		if values != nil {
			pixels := f.pixelsFor(plane)
			eachLaneRow(f.plan.Shapes[plane], pixels, values, stateUnits[plane], encodeRow)
			f.planes[plane].WritePixels(backend.Bytes(pixels))
		}
	}
	return nil
}

func (f *field) Step(step *gas.Step, solids *gas.Solids) (err error) {
	defer catchNoGame(&err)
	solids, stale := f.solids.Update(f.plan.Grid, solids)
	words, width := solids.Table()
	for _, rows := range stale {
		if rows.To > rows.From {
			writePixels(f.table, image.Rect(0, int(rows.From), int(width), int(rows.To)), backend.Bytes(words[rows.From*width:rows.To*width]))
		}
	}
	commands := f.plan.PlanStep(step)
	put(f.inputs.frame[:], &f.plan.Step, gas.StepWords)
	f.run(commands)
	return nil
}

func (f *field) Shade(look *gas.Look, size image.Point) (err error) {
	defer catchNoGame(&err)
	if err := backend.CheckPicture(size); err != nil {
		return err
	}
	if f.picture == nil || f.picture.Bounds().Size() != size {
		picture := f.device.newImage(size)
		f.device.freeImage(f.picture)
		f.picture = picture
	}
	commands := f.plan.PlanShade(look, size)
	put(f.inputs.frame[:], &f.plan.Look, gas.LookWords)
	f.run(commands)
	return nil
}

func (f *field) Picture(bool) (image.Image, error) {
	if f.picture == nil {
		return nil, nil
	}
	return f.picture, nil
}

func (f *field) Painted() *gas.Look { return &f.plan.Look }

func (f *field) run(commands []gas.Command) {
	for i := range commands {
		c, dst := &commands[i], f.picture
		f.quads.reset()
		if c.Out == gas.Picture {
			f.quads.add(dst.Bounds())
		} else {
			dst = f.planes[c.Out]
			for lane := range int(f.plan.Shapes[c.Out].Lanes) {
				f.quads.add(laneArea(f.plan.Shapes[c.Out], lane))
			}
		}
		// Some drivers refuse a draw with an image unbound.
		images := [4]*ebiten.Image{f.table, f.table, f.table, f.table}
		for slot, plane := range c.In {
			if plane != gas.Unused {
				images[slot] = f.planes[plane]
			}
		}
		put(f.inputs.pass[:], &c.Pass, gas.PassWords)
		f.draw(dst, images, c.Rule)
	}
}

func (f *field) draw(dst *ebiten.Image, images [4]*ebiten.Image, rule gas.Rule) {
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: f.shaders[rule].uniforms, Images: images}
	dst.DrawTrianglesShader32(f.quads.vertices, f.quads.indices, f.shaders[rule].Shader, &options)
}

func (f *field) Carry(page int, ride *gas.Ride) (err error) {
	defer catchNoGame(&err)
	if ride.Window.Count == 0 {
		return nil
	}
	d, p := f.device, f.device.pages[page]
	if err := d.load(copying); err != nil {
		return err
	}
	d.located.forget()
	f.quads.reset()
	for _, s := range backend.Stretches(&ride.Window) {
		f.quads.cover(stateGrid, s.Slot, s.To-s.From)
	}
	record := *ride
	record.Grid = f.plan.Grid
	put(f.inputs.frame[:], &record, gas.RideWords)
	f.draw(p.backBuffer, [4]*ebiten.Image{p.image, f.table, f.planes[gas.Velocity], f.table}, carryRule)
	d.draw(p.image, p.backBuffer, &f.quads, copying)
	return nil
}
