#include "content/retarget/twin.h"

#include "base/heap.h"
#include "content/model/transforms.h"
#include "content/retarget/channel_space.h"
#include "content/retarget/neutral_pose.h"
#include "content/retarget/stance.h"
#include "content/rig/node_tree.h"
#include "math/rotations.h"

#include <stdlib.h>
#include <string.h>

#define SAME_LENGTH 0.02f // a share of the longest bone
#define SAME_TURN 0.9999f

static uint32_t namesake(const Model *model, const ModelNode *node) {
    uint32_t bare = NO_NODE;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (strcmp(model->nodes.items[i].name, node->name) == 0) return i;
        if (bare == NO_NODE &&
            strcmp(node_bare_name(&model->nodes.items[i]), node_bare_name(node)) == 0)
            bare = i;
    }
    return bare;
}

static bool hangs_alike(const Twin *twin, uint32_t i) {
    uint32_t node = twin->nodes[i].node;
    return i && node && node != NO_NODE &&
           twin->nodes[twin->source->nodes.items[i].parent].node ==
               twin->target->nodes.items[node].parent;
}

// What holds the bones, such as "Armature", may have any name.
static void match_names(Twin *twin) {
    const Model *source = twin->source, *target = twin->target;
    bool *taken = heap_alloc(target->nodes.count, sizeof *taken);
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        uint32_t node = namesake(target, &source->nodes.items[i]);
        twin->nodes[i].node = node == NO_NODE || taken[node] ? NO_NODE : node;
        if (node != NO_NODE) taken[node] = true;
    }
    for (uint32_t i = source->nodes.count; i-- > 1;) {
        uint32_t node = twin->nodes[i].node;
        TwinNode *above = &twin->nodes[source->nodes.items[i].parent];
        if (!node || node == NO_NODE || above->node != NO_NODE) continue;
        uint32_t parent = target->nodes.items[node].parent;
        if (!taken[parent]) above->node = parent;
        taken[parent] = true;
    }
    free(taken);
}

static float size_of(const Affine *m) {
    return cbrtf(fabsf(affine_volume(m)));
}

// In its parent's axes, and the model's units.
static Vec3 offset_of(const Model *model, const Affine *rest, uint32_t i) {
    const ModelNode *node = &model->nodes.items[i];
    return vec3_scale(node->rest.translation, size_of(&rest[node->parent]));
}

static int by_size(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static float near_one(float ratio) {
    return fabsf(ratio - 1) < 1e-3f || !(ratio > 1e-9f && ratio < 1e9f) ? 1 : ratio;
}

static void find_scale(Twin *twin) {
    float *ratios = heap_alloc(twin->source->nodes.count, sizeof *ratios);
    size_t count = 0;
    for (uint32_t i = 0; i < twin->source->nodes.count; i++) {
        if (!hangs_alike(twin, i)) continue;
        float ratio = vec3_length(offset_of(twin->target, twin->target_rest, twin->nodes[i].node)) /
                      vec3_length(offset_of(twin->source, twin->source_rest, i));
        if (ratio > 0 && isfinite(ratio)) ratios[count++] = ratio;
    }
    qsort(ratios, count, sizeof *ratios, by_size);
    twin->scale = count ? near_one(ratios[count / 2]) : 1;
    free(ratios);
    for (uint32_t i = 0; i < twin->source->nodes.count; i++) {
        TwinNode *node = &twin->nodes[i];
        if (node->node == NO_NODE) continue;
        node->unit = near_one(size_of(&twin->target_rest[node->node]) /
                              (size_of(&twin->source_rest[i]) * twin->scale));
    }
}

static float misfit(const Twin *twin, uint32_t i) {
    return vec3_distance(offset_of(twin->target, twin->target_rest, twin->nodes[i].node),
                         vec3_scale(offset_of(twin->source, twin->source_rest, i), twin->scale));
}

// Packs revise these from one file to the next.
static bool is_detail(HumanBone bone) {
    HumanBone left = bone_on_left(bone);
    return left == BONE_JAW || left == BONE_LEFT_EYE || left >= BONE_LEFT_THUMB;
}

// Their rests may differ as poses do: in turns, and in where the hips and loose parts are. Two
// that lie alike and are turned differently have different axes.
static bool is_one_humanoid(const Twin *twin) {
    const Model *source = twin->source, *target = twin->target;
    uint32_t knee = humanoid_node(&target->humanoid, BONE_LEFT_LOWER_LEG);
    uint32_t hip = humanoid_node(&target->humanoid, BONE_LEFT_UPPER_LEG);
    float tolerance =
        SAME_LENGTH * vec3_distance(twin->target_rest[knee].origin, twin->target_rest[hip].origin);
    bool lie_alike = true, turned_alike = true;
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        uint32_t i = humanoid_node(&source->humanoid, bone);
        uint32_t node = i == NO_NODE ? NO_NODE : twin->nodes[i].node;
        if (i == NO_NODE || is_detail(bone) ||
            (node == NO_NODE && !humanoid_has(&target->humanoid, bone)))
            continue;
        if (node == NO_NODE) return false;
        uint32_t above = humanoid_node(&source->humanoid,
                                       bone ? humanoid_parent(&source->humanoid, bone) : bone);
        bool is_fixed = bone != BONE_HIPS && node_is_within(source, i, above);
        if (is_fixed && (!hangs_alike(twin, i) || misfit(twin, i) > tolerance)) return false;
        lie_alike &= vec3_distance(vec3_scale(twin->source_rest[i].origin, twin->scale),
                                   twin->target_rest[node].origin) <= tolerance;
        turned_alike &= quat_likeness(affine_decompose(&twin->source_rest[i]).rotation,
                                      affine_decompose(&twin->target_rest[node]).rotation) > 0.97f;
    }
    return turned_alike || !lie_alike;
}

