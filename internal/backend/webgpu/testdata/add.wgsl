// Adds an amount to each word of a buffer, one invocation a word.

struct Arguments {
    amount: u32,
}

@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(1) var<uniform> arguments: Arguments;

@compute @workgroup_size(1)
fn add(@builtin(global_invocation_id) id: vec3u) {
    words[id.x] += arguments.amount;
}
