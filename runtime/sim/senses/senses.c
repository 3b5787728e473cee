#include "sim/senses/senses.h"

#include "sim/actor/actor.h"
#include "sim/actor/lists.h"
#include "sim/query/query.h"

#define TOUCH_MARGIN 0.05f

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
    const IndexArray *feeling = &actor_lists_of(world)->feeling;
    for (uint32_t i = 0; i < feeling->count; i++) {
        uint32_t slot = feeling->items[i];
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
