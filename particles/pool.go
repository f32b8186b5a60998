package particles

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
)

// Errors from a [Pool].
var (
	// ErrStagingFull means that no more particles can be emitted until the next update.
	ErrStagingFull = errors.New("the pool's staging is full")
	// ErrReleased means that the pool's emitter was removed, or its system closed.
	ErrReleased = errors.New("the pool was released")
)

// A Pool holds the particles of one layer. Past its capacity each birth
// replaces the oldest particle; [Pool.Emit] never grows it.
//
// Every emitter has a pool for each layer, and [NewPool] makes one that is
// attached to a system later. Positions are in world pixels, or in the
// emitter's own axes if the layer's space is local.
type Pool pool.Handle[*Layer]

// PoolOptions are the options of [NewPool].
type PoolOptions struct {
	// Staging is how many particles [Pool.Emit] takes between two updates. Zero
	// is the pool's capacity, up to 65,536.
	Staging int
}

// A Particle is what a game emits into a pool, or reads from it.
type Particle struct {
	// Position is in pixels.
	Position Vec3
	// Velocity is in px/s, before SpeedOverLife, DirectionTo, Drift, Orbit and
	// Turbulence.
	Velocity Vec3
	// Age is in seconds. A particle whose age has reached its life is dead.
	Age float64
	// Life is in seconds, up to [MaxLife]. Zero is the layer's longest. A swarm
	// has neither life nor age.
	Life float64
	// Tint multiplies the layer's colour, and is kept to 8 bits a channel. The
	// zero value is opaque white.
	Tint Color
	// Scale multiplies the layer's size, and is kept to 0.07%. Zero means 1.
	Scale float64
	// Rotation is added to the layer's, in radians, and is kept to 0.0001, or with
	// [Flipbook.ChosenStart], to that times the number of frames.
	Rotation float64
	// Species is an index into a swarm's colours, and is otherwise zero.
	Species int
	// Birth is the particle's number in its pool, which identifies it from one
	// read to the next. It wraps round, and Emit ignores it.
	Birth uint32
	// Frame is the flipbook frame to start on, from 0. Any other than 0 needs
	// [Flipbook.ChosenStart].
	Frame int
	// NewRibbon leaves the particle unjoined to the one emitted before it, in a layer
	// that is a Ribbon.
	NewRibbon bool
	// UserData is a number of the game's own, such as a coin's value. It comes back from
	// Read and in each [Hit], and the particle's descendants have it too.
	UserData int
}

// Counts says what has become of births.
type Counts struct {
	// Live is the particles alive now.
	Live int
	// Emitted is all births so far. Those of sub-emitters, which only the
	// backend sees, are left out.
	Emitted int64
	// Dropped is births refused: staging was full, or the pool had failed.
	Dropped int64
	// Overwritten is particles that a birth replaced before their layer's
	// longest life had passed.
	Overwritten int64
}

// NewPool returns a pool for a layer, which it copies. The pool takes particles
// at once, and starts to move when a system is given it. options may be nil.
func NewPool(layer Layer, options *PoolOptions) (*Pool, error) {
	effect := &Effect{Layers: []Layer{layer}}
	if err := effect.Validate(); err != nil {
		return nil, err
	}
	if options == nil {
		options = &PoolOptions{}
	}
	if options.Staging < 0 || options.Staging > MaxCapacity {
		return nil, outOfRange("staging", float64(options.Staging), 0, MaxCapacity)
	}
	core := &pool.Pool{Ring: pool.Ring{Capacity: effect.Capacity(0)}, Anchored: layer.Space == SpaceLocal}
	core.ReserveStaging(options.Staging)
	return (*Pool)(pool.NewHandle(core, clone.Of(&layer))), nil
}

