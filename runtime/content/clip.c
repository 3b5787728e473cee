#include "content/clip.h"

#include <stdlib.h>

void clip_free(Clip *clip) {
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        array_free(NULL, &clip->channels.items[i].translations);
        array_free(NULL, &clip->channels.items[i].rotations);
        array_free(NULL, &clip->channels.items[i].scales);
    }
    array_free(NULL, &clip->channels);
    free(clip->name);
}

// The keys either side of a time, and how far it is from one to the other.
static float bracket(const KeyArray *keys, float seconds, Quat *before, Quat *after) {
    uint32_t low = 0, high = keys->count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(keys->items[middle].seconds <= seconds ? &low : &high) = middle;
    }
    *before = keys->items[low].value;
    *after = keys->items[high].value;
    float span = keys->items[high].seconds - keys->items[low].seconds;
    return span > 0 ? clampf((seconds - keys->items[low].seconds) / span, 0, 1) : 1;
}

static Vec3 sample_vector(const KeyArray *keys, float seconds) {
    Quat a, b;
    float t = bracket(keys, seconds, &a, &b);
    return vec3_lerp((Vec3){a.x, a.y, a.z}, (Vec3){b.x, b.y, b.z}, t);
}

// At an even speed, as glTF asks: keys may be a large turn apart.
static Quat sample_rotation(const KeyArray *keys, float seconds) {
    Quat a, b;
    float t = bracket(keys, seconds, &a, &b);
    float cosine = fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    if (cosine < 0.999f) {
        float angle = acosf(cosine);
        t = sinf(t * angle) / (sinf(t * angle) + sinf((1 - t) * angle));
    }
    return quat_blend(a, b, t);
}

void clip_sample(const Clip *clip, float seconds, uint32_t first, uint32_t end, Transform *nodes) {
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const Channel *channel = &clip->channels.items[i];
        if (channel->node < first || channel->node >= end) continue;
        Transform *node = &nodes[channel->node];
        if (channel->translations.count)
            node->translation = sample_vector(&channel->translations, seconds);
        if (channel->rotations.count)
            node->rotation = sample_rotation(&channel->rotations, seconds);
        if (channel->scales.count) node->scale = sample_vector(&channel->scales, seconds);
    }
}

Transform transform_blend(Transform a, Transform b, float t) {
    return (Transform){vec3_lerp(a.translation, b.translation, t),
                       quat_blend(a.rotation, b.rotation, t), vec3_lerp(a.scale, b.scale, t)};
}
