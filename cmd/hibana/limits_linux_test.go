package main

import (
	"bytes"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/editor/film"
)

// aloneInAProcess runs the test again by itself, as resource limits are a whole
// process's, and reports whether this is that run.
func aloneInAProcess(t *testing.T) bool {
	const child = "HIBANA_TEST_ALONE"
	if os.Getenv(child) != "" {
		return true
	}
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), child+"=1")
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%.3000s", err, output)
	}
	return false
}

func capResource(resource int, most uint64) {
	must(0, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}))
}

func TestAFullDiskKeepsTheOldFiles(t *testing.T) {
	if !aloneInAProcess(t) {
		return
	}
	workIn(t, "e.json", endless, "e.png", "old", "e.gif", "old", "out.json", "old")
	capResource(syscall.RLIMIT_FSIZE, 200)
	for out, line := range map[string]string{
		"e.png": "render -size 64 -at 1 -o e.png e.json", "e.gif": "render -size 16 -duration 0.2 -o e.gif e.json", "out.json": "convert -o out.json campfire",
	} {
		_, errs := hibana(t, exitFailed, line)
		contains(t, errs, out+": file too large")
		if left := must(os.ReadDir(".")); !bytes.Equal(must(os.ReadFile(out)), []byte("old")) || len(left) != 4 {
			t.Errorf("%s changed the old file, or left another: %v", line, left)
		}
	}
}

func TestWhatPassesCheckStartsUnderACap(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays millions of particles")
	}
	if !aloneInAProcess(t) {
		return
	}
	heavy := []string{
		"most.json", `{"layers": [{"capacity": 4194304, "bursts": [{"count": 4194304}]}]}`,
		"loops.json", `{"layers": [{"capacity": 100, "loop": true, "duration": 0.001, "bursts": [{"count": 60000000}]}]}`,
		"flood.json", `{"layers": [{"capacity": 100, "rate": 1e9}]}`,
		"prewarm.json", `{"prewarm": 3600, "layers": [{"rate": 100, "life": 3600}]}`,
		"swarm.json", swarmOf("100000", "4000"),
	}
	workIn(t, append(heavy, costly...)...)
	// The cap is on top of what is mapped already, which the race detector makes vast.
	pages := must(strconv.ParseUint(strings.Fields(string(must(os.ReadFile("/proc/self/statm"))))[0], 10, 64))
	capResource(syscall.RLIMIT_AS, pages*uint64(os.Getpagesize())+1<<31)
	capResource(syscall.RLIMIT_CPU, 60) // seconds
	for i := 0; i < len(costly); i += 2 {
		hibana(t, exitFailed, "check "+costly[i])
	}
	for i := 0; i < len(heavy); i += 2 {
		hibana(t, exitOK, "check "+heavy[i])
		effect := must(console{}.read(heavy[i], formats.Options{})).effect
		must(0, film.Play(effect, 0, []float64{2 * film.Tick}, func(float64) {}, func(s *film.Stage, _ int) error {
			if s.System.Stats().Live == 0 {
				t.Errorf("%s has no particles", heavy[i])
			}
			return nil
		}))
	}
}
