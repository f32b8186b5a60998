// Package particles describes effects as plain data, and holds the pool that
// their particles live in. It needs neither Ebitengine nor cgo; package
// emitters plays what is described here.
//
// Units are pixels, seconds and radians. x points right, y points down and z
// points at the viewer, so a positive angle turns clockwise on screen.
//
// Effects are safe to read from any number of goroutines. A [Pool] belongs to
// the goroutine that updates its system.
package particles

import "image"

// An Effect is one or more layers of particles that play together. A system
// copies an effect when it plays it, so the value may be changed and played
// again. Images are the exception: a system reads an image's pixels once, and
// again only after its Release.
type Effect struct {
	// Name labels the effect in errors and tools. It may be empty.
	Name string `json:"name,omitzero" group:"effect"`
	// Prewarm is how many seconds the effect has already been running when it
	// starts. One that would take seconds to compute is taken in longer steps.
	Prewarm float64 `json:"prewarm,omitzero" group:"effect" unit:"s" min:"0"`
	// PixelArt draws the effect as whole pixels. Nil leaves that to the system that plays it.
	PixelArt *PixelArt `json:"pixelArt,omitzero" group:"effect"`
	// Immediate has bursts, and the particles that a game emits, born at the end of
	// their update, so that the first drawing shows the very start of their lives: a
	// life of 4/60 s is seen for four ticks. The opening bursts and the game's own are
	// then born even while the emitter's time stands still, and wait there.
	Immediate bool `json:"immediate,omitzero" group:"effect"`
	// Layers are drawn in order, so the last is on top. There are from 1 to
	// [MaxLayers].
	Layers []Layer `json:"layers" items:"64"`
}

// Layer returns the first layer with a name, to change, or nil if there is none.
func (e *Effect) Layer(name string) *Layer {
	for i := 0; e != nil && i < len(e.Layers); i++ {
		if e.Layers[i].Name == name {
			return &e.Layers[i]
		}
	}
	return nil
}

