#version 330 core
// The level and models.
#include "world.glsl"
#include "placing.glsl"
#include "light.glsl"
#define PASSED out
#include "surface.glsl"
#include "normal_map.glsl"

uniform sampler2D lightmap;
uniform float two_sided;

out vec3 shadow_places[CASCADES];

void main() {
    vec3 placed, facing;
    place_vertex(placed, facing);
    // The lowest preset lights vertices, and so must choose the side here.
    if (QUALITY == 0 && NORMAL_MAPPED == 0 && two_sided * dot(facing, eye - placed) < 0.0) facing = -facing;
#if FOG_AT_CORNERS
    clear = clearness(placed);
#else
    fog_offset = (placed - eye) / fog;
#endif
    world_position = placed;
    world_normal = facing;
    uv = texture_place;
#if NORMAL_MAPPED
    world_tangent = place_tangent();
    normal_uv = extra.xy;
#endif
    for (int i = 0; i < CASCADES; i++) shadow_places[i] = shadow_place(i, placed, facing);
#if LEVEL
    paint = color;
    lightmap_uv = lightmap_place;
    baked = corner_light;
    chart = lightmap_limits;
#else
    paint = color * tint;
    shine = flash;
    lamp = lamp_color;
    towards_lamp = lamp_direction;
#endif
#if QUALITY == 0
    sunlit = sun_light(facing);
#if LEVEL
    shaded = sky_light(facing);
#if LIT_AT_CORNERS
    add_baked(corner_light * textureLod(lightmap, lightmap_place, 0.0), shaded, sunlit);
    shaded += point_light(placed, facing);
#endif
#else
    shaded = model_light(placed, facing, lamp_color, lamp_direction);
#endif
#endif
    gl_Position = to_clip * vec4(placed, 1.0);
}
