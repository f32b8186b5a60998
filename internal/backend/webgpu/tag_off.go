//go:build !hibana_nowebgpu && !((js && wasm) || (cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))))

package webgpu

const leftOutByTag = false
