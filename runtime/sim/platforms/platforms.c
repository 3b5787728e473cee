#include "sim/platforms/platforms.h"

#include "math/angles.h"
#include "sim/actor/lists.h"
#include "sim/actor/riding.h"
#include "sim/movement/boarding.h"
#include "sim/movement/doors.h"
#include "sim/movement/goals.h"
#include "sim/platforms/carrying.h"
#include "sim/platforms/parents.h"

#define NEAR_ENOUGH 1e-4f // so that rounding costs no tick of its own
#define AT_HOME 1e-3f
enum { MOST_MOVES = 64, BLOCKED_TICKS = TICK_RATE / 2, STUCK_TICKS = 2 * TICK_RATE };

typedef struct {
    Vec3 position;
    float yaw;
    bool arrives;
} Stride;

void platforms_turn_to(World *world, uint32_t slot, float yaw, Vec3 pivot, float speed) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Swing *swing = &riding_for(world, slot)->swing;
    yaw = angle_wrap(yaw);
    swing->speed = speed;
    if (motion->intent == INTENT_TURN && swing->yaw == yaw && vec3_equal(swing->pivot, pivot) &&
        (motion->status != MOVE_ARRIVED || actor->yaw == yaw))
        return;
    Vec3 arm = vec3_sub(actor->pose.position, pivot);
    *swing = (Swing){yaw, speed, pivot, quat_rotate(quat_inverse(actor->pose.rotation), arm)};
    motion->intent = INTENT_TURN;
    motion->status = MOVE_MOVING;
    motion->progress_ticks = 0;
    motion->facing = false;
}

static float speed_of(const Actor *actor, const Motion *motion) {
    if (motion->intent != INTENT_TURN)
        return motion->speed < 0 ? actor->traits.speed : motion->speed;
    return motion->riding->swing.speed < 0 ? actor->traits.turn_speed : motion->riding->swing.speed;
}

static float turned_towards(float yaw, float wanted, float most) {
    float left = angle_wrap(wanted - yaw);
    return fabsf(left) <= most + NEAR_ENOUGH ? wanted : angle_wrap(yaw + copysignf(most, left));
}

static Stride swing_stride(const Actor *actor, const Swing *swing, float most) {
    float yaw = turned_towards(actor->yaw, swing->yaw, most);
    Vec3 position = vec3_add(swing->pivot, quat_rotate(turn_of(yaw), swing->arm));
    // A door shuts exactly where it was, so that the navmesh knows its outline again.
    if (yaw == swing->yaw && vec3_distance(position, actor->home) < AT_HOME) position = actor->home;
    return (Stride){position, yaw, yaw == swing->yaw};
}

static Stride next_stride(const Actor *actor, const Motion *motion, float seconds) {
    float most = speed_of(actor, motion) * seconds;
    Stride stride = {actor->pose.position, actor->yaw, false};
    if (motion->intent == INTENT_TURN && motion->status != MOVE_ARRIVED)
        return swing_stride(actor, &motion->riding->swing, most);
    if (motion->intent == INTENT_DIRECTION) {
        stride.position = vec3_add_scaled(stride.position, motion->direction, most);
    } else if (motion->intent == INTENT_GOAL &&
               (motion->status != MOVE_ARRIVED || motion->goal.actor.id)) {
        Vec3 offset = vec3_sub(motion->goal.point, stride.position);
        float left = vec3_length(offset) - maxf(motion->within, 0);
        stride.arrives = left <= most + NEAR_ENOUGH;
        stride.position =
            stride.arrives && motion->within <= 0
                ? motion->goal.point
                : vec3_add(stride.position, vec3_limited(offset, clampf(left, 0, most)));
    }
    Vec3 towards = vec3_flat(vec3_sub(motion->face.point, stride.position));
    if (motion->facing && vec3_length(towards) > 1e-3f)
        stride.yaw = turned_towards(actor->yaw, yaw_of(towards.x, towards.z),
                                    actor->traits.turn_speed * seconds);
    return stride;
}

