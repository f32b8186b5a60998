package pool

import (
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
)

// Host is whatever steps a pool.
type Host interface {
	// Wake says that something has been staged.
	Wake()
	// Read returns the pool's window.
	Read(p *Pool) ([]kernel.Slot, []kernel.Traits, error)
	// Live counts the pool's live particles.
	Live(p *Pool) (int, error)
	// Root is the pool of a sub-emitter's first ancestor, or else the pool itself.
	Root(p *Pool) *Pool
}

// Pool is a ring with a staging array and an origin.
type Pool struct {
	Ring
	Seed int32
	// The origin is in whole pixels. Positions are kept from it, in float32.
	OriginX, OriginY float64
	// Anchored keeps the origin at zero, as local space needs.
	Anchored bool
	// Staged waits for the next step. It is never grown by staging.
	Staged         []kernel.Staged
	stagedUserData UserData // by index in Staged; stale if that is empty
	// Strand labels the ribbon that the game's particles go on with.
	Strand int32
	// Tinted says that a burst of the game's may have tinted some particle.
	Tinted bool

	Host Host
	// Refusal says why nothing can be staged, if that is so.
	Refusal error
}

// Handle is the shape of the public pool type, which pairs a pool with the
// description of its layer.
type Handle[Layer any] struct {
	pool  *Pool
	layer Layer
}

// NewHandle pairs a pool with its layer.
func NewHandle[Layer any](p *Pool, layer Layer) *Handle[Layer] { return &Handle[Layer]{p, layer} }

// Open returns what NewHandle was given.
func (h *Handle[Layer]) Open() (*Pool, Layer) { return h.pool, h.layer }

// defaultStaging is the most particles that a staging array holds unless asked.
const defaultStaging = 1 << 16

// ReserveStaging makes the staging array, if it is not there. A size of zero
// is the default.
func (p *Pool) ReserveStaging(size int) {
	if size == 0 {
		size = min(p.Capacity, defaultStaging)
	}
	if cap(p.Staged) < size {
		p.Staged = append(make([]kernel.Staged, 0, size), p.Staged...)
	}
}

// Idle says that nothing is staged and nothing is in the window.
func (p *Pool) Idle() bool { return p.Count == 0 && len(p.Staged) == 0 }

// Stage queues a particle at a position, and says whether there was room.
func (p *Pool) Stage(x, y float64, particle kernel.Staged) bool {
	if p.Refusal != nil || len(p.Staged) == cap(p.Staged) {
		p.Dropped++
		return false
	}
	if p.Idle() && !p.Anchored {
		p.OriginX, p.OriginY = math.Round(x), math.Round(y)
	}
	particle.PositionAge.X, particle.PositionAge.Y = float32(x-p.OriginX), float32(y-p.OriginY)
	if len(p.Staged) == 0 {
		p.stagedUserData = p.stagedUserData[:0]
	}
	p.Staged = append(p.Staged, particle)
	if p.Host != nil {
		p.Host.Wake()
	}
	return true
}

// maxFromOrigin is how far births may be from the origin, in pixels. Within it,
// float32 resolves 0.00006 px.
const maxFromOrigin = 512

// Recentre moves the origin near to where births are about to be. It returns
// what the step must add to every position.
func (p *Pool) Recentre(x, y float64) kernel.Vec2 {
	if p.Anchored || (!p.Idle() && math.Abs(x-p.OriginX) < maxFromOrigin && math.Abs(y-p.OriginY) < maxFromOrigin) {
		return kernel.Vec2{}
	}
	x, y = math.Round(x), math.Round(y)
	shift := kernel.Vec2{X: float32(p.OriginX - x), Y: float32(p.OriginY - y)}
	p.OriginX, p.OriginY = x, y
	return shift
}

// ShiftStaged applies Recentre's result to particles that wait past its step.
func (p *Pool) ShiftStaged(shift kernel.Vec2) {
	for i := range p.Staged {
		p.Staged[i].PositionAge.X += shift.X
		p.Staged[i].PositionAge.Y += shift.Y
	}
}
