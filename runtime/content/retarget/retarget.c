#include "content/retarget/retarget.h"

#include "base/heap.h"
#include "content/model/skeleton.h"
#include "math/median.h"
#include "math/rotations.h"
#include "math/transforms.h"

#include <assert.h>
#include <stdlib.h>

enum { LEAST_RATE = 30, MOST_RATE = 120 };

// Room to pose one body.
typedef struct {
    const TPose *t_pose;
    Transform *locals;
    Affine *placed;
    BodyPose pose;
} PoseBuffer;

static PoseBuffer buffer_make(const TPose *t_pose) {
    uint32_t count = t_pose->model->nodes.count;
    return (PoseBuffer){t_pose,
                        heap_alloc(count, sizeof(Transform)),
                        heap_alloc(count, sizeof(Affine)),
                        {heap_alloc(count, sizeof(Quat)), heap_alloc(count, sizeof(Vec3))}};
}

static void buffer_free(PoseBuffer *buffer) {
    free(buffer->locals);
    free(buffer->placed);
    free(buffer->pose.turns);
    free(buffer->pose.positions);
}

static void buffer_sample(PoseBuffer *buffer, const Clip *clip, float seconds) {
    const TPose *t_pose = buffer->t_pose;
    const Model *model = t_pose->model;
    Quat back = quat_inverse(t_pose->facing);
    skeleton_sample(model, clip, seconds, buffer->locals, buffer->placed);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        Quat now = quat_after(back, affine_decompose(&buffer->placed[i]).rotation);
        buffer->pose.turns[i] =
            quat_after(now, quat_inverse(affine_decompose(&t_pose->nodes[i]).rotation));
        buffer->pose.positions[i] = quat_rotate(back, buffer->placed[i].origin);
    }
}

// Where a file's nodes do not rest on the floor, its clips say where that is.
static void buffer_raise(PoseBuffer *buffer, float rise) {
    for (uint32_t i = 0; i < buffer->t_pose->model->nodes.count; i++)
        buffer->pose.positions[i].y += i == buffer->t_pose->root ? 0 : rise;
}

static float rise_to_floor(PoseBuffer *buffer, const Clip *clip) {
    const TPose *t_pose = buffer->t_pose;
    float lowest = INFINITY;
    for (int i = 0; t_pose->floor != 0 && i <= GAIT_SAMPLES; i++) {
        buffer_sample(buffer, clip, clip->seconds * (float)i / GAIT_SAMPLES);
        for (BodySide side = 0; side < SIDE_COUNT; side++)
            lowest = minf(lowest, t_pose_clearance(t_pose, &t_pose->soles[side], &buffer->pose));
    }
    return isfinite(lowest) ? -lowest : 0;
}

