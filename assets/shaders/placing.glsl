// Where a vertex of the level, or of one copy of a model, is in the world.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_place;
layout(location = 3) in vec3 color;
#if NORMAL_MAPPED || MORPHED
layout(location = 13) in vec4 tangent; // and its handedness
layout(location = 14) in vec4 extra;   // the place in the normal map; the first morph delta, and how many
#endif

#if LEVEL
layout(location = 4) in vec2 lightmap_place;
layout(location = 5) in vec4 corner_light;
layout(location = 6) in vec4 lightmap_limits;

void place_vertex(out vec3 placed, out vec3 facing) {
    placed = position;
    facing = normal;
}

#if NORMAL_MAPPED
vec4 place_tangent() {
    return tangent;
}
#endif
#else
layout(location = 4) in uvec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 origin; // and the first joint, counted from 1; 0 for none
layout(location = 7) in vec4 rotation;
layout(location = 8) in vec3 scale;
layout(location = 9) in vec3 tint;
layout(location = 10) in vec4 flash; // a colour, and how much of it shows
layout(location = 11) in vec3 lamp_color;
layout(location = 12) in vec3 lamp_direction;

uniform samplerBuffer joint_table;

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

mat4x3 joint(uint index) {
    int at = 3 * (int(origin.w) - 1 + int(index));
    return mat4x3(texelFetch(joint_table, at), texelFetch(joint_table, at + 1), texelFetch(joint_table, at + 2));
}

// An attached model may have no weights, and then has one joint.
mat4x3 pose() {
#if SMOOTH_SKIN
    if (origin.w > 0.0)
        return weights.x * joint(joints.x) + weights.y * joint(joints.y) + weights.z * joint(joints.z) + weights.w * joint(joints.w);
#else
    if (origin.w > 0.0) return joint(joints.x);
#endif
    return mat4x3(1.0);
}

#if MORPHED
layout(location = 15) in float first_weight; // counted from 1; 0 if it is at rest

uniform samplerBuffer morph_deltas;  // a move and its target, and then the normal's change
uniform samplerBuffer morph_weights; // less the resting weights, which the vertices have already

void morph(inout vec3 point, inout vec3 outwards) {
    int end = first_weight > 0.0 ? int(extra.z + extra.w) : 0;
    for (int i = int(extra.z); i < end; i++) {
        vec4 delta = texelFetch(morph_deltas, 2 * i);
        float weight = texelFetch(morph_weights, int(first_weight + delta.w) - 1).r;
        point += weight * delta.xyz;
        outwards += weight * texelFetch(morph_deltas, 2 * i + 1).xyz;
    }
}
#endif

void place_vertex(out vec3 placed, out vec3 facing) {
    vec3 point = position, outwards = normal;
#if MORPHED
    morph(point, outwards);
#endif
    mat4x3 posed = pose();
    placed = origin.xyz + rotated(posed * vec4(point, 1.0) * scale);
    facing = normalize(rotated(posed * vec4(outwards, 0.0) / scale));
}

#if NORMAL_MAPPED
vec4 place_tangent() {
    return vec4(rotated(pose() * vec4(tangent.xyz, 0.0) * scale), tangent.w);
}
#endif
#endif
