#include "sim/movement/clearance.h"

#include "collide/sweep.h"
#include "sim/actor/riding.h"
#include "sim/query/query.h"

#define SPARE 0.02f
#define CORE 0.3f // of its radius
#define TOUCHING 1e-4f
#define GLANCING 0.05f
#define WEDGED 0.01f
enum { MOST_STEPS = 64, MOST_WALLS = 4 };

Clearance clearance_of(const World *world, uint32_t slot) {
    const Traits *traits = &actor_at(world, slot)->traits;
    float step = world_level(world)->limits.climb + SPARE;
    if (traits->movement == MOVEMENT_CHARACTER) step = minf(step, 0.4f * traits->height);
    if (traits->movement == MOVEMENT_FLY || traits->movement == MOVEMENT_BODY) step = SPARE;
    return (Clearance){world, traits->radius, traits->height, step, {0}, actor_at(world, slot)->id};
}

Plan clearance_plan(const Actor *actor) {
    Movement movement = actor->traits.movement;
    if (movement != MOVEMENT_BODY && (movement != MOVEMENT_NONE || !actor_is_box(actor)))
        return (Plan){actor->pose.position, actor->forward, 0, 0, actor->traits.radius};
    Footprint box = actor_footprint(actor);
    return (Plan){box.base, box.forward, box.half_x, box.half_z, 0};
}

static bool is_wall(const void *context, uint32_t slot) {
    const Clearance *body = context;
    const Actor *actor = actor_at(body->world, slot);
    if (actor->traits.movement != MOVEMENT_NONE || actor->held || actor->id == body->id)
        return false;
    return !body->ignored.id || (riding_owner(body->world, slot).id != body->ignored.id &&
                                 riding_platform(body->world, slot).id != body->ignored.id);
}

// The grid's order depends on its past, so callers must not depend on it.
static const IndexArray *props_within(const World *world, Bounds bounds) {
    grid_overlap(world->obstacles, bounds, &world->resources->found);
    return &world->resources->found;
}

typedef struct {
    const Clearance *body;
    Vec3 feet;
    float bottom, top;
    Parting deepest;
} Intrusion;

static bool intrude_triangle(void *context, const Triangle *triangle) {
    Intrusion *intrusion = context;
    const Clearance *body = intrusion->body;
    // A ramp is floor, however wide the body that stands on it.
    float up = vec3_normalized(triangle_normal(triangle)).y;
    if (up < 0.999f && up >= cosf(radians(world_level(body->world)->limits.slope + 1))) return true;
    Vec3 nearest;
    if (!plan_nearest_in_slab(triangle, intrusion->bottom, intrusion->top, intrusion->feet,
                              &nearest))
        return true;
    Vec3 out = vec3_flat(vec3_sub(intrusion->feet, nearest));
    float depth = body->radius - vec3_length(out);
    if (depth > intrusion->deepest.depth && vec3_length(out) > TOUCHING)
        intrusion->deepest = (Parting){vec3_normalized(out), depth};
    return true;
}

static Parting deepest_wall(const Clearance *body, Vec3 feet) {
    Intrusion intrusion = {body,
                           feet,
                           feet.y + body->step,
                           feet.y + maxf(body->height - SPARE, body->step + SPARE),
                           {.depth = 0}};
    Bounds bounds = {{feet.x - body->radius, intrusion.bottom, feet.z - body->radius},
                     {feet.x + body->radius, intrusion.top, feet.z + body->radius}};
    bvh_visit(world_level(body->world)->bvh, bounds, intrude_triangle, &intrusion);
    const IndexArray *near = props_within(body->world, bounds);
    Plan own = {feet, {0, 0, 1}, 0, 0, body->radius};
    for (uint32_t i = 0, chosen = 0; i < near->count; i++) {
        if (!is_wall(body, near->items[i])) continue;
        const Actor *prop = actor_at(body->world, near->items[i]);
        Plan plan = clearance_plan(prop);
        Parting parting = plan_parting(&plan, &own);
        if (parting.depth < intrusion.deepest.depth ||
            (parting.depth == intrusion.deepest.depth && prop->id > chosen))
            continue;
        intrusion.deepest = parting;
        chosen = prop->id;
    }
    return intrusion.deepest;
}

// Gives how deep in a wall it is left.
static float leave_walls(const Clearance *body, Vec3 *feet, float most) {
    Parting wall = deepest_wall(body, *feet);
    Vec3 from = *feet;
    for (int i = 0; i < MOST_WALLS && wall.depth > TOUCHING; i++) {
        Vec3 out = vec3_add_scaled(vec3_sub(*feet, from), wall.away, wall.depth);
        *feet = vec3_add(from, vec3_limited(out, most));
        wall = deepest_wall(body, *feet);
    }
    return wall.depth;
}

