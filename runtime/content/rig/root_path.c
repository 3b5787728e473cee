#include "content/rig/root_path.h"

#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"

enum { DEEPEST = 16, SAMPLES = 24, CHANNEL_KINDS = 3 };
// These are shares of the skeleton's height.
#define ON_THE_GROUND 0.15f // a root bone rests no higher
#define NO_TRAVEL 0.005f
#define SWAY 0.1f // hips that come back to where they began, from no further, move in place
// These are degrees.
#define NO_TURN 1.0f
#define TIPPED 60.0f // what leans this far from how it began has no heading to speak of
#define NEARLY_A_SPIN 45.0f

// The nodes from the first down to the hips, with the channels that a clip has for them.
typedef struct {
    int count;
    uint32_t nodes[DEEPEST];
    const Channel *channels[DEEPEST][CHANNEL_KINDS];
} Chain;

// What one node does in the course of a clip.
typedef struct {
    Vec3 start, travel;
    Quat start_rotation;
    float turn;
    float furthest, widest_turn; // from how it began
    bool tips, ends_tipped;
    bool only_twists; // its turn is a change of stance, which the head has no part in
} NodeMotion;

// The child that carries most of the model, if one does.
static uint32_t main_child(const Model *model, uint32_t parent) {
    const ModelNode *nodes = model->nodes.items;
    uint32_t largest = NO_NODE, size = 0, joints = 0;
    for (uint32_t child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        if (nodes[child].end - child <= size) continue;
        largest = child;
        size = nodes[child].end - child;
    }
    for (uint32_t i = 0; size && i < model->joints.count; i++)
        joints += node_is_within(model, model->joints.items[i].node, largest);
    bool most =
        model->joints.count ? 2 * joints > model->joints.count : 2 * size > model->nodes.count;
    return most ? largest : NO_NODE;
}

// A humanoid's hips, or else the last node that carries most of the model.
static uint32_t find_trunk(const Model *model) {
    if (humanoid_has(&model->humanoid, BONE_HIPS))
        return humanoid_node(&model->humanoid, BONE_HIPS);
    uint32_t trunk = 0;
    for (int depth = 1; depth < DEEPEST; depth++) {
        uint32_t child = main_child(model, trunk);
        if (child == NO_NODE) break;
        trunk = child;
    }
    return trunk;
}

// It stops short of a node that is too deep.
static void gather_chain(Chain *chain, const Model *model, const Clip *clip, uint32_t last) {
    int depth = 0;
    for (uint32_t node = last; node; node = model->nodes.items[node].parent) depth++;
    for (; depth >= DEEPEST; depth--) last = model->nodes.items[last].parent;
    *chain = (Chain){.count = depth + 1};
    for (uint32_t node = last; depth > 0; node = model->nodes.items[node].parent)
        chain->nodes[depth--] = node;
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const Channel *channel = &clip->channels.items[i];
        for (int k = 0; channel->node <= last && k < chain->count; k++) {
            if (chain->nodes[k] == channel->node) chain->channels[k][channel->kind] = channel;
        }
    }
}

static Vec3 sample_vec3(const Channel *channel, float seconds, Vec3 rest) {
    if (!channel) return rest;
    Quat value = channel_sample(channel, seconds);
    return vec3_of(value.x, value.y, value.z);
}

static void pose_chain(const Chain *chain, const Model *model, float seconds, Affine *pose) {
    for (int k = 0; k < chain->count; k++) {
        const Channel *const *channels = chain->channels[k];
        Transform own = model->nodes.items[chain->nodes[k]].rest;
        own.translation = sample_vec3(channels[CHANNEL_TRANSLATION], seconds, own.translation);
        own.scale = sample_vec3(channels[CHANNEL_SCALE], seconds, own.scale);
        if (channels[CHANNEL_ROTATION])
            own.rotation = channel_sample(channels[CHANNEL_ROTATION], seconds);
        Affine local = affine_from(own);
        pose[k] = k ? affine_after(&pose[k - 1], &local) : local;
    }
}

static Quat turned_since(Quat start, const Affine *now) {
    return quat_after(affine_decompose(now).rotation, quat_inverse(start));
}

