#include "sim/movement/contacts.h"

#include "sim/actor/actor.h"
#include "sim/bodies/bodies.h"
#include "sim/movement/goals.h"
#include "sim/movement/queues.h"

enum { JAM_TICKS = 45, YIELD_TICKS = 40 };

static void shove(World *world, uint32_t slot, uint32_t prop, Vec3 towards, Vec3 wish) {
    float mass = actor_at(world, slot)->traits.mass, other = actor_at(world, prop)->traits.mass;
    float gain = vec3_dot(wish, towards) * mass / (mass + other) -
                 vec3_dot(actor_at(world, prop)->velocity, towards);
    if (gain > 0 && other <= mass) bodies_push(world, prop, vec3_scale(towards, gain), (Vec3){0});
}

static bool is_level_with(const CrowdAgent *agent, Vec3 point) {
    float above = point.y - agent->position.y;
    return above > -agent->height / 2 && above < agent->height + 0.1f;
}

// A goal that is only close behind a prop, such as a door, is not taken by it.
static bool covers_goal(const CrowdAgent *agent, const CrowdAgent *other) {
    Vec3 to_goal, to_agent;
    float gap = crowd_gap(other, agent->goal, 0, &to_goal);
    crowd_gap(other, agent->position, 0, &to_agent);
    return gap < agent->radius && is_level_with(other, agent->goal) &&
           (gap <= 0 || other->half_x == 0 || vec3_dot(to_goal, to_agent) > 0);
}

// Whether the other has taken the goal: it cannot be moved off it, or it is one of those who have
// arrived there, or the two are jostling over it.
static bool holds_goal(const World *world, const CrowdAgent *agent, const CrowdAgent *other,
                       uint32_t other_slot) {
    const Motion *theirs = motion_at(world, other_slot);
    if (other->give == 0) return vec3_length(other->velocity) < 0.1f && covers_goal(agent, other);
    if (theirs->intent != INTENT_GOAL || theirs->goal.actor.id ||
        vec3_distance(theirs->goal.point, agent->goal) >= agent->radius)
        return false;
    return theirs->status == MOVE_ARRIVED ||
           (vec3_flat_distance(agent->position, agent->goal) < agent->radius + other->radius &&
            is_level_with(agent, agent->goal));
}

// Of two who are jammed face to face, the one heading further along a fixed compass line goes
// first. So a whole queue agrees, and those behind one who gives way do so too.
static bool must_give_way(const World *world, const Motion *mine, const CrowdAgent *agent,
                          const CrowdAgent *other, uint32_t other_slot) {
    const Motion *theirs = motion_at(world, other_slot);
    if (other->give == 0 || theirs->intent != INTENT_GOAL || theirs->status == MOVE_ARRIVED)
        return false;
    bool queueing = queues_lift_ahead(mine); // those who get off a lift go before those who get on
    if (queueing != (queues_lift_ahead(theirs) != 0) && vec3_dot(agent->wish, other->wish) < 0)
        return queueing;
    Vec3 my_way = vec3_normalized(vec3_sub(agent->goal, agent->position)),
         their_way = vec3_normalized(vec3_sub(other->goal, other->position));
    if (theirs->yield_ticks)
        return theirs->yield_ticks > YIELD_TICKS / 2 && vec3_dot(my_way, their_way) > 0;
    Vec3 compass = {0.8f, 0, 0.6f};
    return vec3_dot(agent->wish, other->wish) < 0 && vec3_dot(my_way, their_way) < 0.5f &&
           vec3_dot(my_way, compass) < vec3_dot(their_way, compass);
}

bool contacts_matter(const World *world, uint32_t index) {
    const Crowd *crowd = &world->resources->crowd;
    const CrowdOutcome *outcome = crowd_outcome(crowd, index);
    if (!outcome->pressed || vec3_is_zero(crowd->agents.items[index].wish)) return false;
    const Motion *motion = motion_at(world, world->order.items[index]);
    return outcome->contested || motion->progress_ticks > JAM_TICKS;
}

void contacts_settle(World *world, uint32_t index) {
    const Crowd *crowd = &world->resources->crowd;
    const CrowdAgent *agent = &crowd->agents.items[index];
    const uint32_t *slots = world->order.items;
    Motion *motion = motion_at(world, slots[index]);
    uint32_t neighbours[CROWD_NEIGHBOURS];
    for (int i = 0, count = crowd_neighbours(crowd, index, neighbours); i < count; i++) {
        uint32_t other = neighbours[i];
        Vec3 away;
        if (crowd_gap(&crowd->agents.items[other], agent->position, agent->radius, &away) >
            CROWD_CONTACT)
            return;
        if (motion->intent == INTENT_GOAL && !motion->goal.actor.id && motion->reaches &&
            holds_goal(world, agent, &crowd->agents.items[other], slots[other])) {
            if (motion->status == MOVE_ARRIVED || queues_must_go_on(world, slots[index])) continue;
            goals_set_status(motion, MOVE_ARRIVED);
            goals_announce(world, slots[index]);
        } else if (actor_at(world, slots[other])->traits.movement == MOVEMENT_BODY) {
            shove(world, slots[index], slots[other], vec3_scale(away, -1), agent->wish);
        } else if (motion->intent == INTENT_GOAL && motion->progress_ticks > JAM_TICKS &&
                   vec3_dot(agent->wish, away) < 0 &&
                   must_give_way(world, motion, agent, &crowd->agents.items[other], slots[other])) {
            motion->yield_ticks = YIELD_TICKS;
            motion->progress_ticks = JAM_TICKS; // waiting one's turn is not being stuck
        }
    }
}
