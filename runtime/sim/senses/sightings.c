#include "sim/senses/sightings.h"

#include "sim/actor/actor.h"
#include "sim/senses/line_of_sight.h"
#include "sim/senses/targets.h"

#include <stdlib.h>
#include <string.h>

// Where the actor's sighting is, or belongs.
static uint32_t index_of(const Awareness *awareness, uint32_t id) {
    uint32_t low = 0, high = awareness->sightings.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (awareness->sightings.items[middle].actor.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const Sighting *entry_for(const World *world, uint32_t slot, ActorRef other) {
    const Awareness *awareness = &world->awareness.items[slot];
    uint32_t at = index_of(awareness, other.id);
    return at < awareness->sightings.count && awareness->sightings.items[at].actor.id == other.id
               ? &awareness->sightings.items[at]
               : NULL;
}

// An entry with no tick is for one that is watched, and has not been seen.
const Sighting *sightings_find(const World *world, uint32_t slot, ActorRef other) {
    const Sighting *sighting = entry_for(world, slot, other);
    return sighting && sighting->tick ? sighting : NULL;
}

bool sightings_note(World *world, uint32_t slot, ActorRef other) {
    Awareness *awareness = &world->awareness.items[slot];
    uint32_t at = index_of(awareness, other.id), count = awareness->sightings.count;
    if (at == count || awareness->sightings.items[at].actor.id != other.id) {
        array_resize(world->arena, &awareness->sightings, count + 1);
        memmove(awareness->sightings.items + at + 1, awareness->sightings.items + at,
                (count - at) * sizeof(Sighting));
        awareness->sightings.items[at].visible = false;
    }
    Sighting *sighting = &awareness->sightings.items[at];
    bool is_new = !sighting->visible;
    *sighting = (Sighting){other, actor_at(world, other.slot)->pose.position, world->tick, true};
    return is_new;
}

static bool sees_now(const World *world, uint32_t slot, ActorRef other) {
    const Actor *actor = actor_at(world, slot), *seen = actor_find(world, other);
    return seen && seen->alive && seen != actor && sight_is_open(actor) &&
           team_has(&actor->traits.senses, seen->traits.team) &&
           senses_can_see(world, slot, (Place){.actor = other}) == SIGHT_CLEAR;
}

// The one of those in view that nothing else hides.
static bool is_clear(const Looker *looker, Target *target, uint32_t *hint) {
    const Actor *other = actor_find(looker->world, target->actor);
    return other && other->alive && !sight_is_blocked(looker, target, hint) &&
           !sight_is_too_dark(looker->world, looker->actor, target);
}

// Fills the scratch's `candidates` with the targets that are in range and in view.
static IndexArray *find_candidates(const Looker *looker) {
    SightScratch *scratch = &looker->world->resources->sight;
    IndexArray *found = &scratch->candidates;
    uint32_t kept = found->count = 0;
    targets_in_range(scratch, looker->actor, found);
    for (uint32_t i = 0; i < found->count; i++) {
        if (sight_in_view(looker, &scratch->targets.items[found->items[i]]))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    return found;
}

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// Outside the scripts' pass the targets have moved since they were gathered, so each actor is
// tried.
static void look_round(const World *world, uint32_t slot, IndexArray *slots) {
    const SightScratch *scratch = &world->resources->sight;
    if (!scratch->is_current) {
        for (uint32_t i = 0; i < world->order.count; i++) {
            if (sees_now(world, slot, actor_ref(world, world->order.items[i])))
                array_push(NULL, slots, world->order.items[i]);
        }
        return;
    }
    Looker looker = looker_of(world, slot);
    IndexArray *found = find_candidates(&looker);
    uint32_t hint = world->awareness.items[slot].blocker;
    if (found->count > 1) qsort(found->items, found->count, sizeof *found->items, ascending);
    for (uint32_t i = 0; i < found->count; i++) {
        Target *target = &scratch->targets.items[found->items[i]];
        if (is_clear(&looker, target, &hint)) array_push(NULL, slots, target->actor.slot);
    }
}

void sightings_visible(const World *world, uint32_t slot, IndexArray *slots) {
    const Awareness *awareness = &world->awareness.items[slot];
    slots->count = 0;
    if (awareness->selective) {
        if (sight_is_open(actor_at(world, slot))) look_round(world, slot, slots);
        return;
    }
    for (uint32_t i = 0; i < awareness->sightings.count; i++) {
        const Sighting *sighting = &awareness->sightings.items[i];
        const Actor *other = sighting->visible ? actor_find(world, sighting->actor) : NULL;
        if (other && other->alive) array_push(NULL, slots, sighting->actor.slot);
    }
}

void sightings_keep_all(World *world, uint32_t slot) {
    Awareness *awareness = &world->awareness.items[slot];
    awareness->keeps_all = true;
    if (!awareness->selective) return;
    IndexArray *slots = &world->resources->sight.visible;
    sightings_visible(world, slot, slots);
    awareness->selective = false;
    for (uint32_t i = 0; i < slots->count; i++)
        sightings_note(world, slot, actor_ref(world, slots->items[i]));
}

const Sighting *sightings_watch(World *world, uint32_t slot, ActorRef other) {
    Awareness *awareness = &world->awareness.items[slot];
    if (awareness->selective && other.id != actor_at(world, slot)->id && actor_find(world, other) &&
        !entry_for(world, slot, other)) {
        array_resize(world->arena, &awareness->sightings, 1);
        awareness->sightings.items[0] = (Sighting){.actor = other};
        if (sees_now(world, slot, other)) sightings_note(world, slot, other);
    }
    return sightings_find(world, slot, other);
}

// It casts no ray at one who is further than the best so far, and the first few settle that.
static ActorRef nearest_of_crowd(const World *world, uint32_t slot) {
    Looker looker = looker_of(world, slot);
    const IndexArray *found = find_candidates(&looker);
    uint32_t hint = world->awareness.items[slot].blocker;
    ActorRef best = {0};
    float least = INFINITY;
    for (uint32_t i = 0; i < found->count; i++) {
        Target *target = &world->resources->sight.targets.items[found->items[i]];
        float distance = vec3_distance(looker.actor->pose.position, target->feet);
        bool is_better = distance < least || (distance == least && target->actor.id < best.id);
        if (!is_better || !is_clear(&looker, target, &hint)) continue;
        best = target->actor;
        least = distance;
    }
    return best;
}

ActorRef sightings_nearest(const World *world, uint32_t slot) {
    const Awareness *awareness = &world->awareness.items[slot];
    const Actor *actor = actor_at(world, slot);
    ActorRef best = {0};
    if (!awareness->selective && !awareness->sightings.count) return best;
    if (awareness->selective && world->resources->sight.is_current)
        return sight_is_open(actor) ? nearest_of_crowd(world, slot) : best;
    IndexArray *slots = &world->resources->sight.visible;
    sightings_visible(world, slot, slots);
    float least = INFINITY;
    for (uint32_t i = 0; i < slots->count; i++) {
        float distance =
            vec3_distance(actor->pose.position, actor_at(world, slots->items[i])->pose.position);
        if (distance >= least) continue;
        best = actor_ref(world, slots->items[i]);
        least = distance;
    }
    return best;
}
