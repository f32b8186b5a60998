package kage

import (
	"regexp"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

func eachVariant(visit func(variant)) {
	for j := range jobCount {
		visit(variant{job: j})
	}
	for features := range generated.All {
		// Only a sub-emitter has a parent.
		if (features+1)&(generated.SubEmitter|generated.ParentKinematics) != generated.ParentKinematics {
			visit(variant{stepJob, features + 1})
		}
	}
	for _, features := range []generated.Features{generated.Kinematics, generated.Collisions, generated.Kinematics | generated.Collisions} {
		visit(variant{locateJob, features})
	}
}

func TestEveryVariantCompiles(t *testing.T) {
	eachVariant(func(v variant) {
		shader, err := compile(v.source())
		if err != nil {
			t.Fatalf("%+v: %v", v, err)
		}
		shader.Deallocate()
	})
}

// Direct3D may index a vector of floats by a dot product, which a NaN beside the
// wanted word would spoil. No test here can run on it.
func TestNoUniformVectorOfFloatsIsIndexed(t *testing.T) {
	indexed := regexp.MustCompile(`Floats\[[^\]]*\]\[.*`)
	eachVariant(func(v variant) {
		if found := indexed.Find(v.source()); found != nil {
			t.Errorf("%+v has %s", v, found)
		}
	})
}
