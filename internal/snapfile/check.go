package snapfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/particles"
)

// Ranges that no run leaves, and within which the engine's arithmetic holds.
const (
	most        = particles.MaxMagnitude
	longestTime = 1e12 // seconds
	farthest    = 4 * most
	largestAxis = 1e6
	mostCounted = 1 << 53

	mostBoundsWords = 1 << 12
	mostRouteCosts  = 64
)

// MaxVelocity is the most that an emitter's is stored as, in px/s. A very short tick can give more.
const MaxVelocity = 1e30

// checker keeps the first fault found, and where it was.
type checker struct {
	*Scene
	err   error
	list  string
	index int

	// parents has each effect's layers' parents' indices, or -1.
	parents [][]int
	// v2Capacities has each effect's layers', if the file does not.
	v2Capacities [][]int
	// layouts are the distinct pairs of an effect and its capacities. Each is compiled at loading.
	layouts      map[layout]bool
	layoutLayers int64
	nextPool     int
	emptySlots   int64
}

type layout struct {
	effect     int
	capacities [particles.MaxLayers]int32
}

func (c *checker) fail(cause error, format string, args ...any) {
	if c.err != nil {
		return
	}
	where := ""
	if c.list != "" {
		where = fmt.Sprintf("%s[%d]: ", c.list, c.index)
	}
	c.err = fmt.Errorf("%w: %s%w", cause, where, fmt.Errorf(format, args...))
}

func (c *checker) between(field string, low, high float64, values ...float64) {
	for _, value := range values {
		if !(value >= low && value <= high) {
			c.fail(ErrHeader, "%s is %g, but must be from %g to %g", field, value, low, high)
		}
	}
}

// name refuses what JSON would change, and so could not be found again.
func (c *checker) name(name string) {
	if !utf8.ValidString(name) {
		c.fail(ErrHeader, "the name %q is not UTF-8", name)
	}
}

func (c *checker) counts(counts Counts) {
	c.between("a count of births", 0, math.MaxInt64, float64(counts.Emitted), float64(counts.Dropped), float64(counts.Overwritten))
}

// Check holds all that a header must obey, so that loading can trust it.
func (s *Scene) Check() error {
	c := checker{Scene: s, layouts: map[layout]bool{}}
	for _, check := range []func(){c.system, c.images, c.effects, c.nodes, c.hits} {
		c.list = ""
		if check(); c.err != nil {
			return c.err
		}
	}
	return nil
}

func (c *checker) system() {
	c.err = cmp.Or(checkLength[Node](len(c.Nodes)), checkLength[Pool](len(c.Pools)), checkLength[Hit](max(len(c.Events.Given), len(c.Events.Pending))))
	c.between("serial", 1, mostCounted, float64(c.Serial))
	c.between("choice.lightFor", 0, longestTime, c.Choice.LightFor)
	c.between("choice.delay", 0, longestTime, c.Choice.Delay)
	c.between("the length of choice.routeCosts", 0, mostRouteCosts, float64(len(c.Choice.RouteCosts)))
	c.between("choice.routeCosts", -math.MaxFloat64, math.MaxFloat64, c.Choice.RouteCosts...)
	c.between("events.lost", 0, math.MaxInt64, float64(c.Events.Lost))
	c.counts(c.Retired)
	if err := (&particles.Effect{PixelArt: c.PixelArt, Layers: make([]particles.Layer, 1)}).Validate(); err != nil {
		c.fail(ErrHeader, "%w", err)
	}
	if _, err := c.World.Build(); err != nil {
		c.fail(ErrHeader, "world: %w", err)
	}
}

func (c *checker) images() {
	c.list = "images"
	for i, img := range c.Images {
		c.index = i
		c.between("a side", 1, particles.MaxImageSide, float64(img.Width), float64(img.Height))
	}
}

func (c *checker) effects() {
	c.list = "effects"
	layers, pixels, atlases := int64(0), int64(0), map[[4]int]bool{}
	for i, saved := range c.Effects {
		c.index = i
		for j := range saved.Layers {
			l := &saved.Layers[j]
			c.name(l.Name)
			if c.between("an image's number", 0, float64(len(c.Images)), float64(l.SpriteImage), float64(l.MotionImage), float64(l.ShapeImage), float64(l.ShaderImage)); c.err != nil {
				return
			}
			// Each layer reads its shape, and each distinct cut of a sprite has an atlas.
			pixels += c.pixels(l.ShapeImage)
			if whole := [4]int{l.ShaderImage, 0, 1, 1}; !atlases[whole] {
				atlases[whole], pixels = true, pixels+c.pixels(l.ShaderImage)
			}
			if cut := c.cutOf(l); !atlases[cut] {
				atlases[cut], pixels = true, pixels+c.pixels(l.SpriteImage)+c.pixels(l.MotionImage)
			}
		}
		layers += int64(len(saved.Layers))
		if c.err = cmp.Or(Within("or more layers", layers, MaxLayers), Within("or more pixels of images", pixels, MaxPixels)); c.err != nil {
			return
		}
		effect := c.Playable(i, c.image)
		if err := effect.Validate(); err != nil {
			c.fail(ErrHeader, "%w", err)
			return
		}
		c.measure(effect)
	}
}

