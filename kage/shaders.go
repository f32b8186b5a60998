package kage

import (
	"embed"
	"fmt"
	"image"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

//go:embed *.kage
var files embed.FS

type job int

const (
	stepJob job = iota
	pullJob
	swarmJob
	copyJob
	locateJob
	gatherJob
	liveJob
	jobCount
)

var basics = []string{"layout", "tables", "basics"}

// sources lists each job's generated files, and its own besides the shared ones.
var sources = [jobCount]struct{ kernel, own []string }{
	stepJob:   {generated.Stepping, []string{"step"}},
	pullJob:   {generated.Swarming, []string{"query", "members", "pull"}},
	swarmJob:  {generated.Swarming, []string{"query", "members", "swarm"}},
	copyJob:   {[]string{"layout"}, []string{"copy"}},
	locateJob: {generated.Looking, []string{"query", "locate"}},
	gatherJob: {basics, []string{"query", "gather"}},
	liveJob:   {basics, []string{"query", "live"}},
}

// variant is a job's shader with only some of the kernel's features.
type variant struct {
	job      job
	features generated.Features
}

var (
	pulling   = variant{job: pullJob}
	swarming  = variant{job: swarmJob}
	copying   = variant{job: copyJob}
	gathering = variant{job: gatherJob}
	counting  = variant{job: liveJob}
)

// stepping is the variant for a layer, whose parent may be nil.
func stepping(l, parent *effect.Layer) variant {
	features := generated.Needed(&l.Rules)
	if parent != nil {
		features |= generated.NeededForParent(&l.Rules, &parent.Rules)
	}
	return variant{stepJob, features}
}

func locating(l *effect.Layer) variant {
	features := generated.Needed(&l.Rules) & generated.Kinematics
	// Drawing looks for the surface that a particle has bounced off, and shows no
	// kinematics for one that is stuck.
	if l.Rules.Response == kernel.Bounce || (l.Rules.Response == kernel.Stick && features != 0) {
		features |= generated.Collisions
	}
	return variant{locateJob, features}
}

// constants gives the shaders the numbers that they share with Go.
func (v variant) constants() string {
	var text strings.Builder
	programs, frame, world := v.arrays()
	for _, c := range []struct {
		name  string
		value int
	}{
		{"programVectors", programVectors}, {"programsLength", programs}, {"frameLength", frame}, {"worldLength", world},
		{"slotsPerRow", slotsPerRow}, {"slotsPerCount", slotsPerCount},
		{"tableWidth", tableWidth}, {"tableWidthBits", tableWidthBits},
		{"tailStart", kernel.ProgramWords}, {"gridStart", kernel.WorldWords},
		{"fieldCount", fieldCount}, {"packedFields", packedFields}, {"positionBits", positionBits}, {"fractionSteps", fractionSteps},
	} {
		fmt.Fprintf(&text, "const %s = %d\n", c.name, c.value)
	}
	return text.String()
}

func (v variant) source() []byte {
	own := []string{v.constants()}
	for _, name := range append([]string{"words", "page", "tables"}, sources[v.job].own...) {
		own = append(own, fileText(name))
	}
	return v.features.Kage(sources[v.job].kernel, own...)
}

func fileText(name string) string {
	text, err := files.ReadFile(name + ".kage")
	if err != nil {
		panic(err) // the names are those above
	}
	return string(text)
}

func compile(source []byte) (*ebiten.Shader, error) {
	shader, err := ebiten.NewShader(source)
	if err != nil {
		return nil, fmt.Errorf("%w: Kage: %w", backend.ErrShader, err)
	}
	return shader, nil
}

// compiled is shared by every system, and lasts as long as the process.
var compiled = struct {
	sync.Mutex
	shaders map[variant]*ebiten.Shader
}{shaders: map[variant]*ebiten.Shader{}}

// loaded is a shader, with one system's uniforms for it.
type loaded struct {
	*ebiten.Shader
	uniforms map[string]any
}

func (d *device) load(variants ...variant) error {
	for _, v := range variants {
		if d.shaders[v].Shader != nil {
			continue
		}
		shader, fresh, err := shared(v)
		if err != nil {
			return err
		}
		d.shaders[v] = loaded{shader, d.inputs.uniforms(v)}
		d.stats.Compiles++
		if fresh {
			d.warm(v)
		}
	}
	return nil
}

func shared(v variant) (shader *ebiten.Shader, fresh bool, err error) {
	compiled.Lock()
	defer compiled.Unlock()
	if shader = compiled.shaders[v]; shader != nil {
		return shader, false, nil
	}
	compiled.shaders[v], err = compile(v.source())
	return compiled.shaders[v], true, err
}

// warm draws a pixel, because the driver compiles a shader only when it is first used.
func (d *device) warm(v variant) {
	target := d.newImage(image.Pt(1, 1))
	d.quads.reset()
	d.quads.add(target.Bounds())
	world := d.inputs.world // drawing needs that of the latest step
	d.inputs = inputs{answer: [4]int32{1, 0, 1}}
	d.draw(target, d.imageOf(&d.tables.programs), &d.quads, v)
	d.inputs.world = world
	d.freeImage(target)
}
