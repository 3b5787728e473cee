// The built-in typefaces. Each character is drawn into an atlas at each size, when it is first
// used.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ATLAS_SIZE = 2048, LARGEST_TEXT = 400 };
// Both coordinates of a texel that is always solid.
#define ATLAS_WHITE (1.0f / ATLAS_SIZE)

typedef struct Font Font;

typedef enum { FACE_REGULAR, FACE_BOLD, FACE_MONO, FACE_COUNT } Face;

typedef struct {
    Face face;
    int size;
    bool swollen; // grown all round, to lie under the same character as its outline
} GlyphStyle;

typedef struct {
    float x, y, width, height;
} Rect;

typedef struct {
    uint64_t key;
    Rect place;  // in pixels, from the top left of its line
    Rect source; // in the atlas, from 0 to 1
    float advance;
} Glyph;

// Whole rows of the atlas, one byte a texel.
typedef struct {
    const uint8_t *texels;
    int first, count;
} AtlasRows;

Font *font_create(void);
void font_free(Font *font);

// Empties an atlas that has filled up.
void font_begin_frame(Font *font);

// Good until the next call. In a full atlas, a new glyph is blank for this frame.
const Glyph *font_glyph(Font *font, uint32_t character, GlyphStyle style);

// The rows that have changed since the last call.
AtlasRows font_take_changes(Font *font);

// The terms that the typefaces come under, as their own file gives them.
const char *font_licence(const Font *font);

// Reads one character of UTF-8. A bad byte gives U+FFFD, and a tab gives a space.
uint32_t font_next_character(const char **text);
