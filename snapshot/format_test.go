package snapshot_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"hash/crc32"
	"image/color"
	"io"
	"math"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

const (
	lifeFixture  = "testdata/pair.v1.sbxstate"
	sceneFixture = "testdata/scene.v2.sbxstate"
)

// The helpers below follow docs/snapshots.md, and share no code with the package.

func headerOf(file []byte) string { return string(file[12:][:binary.LittleEndian.Uint32(file[8:])]) }

// bodyOf leaves out the checksums.
func bodyOf(file []byte) []byte {
	body := file[12+len(headerOf(file)):]
	if file[4] >= 2 {
		body = body[4 : len(body)-4]
	}
	return slices.Clone(body)
}

func assemble(version uint32, header string, body []byte) []byte {
	file := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte("SBXS"), version), uint32(len(header)))
	for _, part := range [][]byte{[]byte(header), body} {
		if file = append(file, part...); version >= 2 {
			file = binary.LittleEndian.AppendUint32(file, crc32.Checksum(file, crc32.MakeTable(crc32.Castagnoli)))
		}
	}
	return file
}

// edited replaces the first of some text in a file's header.
func edited(file []byte, old, replacement string) []byte {
	if !strings.Contains(headerOf(file), old) {
		panic("the header has no " + old)
	}
	return assemble(uint32(file[4]), strings.Replace(headerOf(file), old, replacement, 1), bodyOf(file))
}

// poked replaces a word of a file's body.
func poked(file []byte, word int, bits uint32) []byte {
	body := bodyOf(file)
	binary.LittleEndian.PutUint32(body[4*word:], bits)
	return assemble(uint32(file[4]), headerOf(file), body)
}

func sameLifeFiles(t *testing.T, got, want []byte) {
	t.Helper()
	var gotHeader, wantHeader map[string]any
	check(t, json.Unmarshal([]byte(headerOf(got)), &gotHeader), json.Unmarshal([]byte(headerOf(want)), &wantHeader))
	if !bytes.Equal(got[:8], want[:8]) || !reflect.DeepEqual(gotHeader, wantHeader) {
		t.Errorf("the header is %s, want %s", headerOf(got), headerOf(want))
	}
	if !bytes.Equal(bodyOf(got), bodyOf(want)) {
		t.Error("the floats have changed")
	}
}

// smallScene is a version 2 file that has a swarm of two, and then a sprite's two particles and one staged.
func smallScene(t testing.TB) []byte {
	fx := newSystem(t, emitters.BackendCPU)
	playLife(t, fx, pair(), particles.WallsWrap).SetName("pair")
	e := must(fx.Play(&particles.Effect{Layers: []particles.Layer{{Capacity: 5, Rate: 120, Sprite: pattern(2, 2, func(_, _ int) uint8 { return 99 })}}}, 3, 4))
	advance(t, fx, 1)
	check(t, e.Pool(0).Emit(particles.Particle{}))
	file := asVersion2(saved(t, fx))
	// Leave out the bounds, so that each record's place is known.
	body, header := bodyOf(file), headerOf(file)
	for i, words := range regexp.MustCompile(`,"boundsWords":(\d+)`).FindAllStringSubmatch(header, 2) {
		records := [2]int{2 * 40, 5 * 40}[i]
		body, header = slices.Delete(body, records, records+8*must(strconv.Atoi(words[1]))), strings.Replace(header, words[0], "", 1)
	}
	return assemble(2, header, body)
}

var create = flag.Bool("create", false, "write any fixture that is missing; those that exist never change")

func fixture(t testing.TB, path string, makeFile func() []byte) []byte {
	if _, err := os.Stat(path); err != nil && *create {
		check(t, os.WriteFile(path, makeFile(), 0o644))
	}
	return must(os.ReadFile(path))
}

func TestVersion1StaysReadable(t *testing.T) {
	file := fixture(t, lifeFixture, func() []byte { return encoded(t, pair()) })
	if got := must(decoded(file)); !reflect.DeepEqual(got, pair()) || !bytes.Equal(encoded(t, got), file) {
		t.Errorf("the fixture reads as %+v, or is written otherwise", got)
	}
}

