//go:build hibana_nowebgpu

package webgpu

const leftOutByTag = true