// The inverse of `buffer_sample`. A node keeps its scale, and one in a flattened parent its rest.
static void buffer_find_locals(PoseBuffer *buffer) {
    const TPose *t_pose = buffer->t_pose;
    for (uint32_t i = 0; i < t_pose->model->nodes.count; i++) {
        const ModelNode *node = &t_pose->model->nodes.items[i];
        buffer->placed[i] =
            affine_turned(&t_pose->nodes[i], quat_after(t_pose->facing, buffer->pose.turns[i]),
                          quat_rotate(t_pose->facing, buffer->pose.positions[i]));
        Affine undo = AFFINE_IDENTITY;
        Vec3 scale = node->rest.scale;
        buffer->locals[i] = node->rest;
        if (i && !affine_invert(&buffer->placed[node->parent], &undo)) continue;
        Affine local = affine_after(&undo, &buffer->placed[i]);
        Affine unmirrored = {vec3_scale(local.x, copysignf(1, scale.x)),
                             vec3_scale(local.y, copysignf(1, scale.y)),
                             vec3_scale(local.z, copysignf(1, scale.z)), local.origin};
        if (!affine_within(&local, 1e12f) || affine_volume(&local) == 0) continue;
        buffer->locals[i].rotation = affine_decompose(&unmirrored).rotation;
        buffer->locals[i].translation = local.origin;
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
    const TPose *t_pose = fit->target;
    const ModelNode *node = &t_pose->model->nodes.items[channel.node];
    float unit = channel.node ? vec3_length(t_pose->nodes[node->parent].x) : 1;
    float tolerance = 1e-5f * t_pose->leg / unit;
    assert(channel.keys.items);
    Quat first = channel.keys.items[0].value;
    bool still = true;
    for (uint32_t i = 1; i < channel.keys.count; i++)
        still &= is_same(first, channel.keys.items[i].value, channel.kind, tolerance);
    if (still) {
        array_free(NULL, &channel.keys);
        bool follows = channel.kind == CHANNEL_ROTATION && channel.node != t_pose->root &&
                       fit->following[channel.node].to != NO_NODE;
        if (!follows &&
            is_same(first, value_of(&node->rest, channel.kind), channel.kind, tolerance))
            return;
        array_push(NULL, &channel.keys, (ClipKey){0, first});
    }
    array_push(NULL, &clip->channels, channel);
}

Clip retarget_clip(const BodyFit *fit, const Clip *clip) {
    PoseBuffer source = buffer_make(fit->source), target = buffer_make(fit->target);
    uint32_t frames = retarget_frames(clip), count = 2 * fit->target->model->nodes.count;
    Channel *channels = heap_alloc(count, sizeof *channels);
    for (uint32_t i = 0; i < count; i++)
        channels[i] =
            (Channel){.node = i / 2, .kind = i % 2 ? CHANNEL_ROTATION : CHANNEL_TRANSLATION};
    float rise = rise_to_floor(&source, clip);
    for (uint32_t frame = 0; frame < frames; frame++) {
        float seconds = frame ? clip->seconds * ((float)frame / (float)(frames - 1)) : 0;
        buffer_sample(&source, clip, seconds);
        buffer_raise(&source, rise);
        body_fit_pose(fit, &source.pose, &target.pose);
        buffer_find_locals(&target);
        for (Channel *channel = channels; channel < channels + count; channel++) {
            array_push(NULL, &channel->keys,
                       (ClipKey){seconds, value_of(&target.locals[channel->node], channel->kind)});
        }
    }
    Clip made = {.seconds = clip->seconds};
    for (uint32_t i = 0; i < count; i++) keep_channel(fit, &made, channels[i]);
    free(channels);
    buffer_free(&target);
    buffer_free(&source);
    return made;
}

// It is the middle speed of a foot that is down, apart from any travel of the whole clip.
float gait_speed(const TPose *t_pose, const Clip *clip) {
    if (clip->seconds <= 0 || !t_pose->soles[0].count || !t_pose->soles[1].count) return 0;
    PoseBuffer buffer = buffer_make(t_pose);
    Vec3 feet[GAIT_SAMPLES + 1][SIDE_COUNT], travel = {0};
    float lowest = INFINITY, speeds[SIDE_COUNT * GAIT_SAMPLES];
    for (int i = 0; i <= GAIT_SAMPLES; i++) {
        buffer_sample(&buffer, clip, clip->seconds * (float)i / GAIT_SAMPLES);
        Vec3 pelvis = t_pose_between(t_pose, buffer.pose.positions, BONE_LEFT_UPPER_LEG);
        travel = vec3_add_scaled(travel, pelvis, (float)((i == GAIT_SAMPLES) - (i == 0)));
        for (BodySide side = 0; side < SIDE_COUNT; side++) {
            feet[i][side] =
                buffer.pose.positions[t_pose_node(t_pose, bone_on(side, BONE_LEFT_FOOT))];
            feet[i][side].y = t_pose_clearance(t_pose, &t_pose->soles[side], &buffer.pose);
            lowest = minf(lowest, feet[i][side].y);
        }
    }
    buffer_free(&buffer);
    size_t count = 0;
    for (int i = 0; i < SIDE_COUNT * GAIT_SAMPLES; i++) {
        Vec3 from = feet[i / 2][i % 2], to = feet[i / 2 + 1][i % 2];
        if (!(maxf(from.y, to.y) < maxf(lowest, 0) + 0.03f * t_pose->leg)) continue;
        Vec3 step = vec3_add_scaled(vec3_sub(to, from), travel, -1.0f / GAIT_SAMPLES);
        speeds[count++] = vec3_length(vec3_flat(step)) * GAIT_SAMPLES / clip->seconds;
    }
    float speed = count ? median(speeds, count) : 0;
    return speed > 0.25f * t_pose->leg ? speed : 0;
}
