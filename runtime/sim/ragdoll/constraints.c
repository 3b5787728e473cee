#include "sim/ragdoll/constraints.h"

#include "math/rotations.h"

#include <string.h>

enum { MOST_SEARCHES = 3, MOST_ROUNDS = 10, MOST_PLANES = 2 * MOST_PROBES };
// Of the body's size: the rounds end when none moves a limb further.
#define TOLERANCE 0.0015f
// Of a probe's radius. It is less than the whole, so that Bullet bears a limb that lies still.
#define CLEARANCE 0.92f
#define GRIP (LIMB_FRICTION * FRICTION)

// A surface that a probe must stay in front of.
typedef struct {
    const LimbProbe *probe;
    Vec3 normal, point;
    Vec3 before; // where the probe was before the step
} Plane;

typedef struct {
    Ragdoll *ragdoll;
    Plane planes[MOST_PLANES];
    uint32_t plane_count;
} Solver;

Quat quat_advanced(Quat rotation, Vec3 angle) {
    Quat turned = quat_after((Quat){angle.x / 2, angle.y / 2, angle.z / 2, 1}, rotation);
    return quat_blend(turned, turned, 0);
}

Vec3 quat_difference(Quat from, Quat to) {
    Quat q = quat_after(to, quat_inverse(from));
    return vec3_scale((Vec3){q.x, q.y, q.z}, q.w < 0 ? -2 : 2);
}

// Rounding cannot close it.
static float gap_at(Vec3 place) {
    return 1e-4f + 5e-7f * vec3_length(place);
}

static void shift(Ragdoll *ragdoll, Vec3 by) {
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        ragdoll->states[i].center = vec3_add(ragdoll->states[i].center, by);
}

// Brings the whole body back, if its root has gone through something on the way from `from`.
static void keep_root(Ragdoll *ragdoll, const Terrain *terrain, Vec3 from) {
    RayHit hit;
    for (int slides = 0; terrain_hit(terrain, from, ragdoll->states[0].center, &hit); slides++) {
        Vec3 center = ragdoll->states[0].center;
        if (slides == 2) {
            shift(ragdoll, vec3_sub(from, center));
            return;
        }
        float depth = vec3_dot(vec3_sub(hit.position, center), hit.normal);
        float clear = maxf(ragdoll->limbs.limbs[0].half.x / 2, gap_at(center));
        shift(ragdoll, vec3_scale(hit.normal, depth + clear));
    }
}

static void add_plane(Solver *solver, const LimbProbe *probe, const RayHit *hit,
                      const BodyState *before) {
    const BodyState *state = &before[probe->limb];
    Vec3 arm = vec3_sub(probe->center, solver->ragdoll->limbs.limbs[probe->limb].center);
    solver->planes[solver->plane_count++] =
        (Plane){probe, hit->normal, hit->position,
                vec3_add(state->center, quat_rotate(state->rotation, arm))};
}

// Lines run from the root out through the probes. Whatever one meets has cut off a limb.
static void find_planes(Solver *solver, const Terrain *terrain, const BodyState *before) {
    const Limbs *limbs = &solver->ragdoll->limbs;
    Vec3 clear[MOST_PROBES];
    for (uint32_t i = 0; i < limbs->probe_count; i++) {
        const LimbProbe *probe = &limbs->probes[i];
        Vec3 center = clear[i] = limb_point(solver->ragdoll, probe->limb, probe->center);
        Vec3 from = clear[probe->from], way = vec3_normalized(vec3_sub(center, from));
        RayHit hit;
        if (i > 0 &&
            terrain_hit(terrain, from, vec3_add_scaled(center, way, probe->radius), &hit)) {
            add_plane(solver, probe, &hit, before);
            if (vec3_dot(vec3_sub(center, hit.position), hit.normal) < gap_at(center))
                clear[i] = vec3_add_scaled(hit.position, hit.normal, gap_at(center));
            if (hit.normal.y > 0.7f) continue;
        }
        if (terrain_hit(terrain, clear[i], vec3_raised(clear[i], -2 * probe->radius), &hit))
            add_plane(solver, probe, &hit, before);
    }
}

