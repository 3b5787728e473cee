// Hands data to the converter, which `conversion.h` describes.
#pragma once

#include "content/import/conversion.h"
#include "content/import/import.h"

// Its crash or hang is an ordinary failure. Release the result with `free`, even after one.
bool import_convert(const Import *import, const char *job, const Bytes *data, Bytes *result);

// By this process, so far. `aggro pack` ships it only with a game that needs it.
bool converter_was_needed(void);
