// Shader sources, built in or from mods, and the programs made from them. A program is compiled for
// each mix of features when it is first wanted, so that a pixel pays only for what it uses.
#pragma once

#include "base/error.h"
#include "render/frame/quality.h"

#include <epoxy/gl.h>

typedef enum {
    PROGRAM_SURFACE,
    PROGRAM_CASTER,
    PROGRAM_SKY,
    PROGRAM_SPRITE,
    PROGRAM_DECAL,
    PROGRAM_BLOOM,
    PROGRAM_OVERLAY,
    PROGRAM_COUNT
} ProgramKind;

// Each is a `#define` in the source.
enum {
    FEATURE_LEVEL = 1 << 0,
    FEATURE_TEXTURED = 1 << 1,
    FEATURE_GLOW_IMAGE = 1 << 2,
    FEATURE_MASKED = 1 << 3,
    FEATURE_BLENDED = 1 << 4,
    FEATURE_RULED = 1 << 5,
    FEATURE_UNLIT = 1 << 6,
    FEATURE_SMOOTH_SKIN = 1 << 7,
    FEATURE_LIT_BY_POINTS = 1 << 8,
    FEATURE_GLOWING = 1 << 9,
    FEATURE_STARRY = 1 << 10,
    FEATURE_LIT_AT_CORNERS = 1 << 11,
    FEATURE_NORMAL_MAPPED = 1 << 12,
    FEATURE_MORPHED = 1 << 13,
};

// Samplers of these names are bound to them.
enum {
    UNIT_IMAGE,
    UNIT_GLOW_IMAGE,
    UNIT_SHADOW_MAP,
    UNIT_JOINT_TABLE,
    UNIT_LIGHTMAP,
    UNIT_NOISE,
    UNIT_NORMAL_IMAGE,
    UNIT_MORPH_DELTAS,
    UNIT_MORPH_WEIGHTS
};

typedef struct Shaders Shaders;

// Takes each file in `MOD/assets/shaders/` in place of the built-in one; the last mod wins. Returns
// NULL if one cannot be read. Compiles nothing.
Shaders *shaders_read(const char *const *mods, int count, Error *error);
void shaders_free(Shaders *shaders);

bool shaders_equal(const Shaders *a, const Shaders *b);
// Compiles every program at every quality, with no features and with all but normal maps and
// morphs, which a mod's shaders may leave out. Errors give file:line.
bool shaders_check(const Shaders *shaders, Error *error);

// A mix that the driver refuses is reported once, and made without its normal map, or else from the
// built-in sources. Gives 0 if it refuses those too.
GLuint shaders_program(Shaders *shaders, ProgramKind kind, unsigned features, Quality quality);
