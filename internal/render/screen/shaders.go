package screen

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

var (
	//go:embed sample.kage
	sampleSource string
	//go:embed plain.kage
	plainSource string
	//go:embed mixed.kage
	mixedSource string
	//go:embed haze.kage
	hazeSource string

	plainShader, mixedShader, hazeShader = compile(plainSource), compile(mixedSource), compile(hazeSource)
)

func compile(source string) func() (*ebiten.Shader, error) {
	return compileWith(generated.Painting, sampleSource, source)
}

// compileWith joins some of the kernel's files and this package's sources, when first called for.
func compileWith(kernelFiles []string, sources ...string) func() (*ebiten.Shader, error) {
	return sync.OnceValues(func() (*ebiten.Shader, error) {
		shader, err := ebiten.NewShader(generated.Kage(kernelFiles, sources...))
		if err != nil {
			return nil, fmt.Errorf("compiling a drawing shader: %w", err)
		}
		return shader, nil
	})
}
