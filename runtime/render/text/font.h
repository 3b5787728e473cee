// The atlas of glyphs. Each character is drawn into it at each size, when it is first used.
#pragma once

#include "render/text/typefaces.h"

enum { ATLAS_SIZE = 2048, LARGEST_TEXT = 400 };
// Both coordinates of a texel that is always solid.
#define ATLAS_WHITE (1.0f / ATLAS_SIZE)

typedef struct Font Font;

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

Typefaces *font_typefaces(Font *font);
// Drops the mods' faces and the fallbacks. What has been drawn stays good for this frame.
void font_forget_faces(Font *font);
