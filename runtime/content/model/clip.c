#include "content/model/clip.h"

#include "math/rotations.h"
#include "math/transforms.h"

#include <stdlib.h>

void clip_free(Clip *clip) {
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        array_free(NULL, &clip->channels.items[i].keys);
        array_free(NULL, &clip->channels.items[i].slopes);
    }
    array_free(NULL, &clip->channels);
    for (uint32_t i = 0; i < clip->morphs.count; i++) {
        array_free(NULL, &clip->morphs.items[i].channel.keys);
        array_free(NULL, &clip->morphs.items[i].channel.slopes);
    }
    array_free(NULL, &clip->morphs);
    free(clip->name);
}

static inline Quat add_scaled(Quat sum, Quat q, float by) {
    return (Quat){sum.x + q.x * by, sum.y + q.y * by, sum.z + q.z * by, sum.w + q.w * by};
}

// At an even speed, as glTF asks: keys may be a large turn apart.
static Quat turn_between(Quat a, Quat b, float t) {
    float cosine = quat_likeness(a, b);
    if (cosine < 0.999f) {
        float angle = acosf(cosine);
        t = sinf(t * angle) / (sinf(t * angle) + sinf((1 - t) * angle));
    }
    return quat_blend(a, b, t);
}

// Hermite's, from key `at` to the next.
static Quat spline(const Channel *channel, uint32_t at, float t) {
    const ClipKey *keys = channel->keys.items + at;
    float span = keys[1].seconds - keys[0].seconds, s = 1 - t;
    Quat value = add_scaled((Quat){0}, keys[0].value, s * s * (1 + 2 * t));
    value = add_scaled(value, channel->slopes.items[at].after, span * t * s * s);
    value = add_scaled(value, keys[1].value, t * t * (1 + 2 * s));
    value = add_scaled(value, channel->slopes.items[at + 1].before, -span * t * t * s);
    if (channel->kind == CHANNEL_ROTATION) quat_normalize(&value);
    return value;
}

// `hint` is the key before that time in the last channel. A clip's channels often share their
// times.
static inline Quat sample_near(const Channel *channel, float seconds, uint32_t *hint) {
    const ClipKey *keys = channel->keys.items;
    uint32_t low = 0, high = channel->keys.count - 1;
    if (seconds >= keys[high].seconds) return keys[high].value;
    if (seconds < keys[low].seconds || low == high) return keys[low].value;
    if (*hint < high && keys[*hint].seconds <= seconds && seconds < keys[*hint + 1].seconds) {
        low = *hint;
        high = low + 1;
    }
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(keys[middle].seconds <= seconds ? &low : &high) = middle;
    }
    if (channel->keys.count > 2) *hint = low;
    Quat a = keys[low].value, b = keys[high].value;
    if (channel->curve == CURVE_STEP) return a;
    float t = (seconds - keys[low].seconds) / (keys[high].seconds - keys[low].seconds);
    if (channel->curve == CURVE_SPLINE) return spline(channel, low, t);
    if (channel->kind == CHANNEL_ROTATION) return turn_between(a, b, t);
    return add_scaled(a, add_scaled(b, a, -1), t);
}

Quat channel_sample(const Channel *channel, float seconds) {
    return sample_near(channel, seconds, &(uint32_t){0});
}

void clip_sample(const Clip *clip, float seconds, uint32_t first, uint32_t end, Transform *nodes) {
    uint32_t hint = 0;
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const Channel *channel = &clip->channels.items[i];
        if (channel->node < first || channel->node >= end) continue;
        Transform *node = &nodes[channel->node];
        Quat value = sample_near(channel, seconds, &hint);
        switch (channel->kind) {
        case CHANNEL_TRANSLATION: node->translation = vec3_of(value.x, value.y, value.z); break;
        case CHANNEL_ROTATION: node->rotation = value; break;
        case CHANNEL_SCALE: node->scale = vec3_of(value.x, value.y, value.z); break;
        }
    }
}

Transform transform_blend(Transform a, Transform b, float t) {
    return (Transform){vec3_lerp(a.translation, b.translation, t),
                       quat_blend(a.rotation, b.rotation, t), vec3_lerp(a.scale, b.scale, t)};
}
