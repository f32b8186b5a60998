package demo

import (
	"encoding/base64"
	"image"
	"image/png"
	"strings"
	"syscall/js"

	"github.com/hibana-go/hibana/internal/render/screen"
)

const (
	// framesToSettle lets a browser's WebGPU deliver its counts, which come
	// some frames late.
	framesToSettle = 12
	// staysOpen keeps the last picture on the page.
	staysOpen = true
)

// layerIsLate says that the particles just drawn were those of an earlier frame.
func layerIsLate() bool { return screen.Routes.Behind }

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
