// Whole folders on the host, hidden files included. Links are not followed.
#pragma once

#include "files/disk.h"

// Appends all but the folders, each from the folder given and starting with `/`, in byte order.
// Fails if a path is too long, or a folder cannot be read.
bool tree_list(const char *folder, NameList *paths, Error *error);

// As much of it as can be removed.
void tree_remove(const char *path);

bool tree_join(const char *start, const char *rest, char path[PATH_SIZE], Error *error);
