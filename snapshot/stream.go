package snapshot

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"unsafe"
)

// castagnoli is the polynomial that processors compute in hardware.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

const (
	checksumBytes = 4
	bufferBytes   = 1 << 16
	// pieceBytes stays in the cache between copying and summing.
	pieceBytes = 1 << 18
)

// bytesOf views records that hold no pointers as the file stores them.
func bytesOf[T any](records []T) []byte {
	var record T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(record)))
}

// sink writes and sums. Its buffer keeps the first error for Flush.
type sink struct {
	*bufio.Writer
	summed bool
	sum    uint32
}

func newSink(w io.Writer, summed bool) *sink {
	return &sink{Writer: bufio.NewWriterSize(w, bufferBytes), summed: summed}
}

func (s *sink) write(data []byte) {
	if s.summed {
		s.sum = crc32.Update(s.sum, castagnoli, data)
	}
	_, _ = s.Write(data)
}

// checksum writes the sum of all so far, if the version has sums.
func (s *sink) checksum() {
	if s.summed {
		s.write(binary.LittleEndian.AppendUint32(nil, s.sum))
	}
}

// source reads and sums.
type source struct {
	reader   io.Reader
	sum      uint32
	offset   int64
	expected int64 // the file's size by its header, once that is known
	present  int64 // the file's real size, if the reader can tell
}

// beginBody finds how much there is to read, and buffers what is left.
func (s *source) beginBody() {
	if seeker, ok := s.reader.(io.Seeker); ok {
		if here, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			end, err := seeker.Seek(0, io.SeekEnd)
			if _, back := seeker.Seek(here, io.SeekStart); err == nil && back == nil {
				s.present = s.offset + end - here
			}
		}
	}
	s.reader = bufio.NewReaderSize(s.reader, bufferBytes)
}

func (s *source) read(dst []byte) error {
	for piece := range slices.Chunk(dst, pieceBytes) {
		n, err := io.ReadFull(s.reader, piece)
		s.offset += int64(n)
		switch ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); {
		case ended && s.expected == 0:
			return fmt.Errorf("%w: it ends in its header, after %d bytes", ErrTruncated, s.offset)
		case ended:
			return fmt.Errorf("%w: it has %d of its %d bytes", ErrTruncated, s.offset, s.expected)
		case err != nil:
			return fmt.Errorf("reading a snapshot: %w", err)
		}
		s.sum = crc32.Update(s.sum, castagnoli, piece)
	}
	return nil
}

// readRecords allocates at once for bytes that are known to be present.
// Otherwise it grows in steps that end on the count, so that a false count
// costs a few times what arrives, and a true one a seventh more than it needs.
func readRecords[T any](s *source, count int) ([]T, error) {
	const growth = 8
	var records []T
	size := int64(unsafe.Sizeof(records[0]))
	for len(records) < count {
		credit := max(s.present-s.offset, bufferBytes, growth*(int64(len(records))+1)*size) / size
		next := count
		for int64(next) > credit {
			next = (next + growth - 1) / growth
		}
		grown := make([]T, next)
		if err := s.read(bytesOf(grown[copy(grown, records):])); err != nil {
			return nil, err
		}
		records = grown
	}
	return records, nil
}

// checksum reads the sum of all so far.
func (s *source) checksum(part string) error {
	var stored [checksumBytes]byte
	sum := s.sum
	if err := s.read(stored[:]); err != nil {
		return err
	}
	if binary.LittleEndian.Uint32(stored[:]) != sum {
		return fmt.Errorf("%w: the checksum of its %s is wrong", ErrChecksum, part)
	}
	return nil
}

// end makes sure that nothing follows.
func (s *source) end() error {
	err := s.read(make([]byte, 1))
	if err == nil {
		return fmt.Errorf("%w: it goes on past the %d bytes that its header counts", ErrCount, s.expected)
	}
	if errors.Is(err, ErrTruncated) {
		return nil
	}
	return err
}
