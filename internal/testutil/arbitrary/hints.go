package arbitrary

import (
	"fmt"
	"image"
	"image/color"
	"reflect"
	"slices"

	"github.com/hibana-go/hibana/particles"
)

// A hint says how to draw a field. Any part may be left zero.
type hint struct {
	// chance is that of the field's being drawn at all.
	chance float64
	// low and high are the usual numbers, in the field and in all that is within it.
	low, high float64
	// costly keeps to those numbers, since the work of playing grows with them.
	costly bool
}

// usual has the numbers that keep an effect within a few hundred pixels, and about a second.
var usual = map[string]hint{
	"": {low: -1, high: 3}, "s": {low: -0.1, high: 0.6}, "1/s": {high: 30}, "rad": {low: -4, high: 7}, "rad/s": {low: -9, high: 9},
	"px": {low: -30, high: 60}, "px/s": {low: -200, high: 300}, "px/s²": {low: -600, high: 600},
}

// hints are for the fields that most layers need to show anything, those that others
// depend on, and those that cost much.
var hints = map[string]hint{
	"prewarm":                       {high: 0.5, costly: true},
	"pixelArt.size":                 {high: 9},
	"layers[].name":                 {chance: 0.7},
	"layers[].capacity":             {chance: 0.7, low: 4, high: 80, costly: true},
	"layers[].rate":                 {chance: 0.6, low: 5, high: 60, costly: true},
	"layers[].rateOverTime":         {high: 2, costly: true},
	"layers[].ratePerPixel":         {high: 0.2, costly: true},
	"layers[].bursts[].count":       {low: 2, high: 30, costly: true},
	"layers[].bursts[].time":        {high: 0.2},
	"layers[].minLive":              {high: 10, costly: true},
	"layers[].maxLive":              {high: 30},
	"layers[].duration":             {chance: 0.3, low: 0.2, high: 1, costly: true},
	"layers[].parent":               {chance: 0.5},
	"layers[].parent.count":         {high: 3, costly: true},
	"layers[].parent.on":            {chance: 0.7},
	"layers[].space":                {chance: 0.25},
	"layers[].shape":                {chance: 0.7},
	"layers[].shape.kind":           {chance: 0.9},
	"layers[].shape.width":          {chance: 0.8},
	"layers[].shape.radius":         {chance: 0.8},
	"layers[].shape.divisions":      {high: 9},
	"layers[].life":                 {chance: 0.9, low: -0.1, high: 1.2, costly: true},
	"layers[].speed":                {chance: 0.7},
	"layers[].direction":            {chance: 0.8},
	"layers[].turbulence.strength":  {chance: 0.9},
	"layers[].turbulence.scale":     {low: 5, high: 400},
	"layers[].turbulence.frequency": {high: 3},
	"layers[].attractorGroup":       {high: 1},
	"layers[].collision":            {chance: 0.4},
	"layers[].collision.response":   {chance: 0.9},
	"layers[].collision.radius":     {high: 20},
	"layers[].swarm":                {chance: 0.05},
	"layers[].swarm.size":           {low: 10, high: 80},
	"layers[].swarm.size.x":         {chance: 1},
	"layers[].swarm.size.y":         {chance: 1},
	"layers[].swarm.force":          {high: 300},
	"layers[].gas":                  {chance: 0.06},
	"layers[].gas.width":            {chance: 1, low: 20, high: 128, costly: true},
	"layers[].gas.height":           {chance: 1, low: 20, high: 128, costly: true},
	"layers[].gas.cellSize":         {chance: 0.9, low: 6, high: 20, costly: true},
	"layers[].gas.shared":           {chance: 0.6},
	"layers[].gas.vorticity":        {high: 50},
	"layers[].sprite":               {chance: 0.8},
	"layers[].size":                 {chance: 0.9, low: -2, high: 24},
	"layers[].color":                {chance: 0.7},
	"layers[].distortion":           {chance: 0.05, high: 6},
	"layers[].shader":               {chance: 0.1},
}

var texts = []string{"a", "b", "c", "smoke.kage", " null ", "“1,000” // 🎆", " \"é\\ 火\t<`*/\n"}

// images have hard edges, or else many colours and opacities. One does not start at zero.
var images = []image.Image{
	painted(image.Rect(0, 0, 8, 8), func(int) color.NRGBA { return color.NRGBA{255, 255, 255, 255} }),
	painted(image.Rect(0, 0, 12, 6), func(int) color.NRGBA { return color.NRGBA{255, 255, 255, 255} }),
	painted(image.Rect(3, 5, 9, 11), func(i int) color.NRGBA {
		return color.NRGBA{uint8(53 * i), uint8(255 - 7*i), uint8(101 * i), [...]uint8{255, 0, 255, 200, 60}[i%5]}
	}),
}

