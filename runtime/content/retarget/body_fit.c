#include "content/retarget/body_fit.h"

#include "base/heap.h"
#include "content/model/skeleton.h"
#include "math/rotations.h"

#include <stdlib.h>
#include <string.h>

// In lengths of the source's leg: how far above the floor a part begins to count as on it.
#define FOOT_NEAR_FLOOR 0.15f
#define TORSO_NEAR_FLOOR 0.3f
#define HAND_THICKNESS 0.03f // of the target's leg
// In lengths of the target's leg: how far a foot may raise its ankle before it is levelled, and how
// much further it would for MOST_LEVELLING of its tilt to go in one pass.
#define MOST_ANKLE_LIFT 0.03f
#define FULL_LEVELLING 0.3f
#define MOST_LEVELLING 0.5f
#define MOST_HEAD_LIFT 50.0f // degrees

enum { LONGEST_SPINE = 32, LEVELLING_PASSES = 4 };

// Its first node is the one that it stands on.
typedef struct {
    uint32_t nodes[LONGEST_SPINE];
    int count;
} Spine;

static Following like(uint32_t node) {
    return (Following){.from = node, .to = node};
}

static uint32_t top_of_back(const TPose *t_pose) {
    HumanBone top = humanoid_parent(&t_pose->model->humanoid, BONE_NECK);
    uint32_t chest = nodes_common_ancestor(t_pose->model, t_pose_node(t_pose, BONE_LEFT_UPPER_ARM),
                                           t_pose_node(t_pose, BONE_RIGHT_UPPER_ARM));
    bool is_higher = node_is_within(t_pose->model, chest, t_pose_node(t_pose, top)) &&
                     node_is_within(t_pose->model, t_pose_node(t_pose, BONE_HEAD), chest);
    return is_higher ? chest : t_pose_node(t_pose, top);
}

static Spine spine_between(const TPose *t_pose, uint32_t base, uint32_t top) {
    Spine spine = {.nodes = {base}, .count = 1};
    for (uint32_t at = top; at != base && at != NO_NODE && spine.count < LONGEST_SPINE;
         at = t_pose->leaders[at])
        spine.count++;
    for (int i = spine.count; i-- > 1; top = t_pose->leaders[top]) spine.nodes[i] = top;
    return spine;
}

// However many bones each has, the bend is spread along them. Each of the target's turns as the
// source does at the point that is `at` of the way along that bone.
static void share_bend(BodyFit *fit, Spine source, Spine target, float at) {
    float last = (float)(source.count - 1);
    for (int i = 1; i < target.count; i++) {
        float along = minf(((float)i - 1 + at) * last / (float)(target.count - 1) + 1 - at, last);
        int from = (int)along, to = from + 1 < source.count ? from + 1 : from;
        fit->following[target.nodes[i]] =
            (Following){source.nodes[from], source.nodes[to], along - (float)from, 0};
    }
}

static HumanBone part_over(const TPose *t_pose, uint32_t node) {
    for (; node != NO_NODE; node = t_pose->leaders[node]) {
        HumanBone bone = humanoid_part(&t_pose->model->humanoid, node);
        if (bone < BONE_COUNT) return bone;
    }
    return BONE_COUNT;
}

// A cape, a tail or a socket follows one of the same name on the same part.
static void follow_by_name(BodyFit *fit) {
    const Model *source = fit->source->model, *target = fit->target->model;
    for (uint32_t i = 0; i < target->nodes.count; i++) {
        HumanBone part = node_carries_part(target, i) ? BONE_COUNT : part_over(fit->target, i);
        const char *name = node_bare_name(&target->nodes.items[i]);
        for (uint32_t k = 0; part < BONE_COUNT && k < source->nodes.count; k++) {
            if (strcmp(node_bare_name(&source->nodes.items[k]), name) == 0 &&
                !node_carries_part(source, k) && part_over(fit->source, k) == part)
                fit->following[i] = like(k);
        }
    }
}

// A finger that the source lacks goes with the one beside it. With no fingers it has fists.
static void follow_fingers(BodyFit *fit, BodySide side) {
    static const float GRIP[] = {50, 115, 160};
    HumanBone index = bone_on(side, BONE_LEFT_INDEX);
    for (int joint = 0; joint < 3; joint++) {
        Following beside = like(t_pose_node(fit->source, bone_on(side, BONE_LEFT_HAND)));
        beside.curl = side == SIDE_LEFT ? -GRIP[joint] : GRIP[joint];
        if (t_pose_node(fit->source, index) != NO_NODE) beside = like(NO_NODE);
        for (HumanBone bone = index + joint; bone <= bone_on(side, BONE_LEFT_LITTLE) + joint;
             bone += 3) {
            uint32_t from = t_pose_node(fit->source, bone), node = t_pose_node(fit->target, bone);
            if (from != NO_NODE) beside = like(from);
            if (node != NO_NODE) fit->following[node] = beside;
        }
    }
}

