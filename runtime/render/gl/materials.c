#include "render/gl/materials.h"

enum { AS_COLORS, AS_NORMALS, USES };

static void upload_once(Textures *textures, const Model *model, int image, int use,
                        Quality quality) {
    if (image < 0 || textures->items[USES * image + use]) return;
    textures->items[USES * image + use] =
        gl_image(&model->images.items[image], use == AS_COLORS ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 PRESETS[quality].anisotropy);
}

Textures textures_upload(const Model *model, Quality quality) {
    Textures textures = {0};
    while (textures.count < USES * model->images.count) array_push(NULL, &textures, 0);
    for (uint32_t i = 0; textures.count && i < model->parts.count; i++) {
        const Material *material = &model->parts.items[i].material;
        upload_once(&textures, model, material->image, AS_COLORS, quality);
        upload_once(&textures, model, material->glow_image, AS_COLORS, quality);
        upload_once(&textures, model, material->normal_image, AS_NORMALS, quality);
    }
    return textures;
}

void textures_free(Textures *textures) {
    glDeleteTextures((GLsizei)textures->count, textures->items);
    array_free(NULL, textures);
}

bool material_in_stage(const Material *material, Stage stage) {
    if (material->invisible || material->fade >= 1) return false;
    if (material->alpha == ALPHA_MASK && material->opacity < material->cutoff) return false;
    return material_is_blended(material) == (stage == STAGE_BLENDED);
}

// The canvas's alpha is glow, which a blended material hides and does not add to. Any other is
// drawn as if it were solid, and only its fade mixes it in.
static void use_blending(const Material *material) {
    if (material->alpha == ALPHA_BLEND) {
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    } else {
        glBlendColor(0, 0, 0, material->fade);
        glBlendFunc(GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_ALPHA);
    }
}

// It is lit at each pixel on every preset.
static unsigned use_normal_map(const Material *material, const Textures *textures,
                               unsigned features) {
    gl_bind(UNIT_NORMAL_IMAGE, textures->items[USES * material->normal_image + AS_NORMALS]);
    if (features & FEATURE_LIT_AT_CORNERS)
        features ^= FEATURE_LIT_AT_CORNERS | FEATURE_LIT_BY_POINTS;
    return features | FEATURE_NORMAL_MAPPED;
}

void material_use(Gpu *gpu, const Material *material, const Textures *textures, unsigned features,
                  const Matrix *to_sun) {
    bool masked = material->alpha == ALPHA_MASK && material->image >= 0;
    if (masked) features |= FEATURE_MASKED;
    if (material->image >= 0 && (masked || !to_sun)) {
        features |= FEATURE_TEXTURED;
        gl_bind(UNIT_IMAGE, textures->items[USES * material->image + AS_COLORS]);
    }
    if (to_sun) {
        gl_use(gpu, PROGRAM_CASTER,
               features &
                   ~(unsigned)(FEATURE_RULED | FEATURE_LIT_BY_POINTS | FEATURE_LIT_AT_CORNERS));
        gl_set_matrix(gpu, "to_sun", to_sun);
    } else {
        if (!vec3_is_zero(material->glow)) features |= FEATURE_GLOWING;
        if (material->glow_image >= 0) features |= FEATURE_GLOW_IMAGE;
        if (material->glow_image >= 0)
            gl_bind(UNIT_GLOW_IMAGE, textures->items[USES * material->glow_image + AS_COLORS]);
        if (material->alpha == ALPHA_BLEND) features |= FEATURE_BLENDED;
        if (material->normal_image >= 0) features = use_normal_map(material, textures, features);
        gl_use(gpu, PROGRAM_SURFACE, features | (material->unlit ? FEATURE_UNLIT : 0));
        if (material->normal_image >= 0) gl_set_float(gpu, "normal_scale", material->normal_scale);
        gl_set_float(gpu, "two_sided", material->two_sided);
        gl_set_vec3(gpu, "glow", material->glow);
    }
    if (material_is_blended(material)) use_blending(material);
    gl_set_float(gpu, "opacity",
                 material->opacity * (material->alpha == ALPHA_BLEND ? 1 - material->fade : 1));
    gl_set_float(gpu, "cutoff", material->cutoff);
    // A roof casts a shadow whichever way it faces. A model is closed, so its front is enough.
    if (material->two_sided || (to_sun && features & FEATURE_LEVEL)) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
    }
}
