#include "content/rig/limb_fit.h"

#include "content/rig/limb_joints.h"
#include "math/rotations.h"

// A solver is slow to make a light body hold a heavy one, or to steady a thin one.
#define LIGHTEST 0.2f         // of the heaviest limb
#define THINNEST 0.015f       // of the whole body's size
#define FURTHEST_SOCKET 0.06f // likewise
#define EXTRA_INERTIA 2.0f
#define SMALLEST_BODY 0.001f

static void allow_pose(Limb *limb, float stiffness) {
    Vec3 now = joint_angles(quat_after(quat_inverse(limb->socket), limb->frame));
    limb->low = vec3_lerp(vec3_min(limb->low, now), now, stiffness);
    limb->high = vec3_lerp(vec3_max(limb->high, now), now, stiffness);
}

static bool is_hand_or_foot(HumanBone bone) {
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        if (bone == bone_on(side, BONE_LEFT_HAND) || bone == bone_on(side, BONE_LEFT_FOOT) ||
            bone == bone_on(side, BONE_LEFT_TOES))
            return true;
    }
    return false;
}

typedef enum { ROLE_NONE, ROLE_CAPSULE, ROLE_PROBE } Role;

static bool is_arm_or_leg(HumanBone bone) {
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        if (bone == bone_on(side, BONE_LEFT_UPPER_ARM) ||
            bone == bone_on(side, BONE_LEFT_LOWER_ARM) ||
            bone == bone_on(side, BONE_LEFT_UPPER_LEG) ||
            bone == bone_on(side, BONE_LEFT_LOWER_LEG))
            return true;
    }
    return false;
}

// A bone that plays no part often holds flesh for the part above it: a twist bone, or the tip of
// the head. But a humanoid's cape, and what it carries, would prop it up.
static Role role_of(const Limbs *limbs, const LimbSource *source, uint32_t node, bool rigid) {
    if (limbs->limbs[source->nodes[node].limb].node == node) return ROLE_CAPSULE;
    if (!limbs->humanoid) return ROLE_PROBE;
    HumanBone bone = humanoid_part(&source->model->humanoid, node);
    if (is_hand_or_foot(bone)) return ROLE_PROBE;
    if (bone != BONE_COUNT) return bone <= BONE_HEAD ? ROLE_CAPSULE : ROLE_NONE;
    HumanBone above =
        humanoid_part(&source->model->humanoid, source->model->nodes.items[node].parent);
    if (above == BONE_HEAD) return ROLE_CAPSULE;
    if (rigid) return ROLE_NONE;
    if (is_hand_or_foot(above)) return ROLE_PROBE;
    return above == BONE_HIPS || is_arm_or_leg(above) ? ROLE_CAPSULE : ROLE_NONE;
}

// In the limb's frame, from its pivot.
static Vec3 within(const Limb *limb, Vec3 point) {
    return quat_rotate(quat_inverse(limb->frame), vec3_sub(point, limb->pivot));
}

// Of the ellipsoid in the box, since flesh does not fill the corners.
static Bounds bounds_within(const Limb *limb, const Affine *box) {
    Quat back = quat_inverse(limb->frame);
    Vec3 x = quat_rotate(back, box->x), y = quat_rotate(back, box->y),
         z = quat_rotate(back, box->z);
    Vec3 half = {vec3_length((Vec3){x.x, y.x, z.x}), vec3_length((Vec3){x.y, y.y, z.y}),
                 vec3_length((Vec3){x.z, y.z, z.z})};
    return bounds_around(within(limb, box->origin), half);
}

