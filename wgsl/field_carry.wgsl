// Has a gas drag the particles in a row of slots.

@group(1) @binding(0) var<storage, read_write> slots: array<vec4f>;

@compute @workgroup_size(256)
fn gasCarry(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = i32((group.y * 32768u + group.x) * 256u + lane);
    if index >= arguments.sizes.w {
        return;
    }
    let at = 2 * (arguments.sizes.z + index);
    let velocityLife = slots[at + 1];
    slots[at + 1] = vec4f(Carry(0, slots[at], velocityLife), velocityLife.zw);
}
