//go:build !hibana_nowebgpu && ((js && wasm) || (cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))))

package webgpu

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
)

func (r *rig) group(layout Layout, resources ...Resource) { _, _ = r.NewGroup(layout, resources...) }

// Each misuse is keyed by the start of the error that it must give.
var misuses = map[string]func(r *rig){
	"Submit: mapped buffer": func(r *rig) {
		r.Map(r.readback, 4)
		must(r.Mapped(r.readback, true))
		r.copyOut()
	},
	"Submit: pending map":        func(r *rig) { r.Map(r.readback, 4); r.Clear(r.readback, 0, 4) },
	"Submit: map after the copy": func(r *rig) { r.copyOut(); r.Map(r.readback, 4) },
	"Submit: open pass":          func(r *rig) { r.beginAdd(0) },
	"WriteBuffer: mapped":        func(r *rig) { r.Map(r.readback, 4); r.WriteBuffer(r.readback, 0, encode(1)) },
	"WriteBuffer: freed":         func(r *rig) { r.FreeBuffer(r.words); r.WriteBuffer(r.words, 0, encode(1)) },
	"WriteBuffer: unaligned":     func(r *rig) { r.WriteBuffer(r.words, 0, []byte{1}) },
	"WriteBuffer: past the end":  func(r *rig) { r.WriteBuffer(r.words, rigBytes, encode(1)) },
	"WriteTexture: short":        func(r *rig) { r.WriteTexture(r.palette, image.Rect(0, 0, 2, 1), encode(1)) },
	"WriteTexture: target":       func(r *rig) { r.WriteTexture(r.target, image.Rect(0, 0, rigBytes/4, 1), make([]byte, rigBytes)) },
	"Map: twice":                 func(r *rig) { r.Map(r.readback, 4); r.Map(r.readback, 4) },
	"Map: storage":               func(r *rig) { r.Map(r.words, 4) },
	"Map: nothing":               func(r *rig) { r.Map(r.readback, 0) },
	"Map: too much":              func(r *rig) { r.Map(r.readback, rigBytes+4) },
	"Mapped: unmapped":           func(r *rig) { _, _ = r.Mapped(r.readback, true) },
	"NewBuffer: empty":           func(r *rig) { _, _ = r.NewBuffer("", 0, Storage) },
	"NewBuffer: usage":           func(r *rig) { _, _ = r.NewBuffer("", 4, Readback+1) },
	"NewTexture: empty":          func(r *rig) { _, _ = r.NewTexture("", 0, 1, Image) },
	"NewLayout: two arguments":   func(r *rig) { _, _ = r.NewLayout(Arguments, Arguments) },
	"NewLayout: unknown kind":    func(r *rig) { _, _ = r.NewLayout(-1) },
	"NewPipeline: no layout":     func(r *rig) { r.addLayout = 0; _, _ = r.NewPipeline(r.addShader(addSource)) },
	"NewGroup: no layout":        func(r *rig) { r.group(0) },
	"NewGroup: too few":          func(r *rig) { r.group(r.addLayout, Resource{Buffer: r.words}) },
	"NewGroup: empty resource":   func(r *rig) { r.group(r.addLayout, Resource{}, Resource{Buffer: r.arguments}) },
	"NewGroup: wrong usage":      func(r *rig) { r.group(r.addLayout, Resource{Buffer: r.words}, Resource{Buffer: r.words}) },
	"BeginCompute: nested":       func(r *rig) { r.beginAdd(0); r.BeginCompute("") },
	"BeginRender: image":         func(r *rig) { r.BeginRender("", r.palette, 1, 1, true) },
	"BeginRender: too wide":      func(r *rig) { r.BeginRender("", r.target, targetWidth+1, 1, true) },
	"BeginRender: freed":         func(r *rig) { r.FreeTexture(r.target); r.BeginRender("", r.target, 1, 1, true) },
	"EndPass: twice":             func(r *rig) { r.addTo(1, 0); r.EndPass() },
	"SetPipeline: wrong pass":    func(r *rig) { r.beginDraw(r.add, 1, 1, true) },
	"SetPipeline: unknown":       func(r *rig) { r.BeginCompute(""); r.SetPipeline(Pipeline(r.words)) },
	"SetGroup: no pass":          func(r *rig) { r.SetGroup(0, r.addGroup, 0) },
	"SetGroup: freed":            func(r *rig) { r.FreeGroup(r.addGroup); r.addTo(1, 0) },
	"SetGroup: freed buffer":     func(r *rig) { r.FreeBuffer(r.words); r.addTo(1, 0) },
	"SetGroup: freed texture":    func(r *rig) { r.FreeTexture(r.target); r.packTarget() },
	"SetGroup: index":            func(r *rig) { r.BeginCompute(""); r.SetGroup(maxGroups, r.addGroup, 0) },
	"SetGroup: unaligned":        func(r *rig) { r.BeginCompute(""); r.SetGroup(0, r.addGroup, 4) },
	"SetGroup: past the end":     func(r *rig) { r.addTo(1, 3) },
	"Dispatch: too many":         func(r *rig) { r.addTo(maxWorkgroups+1, 0) },
	"Dispatch: negative":         func(r *rig) { r.addTo(-1, 0) },
	"Dispatch: no pipeline":      func(r *rig) { r.addTo(1, 0); r.BeginCompute(""); r.Dispatch(1, 1) },
	"Dispatch: wrong group":      func(r *rig) { r.beginAdd(0); r.SetGroup(0, r.packGroup, 0); r.Dispatch(1, 1) },
	"Draw: compute pass":         func(r *rig) { r.beginAdd(0); r.Draw(0, 3) },
	"Draw: overflow":             func(r *rig) { r.beginDraw(r.cover, 1, 1, true); r.Draw(math.MaxInt, 3) },
	"DrawQuads: too many":        func(r *rig) { r.beginDraw(r.quads, 1, 1, true); r.DrawQuads(MaxQuads+1, 0) },
	"Copy: in a pass":            func(r *rig) { r.beginAdd(0); r.copyOut() },
	"Copy: to itself":            func(r *rig) { r.Copy(r.words, 0, r.words, 4, 4) },
	"Copy: from a uniform":       func(r *rig) { r.Copy(r.words, 0, r.arguments, 0, 4) },
	"Clear: overflow":            func(r *rig) { r.Clear(r.words, math.MaxInt-3, 8) },
	"Clear: another device's":    func(r *rig) { r.Clear(newRig(r.t).words, 0, 4) },
	"StartTimer: twice":          func(r *rig) { r.StartTimer(); r.StartTimer() },
	"StopTimer: not started":     func(r *rig) { r.StopTimer(r.readback, 0) },
}

