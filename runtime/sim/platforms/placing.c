#include "sim/platforms/placing.h"

#include "math/angles.h"
#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/ragdoll_pose.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/waking.h"
#include "sim/movement/doors.h"

Vec3 shift_at(Shift shift, Vec3 point) {
    Vec3 move = vec3_sub(shift.to, shift.from), arm = vec3_sub(point, shift.from);
    if (shift.turn == 0) return move;
    return vec3_add(move, vec3_sub(quat_rotate(turn_of(angle_wrap(shift.turn)), arm), arm));
}

// A blend keeps the length at 1, however many turns there are.
static Quat turned(Quat turn, Quat rotation) {
    return quat_blend(quat_after(turn, rotation), rotation, 0);
}

void placing_put(World *world, uint32_t slot, Vec3 position, float yaw) {
    Actor *actor = actor_at(world, slot);
    Quat before = actor->pose.rotation;
    float turn = angle_wrap(yaw - actor->yaw);
    actor->pose.position = position;
    if (turn != 0) actor_set_yaw(actor, yaw);
    if (turn != 0 && actor->traits.movement == MOVEMENT_BODY && !actor->held)
        actor->pose.rotation = turned(turn_of(turn), before);
    // A door that is on the move is not in the navmesh, so this step changes nothing there.
    bool stale = world->doors_stale;
    actor_moved(world, slot);
    world->doors_stale = stale;
}

static void carry_limbs(const Actor *actor, Ragdoll *ragdoll) {
    Quat turn = quat_after(actor->pose.rotation, quat_inverse(ragdoll->facing));
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        BodyState *state = &ragdoll->states[i];
        Vec3 offset = quat_rotate(turn, vec3_sub(state->center, ragdoll->origin));
        state->center = vec3_add(actor->pose.position, offset);
        state->rotation = turned(turn, state->rotation);
    }
    ragdoll->origin = actor->pose.position;
    ragdoll->facing = actor->pose.rotation;
}

void placing_commit(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (actor_is_limp(actor)) carry_limbs(actor, ragdoll_of(actor));
    bodies_carried(world, slot);
    if (!actor->traits.blocks_nav) return;
    if (actor->traits.movement == MOVEMENT_BODY) waking_disturb(world, slot);
    motion_at(world, slot)->turning = true;
    doors_notice(world, slot);
}
