#include "sim/movement/off_mesh.h"

#include "sim/actor/riding.h"
#include "sim/movement/clearance.h"
#include "sim/ragdoll/terrain.h"

#define FASTEST_FALL 55.0f
#define SOFT_LANDING 1.0f // metres a second; one that is no faster is not announced
#define IN_THE_AIR 0.05f
#define WIDEST_CRACK 0.3f // for a walker of a smaller radius
#define GUIDED_CRACK 0.7f // enough for the gap beside a lift, at any angle
#define TOES 0.6f         // of its radius: this much of it stays back from an edge
#define KERB 0.3f         // the highest step that a push takes it up
#define SLIP 0.05f        // in a tick: out of a wall, down a steep slope, or back from a brink
#define RESCUE 3.0f
#define STRIDE 0.25f

static float step_height(const World *world, uint32_t slot) {
    return clearance_of(world, slot).step;
}

static bool floor_at(const World *world, Vec3 feet, float step, Ground *ground) {
    return ground_under(world, feet, step, step, ground) && ground_is_walkable(world, ground);
}

static Vec3 compass_point(const World *world, uint32_t slot, int eighths) {
    const Motion *motion = motion_at(world, slot);
    bool guided = motion->riding && motion->riding->footwork.guided;
    float reach = maxf(actor_at(world, slot)->traits.radius, guided ? GUIDED_CRACK : WIDEST_CRACK);
    return vec3_scale(yaw_forward(45 * (float)eighths), reach);
}

bool off_mesh_footing(const World *world, uint32_t slot, Vec3 feet, Ground *ground) {
    float step = step_height(world, slot);
    if (floor_at(world, feet, step, ground)) return true;
    for (int i = 0; i < 4; i++) {
        Vec3 across = compass_point(world, slot, i);
        Ground other;
        if (!floor_at(world, vec3_add(feet, across), step, ground) ||
            !floor_at(world, vec3_sub(feet, across), step, &other))
            continue;
        if (fabsf(other.height - feet.y) < fabsf(ground->height - feet.y)) *ground = other;
        return true;
    }
    return false;
}

bool off_mesh_can_walk(const World *world, uint32_t slot, Vec3 to) {
    Clearance body = clearance_of(world, slot);
    body.radius /= 2; // a shoulder may brush a doorpost
    Vec3 feet = actor_at(world, slot)->pose.position;
    int steps = (int)ceilf(vec3_flat_distance(feet, to) / STRIDE);
    Vec3 step = vec3_scale(vec3_flat(vec3_sub(to, feet)), 1 / (float)(steps ? steps : 1));
    for (int i = 0; i < steps; i++) {
        Vec3 next = vec3_add(feet, step);
        Ground ground;
        if (!off_mesh_footing(world, slot, next, &ground) ||
            vec3_distance(clearance_slide(&body, feet, step, 0), next) > SLIP)
            return false;
        feet = (Vec3){next.x, ground.height, next.z};
    }
    return fabsf(feet.y - to.y) <= body.step;
}

bool off_mesh_over_mesh(const World *world, uint32_t slot, NavPoint *point) {
    NavMesh *mesh = motion_at(world, slot)->mesh;
    Vec3 feet = actor_at(world, slot)->pose.position;
    float step = step_height(world, slot);
    return mesh && level_ground(world_level(world), feet, step, step, &(RayHit){0}) &&
           navmesh_locate(mesh, feet, 0.01f, limits_slack(mesh->limits), point);
}

// A marker or a script's helper may be left anywhere, and so may all in a world with no level.
static bool is_over_a_void(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    const Motion *motion = motion_at(world, slot);
    if (actor->traits.can_fall) return true;
    return !motion->route.at.poly && actor->traits.health > 0 &&
           world_level(world)->geometry.triangles.count &&
           !navmesh_nearest(motion->mesh, actor->pose.position, RESCUE + actor->traits.radius,
                            ANY_ISLAND, &(NavPoint){0});
}

