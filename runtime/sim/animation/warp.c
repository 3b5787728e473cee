#include "sim/animation/warp.h"

#include "math/rotations.h"
#include "sim/actor/actor.h"

#define LITTLE_TRAVEL 0.1f // metres: a clip with less has no pace of its own to follow
#define STEADY 0.15f       // the share of the way that is covered at an even speed
#define TURN_HASTE 3.0f    // it turns this much sooner than it must, so as not to go sideways
// How much faster than it set out to it may go, in metres a second. Without a limit, one that has
// been held up would make up for it all in the last tick.
#define CATCHING_UP 15.0f

// The part of a warp that is still to come.
typedef struct {
    float ticks;             // at least 1, with this one
    float progress;          // the share of the whole way that belongs to this tick
    float share;             // and of what is left of it
    RootPlace own, own_left; // what the clip itself does in this tick, and until the end
} Window;

// From 0 to 1. It keeps the clip's own rhythm: a crouch, and then a spring.
static float progress_at(const Warp *warp, float seconds, Vec3 gone, Vec3 whole, float scale) {
    float time = clampf((seconds - warp->start) / (warp->by - warp->start), 0, 1);
    float own = vec3_length(whole) * scale < LITTLE_TRAVEL
                    ? ease(time)
                    : clampf(vec3_dot(gone, whole) / vec3_dot(whole, whole), 0, 1);
    return STEADY * time + (1 - STEADY) * own;
}

static Window find_window(const Actor *actor, float from, float to) {
    const RootMotion *root = actor->animator->root_motion;
    const Warp *warp = &root->warp;
    const float times[] = {warp->start, from, minf(to, warp->by), warp->by};
    RootPlace at[COUNT_OF(times)];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        at[i] = root_path_at(&root->now, actor->traits.model, actor->animator->layers[0].now.clip,
                             times[i]);
    }
    Vec3 origin = at[0].position, whole = vec3_sub(at[3].position, origin);
    float scale = actor->traits.scale;
    float before = progress_at(warp, from, vec3_sub(at[1].position, origin), whole, scale),
          after = progress_at(warp, to, vec3_sub(at[2].position, origin), whole, scale);
    Window window = {.ticks = maxf(ceilf((warp->by - from - 1e-4f) / maxf(to - from, 1e-9f)), 1),
                     .progress = maxf(after - before, 0),
                     .own = root_move_between(at[1], at[2]),
                     .own_left = root_move_between(at[1], at[3])};
    window.share = window.ticks == 1 ? 1 : minf(window.progress / maxf(1 - before, 1e-6f), 1);
    return window;
}

// From the actor to where its target will be at the end of this tick.
static Vec3 offset_to_target(const World *world, const Actor *actor, Warp *warp) {
    Vec3 offset = vec3_sub(place_position(world, &warp->to), actor->pose.position);
    const Actor *target = actor_find(world, warp->to.actor);
    if (target && target != actor) offset = vec3_add_scaled(offset, target->velocity, TICK_SECONDS);
    return actor->traits.movement == MOVEMENT_FLY ? offset : vec3_flat(offset);
}

// Its share of what is left, or more if the rest could not be done in time under the cap.
static float portion(float left, float share, float most, float ticks) {
    return minf(maxf(left * share, left - most * (ticks - 1)), most);
}

RootPlace warp_move(const World *world, const Actor *actor, float from, float to) {
    Warp *warp = &actor->animator->root_motion->warp;
    warp->start = minf(warp->start, from); // a loop has come round
    Window window = find_window(actor, from, to);
    Vec3 offset = offset_to_target(world, actor, warp);

    bool aside = vec3_length(vec3_flat(offset)) > 1e-3f;
    float error = aside ? angle_wrap(vec3_yaw(offset) - actor->yaw - window.own_left.yaw) : 0;
    float most_turn = warp->max_turn * TICK_SECONDS;
    float turn = portion(fabsf(error), minf(TURN_HASTE / window.ticks, 1), most_turn, window.ticks);

    // One that cannot turn far enough goes the way that it will face, and misses.
    float missed = copysignf(maxf(fabsf(error) - most_turn * window.ticks, 0), error);
    Vec3 way = quat_rotate(quat_from_yaw(-missed), vec3_normalized(offset));
    float own = vec3_length(window.own_left.position) * actor->traits.scale;
    float left = maxf(vec3_dot(offset, way) - warp->within,
                      clampf(vec3_length(offset) - warp->within, 0, own));
    if (from == warp->start) warp->distance = minf(left, WORLD_REACH);
    float most = warp->max_speed * TICK_SECONDS;
    float step = minf(portion(left, window.share, most, window.ticks),
                      warp->distance * window.progress + CATCHING_UP * TICK_SECONDS);
    return (RootPlace){vec3_scale(way, step), angle_wrap(window.own.yaw) + copysignf(turn, error)};
}
