#include "render/renderer.h"

#include "base/heap.h"
#include "render/decal_meshes.h"
#include "render/gl/blending.h"
#include "render/gl/canvas.h"
#include "render/gl/shadows.h"
#include "render/noise.h"
#include "render/scene/particles.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

struct Renderer {
    Gpu gpu;
    Preset presets[QUALITY_COUNT]; // within what the graphics card has
    Shaders *prepared;
    bool stills;
    bool shadows_stale; // the level or the shaders have changed since the last picture
    RenderStats stats;
    Canvas canvas;
    Shadows shadows;
    Scenery scenery;
    Scene scene;
    Marks marks;
    MeshCache meshes;
    Flat flat;
    Blending blending;
    Stream decals;
    GLuint world_block;
};

typedef struct {
    Vec3 xyz;
    float w;
} Row;

// As in world.glsl.
typedef struct {
    Matrix to_clip, to_cascade[MOST_CASCADES];
    float shadow_texel[MOST_CASCADES + 1];
    Row eye, sun;
    Vec3 sunlight;
    int32_t light_count;
    Row ambient, right, up, forward, sky, horizon;
    Row light_places[MOST_LIGHTS], light_colors[MOST_LIGHTS];
} WorldBlock;

const char *renderer_driver(void) {
    return (const char *)glGetString(GL_RENDERER);
}

static Preset fitted(Preset preset) {
    while (preset.shadow_texels * preset.cascades > gl_largest_target()) preset.shadow_texels /= 2;
    unsigned joints = (unsigned)gl_limit(GL_MAX_TEXTURE_BUFFER_SIZE) / JOINT_TEXELS;
    if (preset.joints > joints) preset.joints = joints;
    return preset;
}

static bool draws_in_software(void) {
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strstr(renderer_driver(), NAMES[i])) return true;
    }
    return false;
}

Renderer *renderer_create(bool stills, Error *error) {
    Renderer *renderer = heap_alloc(1, sizeof *renderer);
    renderer->stills = stills;
    Gpu *gpu = &renderer->gpu;
    gpu->shaders = shaders_read(NULL, 0, error);
    gpu->quality = draws_in_software() && !stills ? QUALITY_LOW : QUALITY_HIGH;
    for (int i = 0; i < QUALITY_COUNT; i++) renderer->presets[i] = fitted(PRESETS[i]);
    scene_init(&renderer->scene);
    if (!shaders_program(gpu->shaders, PROGRAM_SURFACE, 0, gpu->quality)) {
        error_set(error, "the graphics driver, %s, refused the shaders", renderer_driver());
        renderer_destroy(renderer);
        return NULL;
    }
    uint16_t *noise = noise_create();
    gl_bind(UNIT_NOISE, gl_texture(GL_LINEAR, GL_REPEAT));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, NOISE_SIZE, NOISE_SIZE, 0, GL_RED, GL_UNSIGNED_SHORT,
                 noise);
    free(noise);
    glGenBuffers(1, &renderer->world_block);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(-1, -4);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) return;
    shaders_free(renderer->gpu.shaders);
    shaders_free(renderer->prepared);
    flat_forget_images(&renderer->flat);
    meshes_forget(&renderer->meshes);
    blending_free(&renderer->blending);
    marks_free(&renderer->marks);
    scenery_free(&renderer->scenery);
    scene_free(&renderer->scene);
    free(renderer);
}

Quality renderer_quality(const Renderer *renderer) {
    return renderer->gpu.quality;
}

// Textures are filtered by the preset, so they are sent again.
void renderer_set_quality(Renderer *renderer, Quality quality) {
    if (quality == renderer->gpu.quality) return;
    renderer->gpu.quality = quality;
    meshes_forget(&renderer->meshes);
    textures_free(&renderer->scenery.textures);
}

RenderStats renderer_stats(const Renderer *renderer) {
    return renderer->stats;
}

bool renderer_image(Renderer *renderer, const char *path, UiImage *image, Error *error) {
    return flat_image(&renderer->flat, path, image, error);
}

