#include "sim/platforms/parents.h"

#include "sim/actor/lists.h"
#include "sim/actor/riding.h"
#include "sim/animation/sockets.h"
#include "sim/bodies/bodies.h"
#include "sim/movement/doors.h"
#include "sim/movement/movement.h"
#include "sim/platforms/placing.h"
#include "sim/ragdoll/ragdoll.h"

#include <string.h>

static Seat *seat_of(const World *world, uint32_t slot) {
    return &motion_at(world, slot)->riding->seat;
}

static IndexArray *children_of(const World *world, uint32_t slot) {
    return &motion_at(world, slot)->riding->children;
}

static int generations_below(const World *world, uint32_t slot) {
    int most = 0;
    for (uint32_t i = 0; actor_at(world, slot)->is_parent && i < children_of(world, slot)->count;
         i++) {
        int below = 1 + generations_below(world, children_of(world, slot)->items[i]);
        if (below > most) most = below;
    }
    return most;
}

ParentCheck parents_check(const World *world, uint32_t slot, uint32_t parent) {
    int above = 0;
    for (ActorRef at = actor_ref(world, parent); at.id; at = riding_parent(world, at.slot)) {
        if (at.slot == slot) return PARENT_CYCLE;
        above++;
    }
    return above + generations_below(world, slot) > LONGEST_CHAIN ? PARENT_TOO_DEEP : PARENT_FINE;
}

// A socket that the parent's model has lost counts as its feet.
static Vec3 anchor_of(const World *world, const Seat *seat) {
    const Actor *parent = actor_at(world, seat->parent.slot);
    Socket socket;
    if (seat->socket.count && socket_find(world, parent, seat->socket.items, 0, &socket))
        return socket.position;
    return parent->pose.position;
}

void parents_seat(const World *world, uint32_t slot, Vec3 *position, float *yaw) {
    const Seat *seat = seat_of(world, slot);
    const Actor *parent = actor_at(world, seat->parent.slot);
    *position = vec3_add(anchor_of(world, seat), quat_rotate(parent->pose.rotation, seat->offset));
    *yaw = angle_wrap(parent->yaw + seat->yaw);
}

void parents_reseat(World *world, uint32_t slot) {
    if (!riding_parent(world, slot).id) return;
    Seat *seat = seat_of(world, slot);
    const Actor *actor = actor_at(world, slot), *parent = actor_at(world, seat->parent.slot);
    seat->offset = quat_rotate(quat_inverse(parent->pose.rotation),
                               vec3_sub(actor->pose.position, anchor_of(world, seat)));
    seat->yaw = angle_wrap(actor->yaw - parent->yaw);
}

static bool is_held(const World *world, uint32_t slot) {
    const Actor *parent = actor_find(world, riding_parent(world, slot));
    return parent && (parent->held || parent->traits.movement != MOVEMENT_NONE ||
                      actor_at(world, slot)->traits.movement != MOVEMENT_NONE);
}

// It disturbs nothing, so that a load leaves all as it was saved.
static void restore_held(const World *world, uint32_t slot) {
    actor_at(world, slot)->held = is_held(world, slot);
    for (uint32_t i = 0; i < children_of(world, slot)->count; i++)
        restore_held(world, children_of(world, slot)->items[i]);
}

static void update_held(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    bool held = is_held(world, slot);
    if (held == actor->held) return;
    bodies_release(world, slot);
    movement_displace(world, slot);
    Motion *motion = motion_at(world, slot);
    actor->held = held;
    actor->velocity = motion->drive = motion->spin = (Vec3){0};
    motion->lift = 0;
    riding_forget_footing(world, slot);
    actor->grounded = held || actor->traits.movement == MOVEMENT_WALK;
    for (uint32_t i = 0; i < children_of(world, slot)->count; i++)
        update_held(world, children_of(world, slot)->items[i]);
}

// `jumps` is for a move that is not to be drawn.
static void follow(World *world, uint32_t slot, bool jumps) {
    Actor *actor = actor_at(world, slot);
    Vec3 position;
    float yaw;
    update_held(world, slot);
    parents_seat(world, slot, &position, &yaw);
    bool moves = !vec3_equal(position, actor->pose.position) || yaw != actor->yaw;
    if (moves && vec3_within(position, WORLD_REACH)) {
        if (!actor->held) bodies_release(world, slot);
        placing_put(world, slot, position, yaw);
        placing_commit(world, slot);
    }
    if (jumps) actor->previous = actor->pose;
    if (actor->held) actor->velocity = motion_at(world, slot)->drive = (Vec3){0};
    ragdoll_freeze(world, slot);
}

static void bring_children(World *world, uint32_t slot, bool jumps) {
    for (uint32_t i = 0; i < children_of(world, slot)->count;) {
        uint32_t child = children_of(world, slot)->items[i];
        seat_of(world, child)->limp &= motion_at(world, child)->limp;
        if (motion_at(world, child)->limp && !seat_of(world, child)->limp) {
            parents_detach(world, child); // it has lost its grip
            continue;
        }
        follow(world, child, jumps);
        bring_children(world, child, jumps);
        i++;
    }
}

