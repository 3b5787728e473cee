#include "content/variant/borrowed_names.h"

#include "content/model/skeleton.h"
#include "content/retarget/t_pose.h"
#include "content/rig/bone_label.h"
#include "content/variant/variant.h"
#include "math/rotations.h"
#include "math/transforms.h"

enum { MOST_SOCKETS = 16 };

typedef struct {
    char *name;
    HumanBone holder;
    Transform rest;
} NewSocket;

typedef struct {
    TPose source, target;
    NewSocket sockets[MOST_SOCKETS];
    int count;
} Borrowing;

static float height_of(const TPose *t_pose) {
    return t_pose->nodes[t_pose_node(t_pose, BONE_HEAD)].origin.y - t_pose->floor;
}

// It lies as far from the middle of the hand as in the source, for the size of the body.
static void plan_socket(Borrowing *work, uint32_t node, HumanBone holder, BodySide side) {
    const TPose *from = &work->source, *to = &work->target;
    char *name = from->model->nodes.items[node].name;
    float size = height_of(to) / height_of(from);
    Affine undo;
    if (work->count == MOST_SOCKETS || model_find_node(to->model, name) ||
        !(size > 1e-6f && size < 1e6f) ||
        !affine_invert(&to->nodes[t_pose_node(to, holder)], &undo))
        return;
    Vec3 origin = vec3_add_scaled(to->grips[side], from->grips[side], -size);
    Affine across = affine_from((Transform){origin, QUAT_IDENTITY, {size, size, size}});
    Affine placed = affine_after(&across, &from->nodes[node]), local = affine_after(&undo, &placed);
    work->sockets[work->count++] = (NewSocket){name, holder, affine_decompose(&local)};
}

static bool is_socket(const Model *model, uint32_t node) {
    for (uint32_t i = 0; i < model->joints.count; i++) {
        if (model->joints.items[i].node == node) return false;
    }
    return !node_carries_part(model, node) && !bone_label(&model->nodes.items[node]).control;
}

static void plan_sockets(Borrowing *work, BodySide side) {
    const Model *source = work->source.model;
    HumanBone hand = bone_on(side, BONE_LEFT_HAND);
    if (!humanoid_has(&source->humanoid, hand) || t_pose_node(&work->target, hand) == NO_NODE)
        return;
    plan_socket(work, t_pose_node(&work->source, hand), hand, side);
    for (HumanBone holder = hand - 1; holder <= hand; holder++) {
        uint32_t parent = t_pose_node(&work->source, holder), end = source->nodes.items[parent].end;
        for (uint32_t i = parent + 1; i < end; i = source->nodes.items[i].end) {
            if (is_socket(source, i)) plan_socket(work, i, holder, side);
        }
    }
}

static void own_node_numbers(Model *model, uint32_t more) {
    variant_own(model, &model->nodes, more);
    variant_own(model, &model->joints, 0);
    variant_own(model, &model->meshes, 0);
    variant_own(model, &model->morphs, 0);
    variant_own(model, &model->clips, 0);
    for (uint32_t i = 0; i < model->clips.count; i++) {
        variant_own(model, &model->clips.items[i].channels, 0);
        variant_own(model, &model->clips.items[i].morphs, 0);
    }
}

static void shift(uint32_t *node, uint32_t from) {
    *node += *node >= from;
}

static void renumber(Model *model, uint32_t from) {
    for (uint32_t i = 0; i < model->joints.count; i++) shift(&model->joints.items[i].node, from);
    for (uint32_t i = 0; i < model->meshes.count; i++) shift(&model->meshes.items[i].node, from);
    for (uint32_t i = 0; i < model->morphs.count; i++) shift(&model->morphs.items[i].node, from);
    for (uint32_t i = 0; i < model->aliases.count; i++) shift(&model->aliases.items[i].node, from);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++)
        shift(&model->humanoid.nodes[bone], from + 1);
    for (Clip *clip = model->clips.items; clip < model->clips.items + model->clips.count; clip++) {
        for (uint32_t i = 0; i < clip->channels.count; i++)
            shift(&clip->channels.items[i].node, from);
        for (uint32_t i = 0; i < clip->morphs.count; i++)
            shift(&clip->morphs.items[i].channel.node, from);
    }
}

// It becomes the first child of its holder.
static void insert_socket(Model *model, const NewSocket *socket) {
    uint32_t parent = humanoid_node(&model->humanoid, socket->holder), index = parent + 1;
    ModelNode *nodes = model->nodes.items;
    renumber(model, index);
    for (uint32_t i = model->nodes.count++; i-- > 0;) {
        shift(&nodes[i].parent, index);
        shift(&nodes[i].end, index);
        nodes[i + (i >= index)] = nodes[i];
    }
    nodes[index] = (ModelNode){.name = socket->name,
                               .empty = true,
                               .extras.kind = EXTRA_TABLE,
                               .parent = parent,
                               .end = index + 1,
                               .rest = socket->rest};
    Affine placed = node_at_rest(model, index);
    nodes[index].position = placed.origin;
    nodes[index].yaw = vec3_yaw(placed.z);
}

// A part of the spine that it lacks is the one below.
static void add_aliases(Model *model, const Model *source) {
    variant_own(model, &model->aliases, BONE_COUNT);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        bool has = humanoid_has(&model->humanoid, bone);
        if (!humanoid_has(&source->humanoid, bone) || (!has && bone > BONE_HEAD)) continue;
        const char *name = source->nodes.items[humanoid_node(&source->humanoid, bone)].name;
        HumanBone same = has ? bone : humanoid_parent(&model->humanoid, bone);
        if (!model_find_node(model, name))
            array_push(NULL, &model->aliases,
                       (NodeAlias){name, humanoid_node(&model->humanoid, same)});
    }
}

void borrow_names(Model *model, const Model *source) {
    Borrowing work = {0};
    bool ok = t_pose_find(&work.source, source, model) && t_pose_find(&work.target, model, NULL);
    for (BodySide side = 0; ok && side < SIDE_COUNT; side++) plan_sockets(&work, side);
    t_pose_free(&work.source);
    t_pose_free(&work.target);
    if (work.count) own_node_numbers(model, (uint32_t)work.count);
    for (int i = 0; i < work.count; i++) insert_socket(model, &work.sockets[i]);
    add_aliases(model, source);
}
