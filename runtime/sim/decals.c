#include "sim/decals.h"

#include "sim/actor/actor.h"

#include <string.h>

void decals_add(const World *world, Arena *arena, DecalArray *decals, Decal decal) {
    const Actor *actor = actor_find(world, decal.actor);
    if (actor) {
        Quat back = quat_inverse(actor->pose.rotation);
        decal.position = quat_rotate(back, vec3_sub(decal.position, actor->pose.position));
        decal.normal = quat_rotate(back, decal.normal);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < decals->count; i++) {
        if (world->tick < decals->items[i].last_tick) decals->items[kept++] = decals->items[i];
    }
    if (kept == MOST_DECALS) memmove(decals->items, decals->items + 1, --kept * sizeof decal);
    decals->count = kept;
    decal.first_tick = world->tick;
    array_push(arena, decals, decal);
}

bool decal_locate(const World *world, const Decal *decal, const Pose *pose, Vec3 *position,
                  Vec3 *normal) {
    if (world->tick >= decal->last_tick || (decal->actor.id && !pose)) return false;
    *position = pose ? vec3_add(pose->position, quat_rotate(pose->rotation, decal->position))
                     : decal->position;
    *normal = pose ? quat_rotate(pose->rotation, decal->normal) : decal->normal;
    return true;
}
