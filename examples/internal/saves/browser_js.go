package saves

import (
	"bytes"
	"errors"
	"io"
	"path"
	"syscall/js"
	"time"

	"github.com/hibana-go/hibana/snapshot"
)

// blobParts is a writer that hands each write to JavaScript, so that Go never
// holds the file.
type blobParts struct{ js.Value }

func (b blobParts) Write(data []byte) (int, error) {
	part := js.Global().Get("Uint8Array").New(len(data))
	b.Call("push", part)
	return js.CopyBytesToJS(part, data), nil
}

// store has the browser download the file.
func store(name string, state snapshot.State) error {
	parts := blobParts{js.Global().Get("Array").New()}
	if err := snapshot.Write(parts, state); err != nil {
		return err
	}
	blob := js.Global().Get("Blob").New(parts.Value, map[string]any{"type": "application/octet-stream"})
	url := js.Global().Get("URL").Call("createObjectURL", blob)
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", path.Base(name))
	link.Call("click")
	// Nothing says when a download has begun.
	time.AfterFunc(time.Minute, func() { js.Global().Get("URL").Call("revokeObjectURL", url) })
	return nil
}

// choose opens the browser's file picker.
func (p *Panel) choose() {
	document := js.Global().Get("document")
	picker := document.Call("createElement", "input")
	picker.Set("type", "file")
	picker.Set("hidden", true)
	var closed js.Func
	closed = js.FuncOf(func(js.Value, []js.Value) any {
		if file := picker.Get("files").Index(0); file.Truthy() {
			p.receiveFile(file)
		}
		picker.Call("remove")
		closed.Release()
		return nil
	})
	picker.Set("onchange", closed)
	picker.Set("oncancel", closed)
	document.Get("body").Call("append", picker)
	picker.Call("click")
}

// takeFilesFromPage lets the gallery's page hand over a File that was picked or dropped on it.
func (p *Panel) takeFilesFromPage() {
	js.Global().Set("hibanaLoad", js.FuncOf(func(_ js.Value, args []js.Value) any {
		p.receiveFile(args[0])
		return nil
	}))
}

func (p *Panel) receiveFile(file js.Value) {
	go p.receive(file.Get("name").String(), func() (io.ReadCloser, error) { return open(file) })
}

// open waits for a File's contents.
func open(file js.Value) (io.ReadCloser, error) {
	results := make(chan js.Value, 1)
	settled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		results <- args[0]
		return nil
	})
	defer settled.Release()
	file.Call("arrayBuffer").Call("then", settled, settled)
	result := <-results
	// A file from the page is of another window, whose ArrayBuffer is another class.
	if result.Get("byteLength").IsUndefined() {
		return nil, errors.New(result.Call("toString").String())
	}
	data := make([]byte, result.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(result))
	return io.NopCloser(bytes.NewReader(data)), nil
}
