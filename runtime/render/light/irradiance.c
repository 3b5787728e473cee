#include "render/light/irradiance.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/light/casters.h"
#include "sim/light/fitting.h"

#include <stdlib.h>

enum { PROBE_SLOTS = 1 << 18, OPENNESS_RAYS = 10 };
#define CORNER_REACH 1.8f

typedef struct Probe {
    uint64_t key; // 0 in a free slot
    LampLight light;
} Probe;

Irradiance irradiance_create(const Model *model) {
    Irradiance irradiance = {.model = model, .lit = bounds_empty()};
    TriangleArray triangles = casters_for_lamps(model);
    irradiance.hash =
        hash_bytes(hash_bytes(HASH_START, triangles.items, triangles.count * sizeof(Triangle)),
                   model->lights.items, model->lights.count * sizeof(Light));
    irradiance.solid = bvh_build((TriangleList){triangles.items, triangles.count});
    array_free(NULL, &triangles);
    irradiance.fittings = heap_alloc(model->lights.count + 1, sizeof *irradiance.fittings);
    for (uint32_t i = 0; i < model->lights.count; i++) {
        const Light *light = &model->lights.items[i];
        irradiance.fittings[i] = fitting_radius(irradiance.solid, light->position);
        irradiance.lit =
            bounds_union(irradiance.lit,
                         bounds_grown(bounds_of(light->position, light->position), light->range));
    }
    return irradiance;
}

void irradiance_allow_digging(Irradiance *irradiance, bool allowed) {
    if (irradiance->swollen) bvh_free(irradiance->swollen);
    irradiance->swollen = NULL;
    if (!allowed) return;
    TriangleArray triangles = casters_for_lamps(irradiance->model);
    for (uint32_t i = 0; i < triangles.count; i++) {
        Triangle *t = &triangles.items[i];
        Vec3 out = vec3_scale(vec3_normalized(triangle_normal(t)), 0.004f);
        *t = (Triangle){vec3_add(t->a, out), vec3_add(t->b, out), vec3_add(t->c, out)};
    }
    irradiance->swollen = bvh_build((TriangleList){triangles.items, triangles.count});
    array_free(NULL, &triangles);
}

void irradiance_free(Irradiance *irradiance) {
    if (irradiance->solid) bvh_free(irradiance->solid);
    irradiance_allow_digging(irradiance, false);
    free(irradiance->fittings);
    free(irradiance->probes);
    *irradiance = (Irradiance){0};
}

void irradiance_lamps_near(const Irradiance *irradiance, Bounds bounds, IndexArray *lamps) {
    lamps->count = 0;
    for (uint32_t i = 0; i < irradiance->model->lights.count; i++) {
        if (light_reaches(&irradiance->model->lights.items[i], bounds)) array_push(NULL, lamps, i);
    }
}

Lamp irradiance_lamp(const Irradiance *irradiance, uint32_t number) {
    return (Lamp){irradiance->model->lights.items[number], irradiance->fittings[number], NO_ACTOR};
}

// How much of a lamp's light gets to a point.
static float arriving(const Irradiance *irradiance, const Light *light, Vec3 point) {
    float falloff = light_falloff(light, point);
    if (!(falloff > 0)) return 0;
    Lamp lamp = irradiance_lamp(irradiance, (uint32_t)(light - irradiance->model->lights.items));
    return lamp_is_walled_off(&lamp, irradiance->solid, point, &(uint32_t){0}) ? 0 : falloff;
}

Vec3 irradiance_from_lamps(const Irradiance *irradiance, const IndexArray *lamps, Vec3 point,
                           Vec3 normal) {
    Vec3 sum = {0};
    for (uint32_t i = 0; i < lamps->count; i++) {
        const Light *light = &irradiance->model->lights.items[lamps->items[i]];
        float share = light_facing(light, point, normal);
        if (share > 0)
            sum = vec3_add_scaled(sum, light->color, share * arriving(irradiance, light, point));
    }
    return sum;
}

