package pool_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
)

func TestUserDataFollowsItsBirthsThroughAnyChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Birth numbers wrap on the way.
	p := &pool.Pool{Ring: pool.Ring{Capacity: 40, Birth: math.MaxUint32 - 500}}
	p.ReserveStaging(30)
	want, staged := map[uint32]int{}, []int{}
	for range 5000 {
		switch random.IntN(12) {
		case 0:
			p.Retract(random.IntN(5), 0)
		case 1:
			p.Advance(random.Float64())
		case 2:
			p.RestoreUserData(p.SavedUserData())
		case 3:
			if len(staged) == 0 {
				continue
			}
			for i, value := range staged {
				want[p.Next()+uint32(i)] = value
			}
			p.AddStaged(2)
			staged = staged[:0]
		case 4:
			if random.IntN(9) == 0 {
				p.Clear()
				p.Staged, staged = p.Staged[:0], staged[:0]
			}
		default:
			if value := random.IntN(3); p.Stage(0, 0, kernel.Staged{}) {
				p.SetStagedUserData(value)
				staged = append(staged, value)
			}
		}
		for birth := p.Birth; birth != p.Next(); birth++ {
			if got := p.UserData().Of(birth); got != want[birth] {
				t.Fatalf("birth %d has the user data %d, want %d", birth, got, want[birth])
			}
		}
		if len(p.UserData()) > p.Count {
			t.Fatalf("%d runs are kept for %d births", len(p.UserData()), p.Count)
		}
	}
	if p.Birth > math.MaxInt32 {
		t.Error("the birth numbers did not wrap")
	}
}
