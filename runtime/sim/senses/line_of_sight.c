#include "sim/senses/line_of_sight.h"

#include "sim/actor/actor.h"
#include "sim/light/meter.h"
#include "sim/query/query.h"
#include "sim/senses/targets.h"

// Most share their field of view with the one before.
void looker_become(Looker *looker, uint32_t slot) {
    const Actor *actor = actor_at(looker->world, slot), *before = looker->actor;
    const Traits *traits = &actor->traits;
    looker->actor = actor;
    looker->slot = slot;
    looker->eye = target_eye(actor);
    if (before && before->traits.sight_fov == traits->sight_fov &&
        before->traits.sight_fov_vertical == traits->sight_fov_vertical)
        return;
    if (traits->sight_fov < 360) looker->least_cosine = cosf(radians(traits->sight_fov / 2));
    if (traits->sight_fov_vertical < 180)
        looker->most_sine = sinf(radians(traits->sight_fov_vertical / 2));
}

bool sight_in_view(const Looker *looker, const Target *target) {
    const Actor *actor = looker->actor;
    Vec3 across = vec3_flat(vec3_sub(target->feet, actor->pose.position));
    if (actor->traits.sight_fov < 360 &&
        vec3_dot(across, actor->forward) < vec3_length(across) * looker->least_cosine - 1e-5f)
        return false;
    if (actor->traits.sight_fov_vertical >= 180) return true;
    Vec3 line = vec3_sub(target->eye, looker->eye);
    return fabsf(line.y) <= vec3_length(line) * looker->most_sine;
}

static bool is_neither(const void *context, uint32_t slot) {
    const uint32_t *pair = context;
    return slot != pair[0] && slot != pair[1];
}

bool sight_is_blocked(const Looker *looker, const Target *target, uint32_t *hint) {
    if (looker->actor->traits.sight_through_walls) return false;
    const World *world = looker->world;
    Ray ray = {looker->eye, target->eye, 0};
    if (!target->actor.id) ray = ray_short_of_surface(ray);
    if (bvh_still_blocked(world_level(world)->opaque, &ray, hint)) return true;
    uint32_t pair[] = {looker->slot, target->actor.id ? target->actor.slot : looker->slot}, blocker;
    RayHit hit;
    return world->sight_blocker_count &&
           grid_first_hit(world->sight_blockers, ray, is_neither, pair, &hit, &blocker);
}

float sight_range_in(const Actor *actor, float light) {
    float share = 1 - actor->traits.night_blindness * (1 - light);
    return share > 0 ? share * actor->traits.sight_range : 0; // a range may be infinite
}

bool sight_needs_light(const Actor *actor, const Target *target) {
    return actor->traits.night_blindness > 0 &&
           vec3_distance(target->feet, actor->pose.position) > sight_range_in(actor, 0);
}

bool sight_is_too_dark(const World *world, const Actor *actor, Target *target) {
    if (!sight_needs_light(actor, target)) return false;
    if (target->light < 0) target->light = light_at(world, (Place){target->actor, target->feet});
    return vec3_distance(target->feet, actor->pose.position) > sight_range_in(actor, target->light);
}

Sight senses_can_see(const World *world, uint32_t slot, Place place) {
    Target target = actor_find(world, place.actor)
                        ? target_of(world, place.actor.slot)
                        : (Target){.feet = place.point, .eye = place.point, .light = -1};
    if (!sight_in_range(actor_at(world, slot), &target)) return SIGHT_TOO_FAR;
    Looker looker = looker_of(world, slot);
    uint32_t hint = world->awareness.items[slot].blocker;
    if (!sight_in_view(&looker, &target)) return SIGHT_OUTSIDE_VIEW;
    if (sight_is_blocked(&looker, &target, &hint)) return SIGHT_BLOCKED;
    return sight_is_too_dark(world, looker.actor, &target) ? SIGHT_TOO_DARK : SIGHT_CLEAR;
}
