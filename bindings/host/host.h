// What a game's two Lua states share outside the world. It is in no arena, so a rewind leaves it
// alone. The program fills it in, and natives reach it through `host_of`.
#pragma once

#include "audio/audio.h"
#include "bindings/host/loop_control.h"
#include "bindings/host/trace_file.h"
#include "bindings/vm/script.h"
#include "files/files.h"
#include "files/watch.h"
#include "platform/window.h"
#include "render/renderer.h"
#include "sim/level/foresight.h"

struct Host {
    Script *simulation;
    bool dev;       // reloading and the debug tools are on
    bool rerunning; // these ticks have been run before, so they are not logged, traced or profiled
    TraceFile trace;
    const char *profile_path; // or NULL
    NameList mod_folders;     // or zips, of the mods that have been mounted

    Geometry draft;    // of the level that is being read
    Level *next_level; // made from that, and not yet entered
    Origins level_origins, draft_origins;
    Foresight foresight;

    // Pushing can raise an error, so what a native has read waits here, to be freed in any case.
    Bytes last_read;
    NameList last_listed;

    // These come with the first picture.
    Script *view;
    Window *window;
    Renderer *renderer;
    Input view_input;
    Frame frame;
    float blend; // how far through the last tick the picture is

    // These are there only while the game is played in a window.
    Audio *audio; // NULL without a device
    bool muted;   // ticks are running faster than they could be heard
    LoopControl *loop;
};

static inline Host *host_of(lua_State *L) {
    return script_of(L)->host;
}

// Frees what natives have left in it, and unmounts the mods.
void host_free(Host *host);

bool host_mount(Host *host, const char *folder, const char *name, Error *error);
// The time that a first reading takes is not counted against the script that asked.
const Model *host_model(lua_State *L, const char *path, Error *error);
// The same for `model_cache_vary`.
const char *host_vary_model(lua_State *L, const char *path, const Recipe *recipe, Error *error);
// There must be a picture.
Viewpoint host_viewpoint(const Host *host);

// Adds `dev` and `log`.
void open_host(lua_State *L);
