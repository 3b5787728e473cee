#include "render/gl/shadows.h"

enum { LEVEL_ONLY, TOGETHER };
enum { FEWEST_TEXELS = 128 };
// A cascade stays put until it is this share of its reach from where it should be.
#define SLACK 0.3f
#define WIDEST_REACH 250.0f

static bool create_maps(Shadows *shadows, const Preset *preset) {
    glDeleteFramebuffers(2, shadows->targets);
    glDeleteTextures(2, shadows->maps);
    *shadows = (Shadows){.preset = preset};
    glGenFramebuffers(2, shadows->targets);
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        shadows->maps[i] = gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16,
                     preset->shadow_texels * preset->cascades, preset->shadow_texels, 0,
                     GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        glBindFramebuffer(GL_FRAMEBUFFER, shadows->targets[i]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->maps[i],
                               0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        ok = gl_check_target("a shadow map");
    }
    gl_bind(UNIT_IMAGE, 0);
    gl_bind(UNIT_SHADOW_MAP, shadows->maps[TOGETHER]);
    return ok;
}

void shadows_fit(Shadows *shadows, Preset *preset) {
    if (shadows->preset == preset) return;
    while (!create_maps(shadows, preset) && preset->shadow_texels > FEWEST_TEXELS)
        preset->shadow_texels /= 2;
}

void shadows_aim(Shadows *shadows, const Viewpoint *viewpoint, Vec3 sun, Bounds level,
                 bool afresh) {
    const Preset *preset = shadows->preset;
    float whole = 0.52f * vec3_distance(level.min, level.max) + 4;
    for (int i = 0; i < preset->cascades; i++) {
        bool last = i == preset->cascades - 1;
        float reach = last ? minf(whole, WIDEST_REACH) : preset->shadow_reach[i];
        Vec3 middle =
            vec3_add_scaled(viewpoint->eye, viewpoint->forward, preset->shadow_lead * reach);
        if (last && whole <= WIDEST_REACH) middle = bounds_center(level);
        Cascade *cascade = &shadows->cascades[i];
        if (afresh || cascade->texel == 0 || vec3_distance(middle, cascade->middle) > SLACK * reach)
            cascade->middle = middle;
        Matrix to_clip = sun_matrix(sun, cascade->middle, reach, preset->shadow_texels);
        cascade->stale = afresh || !matrix_equal(&to_clip, &cascade->to_clip);
        cascade->to_clip = to_clip;
        cascade->texel = 2 * reach / (float)preset->shadow_texels;
    }
}

static bool has_copies(const Scene *scene, int pass) {
    for (uint32_t i = 0; i < scene->batches.all.count; i++) {
        if (scene->batches.all.items[i].copies[pass].count) return true;
    }
    return false;
}

void shadows_draw(Shadows *shadows, Gpu *gpu, Scenery *scenery, MeshCache *meshes, Scene *scene) {
    int side = shadows->preset->shadow_texels;
    // What is nearer the sun than a cascade's box is flattened against it, and still casts.
    glEnable(GL_DEPTH_CLAMP);
    for (int i = 0, x = 0; i < shadows->preset->cascades; i++, x += side) {
        Cascade *cascade = &shadows->cascades[i];
        glViewport(x, 0, side, side);
        if (cascade->stale) {
            glBindFramebuffer(GL_FRAMEBUFFER, shadows->targets[LEVEL_ONLY]);
            glEnable(GL_SCISSOR_TEST);
            glScissor(x, 0, side, side);
            glClear(GL_DEPTH_BUFFER_BIT);
            glDisable(GL_SCISSOR_TEST);
            Frustum frustum = frustum_of(&cascade->to_clip);
            scenery_find(scenery, STAGE_SHADOW, &frustum, (Vec3){0});
            scenery_draw(scenery, gpu, 0, &cascade->to_clip);
        }
        bool has_actors = i < shadows->preset->cascades - 1 && has_copies(scene, PASS_SHADOW + i);
        glBindFramebuffer(GL_FRAMEBUFFER, shadows->targets[TOGETHER]);
        if (cascade->stale || cascade->has_actors) {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, shadows->targets[LEVEL_ONLY]);
            glBlitFramebuffer(x, 0, x + side, side, x, 0, x + side, side, GL_DEPTH_BUFFER_BIT,
                              GL_NEAREST);
        }
        if (has_actors)
            meshes_draw(meshes, gpu, scene, PASS_SHADOW + i, STAGE_SHADOW, &cascade->to_clip);
        cascade->has_actors = has_actors;
    }
    glDisable(GL_DEPTH_CLAMP);
}
