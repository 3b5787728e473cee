// Each mod's own stream of random numbers.
#include "base/random.h"
#include "bindings/stdlib/openers.h"
#include "bindings/vm/arguments.h"

// As Lua's math.random. Upvalue 2 is the stream.
static int random_next(lua_State *L) {
    Random *random = lua_touserdata(L, lua_upvalueindex(2));
    check_playing(L);
    if (lua_gettop(L) == 0) {
        lua_pushnumber(L, random_unit(random));
        return 1;
    }
    bool ranged = lua_gettop(L) > 1;
    lua_Integer low = ranged ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, 1 + ranged);
    if (!ranged && high == 0) {
        lua_pushinteger(L, (lua_Integer)random_bits(random));
        return 1;
    }
    if (low > high) script_fail(L, "math.random: there is no number from %lld to %lld", low, high);
    uint64_t drawn = (uint64_t)low + random_up_to(random, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

// stream() gives a stream and its math.random. Only the kernel may hold the stream itself.
static int random_stream(lua_State *L) {
    *(Random *)lua_newuserdatauv(L, sizeof(Random), 0) = (Random){0};
    lua_pushliteral(L, "math.random");
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, random_next, 2);
    return 2;
}

// stream_state(stream, state?) gives the stream's state, and then sets it.
static int random_state(lua_State *L) {
    Random *random = lua_touserdata(L, 1);
    lua_Integer before = (lua_Integer)random->state;
    random->state = (uint64_t)luaL_optinteger(L, 2, before);
    lua_pushinteger(L, before);
    return 1;
}

void open_random(lua_State *L) {
    script_register(
        L, "",
        (luaL_Reg[]){{"stream", random_stream}, {"stream_state", random_state}, {NULL, NULL}});
}
