// What the view has asked of the play loop, which acts on it between ticks.
#pragma once

#include "files/files.h"

typedef enum { LEVEL_STAY, LEVEL_START, LEVEL_RESTART } LevelRequest;
typedef enum { SEEK_NOWHERE, SEEK_AND_WATCH, SEEK_AND_TAKE_OVER } SeekRequest;

typedef struct {
    bool skip_title, paused;
    bool blocked;  // the controls do not reach the world
    double speed;  // of the game's time
    double frozen; // seconds for which it is yet to stand still
    LevelRequest level_request;
    char level[PATH_SIZE + 65536]; // as the change "start_level" takes it
    size_t level_size;
    SeekRequest seek_request;
    int64_t seek_tick;
} LoopControl;