static void fit_capsule(Limb *limb, Bounds bounds, float thinnest) {
    Vec3 half = vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5f);
    float longest = maxf(half.x, maxf(half.y, half.z)), least = minf(half.x, minf(half.y, half.z));
    float middle = half.x + half.y + half.z - longest - least;
    float radius = maxf(0.65f * least + 0.35f * middle, thinnest);
    Vec3 axis = half.y == longest   ? (Vec3){0, 1, 0}
                : half.x == longest ? (Vec3){1, 0, 0}
                                    : (Vec3){0, 0, 1};
    limb->center = vec3_add(limb->pivot, quat_rotate(limb->frame, bounds_center(bounds)));
    limb->rotation = quat_after(limb->frame, quat_between((Vec3){0, 1, 0}, axis));
    limb->half = (Vec3){radius, maxf(longest, radius), radius};
}

// Each reaches from its own joint to those of the limbs that hang from it.
static void fit_capsules(Limbs *limbs, const LimbSource *source) {
    Bounds bounds[MOST_LIMBS] = {0}, whole = bounds_empty();
    for (uint32_t i = 1; i < limbs->limb_count; i++) {
        uint32_t parent = limbs->limbs[i].parent;
        if (limbs->humanoid)
            bounds[parent] =
                bounds_with(bounds[parent], within(&limbs->limbs[parent], limbs->limbs[i].pivot));
    }
    for (uint32_t i = 0; i < source->shapes->all.count; i++) {
        const BoneShape *shape = &source->shapes->all.items[i];
        if (role_of(limbs, source, shape->node, shape->mesh == shape->node) != ROLE_CAPSULE)
            continue;
        uint32_t limb = source->nodes[shape->node].limb;
        Affine box = limb_source_box(source, shape);
        bounds[limb] = bounds_union(bounds[limb], bounds_within(&limbs->limbs[limb], &box));
    }
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        float reach = vec3_distance(bounds[i].min, bounds[i].max) / 2;
        whole =
            bounds_union(whole, bounds_around(limbs->limbs[i].pivot, (Vec3){reach, reach, reach}));
    }
    limbs->size = maxf(0.75f * vec3_distance(whole.min, whole.max), SMALLEST_BODY);
    for (uint32_t i = 0; i < limbs->limb_count; i++)
        fit_capsule(&limbs->limbs[i], bounds[i], THINNEST * limbs->size);
}

static void share_mass(Limbs *limbs) {
    float heaviest = 0, total = 0;
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        Vec3 half = vec3_scale(limbs->limbs[i].half, 1 / limbs->size);
        limbs->limbs[i].mass = half.x * half.y * half.z;
        heaviest = maxf(heaviest, limbs->limbs[i].mass);
    }
    for (uint32_t i = 0; i < limbs->limb_count; i++)
        total += limbs->limbs[i].mass = maxf(limbs->limbs[i].mass, LIGHTEST * heaviest);
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        Limb *limb = &limbs->limbs[i];
        limb->mass /= total;
        limb->inertia = EXTRA_INERTIA * limb->mass *
                        (limb->half.x * limb->half.x / 4 + limb->half.y * limb->half.y / 3);
    }
}

// The limb's probe whose surface is nearest.
static uint32_t nearest_probe(const Limbs *limbs, uint32_t limb, Vec3 point) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < limbs->probe_count; i++) {
        float gap = vec3_distance(limbs->probes[i].center, point) - limbs->probes[i].radius;
        if (limbs->probes[i].limb != limb || gap >= least) continue;
        best = i;
        least = gap;
    }
    return best;
}

static void append_probe(Limbs *limbs, uint32_t limb, Vec3 center, float radius) {
    LimbProbe probe = {center, radius, limb, nearest_probe(limbs, limb, center)};
    if (limbs->probe_count < MOST_PROBES) limbs->probes[limbs->probe_count++] = probe;
}

// One that would add little to those that the limb has is left out.
static void add_probe(Limbs *limbs, uint32_t limb, Vec3 center, float radius) {
    const LimbProbe *near = &limbs->probes[nearest_probe(limbs, limb, center)];
    if (vec3_distance(near->center, center) + radius >= 1.15f * near->radius)
        append_probe(limbs, limb, center, radius);
}

