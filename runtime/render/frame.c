#include "render/frame.h"

// A view that draws in an endless loop is stopped by the watchdog; until then this bounds its
// memory.
enum { MOST_VERTICES = 3 << 20, RING_SIDES = 40 };

void frame_init(Frame *frame) {
    *frame = (Frame){.camera = {.position = {0, 8, -14}, .pitch = -28, .fov = 65},
                     .font = font_create()};
}

void frame_free(Frame *frame) {
    font_free(frame->font);
    array_free(NULL, &frame->lines);
    array_free(NULL, &frame->overlay);
    array_free(NULL, &frame->held);
}

void frame_clear(Frame *frame) {
    frame->lines.count = frame->overlay.count = frame->held.count = 0;
    font_begin_frame(frame->font);
}

void frame_line(Frame *frame, Vec3 from, Vec3 to, Color color) {
    if (frame->lines.count >= MOST_VERTICES) return;
    array_push(NULL, &frame->lines, (FlatVertex){from, ATLAS_WHITE, ATLAS_WHITE, color});
    array_push(NULL, &frame->lines, (FlatVertex){to, ATLAS_WHITE, ATLAS_WHITE, color});
}

void frame_ring(Frame *frame, Vec3 center, Vec3 a, Vec3 b, Color color) {
    Vec3 from = vec3_add(center, a);
    for (int side = 1; side <= RING_SIDES; side++) {
        Vec3 turn = yaw_forward(360.0f * (float)side / RING_SIDES);
        Vec3 to = vec3_add_scaled(vec3_add_scaled(center, a, turn.z), b, turn.x);
        frame_line(frame, from, to, color);
        from = to;
    }
}

static Vec3 corner_of(Bounds box, int bits) {
    return (Vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                  bits & 4 ? box.max.z : box.min.z};
}

void frame_box(Frame *frame, Bounds box, Color color) {
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis))
                frame_line(frame, corner_of(box, corner), corner_of(box, corner | axis), color);
        }
    }
}

static void add_quad(Frame *frame, Rect place, Rect source, Color color) {
    static const float corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    if (frame->overlay.count >= MOST_VERTICES) return;
    for (int i = 0; i < 6; i++) {
        float s = corners[i][0], t = corners[i][1];
        Vec3 position = {place.x + s * place.width, place.y + t * place.height, 0};
        array_push(NULL, &frame->overlay,
                   (FlatVertex){position, source.x + s * source.width, source.y + t * source.height,
                                color});
    }
}

void frame_rect(Frame *frame, float x, float y, float width, float height, Color color) {
    add_quad(frame, (Rect){x, y, width, height}, (Rect){ATLAS_WHITE, ATLAS_WHITE, 0, 0}, color);
}

typedef struct {
    const char *end, *next;
    float width;
} Line;

// Breaks at the last space that fits, or within a word that is too long by itself.
static Line measure_line(Font *font, const char *text, int size, float wrap) {
    Line line = {text, text, 0}, at_space = {0};
    while (*line.next && *line.next != '\n') {
        const char *after = line.next;
        uint32_t character = font_next_character(&after);
        if (character == ' ') at_space = (Line){line.end, after, line.width};
        float width = line.width + font_glyph(font, character, size)->advance;
        if (wrap > 0 && width > wrap && line.end > text) return at_space.end ? at_space : line;
        line = (Line){after, after, width};
    }
    line.next += *line.next == '\n';
    return line;
}

TextSize frame_text(Frame *frame, const char *text, TextStyle style) {
    int size = (int)clampf(roundf(style.size), 4, LARGEST_TEXT);
    TextSize total = {0};
    do {
        Line line = measure_line(frame->font, text, size, style.wrap);
        float x = style.x - style.align * line.width, y = roundf(style.y + total.height);
        while (style.color.a > 0 && text < line.end) {
            const Glyph *glyph = font_glyph(frame->font, font_next_character(&text), size);
            Rect place = {roundf(x) + glyph->place.x, y + glyph->place.y, glyph->place.width,
                          glyph->place.height};
            add_quad(frame, place, glyph->source, style.color);
            x += glyph->advance;
        }
        total =
            (TextSize){maxf(total.width, line.width), total.height + roundf(1.15f * (float)size)};
        text = line.next;
    } while (*text);
    return total;
}
