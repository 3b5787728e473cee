// One member of a crowd, and what becomes of it in a step.
#pragma once

#include "math/maths.h"

#include <stdint.h>

// Seen from above, a rectangle with rounded corners. A walker's rectangle is a point.
typedef struct {
    Vec3 position, velocity;
    float radius, height;
    float give; // its share of an overlap; 0 for what the crowd must not move
    uint32_t id;
    Vec3 wish;  // the velocity that it would have with nobody about
    bool solid; // if not, it neither has neighbours nor is one
    float half_x, half_z;
    Vec3 forward; // of the rectangle
    float acceleration;
    float clear_ahead; // it does not steer round what is further off, such as its own goal
    uint32_t ignored;  // nor round the agent with this id
    Vec3 goal;         // nor round one that stands in the way of this point
} CrowdAgent;

enum { CROWD_NEIGHBOURS = 6, CROWD_RANK_BITS = 17, CROWD_MOST_AGENTS = 1 << CROWD_RANK_BITS };

// What became of an agent in a step.
typedef struct {
    Vec3 velocity;
    Vec3 step;      // how far it moves this tick
    bool pressed;   // a neighbour is within CROWD_CONTACT, or may be by the end of the step
    bool contested; // one of them has no `give`, or is making for the same point
} CrowdOutcome;

#define CROWD_CONTACT 0.08f

static inline Vec3 crowd_offset(const CrowdAgent *agent, Vec3 center) {
    return vec3_flat(vec3_sub(center, agent->position));
}

float crowd_rectangle_gap(const CrowdAgent *agent, Vec3 offset, Vec3 *away);

// The distance between the edges of an agent and a circle, and the direction from the agent to it.
static inline float crowd_gap(const CrowdAgent *agent, Vec3 center, float radius, Vec3 *away) {
    Vec3 offset = crowd_offset(agent, center);
    if (agent->half_x > 0) return crowd_rectangle_gap(agent, offset, away) - agent->radius - radius;
    float distance = sqrtf(offset.x * offset.x + offset.z * offset.z);
    *away = vec3_scale(offset, distance > 1e-6f ? 1 / distance : 0);
    return distance - agent->radius - radius;
}
