#include "render/frame/overlay.h"

#include <string.h>

enum { CORNER_POINTS = 12, RIM_POINTS = 4 * CORNER_POINTS, LARGE_AREA = 100000 };

void overlay_init(Overlay *overlay) {
    *overlay = (Overlay){.font = font_create()};
}

void overlay_free(Overlay *overlay) {
    font_free(overlay->font);
    paragraph_free(&overlay->paragraph);
    array_free(NULL, &overlay->vertices);
    array_free(NULL, &overlay->runs);
}

void overlay_clear(Overlay *overlay) {
    overlay->vertices.count = overlay->runs.count = 0;
    font_begin_frame(overlay->font);
}

static void add_triangle(Overlay *overlay, uint32_t texture, FlatVertex a, FlatVertex b,
                         FlatVertex c) {
    if (overlay->vertices.count >= MOST_FLAT_VERTICES) return;
    if (!overlay->runs.count || overlay->runs.items[overlay->runs.count - 1].texture != texture)
        array_push(NULL, &overlay->runs, (OverlayRun){overlay->vertices.count, texture});
    array_push(NULL, &overlay->vertices, a);
    array_push(NULL, &overlay->vertices, b);
    array_push(NULL, &overlay->vertices, c);
}

static void add_quad(Overlay *overlay, uint32_t texture, const FlatVertex corners[4]) {
    add_triangle(overlay, texture, corners[0], corners[1], corners[2]);
    add_triangle(overlay, texture, corners[0], corners[2], corners[3]);
}

static FlatVertex solid(float x, float y, Color color) {
    return (FlatVertex){{x, y, 0}, ATLAS_WHITE, ATLAS_WHITE, color};
}

// From the top left, downwards first.
static void corners_of(Rect place, Rect source, Color color, FlatVertex corners[4]) {
    for (int i = 0; i < 4; i++) {
        float s = i >= 2 ? 1 : 0, t = i == 1 || i == 2 ? 1 : 0;
        corners[i] = (FlatVertex){{place.x + s * place.width, place.y + t * place.height, 0},
                                  source.x + s * source.width,
                                  source.y + t * source.height,
                                  color};
    }
}

// Fills between two loops.
static void add_band(Overlay *overlay, uint32_t texture, const FlatVertex *outer,
                     const FlatVertex *inner, int count) {
    for (int i = 0, before = count - 1; i < count; before = i++)
        add_quad(overlay, texture,
                 (FlatVertex[]){outer[before], outer[i], inner[i], inner[before]});
}

static Color color_between(Color a, Color b, float t) {
    return (Color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                   a.a + (b.a - a.a) * t};
}

// The loop that lies `inset` inside a panel's edge.
static void trace_rim(Rect place, const PanelStyle *style, float inset, float opacity,
                      FlatVertex rim[RIM_POINTS]) {
    float half_x = place.width / 2, half_y = place.height / 2, most = minf(half_x, half_y);
    inset = minf(inset, most);
    float radius = maxf(minf(style->radius, most) - inset, 0);
    for (int i = 0; i < RIM_POINTS; i++) {
        int corner = i / CORNER_POINTS;
        float angle =
            radians(90 * ((float)corner + (float)(i % CORNER_POINTS) / (CORNER_POINTS - 1)));
        float x = (corner == 0 || corner == 3 ? 1.0f : -1.0f) * (half_x - inset - radius) +
                  radius * cosf(angle);
        float y = (corner < 2 ? 1.0f : -1.0f) * (half_y - inset - radius) + radius * sinf(angle);
        Color color =
            color_between(style->top, style->bottom, clampf(0.5f + y / place.height, 0, 1));
        color.a *= opacity;
        rim[i] = solid(place.x + half_x + x, place.y + half_y + y, color);
    }
}

static void add_soft_panel(Overlay *overlay, uint32_t texture, Rect place,
                           const PanelStyle *style) {
    float fade = maxf(style->blur, 1) / 2, border = style->border;
    // A border that is thinner than its fade never gets to be solid.
    float solid_from = border > 0 ? minf(fade, border / 2) : fade;
    float opacity = border > 0 ? minf(border / (2 * fade), 1) : 1;
    FlatVertex outer[RIM_POINTS], inner[RIM_POINTS];
    trace_rim(place, style, -fade, 0, outer);
    trace_rim(place, style, solid_from, opacity, inner);
    add_band(overlay, texture, outer, inner, RIM_POINTS);
    if (border <= 0 || border >= minf(place.width, place.height) / 2) {
        for (int i = 2; i < RIM_POINTS; i++)
            add_triangle(overlay, texture, inner[0], inner[i - 1], inner[i]);
        return;
    }
    trace_rim(place, style, border - solid_from, opacity, outer);
    add_band(overlay, texture, inner, outer, RIM_POINTS);
    trace_rim(place, style, border + fade, 0, inner);
    add_band(overlay, texture, outer, inner, RIM_POINTS);
}

void overlay_panel(Overlay *overlay, Rect place, PanelStyle style) {
    place = (Rect){minf(place.x, place.x + place.width), minf(place.y, place.y + place.height),
                   fabsf(place.width), fabsf(place.height)};
    if (place.width == 0 || place.height == 0 || (style.top.a == 0 && style.bottom.a == 0)) return;
    // Sharing the atlas saves a draw call, which for a large panel is the lesser cost.
    uint32_t texture = place.width * place.height > LARGE_AREA ? NO_TEXTURE : 0;
    if (style.radius > 0 || style.border > 0 || style.blur > 0) {
        add_soft_panel(overlay, texture, place, &style);
        return;
    }
    FlatVertex corners[4];
    corners_of(place, (Rect){ATLAS_WHITE, ATLAS_WHITE, 0, 0}, style.top, corners);
    corners[1].color = corners[2].color = style.bottom;
    add_quad(overlay, texture, corners);
}

