#include "sim/query/ground.h"

#include "sim/actor/riding.h"

#define FLUSH 0.02f

static bool can_be_stood_on(const void *context, uint32_t slot) {
    const Actor *actor = actor_at(context, slot);
    return actor->traits.movement == MOVEMENT_NONE && actor_is_box(actor) && !actor->held;
}

bool ground_under(const World *world, Vec3 point, float above, float below, Ground *ground) {
    RayHit hit;
    bool found = level_ground(world_level(world), point, above, below, &hit);
    if (found) *ground = (Ground){hit.position.y, hit.normal, {0}};
    Ray ray = {vec3_raised(point, above), vec3_raised(point, -below), 0};
    uint32_t slot;
    if (!world->obstacle_count ||
        !grid_first_hit(world->obstacles, ray, can_be_stood_on, world, &hit, &slot) ||
        hit.distance == 0)
        return found;
    Footprint box = actor_footprint(actor_at(world, slot));
    float top = box.base.y + box.height;
    if (found && top < ground->height + (riding_is_deck(world, slot) ? -FLUSH : FLUSH)) return true;
    *ground = (Ground){top, {0, 1, 0}, actor_ref(world, slot)};
    return true;
}

ActorRef ground_deck(const World *world, const Ground *ground) {
    return ground->box.id && riding_is_deck(world, ground->box.slot) ? ground->box : (ActorRef){0};
}

bool ground_is_deck_under(const World *world, Vec3 point) {
    Ground ground;
    return ground_under(world, point, world_level(world)->limits.climb, GOAL_DROP, &ground) &&
           ground_deck(world, &ground).id;
}

bool ground_is_walkable(const World *world, const Ground *ground) {
    return ground->normal.y >= cosf(radians(world_level(world)->limits.slope + 1));
}
