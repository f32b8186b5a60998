package demo

import (
	"encoding/base64"
	"image"
	"image/png"
	"strings"
	"syscall/js"

	"github.com/hibana-go/hibana/emitters"
)

const (
	// framesToSettle lets a browser's WebGPU deliver its counts, which come
	// some frames late.
	framesToSettle = 12
	// staysOpen keeps the last picture on the page.
	staysOpen = true
)

// particlesAreLate says that those just drawn were of an earlier frame. After an
// update in which no time passes, nothing else keeps a system moving.
func particlesAreLate(fx *emitters.System) bool { return fx.Advance(0) == nil && fx.Moving() }

// savePicture leaves a data URL in the page's hibanaScreenshot, for want of files.
func savePicture(_ string, picture image.Image) error {
	var url strings.Builder
	url.WriteString("data:image/png;base64,")
	encoder := base64.NewEncoder(base64.StdEncoding, &url)
	if err := png.Encode(encoder, picture); err != nil {
		return err
	}
	if err := encoder.Close(); err != nil {
		return err
	}
	js.Global().Set("hibanaScreenshot", url.String())
	return nil
}