// How far a point of the limb gives way to a push of 1 along `direction`.
static float give(const Limb *limb, Vec3 arm, Vec3 direction) {
    Vec3 lever = vec3_cross(arm, direction);
    return 1 / limb->mass + vec3_dot(lever, lever) / limb->inertia;
}

static void push(BodyState *state, const Limb *limb, Vec3 arm, Vec3 by) {
    state->center = vec3_add_scaled(state->center, by, 1 / limb->mass);
    state->rotation =
        quat_advanced(state->rotation, vec3_scale(vec3_cross(arm, by), 1 / limb->inertia));
}

// Gives whether the limb is past its limits, and if so the nearest rotation within them.
static bool exceeds_limits(const Ragdoll *ragdoll, uint32_t index, Quat *allowed) {
    const Limb *limb = &ragdoll->limbs.limbs[index];
    Quat socket = quat_after(ragdoll->states[limb->parent].rotation, limb->socket);
    Quat frame = quat_after(ragdoll->states[index].rotation, limb->frame);
    Vec3 angles = joint_angles(quat_after(quat_inverse(socket), frame));
    Vec3 kept = vec3_min(vec3_max(angles, limb->low), limb->high);
    if (vec3_equal(angles, kept)) return false;
    *allowed = quat_after(quat_after(socket, joint_turn(kept)), quat_inverse(limb->frame));
    return true;
}

// These three give how far they moved something.
static float limit_joint(Ragdoll *ragdoll, uint32_t index) {
    Quat allowed;
    if (!exceeds_limits(ragdoll, index, &allowed)) return 0;
    const Limb *limb = &ragdoll->limbs.limbs[index], *above = &ragdoll->limbs.limbs[limb->parent];
    BodyState *own = &ragdoll->states[index], *parent = &ragdoll->states[limb->parent];
    Vec3 angle = quat_difference(own->rotation, allowed);
    float share = above->inertia / (limb->inertia + above->inertia);
    own->rotation = quat_advanced(own->rotation, vec3_scale(angle, share));
    parent->rotation = quat_advanced(parent->rotation, vec3_scale(angle, share - 1));
    return vec3_length(angle) * limb->half.y;
}

static float shut_joint(Ragdoll *ragdoll, uint32_t index) {
    const Limb *limb = &ragdoll->limbs.limbs[index], *above = &ragdoll->limbs.limbs[limb->parent];
    BodyState *own = &ragdoll->states[index], *parent = &ragdoll->states[limb->parent];
    Vec3 own_arm = quat_rotate(own->rotation, vec3_sub(limb->pivot, limb->center));
    Vec3 parent_arm = quat_rotate(parent->rotation, vec3_sub(limb->pivot, above->center));
    Vec3 gap = vec3_add(vec3_sub(parent->center, own->center), vec3_sub(parent_arm, own_arm));
    Vec3 direction = vec3_normalized(gap);
    Vec3 by =
        vec3_scale(gap, 1 / (give(limb, own_arm, direction) + give(above, parent_arm, direction)));
    push(own, limb, own_arm, by);
    push(parent, above, parent_arm, vec3_scale(by, -1));
    return vec3_length(gap);
}

static float clear_plane(Ragdoll *ragdoll, const Plane *plane) {
    const LimbProbe *probe = plane->probe;
    const Limb *limb = &ragdoll->limbs.limbs[probe->limb];
    BodyState *state = &ragdoll->states[probe->limb];
    Vec3 center = limb_point(ragdoll, probe->limb, probe->center);
    float depth =
        CLEARANCE * probe->radius - vec3_dot(vec3_sub(center, plane->point), plane->normal);
    if (depth <= 0) return 0;
    Vec3 back = vec3_sub(plane->before, center);
    back = vec3_add_scaled(back, plane->normal, -vec3_dot(back, plane->normal));
    Vec3 way = vec3_add_scaled(vec3_limited(back, GRIP * depth), plane->normal, depth);
    Vec3 arm = vec3_sub(center, state->center);
    push(state, limb, arm, vec3_scale(way, 1 / give(limb, arm, vec3_normalized(way))));
    return depth;
}

