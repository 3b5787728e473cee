// A group's work, written once and compiled for each width of lanes. neighbours.c and steering.c
// do the same for one agent, and are easier to read.
#pragma once

#include "math/lanes.h"
#include "nav/crowd/groups.h"

#define INLINE static inline __attribute__((always_inline))

enum { MOST_RUNS = 6 }; // three rows, which may wrap

typedef struct {
    Lanes x, z, radius, bottom, top, notice;
    LaneMask rank;
    Lanes keys[CROWD_NEIGHBOURS];
} Seekers;

INLINE void offer_rank(const Crowd *crowd, Seekers *self, Lanes notice, uint32_t rank) {
    Lanes dx = self->x - crowd->xs.items[rank], dz = self->z - crowd->zs.items[rank];
    Lanes gap = lanes_sqrt(dx * dx + dz * dz) - crowd->radii.items[rank] - self->radius;
    LaneMask counts = (gap < notice) & (crowd->bottoms.items[rank] < self->top) &
                      (self->bottom < crowd->tops.items[rank]) & (self->rank != (int32_t)rank);
    Lanes steps = (lanes_max(gap, lanes_all(KEY_LEAST_GAP)) + KEY_DEPTH) * KEY_STEPS_PER_METRE;
    LaneMask level = __builtin_convertvector(lanes_where(counts, steps), LaneMask);
    Lanes key = (Lanes)(level << CROWD_RANK_BITS | (int32_t)rank);
    key = lanes_choose(counts, key, lanes_all(INFINITY));
#pragma GCC unroll 6
    for (int i = 0; i < CROWD_NEIGHBOURS; i++) {
        Lanes kept = self->keys[i];
        self->keys[i] = lanes_min(key, kept);
        key = lanes_max(key, kept);
    }
}

// Whether any of them is near enough to be worth offering it. `reach` is squared.
INLINE bool is_in_reach(const Crowd *crowd, const Seekers *self, Lanes reach, uint32_t rank) {
    Lanes dx = self->x - crowd->xs.items[rank], dz = self->z - crowd->zs.items[rank];
    return lanes_bits((dx * dx + dz * dz < reach) & ~(self->rank == (int32_t)rank)) != 0;
}

// The ranks from `from` to `to` share a row of bins, so all their neighbours lie in three rows.
// Under half of those are in anybody's reach, and they are sifted first, without a branch.
INLINE void search_rows(const Crowd *crowd, Seekers *self, const uint32_t *bins, uint32_t from,
                        uint32_t to) {
    LaneMask taking = (self->rank >= (int32_t)from) & (self->rank < (int32_t)to);
    Lanes notice = lanes_choose(taking, self->notice, lanes_all(-INFINITY));
    if (!lanes_bits(notice > 0)) return;
    Lanes reach = lanes_where(notice > 0, notice + self->radius + (crowd->small + BIN_MARGIN));
    BinPatch patch = bins_round(&crowd->bins, bins[from % GROUP_SIZE], bins[(to - 1) % GROUP_SIZE]);
    uint32_t near[MOST_RUNS * LONGEST_RUN + 1], count = 0;
    for (uint32_t i = 0, runs = bins_run_count(&crowd->bins, patch); i < runs; i++) {
        BinRun run = bins_run(&crowd->bins, patch, i);
        uint32_t stride = 1 + (run.to - run.from) / LONGEST_RUN;
        for (uint32_t rank = run.from + (stride > 1 ? from / GROUP_SIZE % stride : 0);
             rank < run.to; rank += stride) {
            near[count] = rank;
            count += is_in_reach(crowd, self, reach * reach, rank);
        }
    }
    for (uint32_t i = 0; i < count; i++) offer_rank(crowd, self, notice, near[i]);
}

static void search(Crowd *crowd, uint32_t first) {
    uint32_t bins[GROUP_SIZE], end = first;
    for (; end < first + GROUP_SIZE && end < crowd->agents.count; end++)
        bins[end - first] = crowd->bins.entries.items[crowd->bins.items.items[end]].bin;
    for (uint32_t at = first; at < first + GROUP_SIZE; at += LANES) {
        Seekers self = {
            lanes_load(crowd->xs.items + at),      lanes_load(crowd->zs.items + at),
            lanes_load(crowd->radii.items + at),   lanes_load(crowd->bottoms.items + at),
            lanes_load(crowd->tops.items + at),    lanes_load(crowd->notices.items + at),
            .rank = lanes_numbered() + (int32_t)at};
#pragma GCC unroll 6
        for (int i = 0; i < CROWD_NEIGHBOURS; i++) self.keys[i] = lanes_all(INFINITY);
        for (uint32_t from = first, to; from < end; from = to) {
            for (to = end; (bins[to - 1 - first] ^ bins[from - first]) >= crowd->bins.side;) to--;
            search_rows(crowd, &self, bins, from, to);
        }
#pragma GCC unroll 6
        for (int i = 0; i < CROWD_NEIGHBOURS; i++)
            lanes_store(&group_of(crowd, at)->keys[i][at - first], self.keys[i]);
    }
}

