#include "content/retarget/neutral_pose.h"

#include "base/heap.h"
#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"

#include <stdlib.h>
#include <string.h>

#define PLAIN_ENOUGH 0.5f
#define SQUARELY 12.0f // degrees
#define CLEARLY_PLAINER 0.7f

enum { MOST_POSES = 16 };

static Vec3 place_of(const Model *model, const Affine *placed, HumanBone bone) {
    uint32_t node = humanoid_node(&model->humanoid, bone);
    if (node == NO_NODE)
        node = humanoid_node(&model->humanoid, humanoid_parent(&model->humanoid, bone));
    return placed[node].origin;
}

static Vec3 bone_direction(const Model *model, const Affine *placed, HumanBone bone) {
    return vec3_normalized(
        vec3_sub(place_of(model, placed, bone + 1), place_of(model, placed, bone)));
}

// How unlike its two sides are, and how bent its limbs. A T-pose or an A-pose gives about 0.
static float distortion(const Model *model, const Transform *locals, Affine *placed) {
    skeleton_place(model, locals, placed);
    Vec3 across = vec3_normalized(vec3_sub(place_of(model, placed, BONE_LEFT_UPPER_LEG),
                                           place_of(model, placed, BONE_RIGHT_UPPER_LEG)));
    float sum = 0;
    for (int limb = 0; limb < 2; limb++) {
        HumanBone upper = limb ? BONE_LEFT_UPPER_ARM : BONE_LEFT_UPPER_LEG;
        Vec3 left[2];
        for (int i = 0; i < 2; i++) {
            left[i] = bone_direction(model, placed, upper + i);
            Vec3 mirrored = vec3_add_scaled(left[i], across, -2 * vec3_dot(left[i], across));
            sum += vec3_distance(mirrored,
                                 bone_direction(model, placed, bone_on(SIDE_RIGHT, upper + i)));
        }
        sum += vec3_distance(left[0], left[1]) / 2;
    }
    return sum;
}

// A part that moves no vertex has no place in the skin, and keeps its rest.
static void take_bind_pose(const Model *model, Transform *locals, Affine *placed) {
    const Joint **joints = heap_alloc(model->nodes.count, sizeof *joints);
    for (uint32_t i = model->joints.count; i-- > 0;)
        joints[model->joints.items[i].node] = &model->joints.items[i];
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        Affine outer = i ? placed[model->nodes.items[i].parent] : AFFINE_IDENTITY, bound, undo;
        if (joints[i] && node_carries_part(model, i) &&
            affine_invert(&joints[i]->to_node, &bound) && affine_invert(&outer, &undo)) {
            Affine local = affine_after(&undo, &bound);
            Transform own = affine_decompose(&local);
            if (vec3_distance(own.scale, locals[i].scale) < 0.1f * vec3_length(own.scale))
                locals[i] = (Transform){own.translation, own.rotation, locals[i].scale};
        }
        Affine local = affine_from(locals[i]);
        placed[i] = affine_after(&outer, &local);
    }
    free((void *)joints);
}

// One that rests in a fighting stance has its hips half turned, and still faces forwards.
Quat humanoid_facing(const Model *model) {
    const ModelNode *nodes = model->nodes.items;
    Vec3 left = vec3_sub(nodes[humanoid_node(&model->humanoid, BONE_LEFT_UPPER_LEG)].position,
                         nodes[humanoid_node(&model->humanoid, BONE_RIGHT_UPPER_LEG)].position);
    float yaw = angle_wrap(vec3_yaw(left) - 90);
    if (fabsf(fabsf(yaw) - 90) < SQUARELY) return quat_from_yaw(copysignf(90, yaw));
    return quat_from_yaw(fabsf(yaw) > 90 ? 180 : 0);
}

static float lowest_ankle(const Model *model, const Affine *placed) {
    return minf(place_of(model, placed, BONE_LEFT_FOOT).y,
                place_of(model, placed, BONE_RIGHT_FOOT).y);
}

