#include "content/rig/limb_joints.h"

#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"

#define NO_LIMB UINT32_MAX
// Of the largest bone's size: a smaller one is no limb, and one over the second is of the trunk.
#define SMALLEST_LIMB 0.15f
#define SMALLEST_TRUNK 0.75f

static const Vec3 ACROSS = {1, 0, 0}, ALONG = {0, 1, 0}, AHEAD = {0, 0, 1};

// In degrees. Bending is forwards, so an elbow's is positive and a knee's negative.
typedef struct {
    Vec3 low, high;
} Range;

static const Range WAIST = {{-20, -25, -20}, {40, 25, 20}}, NECK = {{-35, -50, -25}, {35, 50, 25}},
                   TRUNK = {{-25, -15, -25}, {25, 15, 25}}, LOOSE = {{-55, -20, -55}, {55, 20, 55}};

typedef struct {
    HumanBone upper; // on the left; the lower part and the hand or foot come next
    float droop;     // from straight up, of the middle of its range
    Range ball, hinge;
} Extremity;

static const Extremity EXTREMITIES[] = {
    {BONE_LEFT_UPPER_LEG, 168, {{-20, -30, -22}, {90, 30, 22}}, {{-130, 0, 0}, {-3, 0, 0}}},
    {BONE_LEFT_UPPER_ARM, 115, {{-45, -60, -55}, {100, 60, 55}}, {{3, 0, 0}, {130, 0, 0}}},
};

Affine limb_source_box(const LimbSource *source, const BoneShape *shape) {
    float scale = source->scale;
    Affine scaled = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, 0, 0}};
    Affine box = affine_from((Transform){shape->center, shape->rotation, shape->half});
    box = affine_after(&source->nodes[shape->node].pose, &box);
    return affine_after(&scaled, &box);
}

static Vec3 half_sines(Vec3 angles) {
    return (Vec3){sinf(radians(angles.x) / 2), sinf(radians(angles.y) / 2),
                  sinf(radians(angles.z) / 2)};
}

static Limb *add_limb(Limbs *limbs, const LimbSource *source, uint32_t node, Range range) {
    source->nodes[node].limb = limbs->limb_count;
    Limb *limb = &limbs->limbs[limbs->limb_count++];
    *limb = (Limb){.node = node,
                   .pivot = vec3_scale(source->nodes[node].pose.origin, source->scale),
                   .low = half_sines(range.low),
                   .high = half_sines(range.high)};
    return limb;
}

static Vec3 rest_of(const Model *model, HumanBone bone) {
    return model->nodes.items[humanoid_node(&model->humanoid, bone)].position;
}

// Where the pose has taken a frame that moves with the node.
static Quat posed(const LimbSource *source, uint32_t node, Quat at_rest) {
    const ModelNode *nodes = source->model->nodes.items;
    Affine rest = affine_from(nodes[node].rest);
    for (uint32_t above = node; above > 0;) {
        above = nodes[above].parent;
        Affine outer = affine_from(nodes[above].rest);
        rest = affine_after(&outer, &rest);
    }
    Quat now = affine_decompose(&source->nodes[node].pose).rotation;
    return quat_after(quat_after(now, quat_inverse(affine_decompose(&rest).rotation)), at_rest);
}

static Quat aimed(Quat frame, Vec3 axis, Vec3 direction) {
    return quat_after(quat_between(quat_rotate(frame, axis), direction), frame);
}

// Turns it about its bone until its X is as near `across` as it can be.
static Quat rolled(Quat frame, Vec3 across) {
    Vec3 local = quat_rotate(quat_inverse(frame), across);
    return quat_after(frame, quat_about(ALONG, degrees(atan2f(-local.z, local.x))));
}

