#include "nav/crowd/crowd.h"

#include "base/prefetch.h"
#include "nav/crowd/neighbours.h"
#include "nav/crowd/steering.h"

#define WIDEST_SMALL 1.0f
enum { SAMPLES = 64, FETCH_AHEAD = 12 };

static const GroupWork *work_for(const Crowd *crowd) {
#if defined(__x86_64__)
    if (crowd->method == CROWD_FASTEST && __builtin_cpu_supports("avx2")) return &GROUPS_AVX2;
#endif
    (void)crowd;
    return &GROUPS_PORTABLE;
}

// Squares grow with this, so a few giants are better left out. It changes no agent's neighbours.
static float choose_small(const Crowd *crowd) {
    float widest = 0, sum = 0, count = 0;
    for (uint32_t i = 0; i < crowd->agents.count; i += 1 + crowd->agents.count / SAMPLES) {
        const CrowdAgent *agent = &crowd->agents.items[i];
        if (!agent->solid || agent->half_x > 0) continue;
        widest = maxf(widest, agent->radius);
        sum += agent->radius, count++;
    }
    return minf(minf(widest, 1.5f * sum / maxf(count, 1)), WIDEST_SMALL);
}

static void find_bins(void *context, uint32_t from, uint32_t to) {
    Crowd *crowd = context;
    bool any = false;
    for (uint32_t i = from; i < to; i++) {
        const CrowdAgent *agent = &crowd->agents.items[i];
        if (i + 2 * FETCH_AHEAD < crowd->agents.count)
            prefetch_lines(agent + 2 * FETCH_AHEAD, sizeof *agent);
        crowd->bins.entries.items[i] = bins_entry(&crowd->bins, i, agent->position);
        any |= agent->solid & agent_is_large(crowd, agent);
    }
    crowd->has_large.items[from / POOL_BATCH] = any;
}

static void sort_large(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        const CrowdAgent *agent = &crowd->agents.items[i];
        if (!crowd->has_large.items[i / POOL_BATCH]) {
            i += POOL_BATCH - 1;
        } else if (agent->solid && agent_is_large(crowd, agent)) {
            float extent = agent->radius + agent->half_x + agent->half_z;
            bins_add_wide(&crowd->large, crowd->ranks.items[i], agent->position,
                          extent + NOTICE + crowd->small + BIN_MARGIN);
        }
    }
    if (crowd->large.entries.count) bins_sort(&crowd->large);
}

// Two small neighbours are never more than a square apart.
static void sort_agents(Crowd *crowd, ThreadPool *pool) {
    uint32_t count = crowd->agents.count;
    crowd->small = choose_small(crowd);
    float square = 2 * crowd->small + NOTICE + BIN_MARGIN;
    bins_begin(&crowd->bins, count, square);
    bins_begin(&crowd->large, count, square);
    array_resize(NULL, &crowd->bins.entries, count);
    thread_pool_run(pool, count, find_bins, crowd);
    bins_sort(&crowd->bins);
    for (uint32_t rank = 0; rank < count; rank++)
        crowd->ranks.items[crowd->bins.items.items[rank]] = rank;
    sort_large(crowd);
}

static inline void lay_out_agent(Crowd *crowd, uint32_t rank, const CrowdAgent *agent) {
    static const float NOTICES[] = {-INFINITY, -INFINITY, NOTICE, STANDING_NOTICE};
    bool seeks = agent->solid & (agent->give > 0),
         stands = (agent->wish.x == 0) & (agent->wish.z == 0);
    crowd->members.items[rank] =
        (Member){agent->position.x,  agent->position.z,   agent->velocity.x,
                 agent->velocity.z,  agent->radius,       agent->give,
                 agent->goal.x,      agent->goal.z,       agent->wish.x,
                 agent->wish.z,      agent->acceleration, agent->id,
                 agent->clear_ahead, agent->ignored,      {0}};
    bool sought = agent->solid & !agent_is_large(crowd, agent);
    crowd->xs.items[rank] = sought ? agent->position.x : INFINITY;
    crowd->zs.items[rank] = agent->position.z;
    crowd->radii.items[rank] = agent->radius;
    crowd->bottoms.items[rank] = agent->position.y;
    crowd->tops.items[rank] = agent->position.y + agent->height;
    crowd->notices.items[rank] = NOTICES[2 * seeks + stands];
}

// The last group is made up with agents that are nothing.
static void lay_out(void *context, uint32_t from, uint32_t to) {
    Crowd *crowd = context;
    for (uint32_t rank = from; rank < to; rank++) {
        if (rank + FETCH_AHEAD < crowd->agents.count)
            prefetch_bytes(agent_ranked(crowd, rank + FETCH_AHEAD), sizeof(CrowdAgent));
        lay_out_agent(crowd, rank, agent_ranked(crowd, rank));
    }
    for (uint32_t rank = to; rank % GROUP_SIZE; rank++)
        lay_out_agent(crowd, rank, &(CrowdAgent){0});
}

static void note_prospects(Crowd *crowd, uint32_t first, Prospect *prospects) {
    const Group *group = group_of(crowd, first);
    for (uint32_t lane = 0; lane < GROUP_SIZE; lane++) {
        const Member *member = &crowd->members.items[first + lane];
        prospects[first + lane] =
            (Prospect){member->x + group->step_x[lane], member->z + group->step_z[lane],
                       member->radius, member->give};
    }
}

