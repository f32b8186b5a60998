// Copies many pools' windows between a page and a staging area, in which they lie
// end to end. A task's extra word is where its window starts there.

@group(2) @binding(0) var<storage, read_write> stagingSlots: array<vec4i>;
@group(2) @binding(1) var<storage, read_write> stagingTraits: array<vec2i>;

// tasks.z is the number of particles. With tasks.w set, they go into the page.
@compute @workgroup_size(256)
fn copyWindows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let number = groupNumber(group) * 256 + i32(lane);
    if number >= arguments.tasks.z {
        return;
    }
    let task = taskOf(number);
    let slot = SlotOf(task.record, task.index);
    let at = task.extra + task.index;
    if arguments.tasks.w != 0 {
        slots[2 * slot] = bitcast<vec4f>(stagingSlots[2 * at]);
        slots[2 * slot + 1] = bitcast<vec4f>(stagingSlots[2 * at + 1]);
        traits[slot] = stagingTraits[at];
    } else {
        stagingSlots[2 * at] = bitcast<vec4i>(slots[2 * slot]);
        stagingSlots[2 * at + 1] = bitcast<vec4i>(slots[2 * slot + 1]);
        stagingTraits[at] = traits[slot];
    }
}
