package backend

import (
	"image"

	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// GasPicture shades a field at most once for each change, however often it is drawn.
type GasPicture struct {
	Backend Backend
	Field   Field
	Look    gas.Look
	Size    image.Point
	// Revision differs after each change to the field or the look, and is never 0.
	Revision uint64

	started, fetched uint64
	latest           image.Image
}

// Start has the field begin to shade, unless the picture is up to date.
func (p *GasPicture) Start() error {
	if p.started == p.Revision {
		return nil
	}
	if err := p.Field.Shade(&p.Look, p.Size); err != nil {
		return err
	}
	p.started, p.fetched = p.Revision, 0
	return nil
}

// Image returns what Start began: an *image.RGBA, or under Kage an Ebitengine image.
// Unless told to wait, WebGPU may give an earlier picture, or nil.
func (p *GasPicture) Image(wait bool) (_ image.Image, err error) {
	if p.fetched != p.Revision {
		if p.latest, err = p.Field.Picture(wait); err == nil && wait {
			p.fetched = p.Revision
		}
	}
	return p.latest, err
}

// Moved is how far the grid has gone, in the picture's pixels, since the picture that Image
// gave was shaded. It says false if that was of an earlier gas, which had the same field.
func (p *GasPicture) Moved() (by image.Point, same bool) {
	then := p.Field.Painted()
	return image.Pt(int(p.Look.CornerX-then.CornerX), int(p.Look.CornerY-then.CornerY)).Mul(int(then.Detail)), p.Look.Use == then.Use
}

// gasChoice is the part of a Selector that places gases.
type gasChoice struct {
	// gasKage serves only gases, beside whatever GPU backend the particles have.
	gasKage    Backend
	kageFailed bool
}

// WebGPUSuitsGas says that WebGPU is ready, and that its pictures come within the frame. A
// gas then takes little over half of its time on Kage.
func (s *Selector) WebGPUSuitsGas() bool {
	return CanWait && s.Kind == WebGPU && s.gpu != nil && s.Delay == 0
}

// ForGas returns the backend that a gas should start on. With onGPU that is the particles'
// GPU backend, if they have one. Otherwise the automatic choice is Kage wherever a game is running.
func (s *Selector) ForGas(onGPU bool) Backend {
	if s.gpu != nil && (s.forced || onGPU) {
		return s.gpu
	}
	if !s.forced && !s.kageFailed && s.openers.GameRuns != nil && s.openers.GameRuns() {
		if s.gasKage == nil {
			opened, err := s.openers.Kage(s.config)
			if s.kageFailed = err != nil; s.kageFailed {
				return s.cpu
			}
			s.gasKage = opened
		}
		return s.gasKage
	}
	if s.Kind == WebGPU {
		return s.gpu
	}
	return s.cpu
}

// GasKage is the backend that only gases use, or nil.
func (s *Selector) GasKage() Backend { return s.gasKage }

// CloseGasKage closes that backend for good.
func (s *Selector) CloseGasKage() {
	if s.gasKage != nil {
		s.gasKage.Close()
	}
	s.gasChoice = gasChoice{kageFailed: true}
}
