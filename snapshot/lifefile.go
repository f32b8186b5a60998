package snapshot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
)

// maxLifeHeader is four times what the most species need, in bytes.
const maxLifeHeader = 1 << 20

// matrixKeys names what Life.matrices returns.
var matrixKeys = [3]string{"rulesMatrix", "minRadiusMatrix", "maxRadiusMatrix"}

// lifeHeader has the keys in the web app's order.
type lifeHeader struct {
	Engine            string          `json:"engine"`
	FloatsPerParticle int             `json:"floatsPerParticle"`
	NumParticles      int             `json:"numParticles"`
	NumColors         int             `json:"numColors"`
	SimWidth          float64         `json:"simWidth"`
	SimHeight         float64         `json:"simHeight"`
	SimDepth          json.RawMessage `json:"simDepth"`
	Colors            []float64       `json:"colors"`
	RulesMatrix       [][]float64     `json:"rulesMatrix"`
	MinRadiusMatrix   [][]float64     `json:"minRadiusMatrix"`
	MaxRadiusMatrix   [][]float64     `json:"maxRadiusMatrix"`
}

func (l *Life) encode() (version uint32, header []byte, writeBody func(snapfile.Writer), err error) {
	if err := l.Validate(); err != nil {
		return 0, nil, nil, err
	}
	fields := lifeHeader{
		Engine: fmt.Sprintf("%dD", l.Dimensions()), FloatsPerParticle: l.floatsPerParticle(), NumParticles: l.Count(), NumColors: len(l.Colors),
		SimWidth: l.Size.X, SimHeight: l.Size.Y, SimDepth: l.others["simDepth"],
		RulesMatrix: l.Attraction, MinRadiusMatrix: l.MinRadius, MaxRadiusMatrix: l.MaxRadius,
	}
	if l.Dimensions() == 3 {
		fields.SimDepth = strconv.AppendFloat(nil, l.Size.Z, 'f', -1, 64)
	}
	for _, c := range l.Colors {
		fields.Colors = append(fields.Colors, c.R, c.G, c.B, c.A)
	}
	if header, err = json.Marshal(fields); err != nil {
		return 0, nil, nil, err
	}
	others := maps.Clone(l.others)
	if delete(others, "simDepth"); len(others) > 0 {
		more, err := json.Marshal(others)
		if err != nil {
			return 0, nil, nil, err
		}
		header = slices.Concat(header[:len(header)-1], []byte(","), more[1:])
	}
	return lifeVersion, header, func(out snapfile.Writer) { snapfile.Floats.Write(out, l.Particles) }, nil
}

// number refuses null, which is how JavaScript writes what is not finite.
type number float64

func (n *number) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return ErrNotFinite
	}
	return json.Unmarshal(text, (*float64)(n))
}

func floats(numbers []number) []float64 {
	converted := make([]float64, len(numbers))
	for i, n := range numbers {
		converted[i] = float64(n)
	}
	return converted
}

// keys is the values of a header that have yet to be taken, and the first fault.
type keys struct {
	values map[string]json.RawMessage
	err    error
}

func take[T any](k *keys, key string) (value T) {
	text, found := k.values[key]
	delete(k.values, key)
	if !found {
		k.err = cmp.Or(k.err, fmt.Errorf("%w: %s is missing", ErrHeader, key))
	} else if err := json.Unmarshal(text, &value); err == ErrNotFinite { //nolint:errorlint // json hands back number's own error
		k.err = cmp.Or(k.err, fmt.Errorf("%w: %s has a null", ErrNotFinite, key))
	} else if err != nil {
		k.err = cmp.Or(k.err, fmt.Errorf("%w: %s: %w", ErrHeader, key, err))
	}
	return value
}

// count takes a whole number, however it is spelt.
func (k *keys) count(key string, limit int) int {
	n := float64(take[number](k, key))
	if n > float64(limit) {
		k.err = cmp.Or(k.err, fmt.Errorf("%w: %s is %.10g, and the limit is %d", snapfile.ErrLimit, key, n, limit))
	} else if n < 0 || n != float64(int(n)) {
		k.err = cmp.Or(k.err, fmt.Errorf("%w: %s is %g, which is not a count", ErrHeader, key, n))
	}
	return int(n)
}

func decodeLife(header *Header) (bodyReader, error) {
	life, count, err := decodeRules(header.JSON)
	if err != nil {
		return nil, err
	}
	header.Particles, header.Species, header.Size = int64(count), len(life.Colors), life.Size
	header.Bytes += 4 * int64(count*life.floatsPerParticle())
	return func(in *source) (_ State, err error) {
		if life.Particles, err = snapfile.Floats.Read(in, count*life.floatsPerParticle()); err != nil {
			return nil, err
		}
		if err := cmp.Or(in.end(), life.checkParticles()); err != nil {
			return nil, err
		}
		return life, nil
	}, nil
}

// decodeRules returns a world without its particles, and their number.
func decodeRules(text []byte) (life *Life, count int, err error) {
	k := &keys{}
	if err := json.Unmarshal(text, &k.values); err != nil {
		return nil, 0, fmt.Errorf("%w: %w", ErrHeader, err)
	}
	engine, stride := take[string](k, "engine"), take[number](k, "floatsPerParticle")
	count, species := k.count("numParticles", particles.MaxCapacity), k.count("numColors", particles.MaxSpecies)
	life = &Life{Size: particles.Vec3{X: float64(take[number](k, "simWidth")), Y: float64(take[number](k, "simHeight"))}}
	if engine == "3D" {
		life.Size.Z = float64(take[number](k, "simDepth"))
	} else if string(k.values["simDepth"]) == "null" {
		delete(k.values, "simDepth")
	}
	channels := floats(take[[]number](k, "colors"))
	for i, matrix := range life.matrices() {
		for _, row := range take[[][]number](k, matrixKeys[i]) {
			*matrix = append(*matrix, floats(row))
		}
	}
	switch {
	case k.err != nil:
		return nil, 0, k.err
	case engine != "2D" && engine != "3D":
		return nil, 0, fmt.Errorf(`%w: engine is %.40q, but must be "2D" or "3D"`, ErrHeader, engine)
	case engine == "3D" && life.Size.Z <= 0:
		return nil, 0, fmt.Errorf("%w: simDepth is %g, but must be above 0 in 3D", ErrHeader, life.Size.Z)
	case stride != number(life.floatsPerParticle()):
		return nil, 0, fmt.Errorf("%w: floatsPerParticle is %g, but %s has %d", ErrCount, stride, engine, life.floatsPerParticle())
	case len(channels) != 4*species:
		return nil, 0, fmt.Errorf("%w: colors has %d numbers for %d species", ErrCount, len(channels), species)
	}
	for c := range slices.Chunk(channels, 4) {
		life.Colors = append(life.Colors, particles.Color{R: c[0], G: c[1], B: c[2], A: c[3]})
	}
	if len(k.values) > 0 {
		life.others = k.values
	}
	return life, count, life.checkRules()
}