// A Layer is one kind of particle: when and where it is born, how it moves and
// how it looks. Every field may be left zero, and most layers need only ten, which come
// first: Rate or Bursts, Life, Shape, Speed, Direction, Gravity, Size, Color and Sprite.
//
//	fountain := particles.Layer{
//		Rate:      200,
//		Life:      particles.Between(1, 1.5),
//		Speed:     particles.Between(250, 300),
//		Direction: particles.Around(-math.Pi/2, 0.2),
//		Gravity:   particles.Vec3{Y: 400},
//		Size:      particles.Fixed(6),
//		Color:     particles.Fade(particles.Hex(0x80c0ff, 1), particles.Hex(0x2050ff, 0)),
//	}
//
// The rest follow by subject. Blend, SizeOverLife and Drag are the next to try.
type Layer struct {
	// Name identifies the layer to a [Parent]. It may be empty.
	Name string `json:"name,omitzero" group:"layer"`

	// ---- The ten common fields ----

	// Rate is births a second.
	Rate float64 `json:"rate,omitzero" group:"emission" unit:"1/s" min:"0"`
	// Bursts are births at set moments.
	Bursts []Burst `json:"bursts,omitzero" group:"emission"`
	// Life is in seconds, up to [MaxLife]; a particle that draws a life of
	// zero or less is never seen. Zero means 1 s. If Speed and Direction are
	// zero as well, particles drift off in all directions at 20 to 60 px/s.
	Life Range `json:"life,omitzero" group:"birth" unit:"s" min:"0" max:"3600" default:"1"`
	// Shape is where particles are born. The zero shape is a point.
	Shape Shape `json:"shape,omitzero" group:"shape"`
	// Speed at birth is in px/s.
	Speed Range `json:"speed,omitzero" group:"birth" unit:"px/s"`
	// Direction of travel at birth is in radians: 0 is right, -π/2 is up.
	Direction Range `json:"direction,omitzero" group:"birth" unit:"rad"`
	// Gravity is in px/s², in the axes of the layer's space: a world-space
	// emitter does not turn or mirror it.
	Gravity Vec3 `json:"gravity,omitzero" group:"motion" unit:"px/s²"`
	// Size is the sprite's width in pixels. Zero means 16, unless SizeTo is set.
	Size Range `json:"size,omitzero" group:"size" unit:"px" min:"0" default:"16"`
	// Color over life multiplies the sprite. Empty is white.
	Color Gradient `json:"color,omitzero" group:"color"`
	// Sprite is any image or sub-image, an *ebiten.Image included, up to
	// [MaxImageSide] pixels a side. Nil is a soft white dot, and [image.White], like any
	// uniform image, is a solid square.
	Sprite image.Image `json:"-" group:"sprite"`

	// ---- Timing ----

	// Delay is the seconds before the layer starts.
	Delay float64 `json:"delay,omitzero" group:"emission" unit:"s" min:"0"`
	// Duration is the seconds that the layer emits for. Zero is for ever if
	// there is a rate or a MinLive, and otherwise until the last burst.
	Duration float64 `json:"duration,omitzero" group:"emission" unit:"s" min:"0"`
	// Loop starts the layer again after each Duration, which it needs.
	Loop bool `json:"loop,omitzero" group:"emission"`
	// RateOverTime multiplies Rate across Duration, which it needs.
	RateOverTime Curve `json:"rateOverTime,omitzero" group:"emission" min:"0"`
	// RatePerPixel is births for each pixel that the emitter travels.
	RatePerPixel float64 `json:"ratePerPixel,omitzero" group:"emission" unit:"1/px" min:"0"`
	// MinLive is the fewest particles alive while the layer emits: more are born
	// at once to make it up. An emitter's intensity scales it.
	MinLive int `json:"minLive,omitzero" group:"emission"`
	// MaxLive is the most particles alive: further births are left out until some
	// die, where Capacity would replace the oldest. Zero is no limit. [Pool.Emit] is
	// never refused by it. For this and for MinLive, a particle that a collision or
	// an attractor ends early still counts until its life would have run out.
	MaxLive int `json:"maxLive,omitzero" group:"emission"`
	// Capacity is how many particles the layer's pool holds, up to
	// [MaxCapacity]. One that is given is fixed: past it, a birth replaces the
	// oldest particle. Zero derives one from the rate, the bursts and the longest
	// life, which grows if the emitter's births need more. A layer with a Parent
	// leaves it zero.
	Capacity int `json:"capacity,omitzero" group:"layer"`
	// Parent makes this a sub-emitter: its particles are born from those of
	// another layer. Nil means they are born from the emitter.
	Parent *Parent `json:"parent,omitzero" group:"emission"`

	// ---- Birth ----

	// Space says whether particles follow the emitter after birth.
	Space Space `json:"space,omitzero" group:"birth"`
	// Weather keeps the layer all over the system's view, wherever that goes, while its
	// particles stay fixed to the world. They are born anywhere in the view, and not in
	// Shape. If they collide, they are kept from under roofs. With no view it does nothing.
	Weather bool `json:"weather,omitzero" group:"birth"`
	// InheritVelocity is the fraction, usually 0 to 1, of the emitter's or the
	// parent particle's velocity, as it is seen to move, that a newborn takes.
	InheritVelocity float64 `json:"inheritVelocity,omitzero" group:"birth"`
	// Z at birth is in pixels toward the viewer.
	Z Range `json:"z,omitzero" group:"birth" unit:"px"`
	// ZSpeed at birth is in px/s toward the viewer.
	ZSpeed Range `json:"zSpeed,omitzero" group:"birth" unit:"px/s"`
	// LifeOverTime multiplies Life, by 0 to 1, across Duration, which it needs. So it
	// shortens the lives of particles by when they are born.
	LifeOverTime Curve `json:"lifeOverTime,omitzero" group:"birth" min:"0" max:"1"`
	// StartAge is the age at birth, in seconds: a particle appears where it would be, and as it
	// would look, that far into its life. Below zero is zero.
	StartAge Range `json:"startAge,omitzero" group:"birth" unit:"s" min:"0" max:"3600"`
	// EndRadius replaces Speed and Direction: each particle heads straight
	// toward or away from the emitter, so as to be this many pixels from it at
	// death. Nil means Speed and Direction apply.
	EndRadius *Range `json:"endRadius,omitzero" group:"birth" unit:"px"`

	// ---- Motion ----

	// Drag is in 1/s: speed falls by a factor of e every 1/Drag seconds.
	Drag float64 `json:"drag,omitzero" group:"motion" unit:"1/s" min:"0"`
	// Wind is in 1/s: how fast particles take on the velocity of the air. Like
	// Drag, it slows them when the air is still.
	Wind float64 `json:"wind,omitzero" group:"motion" unit:"1/s" min:"0"`
	// Turbulence stirs the particles. The zero value does not.
	Turbulence Turbulence `json:"turbulence,omitzero" group:"motion"`
	// Attraction multiplies the pull of the system's attractors. At zero they
	// neither pull nor absorb this layer.
	Attraction float64 `json:"attraction,omitzero" group:"motion"`
	// AttractorGroup selects the attractors with the same [Attractor.Group].
	AttractorGroup int `json:"attractorGroup,omitzero" group:"motion"`
	// Radial is acceleration away from the emitter, in px/s².
	Radial Range `json:"radial,omitzero" group:"motion" unit:"px/s²"`
	// Tangential is acceleration clockwise round the emitter, in px/s². A
	// mirrored emitter reverses it.
	Tangential Range `json:"tangential,omitzero" group:"motion" unit:"px/s²"`
	// Orbit carries particles clockwise round the emitter, in rad/s. A mirrored
	// emitter reverses it.
	Orbit Range `json:"orbit,omitzero" group:"motion" unit:"rad/s"`
	// SpeedOverLife multiplies how far velocity carries a particle.
	SpeedOverLife Curve `json:"speedOverLife,omitzero" group:"motion"`
	// DirectionTo steers a particle from its Direction to another. Nil does not.
	// A mirrored emitter reverses the turn.
	DirectionTo *Tween `json:"directionTo,omitzero" group:"motion" unit:"rad"`
	// Drift is added to the motion, and no force acts on it. It is in the same
	// axes as Gravity.
	Drift Drift `json:"drift,omitzero" group:"motion"`
	// MaxSpeed limits velocity, in px/s. Zero is no limit.
	MaxSpeed float64 `json:"maxSpeed,omitzero" group:"motion" unit:"px/s" min:"0"`
	// Ride has a gas carry the particles along. Nil does not.
	Ride *Ride `json:"ride,omitzero" group:"motion"`

	// ---- Collisions and events ----

	// Collision says what happens at the system's colliders and ground.
	Collision Collision `json:"collision,omitzero" group:"collision"`
	// Report tells the game how particles end. Impacts are reported by [Collision.Report].
	Report Report `json:"report,omitzero" group:"collision"`

	// ---- Size and rotation ----

	// SizeOverLife multiplies width and height.
	SizeOverLife Curve `json:"sizeOverLife,omitzero" group:"size"`
	// SizeTo takes a particle from its Size to another. Nil does not.
	SizeTo *Tween `json:"sizeTo,omitzero" group:"size" unit:"px"`
	// ClampSize takes a Size or a SizeTo that is picked below zero as zero, as cocos2d
	// and Starling do, so that the particle grows from birth, or shrinks until death.
	// Without it, the particle is hidden for as long as its size is below zero.
	ClampSize bool `json:"clampSize,omitzero" group:"size"`
	// Aspect is height over width. Zero is that of one frame of Sprite.
	Aspect float64 `json:"aspect,omitzero" group:"size" min:"0"`
	// AspectOverLife multiplies the height alone.
	AspectOverLife Curve `json:"aspectOverLife,omitzero" group:"size"`
	// Rotation at birth is in radians, added to what Align gives.
	Rotation Range `json:"rotation,omitzero" group:"rotation" unit:"rad"`
	// RotationTo takes a particle from its Rotation to another. Nil does not.
	RotationTo *Tween `json:"rotationTo,omitzero" group:"rotation" unit:"rad"`
	// Spin is in rad/s.
	Spin Range `json:"spin,omitzero" group:"rotation" unit:"rad/s"`
	// Align is what the sprite's x axis follows.
	Align Align `json:"align,omitzero" group:"rotation"`

	// ---- Colour ----

	// Blend is how particles combine with what is behind them.
	Blend Blend `json:"blend,omitzero" group:"color"`
	// AlphaOverLife multiplies the colour's alpha.
	AlphaOverLife Curve `json:"alphaOverLife,omitzero" group:"color"`
	// AltColor gives each particle its own blend between Color and this. Empty
	// means all follow Color.
	AltColor Gradient `json:"altColor,omitzero" group:"color"`
	// StartJitter is the most that each channel differs from the gradient at
	// birth, either way. It gives way to EndJitter over life.
	StartJitter Color `json:"startJitter,omitzero" group:"color"`
	// EndJitter is the same at death, drawn independently.
	EndJitter Color `json:"endJitter,omitzero" group:"color"`
	// ClampJitter cuts each jitter short where it would take a channel of Color's
	// first or last colour below 0 or above 1, as cocos2d does.
	ClampJitter bool `json:"clampJitter,omitzero" group:"color"`
	// AdditiveOverLife replaces Blend with a mix: 1 is additive and 0 is alpha,
	// so that flame can turn to soot.
	AdditiveOverLife Curve `json:"additiveOverLife,omitzero" group:"color"`

	// ---- Drawing ----

	// Filter is how Sprite is enlarged and shrunk.
	Filter Filter `json:"filter,omitzero" group:"sprite"`
	// Flipbook cuts Sprite into frames. The zero value is one frame.
	Flipbook Flipbook `json:"flipbook,omitzero" group:"sprite"`
	// Stretch draws each particle as a streak back over this many seconds of
	// its travel; 1/60 joins one tick to the next. It overrides Align and all
	// rotation.
	Stretch float64 `json:"stretch,omitzero" group:"drawing" unit:"s" min:"0" max:"3600"`
	// Ribbon joins each particle to the next born, in a strip as wide as their
	// Size. The sprite's x axis runs along it, from birth to death.
	Ribbon bool `json:"ribbon,omitzero" group:"drawing"`
	// Order is which particles of the layer are drawn on top.
	Order Order `json:"order,omitzero" group:"drawing"`
	// ZLift draws a particle this many pixels up the screen for each pixel of its z, so
	// that in a top-down game it is seen to rise and land. 1 is usual.
	ZLift float64 `json:"zLift,omitzero" group:"drawing" min:"0" max:"16"`
	// Softness is the pixels of z over which a particle fades as it nears the
	// system's depth image or ground, behind which it is hidden. At zero the
	// layer ignores both.
	Softness float64 `json:"softness,omitzero" group:"drawing" unit:"px" min:"0"`
	// Distortion makes the layer a heat haze, which draws no colour and shifts
	// what is behind it by up to this many pixels. Red and green in Sprite give
	// the shift in x and y, with half meaning none; a nil Sprite is a ripple.
	Distortion float64 `json:"distortion,omitzero" group:"drawing" unit:"px" min:"0" max:"256"`
	// Shader paints the layer's pixels with the game's own code. The zero value does not.
	Shader Shader `json:"shader,omitzero" group:"shader"`

	// ---- Light ----

	// Glow is how much the layer blooms: its particles' colours are summed, blurred and
	// laid over the drawing, times this. Flames want about 0.3, and a lone spark,
	// which has little area, about 20.
	Glow float64 `json:"glow,omitzero" group:"light" min:"0" max:"100"`
	// Light is how strongly the layer lights the scene, in a drawing that has lighting.
	// The light has the particles' colours, and grows with their area, so a campfire
	// wants about 0.3 and a candle about 10.
	Light float64 `json:"light,omitzero" group:"light" min:"0" max:"100"`
	// Lit multiplies the layer's colours by the light that falls on it, in a drawing
	// that has lighting. Other layers shine by themselves.
	Lit bool `json:"lit,omitzero" group:"light"`

	// ---- Simulations that take the place of ordinary particles ----

	// Gas makes the layer simulated fire and smoke, which its births feed. Nil
	// means ordinary particles.
	Gas *Gas `json:"gas,omitzero" group:"gas"`
	// Swarm makes the layer Particle Life: immortal particles that only their
	// neighbours move. Nil means ordinary particles.
	Swarm *Swarm `json:"swarm,omitzero" group:"swarm"`
}

