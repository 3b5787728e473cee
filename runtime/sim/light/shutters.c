#include "sim/light/shutters.h"

#include "sim/actor/actor.h"

bool actor_is_shutter(const Actor *actor) {
    const Traits *traits = &actor->traits;
    return traits->blocks_sight && actor_is_box(actor) && traits->movement != MOVEMENT_BODY &&
           traits->tint.a >= 1;
}

void shutters_near(const World *world, Bounds bounds, IndexArray *scratch, ShutterArray *shutters) {
    shutters->count = 0;
    if (world->sight_blocker_count == 0) return;
    grid_overlap(world->sight_blockers, bounds, scratch);
    for (uint32_t i = 0; i < scratch->count; i++) {
        uint32_t slot = scratch->items[i];
        if (!actor_is_shutter(actor_at(world, slot))) continue;
        const Shape *shape = grid_shape(world->sight_blockers, slot);
        array_push(NULL, shutters,
                   (Shutter){*shape, bounds_around(shape->center, shape_extent(shape)), slot});
    }
}

bool shutters_hide(const ShutterArray *shutters, const Lamp *lamp, Vec3 point, uint32_t ignored) {
    Bounds between = bounds_with(bounds_of(point, point), lamp->light.position);
    for (uint32_t i = 0; i < shutters->count; i++) {
        const Shutter *shutter = &shutters->items[i];
        if (!bounds_overlap(between, shutter->bounds)) continue;
        if (shutter->slot == ignored || shutter->slot == lamp->carrier) continue;
        Cast cast = cast_begin((Ray){lamp->light.position, point, 0});
        if (cast_shape(&cast, &shutter->shape) && cast.reach > 0) return true;
    }
    return false;
}
