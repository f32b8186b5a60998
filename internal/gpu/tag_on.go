//go:build hibana_nowebgpu

package gpu

const leftOutByTag = true
