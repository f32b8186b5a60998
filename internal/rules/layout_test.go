package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/internal/shaders"
)

func TestTheHostAndTheShadersAgreeOnRecordSizes(t *testing.T) {
	layout := shaders.WGSL([]string{"layout"})
	for name, words := range map[string]int{"program": rules.ProgramWords, "world": rules.WorldWords, "step": rules.StepWords, "view": rules.ViewWords} {
		if want := fmt.Sprintf("const %sWords: i32 = %d;", name, words); !strings.Contains(layout, want) {
			t.Errorf("the shaders lack %q", want)
		}
	}
}
