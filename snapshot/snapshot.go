// Package snapshot reads and writes save files, which hold the exact live state
// of particles. Versions 2 and 3 are a whole [Scene]. Version 1 is a Particle
// [Life] world, in the .sbxstate format of the Sandbox Science web app. Package
// emitters saves and loads both; this one needs neither Ebitengine nor cgo.
//
// The functions may be called from any goroutine, so a game can write a large
// file while it plays on.
package snapshot

import (
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
)

// A State is what a file holds: a [*Scene] or a [*Life].
type State interface {
	// encode checks the state, and returns the version, the header, and a
	// function that writes the body.
	encode() (version uint32, header []byte, writeBody func(snapfile.Writer), err error)
}

// A Header is what can be known of a file without its particles.
type Header struct {
	// Version is 1 for a [Life] and 2 or 3 for a [Scene].
	Version int
	// Bytes is the size that the whole file should have.
	Bytes int64
	// Particles is how many are stored. A scene's include some that have died.
	Particles int64
	// Emitters has the name of each of a scene's emitters, which may be empty.
	Emitters []string
	// Species is a Life's number of species, and zero for a scene.
	Species int
	// Size is a Life's extent in pixels, with a Z of zero if it is flat.
	Size particles.Vec3
	// JSON is the header as it is stored.
	JSON []byte
}

const (
	magic       = "SBXS"
	lifeVersion = 1
	prefixBytes = 12 // the magic, the version and the header's length
)

var errEmpty = &particles.FieldError{Field: "state", Reason: "is nil, or was neither saved nor read"}

// Write writes a state. If the state is refused, nothing is written. A scene is
// written as version 3, unless it was read from version 2.
func Write(w io.Writer, state State) error {
	if state == nil {
		return errEmpty
	}
	version, header, writeBody, err := state.encode()
	if err != nil {
		return err
	}
	if err := checkPrefix(version, int64(len(header))); err != nil {
		return err
	}
	out := newSink(w, version != lifeVersion)
	out.Put(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(magic), version), uint32(len(header))))
	out.Put(header)
	out.checksum()
	writeBody(out)
	out.checksum()
	if err := out.Flush(); err != nil {
		return fmt.Errorf("writing a snapshot: %w", err)
	}
	return nil
}

// Read reads and checks a whole file, up to the end of r. Its memory follows
// the bytes that arrive, whatever the header claims.
func Read(r io.Reader) (State, error) {
	in := &source{reader: r}
	_, body, err := in.header()
	if err != nil {
		return nil, err
	}
	in.beginBody()
	return body(in)
}

// ReadHeader reads and checks a file's header, and takes no more from r.
func ReadHeader(r io.Reader) (*Header, error) {
	header, _, err := (&source{reader: r}).header()
	return header, err
}

// A bodyReader reads what follows the header that it came from.
type bodyReader func(*source) (State, error)

func (s *source) header() (*Header, bodyReader, error) {
	var prefix [prefixBytes]byte
	err := s.Fill(prefix[:])
	if start := string(prefix[:min(s.offset, int64(len(magic)))]); !strings.HasPrefix(magic, start) {
		return nil, nil, fmt.Errorf("%w: it starts with %q, not %q", ErrMagic, start, magic)
	} else if err != nil {
		return nil, nil, err
	}
	version, length := binary.LittleEndian.Uint32(prefix[4:]), binary.LittleEndian.Uint32(prefix[8:])
	if err := checkPrefix(version, int64(length)); err != nil {
		return nil, nil, err
	}
	header := &Header{Version: int(version)}
	if header.JSON, err = snapfile.Bytes.Read(s, int(length)); err != nil {
		return nil, nil, err
	}
	decode := decodeLife
	if version != lifeVersion {
		if err := s.checksum("header"); err != nil {
			return nil, nil, err
		}
		decode = decodeScene
	}
	header.Bytes = s.offset
	body, err := decode(header)
	if err != nil {
		return nil, nil, err
	}
	s.expected = header.Bytes
	return header, body, nil
}

func checkPrefix(version uint32, headerBytes int64) error {
	limit := int64(MaxHeader)
	switch {
	case version == lifeVersion:
		limit = maxLifeHeader
	case version > snapfile.Version3:
		return fmt.Errorf("%w: it is %d, which needs a newer release of Hibana; this one reads 1 to %d", ErrVersion, version, snapfile.Version3)
	case version == 0:
		return fmt.Errorf("%w: it is 0, and this Hibana reads 1 to %d", ErrVersion, snapfile.Version3)
	}
	if headerBytes > limit {
		return fmt.Errorf("%w: its header has %d bytes, and the limit is %d", ErrLimit, headerBytes, limit)
	}
	return nil
}
