package sim

import "github.com/hibana-go/hibana/internal/kernel"

// moveFrames is for a layer whose chosen frames now take other bits of each pose.
// The masks are as in kernel.Program.
func (c contents) moveFrames(staged []kernel.Staged, before, after int32) {
	move := func(pose *int32) { *pose = kernel.WithFrame(*pose&^before, after, min(*pose&before, after)) }
	for i := range c.traits {
		move(&c.traits[i].Pose)
	}
	for i := range staged {
		move(&staged[i].Pose)
	}
}
