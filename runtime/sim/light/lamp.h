// How a point light fades, and what it takes to hide one. The simulation and the renderer both go
// by this, so they agree.
#pragma once

#include "collide/bvh/bvh.h"

#define NO_ACTOR UINT32_MAX
// Light on a surface is measured this far off it.
#define SURFACE_LIFT 0.03f

// A light of the level's, or an actor's, where it is now.
typedef struct {
    Light light;
    float fitting;    // nothing within this of it blocks it
    uint32_t carrier; // a slot, or NO_ACTOR
} Lamp;

// From 1 beside it to 0 at its range, as in light.glsl.
static inline float light_falloff(const Light *light, Vec3 point) {
    float near = maxf(1 - vec3_distance(light->position, point) / light->range, 0);
    return near * near * (2 - near);
}

// The share that a surface takes, which wraps a little way round what is curved.
static inline float light_facing(const Light *light, Vec3 point, Vec3 normal) {
    float facing = vec3_dot(normal, vec3_normalized(vec3_sub(light->position, point)));
    return maxf(0.35f + minf(0.65f * facing, 3 * facing), 0);
}

static inline bool light_reaches(const Light *light, Bounds bounds) {
    Vec3 nearest = vec3_min(vec3_max(light->position, bounds.min), bounds.max);
    return vec3_distance(nearest, light->position) < light->range;
}

static inline Bounds light_bounds(const Light *light) {
    return bounds_grown(bounds_of(light->position, light->position), light->range);
}

// `hint` is as for `bvh_still_blocked`.
static inline bool lamp_is_walled_off(const Lamp *lamp, const Bvh *solid, Vec3 point,
                                      uint32_t *hint) {
    float distance = vec3_distance(lamp->light.position, point);
    if (distance <= lamp->fitting) return false;
    Ray ray = {point, vec3_lerp(lamp->light.position, point, lamp->fitting / distance), 0};
    return bvh_still_blocked(solid, &ray, hint);
}

// How bright a linear colour looks, by Rec. 709.
static inline float luminance(Vec3 color) {
    return vec3_dot(color, (Vec3){0.2126f, 0.7152f, 0.0722f});
}
