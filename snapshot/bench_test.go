package snapshot_test

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

const million = 1_000_000

// BenchmarkMillion saves and loads a million particles through a file that is
// not synced. Each round also times a plain read-back and write of as many
// bytes. It reports the medians, their ratios, and the Go heap allocated over
// the file's size. On the CPU, loading's heap includes the new pool itself.
func BenchmarkMillion(b *testing.B) {
	for _, kind := range testutil.Backends {
		b.Run(kind.String()+"/scene", func(b *testing.B) {
			fx := newSystem(b, kind)
			e := must(fx.Play(&particles.Effect{Layers: []particles.Layer{{Capacity: million, Bursts: []particles.Burst{{Count: million}}}}}, 0, 0))
			advance(b, fx, 2)
			compare(b, fx, probe.Instance(e).Backend(), func() snapshot.State { return must(fx.Save()) }, fx.Load)
		})
		if kind != emitters.BackendKage {
			b.Run(kind.String()+"/life", func(b *testing.B) {
				fx := newSystem(b, kind)
				e := playLife(b, fx, soup(million, 2), particles.WallsWrap)
				compare(b, fx, probe.Instance(e).Backend(), func() snapshot.State { return must(e.SaveLife()) }, e.LoadLife)
			})
		}
	}
}

func compare(b *testing.B, fx *emitters.System, holder backend.Backend, save func() snapshot.State, load func(snapshot.State) error) {
	folder := b.TempDir()
	path, plainPath := filepath.Join(folder, "snapshot"), filepath.Join(folder, "plain")
	write := func(path string, contents func(*os.File) error) {
		file := must(os.Create(path))
		check(b, contents(file), file.Close())
	}
	saveFile := func() { write(path, func(file *os.File) error { return snapshot.Write(file, save()) }) }
	saveFile()
	size := must(os.Stat(path)).Size()
	count := int(size / 40)
	region := must(holder.Alloc(count))
	jobs := []struct {
		name         string
		work         func()
		times, heaps []float64
	}{
		{name: "plain", work: func() {
			slots, traits := make([]kernel.Slot, count), make([]kernel.Traits, count)
			check(b, holder.Read(region.Page, region.Base, slots, traits))
			write(plainPath, func(file *os.File) error {
				must(file.Write(backend.Bytes(slots)))
				_, err := file.Write(backend.Bytes(traits))
				return err
			})
		}},
		{name: "save", work: saveFile},
		{name: "load", work: func() {
			check(b, load(must(snapshot.ReadFile(path))))
			// Reading one slot waits for the upload.
			check(b, holder.Read(region.Page, region.Base, make([]kernel.Slot, 1), make([]kernel.Traits, 1)))
		}},
	}
	for b.Loop() {
		check(b, os.RemoveAll(plainPath), os.Remove(path), fx.Advance(0))
		for i := range jobs {
			debug.FreeOSMemory() // so that each pays alike for fresh pages
			job, start := &jobs[i], time.Now()
			job.heaps = append(job.heaps, allocated(job.work))
			job.times = append(job.times, time.Since(start).Seconds())
		}
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(0, "ns/op")
	for i, job := range jobs {
		if b.ReportMetric(1000*median(job.times), job.name+"-ms"); i > 0 {
			b.ReportMetric(median(job.times)/median(jobs[0].times), job.name+"/plain")
			b.ReportMetric(slices.Max(job.heaps)/float64(size), job.name+"-heap/file")
		}
	}
}
