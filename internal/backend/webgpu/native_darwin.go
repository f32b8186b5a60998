//go:build !hibana_nowebgpu && cgo && !ios && (amd64 || arm64)

package webgpu

// The native library calls the Objective-C runtime, and go-webgpu does not link
// it. On Intel Macs nothing else does.

// #cgo LDFLAGS: -framework Foundation -lobjc
import "C"