// open gives the zero Pool, and nil, the behaviour of a released one.
func (p *Pool) open() (*pool.Pool, *Layer) {
	if p != nil {
		if core, layer := (*pool.Handle[*Layer])(p).Open(); core != nil {
			return core, layer
		}
	}
	return &pool.Pool{Refusal: ErrReleased}, &Layer{}
}

// Capacity is the most particles that the pool holds.
func (p *Pool) Capacity() int {
	core, _ := p.open()
	return core.Capacity
}

// Emit stages a particle, which is born at the start of the next update and
// moves and ages through it. A valid particle that is refused is counted as
// dropped. Emit does not allocate, except while its list of UserData grows.
func (p *Pool) Emit(particle Particle) error {
	core, layer := p.open()
	if err := particle.check(layer); err != nil {
		return err
	}
	if particle.NewRibbon {
		core.Strand-- // the emitter's own strands count upward
	}
	if core.Stage(particle.Position.X, particle.Position.Y, particle.staged(layer, core.Strand)) {
		core.SetStagedUserData(particle.UserData)
		return nil
	}
	if core.Refusal != nil {
		return core.Refusal
	}
	return ErrStagingFull
}

func (p *Particle) check(layer *Layer) error {
	for _, value := range [...]struct {
		field  string
		number float64
	}{
		{"position.x", p.Position.X}, {"position.y", p.Position.Y}, {"position.z", p.Position.Z},
		{"velocity.x", p.Velocity.X}, {"velocity.y", p.Velocity.Y}, {"velocity.z", p.Velocity.Z},
		{"tint.r", p.Tint.R}, {"tint.g", p.Tint.G}, {"tint.b", p.Tint.B}, {"tint.a", p.Tint.A},
		{"rotation", p.Rotation},
	} {
		if !(math.Abs(value.number) <= MaxMagnitude) {
			return outOfRange(value.field, value.number, -MaxMagnitude, MaxMagnitude)
		}
	}
	const largestScale = 1 << 15
	species := 1
	if layer.Swarm != nil {
		species = len(layer.Swarm.Colors)
	}
	switch {
	case !(p.Age >= 0 && p.Age <= MaxLife):
		return outOfRange("age", p.Age, 0, MaxLife)
	case !(p.Life >= 0 && p.Life <= MaxLife):
		return outOfRange("life", p.Life, 0, MaxLife)
	case !(p.Scale >= 0 && p.Scale <= largestScale):
		return outOfRange("scale", p.Scale, 0, largestScale)
	case p.Species < 0 || p.Species >= species:
		return outOfRange("species", float64(p.Species), 0, float64(species-1))
	case p.Frame != 0 && !layer.Flipbook.ChosenStart:
		return invalid("frame", "needs the layer's flipbook.chosenStart")
	case p.Frame < 0 || p.Frame >= layer.Flipbook.count():
		return outOfRange("frame", float64(p.Frame), 0, float64(layer.Flipbook.count()-1))
	}
	return nil
}

// count is the frames in use.
func (f *Flipbook) count() int { return cmp.Or(f.Frames, max(f.Columns, 1)*max(f.Rows, 1)) }

func (f *Flipbook) frameMask() int32 { return kernel.FrameMask(f.ChosenStart, f.count()) }

// checkChosenStart leaves a particle enough bits for its angle, which holds its frame.
func checkChosenStart(l *Layer) error {
	const mostFrames = 1024
	switch book := &l.Flipbook; {
	case !book.ChosenStart:
	case l.Swarm != nil:
		return invalid("flipbook.chosenStart", "is not for a swarm")
	case book.count() > mostFrames:
		return invalid("flipbook.chosenStart", fmt.Sprintf("is for up to %d frames, and the sheet has %d", mostFrames, book.count()))
	}
	return nil
}

