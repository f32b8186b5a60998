package kernel

import "math/bits"

// FrameMask is Program.FrameMask for a flipbook: the fewest bits that number its
// frames, if the game chooses among them.
func FrameMask(chosen bool, frames int) int32 {
	if !chosen {
		return 0
	}
	return 1<<bits.Len(uint(frames-1)) - 1
}
