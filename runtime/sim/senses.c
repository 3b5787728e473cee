#include "sim/senses.h"

#include "sim/actor.h"
#include "sim/query.h"
#include "sim/world.h"

#include <string.h>

// With more actors to look for than this, asking the grid is quicker than trying each.
enum { FEW_TARGETS = 24 };
#define TOUCH_MARGIN 0.05f

static bool team_has(const TeamSet *set, uint32_t team) {
    return set->bits[team / 64] >> (team % 64) & 1;
}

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

static Sight sight(const World *world, uint32_t slot, Vec3 feet, const Actor *target) {
    const Actor *actor = actor_at(world, slot);
    Vec3 offset = vec3_sub(feet, actor->pose.position);
    if (vec3_length(offset) > actor->traits.sight_range) return SIGHT_TOO_FAR;
    Ray ray = {actor_eye(actor), target ? actor_eye(target) : feet, 0};
    Vec3 line = vec3_sub(ray.to, ray.from);
    if (!in_view(actor, vec3_flat(offset), line)) return SIGHT_OUTSIDE_VIEW;
    if (actor->traits.sight_through_walls) return SIGHT_CLEAR;
    // A point on the floor or on a wall is not hidden by that surface.
    if (!target)
        ray.to = vec3_add_scaled(vec3_raised(ray.to, 0.01f), vec3_normalized(line), -0.02f);
    if (bvh_blocked(world_level(world)->bvh, ray)) return SIGHT_BLOCKED;
    uint32_t pair[] = {slot, target ? (uint32_t)(target - world->actors.items) : slot}, blocker;
    RayHit hit;
    return world->sight_blocker_count &&
                   grid_first_hit(world->sight_blockers, ray, is_neither, pair, &hit, &blocker)
               ? SIGHT_BLOCKED
               : SIGHT_CLEAR;
}

Sight senses_can_see(const World *world, uint32_t slot, Place place) {
    return sight(world, slot, place_position(world, &place), actor_find(world, place.actor));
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

// The living actors of every team that somebody notices.
static void gather_targets(const World *world, IndexArray *targets) {
    TeamSet wanted = {0};
    for (uint32_t slot = 0; slot < world->actors.count; slot++) {
        for (size_t i = 0; i < COUNT_OF(wanted.bits); i++)
            wanted.bits[i] |= actor_at(world, slot)->traits.senses.bits[i];
    }
    targets->count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (actor->alive && team_has(&wanted, actor->traits.team))
            array_push(NULL, targets, world->order.items[i]);
    }
}

static void look(World *world, uint32_t slot, const IndexArray *targets) {
    const Actor *actor = actor_at(world, slot);
    if (targets->count > FEW_TARGETS)
        targets = query_near(world, actor->pose.position, actor->traits.sight_range, false);
    for (uint32_t i = 0; i < targets->count; i++) {
        const Actor *other = actor_at(world, targets->items[i]);
        if (other == actor || !other->alive || !team_has(&actor->traits.senses, other->traits.team))
            continue;
        if (sight(world, slot, other->pose.position, other) == SIGHT_CLEAR)
            note_seen(world, slot, actor_ref(world, targets->items[i]));
    }
}

void senses_look(World *world) {
    IndexArray *targets = &world->resources->chosen;
    gather_targets(world, targets);
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        if (notices_anyone(actor_at(world, slot)) && actor_at(world, slot)->traits.sight_range > 0)
            look(world, slot, targets);
        note_lost(world, slot);
    }
}

void senses_noise(World *world, Vec3 position, float radius, ActorRef source) {
    const IndexArray *near = query_near(world, position, radius, false);
    for (uint32_t i = 0; i < near->count; i++) {
        const Actor *actor = actor_at(world, near->items[i]);
        float range = actor->traits.hearing_range;
        if (!actor->alive || actor->id == source.id || range == 0 ||
            vec3_distance(actor->pose.position, position) > range)
            continue;
        world_queue(world, (Event){.kind = EVENT_HEARD,
                                   .target = actor_ref(world, near->items[i]),
                                   .other = source,
                                   .position = position});
    }
}

// Both lists are in order of id, so one pass over them finds who came and who went.
static void note_touches(World *world, uint32_t slot, const IndexArray *now) {
    Awareness *awareness = &world->awareness.items[slot];
    Event event = {.target = actor_ref(world, slot)};
    for (uint32_t was = 0, is = 0; was < awareness->touching.count || is < now->count;) {
        ActorRef old = was < awareness->touching.count ? awareness->touching.items[was]
                                                       : (ActorRef){0, UINT32_MAX};
        ActorRef fresh =
            is < now->count ? actor_ref(world, now->items[is]) : (ActorRef){0, UINT32_MAX};
        was += old.id <= fresh.id;
        is += fresh.id <= old.id;
        if (old.id == fresh.id) continue;
        event.kind = old.id < fresh.id ? EVENT_UNTOUCHED : EVENT_TOUCHED;
        event.other = old.id < fresh.id ? old : fresh;
        world_queue(world, event);
    }
    array_resize(world->arena, &awareness->touching, now->count);
    for (uint32_t i = 0; i < now->count; i++)
        awareness->touching.items[i] = actor_ref(world, now->items[i]);
}

void senses_touch(World *world) {
    IndexArray *now = &world->resources->chosen;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        if (!actor_at(world, slot)->traits.feels_touch || !actor_at(world, slot)->alive) continue;
        const Shape *shape = grid_shape(world->grid, slot);
        const IndexArray *near = query_overlap(
            world, bounds_grown(bounds_around(shape->center, shape_extent(shape)), TOUCH_MARGIN));
        now->count = 0;
        for (uint32_t k = 0; k < near->count; k++) {
            uint32_t other = near->items[k];
            if (other != slot && shapes_touch(shape, grid_shape(world->grid, other), TOUCH_MARGIN))
                array_push(NULL, now, other);
        }
        note_touches(world, slot, now);
    }
}
