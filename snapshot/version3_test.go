package snapshot_test

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
	"github.com/hibana-go/hibana/snapshot"
)

// The helpers below follow docs/snapshots.md, and share no code with the package.

type section struct {
	Tag      string `json:"tag"`
	Bytes    int    `json:"bytes"`
	Optional bool   `json:"optional,omitzero"`
	content  []byte
}

// sectionsOf returns a version 3 file's sections, and its header up to their list.
func sectionsOf(file []byte) (start string, sections []section) {
	start, list, _ := strings.Cut(headerOf(file), `,"sections":`)
	if err := json.Unmarshal([]byte(strings.TrimSuffix(list, "}")), &sections); err != nil {
		panic(err)
	}
	body := bodyOf(file)
	for i := range sections {
		sections[i].content, body = body[:sections[i].Bytes], body[sections[i].Bytes:]
	}
	return start, sections
}

// withSections returns a version 3 file whose sections have been changed.
func withSections(file []byte, change func([]section) []section) []byte {
	start, sections := sectionsOf(file)
	sections = change(sections)
	var body []byte
	for i := range sections {
		sections[i].Bytes, body = len(sections[i].content), append(body, sections[i].content...)
	}
	return assemble(3, start+`,"sections":`+string(must(json.Marshal(sections)))+"}", body)
}

// withImages replaces the last section's content with some bytes, deflated.
func withImages(file, inflated []byte) []byte {
	var packed bytes.Buffer
	w := must(flate.NewWriter(&packed, flate.BestSpeed))
	must(w.Write(inflated))
	must(0, w.Close())
	return withSections(file, func(s []section) []section {
		s[len(s)-1].content = packed.Bytes()
		return s
	})
}

// asVersion2 rewrites a version 3 file that was saved on the CPU, and whose pools have not grown.
func asVersion2(file []byte) []byte {
	var header struct {
		Pools  []struct{ Count, Waiting, BoundsWords int }
		Images []struct{ Width, Height int }
	}
	must(0, json.Unmarshal([]byte(headerOf(file)), &header))
	start, sections := sectionsOf(file)
	left := map[string][]byte{}
	for _, s := range sections {
		left[s.Tag] = s.content
	}
	var body []byte
	take := func(tag string, size int) { body, left[tag] = append(body, left[tag][:size]...), left[tag][size:] }
	for _, p := range header.Pools {
		take("slots", 32*p.Count)
		take("traits", 8*p.Count)
		take("staged", 40*p.Waiting)
		take("bounds", 8*p.BoundsWords)
	}
	inflater := flate.NewReader(bytes.NewReader(left["images"]))
	for _, img := range header.Images {
		pixels := make([]byte, 4*img.Width*img.Height)
		must(io.ReadFull(inflater, pixels))
		for i := 4; i < len(pixels); i++ {
			pixels[i] += pixels[i-4]
		}
		body = append(body, pixels...)
	}
	return assemble(2, regexp.MustCompile(`\{"capacity":\d+,"count"`).ReplaceAllString(start, `{"count"`)+"}", body)
}

// smallScene3 has one shell with two children, a staged particle and a sprite.
func smallScene3(t testing.TB) []byte {
	fx := newSystem(t, emitters.BackendCPU)
	e := must(fx.Play(&particles.Effect{Layers: []particles.Layer{
		{Name: "shell", Bursts: []particles.Burst{{Count: 1}}, Blend: particles.BlendAdditive, Sprite: pattern(2, 2, func(_, _ int) uint8 { return 99 })},
		{Parent: &particles.Parent{Layer: "shell", Count: 2}},
	}}, 3, 4))
	advance(t, fx, 1)
	check(t, e.Pool(0).Emit(particles.Particle{}))
	return saved(t, fx)
}