// A Burst is a number of births at one moment.
type Burst struct {
	// Time is in seconds after the layer starts, and within its Duration if it
	// has one.
	Time float64 `json:"time,omitzero" unit:"s" min:"0"`
	// Count is the number of births.
	Count int `json:"count"`
}

// A Parent ties a sub-emitter to the layer whose particles give birth to it.
// The sub-emitter has no timing of its own and shares its parent's Space.
type Parent struct {
	// Layer is the Name of the parent layer. Chains are up to [MaxGenerations]
	// layers long.
	Layer string `json:"layer"`
	// On is what causes births.
	On Trigger `json:"on,omitzero"`
	// Count is the births at each death or collision. Zero means 1.
	Count int `json:"count,omitzero" default:"1"`
	// InheritColor tints newborns with the parent particle's red, green and blue.
	InheritColor bool `json:"inheritColor,omitzero"`
}

// A Shape is a region that particles are born in, in the emitter's own axes.
type Shape struct {
	// Kind selects which of the other fields apply.
	Kind ShapeKind `json:"kind,omitzero"`
	// Offset moves the shape's centre from the emitter, in pixels.
	Offset Vec2 `json:"offset,omitzero" unit:"px"`
	// Scatter is the most that each birth is moved at random from its place in the
	// shape, either way along each of the emitter's axes, in pixels. On a path, X is
	// along it and Y across, and an Even ribbon is bent like lightning between its ends.
	Scatter Vec2 `json:"scatter,omitzero" unit:"px" min:"0"`
	// Rotation turns the shape about its centre, in radians.
	Rotation float64 `json:"rotation,omitzero" unit:"rad"`
	// Width is a line's length, or a rectangle's or image's width, in pixels.
	// For an image, zero is its own. It is also the length of a path that is not set.
	Width float64 `json:"width,omitzero" unit:"px" min:"0"`
	// Height is a rectangle's or image's height, in pixels. For an image, zero
	// keeps its proportions.
	Height float64 `json:"height,omitzero" unit:"px" min:"0"`
	// Radius is the outer radius of a disc, ring or cone, in pixels.
	Radius float64 `json:"radius,omitzero" unit:"px" min:"0"`
	// InnerRadius is the hole in a disc or cone, in pixels.
	InnerRadius float64 `json:"innerRadius,omitzero" unit:"px" min:"0"`
	// Aspect squashes a disc, ring or cone: height over width. Zero means 1.
	Aspect float64 `json:"aspect,omitzero" min:"0" default:"1"`
	// Arc is the whole angle that a disc, ring or cone covers, centred on its x
	// axis, in radians. Zero is a full turn, or π/3 for a cone.
	Arc float64 `json:"arc,omitzero" unit:"rad" min:"0" max:"6.2832" default:"6.283185307179586"`
	// Even spreads each burst evenly over the whole shape, whatever its count, so that
	// one on an Outward ring is a star with no gaps. So are a parent's children, and the
	// births that make up MinLive. A rate covers the shape evenly over time. On a
	// ribbon, each burst is a ribbon of its own, from one end of the shape to the other.
	Even bool `json:"even,omitzero"`
	// Divisions cuts the Arc of a disc, ring or cone, the Width of a line or rectangle,
	// or a path into equal parts, and puts births in the middle of each in turn. A rate
	// on an Outward ring then makes a spiral. It overrides the spacing of Even. Zero does not.
	Divisions int `json:"divisions,omitzero"`
	// Clustered spreads births evenly by radius, not by area, which crowds the
	// centre of a disc or cone.
	Clustered bool `json:"clustered,omitzero"`
	// Outward measures Direction from the line out of the shape's centre, so
	// that 0 is straight out. A cone always does. On a path, 0 is to its left.
	Outward bool `json:"outward,omitzero"`
	// Image gives [ShapeImage] its pixels, up to [MaxImageSide] a side.
	Image image.Image `json:"-"`
	// Tinted gives each particle the colour of the pixel it is born on.
	Tinted bool `json:"tinted,omitzero"`
	// EachPixel counts the layer's rates and bursts in whole images, so that a burst
	// of 1 is one particle in the middle of every pixel. A rate takes them row by
	// row. The image has up to [MaxShapePixels] that are at least half opaque.
	EachPixel bool `json:"eachPixel,omitzero"`
}

