#include "sim/decals.h"

#include "sim/actor.h"

#include <string.h>

void decals_add(World *world, Decal decal) {
    const Actor *actor = actor_find(world, decal.actor);
    if (actor) {
        Quat back = quat_inverse(actor->pose.rotation);
        decal.position = quat_rotate(back, vec3_sub(decal.position, actor->pose.position));
        decal.normal = quat_rotate(back, decal.normal);
    }
    if (world->decals.count == MOST_DECALS)
        memmove(world->decals.items, world->decals.items + 1, --world->decals.count * sizeof decal);
    array_push(world->arena, &world->decals, decal);
}

bool decal_locate(const World *world, const Decal *decal, const Pose *pose, Vec3 *position,
                  Vec3 *normal) {
    if (world->tick >= decal->last_tick || (decal->actor.id && !pose)) return false;
    *position = pose ? vec3_add(pose->position, quat_rotate(pose->rotation, decal->position))
                     : decal->position;
    *normal = pose ? quat_rotate(pose->rotation, decal->normal) : decal->normal;
    return true;
}
