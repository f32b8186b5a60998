package emitters_test

import (
	"errors"
	"fmt"
	"image/color"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
)

// A grove is containers that each hold a sprite: all siblings, or each inside
// the one before.
type grove struct {
	fixture.Stage
	all []emitters.Container
}

func newGrove(t testing.TB, size int, deep bool) grove {
	g, sprite := grove{Stage: fixture.OnCPU(t)}, &square{side: 1}
	parent := g.Root()
	for range size {
		c, err := parent.NewContainer()
		if _, failure := c.NewSprite(sprite); errors.Join(err, failure) != nil {
			t.Fatal(err, failure)
		}
		if g.all = append(g.all, c); deep {
			parent = c
		}
	}
	return g
}

// each does something to every container, first to last.
func each(do func(g grove, i int, c emitters.Container) error) func(grove) error {
	return func(g grove) (err error) {
		for i, c := range g.all {
			err = errors.Join(err, do(g, i, c))
		}
		return err
	}
}

// backward is each, last to first.
func backward(do func(g grove, i int, c emitters.Container) error) func(grove) error {
	return func(g grove) error {
		g.all = slices.Clone(g.all)
		slices.Reverse(g.all)
		return each(do)(g)
	}
}

var oneSpark = fixture.EffectOf(fixture.Salvo(1, 0.05, 0))

func removeIt(_ grove, _ int, c emitters.Container) error  { c.Remove(); return nil }
func moveIt(_ grove, i int, c emitters.Container) error    { return c.SetPosition(float64(i%3), 0) }
func measureIt(_ grove, _ int, c emitters.Container) error { c.Bounds(); return nil }

// treeJobs each do one operation for every container of a grove.
var treeJobs = map[string]func(grove) error{
	"NewContainer":         each(func(_ grove, _ int, c emitters.Container) error { _, err := c.NewContainer(); return err }),
	"SetOrder":             each(func(_ grove, i int, c emitters.Container) error { c.SetOrder(i * 7919 % 1009); return nil }),
	"Remove":               each(removeIt),
	"Remove backward":      backward(removeIt),
	"SetPosition":          each(moveIt),
	"SetPosition backward": backward(moveIt),
	"Bounds":               each(measureIt),
	"Bounds backward":      backward(measureIt),
	"SetPosition and Bounds": each(func(g grove, i int, c emitters.Container) error {
		return errors.Join(moveIt(g, i, c), measureIt(g, i, c))
	}),
	"SetVisible": func(g grove) error {
		for _, c := range g.all {
			for _, child := range c.Children() {
				if sprite, ok := child.(emitters.Sprite); ok && c != g.all[len(g.all)-1] {
					sprite.SetVisible(false) // so that one sprite keeps a whole chain shown
				}
			}
		}
		return each(func(_ grove, _ int, c emitters.Container) error { c.SetVisible(false); c.SetVisible(true); return nil })(g)
	},
	"Add to the tree": func(g grove) error {
		return errors.Join(
			backward(func(_ grove, _ int, c emitters.Container) error { c.Detach(); return nil })(g),
			each(func(g grove, i int, c emitters.Container) error {
				if i == 0 {
					return g.Root().Add(c)
				}
				return g.all[i-1].Add(c)
			})(g))
	},
	"Add outside the tree": func(g grove) error {
		return errors.Join(
			each(func(_ grove, _ int, c emitters.Container) error { c.Detach(); return nil })(g),
			each(func(g grove, i int, c emitters.Container) error {
				if i == 0 {
					return nil
				}
				return c.Add(g.all[i-1])
			})(g),
			g.Root().Add(g.all[len(g.all)-1]))
	},
	"Play and Update": func(g grove) error {
		err := each(func(_ grove, _ int, c emitters.Container) error { _, err := c.Play(oneSpark, 0, 0); return err })(g)
		for i := range 4 { // long enough for all to finish
			err = errors.Join(err, g.all[0].SetPosition(float64(i), 0), g.Advance(0.05))
		}
		return err
	},
	"finding by name": each(func(g grove, i int, c emitters.Container) error {
		c.SetName(strconv.Itoa(i))
		if found, _ := g.Container(strconv.Itoa(i)); found != c {
			return fmt.Errorf("container %d was not found", i)
		}
		return nil
	}),
	"finding among namesakes": func(g grove) error {
		return errors.Join(
			backward(func(g grove, _ int, c emitters.Container) error { c.SetName("twin"); g.Container("twin"); return nil })(g),
			each(func(g grove, i int, c emitters.Container) error {
				found, _ := g.Container("twin")
				if c.SetName(""); found != c {
					return fmt.Errorf("container %d was not the first of its name", i)
				}
				return nil
			})(g))
	},
}

