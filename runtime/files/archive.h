// A zip, seen as folders and files. Each path in it starts with `/`, and its top is "".
#pragma once

#include "files/disk.h"

typedef struct Archive Archive;

// Refuses one of more than 20,000 files, or that would unpack to more than 2 GB.
Archive *archive_open(const char *host_path, Error *error);
void archive_close(Archive *archive);

// A link is FILE_LINK, and is never followed.
FileKind archive_kind(const Archive *archive, const char *path);
void archive_list(const Archive *archive, const char *folder, NameList *names);
// The path must be a regular file's. The error is the reason alone.
bool archive_read(Archive *archive, const char *path, Bytes *bytes, Error *error);

// Writes a new zip of the files under a folder on the host, with `comment`. Of each file it keeps
// the name, the bytes and whether it can be run.
bool archive_write(const char *host_path, const char *folder, const char *comment, Error *error);
bool archive_has_comment(const char *host_path, const char *comment);
// Whether a file in such a zip has been added or changed since, and the name of the first.
bool archive_find_stranger(const char *host_path, char name[PATH_SIZE]);
