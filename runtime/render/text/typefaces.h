// The built-in font files and mods' own, through FreeType. At one size, all have the same em and
// the same baseline, so that they can share a line.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Typefaces Typefaces;

// One of these, or what `typefaces_open` gave.
typedef uint32_t Face;
enum { FACE_REGULAR, FACE_BOLD, FACE_MONO, BUILT_IN_FACES, MOST_FACES = BUILT_IN_FACES + 128 };

// In pixels, from the top left of its line.
typedef struct {
    int left, top, width, height;
    float advance;
} GlyphBox;

Typefaces *typefaces_create(void);
void typefaces_free(Typefaces *faces);

// Reads the file, unless it has been read.
bool typefaces_open(Typefaces *faces, const char *path, Face *face, Error *error);
// A character that neither its own face nor the regular one has is looked for in these files, in
// the order of adding. Each is read when it is first needed.
void typefaces_add_fallback(Typefaces *faces, const char *path);
// Leaves only the built-in faces.
void typefaces_forget(Typefaces *faces);
// How many files have been read, which takes a while.
uint32_t typefaces_reads(const Typefaces *faces);

// `size` is the height of a line.
GlyphBox typefaces_load(Typefaces *faces, Face wanted, uint32_t character, int size);
// Draws the glyph that was loaded last, on black texels.
void typefaces_draw(Typefaces *faces, GlyphBox box, uint8_t *texels, int stride);

// The terms that the built-in faces come under, as their own file gives them.
const char *typefaces_licence(const Typefaces *faces);
