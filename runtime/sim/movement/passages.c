#include "sim/movement/passages.h"

#include "sim/actor/actor.h"

#include <string.h>

#define AT_STOP 0.01f
#define DECK 0.05f // how thick a deck's outline is

// Where the one with this id is, or belongs.
static uint32_t index_for(const World *world, uint32_t id) {
    uint32_t low = 0, high = world->passages.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (world->passages.items[middle].owner.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Passage *passages_find(const World *world, uint32_t id) {
    uint32_t at = index_for(world, id);
    bool found = at < world->passages.count && world->passages.items[at].owner.id == id;
    return found ? &world->passages.items[at] : NULL;
}

static Passage *insert(World *world, ActorRef owner) {
    uint32_t at = index_for(world, owner.id), after = world->passages.count - at;
    array_push(world->arena, &world->passages, (Passage){0});
    Passage *passage = &world->passages.items[at];
    memmove(passage + 1, passage, after * sizeof *passage);
    *passage = (Passage){.owner = owner};
    return passage;
}

static Footprint footprint_at_home(const Actor *owner, float yaw) {
    const Traits *traits = &owner->traits;
    float width = 2 * traits->radius;
    Vec3 size = actor_is_box(owner) ? traits->box : (Vec3){width, traits->height, width};
    return (Footprint){owner->home, yaw_forward(yaw), size.x / 2, size.z / 2, size.y};
}

void passages_set(World *world, uint32_t slot, const PassageProps *props) {
    Motion *motion = motion_at(world, slot);
    if (props->kind == PASSAGE_NONE && !motion->owns_passage) return;
    Passage *passage = passages_find(world, actor_at(world, slot)->id);
    if (!passage) passage = insert(world, actor_ref(world, slot));
    passage->props = *props;
    passage->footprint = footprint_at_home(actor_at(world, slot), props->yaw);
    motion->owns_passage = props->kind != PASSAGE_NONE;
    world->doors_stale = true;
}

static uint32_t resting_stop(const World *world, const Passage *passage) {
    if (motion_at(world, passage->owner.slot)->turning) return 0;
    Vec3 position = actor_at(world, passage->owner.slot)->pose.position;
    for (uint32_t i = 0; i < passage->props.stop_count; i++) {
        if (vec3_distance(position, passage->props.stops[i]) < AT_STOP) return i + 1;
    }
    return 0;
}

// Gives whether anything has changed.
static bool refresh(const World *world, Passage *passage) {
    const Actor *owner = actor_at(world, passage->owner.slot);
    bool shut = passage->props.kind == PASSAGE_DOOR && owner->traits.blocks_nav && owner->alive;
    uint32_t resting = resting_stop(world, passage);
    bool same = shut == passage->shut && resting == passage->resting &&
                vec3_equal(owner->home, passage->footprint.base);
    passage->footprint.base = owner->home;
    passage->shut = motion_at(world, passage->owner.slot)->shut = shut;
    passage->resting = resting;
    return !same;
}

void passages_notice(World *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->passages.count; i++) {
        Passage *passage = &world->passages.items[i];
        bool remains = passage->props.kind != PASSAGE_NONE && actor_find(world, passage->owner);
        world->doors_stale |= !remains || refresh(world, passage);
        if (remains && kept != i) world->passages.items[kept] = *passage;
        kept += remains;
    }
    world->passages.count = kept;
}

// The outline of a stop that is only a little higher would take in the deck itself.
static bool shaft_is_open(const Passage *lift, uint32_t stop) {
    const Vec3 *stops = lift->props.stops;
    return lift->resting &&
           (stop + 1 == lift->resting || stops[stop].y > stops[lift->resting - 1].y + 0.1f);
}

uint32_t passages_doors(const Passage *passage, Door doors[MOST_STOPS]) {
    const PassageProps *props = &passage->props;
    if (props->kind == PASSAGE_DOOR) {
        doors[0] = (Door){passage->footprint, passage->shut,
                          props->locked ? DOOR_LOCKED : DOOR_OPENABLE, 0};
        return 1;
    }
    for (uint32_t i = 0; i < props->stop_count; i++) {
        Footprint deck = passage->footprint;
        deck.base = vec3_raised(props->stops[i], deck.height - DECK);
        deck.height = DECK;
        doors[i] = (Door){deck, !shaft_is_open(passage, i), DOOR_SHAFT,
                          props->locked ? 0 : passage->owner.id};
    }
    return props->stop_count;
}
