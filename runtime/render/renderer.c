#include "render/renderer.h"

#include "base/heap.h"
#include "render/meshes.h"
#include "render/scene.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

enum { SHADOW_UNIT = 1, JOINT_UNIT = 2 };

struct Renderer {
    GLuint lit, depth_only, sky, flat; // programs
    GLuint shadow_target, shadow_map, atlas, joint_buffer, joint_texture;
    GLuint target, resolved, stores[3];
    GLuint flat_layout, flat_buffer, no_layout;
    int width, height, samples, shadow_texels;
    MeshCache meshes;
    Scene scene;
    Instance level;
    uint32_t level_serial;
};

static void create_shadow_map(Renderer *renderer) {
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    renderer->shadow_map = gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, renderer->shadow_texels,
                 renderer->shadow_texels, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glActiveTexture(GL_TEXTURE0);
    glGenFramebuffers(1, &renderer->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

// Each joint is three texels: its twelve floats in order.
static void create_joint_buffer(Renderer *renderer) {
    glGenBuffers(1, &renderer->joint_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, renderer->joint_buffer);
    glActiveTexture(GL_TEXTURE0 + JOINT_UNIT);
    glGenTextures(1, &renderer->joint_texture);
    glBindTexture(GL_TEXTURE_BUFFER, renderer->joint_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, renderer->joint_buffer);
    glActiveTexture(GL_TEXTURE0);
    GLuint programs[] = {renderer->depth_only, renderer->lit};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        glUseProgram(programs[i]);
        glUniform1i(glGetUniformLocation(programs[i], "joint_table"), JOINT_UNIT);
    }
}

static void create_flat_layout(Renderer *renderer) {
    glGenVertexArrays(1, &renderer->flat_layout);
    glBindVertexArray(renderer->flat_layout);
    glGenBuffers(1, &renderer->flat_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->flat_buffer);
    gl_attribute(0, 3, sizeof(FlatVertex), offsetof(FlatVertex, position));
    gl_attribute(1, 2, sizeof(FlatVertex), offsetof(FlatVertex, u));
    gl_attribute(2, 4, sizeof(FlatVertex), offsetof(FlatVertex, color));
    renderer->atlas = gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
}

Renderer *renderer_create(bool stills, Error *error) {
    Renderer *renderer = heap_alloc(1, sizeof *renderer);
    renderer->lit = gl_program("model.vert", "lit.frag", error);
    renderer->depth_only = gl_program("model.vert", "depth.frag", error);
    renderer->sky = gl_program("sky.vert", "sky.frag", error);
    renderer->flat = gl_program("flat.vert", "flat.frag", error);
    if (!renderer->lit || !renderer->depth_only || !renderer->sky || !renderer->flat) {
        free(renderer);
        return NULL;
    }
    bool software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    renderer->samples = software && !stills ? 0 : 4;
    renderer->shadow_texels = software && !stills ? 1024 : 4096;
    create_shadow_map(renderer);
    create_joint_buffer(renderer);
    create_flat_layout(renderer);
    glGenVertexArrays(1, &renderer->no_layout);
    glGenFramebuffers(1, &renderer->target);
    glGenFramebuffers(1, &renderer->resolved);
    glGenRenderbuffers(COUNT_OF(renderer->stores), renderer->stores);
    glUseProgram(renderer->lit);
    glUniform1i(glGetUniformLocation(renderer->lit, "shadow_map"), SHADOW_UNIT);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    scene_init(&renderer->scene);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) return;
    meshes_free(&renderer->meshes);
    scene_free(&renderer->scene);
    free(renderer);
}

static void attach_store(const Renderer *renderer, GLuint store, GLenum attachment, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, store);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples,
                                     attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24
                                                                       : GL_RGBA8,
                                     renderer->width, renderer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, store);
}

static void resize(Renderer *renderer, int width, int height) {
    if (width == renderer->width && height == renderer->height) return;
    renderer->width = width;
    renderer->height = height;
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->target);
    attach_store(renderer, renderer->stores[0], GL_COLOR_ATTACHMENT0, renderer->samples);
    attach_store(renderer, renderer->stores[1], GL_DEPTH_ATTACHMENT, renderer->samples);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->resolved);
    attach_store(renderer, renderer->stores[2], GL_COLOR_ATTACHMENT0, 0);
}

static void draw_models(Renderer *renderer, GLuint program, const Matrix *to_clip) {
    gl_set_matrix(program, "to_clip", to_clip);
    gl_set_float(program, "ruled", 0);
    meshes_draw(&renderer->meshes, program, renderer->scene.instances.items,
                renderer->scene.instances.count);
    gl_set_float(program, "ruled", 1);
    meshes_draw(&renderer->meshes, program, &renderer->level, 1);
}

static void draw_shadows(Renderer *renderer, const Matrix *to_sun) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, renderer->shadow_texels, renderer->shadow_texels);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->depth_only);
    draw_models(renderer, renderer->depth_only, to_sun);
}

