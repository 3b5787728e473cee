// What a bone's name says, once its rig's habits of spelling are taken out.
#pragma once

#include "content/model/model.h"

// "mixamorig:LeftUpLeg" is the left "upleg", and "DEF-f_index.01.R" the right "findex".
typedef struct {
    char key[24];  // its words, in lower case, less the side, numbers and the rig's prefix
    BodySide side; // SIDE_COUNT if it names neither
    char digit;    // its first after the key has begun, or 0
    bool control;  // an IK target, a pole, a twist bone or a chain's end: not a part of the body
    bool deformer; // it has Rigify's "DEF-"
} BoneLabel;

BoneLabel bone_label(const ModelNode *node);

// Which of the words, that have a space between them, the key is, from 0. If none, -1.
int bone_label_rank(const BoneLabel *label, const char *words);
