// Text that must be UTF-8, such as JSON, made from a mod's strings, which need not be.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

// The room that the repair of `size` bytes can need.
#define TEXT_REPAIR_SIZE(size) (3 * (size) + 1)

// Copies `text` with `replacement` for each byte that is no part of a UTF-8 character, adds a
// terminating zero, and returns the length without it. Zeros within the text are kept.
size_t text_repair(char *repaired, const char *text, size_t size, uint16_t replacement);
