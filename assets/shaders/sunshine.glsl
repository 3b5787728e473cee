// How much of the sun reaches a pixel. Needs world.glsl.
uniform sampler2DShadow shadow_map; // the cascades, side by side

in vec3 shadow_places[CASCADES];

float edge_of(vec3 place) {
    return max(max(abs(place.x), abs(place.y)), abs(place.z));
}

#if QUALITY == 0
float sunshine() {
    vec3 near = shadow_places[0], far = shadow_places[1];
    vec3 place = edge_of(near) < 0.98 ? near - vec3(1.0, 0.0, 0.0) : far + vec3(1.0, 0.0, 0.0);
    float lit = textureLod(shadow_map, place * vec3(0.25, 0.5, 0.5) + 0.5, 0.0);
    return max(lit, step(0.98, max(abs(far.x), abs(far.y))) * step(0.0, place.x));
}
#else
float shadow_tap(vec2 texel, float depth) {
    return textureLod(shadow_map, vec3(texel * shadow_texel.w * vec2(1.0 / CASCADES, 1.0), depth), 0.0);
}

// A tent filter, 5 or 3 texels wide, from taps that the hardware blends (the method of Castano).
float filtered_shadow(vec3 place, float cascade) {
    place = 0.5 + 0.5 * place;
    vec2 at = vec2(place.x + cascade, place.y) / shadow_texel.w;
    vec2 base = floor(at + 0.5), f = at + 0.5 - base;
    base -= 0.5;
#if QUALITY == 2
    const int TAPS = 3;
    vec2 weights[3] = vec2[](4.0 - 3.0 * f, vec2(7.0), 1.0 + 3.0 * f);
    vec2 steps[3] = vec2[]((3.0 - 2.0 * f) / weights[0] - 2.0, (3.0 + f) / 7.0, f / weights[2] + 2.0);
#else
    const int TAPS = 2;
    vec2 weights[2] = vec2[](3.0 - 2.0 * f, 1.0 + 2.0 * f);
    vec2 steps[2] = vec2[]((2.0 - f) / weights[0] - 1.0, f / weights[1] + 1.0);
#endif
    float sum = 0.0;
    for (int y = 0; y < TAPS; y++) {
        for (int x = 0; x < TAPS; x++)
            sum += weights[x].x * weights[y].y * shadow_tap(base + vec2(steps[x].x, steps[y].y), place.z);
    }
    return sum / (TAPS == 3 ? 144.0 : 16.0);
}

float sunshine() {
    vec3 place = shadow_places[CASCADES - 1], next = place;
    float cascade = float(CASCADES - 1), edge = edge_of(place);
    for (int i = CASCADES - 2; i >= 0; i--) {
        float nearer = edge_of(shadow_places[i]);
        if (nearer < 0.98) {
            next = shadow_places[i + 1];
            place = shadow_places[i];
            cascade = float(i);
            edge = nearer;
        }
    }
    float lit = edge < 0.98 ? filtered_shadow(place, cascade) : 1.0;
    if (edge > 0.88 && cascade < float(CASCADES - 1))
        lit = mix(lit, edge_of(next) < 0.98 ? filtered_shadow(next, cascade + 1.0) : 1.0, (edge - 0.88) * 10.0);
    return lit;
}
#endif
