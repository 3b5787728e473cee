#include "content/retarget/retarget.h"

#include "base/heap.h"
#include "content/model/transforms.h"
#include "content/rig/node_tree.h"
#include "math/rotations.h"

#include <assert.h>
#include <stdlib.h>

enum { LEAST_RATE = 30, MOST_RATE = 120 };

// Room to pose one body.
typedef struct {
    const Stance *stance;
    Transform *locals;
    Affine *placed;
    BodyPose pose;
} Puppet;

static Puppet puppet_make(const Stance *stance) {
    uint32_t count = stance->model->nodes.count;
    return (Puppet){stance,
                    heap_alloc(count, sizeof(Transform)),
                    heap_alloc(count, sizeof(Affine)),
                    {heap_alloc(count, sizeof(Quat)), heap_alloc(count, sizeof(Vec3))}};
}

static void puppet_free(Puppet *puppet) {
    free(puppet->locals);
    free(puppet->placed);
    free(puppet->pose.turns);
    free(puppet->pose.positions);
}

static void puppet_play(Puppet *puppet, const Clip *clip, float seconds) {
    const Stance *stance = puppet->stance;
    const Model *model = stance->model;
    Quat back = quat_inverse(stance->facing);
    skeleton_rest(model, puppet->locals);
    clip_sample(clip, seconds, 0, model->nodes.count, puppet->locals);
    skeleton_place(model, puppet->locals, puppet->placed);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        Quat now = quat_after(back, affine_decompose(&puppet->placed[i]).rotation);
        puppet->pose.turns[i] =
            quat_after(now, quat_inverse(affine_decompose(&stance->t_pose[i]).rotation));
        puppet->pose.positions[i] = quat_rotate(back, puppet->placed[i].origin);
    }
}

// Where a file's nodes do not rest on the floor, its clips say where that is.
static void puppet_stand(Puppet *puppet, float rise) {
    for (uint32_t i = 0; i < puppet->stance->model->nodes.count; i++)
        puppet->pose.positions[i].y += i == puppet->stance->root ? 0 : rise;
}

static float rise_to_floor(Puppet *puppet, const Clip *clip) {
    const Stance *stance = puppet->stance;
    float lowest = INFINITY;
    for (int i = 0; stance->floor != 0 && i <= GAIT_SAMPLES; i++) {
        puppet_play(puppet, clip, clip->seconds * (float)i / GAIT_SAMPLES);
        for (BodySide side = 0; side < SIDE_COUNT; side++)
            lowest = minf(lowest, stance_clearance(stance, &stance->soles[side], &puppet->pose));
    }
    return isfinite(lowest) ? -lowest : 0;
}

// The inverse of `puppet_play`. A node keeps its scale, and one in a flattened parent its rest.
static void puppet_read_locals(Puppet *puppet) {
    const Stance *stance = puppet->stance;
    for (uint32_t i = 0; i < stance->model->nodes.count; i++) {
        const ModelNode *node = &stance->model->nodes.items[i];
        puppet->placed[i] =
            affine_turned(&stance->t_pose[i], quat_after(stance->facing, puppet->pose.turns[i]),
                          quat_rotate(stance->facing, puppet->pose.positions[i]));
        Affine undo = AFFINE_IDENTITY;
        Vec3 scale = node->rest.scale;
        puppet->locals[i] = node->rest;
        if (i && !affine_invert(&puppet->placed[node->parent], &undo)) continue;
        Affine local = affine_after(&undo, &puppet->placed[i]);
        Affine unmirrored = {vec3_scale(local.x, copysignf(1, scale.x)),
                             vec3_scale(local.y, copysignf(1, scale.y)),
                             vec3_scale(local.z, copysignf(1, scale.z)), local.origin};
        if (!affine_within(&local, 1e12f) || affine_volume(&local) == 0) continue;
        puppet->locals[i].rotation = affine_decompose(&unmirrored).rotation;
        puppet->locals[i].translation = local.origin;
    }
}

// On the source's own keys, if those are evenly spread and close enough together.
uint32_t retarget_frames(const Clip *clip) {
    float spans = 0;
    for (uint32_t i = 0; i < clip->channels.count; i++)
        spans = maxf(spans, (float)clip->channels.items[i].keys.count - 1);
    spans = maxf(spans, 1);
    spans *= ceilf(LEAST_RATE * clip->seconds / spans - 0.01f);
    return (uint32_t)clampf(spans, clip->seconds > 0 ? 1 : 0, ceilf(MOST_RATE * clip->seconds)) + 1;
}

static Quat value_of(const Transform *local, ChannelKind kind) {
    Vec3 v = local->translation;
    return kind == CHANNEL_ROTATION ? local->rotation : (Quat){v.x, v.y, v.z, 0};
}