Vec3 clearance_slide(const Clearance *body, Vec3 feet, Vec3 move, float relief) {
    float depth = leave_walls(body, &feet, relief);
    move = vec3_limited(vec3_flat(move), MOST_STEPS * body->radius / 2);
    int steps = (int)ceilf(vec3_length(move) / (body->radius / 2));
    for (int i = 0; i < steps; i++) {
        Vec3 step = vec3_scale(move, 1 / (float)steps), next = vec3_add(feet, step);
        if (leave_walls(body, &next, vec3_length(step)) > maxf(depth, WEDGED)) break;
        feet = next;
    }
    return feet;
}

float clearance_lift(const Clearance *body, Vec3 feet, float rise) {
    if (rise == 0) return 0;
    float core = CORE * minf(body->radius, body->height / 2), sign = copysignf(1, rise);
    float reach = body->height / 2 - core, room = fabsf(rise);
    Vec3 middle = vec3_raised(feet, body->height / 2);
    Ray ray = {middle, vec3_raised(middle, sign * reach + rise), core};
    RayHit hit;
    uint32_t slot;
    if (bvh_first_hit(world_level(body->world)->bvh, ray, &hit))
        room = minf(room, hit.distance - reach);
    if (grid_first_hit(body->world->obstacles, ray, is_wall, body, &hit, &slot))
        room = minf(room, hit.distance - reach);
    return sign * maxf(room, 0);
}

// For what the prop is already in. It may slide along that, or leave, but go no deeper.
static void stop_within(Sweep *sweep, Vec3 normal) {
    if (vec3_dot(vec3_normalized(sweep->span), normal) > -GLANCING) return;
    sweep->share = 0;
    sweep->normal = normal;
}

static bool sweep_past_triangle(void *context, const Triangle *triangle) {
    Sweep *sweep = context;
    if (sweep_triangle(sweep, triangle) != SWEEP_OVERLAP) return true;
    Vec3 front = vec3_normalized(triangle_normal(triangle));
    float side = vec3_dot(vec3_sub(sweep->box.center, triangle->a), front);
    stop_within(sweep, vec3_scale(front, copysignf(1, side)));
    return true;
}

static void sweep_past_box(Sweep *sweep, const Shape *box) {
    Vec3 center = sweep->box.center;
    if (sweep_box(sweep, box) == SWEEP_OVERLAP)
        stop_within(sweep, vec3_normalized(vec3_sub(center, shape_nearest(box, center))));
}

// Gives how far it is free to go along `way`, up to `length`. It is swept without its skin, so
// that it slides over seams.
static float room_for_prop(const Clearance *body, const Shape *shape, Vec3 way, float length,
                           Vec3 *normal) {
    float skin = minf(SPARE, minf(shape->half.x, minf(shape->half.y, shape->half.z)) / 4);
    Sweep sweep = {.box = *shape, .span = vec3_scale(way, length + skin), .share = 1};
    sweep.box.half = vec3_sub(shape->half, vec3_of(skin, skin, skin));
    Bounds bounds = bounds_grown(bounds_around(shape->center, shape_extent(shape)), length + skin);
    bvh_visit(world_level(body->world)->bvh, bounds, sweep_past_triangle, &sweep);
    const IndexArray *near = query_overlap(body->world, bounds);
    for (uint32_t i = 0; i < near->count; i++) {
        if (actor_at(body->world, near->items[i])->traits.solid && is_wall(body, near->items[i]))
            sweep_past_box(&sweep, grid_shape(body->world->grid, near->items[i]));
    }
    *normal = sweep.normal;
    return sweep.share < 1 ? maxf(sweep.share * (length + skin) - skin, 0) : length;
}

Vec3 clearance_slide_prop(const Clearance *body, const Shape *shape, Vec3 move) {
    Shape moved = *shape;
    Vec3 gone = {0};
    for (int i = 0; i < MOST_WALLS && vec3_length(move) > 1e-6f; i++) {
        Vec3 way = vec3_normalized(move), normal;
        float room = room_for_prop(body, &moved, way, vec3_length(move), &normal);
        if (room == vec3_length(move)) return vec3_add(gone, move);
        gone = vec3_add_scaled(gone, way, room);
        moved.center = vec3_add(shape->center, gone);
        move = vec3_add_scaled(move, way, -room);
        move = vec3_add_scaled(move, normal, -vec3_dot(move, normal));
    }
    return gone;
}
