// Code generated from internal/kernel/look.go by go generate. DO NOT EDIT.

// NearestView is the least distance from the camera that is drawn, as a fraction
// of the camera's z. It bounds how much perspective enlarges.
const NearestView: f32 = 0.1;

fn tilt(v: i32, at: vec3f) -> vec3f {
    if frameInt(v + viewTilted) == 0 {
        return at;
    }
    return vec3f(dot(frameVec3(v + viewTiltX), at), dot(frameVec3(v + viewTiltY), at), dot(frameVec3(v + viewTiltZ), at));
}
//when Collisions

// lookBack cuts the seconds that a drawing goes back along a particle's velocity,
// first to lag and then for its streak, where that line meets a surface. Just
// after a bounce it leads into the one that the particle came off.
struct lookBackResult { newLag: f32, newStreak: f32 }
fn lookBack(pool: i32, p: i32, pose: i32, at: vec3f, velocity: vec3f, lagIn: f32, streak: f32) -> lookBackResult {
    var lag = lagIn;
    let w = worldRecord();
    if velocity.z > 0.0 && at.z >= worldFloat(w + worldGround) && at.z - velocity.z * lag < worldFloat(w + worldGround) {
        lag = (at.z - worldFloat(w + worldGround)) / velocity.z;
    }
    let seconds = lag + streak;
    if seconds > 0.0 {
        let back = velocity.xy * -seconds;
        let radius = radiusOf(p, pose);
        let result1 = sweep(w, gridCorner(pool, w), at.xy, back, vec2f(1.0, 1.0), radius, programInt(p + programMask));
        var fraction = result1.first;
        // Against tiles, the corner of its square that leads the way back stands for it.
        let leading = vec2f(clamp(back.x * 1e+06, -radius, radius), clamp(back.y * 1e+06, -radius, radius));
        fraction = min(fraction, tileAhead(pool, w, at.xy + leading, back, programInt(p + programMask)));
        if fraction < 1.0 {
            return lookBackResult(min(lag, seconds * fraction), max(seconds * fraction - lag, 0.0));
        }
    }
    return lookBackResult(lag, streak);
}
//when always

// lookBackInWalls is lookBack's lag for a swarm, whose walls are its surfaces.
fn lookBackInWalls(p: i32, at: vec3f, velocity: vec3f, lagIn: f32) -> f32 {
    var lag = lagIn;
    lag = lookBackOnAxis(at.x, velocity.x, programFloat(p + programExtent), lag);
    lag = lookBackOnAxis(at.y, velocity.y, programFloat(p + programExtent + 1), lag);
    return lookBackOnAxis(at.z, velocity.z, programFloat(p + programExtent + 2), lag);
}

fn lookBackOnAxis(position: f32, speed: f32, extent: f32, lag: f32) -> f32 {
    let beyond = abs(position - speed * lag) - 0.5 * extent;
    if beyond <= 0.0 {
        return lag;
    }
    return max(lag - beyond / max(abs(speed), tiny), 0.0);
}

// lifted is how far in the plane some height, or some speed in z, is drawn: up the
// target, however the view turns or flips the pool.
fn lifted(v: i32, p: i32, z: f32) -> vec2f {
    if programFloat(p + programLift) == 0.0 {
        return vec2f(0.0, 0.0);
    }
    var up = unitOf(vec2f(frameFloat(v + viewAxes + 2), -frameFloat(v + viewAxes)));
    if frameFloat(v + viewAxes) * frameFloat(v + viewAxes + 3) < frameFloat(v + viewAxes + 1) * frameFloat(v + viewAxes + 2) {
        up = up * -1.0;
    }
    return up * (z * programFloat(p + programLift));
}

