package wgsl

import (
	"errors"
	"strings"
	"testing"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
)

func TestThePlainStepHasNoOptionalFeature(t *testing.T) {
	for _, function := range []string{"collide", "parentBirth", "acceleration", "absorption", "turbulenceAt"} {
		if !strings.Contains(stepModule(), "fn "+function+"(") || strings.Contains(plainStepModule(), function+"(") {
			t.Errorf("%s should be in the full step, and not in the plain one", function)
		}
	}
}

func TestArgumentsFillOneSlot(t *testing.T) {
	if size := unsafe.Sizeof(arguments{}); size != webgpu.ArgumentSize {
		t.Errorf("arguments takes %d bytes, want %d", size, webgpu.ArgumentSize)
	}
}

type smallDevice struct{ webgpu.Device }

func (smallDevice) Info() webgpu.Info { return webgpu.Info{MaxBinding: 32_000} }
func (smallDevice) Err() error        { return nil }

func TestAnEffectPastOneBindingIsRefusedWithTheLimit(t *testing.T) {
	b := &device{gpu: smallDevice{}}
	if err := b.Admit(&effect.Compiled{Slots: 1000}); err != nil {
		t.Error(err)
	}
	if err := b.Admit(&effect.Compiled{Slots: 1001}); !errors.Is(err, backend.ErrTooLarge) || !strings.Contains(err.Error(), "limit is 1000") {
		t.Errorf("got %v", err)
	}
}

// SetBlendBatch holds until the test ends.
func SetBlendBatch(t *testing.T, quads int) {
	was := blendBatch
	blendBatch = quads
	t.Cleanup(func() { blendBatch = was })
}