// A bit for each rank of the group that has an agent.
static unsigned everyone(const Crowd *crowd, uint32_t first) {
    uint32_t left = crowd->agents.count - first;
    return (1U << (left < GROUP_SIZE ? left : GROUP_SIZE)) - 1;
}

static void steer_in_batch(void *context, uint32_t from, uint32_t to) {
    Crowd *crowd = context;
    const GroupWork *work = work_for(crowd);
    bool plain = crowd->method == CROWD_PLAIN;
    for (uint32_t first = from; first < to; first += GROUP_SIZE) {
        group_of(crowd, first)->by_rectangle = 0;
        work->search(crowd, first);
    }
    for (uint32_t rank = from; (plain || crowd->large.entries.count) && rank < to; rank++)
        (plain ? neighbours_plain : neighbours_complete)(crowd, rank);
    for (uint32_t first = from; first < to; first += GROUP_SIZE) {
        work->steer(crowd, first);
        unsigned left = plain ? everyone(crowd, first) : group_of(crowd, first)->by_rectangle;
        for (; left; left &= left - 1) steering_choose(crowd, first + __builtin_ctz(left));
        note_prospects(crowd, first, crowd->prospects[0].items);
    }
}

static void separate(Crowd *crowd, uint32_t first, const Prospect *prospects) {
    unsigned left = crowd->method == CROWD_PLAIN
                        ? everyone(crowd, first)
                        : work_for(crowd)->separate(crowd, first, prospects);
    for (; left; left &= left - 1) steering_separate(crowd, first + __builtin_ctz(left), prospects);
}

static void draft_steps(void *context, uint32_t from, uint32_t to) {
    Crowd *crowd = context;
    for (uint32_t first = from; first < to; first += GROUP_SIZE) {
        separate(crowd, first, crowd->prospects[0].items);
        note_prospects(crowd, first, crowd->prospects[1].items);
    }
}

static void finish_steps(void *context, uint32_t from, uint32_t to) {
    Crowd *crowd = context;
    for (uint32_t first = from; first < to; first += GROUP_SIZE) {
        separate(crowd, first, crowd->prospects[1].items);
        const Group *group = group_of(crowd, first);
        for (uint32_t lane = 0; lane < GROUP_SIZE; lane++) {
            crowd->outcomes.items[first + lane] =
                (CrowdOutcome){{group->velocity_x[lane], 0, group->velocity_z[lane]},
                               {group->step_x[lane], 0, group->step_z[lane]},
                               group->pressed[lane],
                               group->contested[lane]};
        }
    }
}

static void make_room(Crowd *crowd, uint32_t count) {
    uint32_t groups = (count + GROUP_SIZE - 1) / GROUP_SIZE, ranks = groups * GROUP_SIZE;
    FloatArray *columns[] = {&crowd->xs,      &crowd->zs,   &crowd->radii,
                             &crowd->bottoms, &crowd->tops, &crowd->notices};
    for (size_t i = 0; i < COUNT_OF(columns); i++) array_resize(NULL, columns[i], ranks);
    array_resize(NULL, &crowd->ranks, count);
    array_resize(NULL, &crowd->has_large, thread_pool_batches(count));
    array_resize(NULL, &crowd->members, ranks);
    array_resize(NULL, &crowd->groups, groups);
    array_resize(NULL, &crowd->prospects[0], ranks);
    array_resize(NULL, &crowd->prospects[1], ranks);
    array_resize(NULL, &crowd->outcomes, ranks);
}

void crowd_step(Crowd *crowd, ThreadPool *pool, float dt) {
    _Static_assert(POOL_BATCH % GROUP_SIZE == 0, "no group lies in two batches");
    uint32_t count = crowd->agents.count;
    crowd->dt = dt;
    make_room(crowd, count);
    sort_agents(crowd, pool);
    thread_pool_run(pool, count, lay_out, crowd);
    thread_pool_run(pool, count, steer_in_batch, crowd);
    thread_pool_run(pool, count, draft_steps, crowd);
    thread_pool_run(pool, count, finish_steps, crowd);
}

int crowd_neighbours(const Crowd *crowd, uint32_t agent, uint32_t found[CROWD_NEIGHBOURS]) {
    uint32_t rank = crowd->ranks.items[agent];
    const Group *group = group_of(crowd, rank);
    int count = 0;
    for (; count < CROWD_NEIGHBOURS && group->keys[count][rank % GROUP_SIZE] != NOBODY; count++)
        found[count] = crowd->bins.items.items[key_rank(group->keys[count][rank % GROUP_SIZE])];
    return count;
}

void crowd_free(Crowd *crowd) {
    FloatArray *columns[] = {&crowd->xs,      &crowd->zs,   &crowd->radii,
                             &crowd->bottoms, &crowd->tops, &crowd->notices};
    for (size_t i = 0; i < COUNT_OF(columns); i++) array_free(NULL, columns[i]);
    array_free(NULL, &crowd->agents);
    array_free(NULL, &crowd->ranks);
    array_free(NULL, &crowd->has_large);
    array_free(NULL, &crowd->members);
    array_free(NULL, &crowd->groups);
    array_free(NULL, &crowd->prospects[0]);
    array_free(NULL, &crowd->prospects[1]);
    array_free(NULL, &crowd->outcomes);
    bins_free(&crowd->bins);
    bins_free(&crowd->large);
}
