#include "render/gl/canvas.h"

#include "base/heap.h"

enum { SMALLEST_SIDE = 256 };

static Sheet sheet_create(GLenum format, int width, int height) {
    Sheet sheet = {0, gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE), width, height};
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                 NULL);
    glGenFramebuffers(1, &sheet.target);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet.target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet.texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return sheet;
}

static void sheet_free(const Sheet *sheet) {
    glDeleteFramebuffers(1, &sheet->target);
    glDeleteTextures(1, &sheet->texture);
}

static void sheet_bind(const Sheet *sheet) {
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->target);
    glViewport(0, 0, sheet->width, sheet->height);
}

static void attach_store(const Canvas *canvas, GLuint store, GLenum attachment, GLenum format) {
    glBindRenderbuffer(GL_RENDERBUFFER, store);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, canvas->samples, format,
                                     canvas->picture.width, canvas->picture.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, store);
}

static void canvas_free(Canvas *canvas) {
    sheet_free(&canvas->picture);
    for (int i = 0; i < canvas->bloom_steps; i++) sheet_free(&canvas->bloom[i]);
    glDeleteFramebuffers(1, &canvas->sampled);
    glDeleteRenderbuffers(2, canvas->stores);
    canvas->sampled = 0;
    canvas->bloom_steps = 0;
}

// The widest blur is the same share of the picture at any size.
static bool add_bloom(Canvas *canvas, int width, int height) {
    while (canvas->bloom_steps < MOST_BLOOM_STEPS && height >= 32 && width >= 2) {
        width /= 2;
        height /= 2;
        canvas->bloom[canvas->bloom_steps++] = sheet_create(GL_RGBA16F, width, height);
        if (!gl_check_target("a halo")) return false;
    }
    return true;
}

// A `plain` one asks for the least: one sample, no halo, and only formats that every driver must
// draw into.
static bool create(Canvas *canvas, int longest, bool plain) {
    canvas_free(canvas);
    const Preset *preset = canvas->preset;
    float shrink = minf((float)longest / maxf((float)canvas->width, (float)canvas->height), 1);
    int width = (int)maxf(roundf((float)canvas->width * shrink), 1);
    int height = (int)maxf(roundf((float)canvas->height * shrink), 1);
    GLenum format = preset->samples ? GL_SRGB8_ALPHA8 : plain ? GL_RGBA8 : GL_RGB8;
    canvas->picture = sheet_create(format, width, height);
    bool ok = gl_check_target("a picture");
    int most_samples = plain ? 0 : gl_limit(GL_MAX_SAMPLES);
    canvas->samples = preset->samples < most_samples ? preset->samples : most_samples;
    glGenRenderbuffers(2, canvas->stores);
    if (preset->samples) {
        glGenFramebuffers(1, &canvas->sampled);
        glBindFramebuffer(GL_FRAMEBUFFER, canvas->sampled);
        attach_store(canvas, canvas->stores[0], GL_COLOR_ATTACHMENT0, format);
    }
    attach_store(canvas, canvas->stores[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    return gl_check_target("a picture") && ok &&
           (plain || !preset->bloom || add_bloom(canvas, width, height));
}

void canvas_resize(Canvas *canvas, const Preset *preset, int width, int height) {
    if (preset == canvas->preset && width == canvas->width && height == canvas->height) return;
    canvas->preset = preset;
    canvas->width = width;
    canvas->height = height;
    int longest = width > height ? width : height;
    if (longest > gl_largest_target()) longest = gl_largest_target();
    if (create(canvas, longest, false)) return;
    while (!create(canvas, longest, true) && longest > SMALLEST_SIDE) longest /= 2;
}

void canvas_begin(const Canvas *canvas) {
    sheet_bind(&canvas->picture);
    if (canvas->sampled) glBindFramebuffer(GL_FRAMEBUFFER, canvas->sampled);
    if (canvas->sampled) glEnable(GL_FRAMEBUFFER_SRGB);
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void copy(const Canvas *canvas, GLuint from, GLuint to, int width, int height) {
    const Sheet *picture = &canvas->picture;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, picture->width, picture->height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT, width == picture->width ? GL_NEAREST : GL_LINEAR);
}

static void blur(Gpu *gpu, const Sheet *from, const Sheet *to, float by_alpha, float strength) {
    sheet_bind(to);
    gl_bind(UNIT_IMAGE, from->texture);
    gl_set_float(gpu, "by_alpha", by_alpha);
    gl_set_float(gpu, "strength", strength);
    gl_cover(gpu);
}

void canvas_finish(const Canvas *canvas, Gpu *gpu) {
    if (!canvas->sampled) return;
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_DEPTH_TEST);
    copy(canvas, canvas->sampled, canvas->picture.target, canvas->picture.width,
         canvas->picture.height);
    if (canvas->bloom_steps == 0) return;
    gl_use(gpu, PROGRAM_BLOOM, 0);
    const Sheet *bloom = canvas->bloom;
    for (int i = 0; i < canvas->bloom_steps; i++)
        blur(gpu, i ? &bloom[i - 1] : &canvas->picture, &bloom[i], i ? 0 : 1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = canvas->bloom_steps - 1; i > 0; i--) blur(gpu, &bloom[i], &bloom[i - 1], 0, 1);
    // Lightens without ever passing white, so what glows keeps its colour.
    glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ONE);
    blur(gpu, &bloom[0], &canvas->picture, 0, 2.6f / (float)canvas->bloom_steps);
    glDisable(GL_BLEND);
}

void canvas_bind(const Canvas *canvas) {
    sheet_bind(&canvas->picture);
}

void canvas_show(const Canvas *canvas) {
    glDisable(GL_FRAMEBUFFER_SRGB);
    if (canvas->preset) copy(canvas, canvas->picture.target, 0, canvas->width, canvas->height);
}

Image canvas_read(const Canvas *canvas) {
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->picture.target);
    Image image = {.width = canvas->picture.width, .height = canvas->picture.height};
    size_t row = (size_t)image.width * 4;
    image.pixels = heap_alloc((size_t)image.height, row);
    for (int y = 0; y < image.height; y++)
        glReadPixels(0, image.height - 1 - y, image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels + (size_t)y * row);
    for (size_t at = 3; at < row * (size_t)image.height; at += 4) image.pixels[at] = 255;
    return image;
}