// Gives how many rounds it took.
static int relax(const Solver *solver) {
    Ragdoll *ragdoll = solver->ragdoll;
    float worst = INFINITY;
    int round = 0;
    for (; round < MOST_ROUNDS && worst > TOLERANCE * ragdoll->limbs.size; round++) {
        worst = 0;
        for (uint32_t i = 1; i < ragdoll->limbs.limb_count; i++) {
            worst = maxf(worst, limit_joint(ragdoll, i));
            worst = maxf(worst, shut_joint(ragdoll, i));
        }
        for (uint32_t i = 0; i < solver->plane_count; i++)
            worst = maxf(worst, clear_plane(ragdoll, &solver->planes[i]));
    }
    return round;
}

void constraints_attach(Ragdoll *ragdoll, uint32_t index) {
    const Limb *limb = &ragdoll->limbs.limbs[index];
    BodyState *state = &ragdoll->states[index];
    Quat allowed;
    if (exceeds_limits(ragdoll, index, &allowed)) state->rotation = quat_blend(allowed, allowed, 0);
    state->center = vec3_add(limb_point(ragdoll, limb->parent, limb->pivot),
                             quat_rotate(state->rotation, vec3_sub(limb->center, limb->pivot)));
}

// The rounds only come near. This makes the joints exact, and moves the body off any plane that a
// probe's centre is still behind.
static void finish(const Solver *solver, const Terrain *terrain, Vec3 from) {
    Ragdoll *ragdoll = solver->ragdoll;
    for (uint32_t i = 1; i < ragdoll->limbs.limb_count; i++) constraints_attach(ragdoll, i);
    for (uint32_t i = 0; i < solver->plane_count; i++) {
        const Plane *plane = &solver->planes[i];
        Vec3 center = limb_point(ragdoll, plane->probe->limb, plane->probe->center);
        float depth =
            plane->probe->radius / 2 - vec3_dot(vec3_sub(center, plane->point), plane->normal);
        if (depth > 0) shift(ragdoll, vec3_scale(plane->normal, depth));
    }
    keep_root(ragdoll, terrain, from);
}

static float energy(const Limbs *limbs, const BodyState *states) {
    float sum = 0;
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        sum += limbs->limbs[i].mass * vec3_dot(states[i].velocity, states[i].velocity) +
               limbs->limbs[i].inertia * vec3_dot(states[i].spin, states[i].spin);
    }
    return sum;
}

// Never with a gain of energy, or a limb that is trapped would shake the body for ever.
static void take_up_changes(Ragdoll *ragdoll, const BodyState *stepped) {
    const Limbs *limbs = &ragdoll->limbs;
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        BodyState *state = &ragdoll->states[i];
        state->velocity =
            vec3_add_scaled(state->velocity, vec3_sub(state->center, stepped[i].center), TICK_RATE);
        state->spin = vec3_add_scaled(
            state->spin, quat_difference(stepped[i].rotation, state->rotation), TICK_RATE);
    }
    float before = energy(limbs, stepped), after = energy(limbs, ragdoll->states);
    for (uint32_t i = 0; after > before && i < limbs->limb_count; i++) {
        BodyState *state = &ragdoll->states[i];
        state->velocity = vec3_scale(state->velocity, sqrtf(before / after));
        state->spin = vec3_scale(state->spin, sqrtf(before / after));
    }
}

static void solve(Solver *solver, const Terrain *terrain, const BodyState *before, Vec3 from) {
    // After a hard blow the limbs may have been swung into something else.
    for (int search = 0; search < MOST_SEARCHES; search++) {
        solver->plane_count = 0;
        keep_root(solver->ragdoll, terrain, from);
        find_planes(solver, terrain, before);
        if (relax(solver) < MOST_ROUNDS) return;
    }
}

void constraints_follow_step(Ragdoll *ragdoll, const Terrain *terrain, const BodyState *before) {
    BodyState stepped[MOST_LIMBS];
    memcpy(stepped, ragdoll->states, sizeof stepped);
    Solver solver = {.ragdoll = ragdoll};
    solve(&solver, terrain, before, before[0].center);
    take_up_changes(ragdoll, stepped);
    finish(&solver, terrain, before[0].center);
}

void constraints_mend(Ragdoll *ragdoll, const Terrain *terrain, Vec3 clear) {
    Solver solver = {.ragdoll = ragdoll};
    solve(&solver, terrain, ragdoll->states, clear);
    finish(&solver, terrain, clear);
}
