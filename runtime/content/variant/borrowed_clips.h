// Gives a variant the clips of other files.
#pragma once

#include "content/model/model.h"

enum { MOST_CLIP_FILES = 256 };

typedef struct {
    const Model *model;
    const char *path;
} ClipFile;

// A name that the model or an earlier file has is left out. Clips go key for key between copies of
// one skeleton, and are retargeted between other humanoids.
void borrow_clips(Model *model, const ClipFile *files, int count);