// cutOf is equal for layers that share an atlas.
func (c *checker) cutOf(l *Layer) [4]int {
	source := atlas.Source{Sprite: c.image(l.SpriteImage), Motion: c.image(l.MotionImage), Columns: l.Flipbook.Columns, Rows: l.Flipbook.Rows}
	if source.Sprite != nil {
		source = source.Shared()
	}
	return [4]int{l.SpriteImage, l.MotionImage, source.Columns, source.Rows}
}

func (c *checker) pixels(image int) int64 {
	if image == 0 {
		return 0
	}
	return int64(c.Images[image-1].Width * c.Images[image-1].Height)
}

func (c *checker) measure(effect *particles.Effect) {
	parents := make([]int, len(effect.Layers))
	for i := range effect.Layers {
		parent := effect.Layers[i].Parent
		parents[i] = slices.IndexFunc(effect.Layers, func(l particles.Layer) bool { return parent != nil && l.Name == parent.Layer })
	}
	if c.parents = append(c.parents, parents); c.v2Header != nil {
		c.v2Capacities = append(c.v2Capacities, v2Effect{effect.Layers, parents}.capacities())
	}
}

func (c *checker) nodes() {
	if len(c.Nodes) == 0 || c.Nodes[0].Kind != KindContainer || c.Nodes[0].Parent != -1 {
		c.fail(ErrHeader, "the first node must be the root container")
		return
	}
	depths, added := make([]int64, len(c.Nodes)), map[uint64]bool{}
	for i := 0; i < len(c.Nodes) && c.err == nil; i++ {
		n := &c.Nodes[i]
		c.list, c.index = "nodes", i
		if i > 0 && (n.Parent < 0 || n.Parent >= i || c.Nodes[n.Parent].Kind != KindContainer) {
			c.fail(ErrHeader, "its parent, %d, is not an earlier container", n.Parent)
		} else if i > 0 {
			depths[i] = depths[n.Parent] + 1
			c.err = Within("levels of containers", depths[i], MaxDepth)
		}
		if added[n.Added] {
			c.fail(ErrHeader, "added is %d, as another node's is", n.Added)
		}
		added[n.Added] = true
		c.node(n)
	}
	if c.list = ""; c.nextPool != len(c.Pools) {
		c.fail(ErrCount, "there are %d pools, but the emitters have %d layers", len(c.Pools), c.nextPool)
	}
	c.err = cmp.Or(c.err, Within("empty slots", c.emptySlots, MaxEmptySlots))
}

func (c *checker) node(n *Node) {
	c.name(n.Name)
	c.between("added", 0, float64(c.Serial), float64(n.Added))
	c.between("position, rotation or scale", -most, most, n.Position.X, n.Position.Y, n.Rotation, n.Scale.X, n.Scale.Y)
	c.between("tint or timeScale", 0, most, n.Tint.R, n.Tint.G, n.Tint.B, n.Tint.A, n.TimeScale)
	c.between("recolor", 0, 1, n.Recolor.R, n.Recolor.G, n.Recolor.B, n.Recolor.A)
	switch {
	case n.Kind != KindContainer && n.Kind != KindEmitter && n.Kind != KindSprite:
		if unknown := fmt.Errorf("the kind %.40q is unknown", n.Kind); c.v2Header != nil || n.Kind == "" {
			c.fail(ErrHeader, "%w", unknown)
		} else {
			c.err = cmp.Or(c.err, needsNewer(unknown))
		}
	case (n.Kind == KindEmitter) != (n.Emitter != nil):
		c.fail(ErrHeader, "an emitter, and no other kind of node, has the key emitter")
	case n.Emitter != nil:
		c.emitter(n.Emitter)
		for _, u := range n.Emitter.Uniforms {
			c.between("a uniform", -most, most, u.Value...)
		}
	}
}

func (c *checker) emitter(e *Emitter) {
	c.between("clock or worldTime", -longestTime, longestTime, e.Clock, e.WorldTime)
	c.between("began or timeShift", -longestTime, longestTime, e.Began, e.TimeShift)
	c.between("the number of points in a path", 0, particles.MaxPathPoints, float64(len(e.Path)))
	for _, at := range e.Path {
		c.between("path", -most, most, at.X, at.Y)
	}
	c.between("intensity", 0, most, e.Intensity)
	c.between("prewarm", -1, most, e.Prewarm)
	c.between("burst", 0, 2*particles.MaxCapacity, float64(e.Burst))
	c.between("transform", -largestAxis, largestAxis, e.Transform[:4]...)
	c.between("transform", -farthest, farthest, e.Transform[4:]...)
	c.between("velocity", -MaxVelocity, MaxVelocity, e.Velocity.X, e.Velocity.Y)
	c.play(e)
	c.between("lastStep", 0, 1, e.LastStep)
	c.between("yaw or pitch", -most, most, e.Yaw, e.Pitch)
	if c.between("effect", 0, float64(len(c.Effects)-1), float64(e.Effect)); c.err != nil {
		return
	}
	parents, first := c.parents[e.Effect], c.nextPool
	if c.nextPool += len(parents); c.nextPool > len(c.Pools) {
		return
	}
	pools := c.Pools[first:c.nextPool]
	if c.capacities(e.Effect, pools, first); c.err != nil {
		return
	}
	for i, parent := range parents {
		p := &pools[i]
		c.index = first + i
		expected := c.pool(p)
		c.gas(&c.Effects[e.Effect].Layers[i], p)
		if parent >= 0 {
			expected = float64(pools[parent].Count) * float64(p.Capacity/pools[parent].Capacity)
			c.between("a sub-emitter's staging", 0, 0, float64(p.Staging))
		}
		if float64(p.Count) != expected {
			c.fail(ErrCount, "it has %d particles, but its ring has %.0f", p.Count, expected)
		}
	}
}