static bool is_same(Quat a, Quat b, ChannelKind kind, float tolerance) {
    Quat turn = quat_after(a, quat_inverse(b));
    if (kind == CHANNEL_ROTATION) return vec3_length(vec3_of(turn.x, turn.y, turn.z)) < 2e-5f;
    return vec3_distance(vec3_of(a.x, a.y, a.z), vec3_of(b.x, b.y, b.z)) <= tolerance;
}

// A channel that stays still has one key, and none if it stays at rest and follows nothing.
static void keep_channel(const BodyFit *fit, Clip *clip, Channel channel) {
    const Stance *stance = fit->target;
    const ModelNode *node = &stance->model->nodes.items[channel.node];
    float unit = channel.node ? vec3_length(stance->t_pose[node->parent].x) : 1;
    float tolerance = 1e-5f * stance->leg / unit;
    assert(channel.keys.items);
    Quat first = channel.keys.items[0].value;
    bool still = true;
    for (uint32_t i = 1; i < channel.keys.count; i++)
        still &= is_same(first, channel.keys.items[i].value, channel.kind, tolerance);
    if (still) {
        array_free(NULL, &channel.keys);
        bool follows = channel.kind == CHANNEL_ROTATION && channel.node != stance->root &&
                       fit->following[channel.node].to != NO_NODE;
        if (!follows &&
            is_same(first, value_of(&node->rest, channel.kind), channel.kind, tolerance))
            return;
        array_push(NULL, &channel.keys, (ClipKey){0, first});
    }
    array_push(NULL, &clip->channels, channel);
}

Clip retarget_clip(const BodyFit *fit, const Clip *clip) {
    Puppet source = puppet_make(fit->source), target = puppet_make(fit->target);
    uint32_t frames = retarget_frames(clip), count = 2 * fit->target->model->nodes.count;
    Channel *channels = heap_alloc(count, sizeof *channels);
    for (uint32_t i = 0; i < count; i++)
        channels[i] =
            (Channel){.node = i / 2, .kind = i % 2 ? CHANNEL_ROTATION : CHANNEL_TRANSLATION};
    float rise = rise_to_floor(&source, clip);
    for (uint32_t frame = 0; frame < frames; frame++) {
        float seconds = frame ? clip->seconds * ((float)frame / (float)(frames - 1)) : 0;
        puppet_play(&source, clip, seconds);
        puppet_stand(&source, rise);
        body_fit_pose(fit, &source.pose, &target.pose);
        puppet_read_locals(&target);
        for (Channel *channel = channels; channel < channels + count; channel++) {
            array_push(NULL, &channel->keys,
                       (ClipKey){seconds, value_of(&target.locals[channel->node], channel->kind)});
        }
    }
    Clip made = {.seconds = clip->seconds};
    for (uint32_t i = 0; i < count; i++) keep_channel(fit, &made, channels[i]);
    free(channels);
    puppet_free(&target);
    puppet_free(&source);
    return made;
}

static int by_size(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

// It is the middle speed of a foot that is down, apart from any travel of the whole clip.
float gait_speed(const Stance *stance, const Clip *clip) {
    if (clip->seconds <= 0 || !stance->soles[0].count || !stance->soles[1].count) return 0;
    Puppet puppet = puppet_make(stance);
    Vec3 feet[GAIT_SAMPLES + 1][SIDE_COUNT], travel = {0};
    float lowest = INFINITY, speeds[SIDE_COUNT * GAIT_SAMPLES];
    for (int i = 0; i <= GAIT_SAMPLES; i++) {
        puppet_play(&puppet, clip, clip->seconds * (float)i / GAIT_SAMPLES);
        Vec3 pelvis = stance_between(stance, puppet.pose.positions, BONE_LEFT_UPPER_LEG);
        travel = vec3_add_scaled(travel, pelvis, (float)((i == GAIT_SAMPLES) - (i == 0)));
        for (BodySide side = 0; side < SIDE_COUNT; side++) {
            feet[i][side] =
                puppet.pose.positions[stance_node(stance, bone_on(side, BONE_LEFT_FOOT))];
            feet[i][side].y = stance_clearance(stance, &stance->soles[side], &puppet.pose);
            lowest = minf(lowest, feet[i][side].y);
        }
    }
    puppet_free(&puppet);
    size_t count = 0;
    for (int i = 0; i < SIDE_COUNT * GAIT_SAMPLES; i++) {
        Vec3 from = feet[i / 2][i % 2], to = feet[i / 2 + 1][i % 2];
        if (!(maxf(from.y, to.y) < maxf(lowest, 0) + 0.03f * stance->leg)) continue;
        Vec3 step = vec3_add_scaled(vec3_sub(to, from), travel, -1.0f / GAIT_SAMPLES);
        speeds[count++] = vec3_length(vec3_flat(step)) * GAIT_SAMPLES / clip->seconds;
    }
    qsort(speeds, count, sizeof *speeds, by_size);
    return count && speeds[count / 2] > 0.25f * stance->leg ? speeds[count / 2] : 0;
}
