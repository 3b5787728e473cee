// The few OpenGL routines that every pass shares.
#pragma once

#include "content/model/image.h"
#include "render/frame/camera.h"
#include "render/gl/shaders.h"

// Of one picture, shadows included.
typedef struct {
    uint32_t draw_calls, instances, lights, particles;
    uint64_t triangles;
    uint32_t meshes;        // the models that the graphics card holds
    double prepare_seconds; // to cull, pose and list all that is drawn, and send the joints
} RenderStats;

typedef struct {
    Shaders *shaders;
    Quality quality;
    GLuint program; // the one in use
    GLuint no_layout;
    RenderStats stats;
} Gpu;

int gl_limit(GLenum name);
// The longest side of anything that can be drawn into.
int gl_largest_target(void);
// Takes the errors since the last check, and tells the user that `what`, such as "a model", was
// refused. Gives GL_OUT_OF_MEMORY if that is among them, or else any of them, or GL_NO_ERROR.
GLenum gl_check(const char *what);
// The same, and whether the bound framebuffer, which has just been made, can be used.
bool gl_check_target(const char *what);

// Whether what is drawn next is held, and so in front of all the world.
void gl_use_depths(bool held);

void gl_use(Gpu *gpu, ProgramKind kind, unsigned features);

// These set a uniform of the program in use.
void gl_set_float(const Gpu *gpu, const char *name, float value);
void gl_set_vec3(const Gpu *gpu, const char *name, Vec3 value);
void gl_set_matrix(const Gpu *gpu, const char *name, const Matrix *value);

void gl_count_draw(Gpu *gpu, uint64_t triangles);
// One triangle over the whole viewport, for screen.vert.
void gl_cover(Gpu *gpu);

// A vertex array, and the buffer that it reads.
typedef struct {
    GLuint layout, buffer;
} Stream;

// Leaves both bound. Returns true if it is new, and so has no attributes yet.
bool gl_stream(Stream *stream, const void *items, size_t size);
void gl_stream_free(Stream *stream);
// Floats from the bound array buffer.
void gl_attribute(GLuint location, int floats, size_t stride, size_t offset);

// A buffer that shaders read as a texture.
typedef struct {
    GLuint buffer, texture;
} TextureBuffer;

// Makes it if it is zeroed, and leaves it bound to that unit.
void gl_fill_texture_buffer(TextureBuffer *table, int unit, GLenum format, const void *items,
                            size_t size, GLenum usage);
void gl_bind_texture_buffer(int unit, const TextureBuffer *table);
void gl_texture_buffer_free(TextureBuffer *table);

void gl_bind(int unit, GLuint texture);
// These leave it bound to UNIT_IMAGE.
GLuint gl_texture(GLenum filter, GLenum wrap);
// With mipmaps.
GLuint gl_image(const Image *image, GLenum format, float anisotropy);
// Fills the bound texture, with one byte a texel for GL_R8 and otherwise four. What is too large
// for the driver is halved until it fits, and then this gives false.
bool gl_upload(const uint8_t *texels, int width, int height, GLenum format);
