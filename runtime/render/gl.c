#include "render/gl.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

void gl_use(Gpu *gpu, ProgramKind kind, unsigned features) {
    gpu->program = shaders_program(gpu->shaders, kind, features, gpu->quality);
    glUseProgram(gpu->program);
}

void gl_set_float(const Gpu *gpu, const char *name, float value) {
    glUniform1f(glGetUniformLocation(gpu->program, name), value);
}

void gl_set_vec3(const Gpu *gpu, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(gpu->program, name), value.x, value.y, value.z);
}

void gl_set_matrix(const Gpu *gpu, const char *name, const Matrix *value) {
    glUniformMatrix4fv(glGetUniformLocation(gpu->program, name), 1, GL_FALSE, value->columns[0]);
}

void gl_count_draw(Gpu *gpu, uint64_t triangles) {
    gpu->stats.draw_calls++;
    gpu->stats.triangles += triangles;
}

void gl_cover(Gpu *gpu) {
    if (!gpu->no_layout) glGenVertexArrays(1, &gpu->no_layout);
    glBindVertexArray(gpu->no_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gl_count_draw(gpu, 1);
}

bool gl_stream(Stream *stream, const void *items, size_t size) {
    bool fresh = !stream->layout;
    if (fresh) glGenVertexArrays(1, &stream->layout);
    if (fresh) glGenBuffers(1, &stream->buffer);
    glBindVertexArray(stream->layout);
    glBindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, GL_STREAM_DRAW);
    return fresh;
}

void gl_stream_free(Stream *stream) {
    glDeleteVertexArrays(1, &stream->layout);
    glDeleteBuffers(1, &stream->buffer);
    *stream = (Stream){0};
}

void gl_attribute(GLuint location, int floats, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          (const void *)offset);
}

void gl_bind(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

GLuint gl_texture(GLenum filter, GLenum wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)wrap);
    return texture;
}

static void upload_within(const Image *image, GLenum format, int largest) {
    int step = 1;
    while (image->width > largest * step || image->height > largest * step) step *= 2;
    int width = (image->width + step - 1) / step, height = (image->height + step - 1) / step;
    uint8_t *fewer = step > 1 ? heap_alloc((size_t)width * (size_t)height, 4) : NULL;
    for (size_t i = 0; fewer && i < (size_t)width * (size_t)height; i++) {
        size_t from = (i / (size_t)width * (size_t)image->width + i % (size_t)width) * (size_t)step;
        memcpy(fewer + 4 * i, image->pixels + 4 * from, 4);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 fewer ? fewer : image->pixels);
    free(fewer);
}

GLuint gl_image(const Image *image, GLenum format, float anisotropy) {
    static const GLenum WRAPS[WRAP_COUNT] = {[WRAP_REPEAT] = GL_REPEAT,
                                             [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                             [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint texture = gl_texture(anisotropy > 0 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST,
                                WRAPS[image->sampler.across]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)WRAPS[image->sampler.down]);
    if (image->sampler.blocky) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    } else if (anisotropy > 1 && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    upload_within(image, format, largest);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}
