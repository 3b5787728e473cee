#version 330 core
// One vertex of one copy of a model.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_place;
layout(location = 3) in vec3 color;
layout(location = 4) in vec3 place;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec3 scale;
layout(location = 7) in vec4 tint; // and glow

uniform mat4 to_clip;

out vec3 world_position;
out vec3 world_normal;
out vec2 uv;
out vec4 paint;

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    world_position = place + rotated(position * scale);
    world_normal = rotated(normal / scale);
    uv = texture_place;
    paint = vec4(color * tint.rgb, tint.a);
    gl_Position = to_clip * vec4(world_position, 1.0);
}
