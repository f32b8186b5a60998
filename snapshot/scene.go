package snapshot

import (
	"encoding/json"
	"fmt"
	"image"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/snapfile"
)

// A Scene is all of a system at one moment: its tree, effects, images,
// particles, clocks and pending events. It comes from System.Save in package
// emitters, or from [Read]. It never changes, so it may be loaded any number of
// times, into any system.
type Scene snapfile.Handle

func (s *Scene) encode() (version uint32, header []byte, body [][]byte, err error) {
	saved := (*snapfile.Handle)(s).Open()
	if saved == nil {
		return 0, nil, nil, errEmpty
	}
	if header, err = json.Marshal(saved); err != nil {
		return 0, nil, nil, fmt.Errorf("%w: %w", ErrNotFinite, err)
	}
	for i := range saved.Pools {
		p := &saved.Pools[i]
		body = append(body, bytesOf(p.Slots), bytesOf(p.Traits), bytesOf(p.Staged), bytesOf(p.Bounds))
	}
	for _, img := range saved.Images {
		body = append(body, img.Pixels.Pix)
	}
	return sceneVersion, header, body, nil
}

func decodeScene(header *Header) (bodyReader, error) {
	saved, err := snapfile.Decode(header.JSON)
	if err != nil {
		return nil, err
	}
	header.Particles = saved.Particles()
	header.Bytes += saved.BodyBytes() + checksumBytes
	for i := range saved.Nodes {
		if n := &saved.Nodes[i]; n.Emitter != nil {
			header.Emitters = append(header.Emitters, n.Name)
		}
	}
	return func(in *source) (State, error) {
		if err := readSceneBody(in, saved); err != nil {
			return nil, err
		}
		return (*Scene)(snapfile.NewHandle(saved)), nil
	}, nil
}

func readSceneBody(in *source, saved *snapfile.Scene) (err error) {
	for i := range saved.Pools {
		p := &saved.Pools[i]
		if p.Slots, err = readRecords[kernel.Slot](in, p.Count); err != nil {
			return err
		}
		if p.Traits, err = readRecords[kernel.Traits](in, p.Count); err != nil {
			return err
		}
		if p.Staged, err = readRecords[kernel.Staged](in, p.Waiting); err != nil {
			return err
		}
		if p.Bounds, err = readRecords[float64](in, p.BoundsWords); err != nil {
			return err
		}
	}
	for i := range saved.Images {
		img := &saved.Images[i]
		img.Pixels = &image.RGBA{Stride: 4 * img.Width, Rect: image.Rect(0, 0, img.Width, img.Height)}
		if img.Pixels.Pix, err = readRecords[byte](in, 4*img.Width*img.Height); err != nil {
			return err
		}
	}
	if err := in.checksum("body"); err != nil {
		return err
	}
	if err := in.end(); err != nil {
		return err
	}
	return saved.CheckRecords()
}