func TestMisuseStopsTheDevice(t *testing.T) {
	for name, misuse := range misuses {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			call, _, _ := strings.Cut(name, " ")
			if strings.HasSuffix(call, "Timer:") && !r.Info().Timestamps {
				t.Skip("the device has no timestamps")
			}
			misuse(r)
			if err := r.Submit(); !errors.Is(err, backend.ErrLost) || !strings.Contains(err.Error(), ": "+call) {
				t.Errorf("got %v, want backend.ErrLost from %s", err, call)
			}
		})
	}
}

// These pass the device's own checks, and only WebGPU's validation finds them.
func TestInvalidCommandsStopTheDevice(t *testing.T) {
	for name, misuse := range map[string]func(r *rig){
		"sampling the target": func(r *rig) {
			layout := must(r.NewLayout(Sampled, LinearSampler))
			r.quadGroup = must(r.NewGroup(layout, Resource{Texture: r.target}, Resource{}))
			r.beginDraw(r.quads, 1, 1, true)
			r.DrawQuads(1, 0)
			r.EndPass()
		},
		"reading and writing one buffer": func(r *rig) {
			layout := must(r.NewLayout(WriteStorage, Arguments, ReadStorage))
			words := Resource{Buffer: r.words}
			r.addLayout, r.addGroup = layout, must(r.NewGroup(layout, words, Resource{Buffer: r.arguments}, words))
			r.add = must(r.NewPipeline(r.addShader(addSource)))
			r.addTo(1, 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			misuse(r)
			r.copyOut()
			_ = r.Submit() // a browser reports it later
			if err := r.awaitError(); !errors.Is(err, backend.ErrLost) || !strings.Contains(err.Error(), "usage") {
				t.Errorf("got %v, want backend.ErrLost for the usage", err)
			}
		})
	}
}

func (r *rig) awaitError() error {
	for start := time.Now(); r.Err() == nil && time.Since(start) < Timeout; {
		time.Sleep(time.Millisecond)
	}
	return r.Err()
}
