#include "content/rig/ik_chain.h"

#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"

enum { ROUNDS = 24 };
// These are shares of a limb's length.
#define TIGHTEST 0.15f   // it folds no shorter
#define HUMAN_BEND 0.03f // enough to overrule a knee or an elbow that is a little past straight
#define GUESSED_BEND 0.001f

static bool find_human_limb(const Model *model, uint32_t node, IkChain *limb) {
    static const HumanBone PARTS[][3] = {
        {BONE_LEFT_UPPER_ARM, BONE_LEFT_LOWER_ARM, BONE_LEFT_HAND},
        {BONE_LEFT_UPPER_LEG, BONE_LEFT_LOWER_LEG, BONE_LEFT_FOOT}};
    for (int i = 0; i < 2 * SIDE_COUNT; i++) {
        bool is_leg = i % 2, whole = true;
        *limb = (IkChain){.bones = 2, .tip = node, .bend.z = is_leg ? HUMAN_BEND : -HUMAN_BEND};
        for (int k = 0; k < 3; k++) {
            HumanBone part = bone_on((BodySide)(i / 2), PARTS[is_leg][k]);
            limb->joints[k] = humanoid_node(&model->humanoid, part);
            whole = whole && limb->joints[k] != NO_NODE;
        }
        if (whole && node_is_within(model, node, limb->joints[2])) return true;
    }
    return false;
}

// An elbow or a shoulder may also carry a pad or a twist bone. Further up, that means the trunk.
static bool is_limb_joint(const Model *model, uint32_t below, int bones) {
    const ModelNode *nodes = model->nodes.items;
    uint32_t joint = nodes[below].parent;
    if (vec3_within(nodes[joint].position, 1e-6f) && (joint == 0 || bones != 1)) return false;
    for (uint32_t child = joint + 1; child < nodes[joint].end; child = nodes[child].end) {
        if (child != below && (bones >= 2 || nodes[child].end > child + 1)) return false;
    }
    return true;
}

IkChain ik_chain_ending_in(const Model *model, uint32_t node) {
    IkChain limb;
    if (find_human_limb(model, node, &limb)) return limb;
    const ModelNode *nodes = model->nodes.items;
    uint32_t inwards[MOST_CHAIN_BONES + 1] = {node};
    limb = (IkChain){.tip = node, .bend.z = GUESSED_BEND};
    for (; node && limb.bones < MOST_CHAIN_BONES && is_limb_joint(model, node, limb.bones);
         node = nodes[node].parent) {
        uint32_t joint = nodes[node].parent;
        if (vec3_distance(nodes[joint].position, nodes[node].position) > 1e-6f)
            inwards[++limb.bones] = joint;
    }
    for (int k = 0; k <= limb.bones; k++) limb.joints[k] = inwards[limb.bones - k];
    return limb;
}

static Vec3 point_of(const IkChain *limb, const Affine *pose, int k) {
    return pose[k == limb->bones ? limb->tip : limb->joints[k]].origin;
}

float ik_chain_length(const IkChain *limb, const Affine *pose) {
    float length = 0;
    for (int k = 0; k < limb->bones; k++)
        length += vec3_distance(point_of(limb, pose, k), point_of(limb, pose, k + 1));
    return length;
}

// In a rig that was made for IK, a foot does not hang from its leg, and is taken along by itself.
static void turn_joint(const IkChain *limb, const Model *model, Affine *pose, int k,
                       Quat rotation) {
    Affine move = affine_turning(rotation, point_of(limb, pose, k));
    for (uint32_t carried = NO_NODE; k <= limb->bones; k++) {
        if (carried != NO_NODE && node_is_within(model, limb->joints[k], carried)) continue;
        carried = limb->joints[k];
        pose_move(model, pose, carried, &move);
    }
}