BodyFit body_fit_make(const TPose *source, const TPose *target) {
    uint32_t count = target->model->nodes.count;
    BodyFit fit = {source, target, heap_alloc(count, sizeof(Following)), target->leg / source->leg};
    for (uint32_t i = 0; i < count; i++) fit.following[i].to = NO_NODE;
    follow_by_name(&fit);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        uint32_t from = t_pose_node(source, bone), node = t_pose_node(target, bone);
        if (node != NO_NODE) fit.following[node] = like(from);
    }
    for (BodySide side = 0; side < SIDE_COUNT; side++) follow_fingers(&fit, side);
    if (target->root != NO_NODE) fit.following[target->root] = like(source->root);
    uint32_t from = top_of_back(source), top = top_of_back(target);
    share_bend(&fit, spine_between(source, t_pose_node(source, BONE_HIPS), from),
               spine_between(target, t_pose_node(target, BONE_HIPS), top), 0.5f);
    share_bend(&fit, spine_between(source, from, t_pose_node(source, BONE_HEAD)),
               spine_between(target, top, t_pose_node(target, BONE_HEAD)), 1);
    return fit;
}

void body_fit_free(BodyFit *fit) {
    free(fit->following);
}

// From the turns of the nodes that follow the source, and the positions of the hips and the root.
static void place_nodes(const BodyFit *fit, BodyPose *pose) {
    const TPose *t_pose = fit->target;
    for (uint32_t k = 0; k < t_pose->order.count; k++) {
        uint32_t i = t_pose->order.items[k], leader = t_pose->leaders[i];
        if (leader == NO_NODE) continue;
        if (fit->following[i].to == NO_NODE) pose->turns[i] = pose->turns[leader];
        Vec3 offset = vec3_sub(t_pose->nodes[i].origin, t_pose->nodes[leader].origin);
        if (i != t_pose->root)
            pose->positions[i] =
                vec3_add(pose->positions[leader], quat_rotate(pose->turns[leader], offset));
    }
}

static void move_hips(const BodyFit *fit, BodyPose *pose, Vec3 by) {
    Vec3 *hips = &pose->positions[t_pose_node(fit->target, BONE_HIPS)];
    *hips = vec3_add(*hips, by);
    place_nodes(fit, pose);
}

static void copy_turns(const BodyFit *fit, const BodyPose *source, BodyPose *pose) {
    const TPose *from = fit->source, *to = fit->target;
    for (uint32_t i = 0; i < to->model->nodes.count; i++) {
        Following follows = fit->following[i];
        pose->positions[i] = to->nodes[i].origin;
        pose->turns[i] =
            follows.to == NO_NODE
                ? QUAT_IDENTITY
                : quat_blend(source->turns[follows.from], source->turns[follows.to], follows.share);
        if (follows.curl != 0)
            pose->turns[i] = quat_after(pose->turns[i], quat_about(vec3_of(0, 0, 1), follows.curl));
    }
    if (from->root != NO_NODE && to->root != NO_NODE) {
        Vec3 moved = vec3_sub(source->positions[from->root], from->nodes[from->root].origin);
        pose->positions[to->root] = vec3_add_scaled(pose->positions[to->root], moved, fit->scale);
    }
    place_nodes(fit, pose);
}

// A pelvis that is at the height of the ankles in one body is so in the other.
static void place_pelvis(const BodyFit *fit, const BodyPose *source, BodyPose *pose) {
    const TPose *from = fit->source, *to = fit->target;
    Vec3 moved = vec3_sub(t_pose_between(from, source->positions, BONE_LEFT_UPPER_LEG),
                          vec3_raised(vec3_flat(from->pelvis), from->ankle));
    Vec3 wanted = vec3_add_scaled(vec3_raised(vec3_flat(to->pelvis), to->ankle), moved, fit->scale);
    move_hips(fit, pose,
              vec3_sub(wanted, t_pose_between(to, pose->positions, BONE_LEFT_UPPER_LEG)));
}

static bool has_feet(const BodyFit *fit) {
    return fit->source->soles[SIDE_LEFT].count && fit->source->soles[SIDE_RIGHT].count &&
           fit->target->soles[SIDE_LEFT].count && fit->target->soles[SIDE_RIGHT].count;
}

// How far the ankle is above the floor when the sole, turned as it is, touches it.
static float ankle_on_floor(const TPose *t_pose, BodySide side, const BodyPose *pose) {
    return pose->positions[t_pose_node(t_pose, bone_on(side, BONE_LEFT_FOOT))].y -
           t_pose_clearance(t_pose, &t_pose->soles[side], pose);
}

