package snapfile

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// The most placed bursts that wait in one emitter, and the largest scale of one.
const (
	MaxBursts     = 1 << 14
	MaxBurstScale = 1 << 15
)

// Burst is one that the game has placed, in world pixels and radians.
type Burst struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Rotation float64 `json:"rotation,omitzero"`
	Scale    float64 `json:"scale"`
	Count    int     `json:"count,omitzero"`
	Tint     int32   `json:"tint"` // straight RGBA8, red lowest
	UserData int     `json:"userData,omitzero"`
}

func (Burst) limit() (string, int64) { return "bursts that wait", MaxBursts }

// play holds what the game has asked of an emitter to what it could have.
func (c *checker) play(e *Emitter) {
	if err := cmp.Or(e.Variation.Validate(), world.CheckAttractor("attractor", &e.Attractor)); err != nil {
		c.fail(ErrHeader, "%w", err)
	}
	for _, b := range e.Bursts {
		c.between("a burst's position or rotation", -most, most, b.X, b.Y, b.Rotation)
		c.between("a burst's scale", 0, MaxBurstScale, b.Scale)
		c.between("a burst's count", 0, particles.MaxCapacity, float64(b.Count))
	}
}

// UserDataRun is Count particles with the same user data. First is an index in a pool's window and
// its staging together.
type UserDataRun struct {
	First, Count uint32
	UserData     int64
}

const userDataRunBytes = 16

var userDataRecord = Record[UserDataRun]{userDataRunBytes, func(dst []byte, records []UserDataRun) {
	for i, run := range records {
		binary.LittleEndian.PutUint32(dst[userDataRunBytes*i:], run.First)
		binary.LittleEndian.PutUint32(dst[userDataRunBytes*i+4:], run.Count)
		binary.LittleEndian.PutUint64(dst[userDataRunBytes*i+8:], uint64(run.UserData))
	}
}, func(records []UserDataRun, src []byte) {
	for i := range records {
		stored := src[userDataRunBytes*i:]
		records[i] = UserDataRun{binary.LittleEndian.Uint32(stored), binary.LittleEndian.Uint32(stored[4:]), int64(binary.LittleEndian.Uint64(stored[8:]))}
	}
}}

// checkUserData holds each pool's runs to their order, and to its particles.
func (s *Scene) checkUserData() error {
	for i := range s.Pools {
		p, end := &s.Pools[i], int64(0)
		for _, run := range p.UserData {
			inOrder := int64(run.First) >= end
			if end = int64(run.First) + int64(run.Count); !inOrder || end > int64(p.Count+p.Waiting) {
				return fmt.Errorf("%w: pools[%d]: user data for %d particles from %d is out of order, or past the last", ErrCount, i, run.Count, run.First)
			}
		}
	}
	return nil
}