// A Flipbook plays a sheet of equal frames, read row by row.
type Flipbook struct {
	// Columns is the frames across the sheet. Zero means 1.
	Columns int `json:"columns,omitzero" default:"1"`
	// Rows is the frames down the sheet. Zero means 1.
	Rows int `json:"rows,omitzero" default:"1"`
	// Frames is how many are used. Zero means all.
	Frames int `json:"frames,omitzero"`
	// FPS loops the sheet at this many frames a second. Zero plays it once
	// over the particle's life.
	FPS float64 `json:"fps,omitzero" unit:"1/s" min:"0" max:"1000"`
	// RandomStart starts each particle on a frame of its own, and wraps round.
	RandomStart bool `json:"randomStart,omitzero"`
	// ChosenStart starts each particle that the game emits on its [Particle.Frame],
	// and wraps round. The sheet has up to 1,024 frames.
	ChosenStart bool `json:"chosenStart,omitzero"`
	// Hold keeps each particle on its first frame: with RandomStart or ChosenStart,
	// the sheet is a set of variants.
	Hold bool `json:"hold,omitzero"`
	// CrossFade blends each frame into the next.
	CrossFade bool `json:"crossFade,omitzero"`
	// Motion is an opaque sheet of motion vectors with the same columns and
	// rows. Red and green say how far each pixel moves in x and y by the next
	// frame, with 128 meaning not at all. It implies CrossFade. Nil is no warp.
	Motion image.Image `json:"-"`
	// MotionScale is the movement that a channel of 255 stands for, as a fraction
	// of a frame's side. Zero means 0.25.
	MotionScale float64 `json:"motionScale,omitzero" min:"0" max:"1" default:"0.25"`
}

