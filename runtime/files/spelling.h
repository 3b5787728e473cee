// The many ways that systems and zip tools write one file's name.
#pragma once

#include "files/files.h"

// Composes accents, which a Mac stores apart from their letters. A name that does not fit is cut
// short.
void spelling_tidy(const char *name, char tidy[PATH_SIZE]);

// Whether two names differ only in that way, and in letter case.
bool spelling_alike(const char *a, const char *b);
