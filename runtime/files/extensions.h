// The endings of the files that a game can load. Loading, reloading, `check` and `pack` all go by
// this one list, in any letter case.
#pragma once

#include "base/error.h"

typedef enum {
    CONTENT_NONE,
    CONTENT_SCRIPT,
    CONTENT_MODEL,
    CONTENT_PART, // of a model, which may also name a file with any other ending
    CONTENT_IMAGE,
    CONTENT_SOUND,
    CONTENT_SHADER,
    CONTENT_FONT,
    CONTENT_KINDS
} Content;

Content content_of(const char *path);
// Such as "sound". NULL for CONTENT_NONE.
const char *content_name(Content content);
// Each with its dot, the usual ones first, and then NULL.
const char *const *content_endings(Content content);
// The error lists the endings that would do.
bool content_expect(const char *path, Content content, Error *error);