var groveShapes = map[string]bool{"siblings": false, "levels": true}

// doJob ends with a read, which pays for whatever the job has put off.
func (g grove) doJob(job func(grove) error) {
	g.Must(job(g))
	g.Root().Bounds()
}

func TestTenTimesTheTreeCostsAboutTenTimesAsMuch(t *testing.T) {
	for name, job := range treeJobs {
		for shape, deep := range groveShapes {
			t.Run(name+"/"+shape, func(t *testing.T) {
				visits := func(size int) float64 {
					g := newGrove(t, size, deep)
					g.Root().Bounds()
					g.doJob(job)
					return float64(g.TreeVisits())
				}
				// A sort's logarithm grows by 1.43 from 200 to 2,000.
				if small, large := visits(200), visits(2000); large > 15*small {
					t.Errorf("200 cost %v visits, and 2,000 cost %v", small, large)
				}
			})
		}
	}
}

func BenchmarkTree(b *testing.B) {
	for name, job := range treeJobs {
		for shape, deep := range groveShapes {
			for _, size := range []int{10_000, 100_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", name, shape, size), func(b *testing.B) {
					for range b.N {
						b.StopTimer()
						g := newGrove(b, size, deep)
						b.StartTimer()
						g.doJob(job)
						b.StopTimer()
						g.Must(g.Close())
					}
				})
			}
		}
	}
}

// Passing the limit on the stack ends the process.
func TestADeepTreeNeedsNoDeepStack(t *testing.T) {
	const levels = 30_000
	defer debug.SetMaxStack(debug.SetMaxStack(512 << 10))
	g := newGrove(t, levels, true)
	g.Must(each(func(_ grove, _ int, c emitters.Container) error { return c.SetPosition(1, 0) })(g))
	top, deepest := g.all[0], g.all[levels-1]
	e := g.AddIn(deepest, 0, 0, oneSpark, nil)
	e.SetName("deep")
	top.Detach()
	if err := deepest.Add(top); !errors.Is(err, emitters.ErrCycle) {
		t.Errorf("adding the top to the bottom gave %v", err)
	}
	g.Must(g.Root().Add(top))
	g.Steps(1, fixture.Tick)
	g.AllAt("at the bottom", e, levels, 0)
	if found, _ := g.Emitter("deep"); found != e {
		t.Error("the emitter was not found")
	}
	if count, _ := fixture.Lit(testutil.Rendering(t, g.System, testutil.Blank(8, 8, color.Transparent), fixture.LookingAt(levels-4, -4, 1))); count == 0 {
		t.Error("the emitter was not drawn")
	}
	if _, err := g.Save(); err == nil {
		t.Error("a tree deeper than a snapshot's limit was saved")
	}
	e.Remove()
	boundsAre(t, "lazily", g.Root().Bounds(), 1, 0, levels+1, 1)
	boundsAre(t, "eagerly", g.Root().UpdateBounds(), 1, 0, levels+1, 1)
	if top.Remove(); deepest.Valid() {
		t.Error("the deepest container outlived the top one")
	}
}

func TestABusyTreeNeitherAllocatesNorGrows(t *testing.T) {
	g := newGrove(t, 50, false)
	inner := g.Group(g.Group(g.all[0], 0, 0), 0, 0)
	ticks := 0
	frame := func() {
		ticks++
		for i, c := range g.all {
			c.SetOrder((i*31 + ticks*17) % 50)
			c.SetVisible((i+ticks)%3 > 0)
			_ = c.SetPosition(float64(ticks), 0)
		}
		e, _ := inner.Play(oneSpark, 0, 0)
		e.SetName([]string{"a", "b", "c", "d", "e", "f", "g"}[ticks%7])
		g.Emitter("a")
		g.all[1].Detach()
		_ = g.Root().Add(&g.all[1])
		_ = g.Update()
	}
	for range 200 {
		frame()
	}
	if entries := g.Root().ShownEntries(); entries > 2*len(g.all)+1 {
		t.Errorf("unread, the list of 50 children has grown to %d", entries)
	}
	if allocations := testing.AllocsPerRun(100, func() { frame(); g.Root().Bounds() }); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}
