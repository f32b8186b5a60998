package snapfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
)

// The versions of a scene's file. Version 3's body is a row of sections, which
// its header lists, so that more kinds of state need no other version.
const (
	Version2 = 2
	Version3 = 3
)

// Section is a run of bytes in the body.
type Section struct {
	Tag   string `json:"tag"`
	Bytes int64  `json:"bytes"`
	// Optional lets a release that does not know the tag skip the section.
	Optional bool `json:"optional,omitzero"`
}

// A poolSection has one kind of record for every pool, in the order of Pools.
type poolSection struct {
	tag   string
	bytes func(*Scene) int64
	write func(Writer, *Pool)
	read  func(Reader, *Pool) error
}

// sectionOf ties a record to the pool's list of them, and to the header's count.
func sectionOf[T any](tag string, record Record[T], list func(*Pool) (*[]T, int)) poolSection {
	return poolSection{
		tag: tag,
		bytes: func(s *Scene) (size int64) {
			for i := range s.Pools {
				_, count := list(&s.Pools[i])
				size += int64(count) * int64(record.bytes)
			}
			return size
		},
		write: func(out Writer, p *Pool) {
			records, _ := list(p)
			record.Write(out, *records)
		},
		read: func(in Reader, p *Pool) (err error) {
			records, count := list(p)
			*records, err = record.Read(in, count)
			return err
		},
	}
}

// poolSections only grows, at its end. A section with no bytes is left out of the
// file, so a scene that does not use a new kind still loads in older releases.
var poolSections = []poolSection{
	sectionOf("slots", slotRecord, func(p *Pool) (*[]kernel.Slot, int) { return &p.Slots, p.Count }),
	sectionOf("traits", traitsRecord, func(p *Pool) (*[]kernel.Traits, int) { return &p.Traits, p.Count }),
	sectionOf("staged", stagedRecord, func(p *Pool) (*[]kernel.Staged, int) { return &p.Staged, p.Waiting }),
	sectionOf("bounds", wordRecord, func(p *Pool) (*[]float64, int) { return &p.Bounds, p.BoundsWords }),
	sectionOf("userData", userDataRecord, func(p *Pool) (*[]UserDataRun, int) { return &p.UserData, p.UserDataRuns }),
	gasVelocity, gasPressure, gasAmounts,
}

const imagesTag = "images"

func poolSectionFor(tag string) *poolSection {
	if i := slices.IndexFunc(poolSections, func(kind poolSection) bool { return kind.tag == tag }); i >= 0 {
		return &poolSections[i]
	}
	return nil
}

// refuseUnknownSections finds a section that the scene cannot be loaded without,
// and that this release does not know.
func (s *Scene) refuseUnknownSections() error {
	for _, section := range s.Sections {
		if !section.Optional && section.Tag != imagesTag && poolSectionFor(section.Tag) == nil {
			return needsNewer(fmt.Errorf("it has a section %.40q", section.Tag))
		}
	}
	return nil
}

// checkSections holds the list of sections to the counts in the rest of the
// header, which has passed Check.
func (s *Scene) checkSections() error {
	const mostBytes = 1 << 50 // so that the sum cannot overflow
	listed := map[string]int64{}
	for _, section := range s.Sections {
		if _, twice := listed[section.Tag]; twice || section.Bytes < 0 || section.Bytes > mostBytes {
			return fmt.Errorf("%w: the section %.40q is listed twice, or cannot have %d bytes", ErrHeader, section.Tag, section.Bytes)
		}
		listed[section.Tag] = section.Bytes
	}
	for _, kind := range poolSections {
		if want := kind.bytes(s); listed[kind.tag] != want {
			return fmt.Errorf("%w: the section %q has %d bytes, but the pools have %d", ErrCount, kind.tag, listed[kind.tag], want)
		}
	}
	return s.checkPackedBytes(listed[imagesTag])
}

// BodyBytes is the size of the body of the file that the scene's header came from.
func (s *Scene) BodyBytes() (size int64) {
	if s.v2Header != nil {
		return s.v2BodyBytes()
	}
	for _, section := range s.Sections {
		size += section.Bytes
	}
	return size
}

// CheckHeaderBytes refuses a scene whose header Encode would make too long.
func (s *Scene) CheckHeaderBytes() error {
	const forSections = 1 << 10
	header, err := json.Marshal(s)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotFinite, err)
	}
	return Within("bytes in its header", int64(len(header))+forSections, MaxHeader)
}

// Encode returns a file's version and header, and a function that writes its
// body. A scene that was read from version 2 is written as it was read.
func (s *Scene) Encode() (version uint32, header []byte, writeBody func(Writer), err error) {
	if s.v2Header != nil {
		return Version2, s.v2Header, s.writeV2, nil
	}
	listed, packed := *s, s.packImages()
	listed.Sections = nil
	for _, kind := range poolSections {
		if size := kind.bytes(s); size > 0 {
			listed.Sections = append(listed.Sections, Section{Tag: kind.tag, Bytes: size})
		}
	}
	if len(packed) > 0 {
		listed.Sections = append(listed.Sections, Section{Tag: imagesTag, Bytes: int64(len(packed))})
	}
	if header, err = json.Marshal(&listed); err != nil {
		return 0, nil, nil, fmt.Errorf("%w: %w", ErrNotFinite, err)
	}
	return Version3, header, func(out Writer) {
		for _, kind := range poolSections {
			for i := range s.Pools {
				kind.write(out, &s.Pools[i])
			}
		}
		out.Put(packed)
	}, nil
}

// ReadBody reads what follows the header that Decode took. Call Finish once the
// file's checksum has been found right.
func (s *Scene) ReadBody(in Reader) (err error) {
	if s.v2Header != nil {
		return s.readV2(in)
	}
	for _, section := range s.Sections {
		switch kind := poolSectionFor(section.Tag); {
		case kind != nil:
			for i := 0; i < len(s.Pools) && err == nil; i++ {
				err = kind.read(in, &s.Pools[i])
			}
		case section.Tag == imagesTag:
			s.packed, err = Bytes.Read(in, int(section.Bytes))
		default:
			for left := section.Bytes; left > 0 && err == nil; left -= pieceBytes {
				err = in.Fill(in.Scratch(int(min(left, pieceBytes))))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Finish unpacks and checks what ReadBody has read.
func (s *Scene) Finish() error {
	if err := s.unpackImages(); err != nil {
		return err
	}
	return cmp.Or(s.checkRecords(), s.checkUserData(), s.checkGases())
}