func TestVersion3StaysReadable(t *testing.T) {
	file := fixture(t, "testdata/scene.v3.sbxstate", func() []byte {
		s := newStage(t, emitters.BackendCPU)
		playLife(t, s.fx, pair(), particles.WallsWrap).SetName("pair")
		s.run(41)
		return saved(t, s.fx)
	})
	// It holds the scene that the version 2 fixture does, with slightly wider bounds.
	older, newer := resumed(t, emitters.BackendCPU, fixture(t, sceneFixture, nil), 41), resumed(t, emitters.BackendCPU, file, 41)
	withoutBounds := func(s *stage) []byte {
		return withSections(saved(t, s.fx), func(all []section) []section {
			return slices.DeleteFunc(all, func(s section) bool { return s.Tag == "bounds" })
		})
	}
	if file[4] != 3 || !bytes.Equal(withoutBounds(newer), withoutBounds(older)) {
		t.Error("the two versions load differently")
	}
}

func TestAFileFromALaterReleaseSaysSo(t *testing.T) {
	file := smallScene3(t)
	for detail, later := range map[string][]byte{
		`"heat"`:     withSections(file, func(s []section) []section { return append(s, section{Tag: "heat", content: []byte{1, 2}}) }),
		`"glitter"`:  edited(file, `"name":"shell"`, `"glitter":2,"name":"shell"`),
		`"tides"`:    edited(file, `"nodes"`, `"tides":[],"nodes"`),
		`"dissolve"`: edited(file, `"additive"`, `"dissolve"`),
		`"light"`:    edited(file, `"kind":"emitter"`, `"kind":"light"`),
	} {
		_, err := snapshot.ReadHeader(bytes.NewReader(later))
		if !errors.Is(err, snapshot.ErrVersion) || errors.Is(err, snapshot.ErrHeader) || !strings.Contains(err.Error(), "newer release") || !strings.Contains(err.Error(), detail) {
			t.Errorf("a file with %s gives %v", detail, err)
		}
	}
}

func TestSectionsMayComeInAnyOrderAndOptionalOnesAreSkipped(t *testing.T) {
	file := smallScene3(t)
	other := withSections(file, func(s []section) []section {
		slices.Reverse(s)
		return slices.Insert(s, 2, section{Tag: "thumbnail", Optional: true, content: make([]byte, 300_000)})
	})
	if !bytes.Equal(encoded(t, must(decoded(other))), file) {
		t.Error("the scene is not the same")
	}
	if header := must(snapshot.ReadHeader(bytes.NewReader(other))); header.Version != 3 || header.Bytes != int64(len(other)) || header.Particles != 4 {
		t.Errorf("the header is %+v", header)
	}
}

func TestEachFaultOfVersion3HasItsOwnError(t *testing.T) {
	file := smallScene3(t)
	capacities := regexp.MustCompile(`"capacity":\d+`).FindAllString(headerOf(file), 2)
	huge := `{"width":2048,"height":2048}`
	for want, files := range map[error]map[string][]byte{
		snapshot.ErrHeader: {
			"capacity is 0":    edited(file, capacities[0]+",", ""),
			"listed twice":     withSections(file, func(s []section) []section { return append(s, s[0]) }),
			"cannot have -1":   edited(file, `"sections":[`, `"sections":[{"tag":"x","bytes":-1,"optional":true},`),
			"cannot unmarshal": edited(file, `"name":"shell"`, `"name":7`),
			"unexpected EOF":   assemble(3, "{", nil),
			"routeCosts":       edited(file, `"choice":{`, `"choice":{"routeCosts":[`+strings.Repeat("1,", 64)+`1],`),
			`no key "capacity`: edited(smallScene(t), `{"count":2`, `{"capacity":2,"count":2`),
		},
		snapshot.ErrCount: {
			"its capacity is 7":  edited(file, capacities[1], `"capacity":7`),
			"its layer's is 9":   edited(file, `"name":"shell"`, `"name":"shell","capacity":9`),
			`"slots" has 0`:      withSections(file, func(s []section) []section { return s[1:] }),
			"cannot be inflated": withImages(file, make([]byte, 15)),
			"does not end":       withImages(file, make([]byte, 17)),
			"for 16 of pixels":   withImages(file, make([]byte, 1<<20)),
			"for 16777216 of":    edited(file, `{"width":2,"height":2}`, huge),
		},
		snapshot.ErrLimit: {"pixels of images": edited(file, `"images":[`, `"images":[{"width":2,"height":2},`+strings.Repeat(huge+",", 16))},
	} {
		for detail, file := range files {
			var err error
			if used := allocated(func() { _, err = decoded(file) }); !errors.Is(err, want) || !strings.Contains(err.Error(), detail) || used > 1<<20 {
				t.Errorf("got %v after allocating %.0f bytes, want %q with %q", err, used, want, detail)
			}
		}
	}
}

