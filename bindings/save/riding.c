#include "bindings/save/riding.h"

#include "sim/actor/riding.h"
#include "sim/platforms/parents.h"

void visit_parent(Fields *fields, World *world, uint32_t slot) {
    if (!fields_enter(fields, "parent", riding_parent(world, slot).id != 0)) return;
    Seat seat = riding_for(world, slot)->seat;
    visit_actor(fields, "actor", &seat.parent);
    const char *socket = visit_text(fields, "socket", seat.socket.items);
    bool linked = !fields->loading;
    if (fields->loading && actor_find(world, seat.parent) &&
        parents_check(world, slot, seat.parent.slot) == PARENT_FINE) {
        parents_link(world, slot, seat.parent.slot, socket);
        linked = true;
    }
    if (linked) {
        Seat *own = &riding_for(world, slot)->seat;
        visit_vec3(fields, "offset", &own->offset, 4 * WORLD_REACH);
        visit_float(fields, "yaw", &own->yaw, -180, 180);
        visit_flag(fields, "limp", &own->limp);
    }
    fields_leave(fields);
}

static void visit_footwork(Fields *fields, World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    const Footwork *now = motion->riding ? &motion->riding->footwork : NULL;
    bool in_use = now && (motion->off_mesh || now->deck.id || now->flung || now->guided);
    if (!fields_enter(fields, "footwork", in_use)) return;
    Footwork *footwork = &riding_for(world, slot)->footwork;
    visit_flag(fields, "off_mesh", &motion->off_mesh);
    visit_actor(fields, "deck", &footwork->deck);
    visit_flag(fields, "flung", &footwork->flung);
    visit_float(fields, "push_left", &footwork->push_left, 0, FASTEST_ACTOR);
    visit_flag(fields, "guided", &footwork->guided);
    visit_actor(fields, "guide_actor", &footwork->guide.actor);
    visit_vec3(fields, "guide", &footwork->guide.point, WORLD_REACH);
    visit_flag(fields, "has_exit", &footwork->has_exit);
    visit_vec3(fields, "exit", &footwork->exit, WORLD_REACH);
    fields_leave(fields);
    motion->off_mesh &= actor_at(world, slot)->traits.movement == MOVEMENT_WALK;
}

void visit_riding(Fields *fields, World *world, uint32_t slot) {
    visit_footwork(fields, world, slot);
    Motion *motion = motion_at(world, slot);
    if (!fields_enter(fields, "swing", motion->intent == INTENT_TURN)) {
        if (motion->intent == INTENT_TURN) motion->intent = INTENT_NONE;
        return;
    }
    Swing *swing = &riding_for(world, slot)->swing;
    visit_float(fields, "yaw", &swing->yaw, -180, 180);
    visit_vec3(fields, "pivot", &swing->pivot, WORLD_REACH);
    visit_vec3(fields, "arm", &swing->arm, 4 * WORLD_REACH);
    visit_float(fields, "speed", &swing->speed, -1, FASTEST_SWING);
    fields_leave(fields);
}
