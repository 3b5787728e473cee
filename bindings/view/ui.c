// aggro.ui: panels, shapes, images and text over the picture.
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"
#include "bindings/vm/watchdog.h"

static Overlay *overlay_of(lua_State *L) {
    return &frame_of(L)->overlay;
}

static float check_pixels(lua_State *L, int index, const char *name) {
    return check_float(L, index, name, -FAR_PIXELS, FAR_PIXELS);
}

static int ui_size(lua_State *L) {
    lua_pushinteger(L, host_of(L)->window->width);
    lua_pushinteger(L, host_of(L)->window->height);
    return 2;
}

static int ui_rect(lua_State *L) {
    Rect place = {.x = check_pixels(L, 1, "x")};
    place.y = check_pixels(L, 2, "y");
    place.width = check_pixels(L, 3, "width");
    place.height = check_pixels(L, 4, "height");
    PanelStyle style = {.top = optional_color(L, 5)};
    style.bottom = style.top;
    if (check_options(L, 6, (const char *const[]){"radius", "border", "bottom", "blur", NULL})) {
        style.radius = field_float(L, 6, "radius", 0, 0, FAR_PIXELS);
        style.border = field_float(L, 6, "border", 0, 0, FAR_PIXELS);
        style.blur = field_float(L, 6, "blur", 0, 0, FAR_PIXELS);
        style.bottom = field_color(L, 6, "bottom", style.top);
    }
    overlay_panel(overlay_of(L), place, style);
    return 0;
}

static int ui_line(lua_State *L) {
    Pixel from = {.x = check_pixels(L, 1, "x1")}, to;
    from.y = check_pixels(L, 2, "y1");
    to.x = check_pixels(L, 3, "x2");
    to.y = check_pixels(L, 4, "y2");
    float width = lua_isnoneornil(L, 6) ? 1 : check_float(L, 6, "width", 0, FAR_PIXELS);
    overlay_line(overlay_of(L), from, to, width, optional_color(L, 5));
    return 0;
}

static int ui_polygon(lua_State *L) {
    size_t numbers = lua_istable(L, 1) ? lua_rawlen(L, 1) : 0;
    if (numbers % 2 || numbers < 6 || numbers > (size_t)2 * MOST_POLYGON_POINTS)
        fail_argument(L, 1, "points", "a list of x and y for 3 to 256 points");
    Pixel points[MOST_POLYGON_POINTS];
    for (size_t i = 0; i < numbers / 2; i++) {
        lua_rawgeti(L, 1, 2 * (lua_Integer)i + 1);
        points[i].x = check_pixels(L, -1, "x");
        lua_rawgeti(L, 1, 2 * (lua_Integer)i + 2);
        points[i].y = check_pixels(L, -1, "y");
        lua_pop(L, 2);
    }
    overlay_polygon(overlay_of(L), points, (int)numbers / 2, optional_color(L, 2));
    return 0;
}

// image(path, x, y, width?, height?, options?) gives the size drawn, and any problem that is news.
static int ui_image(lua_State *L) {
    const char *path = check_string(L, 1, "name");
    Rect place = {.x = check_pixels(L, 2, "x")};
    place.y = check_pixels(L, 3, "y");
    bool wide = !lua_isnoneornil(L, 4), high = !lua_isnoneornil(L, 5);
    if (wide) place.width = check_pixels(L, 4, "width");
    if (high) place.height = check_pixels(L, 5, "height");
    expect_options(L, 6, (const char *const[]){"color", "angle", NULL});
    Color color = field_color(L, 6, "color", WHITE);
    float angle = field_float(L, 6, "angle", 0, -1e9, 1e9);

    UiImage image;
    Error error;
    bool ok = renderer_image(host_of(L)->renderer, path, &image, &error);
    if (image.fresh) watchdog_restart();
    if (!image.texture) script_fail(L, "%s", error.message);
    float aspect = (float)image.width / (float)image.height;
    if (!wide) place.width = high ? place.height * aspect : (float)image.width;
    if (!high) place.height = place.width / aspect;
    overlay_image(overlay_of(L), image.texture, place, angle, color);
    lua_pushnumber(L, place.width);
    lua_pushnumber(L, place.height);
    lua_pushstring(L, ok ? NULL : error.message);
    return 3;
}

static Typefaces *typefaces_of(lua_State *L) {
    return font_typefaces(overlay_of(L)->font);
}

// open_font(path) gives its face, or nil and a reason.
static int ui_open_font(lua_State *L) {
    Face face;
    Error error;
    bool ok = typefaces_open(typefaces_of(L), check_string(L, 1, "path"), &face, &error);
    watchdog_restart();
    if (ok) {
        lua_pushinteger(L, face);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, error.message);
    return 2;
}

// reset_fonts(fallback paths...) forgets every face that `open_font` gave.
static int ui_reset_fonts(lua_State *L) {
    font_forget_faces(overlay_of(L)->font);
    for (int i = 1; i <= lua_gettop(L); i++)
        typefaces_add_fallback(typefaces_of(L), check_string(L, i, "path"));
    return 0;
}

// For a mod's own font, the kernel gives the face as the next argument.
static TextStyle check_style(lua_State *L, int index) {
    static const char *const FONTS[] = {
        [FACE_REGULAR] = "regular", [FACE_BOLD] = "bold", [FACE_MONO] = "mono", NULL};
    TextStyle style = {.size = 20, .color = WHITE};
    if (!check_options(L, index,
                       (const char *const[]){"size", "color", "align", "wrap", "font", "shadow",
                                             "outline", NULL}))
        return style;
    style.size = field_float(L, index, "size", style.size, 4, LARGEST_TEXT);
    style.color = field_color(L, index, "color", style.color);
    style.align = (float)field_choice(L, index, "align", 0,
                                      (const char *const[]){"left", "center", "right", NULL}) /
                  2;
    style.wrap = field_float(L, index, "wrap", 0, 0, FAR_PIXELS);
    style.face = lua_isinteger(L, index + 1)
                     ? (Face)lua_tointeger(L, index + 1)
                     : (Face)field_choice(L, index, "font", FACE_REGULAR, FONTS);
    style.shadow = field_color(L, index, "shadow", style.shadow);
    style.outline = field_color(L, index, "outline", style.outline);
    return style;
}

static int give_text(lua_State *L, TextStyle style) {
    if (!lua_isstring(L, 1)) fail_argument(L, 1, "text", "a string");
    uint32_t reads = typefaces_reads(typefaces_of(L));
    TextSize size = overlay_text(overlay_of(L), lua_tostring(L, 1), style);
    if (typefaces_reads(typefaces_of(L)) != reads) watchdog_restart();
    lua_pushnumber(L, size.width);
    lua_pushnumber(L, size.height);
    return 2;
}

static int ui_text(lua_State *L) {
    TextStyle style = check_style(L, 4);
    style.x = check_pixels(L, 2, "x");
    style.y = check_pixels(L, 3, "y");
    return give_text(L, style);
}

static int ui_measure(lua_State *L) {
    TextStyle style = check_style(L, 2);
    style.color.a = 0;
    return give_text(L, style);
}

void open_ui(lua_State *L) {
    script_module(L, "ui", "ui.",
                  (luaL_Reg[]){{"size", ui_size},
                               {"rect", ui_rect},
                               {"line", ui_line},
                               {"polygon", ui_polygon},
                               {"image", ui_image},
                               {"text", ui_text},
                               {"measure", ui_measure},
                               {"open_font", ui_open_font},
                               {"reset_fonts", ui_reset_fonts},
                               {NULL, NULL}});
}
