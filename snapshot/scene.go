package snapshot

import "github.com/hibana-go/hibana/internal/snapfile"

// A Scene is all of a system at one moment: its tree, effects, images,
// particles, clocks and pending events. It comes from System.Save in package
// emitters, or from [Read]. It never changes, so it may be loaded any number of
// times, into any system.
type Scene snapfile.Handle

func (s *Scene) encode() (version uint32, header []byte, writeBody func(snapfile.Writer), err error) {
	saved := (*snapfile.Handle)(s).Open()
	if saved == nil {
		return 0, nil, nil, errEmpty
	}
	return saved.Encode()
}

func decodeScene(header *Header) (bodyReader, error) {
	saved, err := snapfile.Decode(header.Version, header.JSON)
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

func readSceneBody(in *source, saved *snapfile.Scene) error {
	if err := saved.ReadBody(in); err != nil {
		return err
	}
	if err := in.checksum("body"); err != nil {
		return err
	}
	if err := in.end(); err != nil {
		return err
	}
	return saved.Finish()
}
