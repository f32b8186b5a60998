package pool_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
)

type countingHost struct {
	pool.Host
	woken int
}

func (h *countingHost) Wake() { h.woken++ }

func TestStagingNeverGrowsAndCountsWhatItDrops(t *testing.T) {
	host := &countingHost{}
	p := pool.Pool{Ring: pool.Ring{Capacity: 100}, Host: host}
	p.ReserveStaging(3)
	for i := range 5 {
		if taken := p.Stage(0, 0, kernel.Staged{}); taken != (i < 3) {
			t.Errorf("particle %d was taken: %v", i, taken)
		}
	}
	if len(p.Staged) != 3 || p.Dropped != 2 || host.woken == 0 || p.Idle() {
		t.Errorf("%d wait, %d were dropped, and the host was woken %d times", len(p.Staged), p.Dropped, host.woken)
	}
	if p.ReserveStaging(0); len(p.Staged) != 3 || cap(p.Staged) != 100 {
		t.Errorf("the default array holds %d of %d, want 3 of the pool's 100", len(p.Staged), cap(p.Staged))
	}
	if p.Refusal = errors.New("released"); p.Stage(0, 0, kernel.Staged{}) || p.Dropped != 3 {
		t.Errorf("a pool that refuses has %d waiting, and %d dropped", len(p.Staged), p.Dropped)
	}
}

// At 10,000,000 px a float32 resolves only whole pixels.
func TestPositionsKeepTheirPrecisionFarFromZero(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		p := pool.Pool{Ring: pool.Ring{Capacity: 1}}
		p.ReserveStaging(0)
		x, y := 1e7*random.NormFloat64(), 1e7*random.NormFloat64()
		p.Stage(x, y, kernel.Staged{})
		toX, toY := x+600*random.NormFloat64(), y+600*random.NormFloat64()
		p.ShiftStaged(p.Recentre(toX, toY))
		at := p.Staged[0].PositionAge
		if off := math.Hypot(p.OriginX+float64(at.X)-x, p.OriginY+float64(at.Y)-y); off > 0.001 {
			t.Fatalf("a particle at (%v, %v) is %v px out", x, y, off)
		}
		if max(math.Abs(p.OriginX-toX), math.Abs(p.OriginY-toY)) > 512 || p.OriginX != math.Round(p.OriginX) || p.OriginY != math.Round(p.OriginY) {
			t.Fatalf("for births at (%v, %v) the origin is (%v, %v)", toX, toY, p.OriginX, p.OriginY)
		}
	}
}

func TestAnAnchoredPoolKeepsItsOrigin(t *testing.T) {
	p := pool.Pool{Ring: pool.Ring{Capacity: 1}, Anchored: true}
	p.ReserveStaging(0)
	p.Stage(5000, 0, kernel.Staged{})
	if shift := p.Recentre(9000, 9000); shift != (kernel.Vec2{}) || p.OriginX != 0 || p.Staged[0].PositionAge.X != 5000 {
		t.Errorf("it shifted by %v, to an origin at %v", shift, p.OriginX)
	}
}
