// The names that scripts give clips by. Blender's FBX exporter puts the armature's name first, as
// in "Armature|Walk", so such a clip also answers to "Walk".
#pragma once

#include "content/model/model.h"

#include <string.h>

// What follows the last `|`, or else the whole name.
static inline const char *clip_short_name(const Clip *clip) {
    const char *bar = strrchr(clip->name, '|');
    return bar && bar[1] ? bar + 1 : clip->name;
}

// The first of that name, or else the first of that short name, or NULL. The model may be NULL.
static inline const Clip *model_find_clip(const Model *model, const char *name) {
    for (uint32_t i = 0; model && i < model->clips.count; i++) {
        if (strcmp(model->clips.items[i].name, name) == 0) return &model->clips.items[i];
    }
    for (uint32_t i = 0; model && i < model->clips.count; i++) {
        if (strcmp(clip_short_name(&model->clips.items[i]), name) == 0)
            return &model->clips.items[i];
    }
    return NULL;
}
