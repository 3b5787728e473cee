// The light that falls on a surface, for a vertex or a pixel. Needs world.glsl.

// The sky lights what faces up, and the sunlit ground warms what faces down or sideways.
// sim/light/meter.c has the same for a floor.
vec3 sky_light(vec3 normal) {
    return ambient * (0.92 + 0.28 * normal.y + 0.12 * normal.x + 0.08 * dot(normal, sun))
        + sunlight * ambient * (0.22 - 0.22 * normal.y);
}

// Before shadows.
vec3 sun_light(vec3 normal) {
    return sunlight * max(dot(normal, sun), 0.0);
}

// It falls off as the level's own lamps do, in sim/light/lamp.h.
vec3 light_from(int i, vec3 position, vec3 normal) {
    vec3 towards = light_places[i].xyz - position;
    float square = dot(towards, towards) + 1e-6, inverse = inversesqrt(square);
    float near = max(1.0 - square * inverse * light_places[i].w, 0.0);
    float facing = dot(normal, towards) * inverse;
    return light_colors[i].rgb * (near * near * (2.0 - near) * max(0.35 + min(0.65 * facing, 3.0 * facing), 0.0));
}

// The lights that move.
vec3 point_light(vec3 position, vec3 normal) {
#if QUALITY == 0
    return light_from(0, position, normal) + light_from(1, position, normal);
#else
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; i++) sum += light_from(i, position, normal);
    return sum;
#endif
}

// Adds what was baked for the level: its lamps, and the shade in its corners.
void add_baked(vec4 stored, inout vec3 around, inout vec3 direct) {
    float open = 0.65 + 0.35 * stored.a;
    around = around * stored.a + stored.rgb * stored.rgb * (4.0 * open);
    direct *= open;
}

// All but the sun's, on a model. A rim of light lifts a figure off its background.
vec3 model_light(vec3 position, vec3 normal, vec3 lamp, vec3 towards_lamp) {
    float rim = clamp(1.0 - dot(normal, normalize(eye - position)), 0.0, 1.0);
    return sky_light(normal) + lamp * (0.55 + 0.5 * dot(normal, towards_lamp))
        + point_light(position, normal) + (ambient + 0.3 * lamp) * (rim * rim * rim);
}
