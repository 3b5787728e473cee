// What the view has asked of the play loop, which acts on it between ticks.
#pragma once

#include "files/files.h"

typedef enum { STAY, START_LEVEL, RESTART_LEVEL } LevelChange;

typedef enum { REMAIN, SEEK, TAKE_OVER } Travel;

typedef struct {
    bool skip_title, paused, blocked;
    LevelChange change;
    char level[PATH_SIZE];
    Travel travel;
    int64_t destination;
    double speed; // of the game's time

    // The loop's own.
    double owed; // seconds that are yet to be ticked
    double frame_start;
    double shown_at; // the last picture
    bool loading;    // the progress bar has been shown in this frame
} LoopControl;
