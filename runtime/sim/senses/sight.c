#include "sim/senses/sight.h"

#include "base/prefetch.h"
#include "sim/actor/actor.h"
#include "sim/senses/line_of_sight.h"
#include "sim/senses/sightings.h"
#include "sim/senses/targets.h"

#include <stdlib.h>

// One that senses more than a CROWD may be selective.
enum { CROWD = 64, FETCH_AHEAD = 6 };

// A removed actor is remembered for one more tick, so that its hunter can ask where it was.
static bool is_forgotten(const World *world, const Sighting *sighting) {
    return !actor_find(world, sighting->actor) && world->tick - sighting->tick > 1;
}

static void note_lost(World *world, uint32_t slot) {
    Awareness *awareness = &world->awareness.items[slot];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < awareness->sightings.count; i++) {
        Sighting sighting = awareness->sightings.items[i];
        bool is_lost = sighting.visible && sighting.tick != world->tick;
        if (is_lost) sighting.visible = false;
        if (is_lost && !awareness->selective) {
            world_queue(world, (Event){.kind = EVENT_LOST,
                                       .target = actor_ref(world, slot),
                                       .other = sighting.actor});
        }
        if (!is_forgotten(world, &sighting)) awareness->sightings.items[kept++] = sighting;
    }
    awareness->sightings.count = kept;
}

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void add_watched(const SightScratch *scratch, const Actor *actor, const Awareness *awareness,
                        IndexArray *found) {
    uint32_t index;
    if (awareness->sightings.count &&
        targets_find(scratch, awareness->sightings.items[0].actor, &index) &&
        team_has(&actor->traits.senses, scratch->targets.items[index].team) &&
        sight_in_range(actor, &scratch->targets.items[index]))
        array_push(NULL, found, index);
}

// Appends the targets that the actor sees, whatever the light, in spawn order.
static void look(Looker *looker, uint32_t slot, IndexArray *seen) {
    const World *world = looker->world;
    const SightScratch *scratch = &world->resources->sight;
    const Actor *actor = actor_at(world, slot);
    Awareness *awareness = &world->awareness.items[slot];
    bool selective = scratch->targets.count > CROWD && !awareness->keeps_all &&
                     targets_count(scratch, &actor->traits.senses) > CROWD;
    if (selective && !awareness->selective) awareness->sightings.count = 0;
    awareness->selective = selective;
    uint32_t first = seen->count, kept = first;
    if (selective) {
        add_watched(scratch, actor, awareness, seen);
    } else {
        targets_in_range(scratch, actor, seen);
    }
    if (seen->count == first) return;
    looker_become(looker, slot);
    for (uint32_t i = first; i < seen->count; i++) {
        const Target *target = &scratch->targets.items[seen->items[i]];
        if (sight_in_view(looker, target) && !sight_is_blocked(looker, target, &awareness->blocker))
            seen->items[kept++] = seen->items[i];
    }
    seen->count = kept;
    if (kept - first > 1) qsort(seen->items + first, kept - first, sizeof *seen->items, ascending);
}

// Brings up to date the sightings that go on. Fails if any begins or ends.
static bool renew_sightings(const World *world, uint32_t slot, const uint32_t *seen,
                            uint32_t count) {
    const Target *targets = world->resources->sight.targets.items;
    const Awareness *awareness = &world->awareness.items[slot];
    uint32_t matched = 0;
    for (uint32_t i = 0; i < awareness->sightings.count; i++) {
        Sighting *sighting = &awareness->sightings.items[i];
        if (!sighting->visible) {
            if (is_forgotten(world, sighting)) return false;
            continue;
        }
        if (matched == count || targets[seen[matched]].actor.id != sighting->actor.id) return false;
        sighting->position = targets[seen[matched++]].feet;
        sighting->tick = world->tick;
    }
    return matched == count;
}

static bool any_needs_light(const World *world, const Actor *actor, const uint32_t *seen,
                            uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (sight_needs_light(actor, &world->resources->sight.targets.items[seen[i]])) return true;
    }
    return false;
}

PREFETCHER void prefetch(const World *world, uint32_t index) {
    if (index + 2 * FETCH_AHEAD >= world->order.count) return;
    prefetch_bytes(&world->awareness.items[world->order.items[index + 2 * FETCH_AHEAD]],
                   sizeof(Awareness));
    uint32_t slot = world->order.items[index + FETCH_AHEAD];
    const Awareness *awareness = &world->awareness.items[slot];
    // To ask for NULL would cost a walk of the page tables.
    const void *sightings = awareness->sightings.items;
    prefetch_bytes(sightings ? sightings : awareness, sizeof(Sighting));
    prefetch_lines(actor_at(world, slot), offsetof(Actor, traits.team));
    __builtin_prefetch(&actor_at(world, slot)->previous);
}

// Light is left to `tell_news`, which works it out once for all who look at a target.
static void look_in_batch(void *context, uint32_t from, uint32_t to) {
    const World *world = context;
    IndexArray news = world->resources->sight.news.items[from / POOL_BATCH];
    news.count = 0;
    Looker looker = {.world = world};
    for (uint32_t i = from; i < to; i++) {
        prefetch(world, i);
        uint32_t slot = world->order.items[i], start = news.count;
        Actor *actor = actor_at(world, slot);
        actor->previous = actor->pose;
        array_resize(NULL, &news, start + 2);
        if (sight_is_open(actor)) look(&looker, slot, &news);
        uint32_t *entry = news.items + start;
        entry[0] = slot;
        entry[1] = news.count - start - 2;
        if (actor->traits.night_blindness > 0 && any_needs_light(world, actor, entry + 2, entry[1]))
            continue;
        if (renew_sightings(world, slot, entry + 2, entry[1])) news.count = start;
    }
    world->resources->sight.news.items[from / POOL_BATCH] = news;
}

static void tell_news(World *world, const IndexArray *news) {
    Target *targets = world->resources->sight.targets.items;
    for (uint32_t at = 0; at < news->count;) {
        uint32_t slot = news->items[at++], count = news->items[at++];
        Event event = {.kind = EVENT_SEEN, .target = actor_ref(world, slot)};
        while (count-- > 0) {
            Target *target = &targets[news->items[at++]];
            if (sight_is_too_dark(world, actor_at(world, slot), target)) continue;
            event.other = target->actor;
            if (sightings_note(world, slot, target->actor) &&
                !world->awareness.items[slot].selective)
                world_queue(world, event);
        }
        note_lost(world, slot);
    }
}

void sight_step(World *world) {
    SightScratch *scratch = &world->resources->sight;
    uint32_t batches = thread_pool_batches(world->order.count);
    while (scratch->news.count < batches) array_push(NULL, &scratch->news, (IndexArray){0});
    targets_gather(world);
    thread_pool_run(world->resources->pool, world->order.count, look_in_batch, world);
    for (uint32_t i = 0; i < batches; i++) tell_news(world, &scratch->news.items[i]);
    scratch->is_current = true;
}

void sight_expire(World *world) {
    world->resources->sight.is_current = false;
}

void sight_free(SightScratch *scratch) {
    for (uint32_t i = 0; i < scratch->news.count; i++) array_free(NULL, &scratch->news.items[i]);
    array_free(NULL, &scratch->news);
    array_free(NULL, &scratch->candidates);
    array_free(NULL, &scratch->visible);
    targets_free(scratch);
}
