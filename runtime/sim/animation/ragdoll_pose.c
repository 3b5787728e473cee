#include "sim/animation/ragdoll_pose.h"

#include "math/rotations.h"
#include "math/transforms.h"

static Vec3 pivot_of(const Ragdoll *ragdoll, uint32_t limb) {
    return ragdoll->nodes[ragdoll->limbs.limbs[limb].node].pose.origin;
}

// Turns about `from`, and takes that to `to`.
static Affine carrying(Quat turn, Vec3 from, Vec3 to) {
    return affine_from((Transform){vec3_sub(to, quat_rotate(turn, from)), turn, {1, 1, 1}});
}

static Affine affine_lerp(const Affine *a, const Affine *b, float t) {
    return (Affine){vec3_lerp(a->x, b->x, t), vec3_lerp(a->y, b->y, t), vec3_lerp(a->z, b->z, t),
                    vec3_lerp(a->origin, b->origin, t)};
}

// What takes each limb from the bind space to where it is, that far from `before` to `shown`.
static void find_carriers(const Ragdoll *ragdoll, float t, Affine *carriers) {
    float fallen = ragdoll->phase == RAGDOLL_SLUMPING ? t * t : t;
    const LimpPose *before = &ragdoll->before, *shown = &ragdoll->shown;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        Vec3 pivot = pivot_of(ragdoll, i);
        Vec3 place = i ? affine_point(&carriers[ragdoll->limbs.limbs[i].parent], pivot)
                       : vec3_lerp(before->root, shown->root, fallen);
        carriers[i] = carrying(quat_blend(before->turns[i], shown->turns[i], t), pivot, place);
    }
}

static float lowest_at(const Ragdoll *ragdoll, float t) {
    Affine carriers[MOST_LIMBS];
    find_carriers(ragdoll, t, carriers);
    float lowest = INFINITY;
    for (uint32_t i = 0; i < ragdoll->limbs.probe_count; i++) {
        const LimbProbe *probe = &ragdoll->limbs.probes[i];
        Vec3 center = vec3_scale(probe->center, 1 / ragdoll->scale);
        lowest = minf(lowest, affine_point(&carriers[probe->limb], center).y);
    }
    return lowest;
}

// One that slumps is held up, so that no limb swings lower than the body starts or ends.
static void pose_limp(const Ragdoll *ragdoll, float t, Affine *pose) {
    Affine carriers[MOST_LIMBS];
    find_carriers(ragdoll, t, carriers);
    float lift = 0;
    if (ragdoll->phase == RAGDOLL_SLUMPING)
        lift = maxf(minf(lowest_at(ragdoll, 0), lowest_at(ragdoll, 1)) - lowest_at(ragdoll, t), 0);
    for (uint32_t i = 0; i < ragdoll->node_count; i++) {
        pose[i] = affine_after(&carriers[ragdoll->nodes[i].limb], &ragdoll->nodes[i].pose);
        pose[i].origin.y += lift;
    }
}

// Each limb turns whole towards its place in the clips. Only within a limb are nodes blended, and
// there the two poses differ little.
static void pose_rising(const Ragdoll *ragdoll, float t, Affine *pose) {
    Affine to_bind[MOST_LIMBS], carriers[MOST_LIMBS];
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        const Limb *limb = &ragdoll->limbs.limbs[i];
        const Affine *bound = &ragdoll->nodes[limb->node].pose, *playing = &pose[limb->node];
        Quat turn = quat_after(affine_decompose(playing).rotation,
                               quat_inverse(affine_decompose(bound).rotation));
        to_bind[i] = carrying(quat_inverse(turn), playing->origin, bound->origin);
        Vec3 place;
        if (i == 0) { // the hips lead, so that the legs do not swing through the floor
            place = vec3_lerp(ragdoll->before.root, playing->origin, sinf(t * (float)PI / 2));
        } else {
            Vec3 pivot = affine_point(&to_bind[limb->parent], playing->origin);
            place = affine_point(&carriers[limb->parent], vec3_lerp(bound->origin, pivot, t));
        }
        carriers[i] = carrying(quat_blend(ragdoll->before.turns[i], turn, t), bound->origin, place);
    }
    for (uint32_t i = 0; i < ragdoll->node_count; i++) {
        const LimbNode *node = &ragdoll->nodes[i];
        Affine playing = affine_after(&to_bind[node->limb], &pose[i]);
        playing = affine_lerp(&node->pose, &playing, t);
        pose[i] = affine_after(&carriers[node->limb], &playing);
    }
}

bool ragdoll_pose(const Actor *actor, float ago, Affine *pose) {
    const Ragdoll *ragdoll = ragdoll_of(actor);
    if (ragdoll->node_count != actor->traits.model->nodes.count) return false;
    float t = clampf(1 - (ragdoll->fade_left + ago) / ragdoll->fade, 0, 1);
    if (ragdoll->phase == RAGDOLL_RISING) {
        pose_rising(ragdoll, ease(t), pose);
    } else {
        pose_limp(ragdoll, t, pose);
    }
    return true;
}
