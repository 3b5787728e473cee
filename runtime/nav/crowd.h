// Keeps walkers out of each other's way. It knows nothing of the navmesh: the caller slides each
// result along the surface, so no push can take a walker off it.
#pragma once

#include "base/array.h"
#include "base/maths.h"

// Seen from above, a rectangle with rounded corners. A walker's rectangle is a point.
typedef struct {
    Vec3 position, velocity;
    Vec3 wish; // the velocity that it would have with nobody about
    float radius, height;
    float half_x, half_z;
    Vec3 forward; // of the rectangle
    float acceleration;
    float give;        // its share of an overlap; 0 for what the crowd must not move
    float clear_ahead; // it does not steer round what is further off, such as its own goal
    uint32_t ignored;  // nor round the agent with this id
    uint32_t id;
    Vec3 goal; // nor round one that stands in the way of this point
    Vec3 step; // the result, with `velocity`: how far it moves this tick
} CrowdAgent;

enum { CROWD_NEIGHBOURS = 6 };

typedef struct {
    uint32_t count;
    uint32_t agents[CROWD_NEIGHBOURS];
} Neighbours;

// Holds nothing from one step to the next but memory. A zeroed crowd is empty.
typedef struct {
    ARRAY(CrowdAgent) agents; // filled by the caller
    ARRAY(Neighbours) neighbours;
    ARRAY(Vec3) changes;
    IndexArray bucket_ends, sorted;
} Crowd;

// Each agent's result depends only on the others' state before the step.
void crowd_step(Crowd *crowd, float dt);
void crowd_free(Crowd *crowd);

// The distance between the edges of an agent and a circle, and the direction from the agent to it.
float crowd_gap(const CrowdAgent *agent, Vec3 center, float radius, Vec3 *away);
