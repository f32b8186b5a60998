// Code generated from internal/kernel/layout.go by go generate. DO NOT EDIT.

fn frameVec2(at: i32) -> vec2f {
    return vec2f(frameFloat(at), frameFloat(at + 1));
}

fn frameVec3(at: i32) -> vec3f {
    return vec3f(frameFloat(at), frameFloat(at + 1), frameFloat(at + 2));
}

fn frameVec4(at: i32) -> vec4f {
    return vec4f(frameFloat(at), frameFloat(at + 1), frameFloat(at + 2), frameFloat(at + 3));
}

fn programVec2(at: i32) -> vec2f {
    return vec2f(programFloat(at), programFloat(at + 1));
}

fn programVec3(at: i32) -> vec3f {
    return vec3f(programFloat(at), programFloat(at + 1), programFloat(at + 2));
}

fn programVec4(at: i32) -> vec4f {
    return vec4f(programFloat(at), programFloat(at + 1), programFloat(at + 2), programFloat(at + 3));
}

fn worldVec2(at: i32) -> vec2f {
    return vec2f(worldFloat(at), worldFloat(at + 1));
}

fn worldVec3(at: i32) -> vec3f {
    return vec3f(worldFloat(at), worldFloat(at + 1), worldFloat(at + 2));
}

fn worldVec4(at: i32) -> vec4f {
    return vec4f(worldFloat(at), worldFloat(at + 1), worldFloat(at + 2), worldFloat(at + 3));
}