// Locate places the particle at a window index. spot is its centre on the
// target, its z, and its fraction of life, which is below 0 if it is not drawn.
// In a layer that is sorted by y, the z is that y instead.
// form is its width, height and angle before the view's axes, and its age.
struct LocateResult { spot: vec4f, form: vec4f }
fn Locate(v: i32, p: i32, index: i32) -> LocateResult {
    var form: vec4f = vec4f();
    let pool = v + viewWindow;
    let slot = SlotOf(pool, index);
    let positionAge = positionAgeAt(slot);
    let velocityLife = velocityLifeAt(slot);
    var lag = frameFloat(v + viewLag);
    if (programInt(p + programFlags) & FlagImmediate) != 0 {
        lag = min(lag, positionAge.w);
    }
    var age = positionAge.w - lag;
    if (programInt(p + programFlags) & FlagSwarm) != 0 {
        age = 0.0;
    }
    if positionAge.w >= velocityLife.w || age < 0.0 {
        return LocateResult(vec4f(0.0, 0.0, 0.0, -1.0), form);
    }
    let key = Key(pool, index);
    let pose = poseAt(slot);
    let t = age / velocityLife.w;
    var width = pick(programVec2(p + programSize), key, randomSize);
    if programInt(p + programSizeEase) != NoCurve {
        var last = pick(programVec2(p + programSizeTo), key, randomSizeTo);
        if (programInt(p + programFlags) & FlagClampSize) != 0 {
            width = max(width, 0.0);
            last = max(last, 0.0);
        }
        width = mix(width, last, curveAt(p, programInt(p + programSizeEase), t));
    }
    width = max(width * curveAt(p, programInt(p + programSizeCurve), t), 0.0) * PoseScale(pose) * orOne(frameFloat(v + viewSize));
    var height = max(width * programFloat(p + programAspect) * curveAt(p, programInt(p + programAspectCurve), t), 0.0);
    var angle = pick(programVec2(p + programRotation), key, randomRotation);
    if programInt(p + programRotationEase) != NoCurve {
        angle = mix(angle, pick(programVec2(p + programRotationTo), key, randomRotationTo), curveAt(p, programInt(p + programRotationEase), t));
    }
    angle = angle + pick(programVec2(p + programSpin), key, randomSpin) * age;
    if pose < 0 {
        angle = -angle;
        height = -height;
    }
    var at = tilt(v, positionAge.xyz);
    var trailing = vec2f(0.0, 0.0);
    // from the particle to the middle of its streak
    var facing = PoseAngle(p, pose);
    if frameFloat(v + viewLag) != 0.0 || (programInt(p + programFlags) & FlagAlignVelocity) != 0 {
        let velocity = visibleVelocity(pool, p, key, pose, positionAge.xy, velocityLife.xyz, positionAge.w / velocityLife.w);
        var streak = min(programFloat(p + programStretch), age);
//when Collisions
        if programInt(p + programResponse) == Bounce {
            let result1 = lookBack(pool, p, pose, positionAge.xyz, velocity, lag, streak);
            lag = result1.newLag;
            streak = result1.newStreak;
        }
//when always
        if programInt(p + programWalls) == WallsBounce {
            lag = lookBackInWalls(p, positionAge.xyz, velocity, lag);
        }
        var moving = tilt(v, velocity);
        at = at - moving * lag;
        moving = moving + withZ(lifted(v, p, moving.z), 0.0);
        if (programInt(p + programFlags) & FlagAlignVelocity) != 0 && taxicab(moving.xy) > noSpeed {
            facing = angleOf(moving.xy * (1.0 / taxicab(moving.xy)));
        }
        if programFloat(p + programStretch) > 0.0 {
            trailing = moving.xy * (-streak * 0.5);
            width = width + length(moving.xy) * streak;
            angle = 0.0;
        }
    }
    var fromOrigin = Transform(frameVec4(v + viewAxes), at.xy + trailing + lifted(v, p, at.z));
    var centre = fromOrigin + frameVec2(v + viewOffset);
    if frameFloat(v + viewPerspective) != 0.0 {
        let distance_ = 1.0 - at.z * frameFloat(v + viewPerspective);
        if distance_ < NearestView {
            return LocateResult(vec4f(0.0, 0.0, 0.0, -1.0), form);
        }
        centre = mix(frameVec2(v + viewFocus), centre, 1.0 / distance_);
        width = width / distance_;
        height = height / distance_;
        fromOrigin = centre - frameVec2(v + viewOffset);
    }
    if frameFloat(v + viewPixel) != 0.0 && (programInt(p + programFlags) & FlagRibbon) == 0 {
        centre = onHalfPixel(v, fromOrigin) + frameVec2(v + viewOffset);
    }
    if programInt(p + programSortByY) != 0 {
        at.z = Transform(frameVec4(v + viewAxes), at.xy).y;
    }
    return LocateResult(vec4f(centre.x, centre.y, at.z, t), vec4f(width, height, facing + angle, age));
}