bool off_mesh_begin(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    bool on_mesh = motion_at(world, slot)->route.at.poly;
    if (on_mesh && !actor->traits.can_fall && !world->lists.platforms.count) return false;
    Vec3 feet = actor->pose.position;
    Ground ground;
    bool found = ground_under(world, feet, step_height(world, slot), WORLD_REACH, &ground);
    bool aloft = !found || feet.y - ground.height > IN_THE_AIR;
    bool leaves = found ? ground_deck(world, &ground).id || (aloft && actor->traits.can_fall)
                        : is_over_a_void(world, slot);
    if (!leaves) return false;
    riding_leave_mesh(world, slot);
    actor->grounded = !aloft && motion_at(world, slot)->drive.y <= 0;
    return true;
}

static bool is_safe(const World *world, uint32_t slot, Vec3 feet, Vec3 step) {
    Vec3 toes = vec3_scale(vec3_normalized(step), TOES * actor_at(world, slot)->traits.radius);
    int steps = (int)ceilf(vec3_length(step) / STRIDE);
    Ground ground = {.height = feet.y};
    for (int i = 0; i < steps; i++) {
        feet = vec3_add_scaled(feet, step, 1 / (float)steps);
        if (!off_mesh_footing(world, slot, feet, &ground)) return false;
        feet.y = ground.height;
    }
    return off_mesh_footing(world, slot, vec3_add(feet, toes), &ground);
}

// What is left of a step that must not end in the air. It slides along the edge of a deck.
static Vec3 keep_from_edges(const World *world, uint32_t slot, Vec3 step) {
    const Actor *actor = actor_at(world, slot);
    Vec3 feet = actor->pose.position;
    Ground ground;
    if (!actor->grounded) {
        if (!ground_under(world, feet, IN_THE_AIR, WORLD_REACH, &ground)) return step;
        feet.y = ground.height;
    }
    if (is_safe(world, slot, feet, step)) return step;
    const Actor *deck = actor_find(world, motion_at(world, slot)->riding->footwork.deck);
    Vec3 axis = deck ? deck->forward : (Vec3){0, 0, 1};
    Vec3 along = vec3_scale(axis, vec3_dot(step, axis)), across = vec3_sub(step, along);
    if (vec3_length(along) > 1e-5f && is_safe(world, slot, feet, along)) return along;
    return vec3_length(across) > 1e-5f && is_safe(world, slot, feet, across) ? across : (Vec3){0};
}

static bool may_leave_edges(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    const Footwork *footwork = &motion_at(world, slot)->riding->footwork;
    bool stranded =
        footwork->has_exit && footwork->exit.y < actor->pose.position.y - step_height(world, slot);
    return actor->traits.can_fall && (!actor->grounded || footwork->push_left > 0 || stranded);
}

// One that has been left on the brink, as by a lift that it had half stepped off, draws back.
static bool draw_back(const World *world, uint32_t slot, const Clearance *body, Ground *ground) {
    Vec3 *feet = &actor_at(world, slot)->pose.position;
    for (int i = 0; i < 8; i++) {
        Vec3 way = compass_point(world, slot, i);
        if (!floor_at(world, vec3_add(*feet, way), body->step, ground)) continue;
        Vec3 next = clearance_slide(body, *feet, vec3_limited(way, SLIP), 0);
        if (vec3_dot(vec3_sub(next, *feet), vec3_normalized(way)) < SLIP / 2) continue;
        *feet = next;
        return true;
    }
    return false;
}

static void stand_on(World *world, uint32_t slot, const Ground *ground) {
    Actor *actor = actor_at(world, slot);
    actor->pose.position.y = ground->height;
    actor->grounded = true;
    motion_at(world, slot)->drive.y = 0;
    riding_stand_on(world, slot, ground_deck(world, ground));
}

// Gives whether it is still sliding.
static bool slide_down(const Clearance *body, Vec3 *feet, const Ground *ground) {
    Vec3 from = {feet->x, ground->height, feet->z};
    *feet = clearance_slide(body, from, vec3_limited(vec3_flat(ground->normal), SLIP), 0);
    Ground next;
    return vec3_flat_distance(from, *feet) > SLIP / 5 &&
           !ground_under(body->world, *feet, body->step, 0, &next);
}

