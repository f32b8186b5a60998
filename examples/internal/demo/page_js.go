package demo

import (
	"encoding/json"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// page is the frontend of the gallery, whose page shows the controls as HTML and takes all
// the input. Ebitengine's canvas gets none, since it would keep every key and the wheel.
type page struct {
	demo *Demo
	host js.Value // a Host, in web/page/types.d.ts
}

// galleryPage returns the page that frames the example, or nil if there is none.
func galleryPage(d *Demo) frontend {
	if host := js.Global().Get("hibanaHost"); host.Truthy() {
		return page{d, host}
	}
	return nil
}

func (p page) input() (events []event) {
	if queued := p.host.Call("takeInput"); queued.Truthy() {
		if err := json.Unmarshal([]byte(queued.String()), &events); err != nil {
			p.demo.Tell("The page's input was lost", err)
			return nil
		}
	}
	return events
}

// pageState and pageControl are SceneState and Control, in web/page/types.d.ts.
type pageState struct {
	Width    int              `json:"width"`
	Height   int              `json:"height"`
	Controls []pageControl    `json:"controls"`
	Gestures []gestureHandler `json:"gestures,omitempty"`
	Status   string           `json:"status"`
	Report   string           `json:"report"`
	Message  message          `json:"message"`
}

type pageControl struct {
	Label string `json:"label"`
	Key   string `json:"key"`
	Kind  string `json:"kind"`
	On    bool   `json:"on"`
}

func (p page) show(status, report string) {
	d := p.demo
	state := pageState{Width: Width, Height: Height, Gestures: d.gestures, Status: status, Report: report, Message: d.message}
	for _, c := range d.controls {
		shown := pageControl{Label: c.Label, Key: c.keyName(), Kind: "button"}
		switch {
		case c.PicksFile:
			shown.Kind = "file"
		case c.Press == nil:
			shown.Kind = "hold"
		case c.On != nil:
			shown.Kind, shown.On = "switch", c.On()
		}
		state.Controls = append(state.Controls, shown)
	}
	text, _ := json.Marshal(state) // it has nothing that could fail
	p.host.Call("show", string(text))
}

func (page) draw(*ebiten.Image) {}
