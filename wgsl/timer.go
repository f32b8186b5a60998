package wgsl

import (
	"encoding/binary"
	"time"

	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

const timerBytes = 16

// readTimer takes the latest time if it has come, and says whether the timer is free.
func (b *device) readTimer() bool {
	if !b.gpu.Info().Timestamps {
		return false
	}
	if b.reserve(&b.timer, "timer", timerBytes, webgpu.Readback); !b.timing {
		return b.failure == nil
	}
	times, _ := b.gpu.Mapped(b.timer.handle, false) // the submission meets any error
	if times == nil {
		return false
	}
	b.stats.GPUTime = max(time.Duration(binary.LittleEndian.Uint64(times[8:])-binary.LittleEndian.Uint64(times)), 0)
	b.gpu.Unmap(b.timer.handle)
	b.timing = false
	return true
}