func TestVersion2StaysReadable(t *testing.T) {
	file := fixture(t, sceneFixture, func() []byte {
		s := newStage(t, emitters.BackendCPU)
		playLife(t, s.fx, pair(), particles.WallsWrap).SetName("pair")
		s.run(41)
		return asVersion2(saved(t, s.fx))
	})
	if !bytes.Equal(encoded(t, must(decoded(file))), file) {
		t.Error("the fixture is written otherwise")
	}
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		s := resumed(t, backend, file, 41)
		wheel, _ := s.fx.Container("wheel")
		if named(t, s.fx, "rim").Parent() != wheel || wheel.TimeScale() != 1.7 || s.fx.Wind().Gust != 0.8 || !reflect.DeepEqual(named(t, s.fx, "gun").Effect(), linked()) {
			t.Error("the tree, the wind or an effect is not what was saved")
		}
		if got := named(t, s.fx, "smoke").Effect().Layers[0].Sprite.At(0, 0); got != (color.RGBA{40, 14, 0, 40}) {
			t.Errorf("the sprite's first pixel is %v", got)
		}
		// The first was emitted after tick 1 and has fallen for 40. The last was waiting.
		hand := named(t, s.fx, "hand").Pool(0)
		first := must(hand.Read(nil))[0]
		if first.Position.X != 37 || math.Abs(first.Position.Y-30) > 1e-3 || first.Life != 2 || first.Tint != (particles.Color{R: 1, G: first.Tint.G, B: first.Tint.B, A: 1}) || math.Abs(first.Scale-1.3) > 1e-3 {
			t.Errorf("the first particle is %+v", first)
		}
		s.run(1)
		if last := must(hand.Read(nil))[39]; last.Position.X != 41*37%160 || last.Birth != 40 {
			t.Errorf("the staged particle is %+v", last)
		}
	})
}

func TestVersion1KeepsEveryBitAndValue(t *testing.T) {
	for _, dimensions := range []int{2, 3} {
		life := soup(100, dimensions)
		copy(life.Particles, []float32{float32(math.Copysign(0, -1)), math.SmallestNonzeroFloat32, math.MaxFloat32})
		life.Particles[2*dimensions] = float32(math.Copysign(0, -1))
		file := edited(encoded(t, life), "{", ` { "app" : {"zoom":[1.5,"<"]}, `)
		sameLifeFiles(t, encoded(t, must(decoded(file))), file)
	}
	flat := edited(edited(encoded(t, pair()), `"simDepth":null`, `"simDepth":600`), `"numParticles":2`, `"numParticles":2.0`)
	sameLifeFiles(t, encoded(t, must(decoded(flat))), flat)
}

