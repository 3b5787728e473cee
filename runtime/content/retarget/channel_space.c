#include "content/retarget/channel_space.h"

#include "math/rotations.h"

static Quat changed(Quat value, ChannelKind kind, Transform change) {
    if (kind == CHANNEL_ROTATION) return quat_after(change.rotation, value);
    Vec3 v = vec3_scale(vec3_of(value.x, value.y, value.z), change.scale.x);
    if (kind == CHANNEL_TRANSLATION)
        v = vec3_add(quat_rotate(change.rotation, v), change.translation);
    return (Quat){v.x, v.y, v.z, 0};
}

Channel channel_changed(const Channel *channel, Transform change) {
    ChannelKind kind = channel->kind;
    Channel copy = {.node = channel->node, .kind = kind, .curve = channel->curve};
    array_resize(NULL, &copy.keys, channel->keys.count);
    for (uint32_t i = 0; i < copy.keys.count; i++) {
        ClipKey key = channel->keys.items[i];
        copy.keys.items[i] = (ClipKey){key.seconds, changed(key.value, kind, change)};
    }
    change.translation = (Vec3){0};
    for (uint32_t i = 0; i < channel->slopes.count; i++) {
        Slopes slopes = channel->slopes.items[i];
        array_push(
            NULL, &copy.slopes,
            (Slopes){changed(slopes.before, kind, change), changed(slopes.after, kind, change)});
    }
    return copy;
}
