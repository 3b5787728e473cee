// Two models whose nodes have the same names. Clips go from one to the other key for key.
#pragma once

#include "content/model/model.h"

// What becomes of one of the source's nodes.
typedef struct {
    uint32_t node; // the target's, or NO_NODE
    float unit;    // how much larger the space inside it is in the target
} MatchedNode;

typedef struct {
    const Model *source, *target;
    Affine *source_rest, *target_rest;
    MatchedNode *nodes;
    float scale;  // of the target's bones to the source's
    bool related; // most of the nodes that the clips move are in both, and hang alike
    bool exact;   // it is one skeleton: its bones have the same proportions and axes
} SkeletonMatch;

SkeletonMatch skeleton_match_make(const Model *source, const Model *target);
void skeleton_match_free(SkeletonMatch *match);

// The new clip has no name. If the match is not exact, bones keep the target's lengths.
Clip skeleton_match_clip(const SkeletonMatch *match, const Clip *clip);
