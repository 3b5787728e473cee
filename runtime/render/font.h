// The built-in font. Each character is drawn into an atlas at each size, when it is first used.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ATLAS_SIZE = 1024, LARGEST_TEXT = 200 };
// Both coordinates of a texel that is always solid.
#define ATLAS_WHITE (1.0f / ATLAS_SIZE)

typedef struct Font Font;

typedef struct {
    float x, y, width, height;
} Rect;

typedef struct {
    uint32_t key;
    Rect place;  // in pixels, from the top left of its line
    Rect source; // in the atlas, from 0 to 1
    float advance;
} Glyph;

Font *font_create(void);
void font_free(Font *font);

// Empties an atlas that has filled up.
void font_begin_frame(Font *font);

// Good until the next call. In a full atlas, a new glyph is blank for this frame.
const Glyph *font_glyph(Font *font, uint32_t character, int size);

// The atlas, one byte a texel, if it has changed since the last call; otherwise NULL.
const uint8_t *font_take_atlas(Font *font);

// Reads one character of UTF-8. A bad byte gives U+FFFD, and a tab gives a space.
uint32_t font_next_character(const char **text);
