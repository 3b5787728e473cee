// What the kernel needs to check a type's markers against its model.
#include "bindings/host/host.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"

// clip_lengths(a model's path) gives the seconds of each clip, by name.
static int clip_lengths(lua_State *L) {
    Error error;
    const Model *model = host_model(L, check_string(L, 1, "path"), &error);
    lua_newtable(L);
    for (uint32_t i = model ? model->clips.count : 0; i-- > 0;) { // the first of a name is played
        lua_pushnumber(L, model->clips.items[i].seconds);
        lua_setfield(L, -2, model->clips.items[i].name);
    }
    return 1;
}

void open_markers(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"clip_lengths", clip_lengths}, {NULL, NULL}});
}
