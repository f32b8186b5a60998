package document

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	utf "golang.org/x/text/encoding/unicode"
)

// Plist returns the top dictionary of an XML property list. Dictionaries and
// arrays within it are left empty.
func Plist(root *Element) (*Node, error) {
	dict := root
	if len(root.Children) == 1 {
		dict = root.Children[0]
	}
	n := New(Object, dict.Line)
	if !strings.EqualFold(dict.Name, "dict") {
		n.Fail("the property list does not hold one <dict>")
	}
	isKey := func(e *Element) bool { return strings.EqualFold(e.Name, "key") }
	for rest := dict.Children; len(rest) > 0 && n.Err() == nil; rest = rest[2:] {
		key := rest[0]
		if !isKey(key) || len(rest) == 1 || isKey(rest[1]) {
			return nil, &Error{Line: key.Line, Reason: "expected a <key> and then its value"}
		}
		kind, text := Quoted, rest[1].Text()
		switch tag := strings.ToLower(rest[1].Name); tag {
		case "true", "false":
			text = tag
		case "dict", "array":
			kind = Object
		}
		n.Add(kind, key.Text(), text, rest[1].Line)
	}
	return n, n.Err()
}

// IsBinaryPlist reports whether data starts as a binary property list does.
func IsBinaryPlist(data []byte) bool { return bytes.HasPrefix(data, []byte("bplist00")) }

// BinaryPlist is [Plist] for the binary form, which Xcode puts in an app.
// Following no references below the top dictionary keeps its work linear.
func BinaryPlist(data []byte) (*Node, error) {
	const trailerSize, dictionary = 32, 0xD
	p := binaryPlist{data: data, root: New(Object, 0), budget: 2 * uint64(len(data))}
	trailer := uint64(max(len(data)-trailerSize, 0))
	p.offsetSize, p.table = p.integer(trailer+6, 1), p.integer(trailer+24, 8)
	referenceSize := p.integer(trailer+7, 1)
	kind, count, at := p.object(p.integer(trailer+16, 8))
	if kind != dictionary || referenceSize == 0 {
		p.damaged()
	}
	for i := uint64(0); i < count && p.root.Err() == nil; i++ {
		_, key := p.value(p.integer(at+i*referenceSize, referenceSize))
		kind, text := p.value(p.integer(at+(count+i)*referenceSize, referenceSize))
		p.root.Add(kind, key, text, 0)
	}
	return p.root, p.root.Err()
}

type binaryPlist struct {
	data              []byte
	root              *Node
	table, offsetSize uint64
	budget            uint64 // bytes of text left; many keys may share one value
}

func (p *binaryPlist) damaged() { p.root.Fail("the binary property list is damaged") }

func (p *binaryPlist) bytes(at, size uint64) []byte {
	if length := uint64(len(p.data)); at > length || size > length-at {
		p.damaged()
		return nil
	}
	return p.data[at : at+size]
}

func (p *binaryPlist) integer(at, size uint64) uint64 {
	var padded [8]byte
	if size > 8 {
		p.damaged()
		return 0
	}
	copy(padded[8-size:], p.bytes(at, size))
	return binary.BigEndian.Uint64(padded[:])
}

// object returns an object's type, its count or size, and where its body is.
func (p *binaryPlist) object(reference uint64) (kind, count, at uint64) {
	at = p.integer(p.table+reference*p.offsetSize, p.offsetSize)
	marker := p.integer(at, 1)
	kind, count, at = marker>>4, marker&15, at+1
	if kind >= 4 && count == 15 {
		size := uint64(1) << (p.integer(at, 1) & 15)
		count, at = p.integer(at+1, size), at+1+size
	}
	return kind, count, at
}

func (p *binaryPlist) text(at, size uint64) []byte {
	if size > p.budget {
		p.damaged()
		return nil
	}
	p.budget -= size
	return p.bytes(at, size)
}

func (p *binaryPlist) value(reference uint64) (Kind, string) {
	const truth, integer, float, data, ascii, wide = 0, 1, 2, 4, 5, 6
	kind, count, at := p.object(reference)
	switch kind {
	case truth:
		return Bare, strconv.FormatBool(count == 9)
	case integer:
		return Bare, strconv.FormatInt(int64(p.integer(at, 1<<count)), 10)
	case float:
		bits := p.integer(at, 1<<count)
		value := math.Float64frombits(bits)
		if count == 2 {
			value = float64(math.Float32frombits(uint32(bits)))
		}
		return Bare, strconv.FormatFloat(value, 'g', -1, 64)
	case data:
		return Quoted, base64.StdEncoding.EncodeToString(p.text(at, count))
	case ascii:
		return Quoted, string(p.text(at, count))
	case wide:
		text, _ := utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder().Bytes(p.text(at, 2*count))
		return Quoted, string(text)
	}
	return Object, ""
}
