package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// stateBytes is a particle's motion state, which a step reads and writes.
const stateBytes = 32

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return milliseconds(times[len(times)/2])
}

// timeStep times the step alone: by the GPU's own clock under WebGPU, and
// otherwise by the host's, with the count of the live, which waits for it.
func (s *settings) timeStep(sc scene, n int) error {
	fx, err := s.newSystem(&emitters.Options{Backend: s.backend}, func(fx *emitters.System) error { return sc.play(fx, n) })
	if err != nil {
		return err
	}
	var stats emitters.Stats
	steps := make([]time.Duration, s.frames)
	for i := range steps {
		start := time.Now()
		err = errors.Join(err, fx.Update())
		stats = fx.Stats()
		if steps[i] = time.Since(start); stats.GPUTime > 0 {
			steps[i] = stats.GPUTime
		}
	}
	err = errors.Join(err, fx.Close())

	copies, clock := make([]time.Duration, s.frames), "host"
	if stats.GPUTime > 0 {
		err, clock = errors.Join(err, timeGPUCopies(copies, stats.Live*stateBytes)), "gpu"
	} else {
		from, to := make([]byte, stats.Live*stateBytes), make([]byte, stats.Live*stateBytes)
		for i := range copies {
			start := time.Now()
			copy(to, from)
			copies[i] = time.Since(start)
		}
	}
	fmt.Printf("scene=%s n=%d backend=%s live=%d clock=%s step_ms=%.3f copy_ms=%.3f step_over_copy=%.2f\n",
		sc.name, n, stats.Backend, stats.Live, clock, median(steps), median(copies), median(steps)/median(copies))
	return err
}

// copyShader is a second way to copy, since a driver's own may not be the fastest.
const copyShader = `
@group(0) @binding(0) var<storage, read> source: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> copied: array<vec4f>;
@compute @workgroup_size(256)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    let i = id.y * 262144u + id.x;
    if i < arrayLength(&source) { copied[i] = source[i]; }
}`

// timeGPUCopies takes each time the faster of the driver's copy and a shader's.
func timeGPUCopies(times []time.Duration, size int) error {
	device, err := webgpu.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	from, err1 := device.NewBuffer("from", size, webgpu.Storage)
	to, err2 := device.NewBuffer("to", size, webgpu.Storage)
	timer, err3 := device.NewBuffer("timer", 16, webgpu.Readback)
	layout, err4 := device.NewLayout(webgpu.ReadStorage, webgpu.WriteStorage)
	group, err5 := device.NewGroup(layout, webgpu.Resource{Buffer: from}, webgpu.Resource{Buffer: to})
	pipeline, err6 := device.NewPipeline(webgpu.Shader{Label: "copy", Source: copyShader, Compute: "copy", Layouts: []webgpu.Layout{layout}})
	if err := errors.Join(err1, err2, err3, err4, err5, err6); err != nil {
		return err
	}
	for i := range 2 * len(times) {
		device.StartTimer()
		if i%2 == 0 {
			device.Copy(to, 0, from, 0, size)
		} else {
			device.BeginCompute("copy")
			device.SetPipeline(pipeline)
			device.SetGroup(0, group, 0)
			device.Dispatch(1024, size/16/262144+1)
			device.EndPass()
		}
		device.StopTimer(timer, 0)
		if err := device.Submit(); err != nil {
			return err
		}
		device.Map(timer, 16)
		stamps, err := device.Mapped(timer, true)
		if err != nil {
			return err
		}
		if took := time.Duration(binary.LittleEndian.Uint64(stamps[8:]) - binary.LittleEndian.Uint64(stamps)); i%2 == 0 || took < times[i/2] {
			times[i/2] = took
		}
		device.Unmap(timer)
	}
	return nil
}
