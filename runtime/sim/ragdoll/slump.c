#include "sim/ragdoll/slump.h"

#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/ragdoll_pose.h"
#include "sim/ragdoll/constraints.h"
#include "sim/ragdoll/placement.h"

#define SHORTEST_SLUMP 0.25f // seconds

// The way up that it was already tipping towards.
static Quat lying_turn(const Ragdoll *ragdoll, Vec3 up) {
    const BodyState *root = &ragdoll->states[0];
    Vec3 side = quat_rotate(root->rotation, ragdoll->limbs.flat);
    float lean = vec3_dot(side, up) - 0.2f * vec3_dot(vec3_flat(side), limbs_velocity(ragdoll));
    return quat_between(side, lean < 0 ? vec3_scale(up, -1) : up);
}

// Turns a limb about its joint until its centre is at the ground.
static void drape(Ragdoll *ragdoll, const Terrain *terrain, uint32_t index) {
    const Limb *limb = &ragdoll->limbs.limbs[index];
    BodyState *state = &ragdoll->states[index];
    Vec3 pivot = limb_point(ragdoll, limb->parent, limb->pivot);
    Vec3 arm = quat_rotate(state->rotation, vec3_sub(limb->center, limb->pivot));
    float length = vec3_length(arm), drop = -length;
    Vec3 level = vec3_normalized(vec3_flat(arm)), over = vec3_add_scaled(pivot, level, length);
    RayHit ground;
    if (terrain_hit(terrain, vec3_raised(over, length), vec3_raised(over, -2 * length), &ground))
        drop = clampf(ground.position.y + limb->half.x - pivot.y, -length, length);
    Vec3 wanted = vec3_raised(vec3_scale(level, sqrtf(length * length - drop * drop)), drop);
    state->rotation = quat_after(quat_between(arm, wanted), state->rotation);
    constraints_attach(ragdoll, index);
}

static void lay_down(Ragdoll *ragdoll, const Terrain *terrain, const RayHit *ground) {
    Vec3 up = ground->normal.y > 0.5f ? ground->normal : (Vec3){0, 1, 0};
    Quat turn = lying_turn(ragdoll, up);
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        ragdoll->states[i] = (BodyState){.rotation = quat_after(turn, ragdoll->states[i].rotation)};
    Vec3 center = vec3_add_scaled(ground->position, up, ragdoll->limbs.limbs[0].half.x);
    ragdoll->states[0].center = center;
    for (uint32_t i = 1; i < ragdoll->limbs.limb_count; i++) drape(ragdoll, terrain, i);
    constraints_mend(ragdoll, terrain, center);
}

bool slump_begin(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    Vec3 center = ragdoll->states[0].center;
    Vec3 bottom = {center.x, minf(world_level(world)->geometry.bounds.min.y, center.y) - 1,
                   center.z};
    Terrain terrain =
        terrain_within(world, bounds_grown(bounds_of(bottom, center), ragdoll->limbs.size));
    RayHit ground;
    if (!terrain_hit(&terrain, center, bottom, &ground)) return false;
    LimpPose falling = placement_pose(ragdoll);
    Vec3 from = ragdoll->origin;
    lay_down(ragdoll, &terrain, &ground);
    placement_follow_limbs(world, slot, &terrain);
    actor->previous = actor->pose;
    Vec3 moved = quat_rotate(quat_inverse(ragdoll->facing), vec3_sub(from, ragdoll->origin));
    falling.root = vec3_add_scaled(falling.root, moved, 1 / ragdoll->scale);
    ragdoll->before = falling;
    ragdoll->fade = ragdoll->fade_left = maxf(sqrtf(2 * ground.distance / GRAVITY), SHORTEST_SLUMP);
    return true;
}
