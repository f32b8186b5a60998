// Code generated from internal/kernel/birth.go by go generate. DO NOT EDIT.

// LifeOf is the life of the particle with a key, in seconds. scale is its run's.
fn LifeOf(p: i32, key: i32, scale: f32) -> f32 {
    var life = max(pick(programVec2(p + programLife), key, randomLife), 0.0);
    if (programInt(p + programFlags) & FlagLifeOverTime) != 0 {
        life = life * scale;
    }
    return life;
}

// AgeAtBirth is the seconds of its life that the particle with a key skips.
fn AgeAtBirth(p: i32, key: i32) -> f32 {
    return max(pick(programVec2(p + programAge), key, randomAge), 0.0);
}

// spawn makes a new particle from what shapePoint gave. Its source, the emitter or a
// parent particle, has the given position, axes and velocity.
struct spawnResult { positionAge: vec4f, velocityLife: vec4f, pose: i32 }
fn spawn(p: i32, key: i32, inShape: vec2f, outward: vec2f, life: f32, speedScale: f32, source: vec3f, axes: vec4f, sourceVelocity: vec3f) -> spawnResult {
    var pose: i32 = i32();
    var offset = rotate(inShape, programVec2(p + programShapeAxis)) + programVec2(p + programShapeOffset);
    if (programInt(p + programFlags) & FlagScatter) != 0 {
        offset = offset + vec2f(2.0 * random(key, randomScatterX) - 1.0, 2.0 * random(key, randomScatterY) - 1.0) * programVec2(p + programScatter);
    }
    var speed = pick(programVec2(p + programSpeed), key, randomSpeed) * speedScale;
    var direction = heading(pick(programVec2(p + programDirection), key, randomDirection));
    if (programInt(p + programFlags) & FlagOutward) != 0 {
        direction = rotate(direction, rotate(outward, programVec2(p + programShapeAxis)));
    }
    if (programInt(p + programFlags) & FlagEndRadius) != 0 {
        direction = rotate(outward, programVec2(p + programShapeAxis));
        if dot(offset, offset) > tiny {
            direction = unitOf(offset);
        }
        speed = (pick(programVec2(p + programEndRadius), key, randomEndRadius) - length(offset)) / max(life, ShortestApproach);
    }
    direction = Transform(axes, direction);
    let area = axes.x * axes.w - axes.y * axes.z;
    let scale = sqrt(abs(area));
    var facing = axes.xy;
    if (programInt(p + programFlags) & FlagAlignDirection) != 0 {
        facing = direction;
    }
    if facing.y == 0.0 && facing.x > 0.0 {
        pose = PackPose(0.0, scale);
    } else {
        pose = PackPose(angleOf(facing), scale);
    }
    if area < 0.0 {
        pose = pose | PoseMirror;
    }
    if programInt(p + programFrameMask) != 0 {
        pose = WithFrame(pose, programInt(p + programFrameMask), 0);
    }
    let at = source + withZ(Transform(axes, offset), pick(programVec2(p + programZ), key, randomZ) * scale);
    let velocity = withZ(direction * speed, pick(programVec2(p + programZSpeed), key, randomZSpeed) * speedScale * scale) + sourceVelocity * programFloat(p + programInherit);
    return spawnResult(withW(at, 0.0), withW(velocity, life), pose);
}

// ShortestApproach is the least time, in seconds, allowed for reaching an end
// radius. It keeps the speed finite.
const ShortestApproach: f32 = 0.01;

// runOf finds the run that a step's nth birth is in, and its index in that run.
struct runOfResult { run: i32, within: i32 }
fn runOf(s: i32, nth: i32) -> runOfResult {
    var run: i32 = i32();
    var within: i32 = i32();
    within = nth;
    for (var i = 1; i < frameInt(s + stepRunCount); i += 1) {
        if nth >= frameInt(s + stepRuns + (i - 1) * runWords + runEnd) {
            run = i;
            within = nth - frameInt(s + stepRuns + (i - 1) * runWords + runEnd);
        }
    }
    return runOfResult(run, within);
}

// emitterAt is the emitter's position and axes with some seconds of the step left.
struct emitterAtResult { source: vec3f, axes: vec4f }
fn emitterAt(s: i32, run: i32, remaining: f32) -> emitterAtResult {
    var axes: vec4f = vec4f();
    var early = clamp(remaining / frameFloat(s + stepDt), 0.0, 1.0);
    if frameInt(run + runStaged) == AtPathEnd {
        early = 0.0;
    }
    axes = mix(frameVec4(s + stepToAxes), frameVec4(s + stepFromAxes), early);
    if frameFloat(s + stepTurn) != 0.0 {
        let back = heading(-frameFloat(s + stepTurn) * early);
        let x = rotate(axes.xy, back);
        let y = rotate(axes.zw, back);
        axes = vec4f(x.x, x.y, y.x, y.y);
    }
    return emitterAtResult(withZ(mix(frameVec2(s + stepWindow + windowCentre), frameVec2(s + stepFrom), early), 0.0), axes);
}
//when SubEmitter