static bool are_humanoids(const Twin *twin) {
    return humanoid_is_whole(&twin->source->humanoid) && humanoid_is_whole(&twin->target->humanoid);
}

static void compare(Twin *twin) {
    const Model *source = twin->source;
    bool *moved = heap_alloc(source->nodes.count, sizeof *moved);
    for (uint32_t c = 0; c < source->clips.count; c++) {
        const Clip *clip = &source->clips.items[c];
        for (uint32_t i = 0; i < clip->channels.count; i++)
            moved[clip->channels.items[i].node] = true;
    }
    uint32_t movers = 0, shared = 0, bones = 0, alike = 0;
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        uint32_t parent = source->nodes.items[i].parent;
        movers += moved[i];
        shared += moved[i] && twin->nodes[i].node != NO_NODE &&
                  (!i || !moved[parent] || hangs_alike(twin, i));
        if (!hangs_alike(twin, i)) continue;
        bones++;
        alike +=
            misfit(twin, i) <= SAME_LENGTH * vec3_length(offset_of(twin->target, twin->target_rest,
                                                                   twin->nodes[i].node)) +
                                   1e-5f;
    }
    free(moved);
    bool is_humanoid =
        humanoid_is_whole(&source->humanoid) || humanoid_is_whole(&twin->target->humanoid);
    twin->related = 4 * shared >= (is_humanoid ? 3 : 2) * movers;
    twin->exact =
        are_humanoids(twin) ? is_one_humanoid(twin) : twin->related && 4 * alike >= 3 * bones;
}

Twin twin_make(const Model *source, const Model *target) {
    Twin twin = {.source = source,
                 .target = target,
                 .source_rest = skeleton_placed_at_rest(source),
                 .target_rest = skeleton_placed_at_rest(target),
                 .nodes = heap_alloc(source->nodes.count, sizeof(TwinNode))};
    match_names(&twin);
    find_scale(&twin);
    compare(&twin);
    return twin;
}

void twin_free(Twin *twin) {
    free(twin->source_rest);
    free(twin->target_rest);
    free(twin->nodes);
}

