// A bitonic sort by depth. An entry is a key and a window index, which settles
// ties. Each pool has a power of two of entries, at least a workgroup's 512,
// and the largest pools come first, so every pool is aligned to its size and
// one dispatch serves them all.

@group(2) @binding(0) var<storage, read_write> order: array<vec2u>;

var<workgroup> block: array<vec2u, 512>;

// A task's extra word is where its entries start.
@compute @workgroup_size(256)
fn findKeys(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let number = groupNumber(group) * 256 + i32(lane);
    if number >= arguments.tasks.z {
        return;
    }
    let task = taskOf(number);
    var key = 0xffffffffu;
    if inWindow(task) {
        // This makes the bits order as the floats do, with -0 equal to 0.
        let z = Locate(task.record, programOf(task), task.index).spot.z;
        let bits = select(bitcast<u32>(z), 0u, z == 0.0);
        key = bits ^ select(0x80000000u, 0xffffffffu, bits >= 0x80000000u);
    }
    order[task.extra + task.index] = vec2u(key, u32(task.index));
}

fn misordered(a: vec2u, b: vec2u) -> bool { return a.x > b.x || (a.x == b.x && a.y > b.y); }

// pairOf is the two entries that an invocation compares, within spans of twice a
// distance. The first pass of a merge mirrors the upper half.
fn pairOf(invocation: u32, apart: u32, mirrored: bool) -> vec2u {
    let low = invocation + (invocation & ~(apart - 1u));
    return vec2u(low, low ^ select(apart, 2u * apart - 1u, mirrored));
}

fn mergeInBlock(lane: u32, widest: u32, mirrored: bool) {
    for (var apart = widest; apart > 0u; apart = apart >> 1u) {
        workgroupBarrier();
        let pair = pairOf(lane, apart, mirrored && apart == widest);
        let a = block[pair.x];
        let b = block[pair.y];
        if misordered(a, b) {
            block[pair.x] = b;
            block[pair.y] = a;
        }
    }
}

// With tasks.w set this sorts each block. Otherwise it ends a longer merge.
@compute @workgroup_size(256)
fn sortBlocks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    let at = u32(groupNumber(group)) * 512u + lane;
    let inside = at < u32(arguments.tasks.z);
    if inside {
        block[lane] = order[at];
        block[lane + 256u] = order[at + 256u];
    }
    let whole = arguments.tasks.w != 0;
    for (var widest = select(256u, 1u, whole); widest <= 256u; widest = widest << 1u) {
        mergeInBlock(lane, widest, whole);
    }
    workgroupBarrier();
    if inside {
        order[at] = block[lane];
        order[at + 256u] = block[lane + 256u];
    }
}

// tasks.w is the distance, and is negative for the first pass of a merge.
@compute @workgroup_size(256)
fn mergeAcross(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pair = pairOf(u32(groupNumber(group)) * 256u + lane, u32(abs(arguments.tasks.w)), arguments.tasks.w < 0);
    if pair.y >= u32(arguments.tasks.z) {
        return;
    }
    let a = order[pair.x];
    let b = order[pair.y];
    if misordered(a, b) {
        order[pair.x] = b;
        order[pair.y] = a;
    }
}
