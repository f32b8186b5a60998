package translate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

func TestEverySpecialisationComesBackFromTheMergedFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it translates the kernel for every set of features")
	}
	k, err := load(&particleRules, "..")
	if err != nil {
		t.Fatal(err)
	}
	for features := range generated.All + 1 {
		s := k.specialise(features)
		for _, name := range particleRules.files {
			w := k.writer(&kage, s)
			w.file(k.files[name])
			var want strings.Builder
			for _, l := range w.lines {
				want.WriteString(l.text + "\n")
			}
			if got := string(features.Kage([]string{name})); !strings.HasSuffix(strings.ReplaceAll(got, "\r", ""), "DO NOT EDIT.\n"+want.String()) {
				t.Errorf("%s with the features %04b is not as it was written", name, features)
			}
		}
	}
}

const smallKernel = `package kernel

const FlagForces, FlagOther int32 = 1 << 10, 1

type Program struct { Flags, Response int32; Attraction float32 }

func other() *Program { return nil }
`

func TestFeaturesFoldOnlyWhatTheyDecide(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"host.go": smallKernel, "basics.go": `package kernel
func bounce(x float32) float32 { return -x }
func either(p *Program) bool { return p.Response != 0 }
func Entry(p *Program, x float32) float32 {
	spare := x * 2
	if p.Response != 0 {
		x = bounce(spare)
	}
	if p.Flags&FlagForces != 0 || p.Flags&FlagOther != 0 {
		x += 1
	}
	if either(p) && either(other()) {
		x += 2
	}
	if p.Attraction == 0 {
		return x
	}
	return x + 3
}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	shaders, err := Kernel(dir)
	if err != nil {
		t.Fatal(err)
	}
	plain, full := generated.Features(0).Select(shaders["kage/basics.kage"]), generated.All.Select(shaders["kage/basics.kage"])
	for _, gone := range []string{"bounce", "spare", "FlagForces", "x + 3"} {
		if strings.Contains(plain, gone) || !strings.Contains(full, gone) {
			t.Errorf("%s should be only in the second of these:\n%s\n%s", gone, plain, full)
		}
	}
	// either is also given another program, of which nothing is known.
	for _, kept := range []string{"if (ProgramInts[0].x & FlagOther) != 0 {", "programInt(p + programResponse) != 0"} {
		if !strings.Contains(plain, kept) {
			t.Errorf("%s is missing from\n%s", kept, plain)
		}
	}
}
