// Where the program and a shipped game are, and where the log of a crash goes.
#include "files/host/home.h"
#include "bindings/files/openers.h"
#include "bindings/vm/arguments.h"
#include "system/crash.h"

static int find_home(lua_State *L) {
    const Home *home = home_find();
    const char *const fields[][2] = {{"executable", home->executable},
                                     {"folder", home->folder},
                                     {"command", home->command},
                                     {"base", home->base},
                                     {"game", home->game},
                                     {"mods", home->mods}};
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        lua_pushstring(L, *fields[i][1] ? fields[i][1] : NULL);
        lua_setfield(L, -2, fields[i][0]);
    }
    return 1;
}

static int describe_crash(lua_State *L) {
    crash_describe(check_string(L, 1, "folder"), check_string(L, 2, "running"));
    return 0;
}

void open_home(lua_State *L) {
    script_register(
        L, "", (luaL_Reg[]){{"home", find_home}, {"describe_crash", describe_crash}, {NULL, NULL}});
}
