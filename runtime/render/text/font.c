#include "render/text/font.h"

#include "base/hash.h"
#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// The white corner stays white in an atlas that a poor driver has had halved three times.
enum { SLOTS = 16384, WHITE_SIZE = 8 };

struct Font {
    Typefaces *faces;
    Glyph glyphs[SLOTS]; // open addressing; a key of 0 is a free slot
    Glyph spare;
    int count;
    int x, y, row_height; // where the next glyph goes
    int changed_from, changed_to;
    bool full;
    uint8_t atlas[ATLAS_SIZE][ATLAS_SIZE];
};

static void empty(Font *font) {
    memset(font->glyphs, 0, sizeof font->glyphs);
    memset(font->atlas, 0, sizeof font->atlas);
    for (int y = 0; y < WHITE_SIZE; y++) memset(font->atlas[y], 255, WHITE_SIZE);
    font->count = font->y = font->changed_from = 0;
    font->x = font->row_height = WHITE_SIZE + 1;
    font->changed_to = ATLAS_SIZE;
    font->full = false;
}

Font *font_create(void) {
    Font *font = heap_alloc(1, sizeof *font);
    font->faces = typefaces_create();
    empty(font);
    return font;
}

void font_free(Font *font) {
    if (font) typefaces_free(font->faces);
    free(font);
}

Typefaces *font_typefaces(Font *font) {
    return font->faces;
}

void font_forget_faces(Font *font) {
    typefaces_forget(font->faces);
    memset(font->glyphs, 0, sizeof font->glyphs);
    font->count = 0;
}

void font_begin_frame(Font *font) {
    if (font->full) empty(font);
}

static bool make_room(Font *font, int width, int height) {
    if (font->x + width >= ATLAS_SIZE) {
        font->y += font->row_height;
        font->x = font->row_height = 0;
    }
    font->full = font->full || width >= ATLAS_SIZE || font->y + height >= ATLAS_SIZE ||
                 font->count >= SLOTS / 2;
    return !font->full;
}

// By one texel. Square and diamond steps in turn come close to a circle.
static void swell(uint8_t *texels, int width, int height, bool square) {
    uint8_t *before = heap_alloc((size_t)width, (size_t)height);
    for (int y = 0; y < height; y++)
        memcpy(before + y * width, texels + y * ATLAS_SIZE, (size_t)width);
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            for (int near = 0; near < 9; near++) {
                uint8_t *to = &texels[(y + near / 3 - 1) * ATLAS_SIZE + x + near % 3 - 1];
                if ((square || near % 2) && *to < before[y * width + x])
                    *to = before[y * width + x];
            }
        }
    }
    free(before);
}

static const Glyph *draw_glyph(Font *font, Glyph *slot, uint64_t key, uint32_t character,
                               GlyphStyle style) {
    GlyphBox box = typefaces_load(font->faces, style.face, character, style.size);
    int rim = style.swollen ? 1 + style.size / 28 : 0;
    int width = box.width + 2 * rim, height = box.height + 2 * rim;
    Glyph *glyph = make_room(font, width, height) ? slot : &font->spare;
    *glyph = (Glyph){.key = key, .advance = box.advance};
    if (font->full) return glyph;

    typefaces_draw(font->faces, box, &font->atlas[font->y + rim][font->x + rim], ATLAS_SIZE);
    for (int step = 0; step < rim; step++)
        swell((uint8_t *)font->atlas + font->y * ATLAS_SIZE + font->x, width, height,
              step % 2 == 0);
    glyph->place =
        (Rect){(float)(box.left - rim), (float)(box.top - rim), (float)width, (float)height};
    glyph->source = (Rect){(float)font->x / ATLAS_SIZE, (float)font->y / ATLAS_SIZE,
                           (float)width / ATLAS_SIZE, (float)height / ATLAS_SIZE};
    font->x += width + 1;
    if (height >= font->row_height) font->row_height = height + 1;
    if (font->y + height > font->changed_to) font->changed_to = font->y + height;
    font->count++;
    return glyph;
}

const Glyph *font_glyph(Font *font, uint32_t character, GlyphStyle style) {
    uint64_t key = (uint64_t)character << 32 | (uint64_t)style.size << 16 |
                   (uint64_t)style.face << 1 | style.swollen;
    uint32_t slot = hash_u64(HASH_START, key) % SLOTS;
    while (font->glyphs[slot].key && font->glyphs[slot].key != key) slot = (slot + 1) % SLOTS;
    if (font->glyphs[slot].key) return &font->glyphs[slot];
    return draw_glyph(font, &font->glyphs[slot], key, character, style);
}

AtlasRows font_take_changes(Font *font) {
    AtlasRows rows = {(const uint8_t *)font->atlas + font->changed_from * ATLAS_SIZE,
                      font->changed_from, font->changed_to - font->changed_from};
    font->changed_from = font->changed_to = font->y;
    return rows;
}
