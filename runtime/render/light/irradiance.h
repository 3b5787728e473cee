// The light at a point of a level, from rays: its own lamps', and how open it is to the sky.
// Nothing here needs OpenGL.
#pragma once

#include "sim/light/lamp.h"

typedef struct {
    Vec3 color;
    Vec3 towards; // shorter than 1 if the light comes from all round
} LampLight;

typedef struct {
    const Model *model;
    Bvh *solid;
    Bvh *swollen;    // the same triangles, each a little way along its normal; only while baking
    float *fittings; // by lamp: nothing within this of it blocks its light
    Bounds lit;      // round the lamps' reach
    uint64_t hash;   // of all that the answers depend on
    struct Probe *probes;
    uint32_t probe_count;
} Irradiance;

// The model must outlive it. What glows or can be seen through blocks no light.
Irradiance irradiance_create(const Model *model);
void irradiance_free(Irradiance *irradiance);

// `irradiance_buried` needs this to be on. It takes as much time and memory again.
void irradiance_allow_digging(Irradiance *irradiance, bool allowed);

Lamp irradiance_lamp(const Irradiance *irradiance, uint32_t number);
// Replaces `lamps` with the numbers of those that reach into `bounds`.
void irradiance_lamps_near(const Irradiance *irradiance, Bounds bounds, IndexArray *lamps);

// These take a point just off a surface. Any thread may call them.
Vec3 irradiance_from_lamps(const Irradiance *irradiance, const IndexArray *lamps, Vec3 point,
                           Vec3 normal);
// 1 in the open, and less in a corner.
float irradiance_openness(const Irradiance *irradiance, Vec3 point, Vec3 normal);
// Whether it seems to be inside something.
bool irradiance_buried(const Irradiance *irradiance, Vec3 point, Vec3 normal);

// For things that move: a blend of the nearest points of a lattice, each worked out when first
// used.
LampLight irradiance_probe(Irradiance *irradiance, Vec3 point);

// Quicker, but it changes in steps.
LampLight irradiance_nearest(Irradiance *irradiance, Vec3 point);

// Any direction at right angles to a normal.
static inline Vec3 tangent_of(Vec3 normal) {
    return vec3_normalized(
        vec3_cross(normal, fabsf(normal.y) < 0.9f ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0}));
}
