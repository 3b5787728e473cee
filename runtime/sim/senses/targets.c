#include "sim/senses/targets.h"

#include "sim/actor/actor.h"
#include "sim/actor/lists.h"

#define SQUARE 6.0f

Vec3 target_eye(const Actor *actor) {
    Vec3 eye = actor->traits.eye;
    if ((eye.x == 0 && eye.z == 0) || actor->traits.movement == MOVEMENT_NONE)
        return actor_eye(actor);
    Vec3 out = vec3_limited(vec3_flat(eye), 0.75f * actor->traits.radius);
    return actor_point(actor, vec3_raised(out, eye.y));
}

Target target_of(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    return (Target){
        actor->pose.position, target_eye(actor), {slot, actor->id}, actor->traits.team, -1};
}

// Each team has its own bins, so that a soldier does not go through its allies.
static void sort_by_place(SightScratch *scratch) {
    for (uint32_t team = 0; team < scratch->teams.count; team++)
        bins_begin(&scratch->teams.items[team].bins, scratch->teams.items[team].count, SQUARE);
    for (uint32_t i = 0; i < scratch->targets.count; i++) {
        const Target *target = &scratch->targets.items[i];
        Bins *bins = &scratch->teams.items[target->team].bins;
        array_push(NULL, &bins->entries, bins_entry(bins, i, target->feet));
    }
    for (uint32_t team = 0; team < scratch->teams.count; team++)
        bins_sort(&scratch->teams.items[team].bins);
}

void targets_gather(World *world) {
    SightScratch *scratch = &world->resources->sight;
    const IndexArray *noticed = &actor_lists_of(world)->noticed;
    while (scratch->teams.count < world->team_count)
        array_push(NULL, &scratch->teams, (TeamTargets){0});
    for (uint32_t team = 0; team < scratch->teams.count; team++)
        scratch->teams.items[team].count = 0;
    while (scratch->by_slot.count < world->actors.count) array_push(NULL, &scratch->by_slot, 0);
    array_resize(NULL, &scratch->targets, noticed->count);
    for (uint32_t i = 0; i < noticed->count; i++) {
        scratch->targets.items[i] = target_of(world, noticed->items[i]);
        scratch->by_slot.items[noticed->items[i]] = i;
        scratch->teams.items[scratch->targets.items[i].team].count++;
    }
    if (noticed->count > FEW_TARGETS) sort_by_place(scratch);
}

void targets_free(SightScratch *scratch) {
    for (uint32_t i = 0; i < scratch->teams.count; i++) bins_free(&scratch->teams.items[i].bins);
    array_free(NULL, &scratch->teams);
    array_free(NULL, &scratch->by_slot);
    array_free(NULL, &scratch->targets);
}

bool targets_find(const SightScratch *scratch, ActorRef actor, uint32_t *index) {
    if (actor.slot >= scratch->by_slot.count) return false;
    *index = scratch->by_slot.items[actor.slot];
    return *index < scratch->targets.count && scratch->targets.items[*index].actor.id == actor.id;
}

uint32_t targets_count(const SightScratch *scratch, const TeamSet *teams) {
    uint32_t count = 0;
    for (uint32_t team = 0; team < scratch->teams.count; team++)
        count += team_has(teams, team) ? scratch->teams.items[team].count : 0;
    return count;
}

static inline void offer(const SightScratch *scratch, const Actor *actor, uint32_t index,
                         IndexArray *found) {
    const Target *target = &scratch->targets.items[index];
    if (vec3_distance(target->feet, actor->pose.position) <= actor->traits.sight_range &&
        target->actor.id != actor->id)
        array_push(NULL, found, index);
}

void targets_in_range(const SightScratch *scratch, const Actor *actor, IndexArray *found) {
    if (scratch->targets.count <= FEW_TARGETS) {
        for (uint32_t i = 0; i < scratch->targets.count; i++) {
            if (team_has(&actor->traits.senses, scratch->targets.items[i].team))
                offer(scratch, actor, i, found);
        }
        return;
    }
    for (uint32_t team = 0; team < scratch->teams.count; team++) {
        if (!team_has(&actor->traits.senses, team) || !scratch->teams.items[team].count) continue;
        const Bins *bins = &scratch->teams.items[team].bins;
        BinPatch patch = bins_patch(bins, actor->pose.position, actor->traits.sight_range + 0.02f);
        for (uint32_t i = 0, runs = bins_run_count(bins, patch); i < runs; i++) {
            BinRun run = bins_run(bins, patch, i);
            for (uint32_t at = run.from; at < run.to; at++)
                offer(scratch, actor, bins->items.items[at], found);
        }
    }
}