bool renderer_prepare_reload(Renderer *renderer, const char *const *mods, int count, Error *error) {
    renderer_finish_reload(renderer, false);
    Shaders *shaders = shaders_read(mods, count, error);
    if (!shaders) return false;
    bool same = shaders_equal(shaders, renderer->gpu.shaders);
    bool ok = same || shaders_check(shaders, error);
    if (ok && !same) {
        renderer->prepared = shaders;
    } else {
        shaders_free(shaders);
    }
    return ok;
}

void renderer_finish_reload(Renderer *renderer, bool keep) {
    if (keep) flat_forget_images(&renderer->flat);
    if (keep && renderer->prepared) {
        shaders_free(renderer->gpu.shaders);
        renderer->gpu.shaders = renderer->prepared;
        renderer->shadows_stale = true;
    } else {
        shaders_free(renderer->prepared);
    }
    renderer->prepared = NULL;
}

static void send_world(const Renderer *renderer, const RenderContext *context) {
    const Lighting *lighting = &world_level(context->world)->lighting;
    const Viewpoint *view = context->viewpoint;
    const Scene *scene = &renderer->scene;
    float pixel = 2 * view->half_height / (float)view->height;
    WorldBlock block = {
        .to_clip = view->to_clip,
        .shadow_texel[MOST_CASCADES] = 1 / (float)context->preset->shadow_texels,
        .eye = {view->eye, lighting->fog},
        .sun = {vec3_normalized(lighting->sun),
                ((float)context->world->tick + context->blend) * TICK_SECONDS},
        .sunlight = color_to_linear(lighting->sunlight),
        .light_count = (int32_t)scene->light_count,
        .ambient = {color_to_linear(lighting->ambient), pixel},
        .right = {view->right, pixel * (float)view->width / 2},
        .up = {view->up, view->half_height},
        .forward.xyz = view->forward,
        .sky.xyz = color_to_linear(lighting->sky),
        .horizon.xyz = color_to_linear(lighting->horizon),
    };
    for (int i = 0; i < context->preset->cascades; i++) {
        block.to_cascade[i] = renderer->shadows.cascades[i].to_clip;
        block.shadow_texel[i] = renderer->shadows.cascades[i].texel;
    }
    for (uint32_t i = 0; i < scene->light_count; i++) {
        block.light_places[i] = (Row){scene->lights[i].position, 1 / scene->lights[i].range};
        block.light_colors[i].xyz = scene->lights[i].color;
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->world_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

static void draw_decals(Renderer *renderer) {
    const Marks *marks = &renderer->marks;
    if (marks->vertices.count == 0) return;
    if (gl_stream(&renderer->decals, marks->vertices.items,
                  marks->vertices.count * sizeof(MarkVertex))) {
        gl_attribute(0, 3, sizeof(MarkVertex), offsetof(MarkVertex, position));
        gl_attribute(1, 3, sizeof(MarkVertex), offsetof(MarkVertex, normal));
        gl_attribute(2, 4, sizeof(MarkVertex), offsetof(MarkVertex, u));
        gl_attribute(3, 4, sizeof(MarkVertex), offsetof(MarkVertex, color));
        gl_attribute(4, 3, sizeof(MarkVertex), offsetof(MarkVertex, lamps));
    }
    gl_use(&renderer->gpu, PROGRAM_DECAL, 0);
    glDisable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)marks->vertices.count);
    glDisable(GL_POLYGON_OFFSET_FILL);
    gl_count_draw(&renderer->gpu, marks->vertices.count / 3);
}

// What is solid goes roughly from near to far, and what is blended from far to near.
static void draw_world(Renderer *renderer, const RenderContext *context) {
    canvas_begin(&renderer->canvas);
    Gpu *gpu = &renderer->gpu;
    gl_use_depths(true);
    meshes_draw(&renderer->meshes, gpu, &renderer->scene, PASS_HELD, STAGE_SOLID, NULL);
    gl_use_depths(false);
    meshes_draw(&renderer->meshes, gpu, &renderer->scene, PASS_EYE, STAGE_SOLID, NULL);
    scenery_find(&renderer->scenery, STAGE_SOLID, &context->frusta[PASS_EYE],
                 context->viewpoint->eye);
    scenery_draw(&renderer->scenery, gpu, 0, NULL);
    glDepthMask(GL_FALSE);
    bool dark = color_to_linear(world_level(context->world)->lighting.sky).y < 1 / 9.0f;
    gl_use(gpu, PROGRAM_SKY, dark ? FEATURE_STARRY : 0);
    gl_cover(gpu);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    draw_decals(renderer);
    blending_draw(&renderer->blending, gpu, &renderer->scene, &renderer->meshes, &renderer->scenery,
                  context);
    const Frame *frame = context->frame;
    const Matrix *to_clip = &context->viewpoint->to_clip;
    flat_draw_shapes(&renderer->flat, gpu, GL_TRIANGLES, &frame->faces, to_clip);
    flat_draw_shapes(&renderer->flat, gpu, GL_LINES, &frame->lines, to_clip);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDepthRange(0, 1);
    canvas_finish(&renderer->canvas, gpu);
}

