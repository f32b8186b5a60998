//go:build !js

package saves_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A shell runs one program on the CPU with no display, in a folder of its own.
type shell struct {
	*testing.T
	folder string
}

func build(t *testing.T, pkg string) shell {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds a program")
	}
	s := shell{t, t.TempDir()}
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(s.folder, "program.exe"), pkg).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return s
}

func (s shell) try(flags string) (string, error) {
	command := exec.Command(filepath.Join(s.folder, "program.exe"), strings.Fields(flags)...)
	command.Dir, command.Env = s.folder, append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "HIBANA_BACKEND=cpu")
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s shell) run(flags string) {
	s.Helper()
	if output, err := s.try(flags); err != nil {
		s.Fatalf("%s: %v: %s", flags, err, output)
	}
}

func (s shell) refuses(flags, reason string) {
	s.Helper()
	if output, err := s.try(flags); err == nil || !strings.Contains(output, reason) {
		s.Errorf("%s ends with %v and %q, want a failure with %q", flags, err, output, reason)
	}
}

func (s shell) file(name string) []byte {
	s.Helper()
	data, err := os.ReadFile(filepath.Join(s.folder, name))
	if err != nil {
		s.Fatal(err)
	}
	return data
}

// resumes checks that two short runs end as one long one does, and leaves the file half.
func (s shell) resumes(flags string, version byte) {
	s.Helper()
	s.run(flags + " -frames 40 -save whole -screenshot whole.png")
	s.run(flags + " -frames 20 -save half")
	s.run(flags + " -frames 20 -seed 9 -load half -save rest -screenshot rest.png")
	if s.file("half")[4] != version || !bytes.Equal(s.file("rest"), s.file("whole")) || bytes.Equal(s.file("half"), s.file("whole")) {
		s.Errorf("%s: the files are not version %d, or the resumed run ends otherwise", flags, version)
	}
}

func (s shell) samePictures() {
	s.Helper()
	if !bytes.Equal(s.file("rest.png"), s.file("whole.png")) {
		s.Error("the resumed run draws another picture")
	}
}

func TestFlags(t *testing.T) {
	s := build(t, "./testdata/program")
	s.resumes("", 3)
	s.samePictures()
	if err := os.WriteFile(filepath.Join(s.folder, "cut"), s.file("half")[:2000], 0o600); err != nil {
		t.Fatal(err)
	}
	s.refuses("-frames 1 -load cut", "cut: the snapshot is cut short")
	s.refuses("-frames 1 -load whole.png", "whole.png: the file is not a snapshot")
	s.refuses("-frames 1 -load missing", "missing")
	s.refuses("-frames 1 -load half -name other", "half: the file is another example's")
	s.refuses("-frames 1 -save missing/file", "missing/file")
}

func TestLifeWritesVersion1(t *testing.T) {
	s := build(t, "../../life")
	s.resumes("-n 300", 1)
	s.samePictures()
	s.refuses("-frames 1 -3d -load half", "it is 2D, and the swarm is 3D")
	s.resumes("-n 300 -3d", 1)
	s.refuses("-frames 1 -load half", "it is 3D, and the swarm is 2D")
	s.refuses("-frames 1 -n -1", "-n is -1")
}
