#include "content/retarget/neutral_pose.h"

#include "base/heap.h"
#include "content/model/transforms.h"
#include "content/rig/node_tree.h"

#include <stdlib.h>
#include <string.h>

#define PLAIN_ENOUGH 0.5f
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
static float posedness(const Model *model, const Transform *locals, Affine *placed) {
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

static bool is_named_as_pose(const Clip *clip) {
    return strstr(clip->name, "pose") || strstr(clip->name, "Pose") || strstr(clip->name, "POSE");
}

void neutral_pose_find(const Model *model, Transform *locals) {
    Transform *tried = heap_alloc(model->nodes.count, sizeof *tried);
    Affine *placed = heap_alloc(model->nodes.count, sizeof *placed);
    skeleton_rest(model, locals);
    float best = posedness(model, locals, placed);
    int poses = 0;
    for (uint32_t i = 0; best > PLAIN_ENOUGH && i <= model->clips.count && poses < MOST_POSES;
         i++) {
        if (i > 0 && !is_named_as_pose(&model->clips.items[i - 1])) continue;
        poses++;
        skeleton_rest(model, tried);
        if (i == 0) take_bind_pose(model, tried, placed);
        if (i > 0) clip_sample(&model->clips.items[i - 1], 0, 0, model->nodes.count, tried);
        float score = posedness(model, tried, placed);
        if (!(score < best * CLEARLY_PLAINER)) continue;
        best = score;
        memcpy(locals, tried, model->nodes.count * sizeof *locals);
    }
    free(placed);
    free(tried);
}
