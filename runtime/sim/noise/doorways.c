#include "sim/noise/doorways.h"

#include "sim/actor/actor.h"
#include "sim/actor/riding.h"

#include <stdlib.h>

#define PROBE_RADIUS 0.35f // so that a door which slides along the face of its wall still meets it
#define WIDEST_CRACK 0.1f  // beyond that
#define SAME_DOORWAY 0.3f  // two leaves that a line meets this close together are one door

enum { MOST_IN_LINE = 16 };

static int by_age(const void *left, const void *right) {
    const Doorway *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static bool touches(const Shape *shape, Vec3 point) {
    return vec3_distance(shape_nearest(shape, point), point) < 0.01f;
}

// The parts of a door do not count as more doors.
static bool muffles(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (actor->traits.blocks_nav) return true;
    if (actor->traits.movement != MOVEMENT_NONE || !actor->traits.solid || !actor_is_box(actor))
        return false;
    const Actor *parent = actor_find(world, riding_parent(world, slot));
    return !actor->held && !(parent && parent->traits.blocks_nav);
}

static Doorway doorway_of(const Shape *shape, ActorRef actor) {
    Vec3 x = quat_rotate(shape->rotation, (Vec3){1, 0, 0});
    Vec3 y = quat_rotate(shape->rotation, (Vec3){0, 1, 0});
    return (Doorway){shape->center, {x, y, vec3_cross(x, y)}, shape->half, actor.slot, actor.id,
                     FIT_UNKNOWN};
}

static inline int strip_of(const Doorways *doorways, Vec3 point, int axis) {
    float along = axis ? point.z - doorways->corner.z : point.x - doorways->corner.x;
    return (int)clampf(along * doorways->strips_per_metre, 0, DOOR_STRIPS - 1);
}

static void index_doors(Doorways *doorways) {
    for (uint32_t i = 0; i < doorways->near.count; i++) {
        if (i % DOOR_GROUP == 0) array_push(NULL, &doorways->groups, (DoorIndex){0});
        DoorIndex *group = &doorways->groups.items[i / DOOR_GROUP];
        const Shape *shape = grid_shape(doorways->world->grid, doorways->near.items[i].slot);
        Bounds bounds = bounds_around(shape->center, shape_extent(shape));
        uint64_t bit = UINT64_C(1) << i % DOOR_GROUP;
        for (int axis = 0; axis < 2; axis++) {
            for (int at = strip_of(doorways, bounds.min, axis); at < DOOR_STRIPS; at++)
                group->begun[axis][at] |= bit;
            for (int at = strip_of(doorways, bounds.max, axis); at >= 0; at--)
                group->unended[axis][at] |= bit;
        }
    }
}

void doorways_gather(Doorways *doorways, const World *world, Vec3 center, float radius,
                     ActorRef source) {
    doorways->world = world;
    doorways->near.count = doorways->groups.count = 0;
    grid_overlap(world->grid, bounds_grown((Bounds){center, center}, radius), &doorways->found);
    for (uint32_t i = 0; i < doorways->found.count; i++) {
        uint32_t slot = doorways->found.items[i];
        const Actor *actor = actor_at(world, slot);
        if (!muffles(world, slot) || actor->id == source.id) continue;
        const Shape *shape = grid_shape(world->grid, slot);
        if (touches(shape, center)) continue;
        array_push(NULL, &doorways->near, doorway_of(shape, actor_ref(world, slot)));
    }
    if (doorways->near.count > 1)
        qsort(doorways->near.items, doorways->near.count, sizeof(Doorway), by_age);
    doorways->corner = vec3_sub(center, (Vec3){radius, 0, radius});
    doorways->strips_per_metre = DOOR_STRIPS / maxf(2 * radius, 1);
    index_doors(doorways);
}

void doorways_free(Doorways *doorways) {
    array_free(NULL, &doorways->near);
    array_free(NULL, &doorways->groups);
    array_free(NULL, &doorways->found);
}

typedef struct {
    const World *world;
    uint32_t slot;
} Leaf;

static bool is_other_leaf(const void *context, uint32_t slot) {
    const Leaf *leaf = context;
    return slot != leaf->slot && muffles(leaf->world, slot);
}

// Whether there is a wall at that end of it, or with `leaves` a wall or another door.
static bool meets_frame(const World *world, const Doorway *door, Vec3 way, float half,
                        bool leaves) {
    Ray probe = {door->center, vec3_add_scaled(door->center, way, half + WIDEST_CRACK),
                 PROBE_RADIUS};
    Leaf leaf = {world, door->slot};
    return bvh_blocked(world_level(world)->opaque, probe) ||
           (leaves &&
            grid_first_hit(world->grid, probe, is_other_leaf, &leaf, &(RayHit){0}, &(uint32_t){0}));
}

// A thick slab may plug a passage either way round. A thin one does so only across it.
static bool plugs_gap(const World *world, const Doorway *door, bool leaves) {
    for (int axis = 0; axis <= 2; axis += 2) {
        float half = vec3_axis(door->half, axis);
        if (2 * half > vec3_axis(door->half, 2 - axis) &&
            meets_frame(world, door, door->axes[axis], half, leaves) &&
            meets_frame(world, door, vec3_scale(door->axes[axis], -1), half, leaves))
            return true;
    }
    return false;
}

static bool is_framed(Doorways *doorways, const Doorway *door) {
    const World *world = doorways->world;
    const Shape *shape = grid_shape(world->grid, door->slot);
    Framed *known = &doorways->framed[door->slot % FRAMES_KEPT];
    Quat a = known->shape.rotation, b = shape->rotation;
    if (known->level == world_level(world)->serial &&
        vec3_equal(known->shape.center, shape->center) &&
        vec3_equal(known->shape.half, shape->half) && a.x == b.x && a.y == b.y && a.z == b.z &&
        a.w == b.w)
        return true;
    if (!plugs_gap(world, door, false)) return false;
    *known = (Framed){*shape, world_level(world)->serial};
    return true;
}

static bool fits_tightly(Doorways *doorways, Doorway *door) {
    if (door->fit == FIT_UNKNOWN) {
        bool tight = is_framed(doorways, door) || plugs_gap(doorways->world, door, true);
        door->fit = tight ? FIT_TIGHT : FIT_LOOSE;
    }
    return door->fit == FIT_TIGHT;
}

// The doors that one leg has met, by the share of it that is done as it leaves each.
typedef struct {
    float shares[MOST_IN_LINE], last;
    int count;
    uint32_t last_slot;
} Crossings;

// Gives less than 0 if the leg misses it.
static inline float leaves_at(const Doorway *door, Segment leg) {
    Vec3 from = vec3_sub(leg.from, door->center), along = vec3_sub(leg.to, leg.from);
    float in = 0, out = 1;
    for (int axis = 0; axis < 3; axis++) {
        float start = vec3_dot(from, door->axes[axis]), run = vec3_dot(along, door->axes[axis]);
        float half = vec3_axis(door->half, axis);
        if (run == 0 && fabsf(start) > half) return -1;
        if (run == 0) continue;
        float a = (-half - start) / run, b = (half - start) / run;
        in = maxf(in, minf(a, b));
        out = minf(out, maxf(a, b));
        if (in > out) return -1;
    }
    return out;
}

static void try_door(Doorways *doorways, Doorway *door, Segment leg, Crossings *met) {
    float share = leaves_at(door, leg);
    if (share < 0 || met->count == MOST_IN_LINE || !fits_tightly(doorways, door)) return;
    for (int i = 0; i < met->count; i++) {
        if (fabsf(met->shares[i] - share) * vec3_distance(leg.from, leg.to) < SAME_DOORWAY) return;
    }
    met->shares[met->count++] = share;
    if (share < met->last) return;
    met->last = share;
    met->last_slot = door->slot;
}

bool doorways_cross(Doorways *doorways, Segment leg, Muffling *muffling, Vec3 *at) {
    if (doorways->near.count == 0) return false;
    Vec3 low = vec3_min(leg.from, leg.to), high = vec3_max(leg.from, leg.to);
    Crossings met;
    met.count = 0;
    met.last = -1;
    met.last_slot = 0;
    for (uint32_t i = 0; i < doorways->groups.count; i++) {
        const DoorIndex *group = &doorways->groups.items[i];
        uint64_t bits = UINT64_MAX;
        for (int axis = 0; axis < 2; axis++) {
            bits &= group->begun[axis][strip_of(doorways, high, axis)] &
                    group->unended[axis][strip_of(doorways, low, axis)];
        }
        for (; bits; bits &= bits - 1) {
            Doorway *door = &doorways->near.items[i * DOOR_GROUP + (uint32_t)__builtin_ctzll(bits)];
            if (door->slot + 1 != muffling->last_door) try_door(doorways, door, leg, &met);
        }
    }
    if (met.count == 0) return false;
    for (int i = 0; i < met.count; i++) muffling->share *= DOOR_SHARE;
    muffling->last_door = met.last_slot + 1;
    if (at) *at = vec3_lerp(leg.from, leg.to, met.last);
    return true;
}
