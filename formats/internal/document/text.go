package document

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

const byteOrderMark = '\uFEFF'

var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns a file's text as UTF-8 with plain line endings. The file may
// be UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
func Decode(data []byte) string {
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		from = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		from = utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	case !utf8.Valid(data):
		data = bytes.TrimPrefix(data, []byte(string(byteOrderMark)))
		from = charmap.Windows1252
	}
	if from != nil {
		// These decoders replace what they cannot read, and do not fail.
		data, _ = from.NewDecoder().Bytes(data)
	}
	text := strings.TrimLeft(string(data), string(byteOrderMark))
	return lineEndings.Replace(strings.TrimRight(text, "\x00\x1a"))
}

// Trim removes spaces from both ends, the invisible kinds included.
func Trim(text string) string { return strings.TrimFunc(text, isSpace) }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == byteOrderMark || r == '\u200B' }

var (
	errNotNumber = errors.New("is not a number")

	eitherComma  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
	commaGroups  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	periodGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*$`)
)

// parseNumber reads a finite decimal number, with a point or a comma.
func parseNumber(text string) (float64, error) {
	const longest = 400 // bytes; a float64 written out in full is shorter
	text = strings.Replace(Trim(text), "−", "-", 1)
	if len(text) > longest || strings.Trim(text, "0123456789+-.,eE") != "" || strings.Contains(text, "_") {
		return 0, errNotNumber
	}
	if whole, rest, ok := strings.Cut(text, ","); ok {
		switch {
		case eitherComma.MatchString(text):
			return 0, fmt.Errorf("is ambiguous: write %s%s or %[1]s.%[2]s", whole, rest)
		case commaGroups.MatchString(text):
			text = strings.ReplaceAll(text, ",", "")
		case periodGroups.MatchString(text):
			text = strings.ReplaceAll(whole, ".", "") + "." + rest
		default:
			text = whole + "." + rest
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, errNotNumber
	}
	return value, nil
}
