#include "sim/bodies/tunnelling.h"

#include "collide/sweep.h"
#include "sim/actor/actor.h"
#include "sim/bodies/waking.h"
#include "sim/query/query.h"

#define THICKEST_SKIN 0.2f
#define FASTEST_WAY_OUT 4.0f
enum { MOST_SLIDES = 3 };

// What is swept is the body's core: the box that is left without its skin. So a body slides freely
// along what it touches, and one that is stopped is just deep enough for Bullet to find the
// contact.
typedef struct {
    const World *world;
    const Actor *actor;
    Sweep sweep;
    // After the step and before it. The second serves for whatever the turn takes the core into.
    Quat rotations[2];
    bool fast;  // it goes further than its skin is thick; if not, Bullet can be left to stop it
    bool loose; // what it hit can be knocked away
} Transit;

static float skin_of(const Shape *shape) {
    float half = minf(shape->half.x, minf(shape->half.y, shape->half.z)) / 2;
    return shape->kind == SHAPE_CAPSULE ? half : minf(half, THICKEST_SKIN);
}

static Shape core_of(const Shape *shape) {
    float skin = skin_of(shape);
    return (Shape){SHAPE_BOX, shape->center, vec3_sub(shape->half, vec3_of(skin, skin, skin)),
                   shape->rotation};
}

// Rounding cannot close it.
static float gap_at(Vec3 place) {
    return 1e-3f + 5e-7f * vec3_length(place);
}

// The core can be turned or squeezed into a wall. The centre is then all that is left to stop.
static Cast centre_cast(const Sweep *sweep) {
    Vec3 from = sweep->box.center;
    return cast_begin((Ray){from, vec3_add(from, sweep->span), gap_at(from)});
}

static bool stop_centre(Sweep *sweep, const Cast *cast) {
    float share = cast->reach / vec3_length(sweep->span);
    if (share >= sweep->share || vec3_dot(sweep->span, cast->normal) >= 0) return false;
    sweep->share = share;
    sweep->normal = cast->normal;
    return true;
}

static bool meet_triangle(void *context, const Triangle *triangle) {
    Transit *transit = context;
    Sweep *sweep = &transit->sweep;
    for (size_t i = 0; transit->fast && i < COUNT_OF(transit->rotations); i++) {
        sweep->box.rotation = transit->rotations[i];
        if (sweep_triangle(sweep, triangle) != SWEEP_OVERLAP) break;
    }
    Cast cast = centre_cast(sweep);
    if (!cast_triangle(&cast, triangle)) return true;
    if (cast.reach == 0) { // it may still leave
        Vec3 front = vec3_normalized(triangle_normal(triangle));
        cast.normal =
            vec3_scale(front, copysignf(1, vec3_dot(vec3_sub(cast.origin, triangle->a), front)));
    }
    stop_centre(sweep, &cast);
    return true;
}

static bool hits_box(Transit *transit, const Shape *box) {
    SweepResult result = SWEEP_OVERLAP;
    for (size_t i = 0; i < COUNT_OF(transit->rotations) && result == SWEEP_OVERLAP; i++) {
        transit->sweep.box.rotation = transit->rotations[i];
        result = sweep_box(&transit->sweep, box);
    }
    return result == SWEEP_HIT;
}

static bool is_fixed(const Actor *actor) {
    return actor->traits.solid && actor->traits.movement == MOVEMENT_NONE &&
           !actor_is_limp(actor) && !actor->held;
}

static bool is_in_the_way(const Transit *transit, const Actor *other) {
    if (is_fixed(other)) return true;
    return transit->fast && other != transit->actor && waking_collides(transit->actor) &&
           waking_collides(other) && vec3_length(other->velocity) < BRISK_SPEED;
}

// A centre that is inside, because a door has shut on it, is left for Bullet to push out.
static void meet_actor(Transit *transit, const Actor *other) {
    Sweep *sweep = &transit->sweep;
    Shape shape = actor_shape(other), box = shape.kind == SHAPE_BOX ? shape : core_of(&shape);
    bool hit = transit->fast && hits_box(transit, &box);
    Cast cast = centre_cast(sweep), line = cast;
    line.radius = 0;
    if (cast_shape(&cast, &shape) && cast.reach > 0) {
        hit |= stop_centre(sweep, &cast);
    } else if (cast_shape(&line, &shape) && line.reach > 0) {
        hit |= stop_centre(sweep, &line);
    }
    if (hit) transit->loose = other->traits.movement != MOVEMENT_NONE;
}

