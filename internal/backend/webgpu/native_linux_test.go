//go:build !hibana_nowebgpu && cgo && amd64 && !android

package webgpu

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
)

// inChild reports whether this is the test's own process. Otherwise it runs one.
func inChild(t *testing.T, environment ...string) bool {
	t.Helper()
	const marker = "HIBANA_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), must(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), marker+"=1"), environment...)
	if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func TestNoDriver(t *testing.T) {
	nowhere := filepath.Join(t.TempDir(), "none.json")
	if !inChild(t, "VK_ICD_FILENAMES="+nowhere, "VK_DRIVER_FILES="+nowhere) {
		return
	}
	if d, err := Open(); d != nil || !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "driver") {
		t.Errorf("got %v and %v, want ErrUnavailable", d, err)
	}
}

// addressSpace returns the bytes that the process has mapped.
func addressSpace() uint64 {
	var pages uint64
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &pages))
	return pages * uint64(os.Getpagesize())
}

// A software adapter's memory is the process's own, so a limit on that
// makes it run out for real.
func TestRunningOutOfMemory(t *testing.T) {
	if open(t).Info().Hardware {
		t.Skip("only a software adapter's memory can be limited")
	}
	// With one arena, malloc reserves no address space for new threads.
	if !inChild(t, "MALLOC_ARENA_MAX=1") {
		return
	}
	// The odd half of a buffer is left for the process's other needs.
	const size, room = 64 << 20, 480 << 20
	r := newRig(t)
	r.expect(0)
	limit := addressSpace() + room
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
		t.Fatal(err)
	}

	// Freed buffers make room, even while groups name them.
	for range 2 * room / size {
		b := must(r.NewBuffer("large", size, Storage))
		r.addGroup = must(r.NewGroup(r.addLayout, Resource{Buffer: b}, Resource{Buffer: r.arguments}))
		r.addTo(1, 0)
		r.FreeBuffer(b)
		r.expect(0)
	}

	var held []Buffer
	for {
		b, err := r.NewBuffer("large", size, Storage)
		if errors.Is(err, backend.ErrOutOfMemory) {
			break
		}
		if held = append(held, b); err != nil || len(held) > room/size {
			t.Fatalf("buffer %d gave %v, want backend.ErrOutOfMemory", len(held), err)
		}
	}
	if _, err := r.NewTexture("large", 8192, 8192, Target); !errors.Is(err, backend.ErrOutOfMemory) {
		t.Errorf("got %v, want backend.ErrOutOfMemory", err)
	}
	for _, b := range held {
		r.FreeBuffer(b)
	}
	must(r.NewBuffer("large", size, Storage))
	r.WriteBuffer(r.words, 0, encode(7))
	r.expect(7)
}
