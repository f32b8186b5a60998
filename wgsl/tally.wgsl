// Counts live particles, and gathers impacts in order.
//
// Here and in every file, a kernel with workgroup memory starts with a barrier.
// Without one, AMD's Vulkan driver can zero that memory after the first write.

// The total, then a count for each workgroup.
@group(2) @binding(0) var<storage, read_write> counts: array<atomic<i32>>;
// A particle's event record and its slot, then its job and its window index.
struct Impact { waypoint: vec4f, event: vec4f, positionAge: vec4f, velocityLife: vec4f, source: vec4i }
@group(2) @binding(1) var<storage, read_write> impacts: array<Impact>;

var<workgroup> groupTotal: atomic<i32>;
var<workgroup> hasImpact: array<i32, 256>;

@compute @workgroup_size(256)
fn countLive(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    let task = taskOf(groupNumber(group) * 256 + i32(lane));
    if inWindow(task) {
        let slot = SlotOf(task.record, task.index);
        if positionAgeAt(slot).w < velocityLifeAt(slot).w {
            atomicAdd(&groupTotal, 1);
        }
    }
    workgroupBarrier();
    if lane == 0u {
        atomicAdd(&counts[0], atomicLoad(&groupTotal));
    }
}

// impactRecord is the slot of a particle's event record if that is to be reported, or
// -1. A task's own word is EventCollider times its job, plus the bits that it reports.
fn impactRecord(task: Task) -> i32 {
    if !inWindow(task) {
        return -1;
    }
    let record = SlotOf(task.record, task.index) + frameInt(task.record + windowCapacity);
    return select(-1, record, (i32(velocityLifeAt(record).w) & task.extra & (EventCollider - 1)) != 0);
}

// tasks.z is the workgroups of earlier dispatches, and tasks.w the most impacts.
@compute @workgroup_size(256)
fn countImpacts(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    if impactRecord(taskOf(groupNumber(group) * 256 + i32(lane))) >= 0 {
        atomicAdd(&counts[1 + arguments.tasks.z + groupNumber(group)], 1);
        atomicAdd(&groupTotal, 1);
    }
    workgroupBarrier();
    if lane == 0u && atomicLoad(&groupTotal) > 0 {
        atomicAdd(&counts[0], atomicLoad(&groupTotal));
    }
}

@compute @workgroup_size(256)
fn listImpacts(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    let earlier = arguments.tasks.z + groupNumber(group);
    let task = taskOf(groupNumber(group) * 256 + i32(lane));
    let record = impactRecord(task);
    hasImpact[lane] = i32(record >= 0);
    if atomicLoad(&counts[1 + earlier]) > 0 {
        var before = 0;
        for (var i = i32(lane); i < earlier && before < arguments.tasks.w; i += 256) {
            before += atomicLoad(&counts[1 + i]);
        }
        atomicAdd(&groupTotal, before);
    }
    workgroupBarrier();
    var rank = atomicLoad(&groupTotal);
    if record < 0 || rank >= arguments.tasks.w {
        return;
    }
    for (var i = 0u; i < lane; i += 1u) {
        rank += hasImpact[i];
    }
    if rank < arguments.tasks.w {
        let slot = SlotOf(task.record, task.index);
        let source = vec4i(task.extra / EventCollider, task.index, 0, 0);
        impacts[rank] = Impact(positionAgeAt(record), velocityLifeAt(record), positionAgeAt(slot), velocityLifeAt(slot), source);
    }
}
