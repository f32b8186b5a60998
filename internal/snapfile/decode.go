package snapfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hibana-go/hibana/particles"
)

// Decode reads and checks a header of version 2 or 3, whose checksum was right.
func Decode(version int, header []byte) (*Scene, error) {
	s := &Scene{}
	var mistyped *json.UnmarshalTypeError
	switch err := decodeStrictly(header, s); {
	case err == nil:
	case errors.Is(err, ErrLimit):
		return nil, err
	case version == Version2 || errors.As(err, &mistyped) || !json.Valid(header):
		return nil, fmt.Errorf("%w: %w", ErrHeader, err)
	default: // a key, or the name of a choice, that a later release has added
		return nil, needsNewer(err)
	}
	if version == Version2 {
		s.v2Header = header
		if err := s.refuseLaterKeys(); err != nil {
			return nil, err
		}
		return s, s.Check()
	}
	if err := s.refuseUnknownSections(); err != nil {
		return nil, err
	}
	if err := s.Check(); err != nil {
		return nil, err
	}
	return s, s.checkSections()
}

// decodeStrictly refuses unknown keys: a scene without them would not be the one saved.
func decodeStrictly[T any](text []byte, value *T) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return err
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return errors.New("there is more after the JSON")
	}
	return nil
}

type limited interface {
	limit() (what string, most int64)
}

func (Image) limit() (string, int64)   { return "images", 3 * MaxLayers }
func (Layer) limit() (string, int64)   { return "layers in an effect", particles.MaxLayers }
func (Node) limit() (string, int64)    { return "nodes", MaxNodes }
func (Pool) limit() (string, int64)    { return "pools", MaxPools }
func (Section) limit() (string, int64) { return "sections", 1 << 10 }
func (Hit) limit() (string, int64)     { return "hits", MaxHits }

// List is counted before it is decoded, since three bytes of JSON can stand for
// a large struct.
type List[T limited] []T

// UnmarshalJSON implements json.Unmarshaler.
func (l *List[T]) UnmarshalJSON(text []byte) error {
	var counted []struct{}
	if err := json.Unmarshal(text, &counted); err != nil {
		return err
	}
	if err := checkLength[T](len(counted)); err != nil {
		return err
	}
	*l = make([]T, 0, len(counted))
	return decodeStrictly(text, (*[]T)(l))
}

func checkLength[T limited](length int) error {
	var item T
	what, most := item.limit()
	return Within(what, int64(length), most)
}

// effectList is decoded an effect at a time, since its limit is on all their layers.
type effectList []Effect

func (l *effectList) UnmarshalJSON(text []byte) error {
	var texts []json.RawMessage
	if err := json.Unmarshal(text, &texts); err != nil {
		return err
	}
	*l = nil
	layers := int64(0)
	for _, text := range texts {
		var effect Effect
		if err := decodeStrictly(text, &effect); err != nil {
			return err
		}
		layers += int64(max(len(effect.Layers), 1))
		if err := Within("or more layers", layers, MaxLayers); err != nil {
			return err
		}
		*l = append(*l, effect)
	}
	return nil
}