// Turbulence carries particles along a swirling field that neither gathers nor
// thins them. Layers with the same Scale and Frequency share one field, across
// all emitters.
type Turbulence struct {
	// Strength is the field's top speed, in px/s.
	Strength float64 `json:"strength,omitzero" unit:"px/s" min:"0"`
	// Scale is the size of an eddy, in pixels. Zero means 100.
	Scale float64 `json:"scale,omitzero" unit:"px" min:"0.001" default:"100"`
	// Frequency is how often the field renews itself, in 1/s. Zero means 0.5.
	Frequency float64 `json:"frequency,omitzero" unit:"1/s" min:"0" max:"1000" default:"0.5"`
	// OverLife multiplies Strength.
	OverLife Curve `json:"overLife,omitzero"`
}

// Drift is a velocity of each particle's own, such as the sway of a snowflake.
type Drift struct {
	// X is in px/s.
	X Range `json:"x,omitzero" unit:"px/s"`
	// Y is in px/s.
	Y Range `json:"y,omitzero" unit:"px/s"`
	// XOverLife multiplies X.
	XOverLife Curve `json:"xOverLife,omitzero"`
	// YOverLife multiplies Y.
	YOverLife Curve `json:"yOverLife,omitzero"`
}

// Collision says how a layer's particles meet colliders, tiles and the ground.
type Collision struct {
	// Response is what a particle does on contact. The zero value passes through.
	Response Response `json:"response,omitzero"`
	// Restitution is the fraction of speed into the surface that a bounce gives
	// back, from 0 to 1.
	Restitution float64 `json:"restitution,omitzero" min:"0" max:"1"`
	// Friction is the coefficient of sliding friction: 0 is ice, and at 1 a
	// particle rests on a 45° slope.
	Friction float64 `json:"friction,omitzero" min:"0"`
	// Radius is how far a particle's centre keeps from colliders and tiles, in pixels:
	// half its Size rests a sprite on the floor. It is scaled as Size is by the emitter.
	// Zero is a point.
	Radius float64 `json:"radius,omitzero" unit:"px" min:"0" max:"256"`
	// Mask has a bit for each of the [Collider.Tags] that particles meet, of the lowest 29.
	// Zero meets everything, and whatever has no tags is always met.
	Mask uint64 `json:"mask,omitzero" max:"536870911"`
	// Report sends each impact to the game as a [Hit].
	Report bool `json:"report,omitzero"`
}