// A plain pose whose hips are as they rest is tilted with them, and off the floor. This turns it
// upright, and puts its ankles as low as they rest.
static void stand_up(const Model *model, Transform *locals, Affine *placed) {
    uint32_t hips = humanoid_node(&model->humanoid, BONE_HIPS);
    Affine *rest = skeleton_placed_at_rest(model), undo = AFFINE_IDENTITY;
    float floor = lowest_ankle(model, rest);
    skeleton_place(model, locals, placed);
    Transform at_rest = affine_decompose(&rest[hips]), now = affine_decompose(&placed[hips]);
    free(rest);
    if (quat_likeness(at_rest.rotation, now.rotation) < 0.99999f ||
        vec3_distance(at_rest.translation, now.translation) > 1e-3f * fabsf(now.translation.y) ||
        !node_is_within(model, humanoid_node(&model->humanoid, BONE_LEFT_UPPER_LEG), hips) ||
        (hips && !affine_invert(&placed[model->nodes.items[hips].parent], &undo)))
        return;
    Vec3 left = place_of(model, placed, BONE_LEFT_FOOT),
         right = place_of(model, placed, BONE_RIGHT_FOOT);
    Vec3 feet = vec3_lerp(left, right, 0.5f);
    Quat turn = quat_between(vec3_sub(place_of(model, placed, BONE_HEAD), feet), vec3_of(0, 1, 0));
    float facing = vec3_yaw(quat_rotate(humanoid_facing(model), vec3_of(1, 0, 0)));
    turn = quat_after(quat_from_yaw(facing - vec3_yaw(quat_rotate(turn, vec3_sub(left, right)))),
                      turn);
    Vec3 origin = vec3_raised(quat_rotate(turn, vec3_sub(now.translation, feet)), floor);
    Affine upright = affine_turned(&placed[hips], turn, origin),
           local = affine_after(&undo, &upright);
    locals[hips].rotation = affine_decompose(&local).rotation;
    locals[hips].translation = local.origin;
}

static void take_rest_of(const Model *model, const Model *other, Transform *locals) {
    for (HumanBone bone = BONE_HIPS + 1; other && bone < BONE_COUNT; bone++) {
        uint32_t own = humanoid_node(&model->humanoid, bone),
                 its = humanoid_node(&other->humanoid, bone);
        if (own != NO_NODE && its != NO_NODE &&
            strcmp(node_bare_name(&model->nodes.items[own]),
                   node_bare_name(&other->nodes.items[its])) == 0)
            locals[own].rotation = other->nodes.items[its].rest.rotation;
    }
}

static bool is_named_as_pose(const Clip *clip) {
    return strstr(clip->name, "pose") || strstr(clip->name, "Pose") || strstr(clip->name, "POSE");
}

// The poses that are tried, and the plainest so far.
typedef struct {
    const Model *model;
    Transform *tried, *best;
    Affine *placed;
    float distortion;
} Search;

static void consider(Search *search) {
    const Model *model = search->model;
    float score = distortion(model, search->tried, search->placed);
    if (search->distortion > PLAIN_ENOUGH && score < search->distortion * CLEARLY_PLAINER) {
        search->distortion = score;
        stand_up(model, search->tried, search->placed);
        memcpy(search->best, search->tried, model->nodes.count * sizeof *search->best);
    }
    skeleton_rest(model, search->tried);
}

bool neutral_pose_find(const Model *model, const Model *other, Transform *locals) {
    Search search = {model, heap_alloc(model->nodes.count, sizeof(Transform)), locals,
                     heap_alloc(model->nodes.count, sizeof(Affine)), 0};
    skeleton_rest(model, locals);
    skeleton_rest(model, search.tried);
    search.distortion = distortion(model, locals, search.placed);
    take_bind_pose(model, search.tried, search.placed);
    consider(&search);
    for (uint32_t i = 0, poses = 0; i < model->clips.count && poses < MOST_POSES; i++) {
        if (!is_named_as_pose(&model->clips.items[i])) continue;
        poses++;
        clip_sample(&model->clips.items[i], 0, 0, model->nodes.count, search.tried);
        consider(&search);
    }
    take_rest_of(model, other, search.tried);
    consider(&search);
    free(search.placed);
    free(search.tried);
    return search.distortion <= PLAIN_ENOUGH;
}
