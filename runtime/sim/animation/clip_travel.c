#include "sim/animation/clip_travel.h"

#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/animator.h"
#include "sim/animation/footing.h"
#include "sim/animation/warp.h"
#include "sim/state/posing.h"

enum { MOST_LOOPS = 16 }; // in one tick
#define LONG_STEP 0.25f

static RootPlace move_between(const Actor *actor, float from, float to) {
    const RootPath *path = &actor->animator->root_motion->now;
    const Clip *clip = actor->animator->layers[0].now.clip;
    RootPlace move = root_move_between(root_path_at(path, actor->traits.model, clip, from),
                                       root_path_at(path, actor->traits.model, clip, to));
    move.position = vec3_scale(move.position, actor->traits.scale);
    return move;
}

// In the actor's space.
static RootPlace own_move(const Actor *actor, float from, float to) {
    const Playing *now = &actor->animator->layers[0].now;
    float length = now->clip->seconds;
    RootPlace move = move_between(actor, from, to);
    for (int i = 1; now->loop && i <= MOST_LOOPS && to > (float)i * length; i++)
        move = root_move_then(move, move_between(actor, 0, to - (float)i * length));
    return move;
}

typedef struct {
    const World *world;
    uint32_t slot;
} Mover;

static bool is_in_the_way(const void *context, uint32_t slot) {
    const Mover *mover = context;
    const Traits *traits = &actor_at(mover->world, slot)->traits;
    return slot != mover->slot && traits->solid && traits->movement != MOVEMENT_BODY &&
           !actor_at(mover->world, slot)->held;
}

// The crowd looks no further ahead than a running step, and a lunge may be far faster.
static Vec3 stop_at_actors(const World *world, uint32_t slot, Vec3 step) {
    const Actor *actor = actor_at(world, slot);
    if (!actor->traits.solid || vec3_length(step) < LONG_STEP) return step;
    Shape shape = actor_shape(actor);
    Ray ray = {shape.center, vec3_add(shape.center, step),
               0.98f * minf(shape.half.x, shape.half.y)};
    RayHit hit;
    uint32_t other;
    if (!grid_first_hit(world->grid, ray, is_in_the_way, &(Mover){world, slot}, &hit, &other))
        return step;
    bool parting =
        hit.distance == 0 &&
        vec3_dot(step, vec3_sub(actor_at(world, other)->pose.position, actor->pose.position)) <= 0;
    return parting ? step : vec3_limited(step, maxf(hit.distance, LONG_STEP / 5));
}

static bool has_ground(const World *world, const Actor *actor, Vec3 offset) {
    const Level *level = world_level(world);
    float slack = level->limits.climb + level->gradient * vec3_length(offset);
    Vec3 feet = vec3_add(actor->pose.position, offset);
    return footing_find(world, actor, (Ray){vec3_raised(feet, slack), vec3_raised(feet, -slack), 0},
                        &(RayHit){0});
}

// A walker's navmesh keeps it from an edge, but a character has none. It does cross a crack.
static Vec3 stop_at_edges(const World *world, const Actor *actor, Vec3 step) {
    Vec3 way = vec3_normalized(step);
    for (float gone = 0, length = vec3_length(step); gone < length;) {
        float next = minf(gone + LONG_STEP, length);
        if (!has_ground(world, actor, vec3_scale(way, next)) &&
            !has_ground(world, actor, vec3_scale(way, next + actor->traits.radius)))
            return vec3_scale(way, gone);
        gone = next;
    }
    return step;
}

// In the world.
static RootPlace plan_move(const World *world, const Actor *actor, RootMotion *root) {
    const Playing *now = &actor->animator->layers[0].now;
    if (playing_finished(now) || now->clip->seconds <= 0 || now->speed == 0) return (RootPlace){0};
    float from = (float)now->seconds, to = (float)(now->seconds + (double)now->speed / TICK_RATE);
    if (root->warped && from < root->warp.by - 1e-4f) return warp_move(world, actor, from, to);
    RootPlace move = own_move(actor, from, to);
    return (RootPlace){quat_rotate(actor->pose.rotation, move.position), angle_wrap(move.yaw)};
}

Vec3 clip_travel_plan(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    RootMotion *root = actor->animator->root_motion;
    RootPlace move = plan_move(world, actor, root);
    root->turn = move.yaw;
    Vec3 step = vec3_limited(move.position, FASTEST_ACTOR * TICK_SECONDS);
    if (actor->traits.movement == MOVEMENT_CHARACTER && actor->grounded)
        step = stop_at_edges(world, actor, step);
    if (actor->grounded || actor->traits.movement == MOVEMENT_FLY) {
        float braking = actor->traits.acceleration * TICK_SECONDS;
        root->push = vec3_sub(root->push, vec3_limited(root->push, braking));
    }
    step = stop_at_actors(world, slot, vec3_add_scaled(step, root->push, TICK_SECONDS));
    return vec3_limited(vec3_scale(step, TICK_RATE), FASTEST_ACTOR);
}

bool clip_travel_turn(const Actor *actor, float *turn) {
    const RootMotion *root = actor->animator->root_motion;
    *turn = root->turn;
    return root->warped || root->now.end.yaw != 0;
}
