// scripts/check-kage lays this file over each package that compiles Kage.

package keep

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"
)

// keepShader is ebiten.NewShader, and saves each source that Ebitengine accepts.
func keepShader(source []byte) (*ebiten.Shader, error) {
	shader, err := ebiten.NewShader(source)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("%.8x.kage", sha256.Sum256(source))
	return shader, os.WriteFile(filepath.Join(os.Getenv("HIBANA_KEPT_SHADERS"), name), source, 0o600)
}