// From the space of its parent in the source to that in the target, for a node that the clip moves
// in a parent that it does not. One file may have there a turn that the other has in the node.
static Transform between_parents(const Twin *twin, uint32_t i) {
    uint32_t node = twin->nodes[i].node;
    const ModelNode *from = &twin->source->nodes.items[i], *to = &twin->target->nodes.items[node];
    Affine source = i ? twin->source_rest[from->parent] : AFFINE_IDENTITY, undo = AFFINE_IDENTITY;
    if (node && !affine_invert(&twin->target_rest[to->parent], &undo)) undo = AFFINE_IDENTITY;
    Quat turn = are_humanoids(twin) ? quat_after(humanoid_facing(twin->target),
                                                 quat_inverse(humanoid_facing(twin->source)))
                                    : QUAT_IDENTITY;
    Affine model = affine_from((Transform){{0}, turn, {twin->scale, twin->scale, twin->scale}});
    Affine placed = affine_after(&model, &source), both = affine_after(&undo, &placed);
    Transform change = affine_decompose(&both);
    float size = near_one(size_of(&both));
    change.scale = vec3_of(size, size, size);
    if (quat_likeness(from->rest.rotation, to->rest.rotation) > SAME_TURN &&
        vec3_distance(vec3_scale(from->rest.translation, size), to->rest.translation) <=
            SAME_LENGTH * vec3_length(to->rest.translation) + 1e-5f)
        return (Transform){{0}, QUAT_IDENTITY, change.scale};
    return change;
}

static Transform change_for(const Twin *twin, uint32_t i, bool parent_is_driven) {
    const ModelNode *from = &twin->source->nodes.items[i];
    float size = parent_is_driven ? 1 / twin->nodes[from->parent].unit : 1;
    Transform change = parent_is_driven ? (Transform){{0}, QUAT_IDENTITY, {size, size, size}}
                                        : between_parents(twin, i);
    if (twin->exact) return change;
    Affine moved = affine_from(change);
    change.translation = vec3_sub(twin->target->nodes.items[twin->nodes[i].node].rest.translation,
                                  affine_direction(&moved, from->rest.translation));
    return change;
}

static Quat part_of(const Transform *transform, ChannelKind kind) {
    Vec3 v = kind == CHANNEL_SCALE ? transform->scale : transform->translation;
    return kind == CHANNEL_ROTATION ? transform->rotation : (Quat){v.x, v.y, v.z, 0};
}

static bool differs(Quat a, Quat b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) + fabsf(a.w - b.w) > 1e-5f;
}

// What the clip leaves alone must still be as it is in the source, where the nodes may rest
// otherwise.
static void add_channel(const Twin *twin, Clip *made, uint32_t i, const Channel *given,
                        ChannelKind kind, Transform change) {
    ClipKey key = {0, part_of(&twin->source->nodes.items[i].rest, kind)};
    Channel still = {.kind = kind, .keys = {&key, 1, 1}};
    if (kind == CHANNEL_SCALE) change.scale = vec3_scale(change.scale, twin->nodes[i].unit);
    Channel channel = channel_changed(given ? given : &still, change);
    channel.node = twin->nodes[i].node;
    const Transform *rest = &twin->target->nodes.items[channel.node].rest;
    if (given || (twin->exact && differs(channel.keys.items[0].value, part_of(rest, kind)))) {
        array_push(NULL, &made->channels, channel);
    } else {
        array_free(NULL, &channel.keys);
    }
}

Clip twin_clip(const Twin *twin, const Clip *clip) {
    uint32_t count = twin->source->nodes.count;
    const Channel *(*given)[3] = heap_alloc(count, sizeof *given);
    bool *driven = heap_alloc(count, sizeof *driven);
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const Channel *channel = &clip->channels.items[i];
        given[channel->node][channel->kind] = channel;
        driven[channel->node] = true;
    }
    Clip made = {.seconds = clip->seconds};
    for (uint32_t i = 0; i < count; i++) {
        bool inside = hangs_alike(twin, i) && driven[twin->source->nodes.items[i].parent];
        bool is_part = false;
        for (HumanBone bone = 0; bone < BONE_COUNT; bone++)
            is_part |= humanoid_node(&twin->source->humanoid, bone) == i;
        driven[i] = twin->nodes[i].node != NO_NODE && (driven[i] || inside || is_part);
        if (!driven[i]) continue;
        Transform change = change_for(twin, i, inside);
        for (ChannelKind kind = 0; kind <= CHANNEL_SCALE; kind++)
            add_channel(twin, &made, i, given[i][kind], kind, change);
    }
    free(driven);
    free((void *)given);
    return made;
}
