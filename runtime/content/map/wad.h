// A WAD of textures: Quake's WAD2, whose pixels index the game's palette, or Half-Life's WAD3, in
// which each texture has a palette of its own. Nothing here copies the file's bytes.
#pragma once

#include "content/model/image.h"

#include <stdbool.h>

enum { PALETTE_SIZE = 256 * 3 };

typedef struct {
    const uint8_t *bytes, *directory;
    size_t size;
    uint32_t count;
    bool has_palettes; // it is a WAD3
} Wad;

typedef struct {
    int width, height;
    const uint8_t *indices;
    const uint8_t *palette; // NULL in a WAD2
    bool masked;            // the last colour is a hole
    bool fullbright;        // the last 32 colours are not dimmed by the dark
} WadTexture;

bool wad_open(Wad *wad, const void *bytes, size_t size, Error *error);
// The index of the texture with that name, in any letter case, or `count`.
uint32_t wad_find(const Wad *wad, const char *name);
bool wad_texture(const Wad *wad, uint32_t index, WadTexture *texture, Error *error);
// The palette that some tools put in a WAD2, or NULL.
const uint8_t *wad_palette(const Wad *wad);

// `palette` is for a texture that has none.
Image wad_image(const WadTexture *texture, const uint8_t *palette);
// Its fullbright pixels, on black. It has no pixels if the texture has none of those.
Image wad_glow(const WadTexture *texture, const uint8_t *palette);
