#version 330 core
// Sun with shadows, light from the sky, and fog. Surfaces have two sides.
in vec3 world_position;
in vec3 world_normal;
in vec2 uv;
in vec4 paint;

uniform sampler2D image;
uniform sampler2DShadow shadow_map;
uniform mat4 to_sun;
uniform vec3 eye, sun, sunlight, ambient, horizon;
uniform float textured, ruled, fog;

out vec4 result;

// A metre grid on bare surfaces of the level, to judge distance and motion by.
float rules(vec3 n) {
    vec3 facing = abs(n);
    vec2 at = facing.y > 0.6 ? world_position.xz : facing.x > facing.z ? world_position.zy : world_position.xy;
    vec2 pixel = fwidth(at) + 1e-5;
    vec2 line = clamp((0.012 + pixel - abs(fract(at + 0.5) - 0.5)) / pixel, 0.0, 1.0);
    float nearness = clamp(1.0 - 5.0 * max(pixel.x, pixel.y), 0.0, 1.0);
    float checker = mod(floor(at.x) + floor(at.y), 2.0) - 0.5;
    return 1.0 + nearness * (0.07 * checker - 0.16 * max(line.x, line.y));
}

float sunshine(vec3 n) {
    vec3 at = (to_sun * vec4(world_position + 0.1 * n, 1.0)).xyz;
    float lit = texture(shadow_map, 0.5 + 0.5 * at - vec3(0.0, 0.0, 1e-4));
    return max(lit, smoothstep(0.9, 1.0, max(abs(at.x), abs(at.y))));
}

void main() {
    vec3 n = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 albedo = paint.rgb;
    if (textured > 0.5) {
        vec4 texel = texture(image, uv);
        if (texel.a < 0.5) discard;
        albedo *= texel.rgb;
    } else if (ruled > 0.5) {
        albedo *= rules(n);
    }
    float towards_sun = dot(n, sun);
    vec3 light = ambient * (0.95 + 0.3 * n.y + 0.15 * n.x + 0.1 * abs(towards_sun))
        + sunlight * max(towards_sun, 0.0) * sunshine(n);
    vec3 color = albedo * mix(light, vec3(1.3), paint.a);
    float depth = distance(world_position, eye) / fog;
    result = vec4(pow(mix(horizon, color, exp2(-depth * depth)), vec3(1.0 / 2.2)), 1.0);
}
