package conformance_test

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// The soak's effects differ only in rate. No sum of its steps and spacings
// comes to the life, so the model is never in doubt over a death.
const (
	soakLife     = 0.3001
	soakCapacity = 24
	soakBurst    = 5
)

// notTiles is a mask that no random map meets, since tiles can bury a particle.
const notTiles = 4

func soakEffect(rate float64) *particles.Effect {
	return effectOf(particles.Layer{
		Capacity: soakCapacity, Rate: rate, Bursts: burstOf(soakBurst), Life: particles.Fixed(soakLife), Size: particles.Fixed(3), Report: particles.Report{Death: true},
		Speed: particles.Between(0, 60), Direction: particles.Between(0, 6), Shape: particles.Shape{Kind: particles.ShapePath, Even: true},
		Glow: 2, Light: 0.5, Lit: true, Collision: particles.Collision{Response: particles.ResponseBounce, Radius: 1, Report: true, Mask: notTiles},
	})
}

type modelKind int

const (
	modelContainer modelKind = iota
	modelEmitter
	modelSprite
	// modelRandom is an emitter of random effects. The model knows only its place in the tree.
	modelRandom
)

// A modelNode is what the documentation says that a node does, as plainly as it can be put.
type modelNode struct {
	handle    emitters.Node
	name      string
	kind      modelKind
	parent    *modelNode
	root      bool
	removed   bool
	paused    bool
	timeScale float64

	burstOwed                float64
	rate, intensity, owed    float64
	emitting, begun, oneShot bool
	announced, due           bool // due: its handler is about to be called
	staged, asked            int
	ages                     []float64 // of the live, youngest first
	emitted, dropped         int64
}

func (n *modelNode) isIn(ancestor *modelNode) bool {
	return n != nil && (n == ancestor || n.parent.isIn(ancestor))
}

func (n *modelNode) attached() bool { return n != nil && (n.root || n.parent.attached()) }

func (n *modelNode) pace() float64 {
	switch {
	case n == nil || n.paused:
		return 0
	case n.root:
		return n.timeScale
	}
	return n.timeScale * n.parent.pace()
}

func (n *modelNode) finished() bool {
	return len(n.ages) == 0 && n.staged+n.asked == 0 && (!n.emitting || (n.begun && n.rate == 0))
}

// restart keeps what a scaled rate owes.
func (n *modelNode) restart() {
	if n.emitting, n.begun, n.announced = true, false, false; n.intensity == 1 {
		n.owed = 0
	}
}

func (n *modelNode) bear(count int, age float64) {
	for range count {
		n.ages, n.emitted = append(n.ages, age), n.emitted+1
	}
}

func (n *modelNode) advance(seconds float64) {
	dt := min(seconds, particles.MaxStep) * min(n.pace(), 64)
	if n.kind != modelEmitter || dt == 0 {
		return
	}
	for i := range n.ages {
		n.ages[i] += dt
	}
	n.bear(n.staged, dt)
	n.bear(n.asked, dt/math.Ceil(dt/particles.MaxStep-1e-9)) // in the last of the tick's steps
	n.staged, n.asked = 0, 0
	if n.emitting {
		if !n.begun {
			whole := math.Floor(soakBurst*n.intensity + n.burstOwed + 0.5)
			n.burstOwed += soakBurst*n.intensity - whole
			n.bear(int(whole), dt)
		}
		rate := n.rate * n.intensity
		for n.owed += rate * dt; rate > 0 && n.owed >= 1-1e-9; n.owed-- {
			n.bear(1, (n.owed-1)/rate)
		}
		n.begun = true
	}
	slices.Sort(n.ages)
	n.ages = slices.DeleteFunc(n.ages[:min(len(n.ages), soakCapacity)], func(age float64) bool { return age >= soakLife })
	n.due, n.announced = n.finished() && !n.announced, n.finished()
}

// copyOfTree is the nodes that a snapshot holds.
func copyOfTree(nodes []*modelNode) (copied []*modelNode) {
	copies := map[*modelNode]*modelNode{}
	for _, n := range nodes {
		if !n.removed && n.attached() {
			c := *n
			c.ages, copies[n] = slices.Clone(n.ages), &c
			copied = append(copied, &c)
		}
	}
	for _, c := range copied {
		c.parent = copies[c.parent]
	}
	return copied
}
