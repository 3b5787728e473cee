// What a variant is made from.
#pragma once

#include "content/variant/borrowed_clips.h"

// A zeroed member changes nothing.
typedef struct {
    const Model *base;
    const char *bones[BONE_COUNT]; // nodes' names, of which it passes over any that it lacks
    ClipFile clip_files[MOST_CLIP_FILES];
    int clip_file_count;
    const char *node;    // the only one whose meshes it keeps
    const char *texture; // an image's path
    float yaw;
    Vec3 size; // of a box that it fills, once it is turned
} Recipe;

// With strings of its own.
Recipe *recipe_copy(const Recipe *recipe);
void recipe_free(Recipe *recipe);
// It depends on names and paths, and not on what is in the files.
uint64_t recipe_hash(const Recipe *recipe);

// Fills an empty model. What cannot be done is left out, and named in `variant->problem`.
void recipe_make(const Recipe *recipe, Model *model);
