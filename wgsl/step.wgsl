// Spawns and steps the windows of many pools. modules.go declares writesEvents.

@compute @workgroup_size(256)
fn stepPools(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    var task = taskOf(groupNumber(group) * 256);
    task.index += i32(lane);
    if !inWindow(task) {
        return;
    }
    let p = programOf(task);
    let stepped = StepParticle(task.record, p, 0, task.index);
    let slot = SlotOf(task.record, task.index);
    slots[2 * slot] = stepped.positionAge;
    slots[2 * slot + 1] = stepped.velocityLife;
    if stepped.born {
        traits[slot] = vec2i(stepped.tint, stepped.pose);
    }
    if writesEvents && (programInt(p + programFlags) & FlagEvents) != 0 {
        let record = slot + frameInt(task.record + windowCapacity);
        slots[2 * record] = stepped.waypoint;
        slots[2 * record + 1] = stepped.event;
    }
}
