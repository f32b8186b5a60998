// What every module shares: the tables that the kernel reads, and a dispatch's
// arguments. Every workgroup has 256 threads.

struct Arguments {
    // The word offset and length of the task list, then two numbers of the kernel's own.
    tasks: vec4i,
    // The surface's crop: its corner and its size, in pixels.
    crop: vec4i,
    // The bins: columns, rows, and a tile's side and margin in pixels.
    bins: vec4i,
    // How sprites are painted, as in Program and View. The first four are set only if
    // all the pools have one look.
    book: vec4f,
    cell: vec2f,
    flags: i32,
    softness: f32,
    depthAxes: vec4f,
    depthOffset: vec2f,
    targetSize: vec2f,
    surface: vec4f,
    // One pixel of the page of atlases, as a fraction of its size.
    atlasPixel: vec2f,
    // The word offset and length of the surface's list of strips.
    strips: vec2i,
    // As in View, if all the pools have one look.
    recolor: vec4f,
}

@group(0) @binding(0) var<storage, read> programs: array<i32>;
@group(0) @binding(1) var<storage, read> frames: array<i32>;
@group(0) @binding(2) var<storage, read> worlds: array<i32>;
@group(0) @binding(3) var<uniform> arguments: Arguments;

fn programInt(at: i32) -> i32 { return programs[at]; }
fn frameInt(at: i32) -> i32 { return frames[at]; }
fn worldInt(at: i32) -> i32 { return worlds[at]; }
fn programFloat(at: i32) -> f32 { return bitcast<f32>(programs[at]); }
fn frameFloat(at: i32) -> f32 { return bitcast<f32>(frames[at]); }
fn worldFloat(at: i32) -> f32 { return bitcast<f32>(worlds[at]); }

fn word(p: i32, index: i32) -> f32 { return programFloat(p + programWords + index); }
fn gridWord(w: i32, index: i32) -> i32 { return worldInt(w + worldWords + index); }
fn edgeAt(w: i32, index: i32) -> i32 { return worldInt(w + worldEdgeTable) + index * edgeWords; }
fn parentProgram(address: i32) -> i32 { return address; }
// Staged particles come first in the frame table.
fn stagedAt(index: i32) -> i32 { return index * stagedWords; }

// A dispatch is at most 32768 workgroups wide.
fn groupNumber(group: vec3u) -> i32 { return i32(group.y * 32768u + group.x); }

// One dispatch or draw serves many pools. Its threads or quads are numbered
// straight through, and a task is three words: its first number, its record in
// the frame table, and a word of the kernel's own.
struct Task { record: i32, index: i32, extra: i32 }

fn taskOf(number: i32) -> Task {
    var low = 0;
    var high = arguments.tasks.y - 1;
    while low < high {
        let middle = (low + high + 1) >> 1u;
        if frames[arguments.tasks.x + 3 * middle] <= number {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    let at = arguments.tasks.x + 3 * low;
    return Task(frames[at + 1], number - frames[at], frames[at + 2]);
}

// Every record starts with its Window.
fn inWindow(task: Task) -> bool { return task.index < frameInt(task.record + windowCount); }
fn programOf(task: Task) -> i32 { return frameInt(task.record + windowProgram); }