// It rides on while it is in the air above its deck.
static void check_deck(World *world, uint32_t slot, const Clearance *body) {
    ActorRef deck = motion_at(world, slot)->riding->footwork.deck;
    Ground ground;
    if (deck.id && !(ground_under(world, actor_at(world, slot)->pose.position, body->step,
                                  WORLD_REACH, &ground) &&
                     ground.box.id == deck.id))
        riding_stand_on(world, slot, (ActorRef){0});
}

static void fall(World *world, uint32_t slot, const Clearance *body) {
    Vec3 *feet = &actor_at(world, slot)->pose.position;
    Motion *motion = motion_at(world, slot);
    actor_at(world, slot)->grounded = false;
    check_deck(world, slot, body);
    motion->drive.y = maxf(motion->drive.y - GRAVITY * TICK_SECONDS, -FASTEST_FALL);
    float rise = motion->drive.y * TICK_SECONDS;
    Ground ground;
    if (rise > 0) {
        float room = clearance_lift(body, *feet, rise);
        feet->y += room;
        if (room < rise) motion->drive.y = 0;
    } else if (!ground_under(world, *feet, body->step, -rise, &ground)) {
        feet->y += rise;
    } else if (ground_is_walkable(world, &ground) || !slide_down(body, feet, &ground)) {
        if (-motion->drive.y > SOFT_LANDING)
            world_queue(world, (Event){.kind = EVENT_LANDED,
                                       .target = actor_ref(world, slot),
                                       .normal = motion->drive});
        stand_on(world, slot, &ground);
    } else {
        motion->drive.y = maxf(motion->drive.y, -SLIP * TICK_RATE);
    }
}

// It hangs there, and is told so once a second for as long as it lives.
static void hold_fallen(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    motion_at(world, slot)->drive = (Vec3){0};
    if (actor->alive && world->tick % TICK_RATE == 0)
        world_queue(world, (Event){.kind = EVENT_FELL_OUT,
                                   .target = actor_ref(world, slot),
                                   .position = actor->pose.position});
}

static void rejoin(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Footwork *footwork = &motion->riding->footwork;
    NavPoint point;
    if (footwork->guided || footwork->push_left > 0 || !off_mesh_over_mesh(world, slot, &point))
        return;
    point.position = actor_at(world, slot)->pose.position;
    route_clear(&motion->route);
    route_place(&motion->route, point);
    motion->off_mesh = motion->planned = footwork->has_exit = false;
    motion->level_poly = 0;
    motion->level_ahead = 0;
}

void off_mesh_step(World *world, uint32_t slot, Vec3 step) {
    Actor *actor = actor_at(world, slot);
    Footwork *footwork = &riding_for(world, slot)->footwork;
    if (terrain_is_left_behind(world, actor->pose.position)) {
        hold_fallen(world, slot);
        return;
    }
    Clearance body = clearance_of(world, slot);
    bool loose = may_leave_edges(world, slot);
    if (loose && !actor->grounded) body.step = minf(body.step, KERB);
    if (!loose && !vec3_is_zero(step)) step = keep_from_edges(world, slot, step);
    Vec3 *feet = &actor->pose.position, from = *feet;
    if (!vec3_is_zero(step) || !actor->grounded) *feet = clearance_slide(&body, *feet, step, SLIP);
    Ground ground;
    if (!actor->grounded || motion_at(world, slot)->drive.y > 0 ||
        !(off_mesh_footing(world, slot, *feet, &ground) ||
          (!loose && draw_back(world, slot, &body, &ground)))) {
        fall(world, slot, &body);
        return;
    }
    float rise = ground.height - feet->y;
    if (rise > IN_THE_AIR && clearance_lift(&body, *feet, rise) < rise) {
        *feet = from; // there is no headroom on that step
    } else {
        stand_on(world, slot, &ground);
    }
    footwork->push_left = maxf(footwork->push_left - actor->traits.acceleration * TICK_SECONDS, 0);
    if (!ground.box.id) rejoin(world, slot);
}
