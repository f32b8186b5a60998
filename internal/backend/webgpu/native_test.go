//go:build !hibana_nowebgpu && cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))

package webgpu

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rajveermalviya/go-webgpu/wgpu"

	"github.com/hibana-go/hibana/internal/backend"
)

func (r *rig) native() *native { return r.Device.(*device).driver.(*native) }

// playFrame makes every call of a frame, and returns the first word.
func (r *rig) playFrame(upload []byte) uint32 {
	r.WriteBuffer(r.words, 4, upload)
	r.Clear(r.words, 8, 4)
	r.StartTimer()
	r.addTo(1, 0)
	r.beginDraw(r.quads, 4, 1, true)
	r.DrawQuads(1, 0)
	r.Draw(0, 3)
	r.EndPass()
	r.copyOut()
	r.StopTimer(r.readback, 16)
	r.submit()
	r.Map(r.readback, rigBytes)
	defer r.Unmap(r.readback)
	must(r.Mapped(r.readback, false))
	return binary.LittleEndian.Uint32(must(r.Mapped(r.readback, true)))
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r, upload := newRig(t), encode(1)
	if allocations := testing.AllocsPerRun(100, func() { r.playFrame(upload) }); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

// The binding's own MapAsync fails this: a collection frees its callback's handle.
func TestReadBacksSurviveCollections(t *testing.T) {
	r := newRig(t)
	stop, stopped := make(chan struct{}), make(chan struct{})
	defer func() { close(stop); <-stopped }()
	go func() {
		defer close(stopped)
		for {
			garbage := make([]*uintptr, 1000)
			for i := range garbage {
				garbage[i] = new(uintptr)
			}
			runtime.GC()
			select {
			case <-stop:
				return
			default:
			}
		}
	}()
	for frame := range uint32(3000) {
		r.addTo(1, 0)
		r.expect(frame + 1)
	}
}

func TestDevicesWorkSideBySide(t *testing.T) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			r, upload := newRig(t), encode(1)
			for frame := range uint32(50) {
				if got := r.playFrame(upload); got != frame+1 {
					t.Fatalf("frame %d read %d", frame, got)
				}
			}
		})
	}
}

// held counts the library's own objects, once it is idle.
func (r *rig) held() [5]uint64 {
	n := r.native()
	r.submit()
	n.await(n.poll)
	n.poll()
	report := n.instance.GenerateReport()
	for _, hub := range []*wgpu.HubReport{report.Vulkan, report.Metal, report.Dx12} {
		if hub != nil {
			return [...]uint64{
				hub.Buffers.NumOccupied, hub.Textures.NumOccupied, hub.TextureViews.NumOccupied,
				hub.BindGroups.NumOccupied, hub.CommandBuffers.NumOccupied,
			}
		}
	}
	r.t.Fatal("the library reports on no backend")
	return [5]uint64{}
}

func TestTheLibraryHoldsNothingThatWasFreed(t *testing.T) {
	r, upload := newRig(t), encode(1)
	baseline := r.held()
	for range 20 {
		r.FreeGroup(r.addGroup)
		r.FreeBuffer(r.words)
		r.FreeGroup(r.packGroup)
		r.FreeTexture(r.target)
		r.words = must(r.NewBuffer("words", rigBytes, Storage))
		r.target = must(r.NewTexture("target", targetWidth, targetHeight, Target))
		r.addGroup = must(r.NewGroup(r.addLayout, Resource{Buffer: r.words}, Resource{Buffer: r.arguments}))
		r.packGroup = must(r.NewGroup(must(r.NewLayout(Sampled, WriteStorage)), Resource{Texture: r.target}, Resource{Buffer: r.words}))
		r.playFrame(upload)
		r.packTarget()
	}
	if got := r.held(); got != baseline || got[0] == 0 {
		t.Errorf("the library holds %v, and held %v", got, baseline)
	}
}

func TestAWaitThatTimesOutLosesTheDevice(t *testing.T) {
	r := newRig(t)
	n := r.native()
	n.timeout = time.Millisecond
	r.Map(r.readback, 4)
	n.await(n.poll)
	// With its callback spent, this mapping stays pending, as on a hung GPU.
	r.Device.(*device).buffers[r.readback].raw.mapStatus.code = -1
	if _, err := r.Mapped(r.readback, true); !errors.Is(err, backend.ErrLost) || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("got %v, want backend.ErrLost for the timeout", err)
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	r, upload := newRig(b), encode(1)
	b.ReportAllocs()
	for b.Loop() {
		r.playFrame(upload)
	}
}