static float turn_of(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool is_ear(const FlatVertex *loop, int count, int at, float side) {
    Vec3 a = loop[(at + count - 1) % count].position, b = loop[at].position,
         c = loop[(at + 1) % count].position;
    if (side * turn_of(a, b, c) < 0) return false;
    for (int i = 2; i < count - 1; i++) {
        Vec3 p = loop[(at + i) % count].position;
        if (side * turn_of(a, b, p) >= 0 && side * turn_of(b, c, p) >= 0 &&
            side * turn_of(c, a, p) >= 0)
            return false;
    }
    return true;
}

// Uses up the loop. One that crosses itself runs out of ears, and is then cut anywhere.
static void clip_ears(Overlay *overlay, FlatVertex *loop, int count, float side) {
    for (int at = 0; count >= 3; count--) {
        for (int tries = 0; tries < count && !is_ear(loop, count, at, side); tries++)
            at = (at + 1) % count;
        add_triangle(overlay, 0, loop[(at + count - 1) % count], loop[at], loop[(at + 1) % count]);
        memmove(loop + at, loop + at + 1, (size_t)(count - at - 1) * sizeof *loop);
        at %= count - 1;
    }
}

static Vec3 edge_normal(Pixel from, Pixel to) {
    return vec3_normalized((Vec3){to.y - from.y, from.x - to.x, 0});
}

void overlay_polygon(Overlay *overlay, const Pixel *points, int count, Color color) {
    FlatVertex outer[MOST_POLYGON_POINTS], inner[MOST_POLYGON_POINTS];
    float area = 0;
    for (int i = 2; i < count; i++) {
        area += turn_of((Vec3){points[0].x, points[0].y, 0},
                        (Vec3){points[i - 1].x, points[i - 1].y, 0},
                        (Vec3){points[i].x, points[i].y, 0});
    }
    if (area == 0) return;
    float side = area > 0 ? 1 : -1;
    for (int i = 0; i < count; i++) {
        Pixel here = points[i];
        Vec3 mean = vec3_lerp(edge_normal(points[(i + count - 1) % count], here),
                              edge_normal(here, points[(i + 1) % count]), 0.5f);
        Vec3 out = vec3_scale(mean, 0.5f * side / maxf(vec3_dot(mean, mean), 0.1f));
        inner[i] = solid(here.x - out.x, here.y - out.y, color);
        outer[i] = solid(here.x + out.x, here.y + out.y, (Color){color.r, color.g, color.b, 0});
    }
    add_band(overlay, 0, outer, inner, count);
    clip_ears(overlay, inner, count, side);
}

void overlay_line(Overlay *overlay, Pixel from, Pixel to, float width, Color color) {
    color.a *= minf(width, 1);
    Vec3 out = vec3_scale(edge_normal(from, to), maxf(width, 1) / 2);
    overlay_polygon(overlay,
                    (Pixel[]){{from.x + out.x, from.y + out.y},
                              {to.x + out.x, to.y + out.y},
                              {to.x - out.x, to.y - out.y},
                              {from.x - out.x, from.y - out.y}},
                    4, color);
}

void overlay_image(Overlay *overlay, uint32_t texture, Rect place, float angle, Color color) {
    FlatVertex corners[4];
    corners_of((Rect){-place.width / 2, -place.height / 2, place.width, place.height},
               (Rect){0, 0, 1, 1}, color, corners);
    float sine = sinf(radians(angle)), cosine = cosf(radians(angle));
    for (int i = 0; i < 4; i++) {
        Vec3 at = corners[i].position;
        corners[i].position = (Vec3){place.x + place.width / 2 + at.x * cosine - at.y * sine,
                                     place.y + place.height / 2 + at.x * sine + at.y * cosine, 0};
    }
    add_quad(overlay, texture, corners);
}

static void add_letters(Overlay *overlay, Line line, Pixel at, GlyphStyle style, Color color) {
    for (uint32_t i = line.start; color.a > 0 && i < line.end; i++) {
        const Glyph *glyph =
            font_glyph(overlay->font, overlay->paragraph.characters.items[i], style);
        Rect place = {roundf(at.x) + glyph->place.x, at.y + glyph->place.y, glyph->place.width,
                      glyph->place.height};
        FlatVertex corners[4];
        corners_of(place, glyph->source, color, corners);
        add_quad(overlay, 0, corners);
        at.x += glyph->advance;
    }
}

TextSize overlay_text(Overlay *overlay, const char *text, TextStyle style) {
    GlyphStyle plain = {style.face, (int)clampf(roundf(style.size), 4, LARGEST_TEXT), false};
    GlyphStyle under = {plain.face, plain.size, style.outline.a > 0};
    float drop = ceilf((float)plain.size / 20);
    style.shadow.a *= style.color.a;
    style.outline.a *= style.color.a;
    TextSize total = {0};
    paragraph_set(&overlay->paragraph, overlay->font, text, plain, style.wrap);
    for (uint32_t i = 0; i < overlay->paragraph.lines.count; i++) {
        Line line = overlay->paragraph.lines.items[i];
        Pixel at = {style.x - style.align * line.width, roundf(style.y + total.height)};
        add_letters(overlay, line, (Pixel){at.x + drop, at.y + drop}, under, style.shadow);
        add_letters(overlay, line, at, under, style.outline);
        add_letters(overlay, line, at, plain, style.color);
        total.width = maxf(total.width, line.width);
        total.height += roundf(1.15f * (float)plain.size);
    }
    return total;
}
