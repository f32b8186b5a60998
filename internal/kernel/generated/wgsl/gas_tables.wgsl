// Code generated from internal/kernel/gas/layout.go by go generate. DO NOT EDIT.

fn frameVec2(at: i32) -> vec2f {
    return vec2f(frameFloat(at), frameFloat(at + 1));
}

fn frameVec3(at: i32) -> vec3f {
    return vec3f(frameFloat(at), frameFloat(at + 1), frameFloat(at + 2));
}

fn frameVec4(at: i32) -> vec4f {
    return vec4f(frameFloat(at), frameFloat(at + 1), frameFloat(at + 2), frameFloat(at + 3));
}

fn passVec2(at: i32) -> vec2f {
    return vec2f(passFloat(at), passFloat(at + 1));
}

fn passVec3(at: i32) -> vec3f {
    return vec3f(passFloat(at), passFloat(at + 1), passFloat(at + 2));
}

fn passVec4(at: i32) -> vec4f {
    return vec4f(passFloat(at), passFloat(at + 1), passFloat(at + 2), passFloat(at + 3));
}
