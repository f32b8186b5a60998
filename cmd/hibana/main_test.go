package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workIn makes the working directory a new one, of these names and contents.
func workIn(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		write(files[i], files[i+1])
	}
}

func write(name, text string) {
	must(0, os.MkdirAll(filepath.Dir(name), 0o777))
	must(0, os.WriteFile(name, []byte(text), 0o666))
}

func blankPNG(side int) string {
	var buffer bytes.Buffer
	must(0, png.Encode(&buffer, image.NewGray(image.Rect(0, 0, side, side))))
	return buffer.String()
}

// hibana runs a command line, and checks its exit code.
func hibana(t *testing.T, want int, line string) (out, errs string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(console{&stdout, &stderr}, strings.Fields(line)); got != want {
		t.Fatalf("hibana %s: exit code %d, want %d\n%s%s", line, got, want, &stdout, &stderr)
	}
	return stdout.String(), stderr.String()
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

const (
	endless = `{"layers": [{"rate": 50}]}`
	typo    = "{\"layers\": [\n{\"rat\": 50}]}"
	pixi    = `{"lifetime": {"min": 1, "max": 1}, "frequency": 0.01, "speed": {"start": 90, "end": 0}, "startRotation": {"min": 0, "max": 360}}`
)

func TestHelp(t *testing.T) {
	out, _ := hibana(t, exitOK, "-h")
	contains(t, strings.ToLower(out), "campfire")
	for _, cmd := range commands {
		contains(t, out, cmd.name+" "+cmd.arguments)
		for _, line := range []string{cmd.name + " -h", "help " + cmd.name} {
			help, _ := hibana(t, exitOK, line)
			contains(t, help, "Usage: hibana "+cmd.name)
		}
	}
}

func TestMistakes(t *testing.T) {
	workIn(t, "a.json", endless, "typo.json", typo)
	for _, c := range []struct {
		code       int
		line, want string
	}{
		{exitUsage, "", "Usage:"},
		{exitUsage, "draw a.json", `"draw" is not a command`},
		{exitUsage, "check", "no FILE"},
		{exitUsage, "check -x a.json", "-x"},
		{exitUsage, "convert a.json", "needs -o"},
		{exitUsage, "convert -o b.json a.json a.json", "takes one FILE"},
		{exitUsage, "render -o a.jpg a.json", ".png or .gif"},
		{exitUsage, "render -o a.png -size 0x5 a.json", "from 1 to 8192"},
		{exitUsage, "render -o a.png -at NaN a.json", "seconds"},
		{exitUsage, "render -o a.png -backdrop plaid a.json", "checker"},
		{exitUsage, "render -o a.png -sheet 99x1 a.json", "past the limit"},
		{exitUsage, "render -o a.gif -duration 3000 a.json", "past the limit"},
		{exitUsage, "render -o a.gif -backdrop none a.json", "needs a -backdrop"},
		{exitFailed, "render -o a.png typo.json", `typo.json:2: layers[0].rat: is not a known field; did you mean "rate"?`},
		{exitFailed, "render -o a.png campfier", "neither a file nor a preset"},
		{exitFailed, "view absent.json", "absent.json: "},
		{exitFailed, "convert -o ./a.json a.json", "not overwritten"},
		{exitFailed, "inspect a.json", "a.json: "},
	} {
		out, errs := hibana(t, c.code, c.line)
		if contains(t, errs, c.want); out != "" {
			t.Errorf("%s wrote %q to standard output", c.line, out)
		}
	}
	if left := must(os.ReadDir(".")); len(left) != 2 || string(must(os.ReadFile("a.json"))) != endless {
		t.Errorf("the failures changed the folder: %v", left)
	}
}

func TestConvertGivesTheSamePixels(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "art.png")
	workIn(t, "fx/p.json", pixi, outside, blankPNG(5))
	sprite := " -sprite " + must(filepath.Rel(must(os.Getwd()), outside))
	for _, from := range []string{"fx/p.json" + sprite, "campfire"} {
		if _, errs := hibana(t, exitOK, "convert -o new/e.json "+from); errs != "" {
			t.Error(errs)
		}
		hibana(t, exitOK, "render -size 64 -at 0.5 -o direct.png "+from)
		hibana(t, exitOK, "render -size 64 -at 0.5 -o converted.png new/e.json")
		if !bytes.Equal(must(os.ReadFile("direct.png")), must(os.ReadFile("converted.png"))) {
			t.Errorf("%s looks different once converted", from)
		}
		must(os.Stat("new/e.image1.png"))
	}
}

func TestImagesStayWithinTheWorkingDirectory(t *testing.T) {
	naming := func(path string) string { return `{"layers": [{"sprite": "` + path + `"}]}` }
	workIn(t, "game/fx/in.json", naming("../art/a.png"), "game/art/a.png", blankPNG(1), "game/fx/out.json", naming("../../b.png"), "b.png", blankPNG(1))
	t.Chdir("game")
	if _, errs := hibana(t, exitOK, "check fx/in.json"); errs != "" {
		t.Error(errs)
	}
	_, errs := hibana(t, exitOK, "check fx/out.json")
	contains(t, errs, "warning: fx/out.json:1:", "is outside")
}
