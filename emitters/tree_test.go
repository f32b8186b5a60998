package emitters_test

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
)

// treeModel is a tree that caches nothing, to check the real one against.
type treeModel struct {
	emitters.Node
	sprite   bool
	parent   *treeModel
	children []*treeModel // in order of adding
}

func (m *treeModel) container() emitters.Container { return emitters.Container{Node: m.Node} }

func (m *treeModel) subtree() []*treeModel {
	all := []*treeModel{m}
	for _, child := range m.children {
		all = append(all, child.subtree()...)
	}
	return all
}

func (m *treeModel) moveTo(parent *treeModel) {
	if m.parent != nil {
		m.parent.children = slices.DeleteFunc(m.parent.children, func(child *treeModel) bool { return child == m })
	}
	if m.parent = parent; parent != nil {
		parent.children = append(parent.children, m)
	}
}

// lefts is the x of each sprite that m shows, in its parent's pixels.
func (m *treeModel) lefts() (lefts []float64) {
	x, _ := m.Position()
	if m.sprite {
		return []float64{x}
	}
	for _, child := range m.children {
		if child.Visible() {
			for _, left := range child.lefts() {
				lefts = append(lefts, x+left)
			}
		}
	}
	return lefts
}

func (m *treeModel) check(t *testing.T, root *treeModel) {
	t.Helper()
	offset, pace, top := 0.0, 1.0, m
	for up := m; up != nil; top, up = up, up.parent {
		if x, _ := up.Position(); up != m {
			offset += x
		}
		if pace *= up.TimeScale(); up.Paused() {
			pace = 0
		}
	}
	if top != root {
		pace = 0
	}
	fixture.Near(t, "the pace", m.Pace(), pace, 0)
	if lefts := m.lefts(); lefts == nil {
		boundsAre(t, "with nothing shown", m.Bounds(), 0, 0, 0, 0)
	} else {
		boundsAre(t, "with sprites shown", m.Bounds(), offset+slices.Min(lefts), 0, offset+slices.Max(lefts)+1, 1)
	}
	var shown []emitters.Node
	for _, child := range m.children {
		if child.Visible() && child.lefts() != nil {
			shown = append(shown, child.Node)
		}
	}
	slices.SortStableFunc(shown, func(a, b emitters.Node) int { return cmp.Compare(a.Order(), b.Order()) })
	if got := m.container().Shown(); !slices.Equal(got, shown) {
		t.Errorf("%d children are shown, want %d, or their order differs", len(got), len(shown))
	}
}

func TestRandomChangesLeaveTheCachesTrue(t *testing.T) {
	for seed := range uint64(30) {
		s, random := fixture.OnCPU(t), rand.New(rand.NewPCG(seed, 53))
		root := &treeModel{Node: s.Root().Node}
		all := []*treeModel{root} // those in the tree are in order of joining it
		pick := func() *treeModel { return all[random.IntN(len(all))] }
		name := func() string { return []string{"", "a", "b"}[random.IntN(3)] }
		without := func(gone []*treeModel) []*treeModel {
			return slices.DeleteFunc(all, func(m *treeModel) bool { return slices.Contains(gone, m) })
		}
		for step := range 600 {
			switch m, action := pick(), random.IntN(20); {
			case action < 3 && !m.sprite:
				c, err := m.container().NewContainer()
				s.Must(err)
				all = append(all, &treeModel{Node: c.Node})
				all[len(all)-1].moveTo(m)
			case action < 5 && !m.sprite:
				all = append(all, &treeModel{Node: addSquare(s, m.container(), 0, 0, &square{side: 1}), sprite: true})
				all[len(all)-1].moveTo(m)
			case action < 7:
				s.Must(m.SetPosition(float64(random.IntN(100)), 0))
			case action == 7:
				m.SetOrder(random.IntN(3))
			case action == 8:
				m.SetVisible(random.IntN(3) > 0)
			case action == 9:
				m.SetPaused(random.IntN(4) == 0)
			case action == 10:
				s.Must(m.SetTimeScale([]float64{0.5, 1, 2}[random.IntN(3)]))
			case action < 13:
				m.SetName(name())
			case action == 13 && m != root:
				m.Detach()
				m.moveTo(nil)
				if to := pick(); slices.Contains(m.subtree(), to) && !to.sprite {
					if err := to.container().Add(m); !errors.Is(err, emitters.ErrCycle) {
						t.Errorf("adding a node inside itself gave %v", err)
					}
				} else if !to.sprite {
					s.Must(to.container().Add(m))
					m.moveTo(to)
					all = append(without(m.subtree()), m.subtree()...)
				}
			case action == 14 && m != root && random.IntN(2) == 0:
				m.Remove()
				m.moveTo(nil)
				all = without(m.subtree())
			case action == 15:
				s.Steps(1, fixture.Tick)
			case action == 16:
				wanted, inTree, want := name(), root.subtree(), emitters.Node{}
				if at := slices.IndexFunc(all, func(m *treeModel) bool { return !m.sprite && m.Name() == wanted && slices.Contains(inTree, m) }); at >= 0 && wanted != "" {
					want = all[at].Node
				}
				if got, _ := s.Container(wanted); got.Node != want {
					t.Errorf("the wrong container was found as %q", wanted)
				}
			case action == 17:
				root.check(t, root)
			default:
				m.check(t, root)
			}
			if t.Failed() {
				t.Fatalf("at step %d of seed %d", step, seed)
			}
		}
	}
}

func TestNamesAreFoundAgainAfterALoad(t *testing.T) {
	s := fixture.OnCPU(t)
	empty, err := s.Save()
	s.Must(err)
	for _, x := range []float64{1, 2} {
		s.Group(s.Root(), x, 0).SetName("twin")
	}
	first, _ := s.Container("twin")
	first.SetOrder(1) // so that it is saved second
	saved, err := s.Save()
	s.Must(err)
	for range 2 {
		s.Must(s.Load(saved))
		found, _ := s.Container("twin")
		x, _ := found.Position()
		fixture.Near(t, "the x of the one found", x, 1, 0)
		s.Must(s.Load(empty))
		if _, found := s.Container("twin"); found {
			t.Error("a name outlived its scene")
		}
	}
}
