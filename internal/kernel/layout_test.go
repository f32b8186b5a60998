package kernel_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

func TestTheHostAndTheShadersAgreeOnRecordSizes(t *testing.T) {
	layout := generated.WGSL([]string{"layout"})
	for name, words := range map[string]int{"program": kernel.ProgramWords, "world": kernel.WorldWords, "step": kernel.StepWords, "view": kernel.ViewWords} {
		if want := fmt.Sprintf("const %sWords: i32 = %d;", name, words); !strings.Contains(layout, want) {
			t.Errorf("the shaders lack %q", want)
		}
	}
}