static void unlink_child(World *world, uint32_t slot) {
    Seat *seat = seat_of(world, slot);
    IndexArray *siblings = children_of(world, seat->parent.slot);
    uint32_t at = siblings->count - 1;
    while (siblings->items[at] != slot) at--;
    memmove(siblings->items + at, siblings->items + at + 1,
            (--siblings->count - at) * sizeof *siblings->items);
    actor_at(world, seat->parent.slot)->is_parent = siblings->count > 0;
    array_free(world->arena, &seat->socket);
    *seat = (Seat){0};
    world->lists.stale = true;
}

static void link_child(World *world, uint32_t slot, uint32_t parent, const char *socket) {
    if (riding_parent(world, slot).id) unlink_child(world, slot);
    IndexArray *siblings = &riding_for(world, parent)->children;
    array_push(world->arena, siblings, slot);
    uint32_t at = siblings->count - 1, id = actor_at(world, slot)->id;
    for (; at > 0 && actor_at(world, siblings->items[at - 1])->id > id; at--)
        siblings->items[at] = siblings->items[at - 1];
    siblings->items[at] = slot;
    actor_at(world, parent)->is_parent = world->lists.stale = true;
    Seat *seat = &riding_for(world, slot)->seat;
    seat->parent = actor_ref(world, parent);
    seat->limp = motion_at(world, slot)->limp;
    if (!socket) return;
    array_resize(world->arena, &seat->socket, strlen(socket) + 1);
    memcpy(seat->socket.items, socket, seat->socket.count);
}

void parents_link(World *world, uint32_t slot, uint32_t parent, const char *socket) {
    link_child(world, slot, parent, socket);
    restore_held(world, slot);
}

void parents_attach(World *world, uint32_t slot, uint32_t parent, const char *socket) {
    link_child(world, slot, parent, socket);
    if (!socket) parents_reseat(world, slot);
    Actor *actor = actor_at(world, slot);
    if (actor->traits.movement == MOVEMENT_BODY && !actor_is_limp(actor)) {
        actor_set_yaw(actor, actor->yaw);
        actor_moved(world, slot);
    }
    follow(world, slot, socket != NULL);
    bring_children(world, slot, socket != NULL);
}

// A hand can poke through a wall. What it lets go of stays on its parent's side.
static void come_out_of_walls(World *world, uint32_t slot, const Actor *parent) {
    const Actor *actor = actor_at(world, slot);
    if (actor->traits.movement == MOVEMENT_NONE || parent->traits.movement == MOVEMENT_NONE) return;
    Shape shape = actor_shape(actor);
    Ray ray = {actor_shape(parent).center, shape.center, 0};
    RayHit hit;
    if (!bvh_first_hit(world_level(world)->bvh, ray, &hit)) return;
    Vec3 center = vec3_add_scaled(hit.position, hit.normal, minf(shape.half.x, hit.distance));
    placing_put(world, slot, vec3_add(actor->pose.position, vec3_sub(center, shape.center)),
                actor->yaw);
}

void parents_detach(World *world, uint32_t slot) {
    const Actor *parent = actor_find(world, riding_parent(world, slot));
    if (!parent) return;
    come_out_of_walls(world, slot, parent);
    unlink_child(world, slot);
    if (!actor_at(world, slot)->held) actor_at(world, slot)->velocity = (Vec3){0};
    update_held(world, slot);
    ragdoll_wake(world, slot);
}

void parents_release(World *world, uint32_t slot) {
    if (!motion_at(world, slot)->riding) return;
    IndexArray *children = children_of(world, slot);
    while (children->count) parents_detach(world, children->items[children->count - 1]);
    if (riding_parent(world, slot).id) unlink_child(world, slot);
    riding_free(world, slot);
}

void parents_jumped(World *world, uint32_t slot) {
    if (!motion_at(world, slot)->riding) return;
    parents_reseat(world, slot);
    bring_children(world, slot, true);
}

// A fixed child has the velocity of its ride, for those who stand on it or steer round it.
static void note_moves(World *world, uint32_t slot) {
    for (uint32_t i = 0; i < children_of(world, slot)->count; i++) {
        uint32_t child = children_of(world, slot)->items[i];
        Actor *actor = actor_at(world, child);
        Vec3 move = vec3_sub(actor->pose.position, actor->previous.position);
        if (!actor->held) actor->velocity = vec3_scale(move, TICK_RATE);
        motion_at(world, child)->turning =
            !vec3_is_zero(move) || actor->pose.rotation.y != actor->previous.rotation.y;
        if (actor->traits.blocks_nav) doors_notice(world, child);
        note_moves(world, child);
    }
}

void parents_step(World *world) {
    const IndexArray *parents = &actor_lists_of(world)->parents;
    for (uint32_t i = 0; i < parents->count; i++) {
        if (riding_parent(world, parents->items[i]).id) continue;
        bring_children(world, parents->items[i], false);
        note_moves(world, parents->items[i]);
    }
}
