#include "sim/actor/riding.h"

#include "base/hash.h"

// So that rounding cannot make an obstacle of a step of just the level's `climb`.
#define STEP_SPARE 0.02f
enum { MOST_LINKS = 64 };

Riding *riding_for(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    if (!motion->riding) motion->riding = arena_alloc(world->arena, sizeof *motion->riding);
    return motion->riding;
}

void riding_free(World *world, uint32_t slot) {
    Riding *riding = motion_at(world, slot)->riding;
    if (!riding) return;
    array_free(world->arena, &riding->children);
    array_free(world->arena, &riding->seat.socket);
    arena_resize(world->arena, riding, sizeof *riding, 0);
    motion_at(world, slot)->riding = NULL;
}

// Only what is in use counts, since a save does not keep an empty record.
uint64_t riding_hash(uint64_t hash, const Motion *motion) {
    const Footwork *footwork = &motion->riding->footwork;
    const Seat *seat = &motion->riding->seat;
    const Swing *swing = &motion->riding->swing;
    if (motion->off_mesh)
        hash = hash_value(hash_u64(hash, footwork->has_exit), footwork->push_left);
    if (footwork->guided)
        hash = hash_u64(hash_value(hash, footwork->guide.point), footwork->guide.actor.id);
    if (footwork->flung) hash = hash_u64(hash, true);
    if (motion->intent == INTENT_TURN) hash = hash_value(hash, *swing);
    if (!seat->parent.id) return hash;
    hash = hash_value(hash_value(hash_u64(hash, seat->parent.id), seat->offset), seat->yaw);
    return hash_bytes(hash, seat->socket.items, seat->socket.count);
}

ActorRef riding_parent(const World *world, uint32_t slot) {
    const Riding *riding = motion_at(world, slot)->riding;
    return riding ? riding->seat.parent : (ActorRef){0};
}

ActorRef riding_owner(const World *world, uint32_t slot) {
    ActorRef owner = {0};
    for (ActorRef at = actor_ref(world, slot); at.id; at = riding_parent(world, at.slot)) {
        const Actor *actor = actor_at(world, at.slot);
        if (actor->held || actor->traits.movement != MOVEMENT_NONE) break;
        if (actor->traits.platform) owner = at;
    }
    return owner;
}

bool riding_is_deck(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    return actor->traits.solid && actor_is_box(actor) && riding_owner(world, slot).id;
}

ActorRef riding_platform(const World *world, uint32_t slot) {
    const Riding *riding = motion_at(world, slot)->riding;
    const Actor *actor = actor_at(world, slot);
    bool stands = actor->grounded || actor->traits.movement == MOVEMENT_NONE;
    if (!riding || !stands || !actor_find(world, riding->footwork.deck)) return (ActorRef){0};
    return riding_owner(world, riding->footwork.deck.slot);
}

static ActorRef carrier_of(const World *world, uint32_t slot) {
    if (actor_at(world, slot)->held) return riding_parent(world, slot);
    if (!riding_platform(world, slot).id) return (ActorRef){0};
    return motion_at(world, slot)->riding->footwork.deck;
}

Vec3 riding_velocity(const World *world, uint32_t slot) {
    Vec3 velocity = {0};
    for (int links = 0; links < MOST_LINKS; links++) {
        ActorRef under = carrier_of(world, slot);
        if (!actor_find(world, under)) break;
        slot = under.slot;
        velocity = vec3_add(velocity, actor_at(world, slot)->velocity);
    }
    return velocity;
}

float riding_step(const World *world, uint32_t slot) {
    return riding_is_deck(world, slot) ? world_level(world)->limits.climb + STEP_SPARE : 0;
}

void riding_stand_on(World *world, uint32_t slot, ActorRef deck) {
    if (deck.id || motion_at(world, slot)->riding) riding_for(world, slot)->footwork.deck = deck;
}

void riding_change_frame(const World *world, uint32_t slot, Vec3 *velocity) {
    Riding *riding = motion_at(world, slot)->riding;
    if (!riding) return;
    Footwork *footwork = &riding->footwork;
    const Actor *deck = actor_find(world, footwork->deck);
    Vec3 along = deck ? vec3_flat(deck->velocity) : (Vec3){0};
    if (!actor_at(world, slot)->grounded) {
        if (deck) *velocity = vec3_add(*velocity, vec3_raised(along, maxf(deck->velocity.y, 0)));
        footwork->flung |= deck != NULL;
        footwork->deck = (ActorRef){0};
    } else if (footwork->flung) {
        Vec3 way = vec3_normalized(along);
        *velocity = vec3_add_scaled(*velocity, way,
                                    -clampf(vec3_dot(*velocity, way), 0, vec3_length(along)));
        footwork->flung = false;
    }
}

void riding_forget_footing(const World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    motion->off_mesh = false;
    if (motion->riding) motion->riding->footwork = (Footwork){0};
}

void riding_note_turn(const World *world, uint32_t slot, float from) {
    if (!riding_parent(world, slot).id) return;
    Seat *seat = &motion_at(world, slot)->riding->seat;
    seat->yaw = angle_wrap(seat->yaw + actor_at(world, slot)->yaw - from);
}

void riding_leave_mesh(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    if (motion->off_mesh || actor_at(world, slot)->held) return;
    riding_for(world, slot)->footwork.has_exit = false;
    motion->off_mesh = true;
    motion->lift = 0;
}

void riding_throw(World *world, uint32_t slot, Vec3 push) {
    if (vec3_is_zero(push) || motion_at(world, slot)->leap.ticks) return;
    riding_leave_mesh(world, slot);
    Footwork *footwork = &riding_for(world, slot)->footwork;
    footwork->push_left = minf(footwork->push_left + vec3_length(vec3_flat(push)), FASTEST_ACTOR);
}