// At rest: Y is up, and Z is the way that it faces.
static Quat body_frame(const Model *model) {
    Vec3 spine = vec3_sub(rest_of(model, BONE_HEAD), rest_of(model, BONE_HIPS));
    Quat upright = quat_between(ALONG, vec3_normalized(spine).y > 0.5f ? ALONG : spine);
    return rolled(upright, vec3_sub(rest_of(model, BONE_LEFT_UPPER_LEG),
                                    rest_of(model, BONE_RIGHT_UPPER_LEG)));
}

// The limb of the nearest part, from this one towards the hips, that has one.
static uint32_t limb_of_part(const LimbSource *source, HumanBone bone) {
    const Humanoid *humanoid = &source->model->humanoid;
    for (; bone != BONE_COUNT; bone = humanoid_parent(humanoid, bone)) {
        uint32_t limb = source->nodes[humanoid_node(humanoid, bone)].limb;
        if (limb != NO_LIMB) return limb;
    }
    return 0;
}

// Both frames are at rest.
static void add_part(Limbs *limbs, const LimbSource *source, HumanBone bone, Range range,
                     Quat socket, Quat frame) {
    uint32_t node = humanoid_node(&source->model->humanoid, bone);
    if (node == NO_NODE || source->nodes[node].limb != NO_LIMB) return;
    uint32_t parent = limb_of_part(source, bone);
    Limb *limb = add_limb(limbs, source, node, range);
    limb->parent = parent;
    limb->frame = posed(source, node, frame);
    limb->socket = posed(source, limbs->limbs[parent].node, socket);
}

static void add_extremity(Limbs *limbs, const LimbSource *source, const Extremity *kind,
                          BodySide side) {
    const Model *model = source->model;
    HumanBone upper = bone_on(side, kind->upper), lower = upper + 1, end = upper + 2;
    Vec3 first = vec3_sub(rest_of(model, lower), rest_of(model, upper));
    Vec3 second = humanoid_has(&model->humanoid, end)
                      ? vec3_sub(rest_of(model, end), rest_of(model, lower))
                      : first;
    Quat socket = quat_after(body_frame(model),
                             quat_about(AHEAD, side == SIDE_LEFT ? -kind->droop : kind->droop));
    Quat frame = aimed(socket, ALONG, first);
    // One that rests well bent shows which way it bends, unless that is the wrong way.
    Vec3 hinge = vec3_scale(vec3_cross(first, second), kind->hinge.high.x > 0 ? 1 : -1);
    if (vec3_angle(first, second) > 20 && vec3_dot(hinge, quat_rotate(frame, ACROSS)) > 0)
        frame = rolled(frame, hinge);
    add_part(limbs, source, upper, kind->ball, socket, frame);
    add_part(limbs, source, lower, kind->hinge, frame, aimed(frame, ALONG, second));
}

static void choose_parts(Limbs *limbs, const LimbSource *source) {
    const Humanoid *humanoid = &source->model->humanoid;
    Quat body = body_frame(source->model);
    add_part(limbs, source, BONE_HIPS, WAIST, body, body);
    add_part(limbs, source, humanoid_has(humanoid, BONE_CHEST) ? BONE_CHEST : BONE_SPINE, WAIST,
             body, body);
    add_part(limbs, source, humanoid_has(humanoid, BONE_NECK) ? BONE_NECK : BONE_HEAD, NECK, body,
             body);
    for (size_t i = 0; i < COUNT_OF(EXTREMITIES); i++) {
        add_extremity(limbs, source, &EXTREMITIES[i], SIDE_LEFT);
        add_extremity(limbs, source, &EXTREMITIES[i], SIDE_RIGHT);
    }
    // By part and not by node, since an IK rig's feet do not hang from its legs.
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        if (humanoid_has(humanoid, bone))
            source->nodes[humanoid_node(humanoid, bone)].limb = limb_of_part(source, bone);
    }
    limbs->flat = quat_rotate(limbs->limbs[0].frame, AHEAD);
}

typedef struct {
    uint32_t node;
    float size;
    Vec3 center;
} Candidate;

