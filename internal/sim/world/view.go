package world

import (
	"cmp"
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Viewpoint is the part of the world that the game says it will show.
type Viewpoint struct {
	// View is in world pixels, and empty for none. Change it with SetView.
	View geom.Box
	// LastSize is the view's at the latest tick in which time passed.
	LastSize particles.Vec2
	// SizeBefore is what LastSize was as the present tick began.
	SizeBefore kernel.Vec2
}

// largestView is the most pixels along a side of a view. float32 cannot place particles in more.
const largestView = 1 << 20

// SetView sets the view, which is empty for none.
func (w *World) SetView(view geom.Box) error {
	if view.IsEmpty() {
		w.View = geom.Empty
		return nil
	}
	if err := Numbers("view", view.X.Low, view.X.High, view.Y.Low, view.Y.High); err != nil {
		return err
	}
	if size := sizeOf(view); !(min(size.X, size.Y) >= 0 && max(size.X, size.Y) <= largestView) {
		return &particles.FieldError{Field: "view", Reason: "must cover at most 1,048,576 pixels of the world along a side"}
	}
	w.View = geom.Box{X: view.X, Y: view.Y}
	return nil
}

// RestoreView sets all of a Viewpoint.
func (w *World) RestoreView(low, high, lastSize particles.Vec2) error {
	w.LastSize = lastSize
	return cmp.Or(Number("view.lastSize", lastSize.X, 0), Number("view.lastSize", lastSize.Y, 0),
		w.SetView(geom.Box{X: geom.Span{Low: low.X, High: high.X}, Y: geom.Span{Low: low.Y, High: high.Y}}))
}

func sizeOf(view geom.Box) particles.Vec2 {
	if view.IsEmpty() {
		return particles.Vec2{}
	}
	return particles.Vec2{X: view.X.High - view.X.Low, Y: view.Y.High - view.Y.Low}
}

// advanceView gives the table the view for a tick.
func (w *World) advanceView(dt float64) {
	t, size := &w.Table, sizeOf(w.View)
	t.ViewSize, w.SizeBefore = kernel.Vec2{}, kernel.Vec2{X: float32(w.LastSize.X), Y: float32(w.LastSize.Y)}
	if !w.View.IsEmpty() {
		t.ViewX, t.ViewY = int32(math.Round(w.View.X.Low+size.X/2)), int32(math.Round(w.View.Y.Low+size.Y/2))
		t.ViewSize = kernel.Vec2{X: max(float32(size.X), 1e-3), Y: float32(size.Y)}
	}
	if dt > 0 {
		w.LastSize = size
	}
}
