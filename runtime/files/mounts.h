// Mods' folders and zips, each under a name. For the rest of content/; others use files.h.
#pragma once

#include "files/archive.h"

typedef struct {
    const char *store;     // the folder or zip on the host
    Archive *archive;      // if it is a zip
    char inner[PATH_SIZE]; // from there, as the names are stored
    size_t top;            // how much of that leads to the manifest's folder
    FileKind kind;
} Located;

// Matches names as `spelling_alike` does, but prefers an exact one. It stops at a link.
bool mounts_locate(const char *path, Located *found);
// The names as they are stored, junk included.
NameList mounts_list(const Located *folder);
// The file itself, or the zip that holds it.
bool mounts_host(const Located *file, char host[PATH_SIZE]);

void list_host_folder(const char *folder, NameList *names);
