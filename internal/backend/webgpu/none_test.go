//go:build hibana_nowebgpu || !((js && wasm) || (cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))))

package webgpu

import (
	"errors"
	"strings"
	"testing"
)

func TestOpenSaysWhyItCannot(t *testing.T) {
	d, err := Open()
	if d != nil || !errors.Is(err, ErrUnavailable) {
		t.Fatalf("got %v and %v, want ErrUnavailable", d, err)
	}
	if strings.Contains(err.Error(), "hibana_nowebgpu") != leftOutByTag {
		t.Errorf("%q names the wrong cause", err)
	}
}
