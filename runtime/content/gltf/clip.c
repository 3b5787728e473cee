// A glTF file's animations.
#include "content/gltf/gltf.h"

#include "base/heap.h"
#include "content/gltf/morph.h"

#include <stdio.h>
#include <string.h>

enum { MOST_KEYS = 10000000 };
#define LARGEST_KEY 1e6f

static bool read_value(const Accessor *values, uint32_t item, ChannelKind kind, Quat *value) {
    Vec3 v = values->width == 1 ? vec3_of(accessor_number(values, item, 0), 0, 0)
                                : accessor_vec3(values, item);
    *value = (Quat){v.x, v.y, v.z, kind == CHANNEL_ROTATION ? accessor_number(values, item, 3) : 0};
    return vec3_within(v, LARGEST_KEY) && fabsf(value->w) <= LARGEST_KEY;
}

// A spline has three values for each time: the slope before, the value, and the slope after.
static bool add_key(Channel *channel, const Accessor *times, const Accessor *values, uint32_t i) {
    bool spline = channel->curve == CURVE_SPLINE;
    ClipKey key = {.seconds = accessor_number(times, i, 0)};
    bool ok = fabsf(key.seconds) < LARGEST_KEY &&
              read_value(values, spline ? 3 * i + 1 : i, channel->kind, &key.value) &&
              (channel->kind != CHANNEL_ROTATION || quat_normalize(&key.value));
    array_push(NULL, &channel->keys, key);
    if (!ok || !spline) return ok;
    Slopes slopes = {0};
    ok = read_value(values, 3 * i, channel->kind, &slopes.before) &&
         read_value(values, 3 * i + 2, channel->kind, &slopes.after);
    array_push(NULL, &channel->slopes, slopes);
    return ok;
}

// `morph` is the target whose weight the channel drives, or GLTF_NONE.
static bool add_keys(Gltf *gltf, Clip *clip, Channel channel, uint32_t morph, const Accessor *times,
                     const Accessor *values) {
    if (times->count > MOST_KEYS - gltf->keys)
        return import_fail(gltf->import, 0, "its clips have more than %d keys", MOST_KEYS);
    gltf->keys += times->count;
    bool ok = values->count >= times->count * (channel.curve == CURVE_SPLINE ? 3 : 1);
    for (uint32_t i = 0; ok && i < times->count; i++) {
        ok = add_key(&channel, times, values, i);
        if (ok) clip->seconds = maxf(clip->seconds, channel.keys.items[i].seconds);
    }
    if (channel.keys.count && morph == GLTF_NONE) array_push(NULL, &clip->channels, channel);
    if (channel.keys.count && morph != GLTF_NONE)
        array_push(NULL, &clip->morphs, (MorphChannel){morph, channel});
    return ok || import_fail(gltf->import, 0,
                             "it is damaged: its clip \"%s\" has a key that is missing, is not a "
                             "number, or is out of range",
                             clip->name);
}

// Each value is a weight for each of the node's targets in turn.
static bool add_weights(Gltf *gltf, Clip *clip, Channel channel, const Accessor *times,
                        const json_t *output) {
    uint32_t first, count = morphs_of_node(gltf->import->model, channel.node, &first);
    channel.kind = CHANNEL_TRANSLATION;
    Accessor all = {0};
    bool ok = import_spend(gltf->import, 100 * (uint64_t)count) &&
              (!count || gltf_accessor(gltf, output, 1, &all));
    for (uint32_t i = 0; ok && i < count; i++) {
        Accessor own = {.data = all.data && all.count >= count ? all.data + i * all.stride : NULL,
                        .stride = all.stride * count,
                        .count = all.count / count,
                        .type = all.type,
                        .width = 1,
                        .normalized = all.normalized};
        ok = add_keys(gltf, clip, channel, first + i, times, &own);
    }
    accessor_free(&all);
    return ok;
}

static bool kind_of(const char *path, ChannelKind *kind) {
    static const char *const PATHS[] = {[CHANNEL_TRANSLATION] = "translation",
                                        [CHANNEL_ROTATION] = "rotation",
                                        [CHANNEL_SCALE] = "scale"};
    for (*kind = 0; *kind < COUNT_OF(PATHS); ++*kind) {
        if (strcmp(path, PATHS[*kind]) == 0) return true;
    }
    return false;
}

static Curve curve_of(const char *interpolation) {
    if (strcmp(interpolation, "STEP") == 0) return CURVE_STEP;
    return strcmp(interpolation, "CUBICSPLINE") == 0 ? CURVE_SPLINE : CURVE_LINEAR;
}

// Sets `unplayed` if the channel drives something other than a node's transform or weights.
static bool add_channel(Gltf *gltf, Clip *clip, const json_t *source, const json_t *samplers,
                        bool *unplayed) {
    const json_t *target = json_object_get(source, "target"),
                 *node = json_object_get(target, "node");
    const json_t *sampler =
        json_array_get(samplers, gltf_whole(json_object_get(source, "sampler"), GLTF_NONE));
    if (node && !gltf_item(gltf, "nodes", node)) return false;
    Channel channel = {.node = node ? gltf->node_of[gltf_whole(node, 0)] : GLTF_NONE,
                       .curve = curve_of(gltf_text(sampler, "interpolation", ""))};
    bool known = kind_of(gltf_text(target, "path", ""), &channel.kind);
    bool weighs = strcmp(gltf_text(target, "path", ""), "weights") == 0;
    *unplayed |= !known && !weighs;
    Accessor times = {0}, values = {0};
    bool ok = gltf_accessor(gltf, json_object_get(sampler, "input"), 1, &times);
    if (ok && known && channel.node != GLTF_NONE) {
        ok = gltf_accessor(gltf, json_object_get(sampler, "output"),
                           channel.kind == CHANNEL_ROTATION ? 4 : 3, &values) &&
             add_keys(gltf, clip, channel, GLTF_NONE, &times, &values);
    } else if (ok && times.count) {
        clip->seconds =
            clampf(accessor_number(&times, times.count - 1, 0), clip->seconds, LARGEST_KEY);
    }
    if (ok && weighs && channel.node != GLTF_NONE)
        ok = add_weights(gltf, clip, channel, &times, json_object_get(sampler, "output"));
    accessor_free(&times);
    accessor_free(&values);
    return ok;
}

// A clip with no name goes by its number, from 1.
bool gltf_add_clips(Gltf *gltf) {
    Model *model = gltf->import->model;
    bool ok = true, unplayed = false;
    for (size_t i = 0; ok && i < gltf_count(gltf, "animations"); i++) {
        const json_t *source = json_array_get(json_object_get(gltf->root, "animations"), i);
        const json_t *channels = json_object_get(source, "channels");
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        Clip clip = {.name = heap_string(gltf_text(source, "name", number))};
        for (size_t k = 0; ok && k < json_array_size(channels); k++) {
            ok = add_channel(gltf, &clip, json_array_get(channels, k),
                             json_object_get(source, "samplers"), &unplayed);
        }
        array_push(NULL, &model->clips, clip);
    }
    if (ok && unplayed)
        import_warn(gltf->import, 0,
                    "its clips animate materials, lights or cameras, which stay still");
    return ok;
}