typedef struct {
    Lanes x, z;
} Pairs;

INLINE Lanes dot(Pairs a, Pairs b) {
    return a.x * b.x + a.z * b.z;
}

INLINE Pairs minus(Pairs a, Pairs b) {
    return (Pairs){a.x - b.x, a.z - b.z};
}

INLINE Pairs plus(Pairs a, Pairs b) {
    return (Pairs){a.x + b.x, a.z + b.z};
}

INLINE Pairs times(Pairs a, Lanes scale) {
    return (Pairs){a.x * scale, a.z * scale};
}

INLINE Pairs only(LaneMask mask, Pairs a) {
    return (Pairs){lanes_where(mask, a.x), lanes_where(mask, a.z)};
}

INLINE Lanes positive(Lanes lanes) {
    return lanes_max(lanes, lanes_all(0));
}

INLINE Pairs capped(Pairs v, Lanes most) {
    Lanes length = lanes_max(lanes_sqrt(dot(v, v)), lanes_all(1e-20f));
    return times(v, lanes_min(most / length, lanes_all(1)));
}

typedef struct {
    Pairs position, velocity, goal, wish;
    Lanes radius, give, acceleration, clear_ahead;
    LaneMask id, ignored;
} Members;

INLINE Members gather_members(const float *const places[LANES]) {
    LaneQuads a = lanes_gather(places, 0), b = lanes_gather(places, 4), c = lanes_gather(places, 8),
              d = lanes_gather(places, 12);
    return (Members){{a.first, a.second},
                     {a.third, a.fourth},
                     {b.third, b.fourth},
                     {c.first, c.second},
                     b.first,
                     b.second,
                     c.third,
                     d.first,
                     (LaneMask)c.fourth,
                     (LaneMask)d.second};
}

// What keeps an agent off a neighbour: it may close on it at no more than `allowed`.
typedef struct {
    Pairs away;
    Lanes allowed;
} Limit;

typedef struct {
    Members self;
    Lanes speed, top_speed;
    Pairs swerve;
    LaneMask pressed, contested;
} Steerers;

INLINE Pairs sidestep(const Steerers *us, const Members *other, Pairs away, Lanes gap) {
    const Members *self = &us->self;
    Pairs apart = minus(self->position, other->position), past = minus(self->goal, other->position);
    Pairs closing = minus(self->wish, other->velocity);
    Lanes approach = -dot(closing, away), both = other->radius + self->radius;
    LaneMask ahead = (other->id != self->ignored) & (approach > 0.01f) &
                     (gap <= approach * HORIZON) & (gap <= self->clear_ahead) &
                     (dot(self->wish, apart) < 0);
    if (!lanes_bits(ahead)) return (Pairs){0};
    LaneMask on_goal =
        (other->wish.x == 0) & (other->wish.z == 0) & (dot(past, past) < both * both);
    Pairs right = times((Pairs){-closing.z, closing.x}, 1 / lanes_sqrt(dot(closing, closing)));
    Lanes miss = dot(apart, right), wide = both + 0.1f;
    Lanes urgency = 1 - positive(gap) / (approach * HORIZON);
    Lanes strength =
        us->speed * urgency * lanes_min(lanes_all(1), 2.5f * (1 - lanes_abs(miss) / wide));
    strength = lanes_choose(miss > -0.1f * wide, strength, -strength);
    return only(ahead & ~on_goal & (lanes_abs(miss) < wide), times(right, strength));
}

INLINE Limit heed(const Crowd *crowd, Steerers *us, const uint32_t *keys, LaneMask real) {
    const float *places[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) places[i] = &crowd->members.items[key_rank(keys[i])].x;
    const Members other = gather_members(places), *self = &us->self;
    Pairs apart = minus(self->position, other.position), goals = minus(other.goal, self->goal);
    Lanes distance = lanes_sqrt(dot(apart, apart)), gap = distance - other.radius - self->radius;
    Pairs away = times(apart, lanes_where(real & (distance > 1e-6f), 1 / distance));
    Lanes closing = us->top_speed + lanes_abs(other.velocity.x) + lanes_abs(other.velocity.z);
    LaneMask rivals = (self->ignored == 0) & (dot(goals, goals) <= self->radius * self->radius);
    us->pressed |= real & (gap < CROWD_CONTACT + closing * crowd->dt);
    us->contested |= real & ((other.give == 0) | rivals);
    us->swerve = plus(us->swerve, sidestep(us, &other, away, gap));
    return (Limit){away, positive(gap) * (1 / crowd->dt) + positive(-dot(other.velocity, away)) +
                             lanes_where(gap > LEAN_DEPTH, lanes_all(LEAN_SPEED))};
}

