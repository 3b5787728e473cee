// The tree as its builder and its queries share it. Nodes and leaves are eight wide, and keep each
// coordinate of all eight side by side, so that one instruction can take them together.
#pragma once

#include "collide/shape.h"

// Below DEEPEST_SPLIT ranges are halved by count, so no tree is deeper than DEEPEST.
enum { LANES = 8, DEEPEST_SPLIT = 48, DEEPEST = DEEPEST_SPLIT + 32 };

// A child with this bit is the index of a leaf, and any other the index of a node.
#define LEAF_BIT UINT32_C(0x80000000)

// A spare lane has an empty box, and 0 for its child.
typedef struct {
    float planes[2][3][LANES]; // the lowest and then the highest, by axis
    uint32_t children[LANES];
} Node;

// A spare lane repeats the first triangle.
typedef struct {
    float corners[3][3][LANES]; // by corner, then by axis
    uint32_t numbers[LANES];    // in the list that the tree was built from
} Leaf;

typedef struct Bvh {
    Node *nodes; // the first is the root
    Leaf *leaves;
    uint32_t leaf_count;
    float largest; // no coordinate is further from 0
    bool portable;
} Bvh;

static inline const Leaf *leaf_of(const Bvh *bvh, uint32_t child) {
    return &bvh->leaves[child & ~LEAF_BIT];
}

static inline Vec3 lane_point(const float points[3][LANES], int lane) {
    return vec3_of(points[0][lane], points[1][lane], points[2][lane]);
}

static inline Triangle leaf_triangle(const Leaf *leaf, int lane) {
    return (Triangle){lane_point(leaf->corners[0], lane), lane_point(leaf->corners[1], lane),
                      lane_point(leaf->corners[2], lane)};
}