static void probe_capsule(Limbs *limbs, uint32_t index) {
    const Limb *limb = &limbs->limbs[index];
    Vec3 stem = quat_rotate(limb->rotation, (Vec3){0, limb->half.y - limb->half.x, 0});
    if (vec3_dot(stem, vec3_sub(limb->center, limb->pivot)) < 0) stem = vec3_scale(stem, -1);
    Vec3 near = vec3_sub(limb->center, stem);
    LimbProbe first = {index ? near : limb->center, limb->half.x, index,
                       nearest_probe(limbs, limb->parent, limb->pivot)};
    limbs->probes[limbs->probe_count++] = first;
    add_probe(limbs, index, near, limb->half.x);
    add_probe(limbs, index, vec3_add(limb->center, stem), limb->half.x);
}

// At the end of the box that is further from its limb.
static void probe_box(Limbs *limbs, uint32_t limb, const Affine *box) {
    Vec3 half = {vec3_length(box->x), vec3_length(box->y), vec3_length(box->z)};
    Vec3 axis = half.x >= maxf(half.y, half.z) ? box->x : half.y >= half.z ? box->y : box->z;
    float radius = maxf(minf(half.x, minf(half.y, half.z)), THINNEST * limbs->size / 2);
    float stem = maxf(vec3_length(axis) - radius, 0);
    if (vec3_dot(axis, vec3_sub(box->origin, limbs->limbs[limb].center)) < 0) stem = -stem;
    add_probe(limbs, limb, vec3_add_scaled(box->origin, vec3_normalized(axis), stem), radius);
}

// So that no socket ends up under the floor. A control bone, which is away from the flesh, gets
// none.
static void probe_nodes(Limbs *limbs, const LimbSource *source) {
    for (uint32_t i = 0; i < source->model->nodes.count; i++) {
        uint32_t limb = source->nodes[i].limb;
        if (limbs->humanoid && role_of(limbs, source, i, false) == ROLE_NONE) continue;
        Vec3 origin = vec3_scale(source->nodes[i].pose.origin, source->scale);
        const Limb *own = &limbs->limbs[limb];
        Vec3 local = quat_rotate(quat_inverse(own->rotation), vec3_sub(origin, own->center));
        local.y = maxf(fabsf(local.y) - (own->half.y - own->half.x), 0);
        const LimbProbe *near = &limbs->probes[nearest_probe(limbs, limb, origin)];
        float outside = minf(vec3_length(local) - 0.8f * own->half.x,
                             vec3_distance(near->center, origin) - 0.8f * near->radius);
        if (outside > 0 && outside < FURTHEST_SOCKET * limbs->size)
            append_probe(limbs, limb, origin, THINNEST * limbs->size);
    }
}

// A beast that is taller than it is wide lies on its side.
static Vec3 flat_side(const Limbs *limbs) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < limbs->probe_count; i++)
        bounds = bounds_with(bounds, limbs->probes[i].center);
    Vec3 size = vec3_sub(bounds.max, bounds.min);
    if (size.y <= minf(size.x, size.z)) return (Vec3){0, 1, 0};
    return size.x <= size.z ? (Vec3){1, 0, 0} : (Vec3){0, 0, 1};
}

void limbs_fit(Limbs *limbs, const LimbSource *source) {
    *limbs = (Limbs){0};
    limb_joints_choose(limbs, source);
    fit_capsules(limbs, source);
    share_mass(limbs);
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        allow_pose(&limbs->limbs[i], source->stiffness);
        probe_capsule(limbs, i);
    }
    for (uint32_t i = 0; i < source->shapes->all.count; i++) {
        const BoneShape *shape = &source->shapes->all.items[i];
        if (role_of(limbs, source, shape->node, shape->mesh == shape->node) != ROLE_PROBE) continue;
        Affine box = limb_source_box(source, shape);
        probe_box(limbs, source->nodes[shape->node].limb, &box);
    }
    probe_nodes(limbs, source);
    if (!limbs->humanoid) limbs->flat = flat_side(limbs);
}
