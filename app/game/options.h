// How a game is opened. What these point to must last as long as it does.
#pragma once

#include "app/run/run.h"
#include "bindings/vm/script.h"

typedef struct {
    const Opener *natives;
    const char *base; // the base game's folder
    const char *game; // another game's, or NULL
    Words mods;
    Words specs;                 // the mods that these lie in are loaded too
    const char *trace, *profile; // files to write, or NULL
    int64_t seed;
    int threads;
    bool dev;      // reloading and the debug tools are on
    bool driven;   // a script or a spec will drive it, so `aggro.sim.events` must be kept
    bool checking; // mods' errors are kept for `aggro check`, and not written out

    // These are for the session round it.
    Run *run;            // or NULL
    const char *record;  // a file to write, or NULL
    const char *replay;  // a recording to play, or NULL
    int64_t replay_from; // the tick from which that uses the scripts on disk, or -1
    bool rewinds;        // checkpoints are kept
} GameOptions;
