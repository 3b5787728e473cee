// Hands data to the converter, which `conversion.h` describes.
#pragma once

#include "content/import/conversion.h"
#include "content/import/import.h"

// Its crash or hang is an ordinary failure. Release the result with `free`, even after one.
bool import_convert(const Import *import, const char *job, const Bytes *data, Bytes *result);

// How often this process has needed it. `aggro pack` ships it only if a game does.
uint64_t converter_uses(void);
