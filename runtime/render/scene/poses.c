#include "render/scene/poses.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/animation/animation.h"
#include "sim/animation/sockets.h"

#include <stdlib.h>

enum { SLOTS = 1 << 14, POSES_A_SECOND = 30, MOST_IN_A_CLIP = 90 };

typedef struct SharedPose {
    uint64_t key; // 0 in a free slot
    uint32_t first;
} SharedPose;

void poses_begin(Poses *poses, const Batches *batches, uint32_t most_kept) {
    if (poses->reloads != batches->reloads || poses->shared_joints > most_kept ||
        poses->shared_poses >= SLOTS / 2) {
        free(poses->table);
        *poses = (Poses){.joints = poses->joints, .reloads = batches->reloads};
    }
    poses->joints.count = poses->shared_joints;
}

void poses_free(Poses *poses) {
    array_free(NULL, &poses->joints);
    free(poses->table);
}

uint32_t poses_own(Poses *poses, Batches *batches, const Actor *actor, float ago) {
    const Animator *animator = actor->animator;
    int attachments = animator ? animator->attachment_count : 0;
    uint32_t first = poses->joints.count, numbers[MOST_ATTACHMENTS];
    if (!actor->traits.model->joints.count && !attachments) return first;
    // Meeting a new model takes the poser.
    for (int i = 0; i < attachments; i++)
        numbers[i] = batches_find(batches, animator->attachments[i].model);
    const Affine *pose = animation_pose(&batches->poser, actor, ago);
    joints_add(&poses->joints, actor->traits.model, pose);
    for (int i = 0; i < attachments; i++) {
        const Batch *batch = &batches->all.items[numbers[i]];
        Affine socket = attachment_transform(animator, i, pose);
        if (!batch->rest) array_push(NULL, &poses->joints, socket);
        for (uint32_t k = 0; batch->rest && k < batch->model->joints.count; k++)
            array_push(NULL, &poses->joints, affine_after(&socket, &batch->rest[k]));
    }
    return first;
}

static uint32_t add_at(Poses *poses, Batches *batches, const Actor *actor, Playing playing) {
    Animator animator = actor->animator ? *actor->animator : (Animator){0};
    animator.layers[0] = (Layer){.now = playing, .end = actor->traits.model->nodes.count};
    animator.layers[1] = (Layer){0};
    animator.gaze_ticks = animator.reach_count = 0;
    uint32_t first = poses_own(
        poses, batches, &(Actor){.animator = &animator, .traits.model = actor->traits.model}, 0);
    poses->shared_joints = poses->joints.count;
    return first;
}

uint32_t poses_shared(Poses *poses, Batches *batches, const Actor *actor, float ago) {
    const Animator *animator = actor->animator;
    Playing playing = animator ? animator->layers[0].now : (Playing){0};
    int step = 0;
    if (playing.clip && playing.clip->seconds > 0) {
        float length = playing.clip->seconds, seconds = (float)playing.seconds;
        if (!playing_finished(&playing)) seconds -= ago * playing.speed;
        float steps = (float)(int)minf(length * POSES_A_SECOND + 1, MOST_IN_A_CLIP);
        step = (int)(clampf(seconds / length, 0, 1) * steps + 0.5f);
        playing.seconds = length * (float)step / steps;
    }
    const void *source = playing.clip ? (const void *)playing.clip : actor->traits.model;
    uint64_t key = hash_u64((uintptr_t)source << 7, 2 * (uint64_t)step + playing.root_motion);
    for (int i = 0; animator && i < animator->attachment_count; i++) {
        const Attachment *attachment = &animator->attachments[i];
        key = hash_u64(hash_u64(key, (uintptr_t)attachment->model), attachment->node);
        if (attachment->placement) key = hash_value(key, *attachment_placement(animator, i));
    }
    if (!poses->table) poses->table = heap_alloc(SLOTS, sizeof *poses->table);
    uint64_t slot = (key >> 1) % SLOTS;
    key |= 1;
    while (poses->table[slot].key && poses->table[slot].key != key) slot = (slot + 1) % SLOTS;
    if (poses->table[slot].key) return poses->table[slot].first;
    uint32_t first = add_at(poses, batches, actor, playing);
    if (poses->shared_poses++ < SLOTS * 3 / 4) poses->table[slot] = (SharedPose){key, first};
    return first;
}
