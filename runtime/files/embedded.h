// Files built into the executable: the kernel's and commands' Lua, the shaders and the font.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name; // a Lua module's path below bindings/ or app/, or another file's last part
    const char *data; // followed by a zero byte
    size_t size;
} EmbeddedFile;

// Written by tools/embed.sh. Ends with a NULL name.
extern const EmbeddedFile embedded_files[];

// NULL if there is none.
const EmbeddedFile *embedded_find(const char *name);
