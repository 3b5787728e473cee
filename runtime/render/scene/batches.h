// What a scene knows about each model: how far it reaches, its levels of detail, and the copies of
// it that are to be drawn. Nothing here needs OpenGL.
#pragma once

#include "render/frame/quality.h"
#include "render/light/irradiance.h"
#include "sim/state/state.h"

// One for each shadow cascade that has actors comes after the first two.
enum { PASS_HELD, PASS_EYE, PASS_SHADOW, PASS_COUNT = PASS_SHADOW + MOST_CASCADES - 1 };
// 0 is the model itself, and each one after is twice as coarse.
enum { DETAILS = 5 };
enum { RECENT_MODELS = 256 };

// One copy of a model, as placing.glsl reads it. Colours are linear.
typedef struct {
    Vec3 position;
    float joints; // 1 more than where its joints start in the scene's, or 0 if it is as it was read
    Quat rotation;
    Vec3 scale, tint;
    Vec3 flash;
    float flash_amount;
    LampLight lamps;
    float weights;   // 1 more than where its morph weights start in the scene's, or 0
    uint32_t hiding; // 1 more than where its hidden nodes are in the scene's, or 0
} Instance;

typedef ARRAY(Instance) InstanceArray;

typedef struct {
    const Model *model;
    Model *own; // the same, if it is a level of detail
    uint32_t revision;
    float radius; // about its origin, in any pose
    bool blends;  // it has a material that does
    bool morphs;  // a clip drives its morph targets
    float size;   // its longest side, at rest
    Affine *rest; // its joints when no clip plays
    // Their batches, or 0 for those not yet made. In the second row each mesh is kept apart.
    uint32_t lods[2][DETAILS];
    InstanceArray copies[PASS_COUNT];
} Batch;

typedef ARRAY(Affine) JointArray;

// A zeroed list is empty. A batch keeps its number, but moves when another is added.
typedef struct {
    ARRAY(Batch) all;
    struct {
        const Model *model;
        uint32_t number;
    } recent[RECENT_MODELS]; // by a hash of the address
    uint32_t reloads;        // counts the times that a model was found changed
    Poser poser;
} Batches;

uint32_t batches_find(Batches *batches, const Model *model);
// The batch that draws that one's model in less detail. Only if it is `by_mesh` can some
// of its meshes be left out.
uint32_t batches_at_detail(Batches *batches, uint32_t number, int detail, bool by_mesh);
// Takes out every copy, and measures again any model that has been reloaded.
void batches_begin(Batches *batches);
void batches_free(Batches *batches);

// Appends the model's joints, for its nodes in that pose.
void joints_add(JointArray *joints, const Model *model, const Affine *pose);