static float nearness(float clearance, float within) {
    return ease(1 - clearance / within);
}

// As far from the hip as the source's.
static Vec3 ankle_by_hip(const BodyFit *fit, const BodyPose *source, const BodyPose *pose,
                         BodySide side) {
    const TPose *from = fit->source;
    HumanBone hip = bone_on(side, BONE_LEFT_UPPER_LEG), foot = bone_on(side, BONE_LEFT_FOOT);
    Vec3 leg = vec3_sub(source->positions[t_pose_node(from, foot)],
                        source->positions[t_pose_node(from, hip)]);
    return vec3_add_scaled(pose->positions[t_pose_node(fit->target, hip)], leg, fit->scale);
}

// To keep the toe of a long boot out of the floor, a short leg would have to fold right up. So the
// boot points down less.
static void level_foot(const BodyFit *fit, const BodyPose *source, BodyPose *pose, BodySide side) {
    const TPose *to = fit->target;
    uint32_t foot = t_pose_node(to, bone_on(side, BONE_LEFT_FOOT));
    uint32_t toes = t_pose_node(to, bone_on(side, BONE_LEFT_TOES));
    float highest = ankle_by_hip(fit, source, pose, side).y + MOST_ANKLE_LIFT * to->leg;
    Vec3 up = quat_rotate(pose->turns[foot], vec3_of(0, 1, 0));
    Quat upright = quat_between(up, vec3_of(0, 1, 0)), turn = pose->turns[foot];
    Quat toes_turn = toes == NO_NODE ? turn : pose->turns[toes];
    float excess = ankle_on_floor(to, side, pose) - highest;
    if (excess <= 0) return;
    float share = MOST_LEVELLING * ease(excess / (FULL_LEVELLING * to->leg));
    Quat back = quat_blend(QUAT_IDENTITY, upright, share);
    pose->turns[foot] = quat_after(back, turn);
    if (toes != NO_NODE) pose->turns[toes] = quat_after(back, toes_turn);
    place_nodes(fit, pose);
}

// A sole that the source has near the floor is as near it. One in the air only keeps out of it.
static Vec3 ankle_goal(const BodyFit *fit, const BodyPose *source, const BodyPose *pose,
                       BodySide side) {
    const TPose *from = fit->source;
    Vec3 goal = ankle_by_hip(fit, source, pose, side);
    float clearance = maxf(t_pose_clearance(from, &from->soles[side], source), 0);
    float touching = ankle_on_floor(fit->target, side, pose), within = FOOT_NEAR_FLOOR * from->leg;
    float aloft = maxf(goal.y, touching + minf(clearance, within) * fit->scale / 2);
    goal.y = aloft + (touching + clearance * fit->scale - aloft) * nearness(clearance, within);
    return goal;
}

// How far the body must sink for a foot that is on the floor to reach it.
static float shortfall(const BodyFit *fit, const BodyPose *source, const BodyPose *pose,
                       BodySide side, Vec3 goal) {
    Vec3 hip = pose->positions[t_pose_node(fit->target, bone_on(side, BONE_LEFT_UPPER_LEG))];
    float leg = fit->target->leg, aside = minf(vec3_flat_distance(hip, goal), 0.7f * leg);
    float clearance = t_pose_clearance(fit->source, &fit->source->soles[side], source);
    return maxf(hip.y - goal.y - sqrtf(leg * leg - aside * aside), 0) *
           nearness(clearance, FOOT_NEAR_FLOOR * fit->source->leg);
}

// The joint stays on the side that it is on. A straight knee goes forwards, and an elbow back.
static void bend_limb(const BodyFit *fit, BodyPose *pose, HumanBone first, Vec3 goal) {
    uint32_t upper = t_pose_node(fit->target, first), lower = t_pose_node(fit->target, first + 1);
    bool is_leg = first == BONE_LEFT_UPPER_LEG || first == BONE_RIGHT_UPPER_LEG;
    Vec3 base = pose->positions[upper], near = vec3_sub(pose->positions[lower], base);
    Vec3 far =
        vec3_sub(pose->positions[t_pose_node(fit->target, first + 2)], pose->positions[lower]);
    float a = vec3_length(near), b = vec3_length(far);
    if (!(a > 0 && b > 0)) return;
    float reach = clampf(vec3_distance(base, goal), fabsf(a - b) + 0.01f * (a + b), a + b);
    Vec3 was = vec3_normalized(vec3_add(near, far)), axis = vec3_normalized(vec3_sub(goal, base));
    Vec3 hinge = quat_rotate(pose->turns[upper], vec3_of(0, 0, is_leg ? 1 : -1));
    Vec3 out = vec3_add_scaled(near, hinge, 0.1f * a);
    out = vec3_normalized(vec3_add_scaled(out, was, -vec3_dot(out, was)));
    out = quat_rotate(quat_between(was, axis), out);
    Vec3 joint = two_bone_joint((Vec3){0}, axis, out, a, b, reach);
    pose->turns[upper] = quat_after(quat_between(near, joint), pose->turns[upper]);
    pose->turns[lower] =
        quat_after(quat_between(far, vec3_sub(vec3_scale(axis, reach), joint)), pose->turns[lower]);
}