// Outline turns a form into the sprite's sides on the target, their lengths,
// and its fraction of light. A side under a pixel is widened to one, and the
// light is cut to match, so that small particles do not shimmer.
struct OutlineResult { across: vec2f, down: vec2f, size: vec2f, light: f32 }
fn Outline(v: i32, form: vec4f) -> OutlineResult {
    var across: vec2f = vec2f();
    var down: vec2f = vec2f();
    var size: vec2f = vec2f();
    var light: f32 = f32();
    var facing = vec2f(1.0, 0.0);
    if form.z != 0.0 {
        facing = heading(form.z);
    }
    across = Transform(frameVec4(v + viewAxes), facing) * form.x;
    down = Transform(frameVec4(v + viewAxes), clockwise(facing)) * form.y;
    size = vec2f(length(across), length(down));
    if size.x >= 1.0 && size.y >= 1.0 {
        return OutlineResult(across, down, size, 1.0);
    }
    light = min(size.x, 1.0) * min(size.y, 1.0);
    if max(size.x, size.y) <= 1.0 || light < 1e-12 {
        return OutlineResult(vec2f(1.0, 0.0), vec2f(0.0, 1.0), vec2f(1.0, 1.0), light);
    }
    let widened = vec2f(max(size.x, 1.0), max(size.y, 1.0));
    return OutlineResult(across * (widened.x / size.x), down * (widened.y / size.y), widened, light);
}

// Corner is where a corner of a sprite falls, from 0 at the top left to 3 at
// the bottom right, and its position in the sprite. The quad reaches half a pixel
// past the sprite, where Paint fades to nothing.
struct CornerResult { at: vec2f, uv: vec2f }
fn Corner(centre: vec2f, across: vec2f, down: vec2f, size: vec2f, corner: i32) -> CornerResult {
    let u = (f32(corner & 1) - 0.5) * (1.0 + 1.0 / size.x);
    let v = (f32(corner >> 1u) - 0.5) * (1.0 + 1.0 / size.y);
    return CornerResult(centre + across * u + down * v, vec2f(u + 0.5, v + 0.5));
}

// Shade is a particle's premultiplied colour. Additive light has no alpha.
fn Shade(v: i32, p: i32, key: i32, t: f32, tint: i32, pose: i32) -> vec4f {
    var color = colorAt(p, key, t, tint) * frameVec4(v + viewTint);
    if (programInt(p + programFlags) & FlagSwarm) != 0 {
        color = color * colorWord(p, programInt(p + programPalette) + 4 * SpeciesOf(p, pose));
    }
    let alpha = clamp(color.w, 0.0, 1.0);
    let covering = 1.0 - clamp(programFloat(p + programAdditive) * curveAt(p, programInt(p + programAdditiveCurve), t), 0.0, 1.0);
    return vec4f(max(color.x, 0.0), max(color.y, 0.0), max(color.z, 0.0), covering) * alpha;
}

