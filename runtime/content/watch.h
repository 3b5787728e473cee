// Notices when a mod's scripts are saved, however the editor does it: in place, or by renaming.
#pragma once

#include "base/error.h"

typedef struct Watch Watch;

Watch *watch_create(Error *error);
void watch_destroy(Watch *watch);

// Watches the Lua files in a mod's `scripts` folder at any depth, folders made later included.
bool watch_add_mod(Watch *watch, const char *folder, Error *error);

// Whether anything was saved since the last call. It returns at once if not; if so, it waits a few
// milliseconds for the editor to finish.
bool watch_poll(Watch *watch);
