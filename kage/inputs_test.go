package kage

import (
	"testing"

	"github.com/hibana-go/hibana/internal/kernel/generated"
)

func TestTheLargestStepFitsWebGLsUniforms(t *testing.T) {
	const webGLVectors, ebitengineVectors, ownVectors = 224, 16, 2
	programs, frame, world := variant{stepJob, generated.All}.arrays()
	// Each record is given both as floats and as integers.
	if used := 2*(programs+frame+world) + ownVectors + ebitengineVectors; used > webGLVectors {
		t.Errorf("a step takes %d vectors (programs %d, frame %d, world %d), and WebGL 2 promises %d", used, programs, frame, world, webGLVectors)
	}
}
