// Convex shapes fitted to a model's vertices: one for each bone of each mesh. A vertex belongs to
// the bone that moves it most.
#pragma once

#include "content/model/model.h"

// A shape is a box with its edges and corners cut off: a 26-DOP in the box's own space.
enum { SHAPE_SLABS = 13 };
// The first three are the box's axes.
extern const Vec3 SLAB_NORMALS[SHAPE_SLABS];

typedef struct {
    uint32_t node; // it moves with this; in a model with no joints, this is 0 and never moves
    uint32_t mesh; // the node that holds its mesh
    // The box, in the node's space. Its Y runs along the bone, if that gives a smaller box.
    Vec3 center, half;
    Quat rotation;
    // Along each normal, in the space where the box runs from -1 to 1.
    float low[SHAPE_SLABS], high[SHAPE_SLABS];
} BoneShape;

typedef struct {
    ARRAY(BoneShape) all; // in order of node, and then of mesh
    // A sphere in the model's space that holds them all, in any of its clips and with bent limbs.
    Vec3 center;
    float radius;
    Bounds rest;         // round them when no clip plays
    ARRAY(Bounds) clips; // and throughout each clip
} BoneShapes;

// From the cube between -1 and 1 to the model's space. `pose` has each node in the model's space,
// and is NULL for a model with no joints.
Affine bone_shape_box(const BoneShape *shape, const Affine *pose);

// Each model's shapes, fitted when they are first wanted. A zeroed cache is empty.
typedef ARRAY(struct FittedModel) BoneShapeCache;

// The result lasts until the next call.
const BoneShapes *bone_shapes_of(BoneShapeCache *cache, const Model *model);
void bone_shape_cache_free(BoneShapeCache *cache);
