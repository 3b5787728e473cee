// aggro.graphics: how well the picture is drawn, and what that took.
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"

#include <string.h>

static const char *const QUALITIES[] = {
    [QUALITY_LOW] = "low", [QUALITY_MEDIUM] = "medium", [QUALITY_HIGH] = "high", NULL};

static int graphics_quality(lua_State *L) {
    Renderer *renderer = host_of(L)->renderer;
    if (!lua_isnoneornil(L, 1)) {
        const char *name = check_string(L, 1, "name");
        int quality = 0;
        while (QUALITIES[quality] && strcmp(QUALITIES[quality], name) != 0) quality++;
        if (!QUALITIES[quality]) fail_argument(L, 1, "name", "\"low\", \"medium\" or \"high\"");
        renderer_set_quality(renderer, quality);
    }
    lua_pushstring(L, QUALITIES[renderer_quality(renderer)]);
    return 1;
}

static void set_count(lua_State *L, const char *name, uint64_t count) {
    lua_pushinteger(L, (lua_Integer)count);
    lua_setfield(L, -2, name);
}

static int graphics_stats(lua_State *L) {
    RenderStats stats = renderer_stats(host_of(L)->renderer);
    lua_createtable(L, 0, 8);
    set_count(L, "draw_calls", stats.draw_calls);
    set_count(L, "triangles", stats.triangles);
    set_count(L, "instances", stats.instances);
    set_count(L, "lights", stats.lights);
    set_count(L, "particles", stats.particles);
    set_count(L, "meshes", stats.meshes);
    lua_pushnumber(L, 1000 * stats.prepare_seconds);
    lua_setfield(L, -2, "prepare_ms");
    lua_pushstring(L, renderer_driver());
    lua_setfield(L, -2, "driver");
    return 1;
}

static int graphics_font_licence(lua_State *L) {
    lua_pushstring(L, typefaces_licence(font_typefaces(frame_of(L)->overlay.font)));
    return 1;
}

void open_graphics(lua_State *L) {
    script_module(L, "graphics", "graphics.",
                  (luaL_Reg[]){{"quality", graphics_quality},
                               {"stats", graphics_stats},
                               {"font_licence", graphics_font_licence},
                               {NULL, NULL}});
}
