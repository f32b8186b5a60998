// A counting sort of particles into bins: a kernel calls putInBin for each, then
// startBins runs, and then a kernel calls takePlace for each. tasks.z is the number of particles.

// A bin takes 8 words, so that invocations counting into two bins do not wait on each other.
const binWords: i32 = 8;
const binCursor: i32 = 0;
const binStart: i32 = 1;
// A full bin is shared among workgroups, in chunks.
const binFirstChunk: i32 = 2;
const chunkSize: i32 = 2048;

@group(2) @binding(0) var<storage, read_write> bins: array<atomic<i32>>;
// The particles' numbers in order of bin, then each one's bin or -1.
@group(2) @binding(1) var<storage, read_write> entries: array<i32>;

fn binField(bin: i32, field: i32) -> i32 { return atomicLoad(&bins[bin * binWords + field]); }

fn putInBin(number: i32, bin: i32) {
    entries[arguments.tasks.z + number] = bin;
    if bin >= 0 {
        atomicAdd(&bins[bin * binWords + binCursor], 1);
    }
}

var<workgroup> laneValues: array<i32, 256>;

// sumBefore adds up the values that earlier lanes give. Every lane must call it.
fn sumBefore(lane: u32, value: i32) -> i32 {
    laneValues[lane] = value;
    workgroupBarrier();
    var sum = 0;
    for (var i = 0u; i < lane; i += 1u) {
        sum += laneValues[i];
    }
    workgroupBarrier();
    return sum;
}

// startBins is one workgroup. It also starts one bin past the last, as the end.
@compute @workgroup_size(256)
fn startBins(@builtin(local_invocation_index) lane: u32) {
    workgroupBarrier();
    let total = arguments.bins.x * arguments.bins.y + 1;
    let each = (total + 255) / 256;
    let first = i32(lane) * each;
    let end = min(first + each, total);
    var sum = vec2i(0, 0);
    for (var bin = first; bin < end; bin += 1) {
        let count = binField(bin, binCursor);
        sum += vec2i(count, (count + chunkSize - 1) / chunkSize);
    }
    sum.x = sumBefore(lane, sum.x);
    sum.y = sumBefore(lane, sum.y);
    for (var bin = first; bin < end; bin += 1) {
        let count = binField(bin, binCursor);
        atomicStore(&bins[bin * binWords + binCursor], sum.x);
        atomicStore(&bins[bin * binWords + binStart], sum.x);
        atomicStore(&bins[bin * binWords + binFirstChunk], sum.y);
        sum += vec2i(count, (count + chunkSize - 1) / chunkSize);
    }
}

// takePlace gives a particle its place in order of bin, or -1. The order within
// a bin is by chance, so what is made of it must be an integer sum.
fn takePlace(number: i32) -> i32 {
    if number >= arguments.tasks.z {
        return -1;
    }
    let bin = entries[arguments.tasks.z + number];
    if bin < 0 {
        return -1;
    }
    let place = atomicAdd(&bins[bin * binWords + binCursor], 1);
    entries[place] = number;
    return place;
}