func TestImagesInflateNoFurtherThanTheHeaderSays(t *testing.T) {
	file := withImages(edited(smallScene3(t), `{"width":2,"height":2}`, `{"width":128,"height":128}`), make([]byte, 32<<20))
	var err error
	if used := allocated(func() { _, err = decoded(file) }); !errors.Is(err, snapshot.ErrCount) || used > 1<<20 {
		t.Errorf("a file of %d bytes takes %.0f, and gives %v", len(file), used, err)
	}
}

func TestACampfiresImagesAreCompressed(t *testing.T) {
	fx := newSystem(t, emitters.BackendCPU)
	must(fx.Play(presets.Campfire(), 0, 0))
	advance(t, fx, 1)
	file := saved(t, fx)
	plain := asVersion2(file)
	t.Logf("%d bytes, and %d as version 2", len(file), len(plain))
	if len(file) > len(plain)/3 {
		t.Errorf("the file has %d bytes, and %d as version 2", len(file), len(plain))
	}
}

// A release whose formula gave other capacities would write these.
func TestPoolsHaveTheCapacitiesInTheFile(t *testing.T) {
	file := smallScene3(t)
	capacities := regexp.MustCompile(`"capacity":\d+`).FindAllString(headerOf(file), 2)
	file = edited(edited(file, capacities[0], `"capacity":3`), capacities[1], `"capacity":6`)
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		fx := newSystem(t, backend)
		check(t, fx.Load(must(decoded(edited(file, `"kind":"emitter"`, `"kind":"emitter","name":"shell"`)))))
		e := named(t, fx, "shell")
		advance(t, fx, 70)
		if got := []int{e.Pool(0).Capacity(), e.Pool(1).Capacity(), len(must(e.Pool(1).Read(nil)))}; !slices.Equal(got, []int{3, 6, 4}) {
			t.Errorf("the capacities and the live children are %v, want 3, 6 and 4", got)
		}
	})
}

func TestOnlyTheSameDeviceTakesTheChoiceOfRasteriser(t *testing.T) {
	fx := newSystem(t, emitters.BackendWebGPU)
	backends := probe.Inspect(fx).Engine.Backends
	own, _ := backends.Rasterisers()
	tiled := own
	tiled.Tiled = true
	backends.SetRasterisers(tiled)
	must(fx.Play(oneShot, 0, 0))
	file := saved(t, fx)
	device := fmt.Sprintf(`"device":%s,`, must(json.Marshal(backends.GPU().Name())))
	for name, test := range map[string]struct {
		file  []byte
		tiled bool
	}{"this device": {file, true}, "another": {edited(file, device, `"device":"another",`), false}, "no device": {edited(file, device, ""), false}} {
		own.Tiled = false
		backends.SetRasterisers(own)
		check(t, fx.Load(must(decoded(test.file))))
		if got, _ := backends.Rasterisers(); got.Tiled != test.tiled {
			t.Errorf("after a file from %s, tiled is %v", name, got.Tiled)
		}
	}
}

// Long names make the header too long with few nodes.
func TestSaveRefusesAHeaderThatWriteWould(t *testing.T) {
	fx := newSystem(t, emitters.BackendCPU)
	name := strings.Repeat("n", snapshot.MaxHeader/16)
	for range 16 {
		must(fx.Root().NewContainer()).SetName(name)
	}
	if _, err := fx.Save(); !errors.Is(err, snapshot.ErrLimit) {
		t.Errorf("saving gives %v", err)
	}
}
