package main

import (
	"image"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// The size of the target, unless -size gives another.
const width, height = 1920, 1080

// subject is something whose frames are timed.
type subject interface {
	Update() error
	Draw(screen *ebiten.Image)
}

// game shows whatever a script on another goroutine asks it to.
type game struct {
	size     image.Point // of the target
	requests chan *request
	current  *request
	result   error
	last     time.Time
}

// request is some frames of a subject.
type request struct {
	subject
	frames  int
	budget  time.Duration // it stops early after this, given fewestFrames
	picture *image.RGBA   // filled from the last frame, if not nil

	times []time.Duration
	spent time.Duration
	err   error
	done  chan struct{}
}

const fewestFrames = 3

func (r *request) over() bool {
	return len(r.times) >= r.frames || (r.spent > r.budget && len(r.times) >= fewestFrames)
}

func runGame(size image.Point, script func(*game) error) error {
	// The frame is drawn at full size and shown small. A virtual display copies
	// the window to the CPU, which at full size would hide 5 ms of any frame.
	ebiten.SetWindowSize(width/6, height/6)
	ebiten.SetWindowDecorated(false)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	g := &game{size: size, requests: make(chan *request)}
	started := make(chan struct{})
	go func() {
		<-started
		g.result = script(g)
		close(g.requests)
	}()
	g.current = &request{subject: nothing{}, frames: 30, budget: time.Second, done: started}
	if err := ebiten.RunGame(g); err != nil {
		return err
	}
	return g.result
}

type nothing struct{}

func (nothing) Update() error      { return nil }
func (nothing) Draw(*ebiten.Image) {}

// show runs a request.
func (g *game) show(r *request) error {
	r.done, r.times = make(chan struct{}), make([]time.Duration, 0, r.frames)
	g.requests <- r
	<-r.done
	return r.err
}

// Update takes a frame to last from one call to the next.
func (g *game) Update() error {
	r := g.current
	if !g.last.IsZero() {
		elapsed := time.Since(g.last)
		r.times, r.spent = append(r.times, elapsed), r.spent+elapsed
	}
	if r.over() || r.err != nil {
		close(r.done)
		if r = <-g.requests; r == nil {
			return ebiten.Termination
		}
		g.current = r
	}
	g.last = time.Now()
	r.err = r.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Black)
	g.current.Draw(screen)
	if g.current.picture != nil {
		screen.ReadPixels(g.current.picture.Pix)
	}
}

func (g *game) Layout(_, _ int) (int, int) { return g.size.X, g.size.Y }