// capacities holds those of an emitter's pools, which start at the index first,
// to what its effect fixes.
func (c *checker) capacities(effect int, pools []Pool, first int) {
	key, total := layout{effect: effect}, 0.0
	for i := range pools {
		if c.list, c.index = "pools", first+i; c.v2Header != nil {
			pools[i].Capacity = c.v2Capacities[effect][i]
		}
		total += float64(pools[i].Capacity)
		c.between("capacity", 1, particles.MaxCapacity, float64(pools[i].Capacity))
		c.between("the sum of the emitter's capacities", 1, particles.MaxCapacity, total)
		key.capacities[i] = int32(pools[i].Capacity)
	}
	for i := 0; i < len(pools) && c.err == nil; i++ {
		l, capacity := &c.Effects[effect].Layers[i], pools[i].Capacity
		want := cmp.Or(l.Capacity, capacity)
		if parent := c.parents[effect][i]; parent >= 0 {
			children := max(l.Parent.Count, 1)
			if l.Parent.On == particles.TriggerTrail {
				children = max(capacity/pools[parent].Capacity, 1)
			}
			want = int(min(float64(children)*float64(pools[parent].Capacity), math.MaxInt32))
		}
		if c.index = first + i; capacity != want {
			c.fail(ErrCount, "its capacity is %d, but its layer's is %d", capacity, want)
		}
	}
	if !c.layouts[key] {
		c.layouts[key], c.layoutLayers = true, c.layoutLayers+int64(len(pools))
		c.err = cmp.Or(c.err, Within("or more layers", c.layoutLayers, MaxLayers))
	}
}

// pool returns the births that the pool's cohorts add up to.
func (c *checker) pool(p *Pool) (births float64) {
	capacity := p.Capacity
	switch {
	case p.Count < 0 || p.Count > capacity:
		c.fail(ErrCount, "it has %d particles, and a capacity of %d", p.Count, capacity)
	case p.Waiting < 0 || p.Waiting > p.Staging:
		c.fail(ErrCount, "it has %d particles in a staging of %d", p.Waiting, p.Staging)
	case p.Staging > particles.MaxCapacity:
		c.fail(ErrLimit, "it has a staging of %d, and the limit is %d", p.Staging, particles.MaxCapacity)
	case p.Origin.X != math.Round(p.Origin.X) || p.Origin.Y != math.Round(p.Origin.Y):
		c.fail(ErrHeader, "its origin is not a whole pixel")
	}
	c.emptySlots += int64(capacity-p.Count) + int64(p.Staging-p.Waiting)
	c.counts(p.Counts)
	c.between("origin", -farthest, farthest, p.Origin.X, p.Origin.Y)
	c.between("boundsWords", 0, mostBoundsWords, float64(p.BoundsWords))
	c.between("userDataRuns", 0, float64(p.Count)+float64(p.Waiting), float64(p.UserDataRuns))
	c.between("burstFraction", -0.5, 0.5, p.BurstFraction)
	c.between("fraction", 0, 1, p.Fraction)
	c.between("clock", 0, longestTime, p.Clock)
	c.between("lastExpiry", -longestTime, math.MaxFloat32, p.LastExpiry)
	for _, cohort := range p.Cohorts {
		if births += cohort[0]; cohort[0] < 1 || cohort[0] != math.Round(cohort[0]) {
			c.fail(ErrCount, "it has a cohort of %g births", cohort[0])
		}
		c.between("a cohort's expiry", -longestTime, math.MaxFloat32, cohort[1])
		c.between("a cohort's spacing", 0, 1, cohort[2])
	}
	return births
}

func (c *checker) hits() {
	c.list = "hits"
	for i, hit := range slices.Concat(c.Events.Given, c.Events.Pending) {
		if c.index = i; hit.Node < 0 || hit.Node >= len(c.Nodes) || (hit.Node > 0 && c.Nodes[hit.Node].Emitter == nil) {
			c.fail(ErrHeader, "node %d is not an emitter", hit.Node)
		}
		c.between("layer", 0, particles.MaxLayers-1, float64(hit.Layer))
	}
}