INLINE void steer_lanes(Crowd *crowd, uint32_t at) {
    Group *group = group_of(crowd, at);
    uint32_t lane = at % GROUP_SIZE;
    const float *places[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) places[i] = &crowd->members.items[at + i].x;
    Steerers us = {.self = gather_members(places)};
    const Members *self = &us.self;
    us.speed = lanes_sqrt(dot(self->wish, self->wish));
    us.top_speed = lanes_max(us.speed, lanes_abs(self->velocity.x) + lanes_abs(self->velocity.z));
    Limit limits[CROWD_NEIGHBOURS];
    int count = 0;
    for (; count < CROWD_NEIGHBOURS; count++) {
        LaneMask real = lanes_load(&group->keys[count][lane]) < INFINITY;
        if (!lanes_bits(real)) break;
        limits[count] = heed(crowd, &us, &group->keys[count][lane], real);
    }
    Pairs change = minus(capped(plus(self->wish, us.swerve), us.speed), self->velocity);
    Pairs velocity = plus(self->velocity, capped(change, self->acceleration * crowd->dt));
    while (count-- > 0) { // the nearest has the last word
        Lanes excess = positive(-dot(velocity, limits[count].away) - limits[count].allowed);
        velocity = plus(velocity, times(limits[count].away, excess));
    }
    // Adding 0 turns -0 into 0, so no sign depends on how many neighbours the other lanes have.
    velocity = only(self->give > 0, plus(velocity, (Pairs){0}));
    lanes_store(group->velocity_x + lane, velocity.x);
    lanes_store(group->velocity_z + lane, velocity.z);
    lanes_store(group->step_x + lane, velocity.x * crowd->dt);
    lanes_store(group->step_z + lane, velocity.z * crowd->dt);
    lanes_store(group->pressed + lane, (Lanes)us.pressed);
    lanes_store(group->contested + lane, (Lanes)us.contested);
}

static void steer(Crowd *crowd, uint32_t first) {
    for (uint32_t at = first; at < first + GROUP_SIZE; at += LANES) steer_lanes(crowd, at);
}

INLINE unsigned separate_lanes(Crowd *crowd, uint32_t at, const Prospect *prospects) {
    Group *group = group_of(crowd, at);
    uint32_t lane = at % GROUP_SIZE;
    LaneMask pressed = (LaneMask)lanes_load(group->pressed + lane);
    if (!lanes_bits(pressed)) return 0;
    LaneMask awkward = (((int32_t)group->by_rectangle >> lane) & (1 << lanes_numbered())) != 0;
    const float *places[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) places[i] = &prospects[at + i].x;
    const LaneQuads self = lanes_gather(places, 0);
    Pairs shove = {0};
    for (int k = 0; k < CROWD_NEIGHBOURS; k++) {
        const uint32_t *keys = &group->keys[k][lane];
        LaneMask real = pressed & (lanes_load(keys) < INFINITY);
        if (!lanes_bits(real)) break;
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++) places[i] = &prospects[key_rank(keys[i])].x;
        const LaneQuads other = lanes_gather(places, 0);
        Pairs apart = {self.first - other.first, self.second - other.second};
        Lanes distance = lanes_sqrt(dot(apart, apart)), gap = distance - other.third - self.third;
        Lanes share = -gap * self.fourth / ((self.fourth + other.fourth) * distance);
        awkward |= real & (distance <= 1e-6f);
        shove = plus(shove, only(real & (gap < -1e-3f), times(apart, share)));
    }
    Pairs velocity = {lanes_load(group->velocity_x + lane), lanes_load(group->velocity_z + lane)};
    Lanes most = (SHOVE_SPEED + lanes_sqrt(dot(velocity, velocity))) * crowd->dt;
    shove = only(pressed & ~awkward, capped(times(shove, lanes_all(OVERSHOOT)), most));
    lanes_store(group->step_x + lane, lanes_load(group->step_x + lane) + shove.x);
    lanes_store(group->step_z + lane, lanes_load(group->step_z + lane) + shove.z);
    return lanes_bits(pressed & awkward) << lane;
}

static unsigned separate(Crowd *crowd, uint32_t first, const Prospect *prospects) {
    unsigned left = 0;
    for (uint32_t at = first; at < first + GROUP_SIZE; at += LANES)
        left |= separate_lanes(crowd, at, prospects);
    return left;
}