func TestEachFaultHasItsOwnError(t *testing.T) {
	life, scene := encoded(t, pair()), smallScene(t)
	nan, infinity := math.Float32bits(float32(math.NaN())), math.Float32bits(float32(math.Inf(-1)))
	many := func(item string, count int) string { return strings.Repeat(item+",", count) }
	faults := map[error]map[string][]byte{
		snapshot.ErrMagic:     {`"\x89PNG"`: []byte("\x89PNG\r\n\x1a\n...."), `"{}"`: []byte("{}")},
		snapshot.ErrVersion:   {"is 4, which needs a newer release": assemble(4, "{}", nil), "is 0": assemble(0, "{}", nil)},
		snapshot.ErrTruncated: {"after 0 bytes": nil, "of its": edited(life, `"numParticles":2`, `"numParticles":3`)},
		snapshot.ErrChecksum:  {"body": slices.Concat(scene[:len(scene)-1], []byte{^scene[len(scene)-1]})},
		snapshot.ErrCount: {
			"goes on past":       edited(life, `"numParticles":2`, `"numParticles":1`),
			"that its header":    append(slices.Clone(scene), 0),
			"floatsPerParticle":  edited(life, `"floatsPerParticle":5`, `"floatsPerParticle":7`),
			"colors has 8":       edited(life, `"numColors":2`, `"numColors":3`),
			"rulesMatrix has 1":  edited(life, `[[0,1],`, `[`),
			"a row of 1":         edited(life, `[10,10]`, `[10]`),
			"its ring has 2":     edited(scene, `"count":2`, `"count":1`),
			"a capacity of 1":    edited(scene, `"capacity":5`, `"capacity":1`),
			"in a staging of 5":  edited(scene, `"waiting":1`, `"waiting":6`),
			"there are 3 pools":  edited(scene, `"pools":[`, `"pools":[{"count":2,"cohorts":[[2,0,0]]},`),
			"a cohort of -2":     edited(scene, `"cohorts":[`, `"cohorts":[[-2,0,0],[2,0,0],`),
			"emitters have 3 la": edited(scene, `{"rate":120`, `{},{"rate":120`),
		},
		snapshot.ErrNotFinite: {
			"particle 1 has NaN": poked(life, 6, nan), "has -Inf": poked(life, 0, infinity), "rulesMatrix": edited(life, `-0.5`, `null`),
			"pools[0]: particle 1": poked(scene, 15, infinity), "pools[1]: particle 2": poked(scene, 44, nan),
		},
		snapshot.ErrSpecies: {
			"species 2,": poked(life, 4, math.Float32bits(2)), "species -1": poked(life, 9, math.Float32bits(-1)),
			"species 0.5": poked(life, 4, math.Float32bits(0.5)), "species 9": poked(scene, 19, 9),
		},
		snapshot.ErrHeader: {
			"unexpected end": assemble(1, "{", nil), "engine is missing": assemble(1, "null", nil), `"4D"`: edited(life, "2D", "4D"),
			"not a count": edited(life, `"numParticles":2`, `"numParticles":-2`), "swarm.size": edited(life, "320", "0"),
			"must be the root": assemble(2, `{"serial":1}`, nil), `"glitter"`: edited(scene, `"rate"`, `"glitter"`),
			"layers[0].rate": edited(scene, `"rate":120`, `"rate":-1`), "image's number": edited(scene, `"spriteImage":1`, `"spriteImage":2`),
			"earlier container": edited(scene, `"parent":0`, `"parent":1`), "effect is 7": edited(scene, `"effect":0`, `"effect":7`),
			"timeScale is -1": edited(scene, `"timeScale":1`, `"timeScale":-1`), "a side is 4000": edited(scene, `"width":2`, `"width":4000`),
			"gustTime": edited(scene, `"gustTime":`, `"gustTime":-`), "after the JSON": assemble(2, headerOf(scene)+"{}", nil),
			"not an emitter": edited(scene, `"nodes"`, `"events":{"pending":[{"node":3}]},"nodes"`),
		},
		snapshot.ErrLimit: {
			"4294967295 bytes": []byte("SBXS\x02\x00\x00\x00\xff\xff\xff\xff"), "numParticles": edited(life, `"numParticles":2`, `"numParticles":1e18`),
			"numColors": edited(life, `"numColors":2`, `"numColors":65`), "a staging of": edited(scene, `"staging":5`, `"staging":100000000`),
			"empty slots":         edited(edited(scene, `"staging":5`, `"staging":40000000`), `"capacity":5`, `"capacity":40000000`),
			"layers in an effect": edited(scene, `"layers":[`, `"layers":[`+many("{}", 64)),
			"or more layers":      edited(scene, `"effects":[`, `"effects":[`+many("{}", snapshot.MaxLayers)),
			"nodes":               edited(scene, `"nodes":[`, `"nodes":[`+many("{}", snapshot.MaxNodes)),
			"pixels": edited(edited(scene, `"width":2,"height":2`, `"width":2048,"height":2048`),
				`"layers":[`, `"layers":[`+many(`{"shapeImage":1}`, 17)),
		},
	}
	for want, files := range faults {
		for detail, file := range files {
			state, err := decoded(file)
			for cause := range faults {
				if state != nil || errors.Is(err, cause) != errors.Is(want, cause) || !strings.Contains(err.Error(), detail) {
					t.Errorf("got %v, want %q with %q", err, want, detail)
					break
				}
			}
		}
	}
}

func TestEveryTruncationIsNamed(t *testing.T) {
	for _, file := range [][]byte{encoded(t, soup(3, 3)), smallScene(t), smallScene3(t)} {
		for length := range file {
			if _, err := snapshot.Read(iotest.DataErrReader(bytes.NewReader(file[:length]))); !errors.Is(err, snapshot.ErrTruncated) {
				t.Fatalf("the first %d of %d bytes give %v", length, len(file), err)
			}
		}
	}
}

