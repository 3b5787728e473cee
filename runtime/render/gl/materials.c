#include "render/gl/materials.h"

Textures textures_upload(const Model *model, Quality quality) {
    Textures textures = {0};
    for (uint32_t i = 0; i < model->images.count; i++) {
        array_push(NULL, &textures,
                   gl_image(&model->images.items[i], GL_SRGB8_ALPHA8, PRESETS[quality].anisotropy));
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

void material_use(Gpu *gpu, const Material *material, const Textures *textures, unsigned features,
                  const Matrix *to_sun) {
    bool masked = material->alpha == ALPHA_MASK && material->image >= 0;
    if (masked) features |= FEATURE_MASKED;
    if (material->image >= 0 && (masked || !to_sun)) {
        features |= FEATURE_TEXTURED;
        gl_bind(UNIT_IMAGE, textures->items[material->image]);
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
            gl_bind(UNIT_GLOW_IMAGE, textures->items[material->glow_image]);
        if (material->alpha == ALPHA_BLEND) features |= FEATURE_BLENDED;
        gl_use(gpu, PROGRAM_SURFACE, features | (material->unlit ? FEATURE_UNLIT : 0));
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
