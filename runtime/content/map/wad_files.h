// The WADs that a map's worldspawn names, and the palette that goes with them.
#pragma once

#include "content/import/import.h"
#include "content/map/wad.h"

typedef struct {
    char *path;
    Bytes bytes;
    Wad wad;
} WadFile;

// A zeroed one is empty.
typedef struct {
    ARRAY(WadFile) files;
    NameList missing;
    Bytes palette_file;
    const uint8_t *palette; // NULL if none was found
    bool palette_missed;    // a texture has needed it
} WadFiles;

// `list` has paths on its author's machine, between semicolons. A damaged file is a warning.
void wad_files_open(WadFiles *wads, Import *import, const char *list);
void wad_files_free(WadFiles *wads);

// From the first that has it. A damaged texture is a warning.
bool wad_files_find(WadFiles *wads, Import *import, const char *name, WadTexture *texture);

// The way from a map's folder up to the `assets` that it is under, or else to the folder above.
void map_way_to_assets(const char *path, char way[PATH_SIZE]);
