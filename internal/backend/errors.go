package backend

import "errors"

// Errors that callers tell apart. Package emitters exports and describes them.
var (
	// ErrUnavailable means that a backend that was asked for cannot be opened.
	ErrUnavailable = errors.New("the backend is unavailable")
	// ErrFellBack is the notice that one backend has taken over from another.
	ErrFellBack = errors.New("using the next backend")
	// ErrTooLarge means that a pool or a drawing is past a backend's limit. The
	// error that wraps it gives the limit.
	ErrTooLarge    = errors.New("too large for the backend")
	ErrOutOfMemory = errors.New("out of GPU memory")
	ErrShader      = errors.New("a shader failed to compile")
	ErrLost        = errors.New("the GPU device was lost")
	// ErrWrongResult means that a device failed a check against known answers.
	ErrWrongResult = errors.New("the GPU gave a wrong result")
)

// ErrNoWebGPU means that this build or this machine has none, which is no fault.
var ErrNoWebGPU = errors.New("no WebGPU")

// fellBack is an ErrFellBack that says where particles now run.
type fellBack struct {
	reason string
	cause  error // or nil
}

func (f fellBack) Error() string        { return f.reason }
func (f fellBack) Is(target error) bool { return target == ErrFellBack }
func (f fellBack) Unwrap() error        { return f.cause }
