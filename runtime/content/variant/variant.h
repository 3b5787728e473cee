// A variant is a model made from another, by the props `bones`, `animations`, `texture` and
// `model_yaw`. It points to the other's data wherever it has not changed it, and to that of the
// models whose clips it plays, so it must be made again whenever one of them is.
#pragma once

#include "content/model/model.h"

// How a borrowed clip covers ground.
typedef struct {
    float scale; // of the distances that it had in its own file
    float speed; // that its feet keep, in the model's units a second, or 0 if it is no gait
} Stride;

typedef struct Variant {
    const Model *file;       // the model that it comes from, which is no variant
    uint32_t first_borrowed; // among its clips
    ARRAY(Stride) strides;   // for each from there on
    ARRAY(void *) blocks;    // all that it owns, but for
    ARRAY(Clip) made;        // the clips that were made for it
    char *problem;           // why something that was asked for is left out, or NULL
} Variant;

// Makes an empty model into one that is like `base` in every way.
void variant_begin(Model *model, const Model *base);
void variant_free(Model *model);

// The model frees the block with itself.
void *variant_keep(Model *model, void *block);
// Gives one of its arrays, or of its clips', items of its own, with room for `more`.
#define variant_own(model, array, more)                                                            \
    ((array)->items = variant_copy(model, (array)->items, (array)->count * sizeof *(array)->items, \
                                   ((array)->count + (more)) * sizeof *(array)->items),            \
     (void)((array)->capacity = (array)->count + (more)))
void *variant_copy(Model *model, const void *items, size_t size, size_t room);
// Only the first is kept.
void variant_complain(Model *model, const char *format, ...) PRINTF_LIKE(2);

// Whether both come from one file. Neither need be a variant, and either may be NULL.
bool models_share_file(const Model *a, const Model *b);
// NULL for one of the file's own clips.
const Stride *variant_stride(const Model *model, const Clip *clip);
