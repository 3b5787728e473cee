#include "content/map/wad.h"

#include "base/heap.h"
#include "files/names.h"

#include <stdio.h>
#include <string.h>

// Where things are in the file's header, in an entry of its directory, and in a texture.
enum { HEADER_COUNT = 4, HEADER_DIRECTORY = 8, HEADER_SIZE = 12 };
enum { ENTRY_LENGTH = 4, ENTRY_TYPE = 12, ENTRY_COMPRESSED = 13, ENTRY_NAME = 16, ENTRY_SIZE = 32 };
enum { TEXTURE_WIDTH = 16, TEXTURE_HEIGHT = 20, TEXTURE_MIPS = 24, TEXTURE_SIZE = 40 };

enum { TYPE_PALETTE = 0x40, TYPE_WAD3_TEXTURE = 0x43, TYPE_WAD2_TEXTURE = 0x44 };
enum { NAME_SIZE = 16, LONGEST_SIDE = 4096, FIRST_FULLBRIGHT = 224, HOLE = 255 };

static uint32_t read_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

bool wad_open(Wad *wad, const void *bytes, size_t size, Error *error) {
    *wad = (Wad){.bytes = bytes, .size = size};
    wad->has_palettes = size >= HEADER_SIZE && memcmp(bytes, "WAD3", 4) == 0;
    if (!wad->has_palettes && (size < HEADER_SIZE || memcmp(bytes, "WAD2", 4) != 0))
        return error_set(error, "it is not a WAD2 or WAD3 file");
    uint64_t count = read_u32(wad->bytes + HEADER_COUNT);
    uint64_t start = read_u32(wad->bytes + HEADER_DIRECTORY);
    if (start + count * ENTRY_SIZE > size) return error_set(error, "it is cut short");
    wad->directory = wad->bytes + start;
    wad->count = (uint32_t)count;
    return true;
}

static const uint8_t *entry_at(const Wad *wad, uint32_t index) {
    return wad->directory + (size_t)index * ENTRY_SIZE;
}

// NULL unless all of it is in the file.
static const uint8_t *lump_of(const Wad *wad, const uint8_t *entry, uint64_t *length) {
    *length = read_u32(entry + ENTRY_LENGTH);
    return read_u32(entry) + *length <= wad->size ? wad->bytes + read_u32(entry) : NULL;
}

// Tools cut a long name to 15 letters, so only so many are compared.
uint32_t wad_find(const Wad *wad, const char *name) {
    char wanted[NAME_SIZE], found[NAME_SIZE] = "";
    snprintf(wanted, sizeof wanted, "%.15s", name);
    uint8_t type = wad->has_palettes ? TYPE_WAD3_TEXTURE : TYPE_WAD2_TEXTURE;
    for (uint32_t i = 0; i < wad->count; i++) {
        memcpy(found, entry_at(wad, i) + ENTRY_NAME, NAME_SIZE - 1);
        if (entry_at(wad, i)[ENTRY_TYPE] == type && name_equals(found, wanted)) return i;
    }
    return wad->count;
}

// A WAD3's palette follows the smallest of the four sizes of the picture, and a count of colours.
bool wad_texture(const Wad *wad, uint32_t index, WadTexture *texture, Error *error) {
    const uint8_t *entry = entry_at(wad, index);
    uint64_t length;
    const uint8_t *lump = lump_of(wad, entry, &length);
    if (entry[ENTRY_COMPRESSED]) return error_set(error, "it is compressed");
    if (!lump || length < TEXTURE_SIZE) return error_set(error, "it is cut short");
    uint64_t width = read_u32(lump + TEXTURE_WIDTH), height = read_u32(lump + TEXTURE_HEIGHT);
    if (!width || !height || width > LONGEST_SIDE || height > LONGEST_SIDE)
        return error_set(error, "its sides must be from 1 to %d pixels", LONGEST_SIDE);
    uint64_t first = read_u32(lump + TEXTURE_MIPS);
    uint64_t palette = read_u32(lump + TEXTURE_MIPS + 12) + (width / 8) * (height / 8) + 2;
    if (first + width * height > length || (wad->has_palettes && palette + PALETTE_SIZE > length))
        return error_set(error, "it is cut short");
    *texture = (WadTexture){.width = (int)width,
                            .height = (int)height,
                            .indices = lump + first,
                            .palette = wad->has_palettes ? lump + palette : NULL,
                            .masked = entry[ENTRY_NAME] == '{',
                            .fullbright = !wad->has_palettes && entry[ENTRY_NAME] != '*'};
    return true;
}

const uint8_t *wad_palette(const Wad *wad) {
    for (uint32_t i = 0; !wad->has_palettes && i < wad->count; i++) {
        uint64_t length;
        const uint8_t *lump = lump_of(wad, entry_at(wad, i), &length);
        if (lump && entry_at(wad, i)[ENTRY_TYPE] == TYPE_PALETTE && length == PALETTE_SIZE)
            return lump;
    }
    return NULL;
}

static Image blank_image(const WadTexture *texture) {
    Image image = {.width = texture->width, .height = texture->height};
    image.pixels = heap_alloc(image_pixels(&image), 4);
    return image;
}

static bool is_hole(const WadTexture *texture, size_t pixel) {
    return texture->masked && texture->indices[pixel] == HOLE;
}

// A hole's own colour is a loud pink or blue, which filtering would smear round its edge.
Image wad_image(const WadTexture *texture, const uint8_t *palette) {
    Image image = blank_image(texture);
    if (texture->palette) palette = texture->palette;
    size_t color = 0;
    for (size_t i = 0; i < image_pixels(&image); i++) {
        if (!is_hole(texture, i)) color = texture->indices[i];
        memcpy(image.pixels + i * 4, palette + color * 3, 3);
        image.pixels[i * 4 + 3] = is_hole(texture, i) ? 0 : UINT8_MAX;
    }
    return image;
}

Image wad_glow(const WadTexture *texture, const uint8_t *palette) {
    Image image = {0};
    size_t count = texture->fullbright ? (size_t)texture->width * (size_t)texture->height : 0;
    for (size_t i = 0; i < count; i++) {
        size_t color = texture->indices[i];
        if (color < FIRST_FULLBRIGHT || is_hole(texture, i)) continue;
        if (!image.pixels) image = blank_image(texture);
        memcpy(image.pixels + i * 4, palette + color * 3, 3);
    }
    for (size_t i = 0; i < image_pixels(&image); i++) image.pixels[i * 4 + 3] = UINT8_MAX;
    return image;
}
