package snapshot_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func TestLoadMakesOldHandlesStale(t *testing.T) {
	s := newStage(t, emitters.BackendCPU)
	s.run(5)
	root, gun, spare := s.fx.Root(), named(t, s.fx, "gun"), must(s.fx.Play(oneShot, 0, 0))
	pool, nodes := named(t, s.fx, "hand").Pool(0), probe.Inspect(s.fx).Nodes
	spare.Detach()
	state := must(s.fx.Save())
	later := must(s.fx.Play(oneShot, 0, 0))
	for range 3 {
		check(t, s.fx.Load(state))
		must(s.fx.Play(oneShot, 0, 0)).Remove()
	}
	if !root.Valid() || !spare.Valid() || gun.Valid() || later.Valid() || !errors.Is(pool.Emit(particles.Particle{}), particles.ErrReleased) {
		t.Error("only the root's handle and the detached node's should be valid")
	}
	if got := probe.Inspect(s.fx).Nodes; got != nodes {
		t.Errorf("there are %d nodes, want %d", got, nodes)
	}
	check(t, root.Add(spare), s.fx.Load(must(s.fx.Save())))
}

func TestLoadThatRunsOutOfMemoryChangesNothing(t *testing.T) {
	source := newStage(t, emitters.BackendCPU)
	check(t, source.fx.SetWind(particles.Wind{Velocity: particles.Vec2{Y: 500}}))
	source.run(10)
	must(source.fx.Play(&particles.Effect{Layers: []particles.Layer{{Rate: 1, Capacity: 1 << 21}}}, 0, 0))
	state := must(source.fx.Save())

	rig := probe.Rig{MemoryLimit: 1 << 25}
	for _, backend := range []emitters.Backend{emitters.BackendKage, emitters.BackendWebGPU} {
		t.Run(backend.String(), func(t *testing.T) {
			s, control := newRiggedStage(t, backend, rig), newRiggedStage(t, backend, rig)
			s.run(20)
			control.run(20)
			gun := named(t, s.fx, "gun")
			if err := s.fx.Load(state); !errors.Is(err, emitters.ErrOutOfMemory) && !errors.Is(err, emitters.ErrTooLarge) {
				t.Fatalf("loading gives %v", err)
			}
			s.run(20)
			control.run(20)
			if !gun.Valid() || !bytes.Equal(saved(t, s.fx), saved(t, control.fx)) {
				t.Error("the scene has changed")
			}
		})
	}
}

func TestLoadAndSaveFromAHandler(t *testing.T) {
	fx := newSystem(t, emitters.BackendCPU)
	var told []string
	var state *snapshot.Scene
	tell := func(e emitters.Emitter) { told = append(told, e.Name()) }
	for _, name := range []string{"saver", "waiter"} {
		e := must(fx.Play(oneShot, 0, 0))
		e.SetName(name)
		e.OnFinished(tell)
	}
	named(t, fx, "saver").OnFinished(func(emitters.Emitter) {
		state = must(fx.Save())
		check(t, fx.Load(state))
		named(t, fx, "waiter").OnFinished(tell)
	})
	advance(t, fx, 60)
	if _, left := fx.Emitter("saver"); left || state == nil || !slices.Equal(told, []string{"waiter"}) || probe.Inspect(fx).Nodes != 1 {
		t.Errorf("%q were told, and %d nodes are left; want the waiter once, and only the root", told, probe.Inspect(fx).Nodes)
	}
}

// block is a sprite that covers the picture's left half.
type block struct{ drawn func() }

func (block) Bounds() emitters.Bounds { return emitters.Bounds{MaxX: 80, MaxY: 120} }

func (b block) Draw(dst *ebiten.Image, _ ebiten.GeoM, _ ebiten.ColorScale) {
	dst.SubImage(image.Rect(0, 0, 80, 120)).(*ebiten.Image).Fill(color.RGBA{B: 200, A: 255})
	if b.drawn != nil {
		b.drawn()
	}
}

func TestLoadKeepsASpritesPlace(t *testing.T) {
	testutil.NeedGame(t)
	unbroken, loader := newSystem(t, emitters.BackendCPU), newSystem(t, emitters.BackendCPU)
	must(unbroken.Play(oneShot, 80, 40))
	must(unbroken.Root().NewSprite(block{})).SetName("wall")
	must(unbroken.Root().NewSprite(block{})).SetVisible(false)
	must(unbroken.Play(oneShot, 80, 80))
	advance(t, unbroken, 5)
	check(t, loader.Load(must(decoded(saved(t, unbroken)))))
	if _, greatest := testutil.Difference(picture(t, loader), picture(t, unbroken)); greatest == 0 {
		t.Error("the sprite was drawn without its drawable")
	}
	wall, _ := loader.Sprite("wall")
	wall.SetDrawable(block{})
	for _, fx := range []*emitters.System{unbroken, loader} {
		must(fx.Play(oneShot, 120, 60)) // its seed shows that putting the sprite back took none
		advance(t, fx, 5)
	}
	samePictures(t, "with the sprite put back", picture(t, loader), picture(t, unbroken))

	state, errs := must(loader.Save()), []error(nil)
	wall.SetDrawable(block{func() {
		_, err := loader.Save()
		errs = append(errs, err, loader.Load(state))
	}})
	picture(t, loader)
	if len(errs) != 2 || !errors.Is(errs[0], emitters.ErrBusy) || !errors.Is(errs[1], emitters.ErrBusy) {
		t.Errorf("saving and loading from Draw give %v", errs)
	}
}

