//go:build js

// Preview is the part of the editor that runs in the browser as wasm. It plays the
// effect in a frame of the page, and does for the page whatever is the library's
// work: checking, importing and exporting. page/library.js is the other side.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/particles"
)

// host is the object through which the page listens.
var host = js.Global().Get("parent").Get("hibanaHost")

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	l := newLibrary(g)
	calls := map[string]func(string) string{
		"form": method(l.form), "addImages": method(l.addImages), "setEffect": method(l.setEffect),
		"openFiles": method(l.openFiles), "openImage": method(l.openImage), "frame": method(l.frame), "export": method(l.export),
		"swapChannels": method(l.swapChannels), "bleach": method(l.bleach),
		"setScene": method(g.setScene), "setBackdrop": method(g.setBackdrop), "setView": method(g.setView), "setClock": method(g.setClock),
	}
	// A call from JavaScript may not block, so it is carried out on a goroutine.
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		call, request, done := calls[args[0].String()], args[1].String(), args[2]
		go func() { done.Invoke(call(request)) }()
		return nil
	}))
	ebiten.SetTPS(ebiten.SyncWithFPS) // the game keeps its own clock
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		log.Fatal(err)
	}
}

// A problem is an error as the page shows it. Field may be empty.
type problem struct {
	Field  string `json:"field"`
	Reason string `json:"reason"`
}

func problemOf(err error) *problem {
	var field *particles.FieldError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &field):
		return &problem{field.Field, field.Reason}
	}
	return &problem{Reason: err.Error()}
}

// none is the result of a call that has none.
type none struct{}

// method makes a call that takes and gives JSON.
func method[In, Out any](call func(In) (Out, error)) func(string) string {
	return func(request string) (text string) {
		var (
			in    In
			reply struct {
				Value Out    `json:"value"`
				Error string `json:"error,omitzero"`
			}
		)
		err := json.Unmarshal([]byte(request), &in)
		if err == nil {
			reply.Value, err = call(in)
		}
		if err != nil {
			reply.Error = err.Error()
		}
		return encode(reply)
	}
}

func encode[T any](value T) string {
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprintf(`{"error": %q}`, err)
	}
	return string(text)
}
