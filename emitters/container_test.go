package emitters_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/particles"
)

func TestAttachingIsRefusedByName(t *testing.T) {
	s, other, closed := fixture.OnCPU(t), fixture.OnCPU(t), fixture.OnCPU(t)
	outer := s.Group(s.Root(), 0, 0)
	inner, removed, loose := s.Group(outer, 0, 0), s.Group(outer, 0, 0), s.Group(outer, 0, 0)
	removed.Remove()
	removed.Remove()
	loose.Detach()
	outer.Detach()
	_, attached := s.AddPool(particles.Layer{}, 0)
	gone, released := s.AddPool(particles.Layer{}, 0)
	gone.Remove()
	s.Must(errors.Join(closed.Close(), closed.Close()))
	second := func(_ emitters.Emitter, err error) error { return err }
	for name, c := range map[string]struct{ got, want error }{
		"a node twice":          {s.Root().Add(inner), emitters.ErrAttached},
		"a node in itself":      {loose.Add(loose), emitters.ErrCycle},
		"a node in its child":   {inner.Add(outer), emitters.ErrCycle},
		"the root":              {loose.Add(s.Root()), emitters.ErrAttached},
		"a node to two systems": {other.Root().Add(loose), emitters.ErrOtherSystem},
		"a node, once closed":   {closed.Root().Add(loose), emitters.ErrClosed},
		"a removed node":        {s.Root().Add(removed), emitters.ErrRemoved},
		"to a removed node":     {removed.Add(loose), emitters.ErrRemoved},
		"nothing":               {s.Root().Add(nil), emitters.ErrRemoved},
		"a nil pointer":         {s.Root().Add((*emitters.Emitter)(nil)), emitters.ErrRemoved},
		"to the zero handle":    {emitters.Container{}.Add(loose), emitters.ErrRemoved},
		"a pool twice":          {second(s.Root().NewPoolEmitter(attached)), emitters.ErrAttached},
		"a pool to two systems": {second(other.Root().NewPoolEmitter(attached)), emitters.ErrOtherSystem},
		"a pool, once closed":   {second(closed.Root().NewPoolEmitter(attached)), emitters.ErrClosed},
		"a released pool":       {second(s.Root().NewPoolEmitter(released)), particles.ErrReleased},
		"a nil pool":            {second(s.Root().NewPoolEmitter(nil)), particles.ErrInvalid},
		"a nil effect":          {second(s.Play(nil, 0, 0)), particles.ErrInvalid},
		"an effect at NaN":      {second(s.Play(fixture.EffectOf(fixture.Steady(1, 1)), math.NaN(), 0)), particles.ErrInvalid},
		"an update once closed": {closed.Update(), emitters.ErrClosed},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s gave %v, want %v", name, c.got, c.want)
		}
	}
}

func TestHiddenEmittersRunAndDetachedOnesWait(t *testing.T) {
	s := fixture.OnCPU(t)
	hidden, detached := s.Group(s.Root(), 8, 8), s.Group(s.Root(), 8, 8)
	running, waiting := s.AddIn(hidden, 0, 0, fixture.EffectOf(fixture.Steady(60, 9)), nil), s.AddIn(detached, 0, 0, fixture.EffectOf(fixture.Steady(60, 9)), nil)
	s.Steps(10, fixture.Tick)
	hidden.SetVisible(false)
	detached.Detach()
	s.Steps(10, fixture.Tick)
	count, _ := fixture.Lit(s.Picture(16, 16, nil))
	fixture.Near(t, "pixels lit", count, 0, 0)
	s.Must(s.Root().Add(detached))
	s.Steps(10, fixture.Tick)
	fixture.Near(t, "births while hidden", s.Counts(running).Live, 30, 0)
	fixture.Near(t, "births round being detached", s.Counts(waiting).Live, 20, 0)
}

func TestChildrenComeInTheOrderOfDrawingWithTheirKinds(t *testing.T) {
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})
	box, _ := fx.Root().NewContainer()
	e, _ := fx.Play(fixture.EffectOf(particles.Layer{Rate: 1}), 0, 0)
	sprite, _ := fx.Root().NewSprite(&square{})
	box.SetOrder(1)
	if got, want := fx.Root().Children(), []emitters.Child{e, sprite, box}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
