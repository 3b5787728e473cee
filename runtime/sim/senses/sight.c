#include "sim/senses/sight.h"

#include "sim/actor/actor.h"
#include "sim/actor/lists.h"
#include "sim/light/meter.h"
#include "sim/query/query.h"
#include "sim/senses/senses.h"

#include <stdlib.h>
#include <string.h>

// With more actors to look for than this, sorting them by place is quicker than trying each.
enum { FEW_TARGETS = 24, FETCH_AHEAD = 8 };
#define SQUARE 6.0f

static bool notices_anyone(const Actor *actor) {
    uint64_t any = 0;
    for (size_t i = 0; i < COUNT_OF(actor->traits.senses.bits); i++)
        any |= actor->traits.senses.bits[i];
    return any && actor->alive;
}

static bool in_view(const Actor *actor, Vec3 across, Vec3 line) {
    const Traits *traits = &actor->traits;
    if (traits->sight_fov < 360 &&
        vec3_dot(across, actor->forward) <
            vec3_length(across) * cosf(radians(traits->sight_fov / 2)) - 1e-5f)
        return false;
    return traits->sight_fov_vertical >= 180 ||
           fabsf(line.y) <= vec3_length(line) * sinf(radians(traits->sight_fov_vertical / 2));
}

static bool is_neither(const void *context, uint32_t slot) {
    const uint32_t *pair = context;
    return slot != pair[0] && slot != pair[1];
}

// An eye on a long neck may be through a wall that stops the body, so it counts from the body's
// edge.
static inline Vec3 eye_within_body(const Actor *actor) {
    Vec3 eye = actor->traits.eye;
    if ((eye.x == 0 && eye.z == 0) || actor->traits.movement == MOVEMENT_NONE)
        return actor_eye(actor);
    Vec3 out = vec3_limited(vec3_flat(eye), 0.75f * actor->traits.radius);
    return actor_point(actor, vec3_raised(out, eye.y));
}

static Target target_for(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    return (Target){
        actor->pose.position, eye_within_body(actor), {slot, actor->id}, actor->traits.team, -1};
}

static bool in_range(const Actor *actor, const Target *target) {
    return vec3_distance(target->feet, actor->pose.position) <= actor->traits.sight_range;
}

float sight_range_in(const Actor *actor, float light) {
    float share = 1 - actor->traits.night_blindness * (1 - light);
    return share > 0 ? share * actor->traits.sight_range : 0; // a range may be infinite
}

// Whether the target is so far away that the light on it matters.
static bool needs_light(const Actor *actor, const Target *target) {
    return actor->traits.night_blindness > 0 &&
           vec3_distance(target->feet, actor->pose.position) > sight_range_in(actor, 0);
}

// The target keeps its light for the next who asks, so this is for one thread only.
static bool is_too_dark(const World *world, const Actor *actor, Target *target) {
    if (!needs_light(actor, target)) return false;
    if (target->light < 0) target->light = light_at(world, (Place){target->actor, target->feet});
    return vec3_distance(target->feet, actor->pose.position) > sight_range_in(actor, target->light);
}

// For a target that is in range, and whatever the light.
static Sight sight(const World *world, uint32_t slot, const Target *target, uint32_t *hint) {
    const Actor *actor = actor_at(world, slot);
    Ray ray = {eye_within_body(actor), target->eye, 0};
    Vec3 line = vec3_sub(ray.to, ray.from);
    if (!in_view(actor, vec3_flat(vec3_sub(target->feet, actor->pose.position)), line))
        return SIGHT_OUTSIDE_VIEW;
    if (actor->traits.sight_through_walls) return SIGHT_CLEAR;
    if (!target->actor.id) ray = ray_short_of_surface(ray);
    if (bvh_still_blocked(world_level(world)->opaque, ray, hint)) return SIGHT_BLOCKED;
    uint32_t pair[] = {slot, target->actor.id ? target->actor.slot : slot}, blocker;
    RayHit hit;
    return world->sight_blocker_count &&
                   grid_first_hit(world->sight_blockers, ray, is_neither, pair, &hit, &blocker)
               ? SIGHT_BLOCKED
               : SIGHT_CLEAR;
}

Sight senses_can_see(const World *world, uint32_t slot, Place place) {
    Target target = actor_find(world, place.actor)
                        ? target_for(world, place.actor.slot)
                        : (Target){.feet = place.point, .eye = place.point, .light = -1};
    uint32_t hint = world->awareness.items[slot].blocker;
    const Actor *actor = actor_at(world, slot);
    if (!in_range(actor, &target)) return SIGHT_TOO_FAR;
    Sight line = sight(world, slot, &target, &hint);
    return line == SIGHT_CLEAR && is_too_dark(world, actor, &target) ? SIGHT_TOO_DARK : line;
}