// trailRate is a trail's births a second. Its slots are fixed, so longer lives thin it.
fn trailRate(s: i32, p: i32) -> f32 {
    if frameFloat(s + stepLifeScale) > 1.0 {
        return programFloat(p + programTrailRate) / frameFloat(s + stepLifeScale);
    }
    return programFloat(p + programTrailRate);
}

// trailBirth is when the child in one of a parent's slots is born, as the
// seconds of the step left, or -1 if it is not. The parent's nth child is born
// at its age n/rate, in slot n modulo ChildrenPerParent.
fn trailBirth(p: i32, sibling: i32, age: f32, life: f32, rate: f32, dt: f32) -> f32 {
    let latest = i32(min(age, life) * rate);
    if latest < sibling {
        return -1.0;
    }
    let remaining = age - f32(latest - (latest - sibling) % programInt(p + programChildrenPerParent)) / rate;
    // The margin covers rounding; a birth seen twice finds its slot taken.
    if remaining > dt * 1.001 + age * 4e-07 {
        return -1.0;
    }
    return clamp(remaining, 0.0, dt);
}

// parentBirth says whether a sub-emitter's particle is born in this step: the
// seconds left at its birth, or -1. It also returns the source, as spawn takes
// it, and the parent's colour. age is that of a live particle in the slot, or -1.
struct parentBirthResult { remaining: f32, source: vec3f, axes: vec4f, sourceVelocity: vec3f, color: vec4f }
fn parentBirth(s: i32, p: i32, index: i32, age: f32) -> parentBirthResult {
    var remaining: f32 = f32();
    var source: vec3f = vec3f();
    var axes: vec4f = vec4f();
    var sourceVelocity: vec3f = vec3f();
    var color: vec4f = vec4f();
    let slot = frameInt(s + stepParent + windowBase) + (SlotOf(s + stepWindow, index) - frameInt(s + stepWindow + windowBase)) / programInt(p + programChildrenPerParent);
    let positionAge = positionAgeAt(slot);
    let velocityLife = velocityLifeAt(slot);
    let waypoint = positionAgeAt(slot + frameInt(s + stepParent + windowCapacity));
    let impact = velocityLifeAt(slot + frameInt(s + stepParent + windowCapacity));
    let code = i32(impact.w);
    let parent = parentProgram(frameInt(s + stepParent + windowProgram));
    let pose = poseAt(slot);
    var angle = PoseAngle(parent, pose);
    let ended = max(positionAge.w - velocityLife.w, 0.0);
    remaining = -1.0;
    source = positionAge.xyz;
    sourceVelocity = velocityLife.xyz;
    if programInt(p + programTrigger) == OnDeath && (code & EventDied) != 0 {
        remaining = min(ended, frameFloat(s + stepDt));
    }
    if programInt(p + programTrigger) == OnCollision && (code & EventImpact) != 0 && age < 0.0 {
        remaining = waypoint.w;
        source = waypoint.xyz;
        if code >= EventCollider {
            angle = impactAngle(impact);
        }
    }
    if programInt(p + programTrigger) == OnTrail && (code & EventLived) != 0 {
        remaining = trailBirth(p, index % programInt(p + programChildrenPerParent), positionAge.w, velocityLife.w, trailRate(s, p), frameFloat(s + stepDt));
        let back = clamp((remaining - ended) / max(waypoint.w - ended, tiny), 0.0, 1.0);
        source = source + (waypoint.xyz - source) * back;
        if age >= 0.0 && abs(age + frameFloat(s + stepDt) - remaining) * trailRate(s, p) < 0.5 {
            remaining = -1.0;
        }
    }
    color = vec4f(1.0, 1.0, 1.0, 1.0);
    if remaining < 0.0 {
        return parentBirthResult(remaining, source, axes, sourceVelocity, color);
    }
    let key = Scramble((frameInt(s + stepParent + windowBirth) + index / programInt(p + programChildrenPerParent)) ^ frameInt(s + stepParent + windowSeed));
    let parentAge = min(positionAge.w - remaining, velocityLife.w);
    if (programInt(p + programFlags) & FlagInheritColor) != 0 {
        color = withW(colorAt(parent, key, parentAge / max(velocityLife.w, tiny), tintAt(slot)).xyz, 1.0);
    }
//when SubEmitter ParentKinematics
    if (programInt(p + programFlags) & FlagInheritVelocity) != 0 {
        var life = velocityLife.w;
        if (code & EventDied) != 0 && (programInt(parent + programFlags) & FlagLifeOverTime) == 0 && (programFloat(parent + programAttraction) != 0.0 || (programInt(parent + programResponse) == Die && (code & EventImpact) != 0)) {
            // Its life may have been cut short, and it was moving by the whole one. That
            // cannot be found again if it depended on when the parent was born.
            life = max(life, pick(programVec2(parent + programLife), key, randomLife) * orOne(frameFloat(s + stepLifeScale)));
        }
        sourceVelocity = visibleVelocity(s + stepParent, parent, key, pose, source.xy, sourceVelocity, parentAge / max(life, tiny));
    }
//when SubEmitter
    let x = heading(angle) * PoseScale(pose);
    let y = clockwise(x) * handedness(pose);
    return parentBirthResult(remaining, source, vec4f(x.x, x.y, y.x, y.y), sourceVelocity, color);
}
