#include "sim/ragdoll/terrain.h"

#include "sim/actor/actor.h"
#include "sim/query/query.h"

// What falls out of the level stops this far below it.
#define ABYSS 200.0f

bool terrain_is_left_behind(const World *world, Vec3 place) {
    const Geometry *geometry = &world_level(world)->geometry;
    return place.y < (geometry->triangles.count ? geometry->bounds.min.y : 0) - ABYSS ||
           !vec3_within(place, WORLD_REACH);
}

static bool holds_still(const World *world, uint32_t slot) {
    const Traits *traits = &actor_at(world, slot)->traits;
    const Motion *motion = motion_at(world, slot);
    return in_obstacle_grid(traits) && !motion->limp && !actor_at(world, slot)->held &&
           (traits->movement == MOVEMENT_NONE || motion->resting);
}

Terrain terrain_within(const World *world, Bounds bounds) {
    Terrain terrain = {.world = world, .bounds = bounds};
    if (!world->obstacle_count) return terrain;
    const IndexArray *near = query_overlap(world, bounds);
    for (uint32_t i = 0; i < near->count && terrain.count < MOST_TERRAIN_ACTORS; i++) {
        if (holds_still(world, near->items[i])) terrain.slots[terrain.count++] = near->items[i];
    }
    return terrain;
}

Terrain terrain_around(const World *world, const Ragdoll *ragdoll) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        const BodyState *state = &ragdoll->states[i];
        Bounds path = bounds_with(bounds_of(state->center, state->center),
                                  vec3_add_scaled(state->center, state->velocity, TICK_SECONDS));
        bounds = bounds_union(bounds, bounds_grown(path, ragdoll->limbs.limbs[i].half.y));
    }
    return terrain_within(world, bounds_grown(bounds, 0.1f * ragdoll->limbs.size));
}

bool terrain_hit(const Terrain *terrain, Vec3 from, Vec3 to, RayHit *hit) {
    bool found = bvh_first_hit(world_level(terrain->world)->bvh, (Ray){from, to, 0}, hit);
    for (uint32_t i = 0; i < terrain->count; i++) {
        Cast cast = cast_begin((Ray){from, found ? hit->position : to, 0});
        if (!cast_shape(&cast, grid_shape(terrain->world->grid, terrain->slots[i])) ||
            cast.reach == 0)
            continue;
        *hit = cast_hit(&cast);
        found = true;
    }
    return found;
}
