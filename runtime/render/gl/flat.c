#include "render/gl/flat.h"

#include "base/heap.h"
#include "files/extensions.h"
#include "files/files.h"

#include <stdlib.h>
#include <string.h>

#define MOST_UI_TEXELS ((size_t)1 << 27)

static bool read_image(const Flat *flat, const char *path, Image *image, Error *error) {
    Bytes bytes = {0};
    bool ok = content_expect(path, CONTENT_IMAGE, error) && files_read(path, &bytes, error) &&
              image_decode(path, bytes.data, bytes.size, image, error);
    free(bytes.data);
    if (!ok || flat->image_texels + (size_t)image->width * (size_t)image->height <= MOST_UI_TEXELS)
        return ok;
    free(image->pixels);
    *image = (Image){0};
    return error_set(error, "%s: the view's images may have %zu pixels in all", path,
                     MOST_UI_TEXELS);
}

// So that the colour of what is clear does not bleed into the edges of what is not.
static void premultiply(Image *image) {
    for (size_t at = 0; at < (size_t)image->width * (size_t)image->height * 4; at += 4) {
        for (size_t i = at; i < at + 3; i++)
            image->pixels[i] = (uint8_t)((image->pixels[i] * image->pixels[at + 3] + 127) / 255);
    }
}

bool flat_image(Flat *flat, const char *path, UiImage *image, Error *error) {
    for (uint32_t i = 0; i < flat->images.count; i++) {
        *image = flat->images.items[i];
        if (strcmp(image->path, path) == 0) return true;
    }
    *image = (UiImage){0};
    if (flat->images.count == MOST_UI_IMAGES)
        return error_set(error, "%s: the view may have at most %d images", path, MOST_UI_IMAGES);
    Image read = {0};
    bool ok = read_image(flat, path, &read, error);
    if (!ok) read = image_checkerboard();
    read.sampler.across = read.sampler.down = WRAP_CLAMP;
    premultiply(&read);
    *image =
        (UiImage){heap_string(path), gl_image(&read, GL_RGBA8, 1), read.width, read.height, false};
    flat->image_texels += (size_t)read.width * (size_t)read.height;
    array_push(NULL, &flat->images, *image);
    free(read.pixels);
    image->fresh = true;
    return ok;
}

void flat_forget_images(Flat *flat) {
    for (uint32_t i = 0; i < flat->images.count; i++) {
        glDeleteTextures(1, &flat->images.items[i].texture);
        free(flat->images.items[i].path);
    }
    array_free(NULL, &flat->images);
    flat->image_texels = 0;
}

void flat_take_font(Flat *flat, Font *font) {
    if (!flat->atlas) {
        flat->atlas = gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                         (GLint[]){GL_RED, GL_RED, GL_RED, GL_RED});
    }
    AtlasRows rows = font_take_changes(font);
    if (rows.count == 0) return;
    gl_bind(UNIT_IMAGE, flat->atlas);
    if (flat->atlas_whole) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, ATLAS_SIZE, rows.count, GL_RED,
                        GL_UNSIGNED_BYTE, rows.texels);
    } else {
        const uint8_t *all = rows.texels - (size_t)rows.first * ATLAS_SIZE;
        flat->atlas_whole = gl_upload(all, ATLAS_SIZE, ATLAS_SIZE, GL_R8);
    }
}

// Colours are written as they were given, and blend as they would in a paint program.
static void begin(Flat *flat, const FlatArray *vertices) {
    if (gl_stream(&flat->stream, vertices->items, vertices->count * sizeof(FlatVertex))) {
        gl_attribute(0, 3, sizeof(FlatVertex), offsetof(FlatVertex, position));
        gl_attribute(1, 2, sizeof(FlatVertex), offsetof(FlatVertex, u));
        gl_attribute(2, 4, sizeof(FlatVertex), offsetof(FlatVertex, color));
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
}

static void use_texture(const Flat *flat, Gpu *gpu, uint32_t texture, const Matrix *to_clip) {
    gl_use(gpu, PROGRAM_OVERLAY, texture == NO_TEXTURE ? 0 : FEATURE_TEXTURED);
    gl_set_matrix(gpu, "to_clip", to_clip);
    if (texture != NO_TEXTURE) gl_bind(UNIT_IMAGE, texture ? texture : flat->atlas);
}

void flat_draw_shapes(Flat *flat, Gpu *gpu, GLenum mode, const FlatArray *vertices,
                      const Matrix *to_clip) {
    if (vertices->count == 0) return;
    begin(flat, vertices);
    use_texture(flat, gpu, NO_TEXTURE, to_clip);
    glDrawArrays(mode, 0, (GLsizei)vertices->count);
    gl_count_draw(gpu, 0);
    glDisable(GL_BLEND);
}

void flat_draw_overlay(Flat *flat, Gpu *gpu, const Overlay *overlay, int width, int height) {
    if (overlay->vertices.count == 0) return;
    Matrix from_pixels = {{{2 / (float)width}, {0, -2 / (float)height}, {0}, {-1, 1, 0, 1}}};
    begin(flat, &overlay->vertices);
    glDisable(GL_DEPTH_TEST);
    for (uint32_t i = 0; i < overlay->runs.count; i++) {
        const OverlayRun *run = &overlay->runs.items[i];
        uint32_t end = i + 1 < overlay->runs.count ? run[1].first : overlay->vertices.count;
        use_texture(flat, gpu, run->texture, &from_pixels);
        glDrawArrays(GL_TRIANGLES, (GLint)run->first, (GLsizei)(end - run->first));
        gl_count_draw(gpu, (end - run->first) / 3);
    }
    glDisable(GL_BLEND);
}
