#include "render/font.h"

#include "base/hash.h"
#include "base/heap.h"
#include "content/embedded.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>

enum { SLOTS = 4096, WHITE_SIZE = 2, REPLACEMENT = 0xfffd };

struct Font {
    stbtt_fontinfo face;
    Glyph glyphs[SLOTS]; // open addressing; a key of 0 is a free slot
    Glyph spare;
    int count;
    int x, y, row_height; // where the next glyph goes
    bool full, changed;
    uint8_t atlas[ATLAS_SIZE][ATLAS_SIZE];
};

static void empty(Font *font) {
    memset(font->glyphs, 0, sizeof font->glyphs);
    memset(font->atlas, 0, sizeof font->atlas);
    for (int y = 0; y < WHITE_SIZE; y++) memset(font->atlas[y], 255, WHITE_SIZE);
    font->count = font->y = 0;
    font->x = font->row_height = WHITE_SIZE + 1;
    font->full = false;
    font->changed = true;
}

Font *font_create(void) {
    Font *font = heap_alloc(1, sizeof *font);
    stbtt_InitFont(&font->face, (const unsigned char *)embedded_find("DejaVuSans.ttf")->data, 0);
    empty(font);
    return font;
}

void font_free(Font *font) {
    free(font);
}

void font_begin_frame(Font *font) {
    if (font->full) empty(font);
}

static bool make_room(Font *font, int width, int height) {
    if (font->x + width >= ATLAS_SIZE) {
        font->y += font->row_height;
        font->x = font->row_height = 0;
    }
    font->full = font->full || font->y + height >= ATLAS_SIZE || font->count >= SLOTS / 2;
    return !font->full;
}

const Glyph *font_glyph(Font *font, uint32_t character, int size) {
    uint32_t key = character << 8 | (uint32_t)size, slot = hash_u64(HASH_START, key) % SLOTS;
    while (font->glyphs[slot].key && font->glyphs[slot].key != key) slot = (slot + 1) % SLOTS;
    if (font->glyphs[slot].key) return &font->glyphs[slot];

    float scale = stbtt_ScaleForPixelHeight(&font->face, (float)size);
    int advance, ascent, left, top, right, bottom;
    stbtt_GetCodepointHMetrics(&font->face, (int)character, &advance, NULL);
    stbtt_GetFontVMetrics(&font->face, &ascent, NULL, NULL);
    stbtt_GetCodepointBitmapBox(&font->face, (int)character, scale, scale, &left, &top, &right,
                                &bottom);
    int width = right - left, height = bottom - top;
    Glyph *glyph = make_room(font, width, height) ? &font->glyphs[slot] : &font->spare;
    *glyph = (Glyph){.key = key, .advance = (float)advance * scale};
    if (font->full) return glyph;

    stbtt_MakeCodepointBitmap(&font->face, &font->atlas[font->y][font->x], width, height,
                              ATLAS_SIZE, scale, scale, (int)character);
    glyph->place = (Rect){(float)left, (float)top + roundf((float)ascent * scale), (float)width,
                          (float)height};
    glyph->source = (Rect){(float)font->x / ATLAS_SIZE, (float)font->y / ATLAS_SIZE,
                           (float)width / ATLAS_SIZE, (float)height / ATLAS_SIZE};
    font->x += width + 1;
    if (height >= font->row_height) font->row_height = height + 1;
    font->count++;
    font->changed = true;
    return glyph;
}

const uint8_t *font_take_atlas(Font *font) {
    bool changed = font->changed;
    font->changed = false;
    return changed ? font->atlas[0] : NULL;
}

uint32_t font_next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) return bytes[0] == '\t' ? ' ' : bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return REPLACEMENT;
    int following = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    *text += following;
    return character;
}
