package snapshot

import (
	"errors"

	"github.com/hibana-go/hibana/internal/snapfile"
)

// Errors, for use with [errors.Is]. Each comes with the details. An error from
// the reader or the writer is wrapped, and is none of these.
var (
	// ErrMagic means that the file is not a snapshot.
	ErrMagic = errors.New("the file is not a snapshot")
	// ErrVersion means that the file needs a newer release: its version is not one
	// that this package reads, or it has a section or a key that this one lacks.
	ErrVersion = snapfile.ErrVersion
	// ErrTruncated means that the file ends early.
	ErrTruncated = errors.New("the snapshot is cut short")
	// ErrChecksum means that a scene's file has changed since it was written.
	ErrChecksum = errors.New("the snapshot is damaged")
	// ErrHeader means that the header is not JSON, or has a key that is missing
	// or out of range, or in version 2, unknown.
	ErrHeader = snapfile.ErrHeader
	// ErrCount means that counts disagree with one another, or that there are
	// bytes after those counted.
	ErrCount = snapfile.ErrCount
	// ErrNotFinite means that a number is infinite or NaN.
	ErrNotFinite = snapfile.ErrNotFinite
	// ErrSpecies means that a particle's species is not one of its swarm's.
	ErrSpecies = snapfile.ErrSpecies
	// ErrLimit means that a snapshot is past one of this package's limits, or
	// of package particles'.
	ErrLimit = snapfile.ErrLimit
	// ErrDimensions means that a 3D world was loaded into a flat swarm, or the reverse.
	ErrDimensions = errors.New("the snapshot has the wrong number of dimensions")
	// ErrKind means that a [Life] was given for a [Scene] or the reverse, or that
	// an emitter has no swarm to load or save.
	ErrKind = errors.New("the wrong kind of snapshot")
)

// Limits on a scene, past which saving and reading give [ErrLimit]. They are
// checked from the header, before the body is read.
const (
	// MaxHeader is the most bytes in the JSON header. Version 1 has up to 1 MiB.
	MaxHeader = snapfile.MaxHeader
	// MaxNodes is the most containers, emitters and sprites.
	MaxNodes = snapfile.MaxNodes
	// MaxDepth is the most containers that a node is inside.
	MaxDepth = snapfile.MaxDepth
	// MaxLayers is the most layers in all of the distinct effects.
	MaxLayers = snapfile.MaxLayers
	// MaxPools is the most layers in all of the emitters.
	MaxPools = snapfile.MaxPools
	// MaxEmptySlots is the most room, in all pools and stagings together, that
	// holds no particle. It bounds what a small file can make loading allocate.
	MaxEmptySlots = snapfile.MaxEmptySlots
	// MaxPixels is the most pixels in all sprite atlases and image shapes.
	MaxPixels = snapfile.MaxPixels
)