// A long arm would be in the floor, so the elbow bends.
static void lift_hand(const BodyFit *fit, BodyPose *pose, BodySide side) {
    const TPose *t_pose = fit->target;
    uint32_t hand = t_pose_node(t_pose, bone_on(side, BONE_LEFT_HAND));
    if (hand == NO_NODE) return;
    Vec3 grip =
        quat_rotate(pose->turns[hand], vec3_sub(t_pose->grips[side], t_pose->nodes[hand].origin));
    float depth =
        t_pose->floor + HAND_THICKNESS * t_pose->leg - pose->positions[hand].y - minf(grip.y, 0);
    if (depth > 0)
        bend_limb(fit, pose, bone_on(side, BONE_LEFT_UPPER_ARM),
                  vec3_raised(pose->positions[hand], depth));
}

// A body that lies down rests on its own back, however thick that is. Gives how much it does.
static float rest_torso(const BodyFit *fit, const BodyPose *source, BodyPose *pose) {
    float wanted = t_pose_clearance(fit->source, &fit->source->torso, source);
    float now = t_pose_clearance(fit->target, &fit->target->torso, pose);
    float upright =
        quat_rotate(source->turns[t_pose_node(fit->source, BONE_HIPS)], vec3_of(0, 1, 0)).y;
    float lying =
        nearness(wanted, TORSO_NEAR_FLOOR * fit->source->leg) * nearness(upright - 0.4f, 0.5f);
    float rise = (maxf(wanted, 0) * fit->scale - now) * lying;
    float sunk = -now * nearness(upright - 0.4f, 0.5f);
    move_hips(fit, pose, vec3_of(0, now < 0 ? maxf(rise, sunk) : rise, 0));
    return lying;
}

// A large head would be in the floor, so the neck bends.
static void lift_head(const BodyFit *fit, BodyPose *pose) {
    const TPose *t_pose = fit->target;
    uint32_t head = t_pose_node(t_pose, BONE_HEAD);
    float depth = -t_pose_clearance(t_pose, &t_pose->head, pose), size = 0;
    if (depth <= 0) return;
    for (uint32_t i = 0; i < t_pose->head.count; i++)
        size = maxf(size, t_pose->head.items[i].offset.y);
    Vec3 crown = quat_rotate(pose->turns[head], vec3_of(0, 1, 0));
    Vec3 axis = vec3_cross(crown, vec3_of(0, 1, 0));
    float angle = minf(degrees(atan2f(depth, 0.5f * size)), MOST_HEAD_LIFT) * vec3_length(axis);
    pose->turns[head] = quat_after(quat_about(vec3_normalized(axis), angle), pose->turns[head]);
}

void body_fit_pose(const BodyFit *fit, const BodyPose *source, BodyPose *target) {
    copy_turns(fit, source, target);
    place_pelvis(fit, source, target);
    Vec3 goals[SIDE_COUNT];
    float sink = 0;
    for (BodySide side = 0; has_feet(fit) && side < SIDE_COUNT; side++) {
        for (int pass = 0; pass < LEVELLING_PASSES; pass++) level_foot(fit, source, target, side);
        goals[side] = ankle_goal(fit, source, target, side);
        sink = maxf(sink, shortfall(fit, source, target, side, goals[side]));
    }
    move_hips(fit, target, vec3_of(0, -sink, 0));
    float lying = rest_torso(fit, source, target);
    for (BodySide side = 0; has_feet(fit) && side < SIDE_COUNT; side++) {
        Vec3 loose = target->positions[t_pose_node(fit->target, bone_on(side, BONE_LEFT_FOOT))];
        loose.y = maxf(loose.y, ankle_on_floor(fit->target, side, target));
        bend_limb(fit, target, bone_on(side, BONE_LEFT_UPPER_LEG),
                  vec3_lerp(goals[side], loose, lying));
    }
    for (BodySide side = 0; side < SIDE_COUNT; side++) lift_hand(fit, target, side);
    lift_head(fit, target);
    place_nodes(fit, target);
}
