package formats

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/hibana-go/hibana/formats/internal/document"
)

// The causes of an [Error], for [errors.Is]. The others are
// [particles.ErrInvalid], for an effect that is read but cannot be played, and
// those of the file system, such as [fs.ErrNotExist].
var (
	// ErrFormat is a file in none of the known formats.
	ErrFormat = errors.New("not an effect file")
	// ErrMalformed is bad syntax, or a field that is unknown, missing,
	// ambiguous or of the wrong type.
	ErrMalformed = errors.New("malformed effect file")
	// ErrVersion is a file from a newer Hibana.
	ErrVersion = errors.New("unsupported effect file version")
	// ErrLimit is a file or an image past a limit.
	ErrLimit = errors.New("effect file past a limit")
)

// An Error says where a file is wrong, and why.
type Error struct {
	// File is the name given to [Load] or [Save].
	File string
	// Line counts from 1. It is 0 where no one line is at fault.
	Line int
	// Field is a path such as "layers[1].life.max". It may be empty.
	Field string
	// Reason says what is wrong.
	Reason string
	// Err is the cause.
	Err error
}

// Error implements error, in the form "file:line: field: reason".
func (e *Error) Error() string { return locate(e.File, e.Line, e.Field) + e.Reason }

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// inFile makes an Error of any failure.
func inFile(name string, err error) *Error {
	var (
		located  *Error
		inTree   *document.Error
		fromDisk *fs.PathError
	)
	result := Error{Reason: err.Error(), Err: err}
	switch {
	case errors.As(err, &located):
		result = *located
	case errors.As(err, &inTree):
		result = Error{Line: inTree.Line, Field: inTree.Field, Reason: inTree.Reason, Err: inTree.Cause}
		if inTree.Limit {
			result.Err = ErrLimit
		} else if inTree.Cause == nil {
			result.Err = ErrMalformed
		}
	case errors.As(err, &fromDisk):
		result.Reason = fromDisk.Err.Error()
	}
	result.File = name
	return &result
}

func locate(file string, line int, field string) string {
	if line > 0 {
		file = fmt.Sprintf("%s:%d", file, line)
	}
	if field != "" {
		file += ": " + field
	}
	return file + ": "
}

// WarningKind names what a [Warning] is about.
type WarningKind string

const (
	// WarnImage is an image that is missing or corrupt. The default dot stands
	// in for a sprite.
	WarnImage WarningKind = "image"
	// WarnBlend is a blend mode that was replaced by the nearest [particles.Blend].
	WarnBlend WarningKind = "blend"
	// WarnApproximate is a setting that was carried over closely, not exactly.
	WarnApproximate WarningKind = "approximate"
	// WarnUnsupported is a setting that was left out.
	WarnUnsupported WarningKind = "unsupported"
	// WarnUnknownField is a field that the file's own tool does not have.
	WarnUnknownField WarningKind = "unknown-field"
	// WarnSuspect is a value in Hibana's JSON that is read as written, but is
	// seldom meant: a null, degrees where radians belong, or channels up to 255.
	// In another tool's file, it is a value that leaves nothing to emit.
	WarnSuspect WarningKind = "suspect"
)

// A Warning is something in a file that the effect does not reproduce, or that
// may be a mistake.
type Warning struct {
	// Kind is what sort of thing it is.
	Kind WarningKind
	// File is the name given to [Load].
	File string
	// Line counts from 1. It is 0 in a binary file.
	Line int
	// Field is in the words of the file. It may be empty.
	Field string
	// Reason says what was done instead.
	Reason string
}

// String returns the warning in the form "file:line: field: reason [kind]".
func (w Warning) String() string {
	return fmt.Sprintf("%s%s [%s]", locate(w.File, w.Line, w.Field), w.Reason, w.Kind)
}

// Error is String, so that a warning can be passed on as an error.
func (w Warning) Error() string { return w.String() }

// warn adds a warning, and reports whether there is room for more.
func (l *loader) warn(kind WarningKind, at *document.Node, format string, args ...any) bool {
	const most = 1000
	if len(l.warnings) > most {
		return false
	}
	warning := Warning{kind, l.name, at.Line, at.Path(), fmt.Sprintf(format, args...)}
	if len(l.warnings) == most {
		warning.Reason += "; later warnings are not listed"
	}
	if !slices.Contains(l.warnings, warning) {
		l.warnings = append(l.warnings, warning)
	}
	return true
}