void renderer_follow_level(Renderer *renderer, const World *world) {
    if (!scenery_follow(&renderer->scenery, world_level(world))) return;
    renderer->shadows_stale = true;
    gl_check("the level");
}

static void gather(Renderer *renderer, RenderContext *context) {
    const Level *level = world_level(context->world);
    shadows_fit(&renderer->shadows, &renderer->presets[renderer->gpu.quality]);
    shadows_aim(&renderer->shadows, context->viewpoint, level->lighting.sun,
                renderer->scenery.bounds, renderer->shadows_stale);
    renderer->shadows_stale = false;
    context->irradiance = &renderer->scenery.irradiance;
    context->frusta[PASS_EYE] = frustum_of(&context->viewpoint->to_clip);
    for (int i = 0; i < context->preset->cascades - 1; i++)
        context->frusta[PASS_SHADOW + i] = frustum_of(&renderer->shadows.cascades[i].to_clip);
    context->relight = &renderer->scenery.relight;
    scenery_relight(&renderer->scenery,
                    (RelightView){.world = context->world,
                                  .blend = context->blend,
                                  .eye = context->viewpoint->eye,
                                  .frustum = &context->frusta[PASS_EYE],
                                  .texels = renderer->stills ? 0 : context->preset->relit_texels});
    scene_gather(&renderer->scene, context);
    particles_gather(&renderer->scene, context);
    scenery_light(&renderer->scenery, renderer->scene.lights, renderer->scene.light_count,
                  renderer->gpu.quality);
    marks_gather(&renderer->marks, &renderer->scene, &renderer->scenery, context);
}

// Processor time, so that other programs do not count.
static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void renderer_draw(Renderer *renderer, const World *world, Frame *frame, const Viewpoint *viewpoint,
                   float blend) {
    Gpu *gpu = &renderer->gpu;
    RenderContext context = {.world = world,
                             .frame = frame,
                             .viewpoint = viewpoint,
                             .blend = blend,
                             .preset = &renderer->presets[gpu->quality]};
    double began = thread_seconds();
    gather(renderer, &context);
    gpu->stats = (RenderStats){.lights = renderer->scene.light_count,
                               .particles = renderer->scene.particles};

    meshes_follow(&renderer->meshes, gpu, &renderer->scene);
    gpu->stats.prepare_seconds = thread_seconds() - began;
    canvas_resize(&renderer->canvas, context.preset, viewpoint->width, viewpoint->height);
    flat_take_font(&renderer->flat, frame->overlay.font);
    send_world(renderer, &context);
    glEnable(GL_DEPTH_TEST);
    shadows_draw(&renderer->shadows, gpu, &renderer->scenery, &renderer->meshes, &renderer->scene);
    draw_world(renderer, &context);
    renderer_draw_overlay(renderer, frame, viewpoint->width, viewpoint->height);
    renderer->stats = gpu->stats;
}

void renderer_draw_overlay(Renderer *renderer, Frame *frame, int width, int height) {
    if (width < 1 || height < 1) return;
    canvas_resize(&renderer->canvas, &renderer->presets[renderer->gpu.quality], width, height);
    canvas_bind(&renderer->canvas);
    flat_take_font(&renderer->flat, frame->overlay.font);
    flat_draw_overlay(&renderer->flat, &renderer->gpu, &frame->overlay, width, height);
    gl_check("a picture");
}

void renderer_show(Renderer *renderer) {
    canvas_show(&renderer->canvas);
}

Image renderer_read(Renderer *renderer) {
    return canvas_read(&renderer->canvas);
}
