#include "sim/actor_lifecycle.h"

#include "sim/actor/riding.h"
#include "sim/animation/animation.h"
#include "sim/bodies/bodies.h"
#include "sim/light/carried.h"
#include "sim/movement/movement.h"
#include "sim/platforms/parents.h"
#include "sim/query/zones.h"
#include "sim/ragdoll/ragdoll.h"

#include <string.h>

// The first living actor of the player's team, or failing that the first dead one.
static void choose_player(World *world) {
    world->player = (ActorRef){0};
    for (uint32_t i = 0; i < world->order.count; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (!actor->id || actor->traits.team != PLAYER_TEAM) continue;
        if (actor->alive || !world->player.id)
            world->player = actor_ref(world, world->order.items[i]);
        if (actor->alive) return;
    }
}

static uint32_t take_slot(World *world) {
    if (world->free_slots.count) return world->free_slots.items[--world->free_slots.count];
    array_push(world->arena, &world->actors, (Actor){0});
    array_push(world->arena, &world->motions, (Motion){0});
    array_push(world->arena, &world->awareness, (Awareness){0});
    return world->actors.count - 1;
}

ActorRef actor_spawn(World *world, const Traits *traits, Vec3 position, float yaw) {
    uint32_t slot = take_slot(world);
    Actor *actor = actor_at(world, slot);
    *actor = (Actor){
        .id = ++world->last_id,
        .alive = true,
        .grounded = traits->movement == MOVEMENT_WALK,
        .pose.position = position,
        .home = position,
        .health = traits->health,
        .hurt_tick = INT32_MIN,
        .traits = *traits,
    };
    actor_set_yaw(actor, yaw);
    actor->previous = actor->pose;
    array_push(world->arena, &world->order, slot);
    world->lists.stale = true;
    world->sight_blocker_count += traits->blocks_sight;
    world->door_count += traits->blocks_nav;
    world->obstacle_count += in_obstacle_grid(traits);
    actor_moved(world, slot);
    if (traits->team == PLAYER_TEAM) choose_player(world);
    world_queue(world, (Event){.kind = EVENT_SPAWNED, .target = actor_ref(world, slot)});
    return actor_ref(world, slot);
}

static void release(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    parents_release(world, slot);
    bodies_release(world, slot);
    ragdoll_release(world, slot);
    animation_release(world, slot);
    zones_set(world, slot, NULL, 0);
    carried_set(world, slot, NULL);
    grid_remove(world->grid, slot);
    grid_remove(world->sight_blockers, slot);
    grid_remove(world->obstacles, slot);
    world->obstacle_count -= in_obstacle_grid(&actor->traits);
    world->sight_blocker_count -= actor->traits.blocks_sight;
    world->door_count -= actor->traits.blocks_nav;
    world->doors_stale |= actor->traits.blocks_nav;
    array_free(world->arena, &motion_at(world, slot)->waypoints);
    array_free(world->arena, &motion_at(world, slot)->route.corridor);
    array_free(world->arena, &world->awareness.items[slot].sightings);
    array_free(world->arena, &world->awareness.items[slot].touching);
    *motion_at(world, slot) = (Motion){0};
    *actor = (Actor){0};
    world->lists.stale = true;
}

void actor_remove(World *world, uint32_t slot) {
    bool was_player = world->player.id == actor_at(world, slot)->id;
    release(world, slot);
    world->removed_count++;
    if (was_player) choose_player(world);
}

static bool same_body(const Traits *a, const Traits *b) {
    return a->movement == b->movement && a->radius == b->radius && a->height == b->height &&
           vec3_equal(a->box, b->box) && a->mass == b->mass && a->solid == b->solid &&
           a->platform == b->platform;
}

