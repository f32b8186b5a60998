// One page of particles. ACCESS is filled in for each module.

@group(1) @binding(0) var<storage, ACCESS> slots: array<vec4f>;
@group(1) @binding(1) var<storage, ACCESS> traits: array<vec2i>;

fn positionAgeAt(slot: i32) -> vec4f { return slots[2 * slot]; }
fn velocityLifeAt(slot: i32) -> vec4f { return slots[2 * slot + 1]; }
fn tintAt(slot: i32) -> i32 { return traits[slot].x; }
fn poseAt(slot: i32) -> i32 { return traits[slot].y; }

// The World is at the start of its table.
fn worldRecord() -> i32 { return 0; }
