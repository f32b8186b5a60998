package formats

import (
	"math"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// A pixiEmitter imports any of pixi's three shapes of file, which describe one
// model: the older two in fields, and the newest in behaviors.
type pixiEmitter struct {
	*loader
	root         *document.Node
	ease         pixiEase // of every value over life
	perWave      float64
	partialWaves bool // chance leaves some of a wave out
	layer        particles.Layer

	// These wait for the rest, as behaviors come in any order.
	turned      particles.Range // radians, added to the heading that the shape gives
	heading     particles.Range
	scale       particles.Range
	unturned    bool // the sprite does not follow the heading
	followsPath bool // the sprite follows the velocity
	textures    []*document.Node
	book        particles.Flipbook
}

func (l *loader) pixi(root *document.Node) *particles.Effect {
	e := pixiEmitter{loader: l, root: root, scale: particles.Fixed(1), book: variants}
	e.ease = e.readEase(root.Get("ease"))
	e.timing()
	if root.Has("behaviors") {
		for _, behavior := range root.Get("behaviors").List(particles.MaxKeys) {
			e.behavior(behavior.Need("type"), behavior.Get("config"))
		}
	} else {
		e.fields()
	}
	e.orient()
	e.sprite()
	position := pixiPoint(root.Get("pos"))
	e.layer.Shape.Offset.X += position.X
	e.layer.Shape.Offset.Y += position.Y
	if root.Get("addAtBack").Bool() {
		e.layer.Order = particles.OrderNewestFirst
	}
	// These say when the game runs the emitter, not what it shows.
	root.Get("emit")
	root.Get("autoUpdate")
	return &particles.Effect{Layers: []particles.Layer{e.layer}}
}

// positiveOr reads a number for which pixi takes zero to mean the default.
func positiveOr(n *document.Node, fallback float64) float64 {
	if value := n.Number(); value > 0 {
		return value
	}
	return fallback
}

func (e *pixiEmitter) timing() {
	layer, count := &e.layer, e.root.Get("maxParticles")
	lifetime := e.root.Need("lifetime")
	layer.Life = orNever(particles.Between(lifetime.Need("min").Number(), lifetime.Need("max").Number()))
	interval, most := positiveOr(e.root.Need("frequency"), 1), positiveOr(count, 1000)
	if most > particles.MaxCapacity {
		count.Exceed("is %g, but the limit is %d", most, particles.MaxCapacity)
		return
	}
	chance := min(positiveOr(e.root.Get("spawnChance"), 1), 1)
	e.perWave = math.Ceil(min(positiveOr(e.root.Get("particlesPerWave"), 1), most))
	layer.Rate = e.perWave * chance / interval

	// A wave comes at once and then at each interval, until less than an interval is left.
	waves := math.Inf(1)
	if seconds := e.root.Get("emitterLifetime").Number(); seconds > 0 {
		waves = max(math.Ceil(seconds/interval-1e-9)-1, 1)
		layer.Duration = waves * interval
	}
	// Waves that are large or far apart show as waves. The rest are a stream.
	distinct := waves == 1 || interval >= 0.1 || e.perWave > 1 && interval >= 1.0/60
	if distinct && layer.Duration > 0 && waves > particles.MaxKeys {
		e.warn(WarnApproximate, e.root.Get("emitterLifetime"), "holds more than %d waves; they are now an even stream", particles.MaxKeys)
	} else if distinct && e.perWave*chance >= 1 {
		e.waves(waves, interval, chance)
	}
	e.partialWaves = chance < 1
	e.limitPopulation(count, lifetime, layer, 0, int(math.Ceil(most)))
}

// waves replaces the layer's rate with bursts.
func (e *pixiEmitter) waves(waves, interval, chance float64) {
	layer := &e.layer
	if chance < 1 {
		e.warn(WarnApproximate, e.root.Get("spawnChance"), "now thins every wave by the same number")
	}
	if layer.Rate = 0; layer.Duration == 0 {
		layer.Duration, layer.Loop, waves = interval, true, 1
	}
	for i := range int(waves) {
		layer.Bursts = append(layer.Bursts, particles.Burst{Time: float64(i) * interval, Count: int(math.Round(e.perWave * chance))})
	}
}

// fields reads the two older shapes, as pixi's upgradeConfig does.
func (e *pixiEmitter) fields() {
	root := e.root
	// The oldest shape keeps a multiplier within its value, and the next beside it.
	multiplier := func(value *document.Node, key string) float64 {
		return value.Get(key).NumberOr(root.Get(key).NumberOr(1))
	}
	if alpha := root.Get("alpha"); alpha.Present() {
		e.layer.AlphaOverLife = e.curve(alpha)
	}
	if color := root.Get("color"); color.Present() {
		e.layer.Color = e.gradient(color)
	}
	size, speed := root.Get("scale"), root.Get("speed")
	if least := multiplier(size, "minimumScaleMultiplier"); size.Present() {
		e.scale, e.layer.SizeOverLife = e.multiplied(size, least)
	}
	if least := multiplier(speed, "minimumSpeedMultiplier"); speed.Present() {
		e.layer.Speed, e.layer.SpeedOverLife = e.multiplied(speed, least)
	}
	e.unturned = root.Get("noRotation").Bool()
	if acceleration, limit := pixiPoint(root.Get("acceleration")), root.Get("maxSpeed"); acceleration != (particles.Vec2{}) {
		e.accelerate(scale(e.layer.Speed, e.layer.SpeedOverLife.At(0)), acceleration, limit, !e.unturned)
	}
	e.turned = scale(pixiRange(root.Get("startRotation"), "min", "max"), degree)
	e.spin(pixiRange(root.Get("rotationSpeed"), "min", "max"), root.Get("rotationAcceleration"))
	e.blend(root.Get("blendMode"))
	root.Get("orderedArt") // of images that only the game knows
	if extra := root.Get("extraData"); extra.Has("path") {
		e.path(extra.Get("path"))
	}
	root.Get("extraData").Skip()
	e.spawnFields()
}

func (e *pixiEmitter) behavior(name, config *document.Node) {
	layer := &e.layer
	switch document.Fold(name.Literal()) {
	case "alpha":
		layer.AlphaOverLife = e.curve(config.Need("alpha"))
	case "alphastatic":
		layer.AlphaOverLife = particles.Ramp(config.Need("alpha").Number())
	case "color":
		layer.Color = e.gradient(config.Need("color"))
	case "colorstatic":
		layer.Color = particles.Fade(pixiColor(config.Need("color")))
	case "scale":
		e.scale, layer.SizeOverLife = e.multiplied(config.Need("scale"), config.Get("minMult").NumberOr(1))
	case "scalestatic":
		e.scale = pixiRange(config, "min", "max")
	case "movepath":
		e.path(config.Get("path"))
		fallthrough
	case "movespeed":
		layer.Speed, layer.SpeedOverLife = e.multiplied(config.Need("speed"), config.Get("minMult").NumberOr(1))
	case "movespeedstatic":
		layer.Speed = pixiRange(config, "min", "max")
	case "moveacceleration":
		e.accelerate(pixiRange(config, "minStart", "maxStart"), pixiPoint(config.Get("accel")), config.Get("maxSpeed"), config.Get("rotate").Bool())
	case "rotation":
		e.turned = scale(pixiRange(config, "minStart", "maxStart"), degree)
		e.spin(pixiRange(config, "minSpeed", "maxSpeed"), config.Get("accel"))
	case "rotationstatic":
		e.turned = scale(pixiRange(config, "min", "max"), degree)
	case "norotation":
		e.unturned, layer.Rotation = true, particles.Fixed(config.Get("rotation").Number()*degree)
	case "blendmode":
		e.blend(config.Get("blendMode"))
	case "spawnpoint":
	case "spawnburst":
		e.burst(config.Get("spacing"), config.Get("start").Number(), config.Get("distance").Number())
	case "spawnshape":
		e.spawnShape(config.Need("type"), config.Need("data"))
	default:
		if !e.textureBehavior(name, config) {
			e.warn(WarnUnsupported, name, "%s is not one of pixi's own behaviors, and is left out", document.Quote(name.Text))
			config.Skip()
		}
	}
}

func (e *pixiEmitter) path(at *document.Node) {
	e.warn(WarnUnsupported, at, "is a JavaScript expression, and is left out; particles go straight")
}

func (e *pixiEmitter) accelerate(speed particles.Range, acceleration particles.Vec2, limit *document.Node, follow bool) {
	e.layer.Speed, e.layer.SpeedOverLife = speed, nil
	e.layer.Gravity = particles.Vec3{X: acceleration.X, Y: acceleration.Y}
	e.layer.MaxSpeed = positiveOr(limit, 0)
	e.followsPath = follow
}

func (e *pixiEmitter) spin(speed particles.Range, acceleration *document.Node) {
	e.layer.Spin = scale(speed, degree)
	if half := acceleration.Number() * degree / 2; half != 0 {
		life := e.layer.Life
		e.layer.RotationTo = &particles.Tween{
			To:   particles.Fixed(half * middle(life) * middle(life)),
			Ease: sample(func(t float64) float64 { return t * t }),
		}
		if varies(life) {
			e.warn(WarnApproximate, acceleration, "is exact only for a particle of average lifetime")
		}
	}
}

func (e *pixiEmitter) orient() {
	layer := &e.layer
	layer.Direction = sum(e.heading, e.turned)
	switch {
	case e.followsPath:
		layer.Align = particles.AlignVelocity
		layer.Rotation, layer.Spin, layer.RotationTo = particles.Range{}, particles.Range{}, nil
	case !e.unturned:
		layer.Align = particles.AlignDirection
	case layer.RotationTo != nil:
		layer.RotationTo.To = sum(layer.RotationTo.To, layer.Rotation)
	}
}

func (e *pixiEmitter) blend(mode *document.Node) {
	switch document.Fold(mode.Literal()) {
	case "", "normal", "normalnpm":
		return
	case "add", "addnpm":
		e.layer.Blend = particles.BlendAdditive
		return
	case "screen", "screennpm":
		e.layer.Blend = particles.BlendScreen
		return
	case "multiply":
		e.layer.Blend = particles.BlendMultiply
		return
	case "subtract":
		e.layer.Blend = particles.BlendSubtract
		return
	case "lighten", "colordodge":
		e.layer.Blend = particles.BlendScreen
	case "darken", "colorburn":
		e.layer.Blend = particles.BlendMultiply
	}
	e.warn(WarnBlend, mode, "%s is drawn as %s", document.Quote(mode.Text), e.layer.Blend)
}

func (e *pixiEmitter) textureBehavior(name, config *document.Node) (known bool) {
	switch document.Fold(name.Text) {
	case "texturesingle":
		e.textures = []*document.Node{config.Need("texture")}
	case "textureordered":
		e.warn(WarnApproximate, name, "now picks its images at random")
		fallthrough
	case "texturerandom":
		e.textures = config.Need("textures").List(particles.MaxKeys)
	case "animatedsingle":
		e.animate(config.Need("anim"))
	case "animatedrandom":
		for i, animation := range config.Need("anims").List(particles.MaxKeys) {
			if i == 0 {
				e.animate(animation)
				continue
			}
			e.warn(WarnUnsupported, animation, "is left out; every particle plays the first animation")
			animation.Skip()
		}
	default:
		return false
	}
	return true
}

func (e *pixiEmitter) animate(animation *document.Node) {
	frames := animation.Need("textures")
	e.textures = nil
	for _, frame := range frames.List(particles.MaxKeys) {
		repeats := 1
		if frame.Kind == document.Object {
			repeats, frame = max(frame.Get("count").Int(), 1), frame.Need("texture")
		}
		if repeats > particles.MaxKeys-len(e.textures) {
			frames.Exceed("comes to more than the limit of %d frames", particles.MaxKeys)
			return
		}
		for range repeats {
			e.textures = append(e.textures, frame)
		}
	}
	// A rate of -1, or "matchLife", plays the frames once over the life.
	rate, loops := animation.Get("framerate"), animation.Get("loop").Bool()
	if e.book = (particles.Flipbook{}); document.Fold(rate.Text) == "matchlife" || rate.Number() < 0 {
		return
	}
	fps := positiveOr(rate, 60)
	if loops || e.layer.Life.Max*fps <= float64(len(e.textures)) {
		e.book.FPS = fps
		return
	}
	e.warn(WarnApproximate, rate, "would stop on the last frame; the frames now play once over the whole life")
}

// missingTextureWidth is the pixels that a scale of 1 stands for with no image.
const missingTextureWidth = 64

func (e *pixiEmitter) sprite() {
	e.useAtlases = true
	frames, replaced := e.sprites(e.root, e.textures)
	if replaced {
		e.book = variants
	} else if len(e.textures) == 0 {
		e.warn(WarnImage, e.root, "names no image, so the default dot is used, %d pixels wide at a scale of 1", missingTextureWidth)
	}
	width := e.setFrames(e.root, &e.layer, frames, e.book, keepSize)
	if width == 0 {
		width = missingTextureWidth
	}
	e.layer.Size = orNever(scale(e.scale, float64(width)))
}