// staged converts all but the position's x and y, which need the pool's origin.
func (p *Particle) staged(layer *Layer, strand int32) (s kernel.Staged) {
	s.PositionAge = kernel.Vec4{Z: float32(p.Position.Z), W: float32(p.Age)}
	s.VelocityLife = kernel.Vec4{X: float32(p.Velocity.X), Y: float32(p.Velocity.Y), Z: float32(p.Velocity.Z)}
	s.VelocityLife.W = float32(orDefault(p.Life, max(longestLife(layer), 0)))
	tint := p.Tint
	if tint == (Color{}) {
		tint = Color{1, 1, 1, 1}
	}
	s.Tint = kernel.PackColor(kernel.Vec4{X: float32(tint.R), Y: float32(tint.G), Z: float32(tint.B), W: float32(tint.A)})
	s.Pose = kernel.PackPose(float32(math.Mod(p.Rotation, 2*math.Pi)), float32(orDefault(p.Scale, 1)))
	switch {
	case layer.Swarm != nil:
		s.Pose = s.Pose&^kernel.PoseLabel | int32(p.Species)
		s.PositionAge.W, s.VelocityLife.W = 0, kernel.Forever
	case layer.Ribbon:
		s.Pose = s.Pose&^kernel.PoseLabel | strand&kernel.PoseStrand
	default:
		s.Pose = kernel.WithFrame(s.Pose, layer.Flipbook.frameMask(), int32(p.Frame))
	}
	return s
}

// Read appends the live particles to dst, oldest first, as the last update left
// them. It waits for the GPU and copies the pool, so it is not for every frame
// of a large one.
func (p *Pool) Read(dst []Particle) ([]Particle, error) {
	core, layer := p.open()
	if core.Host == nil {
		return dst, core.Refusal
	}
	slots, traits, err := core.Host.Read(core)
	if err != nil {
		return dst, err
	}
	root, frameMask := core.Host.Root(core), layer.Flipbook.frameMask()
	userData, descendants := root.UserData(), core.Capacity/root.Capacity
	for i, slot := range slots {
		positionAge, velocityLife, pose := slot.PositionAge, slot.VelocityLife, traits[i].Pose
		if positionAge.W >= velocityLife.W {
			continue
		}
		tint := kernel.UnpackColor(traits[i].Tint)
		particle := Particle{
			Position: Vec3{core.OriginX + float64(positionAge.X), core.OriginY + float64(positionAge.Y), float64(positionAge.Z)},
			Velocity: Vec3{orRest(velocityLife.X), orRest(velocityLife.Y), orRest(velocityLife.Z)},
			Age:      float64(positionAge.W),
			Life:     float64(velocityLife.W),
			Tint:     Color{float64(tint.X), float64(tint.Y), float64(tint.Z), float64(tint.W)},
			Scale:    float64(kernel.PoseScale(pose)),
			Birth:    core.Birth + uint32(i),
			UserData: userData.Of(root.Birth + uint32(i/descendants)),
		}
		switch {
		case layer.Swarm != nil:
			particle.Life, particle.Species = 0, int(pose&kernel.PoseLabel)
		case layer.Ribbon:
			particle.NewRibbon = i > 0 && layer.Parent == nil && (pose^traits[i-1].Pose)&kernel.PoseStrand != 0
		default:
			particle.Rotation, particle.Frame = float64(pose&kernel.PoseLabel&^frameMask)*(2*math.Pi/65536), int(pose&frameMask)
		}
		dst = append(dst, particle)
	}
	return dst, nil
}

// orRest hides the tiny velocity in which a resting particle keeps its direction.
func orRest(speed float32) float64 {
	if math.Abs(float64(speed)) < 1e-9 {
		return 0
	}
	return float64(speed)
}

// Counts returns the pool's counts. To count the live it waits for the GPU,
// but copies no particles.
func (p *Pool) Counts() (counts Counts, err error) {
	core, _ := p.open()
	counts = Counts{Emitted: core.Emitted, Dropped: core.Dropped, Overwritten: core.Overwritten}
	if core.Host != nil {
		counts.Live, err = core.Host.Live(core)
	}
	return counts, err
}
