#version 330 core
// Unless a surface is blended, the alpha that it writes is how much it glows, for the bloom.
#include "world.glsl"
#include "light.glsl"
#include "sunshine.glsl"
#define PASSED in
#include "surface.glsl"
#include "normal_map.glsl"

uniform sampler2D image, glow_image, lightmap;
uniform vec3 glow;
uniform float opacity, cutoff;

out vec4 result;

// A metre grid on a level of bare boxes, to judge distance and motion by.
float rules(vec3 n) {
    vec3 facing = abs(n);
    vec2 at = facing.y > 0.6 ? world_position.xz : facing.x > facing.z ? world_position.zy : world_position.xy;
    vec2 width = fwidth(at) + 1e-5;
    vec2 line = clamp((0.012 + width - abs(fract(at + 0.5) - 0.5)) / width, 0.0, 1.0);
    float nearness = clamp(1.0 - 5.0 * max(width.x, width.y), 0.0, 1.0);
    float checker = mod(floor(at.x) + floor(at.y), 2.0) - 0.5;
    return 1.0 + nearness * (0.07 * checker - 0.16 * max(line.x, line.y));
}

#if NORMAL_MAPPED
uniform sampler2D normal_image;
uniform float normal_scale;

// `n` is the front's. With no tangent, the map's axes come from how it lies across the screen.
vec3 mapped_normal(vec3 n) {
    vec3 dx = dFdx(world_position), dy = dFdy(world_position);
    vec2 ux = dFdx(normal_uv), uy = dFdy(normal_uv);
    float winding = sign(ux.x * uy.y - ux.y * uy.x);
    vec3 across = (uy.y * dx - ux.y * dy) * winding, down = (ux.x * dy - uy.x * dx) * winding;
    float handedness = -dot(cross(n, across), down);
    if (world_tangent.xyz != vec3(0.0)) {
        across = world_tangent.xyz;
        handedness = world_tangent.w;
    }
    across -= n * dot(n, across);
    across *= inversesqrt(max(dot(across, across), 1e-36));
    vec3 slope = 2.0 * texture(normal_image, normal_uv).xyz - 1.0;
    slope.xy *= normal_scale;
    return normalize(slope.x * across + slope.y * sign(handedness) * cross(n, across) + max(slope.z, 0.01) * n);
}
#endif

vec3 light() {
#if QUALITY == 0 && !NORMAL_MAPPED
    vec3 n = world_normal, around = shaded, direct = sunlit;
    if (direct.r + direct.g + direct.b > 0.0) direct *= sunshine();
#else
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 n = world_normal * (side * inversesqrt(dot(world_normal, world_normal) + 1e-12));
#if NORMAL_MAPPED
    vec3 unmapped = n;
    n = side * mapped_normal(side * n);
#endif
    vec3 direct = sun_light(n) * sunshine();
#if LEVEL
    vec3 around = sky_light(n);
#else
    vec3 around = model_light(world_position, n, lamp, towards_lamp);
#endif
#endif

#if LEVEL && !LIT_AT_CORNERS
    // With several samples, a pixel's middle may lie well outside its triangle.
    vec4 stored = QUALITY == 0 ? baked * textureLod(lightmap, lightmap_uv, 0.0)
        : clamp(baked, 0.0, 1.0) * textureLod(lightmap, clamp(lightmap_uv, chart.xy, chart.zw), 0.0);
#if NORMAL_MAPPED
    // Baked light has no direction, so it is taken to fall straight on.
    stored.rgb *= max(dot(n, unmapped), 0.0);
#endif
    add_baked(stored, around, direct);
    if (LIT_BY_POINTS == 1) direct += point_light(world_position, n);
#endif
    return (around + direct) * (RULED == 1 ? rules(n) : 1.0);
}

void main() {
    vec4 base = vec4(paint, opacity);
#if TEXTURED
    base *= texture(image, uv);
#endif
    vec3 color = UNLIT == 1 ? base.rgb : tone(base.rgb * light());
    float glowing = 0.0;
#if GLOWING
    vec3 given = GLOW_IMAGE == 1 ? glow * texture(glow_image, uv).rgb : glow;
    glowing = max(given.r, max(given.g, given.b));
    // A strong glow keeps its hue, and leaves the rest to the bloom.
    color = color / (1.0 + glowing) + given / max(glowing, 1.0);
#endif
#if !LEVEL
    color = mix(color, shine.rgb, shine.a);
    glowing = max(glowing, 0.5 * shine.a);
#endif
#if !FOG_AT_CORNERS
    float clear = exp2(-dot(fog_offset, fog_offset));
#endif
    float bloom = QUALITY == 2 ? clear * glowing / (glowing + 0.7) : 0.0;
    result = vec4(display(mix(horizon, color, clear)), BLENDED == 1 ? base.a : bloom);
    // Last, because a derivative is undefined once a neighbouring pixel has been discarded.
#if MASKED
    if (base.a < cutoff) discard;
#endif
}
