package wgsl_test

import (
	"errors"
	"image"
	"image/color"
	"regexp"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// askForBoth asks for both compute rasterisers, as a snapshot can, and returns
// those that are then in use.
func askForBoth(fx *emitters.System) backend.Rasterisers {
	selector := probe.Inspect(fx).Engine.Backends
	choice, _ := selector.Rasterisers()
	selector.SetRasterisers(backend.Rasterisers{Device: choice.Device, Tiled: true, Blended: true})
	choice, _ = selector.Rasterisers()
	choice.Device = ""
	return choice
}

// differenceFromGo asks for both compute rasterisers, and returns the mean
// difference of a picture from the CPU's.
func differenceFromGo(t *testing.T, fx *emitters.System, layers ...particles.Layer) float64 {
	t.Helper()
	askForBoth(fx)
	var pictures []*image.RGBA
	for _, fx := range []*emitters.System{fx, testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})} {
		e, err := fx.Root().NewEmitter(&particles.Effect{Layers: layers}, &emitters.EmitterOptions{Seed: 7})
		if err := errors.Join(err, e.SetPosition(75, 50), fx.Update()); err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, testutil.Rendering(t, fx, testutil.Blank(150, 100, color.Black), nil))
	}
	mean, _ := testutil.Difference(pictures[0], pictures[1])
	return mean
}

// miscompiling is a rig whose driver gets some kernels wrong: the entry points
// that match a pattern have text in their module replaced.
func miscompiling(t *testing.T, entries, right, wrong string) probe.Rig {
	t.Helper()
	testutil.SkipIfShort(t, "it opens a GPU device")
	device, err := webgpu.Open()
	if err != nil {
		testutil.Skip(t, err)
	}
	device.Close()
	found := false
	t.Cleanup(func() {
		if !found {
			t.Errorf("%s no longer has %q", entries, right)
		}
	})
	return alteredDevice{shader: func(shader *webgpu.Shader) {
		if regexp.MustCompile("^(" + entries + ")$").MatchString(shader.Compute + shader.Fragment) {
			found = found || strings.Contains(shader.Source, right)
			shader.Source = strings.ReplaceAll(shader.Source, right, wrong)
		}
	}}.rig()
}

func TestASoundDevicePassesEveryCheck(t *testing.T) {
	fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendWebGPU})
	if got, notices := askForBoth(fx), probe.Inspect(fx).Engine.Backends.Notices; !got.Tiled || !got.Blended || len(notices) > 0 {
		t.Errorf("the rasterisers are %+v, with the notices %v", got, notices)
	}
	_, reason := fx.Backend()
	t.Logf("%s: the budget is %d", reason, fx.Budget())
}

func TestAWrongRasteriserIsDroppedWithANotice(t *testing.T) {
	for _, fault := range []struct {
		name, entries, right, wrong string
		left                        backend.Rasterisers
	}{
		{"tile", "sumPlainTiles", "atomicAdd(&sums[", "atomicMin(&sums[", backend.Rasterisers{Blended: true}},
		{"tile", "sumFullTiles", "rowUV + uvPerX", "rowUV - uvPerX", backend.Rasterisers{Blended: true}},
		{"blending", "blendTiles", "(1.0 - ink.w)", "1.0", backend.Rasterisers{Tiled: true}},
	} {
		t.Run(fault.entries, func(t *testing.T) {
			var notices []error
			options := emitters.Options{Backend: emitters.BackendWebGPU, OnNotice: func(err error) { notices = append(notices, err) }}
			fx := testutil.NewRiggedSystem(t, options, miscompiling(t, fault.entries, fault.right, fault.wrong))
			if got := differenceFromGo(t, fx, scatter(17_000, 4, 0.1, particles.BlendAdditive), scatter(3000, 36, 0.05, particles.BlendAlpha)); got > 2.5 {
				t.Errorf("the picture differs from Go's by %.2f", got)
			}
			if got := askForBoth(fx); got != fault.left {
				t.Errorf("the rasterisers are %+v, want %+v", got, fault.left)
			}
			if len(notices) != 1 || !errors.Is(notices[0], emitters.ErrWrongResult) || !strings.Contains(notices[0].Error(), fault.name) {
				t.Errorf("the notices are %v, want one that names the %s rasteriser", notices, fault.name)
			}
		})
	}
}

func TestADeviceWithAWrongStepOrRenderPassIsNotUsed(t *testing.T) {
	for _, fault := range []struct{ part, entries, right, wrong string }{
		{"the plain step", "stepPools", "programFloat(p + programDamping)", "0.0"},
		{"the step with forces", "stepPools", "programFloat(p + programEddyStrength)", "0.0"},
		{"the swarm's step", "moveMembers", "programFloat(p + programForce)", "1.0"},
		{"the render pass", "plainPixel", "return Ink(", "return 0.9 * Ink("},
		{"the render pass", "sortBlocks|mergeAcross", "a.x > b.x", "a.x < b.x"},
	} {
		t.Run(fault.part, func(t *testing.T) {
			var notices []error
			rig := miscompiling(t, fault.entries, fault.right, fault.wrong)
			fx := testutil.NewRiggedSystem(t, emitters.Options{OnNotice: func(err error) { notices = append(notices, err) }}, rig)
			if chosen, reason := fx.Backend(); chosen == emitters.BackendWebGPU || !strings.Contains(reason, fault.part) {
				t.Errorf("the backend is %v: %s", chosen, reason)
			}
			if got := differenceFromGo(t, fx, scatter(100, 8, 1, particles.BlendAlpha)); got != 0 {
				t.Errorf("the picture differs from Go's by %.2f", got)
			}
			if len(notices) != 1 || !errors.Is(notices[0], emitters.ErrFellBack) || !errors.Is(notices[0], emitters.ErrWrongResult) {
				t.Errorf("the notices are %v", notices)
			}
		})
	}
}