// The part of a rotation that is about the vertical.
static float twist_of(Quat q) {
    return angle_wrap(2 * degrees(atan2f(q.y, q.w)));
}

static void note_sample(NodeMotion *motion, const Affine *now) {
    Quat q = turned_since(motion->start_rotation, now);
    motion->travel = vec3_flat(vec3_sub(now->origin, motion->start));
    motion->furthest = maxf(motion->furthest, vec3_length(motion->travel));
    motion->turn += angle_wrap(twist_of(q) - motion->turn);
    motion->widest_turn = maxf(motion->widest_turn, fabsf(motion->turn));
    motion->ends_tipped = sqrtf(q.y * q.y + q.w * q.w) < cosf(radians(TIPPED / 2));
    motion->tips |= motion->ends_tipped;
}

static void measure_chain(const Chain *chain, const Model *model, float length,
                          NodeMotion *motions) {
    Affine pose[DEEPEST];
    pose_chain(chain, model, 0, pose);
    for (int k = 0; k < chain->count; k++) {
        motions[k] = (NodeMotion){.start = pose[k].origin,
                                  .start_rotation = affine_decompose(&pose[k]).rotation};
    }
    for (int i = 1; i <= SAMPLES; i++) {
        pose_chain(chain, model, length * ((float)i / SAMPLES), pose);
        for (int k = 0; k < chain->count; k++) note_sample(&motions[k], &pose[k]);
    }
}

static bool head_turns_too(const Model *model, const Clip *clip, float turn) {
    Chain chain;
    Affine first[DEEPEST], last[DEEPEST];
    gather_chain(&chain, model, clip, humanoid_node(&model->humanoid, BONE_HEAD));
    pose_chain(&chain, model, 0, first);
    pose_chain(&chain, model, clip->seconds, last);
    Quat start = affine_decompose(&first[chain.count - 1]).rotation;
    float own = twist_of(turned_since(start, &last[chain.count - 1]));
    return fabsf(angle_wrap(own - turn)) < fabsf(turn) / 2;
}

// One that falls over has not turned. A whole spin of the hips stays in the pose.
static float turn_of(const NodeMotion *motion, bool is_root) {
    if (motion->ends_tipped || motion->only_twists) return 0;
    float turn = motion->tips ? angle_wrap(motion->turn) : motion->turn;
    if (!is_root) turn -= 360 * truncf((turn + copysignf(NEARLY_A_SPIN, turn)) / 360);
    return fabsf(turn) < NO_TURN ? 0 : turn;
}

static bool goes_anywhere(const NodeMotion *motion, bool is_root, float height) {
    return vec3_length(motion->travel) > NO_TRAVEL * height || motion->furthest > SWAY * height ||
           turn_of(motion, is_root) != 0;
}

static RootPlace place_of(const RootPath *path, Vec3 carrier, float yaw) {
    Vec3 start = quat_rotate(quat_from_yaw(yaw), path->start);
    return (RootPlace){vec3_flat(vec3_sub(carrier, start)), yaw};
}

static RootPath follow(const NodeMotion *motion, uint32_t carrier, uint32_t top, bool is_root) {
    RootPath path = {.moves = true,
                     .turning = motion->tips ? TURNING_EVENLY
                                : is_root    ? TURNING_ROOT
                                             : TURNING_HIPS,
                     .carrier = carrier,
                     .top = top,
                     .start = motion->start,
                     .start_rotation = motion->start_rotation};
    path.end = place_of(&path, vec3_add(motion->start, motion->travel), turn_of(motion, is_root));
    return path;
}