// Where the actor's sighting is, or belongs.
static uint32_t sighting_index(const Awareness *awareness, uint32_t id) {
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

const Sighting *senses_sighting(const World *world, uint32_t slot, ActorRef other) {
    const Awareness *awareness = &world->awareness.items[slot];
    uint32_t at = sighting_index(awareness, other.id);
    return at < awareness->sightings.count && awareness->sightings.items[at].actor.id == other.id
               ? &awareness->sightings.items[at]
               : NULL;
}

static void note_seen(World *world, uint32_t slot, ActorRef other) {
    Awareness *awareness = &world->awareness.items[slot];
    uint32_t at = sighting_index(awareness, other.id), count = awareness->sightings.count;
    if (at == count || awareness->sightings.items[at].actor.id != other.id) {
        array_resize(world->arena, &awareness->sightings, count + 1);
        memmove(awareness->sightings.items + at + 1, awareness->sightings.items + at,
                (count - at) * sizeof(Sighting));
        awareness->sightings.items[at].visible = false;
    }
    Sighting *sighting = &awareness->sightings.items[at];
    if (!sighting->visible)
        world_queue(world,
                    (Event){.kind = EVENT_SEEN, .target = actor_ref(world, slot), .other = other});
    *sighting = (Sighting){other, actor_at(world, other.slot)->pose.position, world->tick, true};
}

static void note_lost(World *world, uint32_t slot) {
    Awareness *awareness = &world->awareness.items[slot];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < awareness->sightings.count; i++) {
        Sighting sighting = awareness->sightings.items[i];
        if (sighting.visible && sighting.tick != world->tick) {
            sighting.visible = false;
            world_queue(world, (Event){.kind = EVENT_LOST,
                                       .target = actor_ref(world, slot),
                                       .other = sighting.actor});
        }
        if (actor_find(world, sighting.actor)) awareness->sightings.items[kept++] = sighting;
    }
    awareness->sightings.count = kept;
}

static void gather_targets(World *world, SightScratch *scratch) {
    const IndexArray *noticed = &actor_lists_of(world)->noticed;
    array_resize(NULL, &scratch->targets, noticed->count);
    for (uint32_t i = 0; i < noticed->count; i++)
        scratch->targets.items[i] = target_for(world, noticed->items[i]);
    if (noticed->count <= FEW_TARGETS) return;
    bins_begin(&scratch->bins, noticed->count, SQUARE);
    for (uint32_t i = 0; i < noticed->count; i++)
        bins_add_wide(&scratch->bins, i, scratch->targets.items[i].feet, 0);
    bins_sort(&scratch->bins);
}

static inline void look_for(const World *world, uint32_t slot, uint32_t index, IndexArray *seen) {
    const Actor *actor = actor_at(world, slot);
    const Target *target = &world->resources->sight.targets.items[index];
    if (team_has(&actor->traits.senses, target->team) && in_range(actor, target) &&
        target->actor.slot != slot &&
        sight(world, slot, target, &world->awareness.items[slot].blocker) == SIGHT_CLEAR)
        array_push(NULL, seen, index);
}

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// Appends the targets that the actor sees, in spawn order.
static void look(const World *world, uint32_t slot, IndexArray *seen) {
    const SightScratch *scratch = &world->resources->sight;
    if (scratch->targets.count <= FEW_TARGETS) {
        for (uint32_t i = 0; i < scratch->targets.count; i++) look_for(world, slot, i, seen);
        return;
    }
    const Actor *actor = actor_at(world, slot);
    const Bins *bins = &scratch->bins;
    BinPatch patch = bins_patch(bins, actor->pose.position, actor->traits.sight_range + 0.02f);
    uint32_t first = seen->count;
    for (uint32_t i = 0, runs = bins_run_count(bins, patch); i < runs; i++) {
        BinRun run = bins_run(bins, patch, i);
        for (uint32_t at = run.from; at < run.to; at++)
            look_for(world, slot, bins->items.items[at], seen);
    }
    if (seen->count - first > 1)
        qsort(seen->items + first, seen->count - first, sizeof *seen->items, ascending);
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
            if (!actor_find(world, sighting->actor)) return false;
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
        if (needs_light(actor, &world->resources->sight.targets.items[seen[i]])) return true;
    }
    return false;
}

// Light is left to `tell_news`, which works it out once for all who look at a target.
static void look_in_batch(void *context, uint32_t from, uint32_t to) {
    const World *world = context;
    IndexArray news = world->resources->sight.news.items[from / POOL_BATCH];
    news.count = 0;
    for (uint32_t i = from; i < to; i++) {
        if (i + FETCH_AHEAD < world->order.count) {
            uint32_t later = world->order.items[i + FETCH_AHEAD];
            __builtin_prefetch(world->awareness.items[later].sightings.items);
            __builtin_prefetch(&actor_at(world, later)->traits.senses);
            __builtin_prefetch(&actor_at(world, later)->traits.sight_fov_vertical);
        }
        uint32_t slot = world->order.items[i], start = news.count;
        const Actor *actor = actor_at(world, slot);
        array_resize(NULL, &news, start + 2);
        if (notices_anyone(actor) && actor->traits.sight_range > 0) look(world, slot, &news);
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
        while (count-- > 0) {
            Target *target = &targets[news->items[at++]];
            if (!is_too_dark(world, actor_at(world, slot), target))
                note_seen(world, slot, target->actor);
        }
        note_lost(world, slot);
    }
}

void sight_step(World *world) {
    SightScratch *scratch = &world->resources->sight;
    uint32_t batches = thread_pool_batches(world->order.count);
    while (scratch->news.count < batches) array_push(NULL, &scratch->news, (IndexArray){0});
    gather_targets(world, scratch);
    thread_pool_run(world->resources->pool, world->order.count, look_in_batch, world);
    for (uint32_t i = 0; i < batches; i++) tell_news(world, &scratch->news.items[i]);
}

void sight_free(SightScratch *scratch) {
    for (uint32_t i = 0; i < scratch->news.count; i++) array_free(NULL, &scratch->news.items[i]);
    array_free(NULL, &scratch->news);
    array_free(NULL, &scratch->targets);
    bins_free(&scratch->bins);
}