// How far from the platform its own corners and those of its parts are.
static float reach_of(const World *world, uint32_t slot, Vec3 from) {
    const Shape *shape = grid_shape(world->grid, slot);
    float reach = vec3_flat_distance(shape->center, from) + vec3_length(vec3_flat(shape->half));
    const Riding *riding = motion_at(world, slot)->riding;
    for (uint32_t i = 0; riding && i < riding->children.count; i++)
        reach = maxf(reach, reach_of(world, riding->children.items[i], from));
    return reach;
}

static int moves_needed(const World *world, uint32_t slot, Stride whole) {
    const Actor *actor = actor_at(world, slot);
    float turn = radians(fabsf(angle_wrap(whole.yaw - actor->yaw)));
    float sweep = vec3_distance(whole.position, actor->pose.position) +
                  (turn > 0 ? turn * reach_of(world, slot, actor->pose.position) : 0);
    return (int)minf(ceilf(sweep / LONGEST_CARRY), MOST_MOVES);
}

static void note_blocked(World *world, uint32_t slot, ActorRef blocker) {
    Motion *motion = motion_at(world, slot);
    int ticks = motion->progress_ticks;
    if (ticks % BLOCKED_TICKS == 0)
        world_queue(
            world,
            (Event){.kind = EVENT_BLOCKED, .target = actor_ref(world, slot), .other = blocker});
    if (ticks >= STUCK_TICKS && motion->intent != INTENT_NONE) goals_set_status(motion, MOVE_STUCK);
    motion->progress_ticks = ticks < STUCK_TICKS + BLOCKED_TICKS ? ticks + 1 : STUCK_TICKS + 1;
}

// Gives whether it was moving, or trying to.
static bool advance(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (motion->intent == INTENT_GOAL) place_position(world, &motion->goal);
    if (motion->facing) place_position(world, &motion->face);
    Stride stride = next_stride(actor, motion, TICK_SECONDS);
    int moves = vec3_within(stride.position, WORLD_REACH) ? moves_needed(world, slot, stride) : 0;
    for (int i = 0; i < moves && (i == 0 || !stride.arrives); i++) {
        if (moves > 1) stride = next_stride(actor, motion, TICK_SECONDS / (float)moves);
        ActorRef blocker = carrying_move(world, slot, stride.position, stride.yaw);
        if (!blocker.id) continue;
        note_blocked(world, slot, blocker);
        return true;
    }
    motion->progress_ticks = 0;
    if (stride.arrives) {
        goals_set_status(motion, MOVE_ARRIVED);
    } else if (motion->status == MOVE_STUCK ||
               (motion->intent == INTENT_GOAL && motion->goal.actor.id)) {
        goals_set_status(motion, motion->intent == INTENT_NONE ? MOVE_IDLE : MOVE_MOVING);
    }
    return moves > 0;
}

static void step(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    MoveStatus before = motion->status;
    Vec3 from = actor->pose.position;
    motion->turning = advance(world, slot);
    if (motion->turning) parents_reseat(world, slot);
    if (!riding_parent(world, slot).id)
        actor->velocity = vec3_scale(vec3_sub(actor->pose.position, from), TICK_RATE);
    if (motion->status != before) goals_announce(world, slot);
    if (actor->traits.blocks_nav) doors_notice(world, slot);
}

static void gather_walkers(World *world, uint32_t slot) {
    if (riding_is_deck(world, slot)) boarding_gather(world, slot);
    const Riding *riding = motion_at(world, slot)->riding;
    for (uint32_t i = 0; riding && i < riding->children.count; i++) {
        if (!actor_at(world, riding->children.items[i])->traits.platform)
            gather_walkers(world, riding->children.items[i]);
    }
}

void platforms_step(World *world) {
    const IndexArray *platforms = &actor_lists_of(world)->platforms;
    for (uint32_t i = 0; i < platforms->count; i++) gather_walkers(world, platforms->items[i]);
    for (uint32_t i = 0; i < platforms->count; i++) {
        if (!actor_at(world, platforms->items[i])->held) step(world, platforms->items[i]);
    }
}