// Frame is a particle's flipbook frame, with its progress toward the next.
fn Frame(p: i32, key: i32, pose: i32, t: f32, age: f32) -> f32 {
    let frames = programFloat(p + programBook + 2);
    if frames == 1.0 {
        return 0.0;
    }
    var frame = t * frames;
    if programFloat(p + programFPS) > 0.0 {
        frame = age * programFloat(p + programFPS);
    }
    if (programInt(p + programFlags) & FlagHoldFrame) != 0 {
        frame = 0.0;
    }
    frame = frame + f32(pose & programInt(p + programFrameMask));
    if (programInt(p + programFlags) & FlagRandomFrame) != 0 {
        frame = frame + floor(random(key, randomFrame) * frames);
    }
    if (programInt(p + programFlags) & FlagLoopFrames) != 0 {
        frame = frame - frames * floor(frame / frames);
    }
    if (programInt(p + programFlags) & FlagCrossFade) == 0 {
        // The middle of the frame survives being interpolated across a quad.
        return min(floor(frame), frames - 1.0) + 0.5;
    }
    return frame;
}

// Neighbour is the window index one birth later or earlier along a ribbon, or
// -1. A trail goes round its parent's own slots.
fn Neighbour(pool: i32, p: i32, index: i32, direction: i32) -> i32 {
//when SubEmitter
    if programInt(p + programTrigger) == OnTrail {
        return index - index % programInt(p + programChildrenPerParent) + (index + programInt(p + programChildrenPerParent) + direction) % programInt(p + programChildrenPerParent);
    }
//when always
    if index + direction >= frameInt(pool + windowCount) {
        return -1;
    }
    return index + direction;
}

// Joined says whether a ribbon goes on from one located particle to a younger.
fn Joined(olderSpot: vec4f, olderForm: vec4f, olderPose: i32, spot: vec4f, form: vec4f, pose: i32) -> bool {
    return olderSpot.w >= 0.0 && spot.w >= 0.0 && ((olderPose ^ pose) & PoseStrand) == 0 && form.w <= olderForm.w;
}

// RibbonEdge is where a ribbon's edge passes a particle, given the centres
// before and after it; side is 0 or 1. It also returns the position in the sprite,
// the size that Paint is to assume, and the fraction of light.
struct RibbonEdgeResult { at: vec2f, uv: vec2f, size: vec2f, light: f32 }
fn RibbonEdge(v: i32, before: vec2f, after: vec2f, spot: vec4f, form: vec4f, side: i32) -> RibbonEdgeResult {
    var at: vec2f = vec2f();
    var size: vec2f = vec2f();
    let across = clockwise(unitOf(before - after));
    // Under uneven axes this keeps the ribbon within the narrower one's bounds.
    let area = frameFloat(v + viewAxes) * frameFloat(v + viewAxes + 3) - frameFloat(v + viewAxes + 1) * frameFloat(v + viewAxes + 2);
    var width = form.x * abs(area) / max(length(vec2f(length(frameVec4(v + viewAxes).xy), length(frameVec4(v + viewAxes).zw))) * 0.70710677, tiny);
    size = vec2f(ribbonLength, max(width, 1.0));
    at = spot.xy;
    var outward = (f32(side) - 0.5) * (size.y + 1.0);
    var unit = 1.0;
    // the pixels of the target that 1 in size stands for
    if frameFloat(v + viewPixel) != 0.0 && width > 0.0 {
        // The nudge puts a line along the edge between two pixels on the later one, as a sprite is.
        at = at + vec2f(0.015, 0.015);
        size.y = pixelRibbon(v, across, width);
        if size.y < 1.5 * frameFloat(v + viewPixel) {
            unit = size.y;
            // as in Harden
            size.y = 1.0;
        }
        outward = (f32(side) - 0.5) * (size.y + 1.0);
        width = 1.0;
    }
    at = at + across * (outward * unit);
    // Mirroring, by the particle's pose or by the view, swaps the sprite's edges.
    if form.y * area < 0.0 {
        outward = -outward;
    }
    return RibbonEdgeResult(at, vec2f(spot.w, 0.5 + outward / size.y), size, min(width, 1.0));
}

// ribbonLength stands for a ribbon's length in pixels, which no one particle knows.
const ribbonLength: f32 = 4096.0;
