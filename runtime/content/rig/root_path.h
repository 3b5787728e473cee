// How a clip carries a model over the ground: its travel and its turn, which come from a root bone
// if one moves, and else from the hips. Height is no part of it. All is in the model's space.
#pragma once

#include "content/model/model.h"

// Where a model has got to, from where it began.
typedef struct {
    Vec3 position; // level
    float yaw;
} RootPlace;

typedef enum {
    TURNING_EVENLY, // at one rate, since it does not turn at all or has no steady heading
    TURNING_HIPS,   // as the hips do, without their swing beyond where they start and end
    TURNING_ROOT
} Turning;

// A zeroed one stays in place. It is good until the model is reloaded.
typedef struct {
    bool moves;
    Turning turning;
    uint32_t carrier; // the node that it follows
    uint32_t top;     // the highest that takes part: the carrier, or one above it
    Vec3 start;       // of the carrier
    Quat start_rotation;
    RootPlace end; // the whole clip's travel and turn
} RootPath;

// It takes some microseconds.
RootPath root_path_find(const Model *model, const Clip *clip);
RootPlace root_path_at(const RootPath *path, const Model *model, const Clip *clip, float seconds);

// Takes the path out of `nodes`, which the clip has just set for that time.
void root_path_remove(const RootPath *path, const Model *model, const Clip *clip, float seconds,
                      Transform *nodes);

// The move from one place to another, as one who stands at the first sees it.
RootPlace root_move_between(RootPlace from, RootPlace to);
// One such move, and then another.
RootPlace root_move_then(RootPlace first, RootPlace second);
