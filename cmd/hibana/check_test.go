package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func writeSnapshots() {
	one := [][]float64{{1}}
	must(0, snapshot.WriteFile("life.save", &snapshot.Life{
		Size: particles.Vec3{X: 30, Y: 20}, Colors: []particles.Color{{A: 1}},
		Attraction: one, MinRadius: one, MaxRadius: [][]float64{{9}}, Particles: make([]float32, 3*5),
	}))
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	defer func() { _ = fx.Close() }()
	must(fx.Play(&particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 7}}}}}, 0, 0)).SetName("torch")
	must(0, fx.Advance(film.Tick))
	must(0, snapshot.WriteFile("scene.save", must(fx.Save())))
	whole := string(must(os.ReadFile("scene.save")))
	write("cut.save", whole[:len(whole)-9])
}

func TestCheck(t *testing.T) {
	workIn(t, "a.json", endless, "typo.json", typo, "p.json", pixi, "short.json", "{}")
	writeSnapshots()
	out, errs := hibana(t, exitOK, "check a.json p.json campfire life.save scene.save")
	contains(t, out, "a.json: ok, 1 layer\n", "p.json: ok, 1 layer, 1 warning\n", "campfire: ok",
		"life.save: ok, a snapshot of 3 particles", "scene.save: ok, a snapshot of 7 particles")
	contains(t, errs, "warning: p.json:1: names no image")

	out, errs = hibana(t, exitFailed, "check typo.json cut.save absent.p short.json a.json")
	contains(t, out, "a.json: ok")
	contains(t, errs, "error: typo.json:2:", "error: cut.save: ", "cut short", "error: absent.p: ", "short.json: is not an effect file")
	hibana(t, exitFailed, "check -strict p.json")
	_, errs = hibana(t, exitFailed, "render -o a.png life.save")
	contains(t, errs, "is a snapshot")
}

func TestInspect(t *testing.T) {
	workIn(t)
	writeSnapshots()
	out, _ := hibana(t, exitOK, "inspect life.save")
	contains(t, out, "version    1", "particles  3", "species    1", "30 x 20\n")
	out, errs := hibana(t, exitOK, "inspect cut.save")
	contains(t, out, "version    3", "particles  7", `"torch"`)
	contains(t, errs, "but its header says")
	var header struct{ NumParticles int }
	if out, _ = hibana(t, exitOK, "inspect -json life.save"); json.Unmarshal([]byte(out), &header) != nil || header.NumParticles != 3 {
		t.Errorf("the header is %s", out)
	}
}

func TestSamplesPassCheck(t *testing.T) {
	const samples = "../../../shared/formats" // other people's files, which are no part of the project
	if _, err := os.Stat(samples); err != nil {
		t.Skip("the sample files are not beside the project")
	}
	for _, pattern := range []string{"*/*.pex", "*/*.plist", "*/*.p", "*/*.json", "*/*.sbxstate"} {
		hibana(t, exitOK, "check "+strings.Join(must(filepath.Glob(filepath.Join(samples, pattern))), " "))
	}
}
