package main

import (
	"bytes"
	"os"
	"testing"
)

func TestConvertLeavesItsInputsImages(t *testing.T) {
	workIn(t, "first.json", `{"layers": [{"sprite": "a.png"}, {"sprite": "b.png"}]}`, "a.png", blankPNG(1), "b.png", blankPNG(2),
		"edit.json", `{"layers": [{"sprite": "fire.image2.png"}, {"sprite": "fire.image1.png"}]}`)
	hibana(t, exitOK, "convert -o fire.json first.json")
	before := must(os.ReadFile("fire.image1.png"))
	hibana(t, exitOK, "convert -o fire.json edit.json")
	_, errs := hibana(t, exitFailed, "render -o fire.image1.png edit.json")
	contains(t, errs, "not overwritten")
	if !bytes.Equal(must(os.ReadFile("fire.image1.png")), before) {
		t.Error("an image of the input has changed")
	}
}

func TestWhatConvertWritesCanBeRead(t *testing.T) {
	workIn(t, "e.json", `{"layers": [{"sprite": "a.png"}]}`, "a.png", blankPNG(1))
	var said bytes.Buffer
	c := console{&said, &said}
	if run(c, []string{"convert", "-o", " a.json", "e.json"}) != exitOK || run(c, []string{"check", "-strict", " a.json"}) != exitOK {
		t.Error(&said)
	}
	hibana(t, exitUsage, "convert -o \xff.json e.json")
}

// The search for an atlas opens every JSON file nearby, an earlier output among them.
func TestConvertAgainBesideAnAtlas(t *testing.T) {
	workIn(t, "e.json", `{"lifetime": {"min": 1, "max": 1}, "frequency": 0.01, "behaviors": [{"type": "textureSingle", "config": {"texture": "spark"}}]}`,
		"sheet.json", `{"frames": {"spark": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "a.png"}}`, "a.png", blankPNG(4))
	hibana(t, exitOK, "check -strict e.json")
	hibana(t, exitOK, "convert -o out.json e.json")
	hibana(t, exitOK, "convert -o out.json e.json")
	hibana(t, exitFailed, "convert -o sheet.json e.json")
	hibana(t, exitFailed, "convert -o e.json e.json")
}
