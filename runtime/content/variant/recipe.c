#include "content/variant/recipe.h"

#include "base/hash.h"
#include "base/heap.h"
#include "content/import/import.h"
#include "content/model/skeleton.h"
#include "content/retarget/channel_space.h"
#include "content/rig/guess.h"
#include "content/variant/one_node.h"
#include "content/variant/stretch.h"
#include "content/variant/variant.h"
#include "math/rotations.h"

#include <stdlib.h>

static const char *copy_text(const char *text) {
    return text ? heap_string(text) : NULL;
}

Recipe *recipe_copy(const Recipe *recipe) {
    Recipe *copy = heap_copy(recipe, sizeof *recipe);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++)
        copy->bones[bone] = copy_text(recipe->bones[bone]);
    for (int i = 0; i < recipe->clip_file_count; i++)
        copy->clip_files[i].path = copy_text(recipe->clip_files[i].path);
    copy->texture = copy_text(recipe->texture);
    copy->node = copy_text(recipe->node);
    return copy;
}

void recipe_free(Recipe *recipe) {
    if (!recipe) return;
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) free((void *)recipe->bones[bone]);
    for (int i = 0; i < recipe->clip_file_count; i++) free((void *)recipe->clip_files[i].path);
    free((void *)recipe->texture);
    free((void *)recipe->node);
    free(recipe);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash_u64(hash, 0);
}

uint64_t recipe_hash(const Recipe *recipe) {
    uint64_t hash = hash_text(hash_value(HASH_START, recipe->yaw), recipe->texture);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) hash = hash_text(hash, recipe->bones[bone]);
    for (int i = 0; i < recipe->clip_file_count; i++)
        hash = hash_text(hash, recipe->clip_files[i].path);
    if (recipe->node) hash = hash_text(hash, recipe->node);
    return vec3_is_zero(recipe->size) ? hash : hash_value(hash, recipe->size);
}

// A node that is given a part gives up the one that it was guessed to have.
static void choose_bones(Model *model, const Recipe *recipe) {
    Humanoid chosen = {0};
    bool any = false;
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        const char *name = recipe->bones[bone];
        uint32_t node = name ? node_named(model, name) : NO_NODE;
        if (node != NO_NODE) humanoid_set(&chosen, bone, node);
        any |= node != NO_NODE;
    }
    if (!any) return;
    Humanoid both = chosen;
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        bool is_free = !humanoid_has(&chosen, bone);
        for (HumanBone other = 0; other < BONE_COUNT; other++)
            is_free &= chosen.nodes[other] != model->humanoid.nodes[bone];
        if (is_free) both.nodes[bone] = model->humanoid.nodes[bone];
    }
    model->humanoid = humanoid_guess(model, &both);
}

static bool is_bare(const Model *model, const ModelPart *part, const Image *stand_in) {
    int image = part->material.image;
    if (image >= 0) return image_equal(&model->images.items[image], stand_in);
    const uint32_t *indices = model->indices.items + part->first;
    const Vertex *vertices = model->vertices.items;
    for (uint32_t i = 0; i < part->count; i++) {
        if (vertices[indices[i]].u != vertices[indices[0]].u ||
            vertices[indices[i]].v != vertices[indices[0]].v)
            return true;
    }
    return false;
}

static int add_image(Model *model, const char *path) {
    Model holder = {0};
    Error error;
    Import import = {.model = &holder, .path = path, .error = &error};
    import_image_file(&import, path, name_leaf(path));
    variant_keep(model, holder.images.items[0].pixels);
    variant_own(model, &model->images, 1);
    array_push(NULL, &model->images, holder.images.items[0]);
    array_free(NULL, &holder.images);
    return (int)model->images.count - 1;
}

// The image takes the place of a part's colour, which its vertices hold.
static void give_texture(Model *model, const char *path) {
    Image stand_in = image_checkerboard();
    int image = -1;
    variant_own(model, &model->parts, 0);
    for (ModelPart *part = model->parts.items; part < model->parts.items + model->parts.count;
         part++) {
        if (!is_bare(model, part, &stand_in)) continue;
        if (image < 0) variant_own(model, &model->vertices, 0);
        if (image < 0) image = add_image(model, path);
        part->material.image = image;
        for (uint32_t i = part->first; i < part->first + part->count; i++)
            model->vertices.items[model->indices.items[i]].color = vec3_of(1, 1, 1);
    }
    free(stand_in.pixels);
    if (image < 0)
        variant_complain(model, "it has its own textures, or no texture coordinates for one");
}

static void turn_vertices(Model *model, Quat turn) {
    variant_own(model, &model->vertices, 0);
    variant_own(model, &model->deltas, 0);
    variant_own(model, &model->tangents, 0);
    for (uint32_t i = 0; i < model->vertices.count; i++) {
        Vertex *vertex = &model->vertices.items[i];
        vertex->position = quat_rotate(turn, vertex->position);
        vertex->normal = quat_rotate(turn, vertex->normal);
    }
    for (uint32_t i = 0; i < model->deltas.count; i++) {
        MorphDelta *delta = &model->deltas.items[i];
        delta->position = quat_rotate(turn, delta->position);
        delta->normal = quat_rotate(turn, delta->normal);
    }
    for (uint32_t i = 0; i < model->tangents.count; i++)
        model->tangents.items[i].direction = quat_rotate(turn, model->tangents.items[i].direction);
}

static void turn_clip(Model *model, Clip *clip, Quat turn) {
    bool owned = false;
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        if (clip->channels.items[i].node != 0) continue;
        if (!owned) variant_own(model, &clip->channels, 0);
        owned = true;
        Channel *channel = &clip->channels.items[i];
        *channel = channel_changed(channel, (Transform){{0}, turn, {1, 1, 1}});
        variant_keep(model, channel->keys.items);
        variant_keep(model, channel->slopes.items);
    }
}

// Everything hangs from the first node. Only a model with no joints has vertices that do not.
static void turn_model(Model *model, float yaw) {
    Quat turn = quat_from_yaw(yaw);
    variant_own(model, &model->nodes, 0);
    variant_own(model, &model->clips, 0);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        ModelNode *node = &model->nodes.items[i];
        node->position = quat_rotate(turn, node->position);
        node->yaw = angle_wrap(node->yaw + yaw);
        if (i > 0) continue;
        node->rest.translation = quat_rotate(turn, node->rest.translation);
        node->rest.rotation = quat_after(turn, node->rest.rotation);
    }
    for (uint32_t i = 0; i < model->clips.count; i++)
        turn_clip(model, &model->clips.items[i], turn);
    if (!model->joints.count) turn_vertices(model, turn);
}

void recipe_make(const Recipe *recipe, Model *model) {
    variant_begin(model, recipe->base);
    if (recipe->node) keep_one_node(model, recipe->node);
    choose_bones(model, recipe);
    if (recipe->clip_file_count) borrow_clips(model, recipe->clip_files, recipe->clip_file_count);
    if (recipe->texture) give_texture(model, recipe->texture);
    float yaw = recipe->yaw;
    if (!vec3_is_zero(recipe->size)) yaw = stretch_model(model, recipe->size, yaw);
    if (yaw != 0) turn_model(model, yaw);
}