func TestEveryFlippedBitIsCaught(t *testing.T) {
	testutil.SkipIfShort(t, "it reads 40,000 files")
	for _, file := range [][]byte{smallScene(t), smallScene3(t)} {
		flipEveryBit(t, file)
	}
}

func flipEveryBit(t *testing.T, file []byte) {
	for bit := range 8 * len(file) {
		file[bit/8] ^= 1 << (bit % 8)
		_, err := decoded(file)
		file[bit/8] ^= 1 << (bit % 8)
		// The first twelve bytes are acted on before their checksum arrives.
		want := [...]error{snapshot.ErrMagic, snapshot.ErrVersion, snapshot.ErrTruncated, snapshot.ErrChecksum}[min(bit/32, 3)]
		if bit/32 == 1 && file[4]^1<<(bit%32) < 4 && bit < 34 {
			want = err // it is now another version's number, so the error may be any
		}
		if length := bit/32 == 2; err == nil || !errors.Is(err, want) && (!length || (!errors.Is(err, snapshot.ErrLimit) && !errors.Is(err, snapshot.ErrChecksum))) {
			t.Fatalf("bit %d of byte %d gives %v, want %v", bit%8, bit/8, err, want)
		}
	}
}

// allocated is the bytes that a function allocates, garbage included.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// stream hides that a reader knows its size.
type stream struct{ io.Reader }

func TestMemoryFollowsTheBytesPresent(t *testing.T) {
	for name, file := range map[string][]byte{
		"header": []byte("SBXS\x02\x00\x00\x00\x00\x00\x00\x04{"),
		"life":   edited(encoded(t, pair()), `"numParticles":2`, `"numParticles":60000000`),
		"scene":  edited(edited(edited(smallScene(t), `"capacity":2`, `"capacity":60000000`), `"count":2`, `"count":60000000`), `[[2,`, `[[60000000,`),
	} {
		for _, r := range []io.Reader{bytes.NewReader(file), stream{bytes.NewReader(file)}} {
			var err error
			if used := allocated(func() { _, err = snapshot.Read(r) }); used > 1<<20 || !errors.Is(err, snapshot.ErrTruncated) {
				t.Errorf("a false %s of %d bytes takes %.0f, and gives %v", name, len(file), used, err)
			}
		}
	}
	life := soup(100_003, 3)
	file := encoded(t, life)
	var got snapshot.State
	if used := allocated(func() { got = must(snapshot.Read(stream{bytes.NewReader(file)})) }); used > 1.25*float64(len(file)) || !reflect.DeepEqual(got, life) {
		t.Errorf("a stream of %d bytes takes %.0f, or reads otherwise", len(file), used)
	}
}

func TestReadHeaderTakesOnlyTheHeader(t *testing.T) {
	for i, file := range [][]byte{encoded(t, pair()), smallScene(t)} {
		want := []snapshot.Header{{Version: 1, Particles: 2, Species: 2, Size: pair().Size}, {Version: 2, Particles: 5, Emitters: []string{"pair", ""}}}[i]
		want.Bytes, want.JSON = int64(len(file)), []byte(headerOf(file))
		r := bytes.NewReader(file)
		if got := must(snapshot.ReadHeader(r)); !reflect.DeepEqual(*got, want) || r.Len() != len(bodyOf(file))+4*i {
			t.Errorf("the header is %+v, with %d bytes left", got, r.Len())
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrDeadlineExceeded }

func TestFailuresOfReadersAndWritersComeThrough(t *testing.T) {
	file := encoded(t, pair())
	for _, length := range []int{0, 20, len(file) - 1, len(file)} {
		_, err := snapshot.Read(io.MultiReader(bytes.NewReader(file[:length]), iotest.ErrReader(os.ErrPermission)))
		if !errors.Is(err, os.ErrPermission) || errors.Is(err, snapshot.ErrTruncated) {
			t.Errorf("a reader that fails after %d bytes gives %v", length, err)
		}
	}
	if err := snapshot.Write(fullDisk{}, pair()); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a writer that fails gives %v", err)
	}
}
