#include "content/rig/head.h"

#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"

// The shares of the turn that the spine takes, and of what is left that the neck does.
#define SPINE_YAW 0.35f
#define SPINE_PITCH 0.2f
#define NECK_SHARE 0.4f
// In degrees from where the clip has the head. It turns no further than the first, and from the
// second to the third gives up, so that it does not snap round in a spin or a roll.
#define WIDEST_TURN 75.0f
#define GIVING_UP 120.0f
#define GIVEN_UP 170.0f

static uint32_t find_by_name(const Model *model) {
    for (uint32_t node = 1; node < model->nodes.count; node++) {
        if (node_is_called(model, node, "head") &&
            (!model->joints.count || node_carries_vertices(model, node)))
            return node;
    }
    return NO_NODE;
}

Head head_find(const Model *model) {
    Head head = {.node = humanoid_node(&model->humanoid, BONE_HEAD),
                 .neck = humanoid_node(&model->humanoid, BONE_NECK)};
    if (head.node == NO_NODE) head.node = find_by_name(model);
    if (head.node == NO_NODE) return head;
    uint32_t parent = model->nodes.items[head.node].parent;
    if (head.neck == NO_NODE && node_is_called(model, parent, "neck")) head.neck = parent;
    if (head.neck != NO_NODE && !node_is_within(model, head.node, head.neck)) head.neck = NO_NODE;
    Affine rest = node_at_rest(model, head.node), to_head;
    if (affine_invert(&rest, &to_head)) head.forward = to_head.z;
    return head;
}

// It adds to the clip, so that a blow at what is straight ahead is swung as it was made.
static void turn_spine(const Head *head, const Model *model, Affine *pose, Vec3 look,
                       float weight) {
    uint32_t spine[BONE_NECK - BONE_SPINE];
    int count = 0;
    for (HumanBone bone = BONE_SPINE; bone < BONE_NECK; bone++) {
        uint32_t node = humanoid_node(&model->humanoid, bone);
        if (node != NO_NODE && node_is_within(model, head->node, node)) spine[count++] = node;
    }
    if (!count) return;
    float share = weight / (float)count, pitch = 90 - vec3_angle(look, vec3_of(0, 1, 0));
    Quat each = quat_after(quat_from_yaw(vec3_yaw(look) * SPINE_YAW * share),
                           quat_about(vec3_of(-1, 0, 0), pitch * SPINE_PITCH * share));
    for (int i = 0; i < count; i++) pose_turn(model, pose, spine[i], each);
}

static float will_to_turn(float angle) {
    return ease((GIVEN_UP - angle) / (GIVEN_UP - GIVING_UP));
}

// About the vertical first, which keeps the eyes level, unless the head faces up or down.
static Quat turn_to_face(Vec3 facing, Vec3 wanted) {
    float yaw = angle_wrap(vec3_yaw(wanted) - vec3_yaw(facing));
    float level = minf(2 * vec3_length(vec3_flat(vec3_normalized(facing))), 1);
    Quat round = quat_from_yaw(yaw * level * will_to_turn(fabsf(yaw)));
    return quat_after(quat_between(quat_rotate(round, facing), wanted), round);
}

void head_turn(const Head *head, const Model *model, Affine *pose, Vec3 target, float weight) {
    if (head->node == NO_NODE) return;
    turn_spine(head, model, pose, vec3_sub(target, model->nodes.items[head->node].position),
               weight);
    Vec3 facing = affine_direction(&pose[head->node], head->forward),
         wanted = vec3_sub(target, pose[head->node].origin);
    float angle = vec3_angle(facing, wanted);
    Quat turn = quat_blend(QUAT_IDENTITY, turn_to_face(facing, wanted),
                           weight * will_to_turn(angle) * WIDEST_TURN / maxf(angle, WIDEST_TURN));
    if (head->neck != NO_NODE) {
        Quat part = quat_blend(QUAT_IDENTITY, turn, NECK_SHARE);
        pose_turn(model, pose, head->neck, part);
        turn = quat_after(turn, quat_inverse(part));
    }
    pose_turn(model, pose, head->node, turn);
}
