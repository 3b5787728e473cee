// Notices when a mod's files are saved, however the editor does it: in place, or by renaming.
// Adding what is already watched does nothing.
#pragma once

#include "base/error.h"
#include "files/origins.h"

typedef struct Watch Watch;

Watch *watch_create(Error *error);
void watch_destroy(Watch *watch);

// A zip, or a folder's manifest and the content under its `scripts`, `assets` and `tests`, at any
// depth, folders made later included.
bool watch_add_mod(Watch *watch, const char *path, Error *error);
// A folder of mods, and each that is or comes to be in it.
bool watch_add_mods_folder(Watch *watch, const char *folder, Error *error);
// One file, which need not exist yet.
bool watch_add_file(Watch *watch, const char *path, Error *error);
// Those that watching the mods would miss: the host's files, and any with an unusual ending.
void watch_add_origins(Watch *watch, const Origins *origins);

// Whether anything was saved since the last call. It returns at once if not; if so, it waits a few
// milliseconds for the editor to finish. A file left empty is taken to be half saved.
bool watch_poll(Watch *watch);
