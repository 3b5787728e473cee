#include "bindings/sim/extras.h"

#include "bindings/vm/arguments.h"

void push_extra(lua_State *L, const ModelExtra *extra) {
    switch (extra->kind) {
    case EXTRA_BOOLEAN: lua_pushboolean(L, extra->number != 0); break;
    case EXTRA_NUMBER: push_amount(L, extra->number); break;
    case EXTRA_STRING: lua_pushstring(L, extra->string); break;
    case EXTRA_VECTOR: push_vec3(L, extra->vector); break;
    case EXTRA_LIST:
    case EXTRA_TABLE:
        luaL_checkstack(L, 2, "a custom property is nested too deeply");
        lua_newtable(L);
        for (uint32_t i = 0; i < extra->members.count; i++) {
            push_extra(L, &extra->members.items[i]);
            extra->kind == EXTRA_LIST ? lua_rawseti(L, -2, i + 1)
                                      : lua_setfield(L, -2, extra->members.items[i].key);
        }
        break;
    }
}