func TestSaveKeepsASpriteAsItWasFirstRead(t *testing.T) {
	testutil.NeedGame(t)
	unbroken, loader := newSystem(t, emitters.BackendCPU), newSystem(t, emitters.BackendCPU)
	sprite := ebiten.NewImageFromImage(pattern(8, 8, func(_, _ int) uint8 { return 200 }))
	must(unbroken.Play(&particles.Effect{Layers: []particles.Layer{{Rate: 100, Sprite: sprite.SubImage(image.Rect(2, 1, 7, 5))}}}, 80, 60))
	advance(t, unbroken, 20)
	want := picture(t, unbroken)
	sprite.Clear()
	check(t, loader.Load(must(decoded(saved(t, unbroken)))))
	samePictures(t, "after the game has wiped its image", picture(t, loader), want)
}

func TestSaveAfterASwarmLosesASpecies(t *testing.T) {
	fx := newSystem(t, emitters.BackendCPU)
	e := playLife(t, fx, soup(30, 2), particles.WallsNone)
	fewer := pair().Effect()
	fewer.Layers[0].Capacity = 30
	check(t, e.SetEffect(fewer), e.SetPosition(80, 60))
	want := picture(t, fx)
	encoded(t, must(e.SaveLife()))
	check(t, fx.Load(must(decoded(saved(t, fx)))))
	samePictures(t, "after loading", picture(t, fx), want)
}

func TestSaveRefusesWhatCouldNotBeLoaded(t *testing.T) {
	fx := newSystem(t, emitters.BackendCPU)
	fx.Root().SetName("\xff")
	if _, err := fx.Save(); !errors.Is(err, snapshot.ErrHeader) {
		t.Errorf("a name that is not UTF-8 gives %v", err)
	}
	fx.Root().SetName("")
	inner := fx.Root()
	for range snapshot.MaxDepth + 1 {
		inner = must(inner.NewContainer())
	}
	if _, err := fx.Save(); !errors.Is(err, snapshot.ErrLimit) {
		t.Errorf("too deep a tree gives %v", err)
	}
	inner.Remove()
	state := must(decoded(saved(t, fx)))
	for _, empty := range []snapshot.State{nil, &snapshot.Scene{}, (*snapshot.Scene)(nil)} {
		if !errors.Is(fx.Load(empty), particles.ErrInvalid) || !errors.Is(snapshot.Write(&bytes.Buffer{}, empty), particles.ErrInvalid) {
			t.Errorf("%#v is not refused", empty)
		}
	}
	check(t, fx.Close())
	if _, err := fx.Save(); !errors.Is(err, emitters.ErrClosed) || !errors.Is(fx.Load(state), emitters.ErrClosed) {
		t.Errorf("a closed system gives %v", err)
	}
}

func TestLoadFindsBoundsThatItCannotUse(t *testing.T) {
	unbroken := newStage(t, emitters.BackendCPU)
	unbroken.run(50)
	file := asVersion2(saved(t, unbroken.fx))
	for name, other := range map[string][]byte{
		"of another release":  edited(file, fmt.Sprint(`"boundsLayout":`, bounds.Layout), `"boundsLayout":1`),
		"that miss the smoke": assemble(2, headerOf(file), withStaleBounds(file)),
	} {
		s := resumed(t, emitters.BackendCPU, other, 50)
		for range 20 {
			s.run(3)
			samePictures(t, name, testutil.Picture(t, s.fx, testutil.Blank(160, 120, color.Black), nil),
				testutil.Picture(t, s.fx, testutil.Blank(160, 120, color.Black), &emitters.DrawOptions{DisableCulling: true}))
		}
	}
}

// withStaleBounds returns a body whose first pool's bounds say that it is empty.
func withStaleBounds(file []byte) []byte {
	var header struct {
		Pools []struct{ Count, Waiting int }
	}
	if err := json.Unmarshal([]byte(headerOf(file)), &header); err != nil {
		panic(err)
	}
	body, first := bodyOf(file), header.Pools[0]
	// The first word is the track's clock. Later by an hour, every birth has died.
	binary.LittleEndian.PutUint64(body[40*(first.Count+first.Waiting):], math.Float64bits(3600))
	return body
}

// Saving collects hits early, and the removed emitter's node is used again.
func TestSaveGivesNoHitToALaterEmitter(t *testing.T) {
	s := newStage(t, emitters.BackendCPU)
	for !strings.Contains(headerOf(saved(t, s.fx)), `"pending"`) {
		s.run(1)
	}
	named(t, s.fx, "gun").Remove()
	must(s.fx.Play(oneShot, 0, 0))
	advance(t, s.fx, 1)
	if hits := s.fx.Hits(); len(hits) == 0 || hits[0].Emitter.Valid() {
		t.Errorf("the hits are %v, want some with a stale emitter", hits)
	}
}
