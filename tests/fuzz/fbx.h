// Our own part of reading FBX, run in this process so that libFuzzer can see into it.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C"
#endif
    void
    try_fbx_parts(const char *bytes, size_t size);
