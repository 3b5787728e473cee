#include "render/frame/font.h"

#include "base/hash.h"
#include "base/heap.h"
#include "files/embedded.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>

// The white corner stays white in an atlas that a poor driver has had halved three times.
enum { SLOTS = 16384, WHITE_SIZE = 8, REPLACEMENT = 0xfffd, LICENCE_NAME = 13 };

struct Font {
    stbtt_fontinfo faces[FACE_COUNT];
    char *licence;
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

// The file has it in UTF-16, and uses nothing beyond ASCII.
static char *read_licence(const stbtt_fontinfo *face) {
    int size = 0;
    const char *wide =
        stbtt_GetFontNameString(face, &size, STBTT_PLATFORM_ID_MICROSOFT, STBTT_MS_EID_UNICODE_BMP,
                                STBTT_MS_LANG_ENGLISH, LICENCE_NAME);
    char *text = heap_alloc((size_t)size / 2 + 1, 1);
    for (int i = 0; i < size / 2; i++) text[i] = wide[2 * i + 1];
    return text;
}

Font *font_create(void) {
    static const char *const FILES[] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf",
                                        "DejaVuSansMono.ttf"};
    Font *font = heap_alloc(1, sizeof *font);
    for (int face = 0; face < FACE_COUNT; face++) {
        const EmbeddedFile *file = embedded_find(FILES[face]);
        if (!file) file = embedded_find(FILES[FACE_REGULAR]);
        stbtt_InitFont(&font->faces[face], (const unsigned char *)file->data, 0);
    }
    font->licence = read_licence(&font->faces[FACE_REGULAR]);
    empty(font);
    return font;
}

void font_free(Font *font) {
    if (font) free(font->licence);
    free(font);
}

const char *font_licence(const Font *font) {
    return font->licence;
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

static const Glyph *draw_glyph(Font *font, Glyph *slot, uint64_t key, int character,
                               GlyphStyle style) {
    const stbtt_fontinfo *face = &font->faces[style.face];
    if (!stbtt_FindGlyphIndex(face, character)) face = &font->faces[FACE_REGULAR];
    float scale = stbtt_ScaleForPixelHeight(face, (float)style.size);
    int advance, ascent, left, top, right, bottom;
    stbtt_GetCodepointHMetrics(face, character, &advance, NULL);
    stbtt_GetFontVMetrics(face, &ascent, NULL, NULL);
    stbtt_GetCodepointBitmapBox(face, character, scale, scale, &left, &top, &right, &bottom);
    int rim = style.swollen ? 1 + style.size / 28 : 0;
    int width = right - left + 2 * rim, height = bottom - top + 2 * rim;
    Glyph *glyph = make_room(font, width, height) ? slot : &font->spare;
    *glyph = (Glyph){.key = key, .advance = (float)advance * scale};
    if (font->full) return glyph;

    stbtt_MakeCodepointBitmap(face, &font->atlas[font->y + rim][font->x + rim], right - left,
                              bottom - top, ATLAS_SIZE, scale, scale, character);
    for (int step = 0; step < rim; step++)
        swell((uint8_t *)font->atlas + font->y * ATLAS_SIZE + font->x, width, height,
              step % 2 == 0);
    glyph->place = (Rect){(float)(left - rim), (float)(top - rim) + roundf((float)ascent * scale),
                          (float)width, (float)height};
    glyph->source = (Rect){(float)font->x / ATLAS_SIZE, (float)font->y / ATLAS_SIZE,
                           (float)width / ATLAS_SIZE, (float)height / ATLAS_SIZE};
    font->x += width + 1;
    if (height >= font->row_height) font->row_height = height + 1;
    if (font->y + height > font->changed_to) font->changed_to = font->y + height;
    font->count++;
    return glyph;
}

const Glyph *font_glyph(Font *font, uint32_t character, GlyphStyle style) {
    uint64_t key = (uint64_t)character << 32 | (uint64_t)style.size << 8 |
                   (uint64_t)style.face << 1 | style.swollen;
    uint32_t slot = hash_u64(HASH_START, key) % SLOTS;
    while (font->glyphs[slot].key && font->glyphs[slot].key != key) slot = (slot + 1) % SLOTS;
    if (font->glyphs[slot].key) return &font->glyphs[slot];
    return draw_glyph(font, &font->glyphs[slot], key, (int)character, style);
}

AtlasRows font_take_changes(Font *font) {
    AtlasRows rows = {(const uint8_t *)font->atlas + font->changed_from * ATLAS_SIZE,
                      font->changed_from, font->changed_to - font->changed_from};
    font->changed_from = font->changed_to = font->y;
    return rows;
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
