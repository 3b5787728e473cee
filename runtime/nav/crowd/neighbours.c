#include "nav/crowd/neighbours.h"

static void offer(Crowd *crowd, uint32_t own, uint32_t rank) {
    const CrowdAgent *self = agent_ranked(crowd, own), *other = agent_ranked(crowd, rank);
    if (rank == own || !other->solid || crowd->bottoms.items[rank] >= crowd->tops.items[own] ||
        crowd->bottoms.items[own] >= crowd->tops.items[rank])
        return;
    Vec3 away;
    float gap = crowd_gap(other, self->position, self->radius, &away);
    if (gap >= crowd->notices.items[own]) return;
    uint32_t level = (uint32_t)((maxf(gap, KEY_LEAST_GAP) + KEY_DEPTH) * KEY_STEPS_PER_METRE);
    uint32_t key = level << CROWD_RANK_BITS | rank;
    for (int i = 0; i < CROWD_NEIGHBOURS; i++) {
        uint32_t *place = &group_of(crowd, own)->keys[i][own % GROUP_SIZE], kept = *place;
        if (kept == key) return; // it is filed under several squares
        *place = key < kept ? key : kept;
        key = key < kept ? kept : key;
    }
}

static void offer_patch(Crowd *crowd, uint32_t own, const Bins *bins, float reach) {
    BinPatch patch = bins_patch(bins, agent_ranked(crowd, own)->position, reach);
    for (uint32_t i = 0, runs = bins_run_count(bins, patch); i < runs; i++) {
        BinRun run = bins_run(bins, patch, i);
        uint32_t stride = 1 + (run.to - run.from) / LONGEST_RUN;
        for (uint32_t at = run.from + (stride > 1 ? own % stride : 0); at < run.to; at += stride)
            offer(crowd, own, bins == &crowd->large ? bins->items.items[at] : at);
    }
}

static void note_rectangles(Crowd *crowd, uint32_t rank) {
    Group *group = group_of(crowd, rank);
    for (int i = 0; i < CROWD_NEIGHBOURS && group->keys[i][rank % GROUP_SIZE] != NOBODY; i++) {
        if (agent_ranked(crowd, key_rank(group->keys[i][rank % GROUP_SIZE]))->half_x > 0)
            group->by_rectangle |= 1U << rank % GROUP_SIZE;
    }
}

void neighbours_complete(Crowd *crowd, uint32_t rank) {
    float notice = crowd->notices.items[rank], radius = crowd->radii.items[rank];
    if (notice < 0) return;
    if (isinf(crowd->xs.items[rank])) {
        offer_patch(crowd, rank, &crowd->bins, radius + notice + crowd->small + BIN_MARGIN);
    } else {
        Vec3 position = {crowd->xs.items[rank], 0, crowd->zs.items[rank]};
        const uint32_t *starts =
            crowd->large.starts.items + bins_entry(&crowd->large, rank, position).bin;
        if (starts[0] == starts[1]) return;
    }
    offer_patch(crowd, rank, &crowd->large, maxf(radius - crowd->small, 0));
    note_rectangles(crowd, rank);
}

void neighbours_plain(Crowd *crowd, uint32_t rank) {
    for (int i = 0; i < CROWD_NEIGHBOURS; i++)
        group_of(crowd, rank)->keys[i][rank % GROUP_SIZE] = NOBODY;
    for (uint32_t other = 0; other < crowd->agents.count; other++) offer(crowd, rank, other);
    note_rectangles(crowd, rank);
}
