#include "sim/animation/gaze.h"

#include "base/hash.h"
#include "math/angles.h"
#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/animator.h"

// Degrees from the way that the actor faces.
#define WIDEST_YAW 85.0f
#define STEEPEST_PITCH 60.0f
#define BEHIND 150.0f // from here on, it keeps to the shoulder that it is looking over
// From one update to the next.
#define CLOSING 0.8f
#define LARGEST_TURN 36.0f
#define FADING 0.34f
#define NEAREST 0.4f // of the head's height: what is nearer is taken to be that far off

Gaze *gaze_for(World *world, uint32_t slot) {
    Animator *animator = animator_for(world, slot);
    if (!animator->gaze) {
        animator->gaze = arena_alloc(world->arena, sizeof *animator->gaze);
        animator->gaze->head = head_find(actor_at(world, slot)->traits.model);
    }
    return animator->gaze;
}

bool gaze_look_at(World *world, uint32_t slot, const Place *place) {
    const Actor *actor = actor_at(world, slot);
    if (!place) {
        if (actor->animator && actor->animator->gaze_ticks) actor->animator->gaze->wanted = false;
        return true;
    }
    if (!actor->traits.model) return false;
    Gaze *gaze = gaze_for(world, slot);
    if (gaze->head.node == NO_NODE) return false;
    const Actor *other = actor_find(world, place->actor);
    if (other && gaze->wanted && gaze->target.actor.id == other->id) return true;
    gaze->target = (Place){place->actor, other ? actor_eye(other) : place->point};
    gaze->wanted = true;
    if (!actor->animator->gaze_ticks) actor->animator->gaze_ticks = 1;
    return true;
}

// From the way that the actor faces, as far as a head goes.
static float yaw_in_reach(const GazeAim *aim, float facing) {
    return clampf(angle_wrap(aim->yaw - facing), -WIDEST_YAW, WIDEST_YAW);
}

static float close_in(float from, float to) {
    return from + clampf(CLOSING * (to - from), -LARGEST_TURN, LARGEST_TURN);
}

static GazeAim next_aim(const Actor *actor, const Gaze *gaze) {
    Vec3 head =
        vec3_scale(actor->traits.model->nodes.items[gaze->head.node].position, actor->traits.scale);
    Vec3 look = vec3_sub(gaze->target.point, actor_point(actor, head));
    float level = vec3_length(vec3_flat(look)), was = yaw_in_reach(&gaze->from, actor->yaw);
    float yaw = level > 1e-4f ? angle_wrap(yaw_of(look.x, look.z) - actor->yaw) : 0;
    float pitch = vec3_is_zero(look) ? 0 : yaw_of(look.y, level);
    bool fresh = gaze->from.weight == 0;
    if (!fresh && fabsf(yaw) > BEHIND && fabsf(was) > WIDEST_YAW / 2) yaw = copysignf(yaw, was);
    yaw = clampf(yaw, -WIDEST_YAW, WIDEST_YAW);
    pitch = clampf(pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    return (GazeAim){angle_wrap(actor->yaw + (fresh ? yaw : close_in(was, yaw))),
                     fresh ? pitch : close_in(gaze->from.pitch, pitch),
                     clampf(vec3_length(look), NEAREST * fabsf(head.y), WORLD_REACH),
                     minf(gaze->from.weight + FADING, 1)};
}

void gaze_update(const World *world, const Actor *actor) {
    Gaze *gaze = actor->animator->gaze;
    gaze->from = gaze->to;
    gaze->wanted = gaze->wanted && actor->alive && gaze->head.node != NO_NODE;
    if (gaze->wanted) {
        const Actor *other = actor_find(world, gaze->target.actor);
        if (other) gaze->target.point = actor_eye(other);
        gaze->to = next_aim(actor, gaze);
        if (gaze->from.weight == 0)
            gaze->from = (GazeAim){gaze->to.yaw, gaze->to.pitch, gaze->to.distance, 0};
    } else if (gaze->from.weight > 0) {
        gaze->to.weight = maxf(gaze->from.weight - FADING, 0);
    } else {
        *gaze = (Gaze){.head = gaze->head};
        return;
    }
    actor->animator->gaze_ticks = GAZE_PERIOD;
}

void gaze_apply(const Actor *actor, float ago, Affine *pose) {
    const Gaze *gaze = actor->animator->gaze;
    const Model *model = actor->traits.model;
    float ticks = (float)(GAZE_PERIOD + 1 - actor->animator->gaze_ticks) - ago * TICK_RATE;
    float t = clampf(ticks / GAZE_PERIOD, 0, 1);
    float weight = ease(lerpf(gaze->from.weight, gaze->to.weight, t));
    if (weight == 0 || gaze->head.node == NO_NODE) return;
    float facing = vec3_yaw(quat_rotate(actor_pose_ago(actor, ago).rotation, vec3_of(0, 0, 1)));
    float yaw = lerpf(yaw_in_reach(&gaze->from, facing), yaw_in_reach(&gaze->to, facing), t);
    float pitch = radians(lerpf(gaze->from.pitch, gaze->to.pitch, t));
    Vec3 look = vec3_raised(vec3_scale(yaw_forward(yaw), cosf(pitch)), sinf(pitch));
    float distance = lerpf(gaze->from.distance, gaze->to.distance, t) / actor->traits.scale;
    Vec3 target = vec3_add_scaled(model->nodes.items[gaze->head.node].position, look, distance);
    head_turn(&gaze->head, model, pose, target, weight);
}

uint64_t gaze_hash(uint64_t hash, const Gaze *gaze) {
    hash = hash_u64(hash_value(hash, gaze->target.point), gaze->target.actor.id);
    return hash_u64(hash_value(hash_value(hash, gaze->from), gaze->to), gaze->wanted);
}