static void use_lighting(GLuint program, const Lighting *lighting, const Viewpoint *viewpoint) {
    glUseProgram(program);
    gl_set_vec3(program, "eye", viewpoint->eye);
    gl_set_vec3(program, "sun", vec3_normalized(lighting->sun));
    gl_set_vec3(program, "sunlight", color_to_linear(lighting->sunlight));
    gl_set_vec3(program, "ambient", color_to_linear(lighting->ambient));
    gl_set_vec3(program, "sky", color_to_linear(lighting->sky));
    gl_set_vec3(program, "horizon", color_to_linear(lighting->horizon));
    gl_set_float(program, "fog", lighting->fog);
}

static void draw_sky(const Renderer *renderer, const Lighting *lighting,
                     const Viewpoint *viewpoint) {
    use_lighting(renderer->sky, lighting, viewpoint);
    float aspect = (float)viewpoint->width / (float)viewpoint->height;
    gl_set_vec3(renderer->sky, "forward", viewpoint->forward);
    gl_set_vec3(renderer->sky, "right",
                vec3_scale(viewpoint->right, viewpoint->half_height * aspect));
    gl_set_vec3(renderer->sky, "up", vec3_scale(viewpoint->up, viewpoint->half_height));
    glBindVertexArray(renderer->no_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_flat(const Renderer *renderer, GLenum mode, const FlatArray *vertices,
                      const Matrix *to_clip) {
    if (vertices->count == 0) return;
    glUseProgram(renderer->flat);
    gl_set_matrix(renderer->flat, "to_clip", to_clip);
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    glBindVertexArray(renderer->flat_layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->flat_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->count * sizeof(FlatVertex)),
                 vertices->items, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glDrawArrays(mode, 0, (GLsizei)vertices->count);
    glDisable(GL_BLEND);
}

static void draw_held(Renderer *renderer, Frame *frame, const Viewpoint *viewpoint) {
    Quat look = rotation_towards(frame->camera.yaw, frame->camera.pitch);
    for (uint32_t i = 0; i < frame->held.count; i++) {
        Instance held = frame->held.items[i];
        held.position = vec3_add(viewpoint->eye, quat_rotate(look, held.position));
        held.rotation = look;
        if (i == 0) glClear(GL_DEPTH_BUFFER_BIT);
        glUseProgram(renderer->lit);
        gl_set_float(renderer->lit, "ruled", 0);
        meshes_draw(&renderer->meshes, renderer->lit, &held, 1);
    }
}

static void take_changes(Renderer *renderer, const Level *level, Font *font) {
    if (renderer->level_serial != level->serial)
        meshes_forget(&renderer->meshes, renderer->level.model);
    renderer->level_serial = level->serial;
    renderer->level = (Instance){
        .model = &level->geometry.model, .rotation.w = 1, .scale = {1, 1, 1}, .tint = {1, 1, 1}};
    const uint8_t *atlas = font_take_atlas(font);
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    if (atlas)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                     atlas);
}

void renderer_draw(Renderer *renderer, const World *world, Frame *frame, const Viewpoint *viewpoint,
                   float blend) {
    const Lighting *lighting = &world_level(world)->lighting;
    resize(renderer, viewpoint->width, viewpoint->height);
    take_changes(renderer, world_level(world), frame->font);
    scene_gather(&renderer->scene, world, &frame->camera, blend);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(renderer->scene.joints.count * sizeof(Affine)),
                 renderer->scene.joints.items, GL_STREAM_DRAW);
    glEnable(GL_DEPTH_TEST);
    Matrix to_sun = viewpoint_sun(viewpoint, lighting->sun, renderer->shadow_texels);
    draw_shadows(renderer, &to_sun);

    glBindFramebuffer(GL_FRAMEBUFFER, renderer->target);
    glViewport(0, 0, renderer->width, renderer->height);
    glClear(GL_DEPTH_BUFFER_BIT);
    use_lighting(renderer->lit, lighting, viewpoint);
    gl_set_matrix(renderer->lit, "to_sun", &to_sun);
    draw_models(renderer, renderer->lit, &viewpoint->to_clip);
    draw_sky(renderer, lighting, viewpoint);
    draw_flat(renderer, GL_LINES, &frame->lines, &viewpoint->to_clip);
    draw_held(renderer, frame, viewpoint);

    glDisable(GL_DEPTH_TEST);
    Matrix from_pixels = {
        {{2 / (float)renderer->width}, {0, -2 / (float)renderer->height}, {0}, {-1, 1, 0, 1}}};
    draw_flat(renderer, GL_TRIANGLES, &frame->overlay, &from_pixels);
}

static void copy_to(const Renderer *renderer, GLuint destination) {
    int width = renderer->width, height = renderer->height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// Binds the picture for reading, with one sample a pixel.
static void resolve(const Renderer *renderer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->target);
    if (renderer->samples == 0) return;
    copy_to(renderer, renderer->resolved);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->resolved);
}

void renderer_show(Renderer *renderer) {
    resolve(renderer);
    copy_to(renderer, 0);
}

Image renderer_read(Renderer *renderer) {
    resolve(renderer);
    size_t row = (size_t)renderer->width * 4;
    Image image = {heap_alloc((size_t)renderer->height, row), renderer->width, renderer->height};
    for (int y = 0; y < image.height; y++)
        glReadPixels(0, image.height - 1 - y, image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels + (size_t)y * row);
    for (size_t at = 3; at < row * (size_t)image.height; at += 4) image.pixels[at] = 255;
    return image;
}