void actor_set_traits(World *world, uint32_t slot, const Traits *traits) {
    Actor *actor = actor_at(world, slot);
    Traits old = actor->traits;
    if (!same_body(&old, traits)) {
        bodies_release(world, slot);
        movement_displace(world, slot);
    }
    if (old.movement != traits->movement) riding_forget_footing(world, slot);
    if (old.platform && !traits->platform) {
        movement_stop(world, slot);
        actor->velocity = (Vec3){0};
    }
    bool limp = old.model != traits->model && ragdoll_release(world, slot);
    if (old.model != traits->model) animation_release(world, slot);
    actor->traits = *traits;
    world->lists.stale |= !same_body(&old, traits) || old.team != traits->team ||
                          old.feels_touch != traits->feels_touch ||
                          memcmp(&old.senses, &traits->senses, sizeof old.senses) != 0;
    if (actor->alive && (old.health == 0 || actor->health > traits->health))
        actor->health = traits->health;
    if (old.movement == MOVEMENT_BODY && traits->movement != MOVEMENT_BODY)
        actor_set_yaw(actor, actor->yaw);
    world->sight_blocker_count += (uint32_t)traits->blocks_sight - old.blocks_sight;
    world->door_count += (uint32_t)traits->blocks_nav - old.blocks_nav;
    world->obstacle_count += (uint32_t)in_obstacle_grid(traits) - in_obstacle_grid(&old);
    world->doors_stale |= old.blocks_nav;
    if (!in_obstacle_grid(traits)) grid_remove(world->obstacles, slot);
    if (!traits->blocks_sight) grid_remove(world->sight_blockers, slot);
    actor_moved(world, slot);
    if (limp) ragdoll_start(world, slot, &(RagdollRequest){0});
    if (!abilities_equal(old.abilities, traits->abilities)) motion_at(world, slot)->mesh = NULL;
    if (old.scale != traits->scale) ragdoll_refit(world, slot);
    if (old.team != traits->team) choose_player(world);
}

void actor_teleport(World *world, uint32_t slot, Vec3 position) {
    Actor *actor = actor_at(world, slot);
    bodies_release(world, slot);
    movement_displace(world, slot);
    riding_forget_footing(world, slot);
    motion_at(world, slot)->drive = motion_at(world, slot)->spin = actor->velocity = (Vec3){0};
    actor->pose.position = actor->previous.position = position;
    const Motion *motion = motion_at(world, slot);
    if ((motion->status == MOVE_ARRIVED && !motion->goal.actor.id) || motion->intent == INTENT_TURN)
        movement_stop(world, slot);
    if (actor->traits.movement == MOVEMENT_CHARACTER) actor->grounded = false;
    ragdoll_wake(world, slot);
    actor_moved(world, slot);
    parents_jumped(world, slot);
}

void actor_turn(World *world, uint32_t slot, float yaw) {
    Actor *actor = actor_at(world, slot);
    if (actor->traits.movement != MOVEMENT_CHARACTER) bodies_release(world, slot);
    float before = actor->yaw;
    actor_set_yaw(actor, yaw);
    riding_note_turn(world, slot, before);
    ragdoll_wake(world, slot);
    actor_moved(world, slot);
}

double actor_damage(World *world, uint32_t slot, double amount) {
    Actor *actor = actor_at(world, slot);
    if (!actor->alive || actor->traits.health == 0 || amount <= 0) return 0;
    // Many small blows that sum to the whole must kill, whatever their rounding.
    double dealt = amount < actor->health - 1e-9 ? amount : actor->health;
    actor->health = dealt == actor->health ? 0 : actor->health - dealt;
    actor->hurt_tick = world->tick;
    motion_at(world, slot)->dozing = false;
    if (actor->health > 0) return dealt;
    actor->alive = false;
    world->lists.stale = true;
    world->awareness.items[slot].sightings.count = 0;
    movement_stop(world, slot);
    motion_at(world, slot)->facing = false;
    if (actor->traits.team == PLAYER_TEAM) choose_player(world);
    return dealt;
}

double actor_heal(World *world, uint32_t slot, double amount) {
    Actor *actor = actor_at(world, slot);
    if (!actor->alive || actor->health >= actor->traits.health) return 0;
    double healed = fmin(amount, actor->traits.health - actor->health);
    actor->health += healed;
    return healed;
}

void actors_sweep(World *world) {
    if (world->removed_count == 0) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        if (actor_at(world, slot)->id) {
            world->order.items[kept++] = slot;
        } else {
            array_push(world->arena, &world->free_slots, slot);
        }
    }
    world->order.count = kept;
    world->removed_count = 0;
}

void actors_clear(World *world) {
    for (uint32_t slot = 0; slot < world->actors.count; slot++) release(world, slot);
    world->actors.count = world->motions.count = world->awareness.count = 0;
    world->order.count = world->free_slots.count = world->removed_count = 0;
    world->player = (ActorRef){0};
    world->doors.count = world->passages.count = world->replans_left = world->next_replan = 0;
    world->avoidance_paid = 0;
}
