// aggro.window
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"

enum { MOST_WINDOW_UNITS = 8192 };

static int native_fullscreen(lua_State *L) {
    Window *window = window_of(L);
    window_set_fullscreen(window, optional_switch(L, "fullscreen", window_is_fullscreen(window)));
    lua_pushboolean(L, window_is_fullscreen(window));
    return 1;
}

static int native_resize(lua_State *L) {
    int width = (int)check_number(L, 1, "width", LEAST_WIDTH, MOST_WINDOW_UNITS),
        height = (int)check_number(L, 2, "height", LEAST_HEIGHT, MOST_WINDOW_UNITS);
    window_resize(window_of(L), width, height);
    return 0;
}

static int native_density(lua_State *L) {
    lua_pushnumber(L, window_density(window_of(L)));
    return 1;
}

static int native_minimized(lua_State *L) {
    lua_pushboolean(L, window_of(L)->minimized);
    return 1;
}

// The user's languages, such as "pt-BR", with the one that they prefer first.
static int native_locales(lua_State *L) {
    char names[MOST_LOCALES][LOCALE_SIZE];
    int count = window_locales(names);
    for (int i = 0; i < count; i++) lua_pushstring(L, names[i]);
    return count;
}

void open_window(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"locales", native_locales}, {NULL, NULL}});
    script_module(L, "window", "window.",
                  (luaL_Reg[]){{"fullscreen", native_fullscreen},
                               {"resize", native_resize},
                               {"density", native_density},
                               {"minimized", native_minimized},
                               {NULL, NULL}});
}