RootPath root_path_find(const Model *model, const Clip *clip) {
    if (!model->nodes.count || clip->seconds <= 0) return (RootPath){0};
    Chain chain;
    NodeMotion motions[DEEPEST];
    gather_chain(&chain, model, clip, find_trunk(model));
    measure_chain(&chain, model, clip->seconds, motions);
    HeightRange heights = skeleton_heights(model);
    float height = maxf(heights.high - heights.low, 0.01f);
    uint32_t hips = humanoid_node(&model->humanoid, BONE_HIPS);
    int top = 0, root = -1, last = chain.count - 1;
    if (hips != NO_NODE && humanoid_has(&model->humanoid, BONE_HEAD))
        motions[last].only_twists = !head_turns_too(model, clip, motions[last].turn);
    while (top < last && motions[top].furthest < 1e-4f * height && motions[top].widest_turn < 0.1f)
        top++;
    for (int k = top; k <= last && chain.nodes[k] != hips; k++) {
        if (model->nodes.items[chain.nodes[k]].position.y > heights.low + ON_THE_GROUND * height)
            break;
        root = k;
    }
    bool by_root = root >= 0 && goes_anywhere(&motions[root], true, height);
    // With no humanoid's hips to go by, the first node off the ground that moves stands for them.
    int carrier = by_root ? root : root < 0 ? top : root + 1;
    if (carrier > last || (!by_root && hips != NO_NODE)) carrier = last;
    if (!by_root && !goes_anywhere(&motions[carrier], false, height)) return (RootPath){0};
    return follow(&motions[carrier], chain.nodes[carrier], chain.nodes[top], by_root);
}

RootPlace root_path_at(const RootPath *path, const Model *model, const Clip *clip, float seconds) {
    if (!path->moves || seconds <= 0) return (RootPlace){0};
    if (seconds >= clip->seconds) return path->end;
    Chain chain;
    Affine pose[DEEPEST];
    gather_chain(&chain, model, clip, path->carrier);
    pose_chain(&chain, model, seconds, pose);
    const Affine *carrier = &pose[chain.count - 1];
    float whole = path->end.yaw, yaw = whole * seconds / clip->seconds;
    if (path->turning != TURNING_EVENLY)
        yaw += angle_wrap(twist_of(turned_since(path->start_rotation, carrier)) - yaw);
    if (path->turning == TURNING_HIPS) yaw = clampf(yaw, minf(whole, 0), maxf(whole, 0));
    return place_of(path, carrier->origin, yaw);
}

static void take_back(const Model *model, Transform *nodes, uint32_t node, RootPlace place) {
    Affine outer = AFFINE_IDENTITY, inverse;
    for (uint32_t above = node; above;) {
        above = model->nodes.items[above].parent;
        Affine local = affine_from(nodes[above]);
        outer = affine_after(&local, &outer);
    }
    if (!affine_invert(&outer, &inverse)) return;
    Vec3 gone = vec3_sub(affine_point(&outer, nodes[node].translation), place.position);
    nodes[node].translation = affine_point(&inverse, quat_rotate(quat_from_yaw(-place.yaw), gone));
    Quat back =
        quat_about(vec3_normalized(inverse.y), affine_volume(&outer) < 0 ? place.yaw : -place.yaw);
    nodes[node].rotation = quat_after(back, nodes[node].rotation);
}

static bool varies(const Channel *channel) {
    const ClipKey *keys = channel->keys.items;
    for (uint32_t i = 1; i < channel->keys.count; i++) {
        if (keys[i].value.x != keys[0].value.x || keys[i].value.y != keys[0].value.y ||
            keys[i].value.z != keys[0].value.z)
            return true;
    }
    return false;
}

// A rig that was made for IK has its feet beside its hips in the tree, and they travel too.
static bool travels_beside(const Model *model, const Channel *channel, uint32_t top) {
    return channel->kind == CHANNEL_TRANSLATION && !node_is_within(model, top, channel->node) &&
           !node_is_within(model, channel->node, top) &&
           node_is_within(model, top, model->nodes.items[channel->node].parent) && varies(channel);
}

void root_path_remove(const RootPath *path, const Model *model, const Clip *clip, float seconds,
                      Transform *nodes) {
    if (!path->moves) return;
    RootPlace place = root_path_at(path, model, clip, seconds);
    take_back(model, nodes, path->top, place);
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const Channel *channel = &clip->channels.items[i];
        if (travels_beside(model, channel, path->top))
            take_back(model, nodes, channel->node, place);
    }
}

RootPlace root_move_between(RootPlace from, RootPlace to) {
    return (RootPlace){quat_rotate(quat_from_yaw(-from.yaw), vec3_sub(to.position, from.position)),
                       to.yaw - from.yaw};
}

RootPlace root_move_then(RootPlace first, RootPlace second) {
    return (RootPlace){
        vec3_add(first.position, quat_rotate(quat_from_yaw(first.yaw), second.position)),
        first.yaw + second.yaw};
}
