#version 330 core
// One vertex of one copy of a model.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_place;
layout(location = 3) in vec3 color;
layout(location = 4) in uvec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec3 place;
layout(location = 7) in vec4 rotation;
layout(location = 8) in vec3 scale;
layout(location = 9) in vec4 tint; // and glow
layout(location = 10) in float first_joint; // counted from 1; 0 for none

uniform mat4 to_clip;
uniform samplerBuffer joint_table;

out vec3 world_position;
out vec3 world_normal;
out vec2 uv;
out vec4 paint;

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

mat4x3 joint(uint index) {
    int at = 3 * (int(first_joint) - 1 + int(index));
    return mat4x3(texelFetch(joint_table, at), texelFetch(joint_table, at + 1), texelFetch(joint_table, at + 2));
}

// An attached model has no weights, and one joint.
mat4x3 pose() {
    if (first_joint == 0.0) return mat4x3(1.0);
    if (weights.y == 0.0) return joint(joints.x);
    return weights.x * joint(joints.x) + weights.y * joint(joints.y)
        + weights.z * joint(joints.z) + weights.w * joint(joints.w);
}

void main() {
    mat4x3 posed = pose();
    world_position = place + rotated(posed * vec4(position, 1.0) * scale);
    world_normal = rotated(posed * vec4(normal, 0.0) / scale);
    uv = texture_place;
    paint = vec4(color * tint.rgb, tint.a);
    gl_Position = to_clip * vec4(world_position, 1.0);
}