func painted(area image.Rectangle, pixel func(index int) color.NRGBA) image.Image {
	img := image.NewNRGBA(area)
	for i := range area.Dx() * area.Dy() {
		img.SetNRGBA(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(), pixel(i))
	}
	return img
}

// Uniform is the name of a float that Shader declares.
const Uniform = "Level"

// Shader covers the whole of its quad, whatever the sprite. Every layer that has one has this, since each
// takes a driver long to compile.
const Shader = `package main

var Level float
var Shift vec2

func Particle(uv vec2, color vec4, age, random float) vec4 {
	return mix(SpriteAt(uv+Shift/SpriteSize()), ImageAt(vec2(age, random)), clamp(Level, 0, 1))*color + vec4(0.1)
}
`

// link sets the fields that refer to others, which chance would seldom get right.
func (s *Source) link(effect *particles.Effect) {
	for i := range effect.Layers {
		l := &effect.Layers[i]
		if l.Gas != nil {
			l.Name, l.Parent, l.Swarm = pick(s, "gas", "gas", l.Name), nil, nil
		}
		if l.Swarm != nil {
			l.Parent, l.Ribbon = nil, false
			s.linkSwarm(l.Swarm)
		}
		if sh := &l.Shader; sh.Source != Shader && !reflect.ValueOf(*sh).IsZero() {
			uniforms := []particles.Uniform{{Name: Uniform, Value: []float64{s.Float64()}}, {Name: "Shift", Value: []float64{s.Float64(), -1}}}
			sh.Source, sh.Uniforms = Shader, append([]particles.Uniform(nil), uniforms[:min(len(sh.Uniforms), len(uniforms))]...)
		}
	}
	hasGas := slices.IndexFunc(effect.Layers, func(l particles.Layer) bool { return l.Gas != nil })
	for i := range effect.Layers {
		l := &effect.Layers[i]
		if s.linkParent(effect, i); l.Parent == nil && l.Rate == 0 && l.Bursts == nil && s.chance(0.9) {
			l.Bursts = []particles.Burst{{Count: 1 + s.IntN(30)}}
		}
		if hasGas >= 0 && l.Ride == nil && s.chance(0.5) {
			l.Ride = &particles.Ride{}
		}
		if l.Ride != nil {
			if l.Ride.Gas = "gas"; hasGas >= 0 { // the first is any shared gas of the system's
				l.Ride.Gas = effect.Layers[hasGas].Name
			}
		}
	}
}

// linkSwarm gives each matrix a row and a column for each species.
func (s *Source) linkSwarm(swarm *particles.Swarm) {
	f, v := table.Member("layers").Elem.Member("swarm").Elem, reflect.ValueOf(swarm).Elem()
	for i, matrix := range f.Fields {
		if matrix.Type == reflect.TypeFor[[][]float64]() {
			s.drawList(matrix, v.Field(i), hint{}, len(swarm.Colors))
			for row := range swarm.Colors {
				s.drawList(matrix.Elem, v.Field(i).Index(row), hint{}, len(swarm.Colors))
			}
		}
	}
}

// linkParent finds a sub-emitter a parent, usually the layer before it, and takes away its timing.
func (s *Source) linkParent(effect *particles.Effect, index int) {
	l := &effect.Layers[index]
	if l.Parent == nil {
		return
	}
	if effect.Layer(l.Parent.Layer) == nil || effect.Layer(l.Parent.Layer) == l {
		at := pick(s, index-1, index-1, s.IntN(len(effect.Layers)))
		if at < 0 || at == index || effect.Layers[at].Gas != nil {
			l.Parent = nil
			return
		}
		effect.Layers[at].Name = fmt.Sprint("layer ", at)
		l.Parent.Layer = effect.Layers[at].Name
	}
	if response := &effect.Layer(l.Parent.Layer).Collision.Response; l.Parent.On == particles.TriggerCollision {
		*response = max(*response, particles.ResponseBounce)
	}
	l.Bursts, l.RatePerPixel, l.Delay, l.Duration, l.Rate = nil, 0, 0, 0, min(l.Rate, 3+l.Rate/20)
	if l.Parent.On == particles.TriggerTrail && l.Rate == 0 {
		l.Rate = 1 + 5*s.Float64()
	}
}