// Turns a joint so that the point `aimed` of the limb lies towards the target.
static void aim_joint(const IkChain *limb, const Model *model, Affine *pose, int k, int aimed,
                      Vec3 target) {
    Vec3 pivot = point_of(limb, pose, k);
    turn_joint(limb, model, pose, k,
               quat_between(vec3_sub(point_of(limb, pose, aimed), pivot), vec3_sub(target, pivot)));
}

// `bend`, as the pose has turned the first bone, and as long as it should be.
static Vec3 posed_bend(const IkChain *limb, const Model *model, const Affine *pose, float length) {
    Affine rest = node_at_rest(model, limb->joints[0]), to_bone;
    if (!affine_invert(&rest, &to_bone)) return (Vec3){0};
    Vec3 bend = affine_direction(&pose[limb->joints[0]], affine_direction(&to_bone, limb->bend));
    return vec3_scale(vec3_normalized(bend), vec3_length(limb->bend) * length);
}

static Vec3 across(Vec3 v, Vec3 axis) {
    return vec3_add_scaled(v, axis, -vec3_dot(v, axis));
}

// The limb has been aimed, so its middle joint only has to come out or go in.
static Vec3 place_middle(const Vec3 *points, Vec3 bend, float distance) {
    float upper = vec3_distance(points[0], points[1]), lower = vec3_distance(points[1], points[2]);
    distance =
        clampf(distance, maxf(fabsf(upper - lower), TIGHTEST * (upper + lower)), upper + lower);
    Vec3 axis = vec3_normalized(vec3_sub(points[2], points[0]));
    Vec3 out = vec3_normalized(across(vec3_add(vec3_sub(points[1], points[0]), bend), axis));
    return two_bone_joint(points[0], axis, out, upper, lower, distance);
}

static Vec3 at_distance(Vec3 from, Vec3 towards, float distance) {
    return vec3_add_scaled(from, vec3_normalized(vec3_sub(towards, from)), distance);
}

// FABRIK: drags the chain to the target by its tip, and back by its root, in turn.
static void place_chain(Vec3 *points, int bones, Vec3 bend, Vec3 target) {
    float lengths[MOST_CHAIN_BONES] = {0};
    for (int k = 0; k < bones; k++) lengths[k] = vec3_distance(points[k], points[k + 1]);
    for (int k = 1; k < bones; k++) points[k] = vec3_add_scaled(points[k], bend, 20);
    for (int round = 0; round < ROUNDS; round++) {
        points[bones] = target;
        for (int k = bones - 1; k > 0; k--)
            points[k] = at_distance(points[k + 1], points[k], lengths[k]);
        for (int k = 0; k < bones; k++)
            points[k + 1] = at_distance(points[k], points[k + 1], lengths[k]);
    }
}

void ik_chain_solve(const IkChain *limb, const Model *model, Affine *pose, Vec3 target) {
    int bones = limb->bones;
    float length = ik_chain_length(limb, pose);
    if (bones < 1 || !(length > 1e-9f)) return;
    aim_joint(limb, model, pose, 0, bones, target);
    if (bones == 1) return;
    Vec3 points[MOST_CHAIN_BONES + 1] = {0}, bend = posed_bend(limb, model, pose, length);
    for (int k = 0; k <= bones; k++) points[k] = point_of(limb, pose, k);
    // A limb that lies along its own `bend` needs some other way out of the straight.
    Vec3 axis = vec3_normalized(vec3_sub(points[bones], points[0]));
    if (vec3_length(across(bend, axis)) < 0.1f * vec3_length(bend))
        bend = vec3_add(bend, vec3_of(bend.z, -vec3_length(bend), -bend.x));
    if (bones == 2) {
        points[1] = place_middle(points, bend, vec3_distance(points[0], target));
    } else {
        place_chain(points, bones, bend, target);
    }
    points[bones] = target;
    for (int k = 0; k < bones; k++) aim_joint(limb, model, pose, k, k + 1, points[k + 1]);
}