// Keeps the largest, largest first, and one for each node.
static uint32_t offer(Candidate *best, uint32_t count, Candidate offered) {
    uint32_t at = 0;
    while (at < count && best[at].node != offered.node) at++;
    if (at == MOST_LIMBS) at--;
    if (at < count && best[at].size >= offered.size) return count;
    if (at == count) count++;
    for (; at > 0 && best[at - 1].size < offered.size; at--) best[at] = best[at - 1];
    best[at] = offered;
    return count;
}

static Candidate candidate_of(const LimbSource *source, const BoneShape *shape) {
    Affine box = limb_source_box(source, shape);
    Vec3 half = {vec3_length(box.x), vec3_length(box.y), vec3_length(box.z)};
    return (Candidate){shape->node, vec3_length(half), box.origin};
}

static bool is_rigid(const BoneShape *shape) {
    return shape->mesh == shape->node;
}

// If it is mostly skinned, a rigid mesh is something that it wears or holds.
static bool is_mostly_skinned(const LimbSource *source) {
    float skinned = 0, rigid = 0;
    for (uint32_t i = 0; i < source->shapes->all.count; i++) {
        const BoneShape *shape = &source->shapes->all.items[i];
        *(is_rigid(shape) ? &rigid : &skinned) += candidate_of(source, shape).size;
    }
    return 2 * skinned > rigid;
}

static uint32_t largest_bones(const LimbSource *source, Candidate *best) {
    bool skinned = is_mostly_skinned(source);
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->shapes->all.count; i++) {
        const BoneShape *shape = &source->shapes->all.items[i];
        if (!skinned || !is_rigid(shape)) count = offer(best, count, candidate_of(source, shape));
    }
    while (count > 1 && best[count - 1].size < SMALLEST_LIMB * best[0].size) count--;
    return count;
}

static bool is_below(const Model *model, uint32_t node, uint32_t above) {
    return node != above && node_is_within(model, node, above);
}

// The largest of those that hang from no other.
static uint32_t find_trunk(const Model *model, const Candidate *bones, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t k = 0;
        while (k < count && !is_below(model, bones[i].node, bones[k].node)) k++;
        if (k == count) return i;
    }
    return 0;
}

// Nothing says how such a bone bends, so it may turn any way from where it is.
static void add_bone(Limbs *limbs, const LimbSource *source, Candidate bone, float largest) {
    uint32_t parent = 0;
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        if (is_below(source->model, bone.node, limbs->limbs[i].node)) parent = i;
    }
    Limb *limb =
        add_limb(limbs, source, bone.node, bone.size > SMALLEST_TRUNK * largest ? TRUNK : LOOSE);
    limb->parent = parent;
    limb->frame = limb->socket = quat_between(ALONG, vec3_sub(bone.center, limb->pivot));
}

static void choose_bones(Limbs *limbs, const LimbSource *source) {
    Candidate bones[MOST_LIMBS] = {0};
    uint32_t count = largest_bones(source, bones);
    add_bone(limbs, source, bones[find_trunk(source->model, bones, count)], bones[0].size);
    for (uint32_t node = 0; node < source->model->nodes.count; node++) {
        for (uint32_t i = 0; i < count; i++) {
            if (bones[i].node == node && source->nodes[node].limb == NO_LIMB)
                add_bone(limbs, source, bones[i], bones[0].size);
        }
    }
}

void limb_joints_choose(Limbs *limbs, const LimbSource *source) {
    const Model *model = source->model;
    for (uint32_t i = 0; i < model->nodes.count; i++) source->nodes[i].limb = NO_LIMB;
    limbs->humanoid = humanoid_is_whole(&model->humanoid);
    (limbs->humanoid ? choose_parts : choose_bones)(limbs, source);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (source->nodes[i].limb == NO_LIMB)
            source->nodes[i].limb = i ? source->nodes[model->nodes.items[i].parent].limb : 0;
    }
}
