#include "nav/crowd/steering.h"

// The change of velocity that takes `self` past `other`. Two who meet squarely both go right.
static Vec3 sidestep(const CrowdAgent *self, const CrowdAgent *other, float speed) {
    Vec3 away, closing = vec3_flat(vec3_sub(self->wish, other->velocity));
    float gap = crowd_gap(other, self->position, self->radius, &away);
    float approach = -vec3_dot(closing, away);
    if (approach <= 0.01f || gap > approach * HORIZON || gap > self->clear_ahead) return (Vec3){0};
    if (vec3_dot(self->wish, away) >= 0) return (Vec3){0}; // the one behind gives way
    if (vec3_is_zero(other->wish) && crowd_gap(other, self->goal, self->radius, &away) < 0)
        return (Vec3){0};
    Vec3 heading = vec3_normalized(closing), right = {-heading.z, 0, heading.x};
    float miss = vec3_dot(vec3_sub(self->position, other->position), right);
    float wide = self->radius + other->radius + 0.1f;
    if (other->half_x > 0) {
        float along = fabsf(vec3_dot(right, other->forward)),
              across = fabsf(vec3_dot(heading, other->forward));
        wide += other->half_z * along + other->half_x * across;
    }
    if (fabsf(miss) >= wide) return (Vec3){0};
    float urgency = 1 - maxf(gap, 0) / (approach * HORIZON);
    float strength = speed * urgency * minf(1, 2.5f * (1 - fabsf(miss) / wide));
    return vec3_scale(right, miss > -0.1f * wide ? strength : -strength);
}

// What keeps an agent off a neighbour: it may close on it at no more than `allowed`, which has a
// little to lean with.
typedef struct {
    Vec3 away;
    float allowed;
} Limit;

static Limit limit_for(const Crowd *crowd, const CrowdAgent *other, Vec3 away, float gap) {
    return (Limit){away, maxf(gap, 0) / crowd->dt + maxf(-vec3_dot(other->velocity, away), 0) +
                             (gap > LEAN_DEPTH ? LEAN_SPEED : 0)};
}

static float speed_bound(Vec3 velocity) {
    return fabsf(velocity.x) + fabsf(velocity.z);
}

void steering_choose(Crowd *crowd, uint32_t rank) {
    const CrowdAgent *self = agent_ranked(crowd, rank);
    Group *group = group_of(crowd, rank);
    uint32_t lane = rank % GROUP_SIZE, count = 0;
    float speed = vec3_length(self->wish), top_speed = maxf(speed, speed_bound(self->velocity));
    Limit limits[CROWD_NEIGHBOURS];
    Vec3 wanted = self->wish, away;
    bool pressed = false, contested = false;
    for (; count < CROWD_NEIGHBOURS && group->keys[count][lane] != NOBODY; count++) {
        const CrowdAgent *other = agent_ranked(crowd, key_rank(group->keys[count][lane]));
        if (other->id != self->ignored) wanted = vec3_add(wanted, sidestep(self, other, speed));
        float gap = crowd_gap(other, self->position, self->radius, &away);
        pressed |= gap < CROWD_CONTACT + (top_speed + speed_bound(other->velocity)) * crowd->dt;
        contested |=
            other->give == 0 ||
            (!self->ignored && vec3_flat_distance(other->goal, self->goal) <= self->radius);
        limits[count] = limit_for(crowd, other, away, gap);
    }
    Vec3 change = vec3_sub(vec3_limited(wanted, speed), self->velocity);
    Vec3 velocity = vec3_add(self->velocity, vec3_limited(change, self->acceleration * crowd->dt));
    while (count-- > 0) { // the nearest has the last word
        float excess = -vec3_dot(velocity, limits[count].away) - limits[count].allowed;
        velocity = vec3_add_scaled(velocity, limits[count].away, maxf(excess, 0));
    }
    if (self->give == 0) velocity = (Vec3){0};
    group->velocity_x[lane] = velocity.x;
    group->velocity_z[lane] = velocity.z;
    group->step_x[lane] = velocity.x * crowd->dt;
    group->step_z[lane] = velocity.z * crowd->dt;
    group->pressed[lane] = -pressed;
    group->contested[lane] = -contested;
}

void steering_separate(Crowd *crowd, uint32_t rank, const Prospect *prospects) {
    const CrowdAgent *self = agent_ranked(crowd, rank);
    Group *group = group_of(crowd, rank);
    uint32_t lane = rank % GROUP_SIZE;
    if (!group->pressed[lane]) return;
    Vec3 shove = {0}, away;
    for (int i = 0; i < CROWD_NEIGHBOURS && group->keys[i][lane] != NOBODY; i++) {
        uint32_t theirs = key_rank(group->keys[i][lane]);
        CrowdAgent other = *agent_ranked(crowd, theirs);
        other.position = (Vec3){prospects[theirs].x, 0, prospects[theirs].z};
        float gap =
            crowd_gap(&other, (Vec3){prospects[rank].x, 0, prospects[rank].z}, self->radius, &away);
        if (gap >= -1e-3f) continue;
        if (vec3_is_zero(away)) { // on one spot: each pair parts along a line of its own
            away = vec3_scale(yaw_forward((float)((self->id + other.id) * 137 % 360)),
                              rank < theirs ? 1 : -1);
        }
        shove = vec3_add_scaled(shove, away, -gap * self->give / (self->give + other.give));
    }
    float speed = vec3_length((Vec3){group->velocity_x[lane], 0, group->velocity_z[lane]});
    shove = vec3_limited(vec3_scale(shove, OVERSHOOT), (SHOVE_SPEED + speed) * crowd->dt);
    group->step_x[lane] += shove.x;
    group->step_z[lane] += shove.z;
}
