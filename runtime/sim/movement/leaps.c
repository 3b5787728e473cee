#include "sim/movement/leaps.h"

#include "nav/survey/column.h"
#include "sim/actor/actor.h"

#include <stdio.h>

#define AT_START 0.15f
// A found leap is begun from this far off. Those along one edge are twice as far apart.
#define RUN_UP 0.5f
// A crowd spreads along an edge by this much to either side of the leap that is best.
#define SPREAD 4.0f
enum { MOST_CROSSED = 16 };

static void take_off(World *world, uint32_t slot, Leap leap, const char *kind) {
    Motion *motion = motion_at(world, slot);
    motion->leap = leap;
    motion->progress_ticks = 0;
    actor_at(world, slot)->grounded = false;
    Event event = {.kind = EVENT_LINK,
                   .target = actor_ref(world, slot),
                   .position = leap.from,
                   .normal = leap.to};
    snprintf(event.label, sizeof event.label, "%s", kind);
    world_queue(world, event);
}

static void try_link(World *world, uint32_t slot, uint32_t link, Segment ends, float stride) {
    const Actor *actor = actor_at(world, slot);
    Vec3 from = actor->pose.position;
    float gap = vec3_flat_distance(from, ends.from);
    if (gap >= maxf(actor->traits.radius, stride)) return;
    Mover mover = obstacles_mover(world, slot);
    Leap leap;
    // Where there is only just room, nothing but the link's own start will do.
    if (obstacles_find_leap(&mover, (Segment){from, ends.to}, &leap) ||
        (gap <= maxf(AT_START, stride) && obstacles_find_leap(&mover, ends, &leap)))
        take_off(world, slot, leap, world_level(world)->geometry.links.items[link - 1].kind);
}

static bool hits_anything(const void *context, Ray ray) {
    const Mover *mover = context;
    return bvh_blocked(world_level(mover->world)->bvh, ray) || obstacles_block(mover, ray);
}

static bool try_found(World *world, uint32_t slot, uint32_t link, float stride) {
    const NavLeap *found = leaps_numbered(motion_at(world, slot)->mesh->leaps, link);
    Segment ends = {found->from.position, found->to.position};
    Vec3 from = actor_at(world, slot)->pose.position;
    float gap = vec3_flat_distance(from, ends.from);
    Mover mover = obstacles_mover(world, slot);
    if (gap > maxf(RUN_UP, stride) || !obstacles_allow_leap(&mover, link, ends)) return false;
    Leap leap;
    if (!arc_fit(&(Column){mover.size, hits_anything, &mover}, (Segment){from, ends.to},
                 found->hurdle, &leap)) {
        if (gap > maxf(AT_START, stride)) return false;
        leap = arc_lowest(ends, found->hurdle);
    }
    bool drops = found->needs.down > 0 && found->needs.up == 0 && found->needs.across == 0;
    take_off(world, slot, leap, drops ? "drop" : "jump");
    return true;
}

static bool will_do(const NavMesh *mesh, const NavLeap *leap, const NavLeap *planned) {
    PolyRef crossed[MOST_CROSSED];
    return vec3_distance(leap->to.position, planned->to.position) < SPREAD &&
           navmesh_in_line(mesh, leap->to, planned->to.position, crossed, MOST_CROSSED);
}

// One that the crowd has pushed aside goes from where it meets the edge.
static void try_nearby(World *world, uint32_t slot, uint32_t link, float stride) {
    const Actor *actor = actor_at(world, slot);
    const NavMesh *mesh = motion_at(world, slot)->mesh;
    const NavLeap *planned = leaps_numbered(mesh->leaps, link);
    if (vec3_distance(actor->pose.position, planned->from.position) > SPREAD) return;
    uint32_t poly = detour_poly_index(mesh->detour, motion_at(world, slot)->route.at.poly);
    for (uint32_t i = mesh->leaps->first.items[poly]; i < mesh->leaps->first.items[poly + 1]; i++) {
        const NavLeap *leap = &mesh->leaps->leaps.items[i];
        if (leap != planned && leap->open &&
            vec3_flat_distance(actor->pose.position, leap->from.position) <= RUN_UP &&
            leap_limits_allow(actor->traits.abilities.leaps, leap->needs) &&
            will_do(mesh, leap, planned) && try_found(world, slot, FOUND_LEAP | i, stride))
            return;
    }
}

void leap_try(World *world, uint32_t slot, uint32_t link, Segment ends, float speed) {
    float stride = speed * TICK_SECONDS;
    if (!actor_at(world, slot)->grounded || motion_at(world, slot)->off_mesh) return;
    if (!(link & FOUND_LEAP)) {
        try_link(world, slot, link, ends, stride);
    } else if (!try_found(world, slot, link, stride)) {
        try_nearby(world, slot, link, stride);
    }
}

// One that meets a door which has shut since it took off rebounds the way that it came.
static void rebound(const World *world, uint32_t slot, Leap *leap) {
    Mover mover = obstacles_mover(world, slot);
    Segment step = {arc_point(leap, leap->done), arc_point(leap, leap->done + 1)};
    if (!arc_step_hits(step, mover.size, obstacles_block, &mover)) return;
    int left = leap->ticks - leap->done;
    *leap = (Leap){leap->ticks, left - 1, leap->to, leap->from, leap->steep, leap->hurdle};
}

void leap_step(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Leap *leap = &motion->leap;
    rebound(world, slot, leap);
    Vec3 position = arc_point(leap, ++leap->done);
    Vec3 velocity = vec3_scale(vec3_sub(position, actor->pose.position), TICK_RATE);
    actor->velocity = velocity;
    actor->pose.position = position;
    actor_moved(world, slot);
    if (leap->done < leap->ticks) return;
    *leap = (Leap){0};
    motion->drive = actor->velocity = (Vec3){0};
    motion->mesh = NULL;
    actor->grounded = true;
    world_queue(
        world, (Event){.kind = EVENT_LANDED, .target = actor_ref(world, slot), .normal = velocity});
}