// Every point uses the same spiral of rays, so there is no noise to blur away.
float irradiance_openness(const Irradiance *irradiance, Vec3 point, Vec3 normal) {
    static const Vec3 SPIRAL[OPENNESS_RAYS] = {{0.39f, 0, 0.92f},       {-0.41f, 0.38f, 0.83f},
                                               {0.06f, -0.68f, 0.73f},  {0.47f, 0.61f, 0.64f},
                                               {-0.82f, -0.15f, 0.55f}, {0.75f, -0.48f, 0.46f},
                                               {-0.24f, 0.9f, 0.37f},   {-0.44f, -0.85f, 0.28f},
                                               {0.92f, 0.33f, 0.21f},   {-0.91f, 0.38f, 0.16f}};
    Vec3 x = tangent_of(normal), y = vec3_cross(normal, x);
    float closed = 0;
    for (int i = 0; i < OPENNESS_RAYS; i++) {
        Vec3 way = vec3_add_scaled(vec3_add_scaled(vec3_scale(x, SPIRAL[i].x), y, SPIRAL[i].y),
                                   normal, SPIRAL[i].z);
        RayHit hit;
        if (bvh_first_hit(irradiance->solid,
                          (Ray){point, vec3_add_scaled(point, way, CORNER_REACH), 0}, &hit))
            closed += maxf(1 - hit.distance / CORNER_REACH, 0);
    }
    return maxf(1 - 1.1f * closed / OPENNESS_RAYS, 0.3f);
}

// Seen from behind, a triangle's swollen copy is the further of the two.
bool irradiance_buried(const Irradiance *irradiance, Vec3 point, Vec3 normal) {
    Ray ray = {point, vec3_add_scaled(point, normal, 50), 0};
    RayHit solid, swollen;
    return bvh_first_hit(irradiance->solid, ray, &solid) &&
           bvh_first_hit(irradiance->swollen, ray, &swollen) && swollen.distance > solid.distance;
}

static float brightness(Vec3 color) {
    return color.x + color.y + color.z;
}

// Its `towards` is weighted by brightness.
static const LampLight *probe_at(Irradiance *irradiance, Vec3 cell) {
    uint64_t key = hash_value(HASH_START, cell) | 1, slot = (key >> 1) % PROBE_SLOTS;
    Probe *probes = irradiance->probes;
    while (probes[slot].key && probes[slot].key != key) slot = (slot + 1) % PROBE_SLOTS;
    LampLight *sum = &probes[slot].light;
    if (probes[slot].key) return sum;
    probes[slot].key = key;
    irradiance->probe_count++;
    // Walls and floors are often on whole metres, so the lattice is not.
    Vec3 point = vec3_add(cell, (Vec3){0.47f, 0.47f, 0.47f});
    for (uint32_t i = 0; i < irradiance->model->lights.count; i++) {
        const Light *light = &irradiance->model->lights.items[i];
        Vec3 color = vec3_scale(light->color, arriving(irradiance, light, point));
        sum->color = vec3_add(sum->color, color);
        sum->towards = vec3_add_scaled(
            sum->towards, vec3_normalized(vec3_sub(light->position, point)), brightness(color));
    }
    return sum;
}

// Whether any lamp might reach the point. If so, there is room for the probes round it.
static bool prepare_probes(Irradiance *irradiance, Vec3 point) {
    if (!irradiance->model || !bounds_overlap(irradiance->lit, bounds_of(point, point)))
        return false;
    if (!irradiance->probes || irradiance->probe_count > PROBE_SLOTS / 2) {
        free(irradiance->probes);
        irradiance->probes = heap_alloc(PROBE_SLOTS, sizeof(Probe));
        irradiance->probe_count = 0;
    }
    return true;
}

LampLight irradiance_nearest(Irradiance *irradiance, Vec3 point) {
    if (!prepare_probes(irradiance, point)) return (LampLight){0};
    const LampLight *light =
        probe_at(irradiance, (Vec3){floorf(point.x), floorf(point.y), floorf(point.z)});
    return (LampLight){light->color,
                       vec3_scale(light->towards, 1 / (brightness(light->color) + 1e-6f))};
}

LampLight irradiance_probe(Irradiance *irradiance, Vec3 point) {
    LampLight sum = {0};
    if (!prepare_probes(irradiance, point)) return sum;
    point = vec3_sub(point, (Vec3){0.47f, 0.47f, 0.47f});
    Vec3 base = {floorf(point.x), floorf(point.y), floorf(point.z)}, part = vec3_sub(point, base);
    float total = 1e-6f;
    for (int i = 0; i < 8; i++) {
        Vec3 step = {(float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2)};
        const LampLight *light = probe_at(irradiance, vec3_add(base, step));
        float weight = fabsf((1 - step.x - part.x) * (1 - step.y - part.y) * (1 - step.z - part.z));
        // One that gets no light at all is likely to be in a wall.
        if (vec3_is_zero(light->color)) weight *= 0.2f;
        sum.color = vec3_add_scaled(sum.color, light->color, weight);
        sum.towards = vec3_add_scaled(sum.towards, light->towards, weight);
        total += weight;
    }
    return (LampLight){vec3_scale(sum.color, 1 / total),
                       vec3_scale(sum.towards, 1 / (brightness(sum.color) + 1e-6f))};
}
