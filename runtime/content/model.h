// Triangles with their colours and textures, and named points. A level's geometry is a model too.
#pragma once

#include "base/array.h"
#include "base/maths.h"
#include "content/clip.h"
#include "content/image.h"

// No vertex lies further than this from the origin on any axis; floats are too coarse beyond it.
#define MODEL_REACH 20000.0f

typedef struct {
    Vec3 position, normal;
    float u, v;
    Vec3 color; // linear
    uint16_t joints[4];
    float weights[4]; // they sum to 1, if the model has joints
} Vertex;

// A run of indices that share a texture.
typedef struct {
    uint32_t first, count;
    int image; // or -1
} ModelPart;

typedef enum {
    EXTRA_BOOLEAN,
    EXTRA_NUMBER,
    EXTRA_STRING,
    EXTRA_VECTOR,
    EXTRA_LIST,
    EXTRA_TABLE
} ExtraKind;

// A custom property on a node. A list of three numbers is a vector.
typedef struct ModelExtra {
    char *key;
    ExtraKind kind;
    double number; // 0 or 1 for a boolean
    char *string;
    Vec3 vector;
    ARRAY(struct ModelExtra) members;
} ModelExtra;

typedef struct {
    char *name;
    Vec3 position; // in the model's space
    float yaw;
    bool empty;           // it has no mesh and no children
    ModelExtra extras;    // a table
    uint32_t parent, end; // it comes after its parent, and its descendants follow it up to `end`
    Transform rest;       // in its parent's space
} ModelNode;

// Carries vertices along with a node.
typedef struct {
    uint32_t node;
    Affine to_node; // from the model's space as the vertices were read
} Joint;

// A zeroed model is empty.
typedef struct {
    ARRAY(Vertex) vertices;
    IndexArray indices;
    ARRAY(ModelPart) parts;
    ARRAY(Image) images;
    ARRAY(ModelNode) nodes;
    ARRAY(Joint) joints; // none if it never moves
    ARRAY(Clip) clips;
} Model;

// Where a model goes in another: scaled, then turned, then moved.
typedef struct {
    Vec3 position;
    float yaw;
    float scale;
    bool rigged; // its joints and clips are read too; only for the whole of a model
} Placement;

void model_free(Model *model);

// Reads glTF or OBJ, and adds it to `model`, which the caller frees even after a failure. A texture
// that cannot be read is a warning.
bool model_import(Model *model, const char *path, Placement placement, Error *error);

// Makes the indices from `first` on into a part, or joins them to the last part if they can be.
void model_end_part(Model *model, uint32_t first, int image);

// A six-sided solid. Bit 0 of a corner's index picks +X, bit 1 picks +Y and bit 2 picks +Z.
void model_add_block(Model *model, const Vec3 corners[8], Color color);
void model_add_box(Model *model, Bounds box, Color color);
// Upright, with its foot at the origin.
void model_add_capsule(Model *model, float radius, float height, Color color);

const ModelNode *model_find_node(const Model *model, const char *name);

Vec3 color_to_linear(Color color);
