// Code generated from internal/kernel/attributes.go by go generate. DO NOT EDIT.

// sampleAt is where a step of a curve starts in the tail, if a sample has some words.
fn sampleAt(curve: i32, step_: i32, words: i32) -> i32 {
    return (curve & 1073741823) + words * (step_ << u32(curve >> 30u));
}

// curveAt reads a curve at t, from 0 to 1.
fn curveAt(p: i32, curve: i32, t: f32) -> f32 {
    if curve == NoCurve {
        return 1.0;
    }
    let at = clamp(t, 0.0, 0.9999999) * 128.0;
    let sample_ = sampleAt(curve, i32(at), 1);
    return mix(word(p, sample_), word(p, sample_ + 1), at - f32(i32(at)));
}

fn colorWord(p: i32, at: i32) -> vec4f {
    return vec4f(word(p, at), word(p, at + 1), word(p, at + 2), word(p, at + 3));
}

fn gradientAt(p: i32, gradient: i32, t: f32) -> vec4f {
    let at = clamp(t, 0.0, 0.9999999) * 128.0;
    let sample_ = sampleAt(gradient, i32(at), 4);
    return mix(colorWord(p, sample_), colorWord(p, sample_ + 4), at - f32(i32(at)));
}

// clampJitter is the part of a jitter that leaves a colour from 0 to 1.
fn clampJitter(jitter: vec4f, color: vec4f) -> vec4f {
    let sum = color + jitter;
    return vec4f(clamp(sum.x, 0.0, 1.0), clamp(sum.y, 0.0, 1.0), clamp(sum.z, 0.0, 1.0), clamp(sum.w, 0.0, 1.0)) + color * -1.0;
}

// colorAt is a particle's own colour, not premultiplied.
fn colorAt(p: i32, key: i32, t: f32, tint: i32) -> vec4f {
    var color = gradientAt(p, programInt(p + programColors), t);
    if programInt(p + programAltColors) != NoCurve {
        color = mix(color, gradientAt(p, programInt(p + programAltColors), t), random(key, randomAltColor));
    }
    if (programInt(p + programFlags) & FlagJitter) != 0 {
        let centred = vec4f(-1.0, -1.0, -1.0, -1.0);
        var early = (UnpackColor(randomBits(key, randomStartJitter)) * 2.0 + centred) * programVec4(p + programStartJitter);
        var late = (UnpackColor(randomBits(key, randomEndJitter)) * 2.0 + centred) * programVec4(p + programEndJitter);
        if (programInt(p + programFlags) & FlagClampJitter) != 0 {
            early = clampJitter(early, UnpackColor(programInt(p + programStartColor)));
            late = clampJitter(late, UnpackColor(programInt(p + programEndColor)));
        }
        color = color + mix(early, late, t);
    }
    if tint != untinted {
        color = color * UnpackColor(tint);
    }
    return color;
}

// PoseAngle is in radians.
fn PoseAngle(p: i32, pose: i32) -> f32 {
    if (programInt(p + programFlags) & 288) != 0 {
        return f32((pose & (pose >> 31u)) & poseHalfTurn) * 9.58738e-05;
    }
    return f32(pose & (PoseLabel - programInt(p + programFrameMask))) * 9.58738e-05;
}

// SpeciesOf reads a swarm particle's pose.
fn SpeciesOf(p: i32, pose: i32) -> i32 {
    return min(pose & PoseLabel, programInt(p + programSpecies) - 1);
}
