// Steps one swarm, whose bins are its grid's cells.

@group(2) @binding(2) var<storage, read_write> members: array<vec4f>;

fn member(s: i32, index: i32) -> vec4f { return members[index]; }
fn cellStart(s: i32, cell: i32) -> i32 { return binField(cell, binStart); }

@compute @workgroup_size(256)
fn findCells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let task = taskOf(groupNumber(group) * 256 + i32(lane));
    if inWindow(task) {
        putInBin(task.index, SwarmCell(task.record, programOf(task), positionAgeAt(SlotOf(task.record, task.index)).xyz));
    }
}

@compute @workgroup_size(256)
fn listMembers(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let task = taskOf(groupNumber(group) * 256 + i32(lane));
    let place = takePlace(task.index);
    if place >= 0 {
        let slot = SlotOf(task.record, task.index);
        members[place] = vec4f(positionAgeAt(slot).xyz, f32(SpeciesOf(programOf(task), poseAt(slot))));
    }
}

// Invocations take the particles in order of cell, so that they read the same neighbours.
@compute @workgroup_size(256)
fn moveMembers(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let task = taskOf(groupNumber(group) * 256 + i32(lane));
    if inWindow(task) {
        let slot = SlotOf(task.record, entries[task.index]);
        let moved = StepSwarm(task.record, programOf(task), positionAgeAt(slot), velocityLifeAt(slot), i32(members[task.index].w));
        slots[2 * slot] = moved.newPositionAge;
        slots[2 * slot + 1] = moved.newVelocityLife;
    }
}
