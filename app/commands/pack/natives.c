#include "app/commands/pack/natives.h"

#include "app/commands/pack/staging.h"
#include "bindings/vm/arguments.h"
#include "content/import/converter.h"
#include "files/host/cache.h"
#include "render/gl/scenery.h"
#include "sim/world.h"

static int give_outcome(lua_State *L, bool ok, const Error *error) {
    lua_pushboolean(L, ok);
    lua_pushstring(L, ok ? NULL : error->message);
    return 2;
}

static int pack_copy(lua_State *L) {
    const char *from = check_string(L, 1, "from"), *to = check_string(L, 2, "to");
    Error error;
    return give_outcome(L, staging_copy(from, to, lua_toboolean(L, 3), &error), &error);
}

static int pack_made(lua_State *L) {
    lua_pushboolean(L, staging_recognise(check_string(L, 1, "path")));
    return 1;
}

static int pack_collect(lua_State *L) {
    Error error;
    return give_outcome(L, cache_collect(luaL_optstring(L, 1, NULL), &error), &error);
}

static int pack_bake_light(lua_State *L) {
    Error error;
    bool ok = staging_uninterrupted(&error);
    if (ok) scenery_bake(world_level(world_of(L)));
    return give_outcome(L, ok, &error);
}

static int pack_converted(lua_State *L) {
    lua_pushboolean(L, converter_was_needed());
    return 1;
}

void open_pack(lua_State *L) {
    script_module(L, "pack", "",
                  (luaL_Reg[]){{"copy", pack_copy},
                               {"made", pack_made},
                               {"collect", pack_collect},
                               {"bake_light", pack_bake_light},
                               {"converted", pack_converted},
                               {NULL, NULL}});
}
