package examples_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/snapshot"
)

func (s shell) file(name string) []byte {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.folder, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return data
}

func (s shell) refuses(name, flags, reason string) {
	s.t.Helper()
	if output, err := s.try(name, "-backend cpu -frames 1 "+flags); err == nil || !strings.Contains(output, reason) {
		s.t.Errorf("%s %s ends with %v and %q, want a failure with %q", name, flags, err, output, reason)
	}
}

// resumes checks that two short runs end in the same file as one long one, and returns their
// results. It leaves the file half. The second run has none of the flags, and another seed:
// nothing may come from the new process.
func (s shell) resumes(name, flags string, version byte) (resumed, unbroken result) {
	s.t.Helper()
	unbroken = s.on(emitters.BackendCPU, name, flags+" -frames 40 -save whole")
	s.on(emitters.BackendCPU, name, flags+" -frames 20 -save half")
	resumed = s.on(emitters.BackendCPU, name, "-frames 20 -seed 9 -load half -save rest")
	if s.file("half")[4] != version || !bytes.Equal(s.file("rest"), s.file("whole")) || bytes.Equal(s.file("half"), s.file("whole")) {
		s.t.Errorf("%s %s: the files are not version %d, or the resumed run ends otherwise", name, flags, version)
	}
	return resumed, unbroken
}

func TestResumeIsExactOnEachBackend(t *testing.T) {
	t.Parallel()
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		s := windowed(t)
		s.on(backend, "fire", "-frames 20 -save half")
		resumed := s.on(backend, "fire", "-frames 20 -load half -seed 9")
		if unbroken := shown(t, backend, "fire"); !resumed.same(unbroken) || resumed.live != unbroken.live {
			mean, greatest := testutil.Difference(resumed.picture, unbroken.picture)
			t.Errorf("it resumed with %s live, want %s; pixels differ by a mean of %g, and up to %g", resumed.live, unbroken.live, mean, greatest)
		}
	})
}

func TestASaveHoldsAllThatThePlayerChose(t *testing.T) {
	t.Parallel()
	for name, flags := range map[string]string{"fire": "-day -without textures,haze", "smoke": "-night -without motion", "gas": "-cell 16"} {
		if resumed, unbroken := quick(t).resumes(name, flags, 3); !resumed.same(unbroken) {
			t.Errorf("%s %s draws another picture once it has been saved and loaded", name, flags)
		}
	}
}

func TestASceneWithNoSwitchesGetsThemFromItsEffect(t *testing.T) {
	t.Parallel()
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(err)
	defer fx.Close()
	s := quick(t)
	file := filepath.Join(s.folder, "scene")
	open := func(flags string) {
		s.on(emitters.BackendCPU, "smoke", "-frames 1 -save scene "+flags)
		state, err := snapshot.ReadFile(file)
		check(err)
		check(fx.Load(state))
	}
	want := map[string]bool{"textures": false, "motion": true, "turbulence": true, "depth": true, "wisps": false, "night": true}

	open("-without textures,wisps")
	for name := range want {
		node, _ := fx.Container(name + " switch")
		node.Remove()
	}
	scene, err := fx.Save()
	check(err)
	check(snapshot.WriteFile(file, scene))

	open("-load scene -night")
	for name, on := range want {
		if node, found := fx.Container(name + " switch"); !found || node.Visible() != on {
			t.Errorf("%s is not there, or is not %t", name, on)
		}
	}
}

func TestLifeWritesVersion1InEitherDimension(t *testing.T) {
	t.Parallel()
	s := quick(t)
	s.resumes("life", "-n 300 -3d", 1) // its picture differs, since the file does not hold the orbit
	resumed, unbroken := s.resumes("life", "-n 300", 1)
	if !resumed.same(unbroken) || !s.on(emitters.BackendCPU, "life", "-frames 20 -3d -load half").same(unbroken) {
		t.Error("a flat file, loaded in a flat world or a deep one, draws another picture")
	}
	s.refuses("life", "-n -1", "-n is -1")
	s.refuses("fire", "-load half", "half: ")
}

func TestBadFilesAreRefused(t *testing.T) {
	t.Parallel()
	s := quick(t)
	s.on(emitters.BackendCPU, "smoke", "-frames 1 -save whole")
	if err := os.WriteFile(filepath.Join(s.folder, "cut"), s.file("whole")[:2000], 0o600); err != nil {
		t.Fatal(err)
	}
	s.refuses("smoke", "-load cut", "cut: the snapshot is cut short")
	s.refuses("smoke", "-load shot.png", "shot.png: the file is not a snapshot")
	s.refuses("smoke", "-save missing/file", "missing/file")
	s.refuses("fire", "-load whole", "another example's")
	s.refuses("life", "-load whole", "not a Particle Life world")
}