static bool is_blocked(Transit *transit) {
    Sweep *sweep = &transit->sweep;
    sweep->share = 1;
    if (vec3_length(sweep->span) < 1e-6f) return false;
    Vec3 from = sweep->box.center;
    Bounds bounds = bounds_grown(bounds_with(bounds_of(from, from), vec3_add(from, sweep->span)),
                                 gap_at(from) + (transit->fast ? vec3_length(sweep->box.half) : 0));
    bvh_visit(world_level(transit->world)->bvh, bounds, meet_triangle, transit);
    const IndexArray *near = query_overlap(transit->world, bounds);
    for (uint32_t i = 0; i < near->count; i++) {
        const Actor *other = actor_at(transit->world, near->items[i]);
        if (is_in_the_way(transit, other)) meet_actor(transit, other);
    }
    return sweep->share < 1;
}

// Goes up to a gap from the hit, and turns the rest of the way along the surface.
static void slide(Sweep *sweep) {
    float gap = gap_at(sweep->box.center);
    float approach = maxf(-vec3_dot(sweep->span, sweep->normal), 1e-9f);
    float share = maxf(sweep->share - gap / approach, 0);
    sweep->box.center = vec3_add_scaled(sweep->box.center, sweep->span, share);
    sweep->span = vec3_scale(vec3_add_scaled(sweep->span, sweep->normal, approach), 1 - share);
}

// Takes the part of a blow that is too fast for Bullet, which deals the rest in the next step.
static Vec3 cushioned(Vec3 velocity, Vec3 normal, float safe_speed, float friction) {
    float into = -vec3_dot(velocity, normal);
    if (into <= safe_speed) return velocity;
    Vec3 along = vec3_add_scaled(velocity, normal, into);
    along = vec3_sub(along, vec3_limited(along, friction * (into - safe_speed)));
    return vec3_add_scaled(along, normal, -safe_speed);
}

static bool first_fixed_hit(const World *world, const IndexArray *near, Ray ray, RayHit *hit) {
    bool found = bvh_first_hit(world_level(world)->bvh, ray, hit);
    for (uint32_t i = 0; i < near->count; i++) {
        if (!is_fixed(actor_at(world, near->items[i]))) continue;
        Cast cast = cast_begin((Ray){ray.from, found ? hit->position : ray.to, 0});
        if (!cast_shape(&cast, grid_shape(world->grid, near->items[i])) || cast.reach == 0)
            continue;
        *hit = cast_hit(&cast);
        found = true;
    }
    return found;
}

// Bullet pushes a body out of each triangle or box by the shortest way. For a blade that is stuck
// through a seam that way is sideways, into the next one. This gives the way to its centre's side.
static Vec3 way_out(const World *world, const Shape *core) {
    const IndexArray *near = query_overlap(world, bounds_around(core->center, shape_extent(core)));
    Vec3 way = {0};
    for (int i = 0; i < 8; i++) {
        Vec3 half = core->half;
        Vec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                       i & 4 ? half.z : -half.z};
        corner = vec3_add(core->center, quat_rotate(core->rotation, corner));
        RayHit hit;
        if (!first_fixed_hit(world, near, (Ray){core->center, corner, 0}, &hit)) continue;
        float depth = vec3_dot(vec3_sub(hit.position, vec3_add(corner, way)), hit.normal);
        way = vec3_add_scaled(way, hit.normal, maxf(depth, 0));
    }
    return vec3_limited(way, FASTEST_WAY_OUT * TICK_SECONDS);
}

bool tunnelling_prevent(const World *world, uint32_t slot, const Shape *before, BodyState *state) {
    const Actor *actor = actor_at(world, slot);
    Shape core = core_of(before);
    Vec3 out = actor->traits.movement == MOVEMENT_BODY ? way_out(world, &core) : (Vec3){0};
    Vec3 span = vec3_add(vec3_sub(state->center, before->center), out);
    float skin = skin_of(before);
    float friction = actor->traits.movement == MOVEMENT_BODY ? FRICTION * FRICTION : 0;
    Transit transit = {.world = world,
                       .actor = actor,
                       .sweep = {.box = core, .span = span},
                       .rotations = {state->rotation, before->rotation},
                       .fast = vec3_length(span) > skin};
    Sweep *sweep = &transit.sweep;
    int slides = 0;
    while (is_blocked(&transit)) {
        slide(sweep);
        if (!transit.loose)
            state->velocity = cushioned(state->velocity, sweep->normal, skin * TICK_RATE, friction);
        if (++slides == MOST_SLIDES || transit.loose) sweep->span = (Vec3){0};
    }
    if (slides == 0 && vec3_is_zero(out)) return false;
    state->center = vec3_add(sweep->box.center, sweep->span);
    return true;
}
