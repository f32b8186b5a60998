package snapshot

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// castagnoli is the polynomial that processors compute in hardware.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

const (
	checksumBytes = 4
	bufferBytes   = 1 << 16
)

// scratch is where records are converted.
type scratch struct{ buffer []byte }

// Scratch implements snapfile.Reader and snapfile.Writer.
func (s *scratch) Scratch(size int) []byte {
	s.buffer = slices.Grow(s.buffer[:0], size)
	return s.buffer[:size]
}

// sink writes and sums. Its buffer keeps the first error for Flush.
type sink struct {
	*bufio.Writer
	scratch
	summed bool
	sum    uint32
}

func newSink(w io.Writer, summed bool) *sink {
	return &sink{Writer: bufio.NewWriterSize(w, bufferBytes), summed: summed}
}

// Put implements snapfile.Writer.
func (s *sink) Put(data []byte) {
	if s.summed {
		s.sum = crc32.Update(s.sum, castagnoli, data)
	}
	_, _ = s.Write(data)
}

// checksum writes the sum of all so far, if the version has sums.
func (s *sink) checksum() {
	if s.summed {
		s.Put(binary.LittleEndian.AppendUint32(nil, s.sum))
	}
}

// source reads and sums.
type source struct {
	scratch
	reader   io.Reader
	sum      uint32
	offset   int64
	expected int64 // the file's size by its header, once that is known
	size     int64 // the file's real size, if the reader can tell
}

// beginBody finds how much there is to read, and buffers what is left.
func (s *source) beginBody() {
	if seeker, ok := s.reader.(io.Seeker); ok {
		if here, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			end, err := seeker.Seek(0, io.SeekEnd)
			if _, back := seeker.Seek(here, io.SeekStart); err == nil && back == nil {
				s.size = s.offset + end - here
			}
		}
	}
	s.reader = bufio.NewReaderSize(s.reader, bufferBytes)
}

// Present implements snapfile.Reader.
func (s *source) Present() int64 { return max(s.size-s.offset, 0) }

// Fill implements snapfile.Reader.
func (s *source) Fill(dst []byte) error {
	n, err := io.ReadFull(s.reader, dst)
	s.offset += int64(n)
	switch ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); {
	case ended && s.expected == 0:
		return fmt.Errorf("%w: it ends in its header, after %d bytes", ErrTruncated, s.offset)
	case ended:
		return fmt.Errorf("%w: it has %d of its %d bytes", ErrTruncated, s.offset, s.expected)
	case err != nil:
		return fmt.Errorf("reading a snapshot: %w", err)
	}
	s.sum = crc32.Update(s.sum, castagnoli, dst)
	return nil
}

// checksum reads the sum of all so far.
func (s *source) checksum(part string) error {
	var stored [checksumBytes]byte
	sum := s.sum
	if err := s.Fill(stored[:]); err != nil {
		return err
	}
	if binary.LittleEndian.Uint32(stored[:]) != sum {
		return fmt.Errorf("%w: the checksum of its %s is wrong", ErrChecksum, part)
	}
	return nil
}

// end makes sure that nothing follows.
func (s *source) end() error {
	err := s.Fill(make([]byte, 1))
	if err == nil {
		return fmt.Errorf("%w: it goes on past the %d bytes that its header counts", ErrCount, s.expected)
	}
	if errors.Is(err, ErrTruncated) {
		return nil
	}
	return err
}
