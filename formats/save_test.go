package formats_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// withSprites has a layer for each width.
func withSprites(widths ...int) *particles.Effect {
	effect := &particles.Effect{}
	for _, width := range widths {
		effect.Layers = append(effect.Layers, particles.Layer{Sprite: image.NewGray(image.Rect(0, 0, width, 1))})
	}
	return effect
}

func loadsAs(t *testing.T, path string, want *particles.Effect) {
	t.Helper()
	effect, warnings, err := formats.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path), nil)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%q: %v, %v", path, err, warnings)
	}
	sameEffect(t, effect, want)
}

func TestSaveLeavesOtherEffectsTheirImages(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, formats.Save("fire.json", withSprites(1, 2, 3)))
	must(0, os.WriteFile("copy.json", must(os.ReadFile("fire.json")), 0o666))
	for range 2 {
		must(0, formats.Save("fire.json", withSprites(3, 4, 4)))
		loadsAs(t, "fire.json", withSprites(3, 4, 4))
		loadsAs(t, "copy.json", withSprites(1, 2, 3))
		equal(t, "the number of images", len(must(filepath.Glob("*.png"))), 4)
	}
}

func TestSavesAtOnceDoNotShareAnImageFile(t *testing.T) {
	t.Chdir(t.TempDir())
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() { must(0, formats.Save(fmt.Sprint("fire.", i), withSprites(i+1))) })
	}
	group.Wait()
	for i := range 8 {
		loadsAs(t, fmt.Sprint("fire.", i), withSprites(i+1))
	}
}

func TestAFailedSaveTakesBackItsNewImages(t *testing.T) {
	t.Chdir(t.TempDir())
	effect := withSprites(1, 2)
	effect.Layers[1].Sprite = unreadable{image.NewRGBA(image.Rect(0, 0, 1, 1))}
	if err, left := formats.Save("a.json", effect), must(os.ReadDir(".")); err == nil || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func TestSaveKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege, and files have no modes")
	}
	t.Chdir(t.TempDir())
	must(0, os.Mkdir("real", 0o777))
	must(0, formats.Save("real/a.json", withSprites(1)))
	must(0, os.Chmod("real/a.json", 0o600))
	must(0, os.Symlink("real/a.json", "a.json"))
	must(0, formats.Save("a.json", withSprites(2)))
	equal(t, "the link", must(os.Readlink("a.json")), "real/a.json")
	equal(t, "the mode", must(os.Stat("real/a.json")).Mode().Perm(), 0o600)
	loadsAs(t, "a.json", withSprites(2))
	loadsAs(t, "real/a.json", withSprites(2))
}

func TestWhateverItsNameAnEffectFindsItsImages(t *testing.T) {
	names := []string{" a.json", "\u00a0b .json", ".json", "c", "火花 #1.json", strings.Repeat("é", 124) + ".json"}
	if runtime.GOOS != "windows" {
		names = append(names, `d\e.json`, "f\tg\n.json", `"h".json`, "...json")
	}
	for i, name := range names {
		path := filepath.Join(t.TempDir(), name)
		must(0, formats.Save(path, withSprites(i+1)))
		loadsAs(t, path, withSprites(i+1))
	}
	// Earlier releases put the space in the image's name too.
	if loadLayer(t, oneLayer(`"sprite": " a.image1.png"`), " a.image1.png", blankPNG(1, 1)).Sprite == nil {
		t.Error("an image whose name starts with a space is not found")
	}
}
