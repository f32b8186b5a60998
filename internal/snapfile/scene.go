// Package snapfile is what a scene's snapshot holds, and how each version stores
// it. Its types are the file format: a json tag or a record is never changed, and
// a new key's zero value means what files without it meant.
package snapfile

import (
	"image"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Scene is the JSON header, with the body's contents hung on its pools and images.
type Scene struct {
	Seed uint64 `json:"seed,string"`
	// Serial counts the nodes made and added. Default seeds come from it.
	Serial  uint64      `json:"serial"`
	Choice  Choice      `json:"choice,omitzero"`
	World   World       `json:"world"`
	Events  Events      `json:"events,omitzero"`
	Retired Counts      `json:"retired,omitzero"`
	Images  List[Image] `json:"images,omitempty"`
	Effects effectList  `json:"effects,omitempty"`
	// PixelArt is the system's, or nil.
	PixelArt *particles.PixelArt `json:"pixelArt,omitzero"`
	// Nodes starts with the root, and has parents before their children.
	Nodes List[Node] `json:"nodes"`
	// Pools has one for each layer of each emitter, in the order of Nodes.
	Pools List[Pool] `json:"pools,omitempty"`
	// BoundsLayout identifies the meaning of the pools' Bounds, which alone may
	// change from release to release. Those of another layout are ignored.
	BoundsLayout uint32 `json:"boundsLayout,omitzero"`
	// Sections are the body's, in order. Version 2 has none.
	Sections List[Section] `json:"sections,omitempty"`

	v2Header []byte // as it was read, if that was from version 2
	packed   []byte // the images section, between ReadBody and Finish
}

// Choice is the part of the choice of backend that depends on the past.
type Choice struct {
	Heavy    bool    `json:"heavy,omitzero"`
	LightFor float64 `json:"lightFor,omitzero"` // seconds
	Called   bool    `json:"called,omitzero"`
	Delay    float64 `json:"delay,omitzero"` // seconds
	// Device names the GPU that the rest was timed on. No other takes it.
	Device string `json:"device,omitzero"`
	// Tiled is the rasteriser of a backend that has two, and otherwise nil.
	Tiled *bool `json:"tiled,omitzero"`
	// Blended says that such a backend also blends in a compute shader.
	Blended bool `json:"blended,omitzero"`
	// RouteCosts are the measured costs of the ways to draw.
	RouteCosts []float64 `json:"routeCosts,omitempty"`
}

// World is what all pools share.
type World struct {
	Clock      float64               `json:"clock"` // seconds
	GustTime   float64               `json:"gustTime"`
	Wind       particles.Wind        `json:"wind,omitzero"`
	Attractors []particles.Attractor `json:"attractors,omitempty"`
	Ground     *float64              `json:"ground,omitzero"` // z, or nil for none
	// Colliders are the latest tick's, from which the next measures their motion.
	Colliders []Collider `json:"colliders,omitempty"`
	// Stale says that they are from an earlier tick, and serve only for drawing.
	Stale bool  `json:"collidersStale,omitzero"`
	View  *View `json:"view,omitzero"`
}

// Collider is a particles.Collider.
type Collider struct {
	ID     int              `json:"id"`
	Points []particles.Vec2 `json:"points"`
	Radius float64          `json:"radius,omitzero"`
	Tags   uint64           `json:"tags,omitzero,string"`
}

// View is the part of the world that weather fills, and its size at the latest tick.
// Min is above Max if the game has since taken the view away.
type View struct {
	Min      particles.Vec2 `json:"min"`
	Max      particles.Vec2 `json:"max"`
	LastSize particles.Vec2 `json:"lastSize,omitzero"`
}

// Events are the hits that the latest update gave the game, and those that the next will.
type Events struct {
	Given   List[Hit] `json:"given,omitzero"`
	Pending List[Hit] `json:"pending,omitzero"`
	Lost    int64     `json:"lost,omitzero"`
}

// Hit is an impact. Node is its emitter's index, or 0 if that is gone.
type Hit struct {
	particles.Hit
	Node int `json:"node,omitzero"`
}

// Counts says what has become of births.
type Counts struct {
	Emitted     int64 `json:"emitted,omitzero"`
	Dropped     int64 `json:"dropped,omitzero"`
	Overwritten int64 `json:"overwritten,omitzero"`
}

// Image is premultiplied RGBA8.
type Image struct {
	Width  int         `json:"width"`
	Height int         `json:"height"`
	Pixels *image.RGBA `json:"-"`
}

// Effect is a particles.Effect whose images are in the scene's list.
type Effect struct {
	Name    string      `json:"name,omitzero"`
	Prewarm float64     `json:"prewarm,omitzero"`
	Layers  List[Layer] `json:"layers"`

	PixelArt  *particles.PixelArt `json:"pixelArt,omitzero"`
	Immediate bool                `json:"immediate,omitzero"`
}

// Layer numbers its images from 1. Zero is none.
type Layer struct {
	particles.Layer
	SpriteImage int `json:"spriteImage,omitzero"`
	MotionImage int `json:"motionImage,omitzero"`
	ShapeImage  int `json:"shapeImage,omitzero"`
	ShaderImage int `json:"shaderImage,omitzero"`
}

// ImageNumber returns the key that numbers an image field, or nil if the file has
// none for that path.
func (l *Layer) ImageNumber(path string) *int {
	switch path {
	case "sprite":
		return &l.SpriteImage
	case "flipbook.motion":
		return &l.MotionImage
	case "shape.image":
		return &l.ShapeImage
	case "shader.image":
		return &l.ShaderImage
	}
	return nil
}

// Kinds of node.
const (
	KindContainer = "container"
	KindEmitter   = "emitter"
	KindSprite    = "sprite"
)

// Node is one node of the tree.
type Node struct {
	Kind   string `json:"kind"`
	Name   string `json:"name,omitzero"`
	Parent int    `json:"parent"` // an earlier node's index, or -1 for the root
	// Serial orders stepping, and Added orders drawing among equals.
	Serial    uint64          `json:"serial"`
	Added     uint64          `json:"added"`
	Position  particles.Vec2  `json:"position,omitzero"`
	Rotation  float64         `json:"rotation,omitzero"`
	Scale     particles.Vec2  `json:"scale"`
	Tint      particles.Color `json:"tint"`
	Recolor   particles.Color `json:"recolor,omitzero"`
	TimeScale float64         `json:"timeScale"`
	Order     int             `json:"order,omitzero"`
	Hidden    bool            `json:"hidden,omitzero"`
	Paused    bool            `json:"paused,omitzero"`
	Emitter   *Emitter        `json:"emitter,omitzero"`
}

// Emitter is where an emitter is in its effect. Times are in seconds.
type Emitter struct {
	Effect    int     `json:"effect"` // index
	Seed      uint64  `json:"seed,string"`
	Clock     float64 `json:"clock"`
	Emitting  bool    `json:"emitting,omitzero"`
	Intensity float64 `json:"intensity"`
	Burst     int     `json:"burst,omitzero"`
	Prewarm   float64 `json:"prewarm,omitzero"`
	// Transform is a, b, c, d, x and y at the last step.
	Transform  [6]float64 `json:"transform"`
	Continuous bool       `json:"continuous,omitzero"`
	// Velocity is the emitter's as it came to Transform, in px/s. Resuming says that the
	// next births take it, but are not spread from there.
	Velocity particles.Vec2 `json:"velocity,omitzero"`
	Resuming bool           `json:"resuming,omitzero"`

	// Uniforms are those that the game has set.
	Uniforms []particles.Uniform `json:"uniforms,omitzero"`

	Strand    int32   `json:"strand,omitzero"`
	LastStep  float64 `json:"lastStep,omitzero"`
	WorldTime float64 `json:"worldTime,omitzero"`
	Yaw       float64 `json:"yaw,omitzero"`
	Pitch     float64 `json:"pitch,omitzero"`
	OneShot   bool    `json:"oneShot,omitzero"`
	Announced bool    `json:"announced,omitzero"`
	Active    bool    `json:"active,omitzero"`

	// Began is the world's clock when the emitter was made. TimeShift is the seconds that
	// a seek has put its turbulence ahead of that clock.
	Began     float64 `json:"began,omitzero"`
	TimeShift float64 `json:"timeShift,omitzero"`
	// Path is what the game has set for shapes that are paths.
	Path []particles.Vec2 `json:"path,omitzero"`

	Variation particles.Variation `json:"variation,omitzero"`
	Attractor particles.Attractor `json:"attractor,omitzero"`
	// Bursts are those that the game has placed since the last step.
	Bursts List[Burst] `json:"bursts,omitempty"`
}

// Pool is one layer's ring. Its window of Count slots is kept oldest first.
type Pool struct {
	// Capacity is not in a version 2 file, and Check fills it in. A sub-emitter's is
	// its parent's times its children per parent.
	Capacity   int      `json:"capacity,omitzero"`
	Count      int      `json:"count"`
	Birth      uint32   `json:"birth,omitzero"`
	Clock      float64  `json:"clock,omitzero"`
	LastExpiry float64  `json:"lastExpiry,omitzero"`
	Cohorts    []Cohort `json:"cohorts,omitempty"`
	Counts
	Origin   particles.Vec2 `json:"origin,omitzero"`
	Fraction float64        `json:"fraction,omitzero"`
	// BurstFraction is what rounding scaled bursts has left over.
	BurstFraction float64 `json:"burstFraction,omitzero"`
	// Interrupted says that births are switched off, and Breaks counts the gaps that
	// this has made in a ribbon.
	Interrupted bool  `json:"interrupted,omitzero"`
	Breaks      int32 `json:"breaks,omitzero"`
	// Staging is the size of the staging array, and Waiting the births in it.
	Staging int `json:"staging,omitzero"`
	Waiting int `json:"waiting,omitzero"`
	// Strand labels the ribbon that the game's particles go on with.
	Strand int32 `json:"strand,omitzero"`
	// UserDataRuns is the length of UserData.
	UserDataRuns int `json:"userDataRuns,omitzero"`
	// BoundsWords is the length of Bounds.
	BoundsWords int `json:"boundsWords,omitzero"`
	// Gas is the one that the layer owns. GasLeft is the seconds until its latest puff clears.
	Gas     *Gas    `json:"gas,omitzero"`
	GasLeft float64 `json:"gasLeft,omitzero"`

	Slots    []kernel.Slot   `json:"-"`
	Traits   []kernel.Traits `json:"-"`
	Staged   []kernel.Staged `json:"-"`
	Bounds   []float64       `json:"-"`
	UserData []UserDataRun   `json:"-"`
}

// Cohort is a number of births, when the first expires, and the seconds between them.
type Cohort [3]float64

// Particles counts the slots in use, staged ones included.
func (s *Scene) Particles() (count int64) {
	for i := range s.Pools {
		count += int64(s.Pools[i].Count) + int64(s.Pools[i].Waiting)
	}
	return count
}

// image returns the image with a number, or nil for zero. Until the body has been
// read, it has a size but no pixels.
func (s *Scene) image(number int) image.Image {
	if number == 0 {
		return nil
	}
	img := s.Images[number-1]
	if img.Pixels == nil {
		return image.Rect(0, 0, img.Width, img.Height)
	}
	return img.Pixels
}

// Playable returns an effect whose images are those that numbered gives.
func (s *Scene) Playable(effect int, numbered func(number int) image.Image) *particles.Effect {
	saved := &s.Effects[effect]
	playable := &particles.Effect{Name: saved.Name, Prewarm: saved.Prewarm, PixelArt: saved.PixelArt, Immediate: saved.Immediate}
	for _, l := range saved.Layers {
		for path, img := range fields.Images(&l.Layer) {
			*img = numbered(*l.ImageNumber(path))
		}
		playable.Layers = append(playable.Layers, l.Layer)
	}
	return playable
}

// Handle is the shape of the public scene type.
type Handle struct{ scene *Scene }

// NewHandle wraps a scene that has passed its checks, and never changes again.
func NewHandle(s *Scene) *Handle { return &Handle{s} }

// Open returns what NewHandle was given, or nil.
func (h *Handle) Open() *Scene {
	if h == nil {
		return nil
	}
	return h.scene
}
